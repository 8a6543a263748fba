//! Writes out an effect: marker impls, one description and one registration.
//!
//! Locals have mixed-site spans, which hides them from the user's option expressions. They also
//! start with `__`, because a constant or unit struct of the same name would still capture them.

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Item, Type, parse_quote};

use super::callbacks::Role;
use super::model::{Effect, Method, absence};
use crate::args::{Arg, Args, Value};
use crate::runtime::location;
use crate::syntax::{generated_at, is_dyn, type_text};

pub(super) fn effect(effect: &Effect<'_>) -> TokenStream {
    let Effect { ty, ident, world, args, methods, .. } = effect;
    let errors = effect.conditional_errors.iter().map(|(condition, error)| {
        let error = error.to_compile_error();
        quote!(#condition #error)
    });
    let slots = ["active", "passive"].map(|slot| args.get(slot).is_some());
    let markers = markers(slots, args).map(|marker| quote!(impl #marker for #ty {}));
    let name = args.stable_name(ident);
    let location = location();
    let settings = settings(args);
    let methods = methods.iter().map(method);
    quote_spanned! {Span::mixed_site()=>
        #(#errors)*
        #(#markers)*
        // Without the bound, a missing `Clone` would be reported here a second time. The binder
        // keeps the compiler from checking the bound itself.
        impl __effect::Effect<#world> for #ty where for<'__any> Self: __effect::Class {
            fn describe() -> __effect::Describe<#world, Self> {
                let __class = __effect::Describe::<#world, Self>::new(#name, #location) #settings;
                #(#methods)*
                __effect::extend!(#world, #ty, __class)
            }
        }
        __effect::inventory::submit! { __effect::ClassEntry::new::<#world, #ty>() }
    }
}

/// One function for each absent callback, so that a callback which strayed into a plain block is
/// a duplicate definition.
pub(super) fn stubs(effect: &Effect<'_>) -> TokenStream {
    let stubs = Role::callbacks().filter_map(|role| {
        let condition = absence(role, &effect.methods)?;
        let name = Ident::new(role.name(), Span::call_site());
        Some(quote!(#condition fn #name() {}))
    });
    stubs.collect()
}

/// Makes a refused effect fit any slot of any world, so that its uses report nothing more.
pub(super) fn stand_in(item: &Item, args: &Args) -> Option<TokenStream> {
    let named = |ident: &Ident, generics: &syn::Generics| {
        let (_, arguments, _) = generics.split_for_impl();
        (quote!(#ident #arguments), generics.clone())
    };
    let (ty, mut generics) = match item {
        Item::Impl(block) => (block.self_ty.to_token_stream(), block.generics.clone()),
        Item::Struct(item) => named(&item.ident, &item.generics),
        Item::Enum(item) => named(&item.ident, &item.generics),
        _ => return None,
    };
    // The binder puts off the check until the effect is used.
    generics.make_where_clause().predicates.push(parse_quote! {
        for<'__any> Self: ::core::clone::Clone + ::core::marker::Send + ::core::marker::Sync + 'static
    });
    let mut with_world = generics.clone();
    with_world.params.push(parse_quote!(__World: __effect::EffectWorld));
    let (params, _, bounds) = generics.split_for_impl();
    let (world_params, _, _) = with_world.split_for_impl();
    let markers = markers([true; 2], args);
    Some(quote! {
        #(impl #params #markers for #ty #bounds {})*
        impl #world_params __effect::Effect<__World> for #ty #bounds {
            fn describe() -> __effect::Describe<__World, Self> {
                ::core::unreachable!()
            }
        }
    })
}

/// The traits without methods that an effect implements.
fn markers([active, passive]: [bool; 2], args: &Args) -> impl Iterator<Item = TokenStream> {
    let mut markers = vec![quote!(__effect::Class)];
    markers.extend(active.then(|| quote!(__effect::Active)));
    markers.extend(passive.then(|| quote!(__effect::Passive)));
    // A refused effect may list a tag twice, which must not become conflicting impls.
    let mut seen = HashSet::new();
    let traits = args.types("tags").filter(|tag| is_dyn(tag) && seen.insert(type_text(tag)));
    markers.extend(traits.map(|tag| quote!(__effect::Lists<#tag>)));
    markers.into_iter()
}

/// The builder calls that the attribute's options stand for.
fn settings(args: &Args) -> TokenStream {
    let mut calls = TokenStream::new();
    let mut defaults = TokenStream::new();
    for Arg { name, key, value } in &args.list {
        let span = generated_at(key);
        let mut configure =
            |method: &str, tag: Option<&dyn ToTokens>, value: Option<&dyn ToTokens>| {
                let method = Ident::new(method, span);
                let (tag, value) = (tag.into_iter(), value.into_iter());
                defaults.extend(quote_spanned! {span=>
                let __options = __effect::Configure::#method #(::<#tag>)* (__options #(, #value)*);
            });
            };
        match (*name, value) {
            ("order" | "check", Value::Expr(value)) => calls.extend(quote!(.#key(#value))),
            ("active", _) => {
                let passive_too = args.get("passive").is_some();
                calls.extend(quote!(.active(#passive_too)));
            }
            ("formerly", Value::Name(old)) => calls.extend(quote!(.formerly(#old))),
            (_, Value::Expr(value)) => configure(&format!("with_{name}"), None, Some(value)),
            ("freeze", _) => configure("with_tag", Some(&quote!(__effect::Frozen)), None),
            ("disable_movement_inputs", _) => {
                configure("with_tag", Some(&quote!(__effect::MovementInputsDisabled)), None);
            }
            ("pause_others", _) => configure("with_others_scaled", None, Some(&quote!(0.0))),
            (_, Value::Scale(None, factor)) => configure("with_others_scaled", None, Some(factor)),
            (_, Value::Scale(Some(tag), factor)) => {
                configure("with_tag_scaled", Some(tag), Some(factor))
            }
            (_, Value::Types(tags)) => {
                for tag in tags {
                    match *name {
                        "tags" if is_dyn(tag) => calls.extend(cast(tag)),
                        "tags" => configure("with_tag", Some(tag), None),
                        "group" => configure("with_group", Some(tag), None),
                        "immune" => configure("with_immunity", Some(tag), None),
                        _ => configure("with_suppression", Some(tag), None),
                    }
                }
            }
            _ => {}
        }
    }
    if !defaults.is_empty() {
        calls.extend(
            quote_spanned!(Span::mixed_site()=> .options(|__options| { #defaults __options })),
        );
    }
    calls
}

fn cast(tag: &Type) -> TokenStream {
    quote_spanned!(generated_at(tag)=> .cast::<#tag>(|__this| __this, |__this| __this))
}

/// The statement that adds one method to the description.
fn method(method: &Method<'_>) -> TokenStream {
    let Method { ident, role, condition, priority, params } = method;
    let span = generated_at(ident);
    // Each argument sits at its parameter's type, so that a wrong type gets the underline.
    let context = params.context.map(|ty| Ident::new("__cx", generated_at(ty)));
    let payload = params.payload.map(|ty| Ident::new("__payload", generated_at(ty)));
    let context_pattern = context.as_ref().map_or_else(|| quote!(_), ToTokens::to_token_stream);
    let (context, payload) = (context.as_slice(), payload.as_slice());
    let adapter = quote_spanned! {span=>
        |__this, #context_pattern #(, #payload)*| Self::#ident(__this #(, #context)* #(, #payload)*)
    };

    let builder = Ident::new(role.name(), span);
    let (mut_self, subject) = (params.mut_self, params.subject);
    let priority = priority.as_ref().map_or_else(|| quote!(0), ToTokens::to_token_stream);
    let call = match role {
        Role::Draw => quote_spanned!(span=> #builder(#adapter)),
        Role::Hook => quote_spanned!(span=> #builder::<#mut_self, #subject>(#priority, #adapter)),
        Role::Modifier => quote_spanned!(span=> #builder::<#subject>(#priority, #adapter)),
        _ => quote_spanned!(span=> #builder::<#mut_self>(#adapter)),
    };
    quote_spanned!(span=> #condition let __class = __class.#call;)
}
