//! Each behaviour that the script shows.

use crate::story::{BRUTE, HERO, IMP, Life, Story};
use effect_core::prelude::*;
use effect_vfx::{DrawList, LineStyle, Point, Visual};
use game::effects::*;
use game::{Action, Game, Input, Pose, Role};

fn names<'a>(reasons: impl Iterator<Item = Instance<'a, Game>>) -> Vec<&'static str> {
    reasons.map(|reason| reason.name()).collect()
}

#[test]
fn friction_brings_an_agent_up_to_speed_and_to_rest() {
    let story = Story::play();
    let walking = |&tick: &usize| story.input(tick) == Input::walk(1, 0);
    let first = (1..).find(walking).unwrap();
    let released = (first..).find(|tick| !walking(tick)).unwrap();
    let speeds = |from| [0, 1, 2].map(|n| story.unit(HERO, from + n).agent.velocity.x);
    assert_eq!(speeds(first), [4.0, 6.0, 7.0]);
    assert_eq!(speeds(released).map(f32::round), [4.0, 2.0, 1.0]);
}

#[test]
fn a_dash_disables_input_and_drives_the_agent_for_ten_ticks() {
    let story = Story::play();
    let dash = story.lives::<Dash>(HERO)[0];
    assert_eq!((dash.length(), dash.end), (10, End::Expired));
    assert!(dash.ticks().all(|tick| story.moved(HERO, tick) == 0.5));

    let during = dash.first + 5;
    let (on, hero) = (story.after[during].effects.on(HERO), story.unit(HERO, during));
    assert_eq!(story.input(during), Input::walk(0, -1));
    assert_eq!((hero.agent.facing, hero.agent.friction), (Point::new(1.0, 0.0), 0.0));
    assert_eq!((names(on.input_reasons()), on.is_frozen()), (vec!["Dash"], false));

    let agent = &story.unit(HERO, dash.last).agent;
    assert_eq!((agent.friction, agent.velocity), (0.5, Point::ORIGIN));
}

#[test]
fn a_one_shot_pose_outlives_its_effect_and_returns_to_idle_by_itself() {
    let story = Story::play();
    let dash = story.lives::<Dash>(HERO)[0];
    let poses = [0, 2].map(|later| story.unit(HERO, dash.last + later).animator.pose());
    assert_eq!(poses, [Pose::DodgeRoll, Pose::Idle]);
}

#[test]
fn an_electrocution_interrupts_a_dash_which_still_cleans_up() {
    let story = Story::play();
    let (dash, shock) = (story.lives::<Dash>(HERO)[1], story.lives::<Electrocution>(HERO)[0]);
    assert_eq!((dash.end, dash.last), (End::Displaced, shock.first));
    let hero = story.unit(HERO, shock.first);
    assert_eq!((hero.agent.friction, hero.animator.pose()), (0.5, Pose::Electrocuted));
    let on = story.after[shock.first].effects.on(HERO);
    assert_eq!(names(on.freeze_reasons()), ["Electrocution"]);
    assert!(!on.movement_inputs_disabled());
}

#[test]
fn a_freeze_holds_the_agent_still_against_its_input() {
    let story = Story::play();
    let shock = story.lives::<Electrocution>(HERO)[0];
    assert!(shock.ticks().any(|tick| story.input(tick) == Input::walk(1, 0)));
    assert!(shock.ticks().skip(1).all(|tick| story.moved(HERO, tick) == 0.0));
    assert!(!story.after[shock.last].effects.on(HERO).is_frozen());
}

#[test]
fn sticky_poses_stay_until_their_effects_reset_them() {
    let story = Story::play();
    for (life, pose, then) in [
        (story.lives::<Electrocution>(HERO)[0], Pose::Electrocuted, Pose::Idle),
        (story.lives::<Eat>(HERO)[0], Pose::Eating, Pose::GrowBig),
        (story.lives::<Eat>(HERO)[1], Pose::Eating, Pose::Idle),
        (story.lives::<TeleportAway>(HERO)[0], Pose::TeleportAway, Pose::Idle),
        (story.lives::<Death>(HERO)[0], Pose::Death, Pose::Fall),
    ] {
        assert!((life.first..life.last).all(|tick| story.unit(HERO, tick).animator.pose() == pose));
        assert_eq!(story.unit(HERO, life.last).animator.pose(), then);
    }
}

