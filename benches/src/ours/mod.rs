//! Our contenders. They use the public API only, as a game would.

/// Declares `Game` as a world whose entities are `$entity`.
macro_rules! world {
    ($entity:ty) => {
        impl EffectWorld for Game {
            type Entity = $entity;
            type Canvas = ();

            fn effects(&self) -> &Effects<Self> {
                &self.effects
            }

            fn effects_mut(&mut self) -> &mut Effects<Self> {
                &mut self.effects
            }
        }
    };
}

/// Declares the five effects of the battle with no fields, and its tick. `Game` has `key(index)`
/// and `unit_mut(key)`.
macro_rules! battle {
    ($(#[$derive:meta])?) => {
        #[derive(Clone)]
        $(#[$derive])?
        struct Poison;

        #[effect(passive, duration = ticks(Kind::Poison.ticks()), period = ticks(spec::POISON_PERIOD))]
        impl Poison {
            fn periodic(&self, cx: &mut Cx<Game>) {
                spec::poison_hit(cx.world.unit_mut(cx.entity));
            }
        }

        #[derive(Clone)]
        $(#[$derive])?
        struct Slow;

        #[effect(passive, world = Game, duration = ticks(Kind::Slow.ticks()))]
        impl Slow {}

        #[derive(Clone)]
        $(#[$derive])?
        struct Regen;

        #[effect(passive, duration = ticks(Kind::Regen.ticks()))]
        impl Regen {
            fn update(&self, cx: &mut Cx<Game>) {
                spec::regen_update(cx.world.unit_mut(cx.entity));
            }
        }

        #[derive(Clone)]
        $(#[$derive])?
        struct Stun;

        #[effect(active, world = Game, duration = ticks(Kind::Stun.ticks()), freeze)]
        impl Stun {}

        #[derive(Clone)]
        $(#[$derive])?
        struct Dash;

        #[effect(active, duration = ticks(Kind::Dash.ticks()), disable_movement_inputs)]
        impl Dash {
            fn update(&self, cx: &mut Cx<Game>) {
                spec::dash_update(cx.world.unit_mut(cx.entity));
            }
        }

        battle!(Poison, Slow, Regen, Stun, Dash);
    };
    ($poison:expr, $slow:expr, $regen:expr, $stun:expr, $dash:expr) => {
        impl Game {
            /// Runs one tick of the battle.
            pub fn battle(&mut self, tick: u32) {
                for (index, kind) in spec::battle_commands(self.units.len(), tick) {
                    let unit = Self::key(index);
                    match kind {
                        Kind::Poison => self.add_passive(unit, $poison),
                        Kind::Slow => self.add_passive(unit, $slow),
                        Kind::Regen => self.add_passive(unit, $regen),
                        Kind::Stun => self.set_active(unit, $stun),
                        Kind::Dash => self.set_active(unit, $dash),
                    };
                }
                self.tick_effects(|game| {
                    for (index, unit) in game.units.iter_mut().enumerate() {
                        let on = game.effects.on(Self::key(index));
                        let slowed = on.has::<Slow>();
                        spec::host_move(unit, on.is_frozen(), on.movement_inputs_disabled(), slowed);
                    }
                });
            }
        }
    };
}

/// Declares a game that runs only the battle, and the two functions that measure and check it.
macro_rules! battle_only {
    () => {
        #[derive(Default)]
        struct Game {
            effects: Effects<Game>,
            units: Vec<Unit>,
        }

        fn run(n: usize, ticks: u32) -> Game {
            let mut game = Game { units: spec::units(n).collect(), ..Game::default() };
            game.prepare();
            (0..ticks).for_each(|tick| game.battle(tick));
            game
        }

        /// One call runs one tick of the battle, already in its steady state.
        pub fn battle(n: usize) -> crate::Step {
            let (mut game, mut ticks) = (run(n, spec::SETTLE), spec::SETTLE..);
            Box::new(move || {
                game.battle(ticks.next().unwrap_or(0));
                std::hint::black_box(&game).units[0].hp.to_bits().into()
            })
        }

        /// [`spec::checksum`] after `ticks` ticks of the battle.
        pub fn battle_checksum(n: usize, ticks: u32) -> u64 {
            spec::checksum(run(n, ticks).units)
        }
    };
}

pub mod bulk;
mod classes;
pub mod fields;
pub mod listeners;
pub mod many;
pub mod operations;
pub mod plain;
#[cfg(feature = "bevy")]
pub mod plugin;
pub mod random_ids;
pub mod rollback;
