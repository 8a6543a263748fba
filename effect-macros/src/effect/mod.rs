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
    let outline = errors.ok(parse_outline(&tokens));
    let effect = outline.as_ref().and_then(|outline| validate::effect(outline, &args, &mut errors));
    let header = || syn::parse2(map_members(&tokens, |_| TokenStream::new())).ok();

    let (stubs, impls) = match &effect {
        Some(effect) => (expand::stubs(effect), Some(expand::effect(effect))),
        None => (TokenStream::new(), header().and_then(|item| expand::stand_in(&item, &args))),
    };
    let item = map_members(&tokens, |members| {
        let members = markers::strip(members);
        quote!(#members #stubs)
    });
    let impls = impls.map(|impls| runtime.scope(&impls));
    quote!(#errors #item #impls)
}
