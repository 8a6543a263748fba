//! `#[effect]`, on the `impl` block of an effect.

mod callbacks;
mod expand;
mod literals;
mod markers;
mod model;
mod options;
mod signature;
mod validate;

use proc_macro2::TokenStream;
use quote::quote;

use crate::args::Args;
use crate::errors::Errors;
use crate::runtime::Runtime;
use crate::syntax::{item_tokens, map_members, parse_outline};

pub(crate) fn run(args: TokenStream, item: TokenStream, runtime: Runtime) -> TokenStream {
    let mut errors = Errors::default();
    let args = Args::parse("effect", options::OPTIONS, args, &mut errors);
    let runtime = runtime.or_option(&args);
    let tokens = item_tokens(item);
    let mut output = map_members(&tokens, markers::strip);

    if let Some(outline) = errors.ok(parse_outline(&tokens)) {
        let generated = match validate::effect(&outline, &args, &mut errors) {
            Some(effect) => Some(expand::effect(&effect)),
            None => expand::stand_in(&outline, &args),
        };
        output.extend(generated.map(|items| runtime.scope(&items)));
    }
    quote!(#errors #output)
}
