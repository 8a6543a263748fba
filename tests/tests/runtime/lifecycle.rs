//! Attaching, ending and despawning.

use crate::game::*;

#[test]
fn one_active_and_many_passives_are_listed_in_attach_order() {
    let mut game = Game::default();
    let first = game.add_passive(0, Marker).started();
    game.set_active(0, life("old")).started();
    let second = game.add_passive(0, Marker).started();
    let active = game.set_active(0, Marker).started();
    let third = game.add_passive(0, Haste(1.0)).started();
    let on = game.effects.on(0);
    assert_eq!(ids(on.iter()), [first, second, active, third]);
    assert_eq!(on.active().map(|it| it.id()), Some(active));
    assert!(game.read(active).is_active() && !game.read(first).is_active());
    assert!(game.effects.on(1).active().is_none());
}

fn note_table(cx: &mut Cx<Game>) {
    let on = cx.world.effects.on(cx.entity);
    let note = format!("({} {} {})", on.iter().count(), on.active().is_some(), on.is_frozen());
    cx.world.note(note);
}

#[test]
fn start_sees_its_instance_listed_and_end_sees_it_gone() {
    let mut game = Game::default();
    let watching = |name| Life(named(name).on("start", note_table).on("end", note_table));
    game.set_active(0, watching("a").with_tag::<Frozen>());
    game.set_active(0, watching("b"));
    assert_eq!(
        game.story(),
        "a start, (1 true true), a end Displaced, (0 false false), b start, (1 true false)"
    );
}

#[derive(Clone)]
struct Fear;

#[effect(active, disable_movement_inputs)]
impl Fear {
    fn end(&self, cx: &mut Cx<Game>, why: End) {
        cx.world.note(format_args!("fear interrupted: {}", why.is_interrupted()));
    }

    #[modifier]
    fn speed(&self, speed: &mut Speed) {
        speed.0.multiply(2.0);
    }
}

#[test]
fn a_displaced_fear_leaves_no_speed_or_lock_behind() {
    let mut game = Game::default();
    game.set_active(0, Fear);
    game.run_to(32);
    assert_eq!((game.speed(0), game.effects.on(0).movement_inputs_disabled()), (200.0, true));
    game.set_active(0, life("freeze").with_duration(ticks(64)).with_tag::<Frozen>());
    game.run_to(96);
    assert_eq!(game.story(), "fear interrupted: true, freeze start, freeze end Expired");
    let on = game.effects.on(0);
    assert_eq!(
        (game.speed(0), on.is_frozen(), on.movement_inputs_disabled()),
        (100.0, false, false)
    );
}

#[test]
fn each_way_of_ending_gives_its_reason_once() {
    type Ending = fn(&mut Game, EffectId);
    let endings: [(End, bool, Ending); 9] = [
        (End::Expired, false, |game, _| game.run_to(1)),
        (End::Finished, false, |game, id| game.edit(id).finish()),
        (End::Displaced, true, |game, _| _ = game.set_active(0, Marker)),
        (End::Replaced, true, |game, _| _ = game.add_passive(0, Marker.with_group::<Stance>())),
        (End::Removed, true, |game, id| game.edit(id).remove()),
        (End::Removed, true, |game, id| game.edit(id).set_stacks(0)),
        (End::Removed, true, |game, _| assert!(game.remove_effect::<Life>(0))),
        (End::Removed, true, |game, _| game.remove_all_effects(0)),
        (End::Despawned, true, |game, _| game.despawn_with_effects(0, |_| {})),
    ];
    for (why, interrupted, end) in endings {
        let mut game = Game::default();
        let id = game.set_active(0, life("a").with_duration(ticks(1)).with_tag::<Stance>());
        end(&mut game, id.started());
        assert!(!game.remove_effect::<Life>(0));
        game.run_to(3);
        assert_eq!(game.story(), format!("a start, a end {why:?}"));
        assert_eq!(why.is_interrupted(), interrupted);
    }
}

