//! `#[derive(EffectEvent)]` and `#[derive(Stat)]`, which each implement a marker trait.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{DeriveInput, parse_quote};

use crate::args::{self, Args};
use crate::errors::Errors;
use crate::runtime::Runtime;

pub(crate) struct Derive {
    marker: &'static str,
    /// The helper attribute that takes `crate = path`.
    attribute: &'static str,
    noun: &'static str,
}

pub(crate) const EVENT: Derive =
    Derive { marker: "EffectEvent", attribute: "effect_event", noun: "an event" };
pub(crate) const STAT: Derive = Derive { marker: "Stat", attribute: "stat", noun: "a stat" };

pub(crate) fn run(derive: &Derive, item: TokenStream, mut runtime: Runtime) -> TokenStream {
    let DeriveInput { attrs, ident, mut generics, .. } = match syn::parse2(item) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };

    let mut errors = Errors::default();
    for attr in attrs.iter().filter(|attr| attr.path().is_ident(derive.attribute)) {
        let args = Args::of_attribute(derive.attribute, &[args::CRATE], attr, &mut errors);
        runtime = runtime.or_option(&args);
    }
    if let Some(lifetime) = generics.lifetimes().next() {
        let noun = derive.noun;
        errors.at(
            lifetime,
            format!("{noun} cannot borrow: remove the lifetime, and hold ids or owned values"),
        );
    }

    if !generics.params.is_empty() {
        generics.make_where_clause().predicates.push(parse_quote!(Self: 'static));
    }
    let (params, arguments, bounds) = generics.split_for_impl();
    let marker = Ident::new(derive.marker, Span::call_site());
    let scope =
        runtime.scope(&quote!(impl #params __effect::#marker for #ident #arguments #bounds {}));
    quote!(#errors #scope)
}
