//! Refusals that mean a programming mistake.

use crate::game::*;
use effect_core::{Configured, SpanProblem};
use std::cell::RefCell;

thread_local!(static ERRORS: RefCell<Option<Vec<String>>> = const { RefCell::new(None) });

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        ERRORS
            .with_borrow_mut(|errors| errors.as_mut().map(|it| it.push(record.args().to_string())));
    }

    fn flush(&self) {}
}

/// The errors that `body` logs.
pub fn logged(body: impl FnOnce()) -> Vec<String> {
    // Only the first test to get here installs it.
    _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Error);
    ERRORS.set(Some(Vec::new()));
    body();
    ERRORS.take().unwrap()
}

#[test]
fn a_bad_option_is_refused_and_logged_and_changes_nothing() {
    use {Refusal::*, SpanProblem::*};
    let stun = || life("stun").with_tag::<Frozen>();
    let mistakes: [(Configured<Life>, Refusal); 20] = [
        (stun().with_duration(0.0), BadDuration(NotPositive)),
        (stun().with_duration(-1.0), BadDuration(NotPositive)),
        (stun().with_duration(ticks(0)), BadDuration(NotPositive)),
        (stun().with_duration(turns(0)), BadDuration(NotPositive)),
        (stun().with_duration(std::time::Duration::ZERO), BadDuration(NotPositive)),
        (stun().with_duration(f32::NAN), BadDuration(NotFinite)),
        (stun().with_duration(f64::INFINITY), BadDuration(NotFinite)),
        (stun().with_duration(1e300), BadDuration(TooLong)),
        (stun().with_duration(ticks(u32::MAX)), BadDuration(TooLong)),
        (stun().with_decay(0.03), BadDecay(ShorterThanTick)),
        (stun().with_linger(0.0), BadLinger(NotPositive)),
        (stun().with_period(1.0), NoPeriodic),
        (stun().with_stacks(0), ZeroStacks),
        (stun().with_stacking(ADD.max(0)), ZeroCap),
        (stun().with_stacking(Stacking::separate().max(0)), ZeroCap),
        (stun().with_stacking(Stacking::replace().max(2)), CapOnReplace),
        (stun().with_time_scale(-1.0), BadTimeScale),
        (stun().with_time_scale(f64::NAN), BadTimeScale),
        (stun().with_others_scaled(101.0), BadTimeScale),
        (stun().with_tag_scaled::<Buff>(f64::INFINITY), BadTimeScale),
    ];
    for (effect, refusal) in mistakes {
        let mut game = Game::default();
        let dash = game.set_active(0, Marker).started();
        let errors = logged(|| {
            assert_eq!(game.set_active(0, effect.clone()), Attached::Refused(refusal));
            assert_eq!(game.add_passive(0, effect), Attached::Refused(refusal));
        });
        assert_eq!(errors, vec![format!("Life on entity 0 was refused: {refusal}"); 2]);
        assert_eq!((ids(game.effects.iter()), &*game.story()), (vec![dash], ""));
    }
}

#[test]
fn mistakes_are_logged_with_the_effects_name_and_the_cause() {
    let mut game = Game::default();
    let chain = |cx: &mut Cx<Game>| cx.world.set_active(0, Marker);
    game.set_active(0, Life(named("a").on("end", chain)));
    let id = game.add_passive(1, Marker.with_duration(ticks(3))).started();
    let errors = logged(|| {
        game.add_passive(0, Burn(1).with_template("ember"));
        game.add_passive(0, Burn(1).with_period(0.01));
        game.add_passive(0, Marker.with_priority(1));
        game.add_passive(0, Marker.with_duration(0.0));
        game.update_aura(id, [2], Marker.with_stacks(0));
        game.remove_all_effects(0);
        assert_ne!(game.edit(id).set_duration(0.0), Change::Made);
        assert_ne!(game.edit(id).set_time_scale(-1.0), Change::Made);
        assert_ne!(game.edit(id).retrigger(), Change::Made);
    });
    assert_eq!(
        errors,
        [
            "Burn \"ember\" on entity 0 was refused: it has a `periodic` method but no period; give it one",
            "Burn on entity 0 was refused: its period is shorter than one tick",
            "Marker on entity 0 was refused: only an active effect can have a priority",
            "Marker on entity 0 was refused: its duration is not positive",
            "Marker on entity 1 was refused: its count of stacks is zero",
            "Marker on entity 0 was refused: `set_active` was called from the `end` of an \
             interrupted active effect; chain only when `!why.is_interrupted()`",
            "Marker on entity 1 was refused: its duration is not positive",
            "Marker on entity 1 was refused: a time scale must be from 0 to 100",
            "Marker on entity 1 was refused: its class has no `periodic` method to run",
        ]
    );
    assert_eq!(game.run_out(id), 3);
}

#[test]
fn refusals_that_are_rules_of_play_are_not_logged() {
    let mut game = Game::default();
    let gone = game.set_active(0, Marker).started();
    game.set_active(0, Marker.with_priority(1).with_immunity::<Debuff>());
    game.add_passive(0, Marker.with_stacking(Stacking::separate().max(1)));
    let errors = logged(|| {
        for outcome in [
            game.add_passive(0, Haste(1.0).with_tag::<Debuff>()),
            game.add_passive(0, Marker),
            game.set_active(0, life("weak")),
            game.add_passive(1, Marker.with_parent(gone)),
        ] {
            assert!(matches!(outcome, Attached::Refused(refusal) if !refusal.is_mistake()));
        }
    });
    assert_eq!(errors, [""; 0]);
}
