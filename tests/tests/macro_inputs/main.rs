//! Unusual but valid input to the macros. Input that must be refused is in `ui`, half-typed code
//! included, and linking across crates is in `fixtures`.

use effect_core::Registry;
use effect_core::prelude::*;

/// Declares a world that logs what its effects do. Each world has a registry of its own.
macro_rules! world {
    ($name:ident) => {
        #[derive(Default)]
        struct $name {
            effects: Effects<$name>,
            log: Vec<&'static str>,
        }

        impl EffectWorld for $name {
            type Entity = usize;
            type Canvas = Vec<&'static str>;
            fn effects(&self) -> &Effects<Self> {
                &self.effects
            }
            fn effects_mut(&mut self) -> &mut Effects<Self> {
                &mut self.effects
            }
        }
    };
}

world!(Game);

#[derive(EffectEvent)]
struct Hit(u32);

#[derive(Stat, Debug, PartialEq)]
struct Speed(u32);

/// What is logged when a passive is added, ticked once, hit and removed.
macro_rules! life_of {
    ($effect:expr) => {{
        let mut game = Game::default();
        game.add_passive(0, $effect);
        game.tick_effects(|_| {});
        game.run_hooks(0, &mut Hit(1));
        game.remove_all_effects(0);
        game.log
    }};
}

fn class_names<W: EffectWorld>() -> Vec<String> {
    let registry = Registry::<W>::new().unwrap();
    registry.classes().map(|class| class.name().to_owned()).collect()
}

// After the macros, which they use.
mod items;
mod tokens;
