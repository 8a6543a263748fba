//! Random play.

use crate::world::*;
use effect_core::Configured;
use fastrand::Rng;

const ENTITIES: u64 = 5;

/// Makes one random move, which may be half of a tick. It depends only on the seed and the game.
pub(crate) fn step(game: &mut Game, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let (entity, source) = (rng.u64(..ENTITIES), rng.u64(..ENTITIES));
    let some = game.effects.iter().nth(rng.usize(..=game.effects.len())).map(|it| it.id());
    match rng.u32(..40) {
        0..14 if game.effects.is_mid_tick() => game.late_update_effects(),
        0..14 => game.update_effects(),
        14..18 => {
            let poison = Poison { damage: rng.usize(..9) }.with_period(span(rng));
            game.add_passive(entity, vary(poison, rng, some).with_source(source));
        }
        18 => _ = game.add_passive(entity, vary(Dash::default(), rng, some)),
        19 => _ = game.set_active(entity, vary(Dash::default(), rng, some)),
        20 => _ = game.set_active(entity, vary(Stun, rng, some).with_priority(rng.i32(0..2))),
        21 => _ = game.add_passive(entity, vary(Slow, rng, some).with_source(source)),
        22 => _ = game.add_passive(entity, vary(Aura, rng, some)),
        23 => _ = game.add_passive(entity, vary(Freeze, rng, some)),
        24..26 => {
            let ward = vary(Ward, rng, some);
            let ward = match rng.u32(..5) {
                0 => ward.with_suppression::<Hex>(),
                1 => ward.with_suppression::<dyn Slowing>(),
                2 => ward.with_others_scaled(scale(rng)),
                3 => ward.with_tag_scaled::<Hex>(scale(rng)),
                _ => ward.with_immunity::<Control>(),
            };
            game.add_passive(entity, ward);
        }
        26 if rng.bool() => {
            game.add_passive(entity, Tenacity::against::<Control>(30).with_duration(1.0));
        }
        26 => _ = game.add_passive(entity, Diminishing::of::<Control>().with_duration(1.0)),
        27 => game.in_range = (0..ENTITIES).filter(|_| rng.bool()).collect(),
        28 if rng.bool() => game.despawn_with_effects(entity, |_| {}),
        28 => _ = some.map(|id| game.copy_effect(id, entity)),
        29 => game.start_effect_turn(entity),
        30 => game.end_effect_turn(entity),
        31 => game.cursor = game.begin_effect_turn(entity, TurnEdge::End),
        32 => {
            let mut cursor = std::mem::take(&mut game.cursor);
            game.step_effect_turn(&mut cursor);
            game.cursor = cursor;
        }
        _ => some.and_then(|id| game.effect_mut(id)).into_iter().for_each(|cx| change(cx, rng)),
    }
}

fn change(mut cx: Cx<Game>, rng: &mut Rng) {
    match rng.u32(..9) {
        0 => cx.pause(),
        1 => cx.resume(),
        2 => _ = cx.set_time_scale(scale(rng)),
        3 | 4 => _ = cx.set_duration(span(rng)),
        5 => cx.set_stacks(rng.u32(..4)),
        6 => _ = cx.add_tag::<Hex>(),
        7 => cx.restart_period(),
        _ => cx.remove(),
    }
}

fn scale(rng: &mut Rng) -> f64 {
    rng.choice([0.0, 0.3, 0.5, 1.0, 1.0, 2.0, 7.0]).unwrap()
}

fn span(rng: &mut Rng) -> Span {
    let count = rng.u32(1..4);
    match rng.u32(..12) {
        0..3 => secs(0.1 * f64::from(count)),
        3 => turns(count).into(),
        4 => turns(count).at_start().of_source().into(),
        5 => forever(),
        _ => ticks(rng.u32(1..12)),
    }
}

fn vary<A: Configure>(
    effect: A,
    rng: &mut Rng,
    some: Option<EffectId>,
) -> Configured<A::Effect, A::Source> {
    let mut effect = effect.with_duration(span(rng) * 2.0);
    for _ in 0..rng.u32(..3) {
        let stacks = rng.choice([StackRule::Add, StackRule::Max, StackRule::Set]).unwrap();
        let timer = rng.choice([TimerRule::Refresh, TimerRule::Extend, TimerRule::Keep]).unwrap();
        effect = match (rng.u32(..10), some) {
            (0, _) => effect.with_stacks(rng.u32(2..5)).with_decay(span(rng)),
            (1, _) => effect.with_time_scale(scale(rng)),
            (2, _) => effect.with_stacking(Stacking::merge(stacks, timer)),
            (3, _) => effect.with_stacking(Stacking::merge(stacks, timer).per_source()),
            (4, _) => effect.with_stacking(Stacking::replace()).with_template("a"),
            (5, _) => effect.with_tag::<Hex>(),
            (6, _) => effect.with_group::<Stance>(),
            (7.., Some(parent)) => effect.with_parent(parent),
            _ => effect.with_look(Look::default().with_name("b")),
        };
    }
    effect
}
