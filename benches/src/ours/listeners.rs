//! Hooks and modifiers on units that each hold eight effects, three of which listen, beside the
//! loop over `Vec<Box<dyn Trait>>` that a game would write.
//!
//! A step asks [`spec::QUESTIONS`] random units and returns the sum of the answers.

use crate::{Step, spec};
use effect_core::prelude::*;

world!(usize);

#[derive(Default)]
struct Game {
    effects: Effects<Game>,
}

#[derive(EffectEvent)]
struct Hit(u64);

#[derive(EffectEvent)]
struct Unheard(u64);

#[derive(Stat)]
struct Armour(u64);

#[derive(Stat)]
struct Untouched(u64);

trait ByHand {
    fn on_hit(&self, _hit: &mut Hit) {}
    fn armour(&self, _armour: &mut Armour) {}
}

macro_rules! classes {
    (listening: $($listener:ident)*; silent: $($silent:ident)*) => {
        $(
            #[derive(Clone)]
            struct $listener(u64);

            #[effect(passive)]
            impl $listener {
                #[hook]
                fn add_to_hit(&self, _cx: &Cx<Game>, hit: &mut Hit) {
                    self.on_hit(hit);
                }

                #[modifier]
                fn add_to_armour(&self, armour: &mut Armour) {
                    self.armour(armour);
                }
            }

            impl ByHand for $listener {
                fn on_hit(&self, hit: &mut Hit) {
                    hit.0 += self.0 * stringify!($listener).len() as u64;
                }

                fn armour(&self, armour: &mut Armour) {
                    armour.0 += self.0 + stringify!($listener).len() as u64;
                }
            }
        )*
        $(
            #[derive(Clone)]
            struct $silent(#[expect(dead_code, reason = "it gives the effect a size")] u64);

            #[effect(passive, world = Game)]
            impl $silent {}

            impl ByHand for $silent {}
        )*

        const ADD: [fn(&mut Game, usize) -> Box<dyn ByHand>; 8] = [
            $(|game, unit| {
                game.add_passive(unit, $listener(2));
                Box::new($listener(2))
            },)*
            $(|game, unit| {
                game.add_passive(unit, $silent(2));
                Box::new($silent(2))
            },)*
        ];
    };
}

classes!(listening: Ward Shell Bulwark; silent: Haste Mark Glow Scent Luck);

/// Both forms of `n` units. Effects arrive round by round, in an order of each unit's own.
fn units(n: usize) -> (Game, Vec<Vec<Box<dyn ByHand>>>) {
    let (mut game, mut boxes) = (Game::default(), Vec::new());
    boxes.resize_with(n, Vec::new);
    for round in 0..ADD.len() {
        for (unit, boxes) in boxes.iter_mut().enumerate() {
            let bits = spec::mix(unit as u64) as usize;
            boxes.push(ADD[(bits % 8 + round * ((bits / 8 % 8) | 1)) % 8](&mut game, unit));
        }
    }
    (game, boxes)
}

fn asking<S: 'static>(
    n: usize,
    mut state: S,
    ask: impl Fn(&mut S, usize) -> u64 + 'static,
) -> Step {
    let mut calls = 0..;
    Box::new(move || {
        let questions = spec::questions(n, calls.next().unwrap_or(0));
        questions.map(|(unit, _)| ask(&mut state, unit)).sum()
    })
}

/// `run_hooks` with three listeners.
pub fn hooks(n: usize) -> Step {
    asking(n, units(n).0, |game, unit| {
        let mut hit = Hit(1);
        game.run_hooks(unit, &mut hit);
        hit.0
    })
}

/// The same by hand.
pub fn hooks_by_hand(n: usize) -> Step {
    asking(n, units(n).1, |boxes, unit| {
        let mut hit = Hit(1);
        boxes[unit].iter().for_each(|effect| effect.on_hit(&mut hit));
        hit.0
    })
}

/// `modify` with three listeners.
pub fn modify(n: usize) -> Step {
    asking(n, units(n).0, |game, unit| game.effects.on(unit).modify(Armour(1)).0)
}

/// The same by hand.
pub fn modify_by_hand(n: usize) -> Step {
    asking(n, units(n).1, |boxes, unit| {
        let mut armour = Armour(1);
        boxes[unit].iter().for_each(|effect| effect.armour(&mut armour));
        armour.0
    })
}

/// `run_hooks` with no listener.
pub fn unheard_hooks(n: usize) -> Step {
    asking(n, units(n).0, |game, unit| {
        let mut event = Unheard(1);
        game.run_hooks(unit, &mut event);
        event.0
    })
}

/// `modify` with no listener.
pub fn unheard_modify(n: usize) -> Step {
    asking(n, units(n).0, |game, unit| game.effects.on(unit).modify(Untouched(1)).0)
}

/// One `has`, for scale.
pub fn has(n: usize) -> Step {
    asking(n, units(n).0, |game, unit| game.effects.on(unit).has::<Ward>().into())
}
