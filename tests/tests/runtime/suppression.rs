//! Effects that rest while another suppresses one of their tags.

use crate::game::*;

#[test]
fn a_suppressed_slow_rests_and_its_timer_runs_whichever_came_first() {
    for applied in [0, 64] {
        let mut game = Game::default();
        for tick in 0..200 {
            if tick == applied {
                game.add_passive(0, Haste(-50.0).with_tag::<Debuff>().with_duration(ticks(128)));
                game.add_passive(0, life("slow").with_tag::<Debuff>().with_duration(ticks(128)));
            }
            if tick == 32 {
                game.add_passive(0, Marker.with_suppression::<Debuff>().with_duration(ticks(64)));
            }
            let listed = (applied..applied + 128).contains(&tick);
            let slowed = listed && !(32..96).contains(&tick);
            assert_eq!(game.speed(0), if slowed { 50.0 } else { 100.0 }, "at {tick}");
            assert_eq!(game.effects.on(0).has::<Haste>(), listed, "at {tick}");
            game.run_to(tick + 1);
        }
        assert_eq!(game.story(), "slow start, slow end Expired");
    }
}

#[test]
fn locks_other_tags_immunities_updates_pulses_and_hooks_rest_and_wake() {
    let mut game = Game::default();
    let stun = game.set_active(0, life("a").with_tag::<Stun>().with_immunity::<Buff>()).started();
    game.add_passive(0, Busy(named("b")).with_tag::<Debuff>());
    game.add_passive(0, Beat(named("c")).with_tag::<Debuff>().with_period(ticks(2)));
    let ward = game.add_passive(0, Marker.with_suppression::<Debuff>()).started();
    game.story();
    game.hit(0);
    game.run_to(3);
    let on = game.effects.on(0);
    assert!(game.read(stun).is_suppressed() && game.read(stun).is::<Stun>());
    assert!(on.has::<Debuff>() && on.active().is_some() && !on.has::<Stun>() && !on.is_frozen());
    game.add_passive(0, Marker.with_tag::<Buff>()).started();
    assert_eq!(game.story(), "");

    game.edit(ward).remove();
    game.hit(0);
    game.run_to(4);
    assert_eq!(game.story(), "a hit, b update, c pulse, b late");
    assert!(game.effects.on(0).is_frozen());
}

#[test]
fn suppressing_a_lock_lifts_it() {
    let mut game = Game::default();
    game.add_passive(0, Marker.with_suppression::<Frozen>());
    let id = game.add_passive(0, Marker).started();
    game.edit(id).add_tag::<Frozen>();
    assert!(game.read(id).is_suppressed() && !game.effects.on(0).is_frozen());
}

#[test]
fn two_effects_that_suppress_each_other_both_rest() {
    let mut game = Game::default();
    let buff = Haste(10.0).with_tag::<Buff>().with_suppression::<Debuff>();
    let debuff = Haste(-50.0).with_tag::<Debuff>().with_suppression::<Buff>();
    for (entity, pair) in [[buff.clone(), debuff.clone()], [debuff, buff]].into_iter().enumerate() {
        pair.into_iter().for_each(|effect| _ = game.add_passive(entity, effect));
        assert!(game.effects.on(entity).iter().all(|it| it.is_suppressed()));
        assert!(game.remove_effect::<Debuff>(entity));
        assert_eq!(game.speed(entity), 110.0);
    }
}

#[test]
fn an_effect_does_not_suppress_itself() {
    let mut game = Game::default();
    game.add_passive(0, Haste(10.0).with_tag::<Buff>().with_suppression::<Buff>());
    assert_eq!(game.speed(0), 110.0);
}

#[test]
fn a_suppressed_pause_lets_time_run() {
    let mut game = Game::default();
    let id = game.add_passive(0, Marker).started();
    game.add_passive(0, Marker.with_tag::<Debuff>().with_others_scaled(0.0));
    let ward = game.add_passive(0, Marker.with_suppression::<Debuff>()).started();
    assert!(!game.read(id).is_paused());
    game.edit(ward).remove();
    assert!(game.read(id).is_paused());
}