#[test]
fn a_stun_outranks_a_dash() {
    let story = Story::play();
    let shock = story.lives::<Electrocution>(HERO)[0];
    let refused =
        story.when::<Dash>(HERO, |it| matches!(it, Happened::Refused(Refusal::Outranked(_))));
    assert!(matches!(refused[..], [tick] if shock.ticks().contains(&tick)));
    assert_eq!(shock.end, End::Expired);
}

#[test]
fn fear_overrides_disabled_input_for_one_step_at_a_time() {
    let story = Story::play();
    let fear = story.lives::<Fear>(BRUTE)[0];
    assert!(story.after[fear.first].effects.on(BRUTE).movement_inputs_disabled());
    let gap =
        |tick: usize| story.after[tick].position(BRUTE).distance(story.after[tick].position(HERO));
    assert!(fear.ticks().all(|tick| gap(tick) > gap(tick - 1)));
    assert!((story.moved(BRUTE, fear.last) * 32.0 - Role::Brute.base_speed().0).abs() < 0.01);
    assert!(gap(fear.last + 3) < gap(fear.last), "the AI's own input is back");
}

#[test]
fn a_slow_is_recomputed_from_base_however_often_it_is_applied() {
    let story = Story::play();
    let slow = story.lives::<Slow>(HERO)[0];
    assert!(story.when::<Slow>(HERO, |it| it == Happened::Merged).len() > 10);
    let speed = |tick| (story.unit(HERO, tick).agent.velocity.x * 10.0).round() / 10.0;
    assert!(slow.ticks().skip(8).all(|tick| speed(tick) == 4.0));
    assert_eq!(speed(slow.last + 8), 8.0);
}

#[test]
fn blows_do_no_harm_to_the_invulnerable() {
    let story = Story::play();
    let safe = story.lives::<Invulnerable>(HERO)[0];
    let swings = story.lives::<Swing>(BRUTE);
    let (during, after): (Vec<Life>, _) = swings.iter().partition(|it| it.first <= safe.last);
    assert!(!during.is_empty());
    assert_eq!(story.unit(HERO, safe.last).health, 100);
    assert_eq!(story.unit(HERO, after[0].last).health, 90);
    let ghost = |tick| story.unit(HERO, tick).animator.ghost_form;
    assert_eq!((ghost(safe.first), ghost(safe.last)), (true, false));
}

#[test]
fn a_swing_hits_each_target_once() {
    let story = Story::play();
    let swing = story.lives::<Swing>(HERO)[2];
    for monster in [BRUTE, IMP] {
        let lost =
            story.unit(monster, swing.first - 1).health - story.unit(monster, swing.last).health;
        assert_eq!(lost, Role::Hero.damage());
        assert!(swing.ticks().all(|tick| {
            story.after[tick].foes_within(HERO, Swing::REACH).any(|foe| foe == monster)
        }));
    }
}

#[test]
fn a_hit_stop_pauses_the_swing_and_haste_halves_it() {
    let story = Story::play();
    let swings = story.lives::<Swing>(HERO);
    let [hasted, plain, landed] = swings[..] else { panic!("{swings:?}") };
    assert_eq!([hasted, plain, landed].map(Life::length), [5, 10, 13]);
    assert!(story.after[hasted.first].effects.on(HERO).has::<Haste>());
    assert!(story.after[landed.first + 1].effects.on(HERO).active().unwrap().is_paused());
}

#[test]
fn only_a_finished_meal_is_rewarded() {
    let story = Story::play();
    let meals = story.lives::<Eat>(HERO);
    assert_eq!([meals[0].end, meals[1].end], [End::Expired, End::Displaced]);
    assert_eq!(story.when::<Haste>(HERO, |it| it == Happened::Started), [meals[0].last]);
}

#[test]
fn a_teleport_chains_only_from_a_natural_end() {
    let story = Story::play();
    let aways = story.lives::<TeleportAway>(HERO);
    let [cut, whole] = aways[..] else { panic!("{aways:?}") };
    assert_eq!((cut.end, story.moved(HERO, cut.last)), (End::Displaced, 0.0));
    assert_eq!((whole.end, story.moved(HERO, whole.last)), (End::Expired, 8.0));
    assert_eq!(story.when::<TeleportAppear>(HERO, |it| it == Happened::Started), [whole.last]);
    let game = &story.after[whole.last];
    assert_eq!(game.drawn_at(HERO, 0.5), game.position(HERO), "it is not drawn sliding");
}

