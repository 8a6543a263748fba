//! Single operations, on units that each hold three effects already.

use super::classes::*;
use crate::spec;
use effect_core::prelude::*;
use std::any::Any;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Something to do to one unit.
#[derive(Clone, Copy)]
pub struct Operation {
    /// What the tables call it.
    pub name: &'static str,
    before: fn(&mut Game, usize),
    run: fn(&mut Game, &[usize]),
}

impl Operation {
    /// Median nanoseconds for each unit, in a world of `n`. Each sample starts from the same
    /// snapshot and takes up to 1,024 different units, in an order that prefetching cannot follow.
    pub fn time(self, n: usize) -> f64 {
        let mut units: Vec<_> = (0..n).collect();
        units.sort_by_key(|&unit| spec::mix(unit as u64));
        units.truncate(1024);
        let (mut warm, mut game) = (Game::new(n), Game::new(n));
        // A game in its steady state has room that ended effects have left.
        units.iter().for_each(|&unit| _ = warm.add_passive(unit, Plain));
        units.iter().for_each(|&unit| _ = warm.remove_effect::<Plain>(unit));
        units.iter().for_each(|&unit| (self.before)(&mut warm, unit));

        let (began, mut samples) = (Instant::now(), Vec::new());
        while samples.len() < 15 || began.elapsed() < Duration::from_millis(100) {
            game.effects.clone_from(&warm.effects);
            let sample = Instant::now();
            (self.run)(&mut game, &units);
            samples.push(sample.elapsed());
            game.effects.drain_events().for_each(drop);
            game.effects.record_events(false);
        }
        samples.sort();
        samples[samples.len() / 2].as_nanos() as f64 / units.len() as f64
    }
}

macro_rules! operation {
    ($name:literal, |$game:ident, $unit:ident| $run:expr) => {
        Operation {
            name: $name,
            before: |_, _| {},
            run: |$game, units| units.iter().for_each(|&$unit| _ = black_box($run)),
        }
    };
}

/// `add_passive` with no options.
pub const ATTACH: Operation = operation!("attach", |game, unit| game.add_passive(unit, Plain));
/// A merge that adds a stack and refreshes the timer.
pub const MERGE: Operation = operation!("merge", |game, unit| game.add_passive(unit, Venom));
/// A turn end that ages one effect.
pub const TURN_END: Operation = operation!("turn end", |game, unit| game.end_effect_turn(unit));
/// `apply_effect`.
pub const TEMPLATE: Operation = Operation {
    name: "applying a template",
    // The table has met the template before, as it has the class of a plain attach.
    before: |game, unit| {
        game.apply_effect(unit, &game.template.clone());
        game.remove_effect::<Plain>(unit);
    },
    run: |game, units| {
        let template = game.template.clone();
        units.iter().for_each(|&unit| _ = black_box(game.apply_effect(unit, &template)));
    },
};

/// Every operation.
pub const ALL: &[Operation] = &[
    ATTACH,
    operation!("attach with fields, a tag trait and a period", |game, unit| {
        game.add_passive(unit, Burn { damage: 1 })
    }),
    operation!("attach with a source and a tag", |game, unit| {
        game.add_passive(unit, Plain.with_source(0).with_tag::<Harmful>())
    }),
    operation!("attach with the event log on", |game, unit| {
        game.effects.record_events(true);
        game.add_passive(unit, Plain)
    }),
    operation!("attach with a parent", |game, unit| {
        game.add_passive(unit, Plain.with_parent(game.burns[unit]))
    }),
    operation!("attach that suppresses", |game, unit| game.add_passive(unit, Calm)),
    operation!("attach that pauses the others", |game, unit| game.add_passive(unit, HitStop)),
    Operation {
        before: |game, unit| _ = game.set_active(unit, Plain),
        ..operation!("`set_active` that displaces", |game, unit| game.set_active(unit, Plain))
    },
    TEMPLATE,
    MERGE,
    TURN_END,
    operation!("`set_duration`", |game, unit| {
        game.effect_mut(game.burns[unit]).map(|mut burn| burn.set_duration(5.0))
    }),
    operation!("`copy_effect`", |game, unit| game.copy_effect(game.burns[0], unit)),
    operation!("remove", |game, unit| game.remove_effect::<Burn>(unit)),
    operation!("despawn", |game, unit| game.despawn_with_effects(unit, |_| {})),
    operation!("`has`, by class", |game, unit| game.effects.on(unit).has::<Burn>()),
    operation!("`has`, by tag", |game, unit| game.effects.on(unit).has::<Harmful>()),
    operation!("`get`, by class", |game, unit| game
        .effects
        .on(unit)
        .get::<Burn>()
        .map(|it| it.damage)),
    operation!("`get`, by trait", |game, unit| game
        .effects
        .on(unit)
        .get::<dyn Hot>()
        .map(Hot::heat)),
    operation!("`stacks`", |game, unit| game.effects.on(unit).stacks::<Venom>()),
    operation!("`instance` by id, and its time left", |game, unit| {
        game.effects.instance(game.burns[unit]).map(|it| it.remaining_ticks())
    }),
    operation!("`modify` an `Amount`", |game, unit| {
        game.effects.on(unit).modify(Armour(Amount::new(50.0))).0.value()
    }),
];

/// A table in which each of `n` units has one timed effect with no fields, and its length.
pub fn one_each(n: usize) -> (Box<dyn Any>, usize) {
    let mut game = Game::empty();
    (0..n).for_each(|unit| _ = game.add_passive(unit, Plain));
    let effects = game.effects.len();
    (Box::new(game.effects), effects)
}
