//! The macros of `effect-core`, which re-exports and documents them. Depend on that crate.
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
#[proc_macro_attribute]
pub fn effect(args: TokenStream, item: TokenStream) -> TokenStream {
    effect::run(args.into(), item.into(), Runtime::named(CORE)).into()
}

/// Makes a unit struct or a trait a tag, which effects carry and the game asks about.
#[proc_macro_attribute]
pub fn tag(args: TokenStream, item: TokenStream) -> TokenStream {
    tag::run(args.into(), item.into(), Runtime::named(CORE)).into()
}

/// Makes a type an event, which `run_hooks` raises and `#[hook]` methods receive.
#[proc_macro_derive(EffectEvent, attributes(effect_event))]
pub fn effect_event(item: TokenStream) -> TokenStream {
    derive::run(&derive::EVENT, item.into(), Runtime::named(CORE)).into()
}

/// Makes a type a stat, which `modify` computes and `#[modifier]` methods change.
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