#[test]
fn a_stale_id_or_handle_changes_nothing() {
    let mut game = Game::default();
    let stale = game.add_passive(0, Beat(named("a"))).started();
    let mut cx = game.edit(stale);
    cx.remove();
    let heir = cx.world.add_passive(0, Beat(named("b")).with_duration(ticks(9))).started();
    cx.remove();
    cx.finish();
    cx.set_stacks(5);
    cx.pause();
    cx.restart_period();
    let changes =
        [cx.set_duration(1.0), cx.add_tag::<Frozen>(), cx.retrigger(), cx.set_time_scale(2.0)];
    assert_eq!(changes, [Change::Refused(Refusal::Gone); 4]);
    assert_eq!((cx.is_live(), cx.id(), cx.stacks(), cx.source()), (false, stale, 0, None));
    assert!(cx.get_mut::<Beat>().is_none() && cx.instance().get::<Beat>().is_none());
    assert!(heir > stale && game.effect_mut(stale).is_none());
    assert_eq!(format!("{:?}", game.effects.on(0)), "[Beat #2 (9 ticks left)]");
    assert_eq!(game.story(), "a end Removed");
}

fn chain(cx: &mut Cx<Game>) {
    let outcome = cx.world.set_active(cx.entity, Busy(named("next")).with_duration(ticks(1)));
    cx.world.note(format_args!("{outcome:?}"));
}

#[test]
fn an_interrupted_end_cannot_take_the_slot_back() {
    let mut game = Game::default();
    let elsewhere = |cx: &mut Cx<Game>| cx.world.set_active(1, Marker).started();
    game.set_active(0, Life(named("a").on("end", chain).on("end", elsewhere)));
    game.set_active(0, life("stun"));
    assert_eq!(game.story(), "a start, a end Displaced, Refused(InsideInterruptedEnd), stun start");
    assert!(game.effects.on(1).active().is_some());
}

#[test]
fn chaining_from_a_natural_end_loses_no_tick() {
    let mut game = Game::default();
    game.set_active(0, Busy(named("a").on("end", chain)).with_duration(ticks(1)));
    game.run_to(1);
    assert_eq!(game.story(), "a update, a late, a end Expired, Started(#2)");
    game.run_to(2);
    assert_eq!(game.story(), "next update, next late, next end Expired");
}

#[test]
fn a_weaker_active_is_refused_and_an_equal_one_wins() {
    let mut game = Game::default();
    let strong = game.set_active(0, Marker.with_priority(5)).started();
    assert_eq!(game.set_active(0, life("weak")), Attached::Refused(Refusal::Outranked(strong)));
    let equal = game.set_active(0, Marker.with_priority(5)).started();
    assert_eq!((game.is_live(strong), game.read(equal).priority()), (false, 5));
}

#[test]
fn an_attach_looks_again_after_ending_a_rival() {
    let mut game = Game::default();
    let ward = |cx: &mut Cx<Game>| cx.world.add_passive(0, Marker.with_immunity::<Debuff>());
    game.set_active(0, Life(named("a").on("end", ward)));
    let outcome = game.set_active(0, life("stun").with_tag::<Debuff>());
    assert!(matches!(outcome, Attached::Refused(Refusal::Immune(tag)) if tag.is::<Debuff>()));

    let heir = |cx: &mut Cx<Game>| cx.world.add_passive(1, life("heir").with_group::<Stance>());
    game.add_passive(1, Life(named("b").on("end", heir)).with_group::<Stance>());
    game.story();
    game.add_passive(1, life("c").with_group::<Stance>());
    assert_eq!(game.story(), "b end Replaced, heir start, heir end Replaced, c start");
}

#[test]
fn a_despawn_from_a_callback_frees_the_entity_once_and_last() {
    let mut game = Game::default();
    let die = |cx: &mut Cx<Game>| {
        cx.world.despawn_with_effects(0, |game| game.note("freed"));
        cx.world.despawn_with_effects(0, |game| game.note("freed twice"));
        let late = cx.world.add_passive(0, Marker);
        cx.world.note(format_args!("{late:?}"));
    };
    game.add_passive(0, Life(named("a").on("hit", die)));
    game.add_passive(0, life("b"));
    game.story();
    game.hit(0);
    assert_eq!(game.story(), "a hit, b end Despawned, Refused(Despawning), a end Despawned, freed");
    assert!(game.effects.is_empty());
    game.add_passive(0, Marker).started();
}

