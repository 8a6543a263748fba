//! Spans that count turns.

use crate::game::*;

#[test]
fn a_buff_until_its_sources_next_turn_covers_everyone_once() {
    let (a, b, c) = (0, 1, 2);
    let mut game = Game::default();
    let mut covered = Vec::new();
    for (turn, entity) in [a, b, c, a, b, c].into_iter().enumerate() {
        game.start_effect_turn(entity);
        for ally in [a, b, c].into_iter().filter(|_| turn == 1) {
            game.add_passive(
                ally,
                Marker.with_source(b).with_duration(turns(1).at_start().of_source()),
            );
        }
        covered.push(game.effects.on(entity).has::<Marker>());
        game.end_effect_turn(entity);
    }
    assert_eq!(covered, [false, true, true, true, false, false]);
}

#[test]
fn turns_count_only_the_holders_turn_ends() {
    let mut game = Game::default();
    let id = game.add_passive(0, Marker.with_duration(turns(2)).with_source(1)).started();
    game.run_to(100);
    game.start_effect_turn(0);
    game.end_effect_turn(1);
    game.end_effect_turn(0);
    let it = game.read(id);
    assert_eq!((it.remaining_turns(), it.fraction_left()), (Some(1), Some(0.5)));
    assert_eq!((it.remaining_ticks(), it.remaining_secs()), (None, None));
    game.end_effect_turn(0);
    assert!(!game.is_live(id));
}

#[test]
fn the_holders_turns_count_once_the_source_is_gone() {
    let mut game = Game::default();
    let id =
        game.add_passive(0, Marker.with_duration(turns(3).of_source()).with_source(1)).started();
    game.end_effect_turn(0);
    game.end_effect_turn(1);
    game.despawn_with_effects(1, |_| {});
    game.end_effect_turn(1);
    assert_eq!(game.read(id).remaining_turns(), Some(2));
    game.end_effect_turn(0);
    assert_eq!(game.read(id).remaining_turns(), Some(1));
}

#[test]
fn an_edge_runs_pulses_then_decay_then_expiry() {
    let mut game = Game::default();
    game.add_passive(0, Busy(named("lasting")).with_duration(turns(1)));
    game.add_passive(0, Busy(named("decaying")).with_decay(turns(1)));
    game.add_passive(0, Beat(named("poison")).with_period(turns(1)).with_duration(turns(1)));
    game.end_effect_turn(0);
    assert_eq!(
        game.story(),
        "poison pulse, decaying end Expired, lasting end Expired, poison end Expired"
    );
}

#[test]
fn each_span_keeps_its_own_clock() {
    let mut game = Game::default();
    let mixed = Burn(1).with_period(turns(1).at_start()).with_decay(ticks(2)).with_stacks(9);
    let id = game.add_passive(0, mixed.with_duration(turns(5))).started();
    (0..3).for_each(|_| game.start_effect_turn(0));
    game.end_effect_turn(0);
    game.run_to(4);
    let it = game.read(id);
    assert_eq!((game.damage[0], it.stacks(), it.remaining_turns()), (3, 7, Some(4)));
}

#[test]
fn a_skipped_turn_ages_only_what_skipped_it() {
    let mut game = Game::default();
    game.add_passive(0, Beat(named("poison")).with_period(turns(1)).with_duration(turns(1)));
    game.add_passive(0, Busy(named("stun")).with_tag::<Stun>().with_duration(turns(1)));
    game.skip_effect_turn::<Stun>(0);
    assert_eq!(game.story(), "stun end Expired");
}

#[test]
fn what_an_edge_attaches_or_refreshes_is_not_aged_by_it() {
    let mut game = Game::default();
    let marker = || Marker.with_duration(turns(1)).with_stacking(REFRESH);
    let renew = move |cx: &mut Cx<Game>| {
        cx.world.add_passive(0, marker());
        cx.world.add_passive(0, marker().with_template("new"));
    };
    let old = game.add_passive(0, marker()).started();
    game.add_passive(0, Beat(named("a").on("pulse", renew)).with_period(turns(1)));
    game.end_effect_turn(0);
    let left: Vec<_> = game.effects.on(0).matching::<Marker>().map(|it| it.remaining()).collect();
    assert_eq!(left, [turns(1); 2]);
    assert!(game.is_live(old));
}

#[test]
fn a_cursor_waits_between_steps_and_survives_a_snapshot() {
    let mut game = Game::default();
    let [_, b, _] = ["a", "b", "c"]
        .map(|name| game.add_passive(0, Beat(named(name)).with_period(turns(1))).started());
    let mut cursor = game.begin_effect_turn(0, TurnEdge::End);
    assert_eq!(game.story(), "");
    assert!(game.step_effect_turn(&mut cursor) && !cursor.is_finished());
    game.edit(b).remove();
    let (mut game, mut spent) = (game.clone(), cursor.clone());
    while game.step_effect_turn(&mut cursor) {}
    assert!(cursor.is_finished() && !game.step_effect_turn(&mut spent));
    assert_eq!(game.story(), "a pulse, b end Removed, c pulse");
}
