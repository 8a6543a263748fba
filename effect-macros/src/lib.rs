//! The macros of `effect-core`, which re-exports them. Depend on that crate.
//!
//! ```
//! use effect_core::prelude::*;
//! # #[derive(Default)]
//! # struct Game { effects: Effects<Game> }
//! # impl EffectWorld for Game {
//! #     type Entity = usize;
//! #     type Canvas = ();
//! #     fn effects(&self) -> &Effects<Self> { &self.effects }
//! #     fn effects_mut(&mut self) -> &mut Effects<Self> { &mut self.effects }
//! # }
//!
//! #[tag(implies(Frozen))]
//! struct Stunned;
//!
//! #[derive(Clone)]
//! struct Bash;
//!
//! #[effect(active, world = Game, duration = 1.5, tags(Stunned))]
//! impl Bash {}
//!
//! let mut game = Game::default();
//! game.set_active(0, Bash);
//! assert!(game.effects.on(0).is_frozen());
//! ```
//!
//! Each attribute works in three stages. Parsing reads the tokens and judges nothing. Validation
//! builds a checked model and collects every mistake. Expansion writes the model out and cannot
//! fail. After a mistake the user's item is still emitted, with enough stand-in impls that the
//! rest of the program reports nothing further.

#![forbid(unsafe_code)]

mod args;
mod cfg;
mod derive;
mod effect;
mod errors;
mod runtime;
mod suggest;
mod syntax;
mod tag;

use proc_macro::TokenStream;

use crate::runtime::Runtime;

const CORE: &str = "effect_core";
const BEVY: &str = "effect_bevy";

/// Makes a struct an effect. It goes on the inherent `impl` block that holds the callbacks.
///
/// The type is `Clone + Send + Sync + 'static`, is not generic, and belongs to one world type.
/// A function in the block that could never run is a compile error; helpers go in a plain `impl`
/// block. `docs/attribute.md` in the repository has examples and lists every error.
///
/// # Options
///
/// | Option | Meaning |
/// |---|---|
/// | `active`, `passive` | Which of `set_active` and `add_passive` accept it. Give one or both. |
/// | `world = Game` | Needed only when no method names the world. |
/// | `name = "..."`, `formerly = "..."` | Its name in the registry, catalogs and saves, and earlier ones. |
/// | `order = n` | Its place in the tick, smaller first. Default 0. |
/// | `duration`, `period`, `decay`, `linger` | A span: `0.3` (seconds), a `Duration`, `ticks(10)`, `turns(2)`, `forever()`. |
/// | `stacks = n`, `stacking = rule` | The stacks that an application brings, and what a second one does. |
/// | `priority = n` | Its strength in the active slot. |
/// | `tags(A, dyn B)` | The tags that it carries. |
/// | `freeze`, `disable_movement_inputs` | Short for `tags(Frozen)` and `tags(MovementInputsDisabled)`. |
/// | `group(A)` | Carries `A`, and replaces the holder's other `A`s. |
/// | `immune(A, dyn B)`, `suppress(A, dyn B)` | Refuses effects with these tags, or makes them rest. |
/// | `time_scale = x` | How fast its own time runs. |
/// | `scale_others(x)`, `scale_others(A, x)`, `pause_others` | How fast time runs for the holder's other effects. |
/// | `look = value` | How a HUD shows it. |
/// | `check = f` | A `fn(&Self, &mut Problems)` that checks the fields of a catalog's templates. |
/// | `crate = path` | Where `effect_core` is, if it was renamed or re-exported. |
///
/// # Methods
///
/// `self` is `&self` or `&mut self`, and `cx` is `&Cx<Game>` or `&mut Cx<Game>`.
///
/// | Method | Parameters |
/// |---|---|
/// | `start`, `update`, `late_update`, `periodic` | `(self, cx)` |
/// | `end` | `(self, cx, why: End)` |
/// | `reapply` | `(self, cx, incoming: Self)` |
/// | `draw` | `(&self, cx: &mut DrawCx<Game>)` |
/// | `#[hook]` or `#[hook(priority = n)]`, any name | `(self, cx, event: &mut E)` or `&E` |
/// | `#[modifier]` or `#[modifier(priority = n)]`, any name | `(&self, value: &mut S)` or `(&self, this: Instance<Game>, value: &mut S)` |
#[proc_macro_attribute]
pub fn effect(args: TokenStream, item: TokenStream) -> TokenStream {
    effect::run(args.into(), item.into(), Runtime::named(CORE)).into()
}

/// Makes a unit struct or a trait a tag, which effects carry and the game asks about.
///
/// An effect that implements a tag trait must list it, as `tags(dyn Trait)`. The game can then read
/// any such effect through the trait, with `get::<dyn Trait>()`.
///
/// | Option | Meaning |
/// |---|---|
/// | `implies(A, B)` | Whatever carries this tag carries these unit tags too. |
/// | `name = "..."`, `formerly = "..."` | Its name in the registry, catalogs and saves, and earlier ones. |
/// | `crate = path` | Where `effect_core` is, if it was renamed or re-exported. |
#[proc_macro_attribute]
pub fn tag(args: TokenStream, item: TokenStream) -> TokenStream {
    tag::run(args.into(), item.into(), Runtime::named(CORE)).into()
}

/// Makes a type an event, which `run_hooks` raises and `#[hook]` methods receive.
///
/// The type may be generic but cannot borrow. If `effect_core` was renamed or re-exported, add
/// `#[effect_event(crate = path)]`.
#[proc_macro_derive(EffectEvent, attributes(effect_event))]
pub fn effect_event(item: TokenStream) -> TokenStream {
    derive::run(&derive::EVENT, item.into(), Runtime::named(CORE)).into()
}

/// Makes a type a stat, which `modify` computes and `#[modifier]` methods change.
///
/// The type may be generic but cannot borrow. If `effect_core` was renamed or re-exported, add
/// `#[stat(crate = path)]`.
#[proc_macro_derive(Stat, attributes(stat))]
pub fn stat(item: TokenStream) -> TokenStream {
    derive::run(&derive::STAT, item.into(), Runtime::named(CORE)).into()
}

// A macro cannot tell through which crate it was imported, and reading the user's manifest would
// add a TOML parser to every cold build. So `effect-bevy` re-exports these under the usual names.

/// `#[effect]` for programs that depend on `effect-bevy` alone.
#[proc_macro_attribute]
pub fn bevy_effect(args: TokenStream, item: TokenStream) -> TokenStream {
    effect::run(args.into(), item.into(), Runtime::named(BEVY)).into()
}

/// `#[tag]` for programs that depend on `effect-bevy` alone.
#[proc_macro_attribute]
pub fn bevy_tag(args: TokenStream, item: TokenStream) -> TokenStream {
    tag::run(args.into(), item.into(), Runtime::named(BEVY)).into()
}

/// `#[derive(EffectEvent)]` for programs that depend on `effect-bevy` alone.
#[proc_macro_derive(BevyEffectEvent, attributes(effect_event))]
pub fn bevy_effect_event(item: TokenStream) -> TokenStream {
    derive::run(&derive::EVENT, item.into(), Runtime::named(BEVY)).into()
}

/// `#[derive(Stat)]` for programs that depend on `effect-bevy` alone.
#[proc_macro_derive(BevyStat, attributes(stat))]
pub fn bevy_stat(item: TokenStream) -> TokenStream {
    derive::run(&derive::STAT, item.into(), Runtime::named(BEVY)).into()
}