#[test]
fn a_despawn_closure_may_reuse_the_key() {
    let mut game = Game::default();
    game.despawn_with_effects(0, |game| _ = game.set_active(0, life("respawned")));
    assert_eq!(game.story(), "respawned start");
}

#[test]
fn poison_outlives_its_summon_and_forgets_it() {
    let mut game = Game::default();
    let poison = Burn(8).with_period(ticks(32)).with_duration(ticks(160));
    let poison = game.add_passive(0, poison.with_source(1)).started();
    game.run_to(40);
    assert_eq!(game.read(poison).source(), Some(1));
    game.despawn_with_effects(1, |_| {});
    let by_heir = game.add_passive(0, Marker.with_source(1)).started();
    assert_eq!((game.read(poison).source(), game.read(by_heir).source()), (None, Some(1)));
    assert_eq!((game.run_out(poison), game.damage[0]), (160, 40));
}

#[test]
fn removals_take_what_was_there_when_they_began() {
    let mut game = Game::default();
    let echo = |cx: &mut Cx<Game>| cx.world.add_passive(0, Marker.with_tag::<Debuff>());
    for _ in 0..2 {
        game.add_passive(0, Life(named("a").on("end", echo)).with_tag::<Debuff>());
    }
    assert_eq!(game.remove_matching_effects::<Debuff>(0), 2);
    assert_eq!(game.effects.on(0).matching::<Marker>().count(), 2);
}

#[test]
fn a_dispel_takes_as_many_as_asked_in_the_order_asked() {
    for others in [0, 100] {
        let mut game = Game::default();
        (0..others).for_each(|_| _ = game.add_passive(0, Marker));
        game.add_passive(0, Marker.with_suppression::<Stance>());
        for name in ["a", "b", "c", "d", "e"] {
            let id = game.add_passive(0, life(name).with_tag::<Buff>()).started();
            if name == "d" {
                game.edit(id).add_tag::<Stance>();
            }
        }
        game.story();
        assert_eq!(game.dispel_effects::<Buff>(0, 0, DispelOrder::Newest), 0);
        assert_eq!(game.dispel_effects::<Buff>(0, 3, DispelOrder::Newest), 3);
        assert_eq!(game.dispel_effects::<Buff>(0, 9, DispelOrder::Oldest), 2);
        assert_eq!(game.story().replace(" end Removed", ""), "e, d, c, a, b");
    }
}

#[test]
fn a_stolen_effect_keeps_its_stacks_time_and_pulse_phase() {
    let mut game = Game::default();
    let burn = Burn(5).with_period(ticks(10)).with_duration(ticks(30)).with_stacks(3);
    let original = game.add_passive(0, burn).started();
    game.run_to(14);
    let copy = game.copy_effect(original, 1).started();
    let moved = game.move_effect(original, 2).started();
    assert_eq!((game.read(moved).stacks(), game.read(moved).source()), (3, Some(2)));
    assert_eq!(game.move_effect(moved, 2), Attached::Unchanged(moved));
    assert_eq!(game.copy_effect(original, 3), Attached::Refused(Refusal::Gone));
    assert_eq!(game.run_out(copy), 30);
    assert_eq!((&game.pulses[..], game.damage), (&[10, 20, 20, 30, 30][..], [5, 10, 10, 0]));
}

#[test]
fn a_refused_move_leaves_the_original() {
    let mut game = Game::default();
    let id = game.add_passive(0, Marker.with_tag::<Buff>()).started();
    game.add_passive(1, Marker.with_immunity::<Buff>());
    assert_eq!(game.move_effect(id, 1).id(), None);
    assert!(game.is_live(id));
}
