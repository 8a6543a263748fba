//! Every workload, with dense entity ids and effects that have no fields.

use crate::Contender;
use crate::spec::{self, Kind, Load, Unit};
use effect_core::prelude::*;

expose!(Game, snapshot);
world!(usize);
battle!();

/// The world of these workloads.
#[derive(Default)]
pub struct Game {
    /// The table.
    pub effects: Effects<Game>,
    units: Vec<Unit>,
}

macro_rules! held_classes {
    ($($class:literal: $updating:ident $idle:ident),*) => {
        $(
            #[derive(Clone)]
            struct $updating;

            #[effect(passive, duration = ticks(spec::LONG))]
            impl $updating {
                fn update(&self, cx: &mut Cx<Game>) {
                    spec::class_update($class, &mut cx.world.units[cx.entity]);
                }
            }

            #[derive(Clone)]
            struct $idle;

            #[effect(passive, world = Game, duration = ticks(spec::LONG))]
            impl $idle {}
        )*

        impl Game {
            fn hold(&mut self, load: Load, unit: usize, class: usize) {
                match (class, load) {
                    $(
                        ($class, Load::Update) => self.add_passive(unit, $updating),
                        ($class, _) => self.add_passive(unit, $idle),
                    )*
                    _ => unreachable!("there are eight classes"),
                };
            }

            /// A game names the class in its source, so each class gets a loop of its own.
            fn count(&self, class: usize, units: impl Iterator<Item = usize>) -> u64 {
                match class {
                    $($class => units.map(|unit| u64::from(self.effects.on(unit).has::<$updating>())).sum(),)*
                    _ => 0,
                }
            }
        }
    };
}

held_classes!(0: A0 I0, 1: A1 I1, 2: A2 I2, 3: A3 I3, 4: A4 I4, 5: A5 I5, 6: A6 I6, 7: A7 I7);

#[derive(Clone)]
struct Buff;

#[effect(passive)]
impl Buff {
    fn start(&self, cx: &mut Cx<Game>) {
        spec::churn_start(&mut cx.world.units[cx.entity]);
    }

    fn end(&self, cx: &mut Cx<Game>, _why: End) {
        spec::churn_end(&mut cx.world.units[cx.entity]);
    }
}

impl Game {
    /// The battle in its steady state.
    pub fn settled(n: usize) -> Game {
        crate::run(Load::Battle, n, spec::SETTLE)
    }

    /// Takes a snapshot of `source` into this game's memory.
    pub fn copy_from(&mut self, source: &Self) {
        self.effects.clone_from(&source.effects);
        self.units.clone_from(&source.units);
    }

    fn key(index: usize) -> usize {
        index
    }

    fn unit_mut(&mut self, key: usize) -> &mut Unit {
        &mut self.units[key]
    }
}

impl Contender for Game {
    fn new(load: Load, n: usize) -> Self {
        let mut game = Game { units: spec::units(n).collect(), ..Game::default() };
        if let Load::Update | Load::Idle = load {
            for unit in 0..n {
                spec::held(unit).into_iter().for_each(|class| game.hold(load, unit, class));
            }
        }
        game
    }

    fn step(&mut self, load: Load, tick: u32) {
        if load == Load::Battle {
            return self.battle(tick);
        }
        if load == Load::Churn {
            for (unit, length) in spec::churn_commands(self.units.len(), tick) {
                self.add_passive(unit, Buff.with_duration(ticks(length)));
            }
        }
        self.tick_effects(|_| {});
    }

    fn has(&self, unit: usize, class: usize) -> bool {
        self.count(class, [unit].into_iter()) == 1
    }

    fn answer(&self, n: usize, call: u32) -> u64 {
        self.count(call as usize % spec::CLASSES, spec::questions(n, call).map(|(unit, _)| unit))
    }

    fn unit(&self, unit: usize) -> Unit {
        self.units[unit]
    }
}
