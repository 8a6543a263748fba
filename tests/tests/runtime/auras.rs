//! Effects that are kept on whoever is in range.

use crate::game::*;

fn two_auras() -> (Game, EffectId, EffectId) {
    let mut game = Game::default();
    let [a, b] = [1, 2].map(|owner| game.add_passive(owner, Marker).started());
    (game, a, b)
}

#[test]
fn an_aura_ends_on_its_allies_when_its_owner_despawns() {
    let mut game = Game::default();
    let shine = |cx: &mut Cx<Game>| {
        cx.world.update_aura(cx.id(), [1, 2], Haste(10.0));
        cx.world.update_aura(cx.id(), [1, 2], life("child"));
    };
    game.add_passive(0, Busy(named("aura").on("update", shine)));
    game.run_to(50);
    assert_eq!([1, 2].map(|ally| game.speed(ally)), [110.0; 2]);
    game.despawn_with_effects(0, |_| {});
    assert_eq!([1, 2].map(|ally| game.speed(ally)), [100.0; 2]);
    game.notes.retain(|note| note.starts_with("child"));
    assert_eq!(game.story(), "child start, child start, child end Removed, child end Removed");
}

#[test]
fn an_aura_attaches_to_those_who_entered_and_ends_on_those_who_left() {
    let (mut game, aura, _) = two_auras();
    game.update_aura(aura, [0, 3, 0], life("first"));
    game.update_aura(aura, [4, 3], life("second"));
    assert_eq!(game.story(), "first start, first start, first end Removed, second start");
    assert_eq!(game.effects.on(4).first::<Life>().unwrap().source(), Some(1));
    game.edit(aura).remove();
    game.update_aura(aura, [0], life("third"));
    assert_eq!(game.story(), "first end Removed, second end Removed");
}

#[test]
fn a_lingering_effect_runs_out_unless_its_holder_comes_back() {
    let (mut game, aura, _) = two_auras();
    let mut reach = |entities: &[usize], until| {
        game.update_aura(aura, entities.iter().copied(), life("a").with_linger(ticks(5)));
        game.run_to(until);
        game.story()
    };
    assert_eq!(reach(&[0], 10), "a start");
    assert_eq!(reach(&[], 14) + &reach(&[0], 30) + &reach(&[], 32) + &reach(&[], 34), "");
    assert_eq!(reach(&[], 35), "a end Expired");
}

#[test]
fn overlapping_auras_follow_their_stacking_rule_with_and_without_linger() {
    let keep = |rule| Stacking::merge(rule, TimerRule::Keep);
    // The instances and stacks that an entity has while it is in both.
    for (rule, in_both) in [
        (Stacking::separate(), (2, 5)),
        (Stacking::separate().max(1), (1, 3)),
        (Stacking::replace(), (1, 3)),
        (Stacking::replace().per_source(), (2, 5)),
        (ADD, (1, 5)),
        (ADD.max(4), (1, 4)),
        (ADD.per_source(), (2, 5)),
        (keep(StackRule::Max), (1, 3)),
        (keep(StackRule::Set), (1, 2)),
    ] {
        for lingers in [false, true] {
            let (mut game, a, b) = two_auras();
            let mut stay = |inside: [bool; 2], ticks_there| {
                for _ in 0..ticks_there {
                    for (aura, stacks, inside) in [(a, 3, inside[0]), (b, 2, inside[1])] {
                        let haste = Haste(1.0).with_stacking(rule).with_stacks(stacks);
                        let haste = if lingers { haste.with_linger(ticks(3)) } else { haste };
                        game.update_aura(aura, inside.then_some(0), haste);
                    }
                    game.tick_effects(|_| {});
                }
                let on = game.effects.on(0);
                (ids(on.iter()), (on.iter().count(), on.stacks::<Haste>()))
            };
            let case = format!("{rule:?}, lingers: {lingers}");
            let (first, later) = (stay([true, true], 1), stay([true, true], 9));
            assert_eq!((first.1, &first), (in_both, &later), "{case}");
            assert_ne!(stay([false, true], 1).1.0, 0, "{case}");
            assert_eq!(stay([false, true], 9).1, (1, 2), "{case}");
            assert_eq!(stay([false, false], 2).1, if lingers { (1, 2) } else { (0, 0) }, "{case}");
            assert_eq!(stay([true, false], 9).1, (1, 3), "{case}");
            assert_eq!(stay([false, false], 3).1, (0, 0), "{case}");
        }
    }
}

#[test]
fn a_merged_child_passes_to_the_aura_that_is_left() {
    let (mut game, a, b) = two_auras();
    for aura in [a, b] {
        game.update_aura(aura, [0], life("child").with_stacking(ADD));
    }
    game.despawn_with_effects(2, |_| {});
    let child = game.effects.on(0).first::<Life>().unwrap();
    assert_eq!((child.stacks(), child.source()), (1, Some(1)));
    assert_eq!(game.story(), "child start");
}

#[test]
fn an_aura_waits_in_silence_for_an_immunity_to_end() {
    let (mut game, aura, _) = two_auras();
    let ward = game.add_passive(0, Marker.with_immunity::<Debuff>()).started();
    game.effects.record_events(true);
    game.update_aura(aura, [0], life("a").with_tag::<Debuff>());
    assert_eq!(game.effects.drain_events().count(), 0);
    game.edit(ward).remove();
    game.update_aura(aura, [0], life("b").with_tag::<Debuff>());
    assert_eq!(game.story(), "b start");
}

#[test]
fn a_suppressed_aura_reaches_nobody() {
    let (mut game, aura, _) = two_auras();
    game.edit(aura).add_tag::<Buff>();
    game.update_aura(aura, [0], life("a"));
    game.add_passive(1, Marker.with_suppression::<Buff>());
    game.update_aura(aura, [0, 3], life("b"));
    assert_eq!(game.story(), "a start, a end Removed");
}

#[test]
fn an_aura_that_updates_itself_lets_go_when_suppressed_but_a_tether_holds() {
    let mut game = Game::default();
    let shine = |cx: &mut Cx<Game>| cx.world.update_aura(cx.id(), [1], Haste(10.0));
    let aura = game.add_passive(0, Busy(named("aura").on("update", shine)).with_tag::<Buff>());
    game.add_passive(2, Haste(10.0).with_parent(aura.started()));
    game.run_to(1);
    game.add_passive(0, Marker.with_suppression::<Buff>().with_duration(ticks(3)));
    assert_eq!([1, 2].map(|ally| game.speed(ally)), [100.0, 110.0]);
    game.run_to(5);
    assert_eq!([1, 2].map(|ally| game.speed(ally)), [110.0; 2]);
}