#[test]
fn stuns_diminish_until_refused_and_tenacity_halves_them() {
    let story = Story::play();
    let given = |id| -> Vec<u32> {
        let starts = story.when::<Electrocution>(id, |it| it == Happened::Started);
        let stuns = starts.iter().map(|&tick| story.after[tick].effects.on(id).active().unwrap());
        stuns.map(|stun| stun.elapsed_ticks() + stun.remaining_ticks().unwrap()).collect()
    };
    assert_eq!((given(IMP), given(BRUTE)), (vec![32, 16, 8], vec![16, 8, 4]));
    let refused =
        story.when::<Electrocution>(IMP, |it| it == Happened::Refused(Refusal::Cancelled));
    assert_eq!(refused.len(), 1);
}

#[test]
fn a_beam_ends_from_either_side() {
    let story = Story::play();
    let (beams, drains) = (story.lives::<Beam>(HERO), story.lives::<Drained>(IMP));
    assert_eq!((beams[0].end, drains[0].end), (End::Displaced, End::Removed));
    assert_eq!(drains[0].last, beams[0].last);
    let death = story.lives::<Death>(IMP)[0].first;
    assert_eq!((drains[1].last, beams[1].last, beams[1].end), (death, death, End::Removed));

    let mut canvas = DrawList::new(game::HZ);
    let mut is_drawn = |tick: usize| {
        story.after[tick].draw(&mut canvas, 0.5);
        canvas.visuals().iter().any(|it| matches!(it, Visual::Line { style: LineStyle::Beam, .. }))
    };
    assert_eq!((is_drawn(death - 1), is_drawn(death)), (true, false));
}

#[test]
fn death_clears_the_effects_and_ends_in_a_respawn() {
    let story = Story::play();
    let death = story.lives::<Death>(HERO)[0];
    assert_eq!(story.unit(HERO, death.first).health, 0);
    assert_eq!(names(story.after[death.first].effects.on(HERO).iter()), ["Death"]);
    let game = &story.after[death.last];
    assert_eq!((game.units[HERO].health, game.position(HERO)), (100, Role::Hero.home()));
    assert_eq!(names(game.effects.on(HERO).iter()), ["Diminishing", "Invulnerable"]);
}

#[test]
fn an_interrupted_death_does_not_respawn() {
    let mut game = Game::new(1);
    game.hurt(HERO, 100);
    game.remove_all_effects(HERO);
    assert_eq!((game.units[HERO].health, game.units[HERO].animator.pose()), (0, Pose::Idle));
}

#[test]
fn the_ai_does_nothing_while_its_active_slot_is_taken() {
    let story = Story::play();
    let outranked = |it| matches!(it, Happened::Refused(Refusal::Outranked(_)));
    assert_eq!(story.when::<Swing>(IMP, outranked), [0; 0], "it never even tries");
    // Its cooldown is over and the hero is in reach, so it swings as soon as the slot is free.
    let stun = story.lives::<Electrocution>(IMP)[0];
    assert_eq!(story.unit(IMP, stun.last - 1).cooldown, 0);
    assert!(story.when::<Swing>(IMP, |it| it == Happened::Started).contains(&(stun.last + 1)));
}

#[test]
fn no_mashing_of_buttons_leaves_a_lock_a_pose_or_friction_behind() {
    use Action::*;
    let (mut game, mut dice) = (Game::new(2), fastrand::Rng::with_seed(1));
    game.effects.record_events(true);
    for _ in 0..20_000 {
        game.step(&[(); 2].map(|()| Input {
            x: dice.i8(-1..=2),
            z: dice.i8(-1..=1),
            action: [Dash, Swing, Teleport, Zap, Roar, Beam, Eat].get(dice.usize(..140)).copied(),
        }));
        for entry in game.effects.drain_events() {
            assert!(!matches!(entry.what, Happened::Refused(why) if why.is_mistake()), "{entry:?}");
        }
        for (id, unit) in game.units.iter().enumerate() {
            let on = game.effects.on(id);
            if on.active().is_none() && !on.has::<HitStop>() {
                use Pose::*;
                assert!(!on.is_frozen() && !on.movement_inputs_disabled());
                assert!(!matches!(
                    unit.animator.pose(),
                    Death | Eating | Electrocuted | Singed | TeleportAway
                ));
                assert!(unit.agent.friction == 0.5 && unit.health > 0);
            }
        }
    }
}
