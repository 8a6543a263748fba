//! `#[tag]`, on a unit struct or a trait.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::{Fields, Generics, Item, ItemTrait};

use crate::args::{self, Args, Shape, Spec};
use crate::errors::Errors;
use crate::runtime::{Runtime, location};
use crate::syntax::{generated_at, is_dyn, item_tokens, parse_outline};

const OPTIONS: &[Spec] = &[
    args::NAME,
    args::FORMERLY,
    Spec::new("implies", Shape::Types, "(Frozen, Debuff)")
        .mistaken_as(&["tags", "parent", "extends", "imply"]),
    args::CRATE,
];

struct Tag<'a> {
    ident: &'a Ident,
    kind: Kind,
    args: &'a Args,
}

enum Kind {
    Unit,
    /// A type that was refused. It still becomes a tag, so that its uses report nothing more.
    Refused,
    Trait,
}

pub(crate) fn run(args: TokenStream, item: TokenStream, runtime: Runtime) -> TokenStream {
    let mut errors = Errors::default();
    let args = Args::parse("tag", OPTIONS, args, &mut errors);
    let tokens = item_tokens(item);
    let outline = errors.ok(parse_outline(&tokens));
    let tag = outline.as_ref().and_then(|outline| validate(outline, &args, &mut errors));
    let Some(tag) = tag else { return quote!(#errors #(#tokens)*) };

    let runtime = runtime.or_option(&args);
    let item = match &outline {
        Some(Item::Trait(outline)) => require_listing(outline, tokens, &runtime),
        _ => tokens.into_iter().collect(),
    };
    let impls = runtime.scope(&expand(&tag));
    quote!(#errors #item #impls)
}

/// Gives the trait a hidden supertrait that holds only for the effects which list the tag.
fn require_listing(
    outline: &ItemTrait,
    mut tokens: Vec<TokenTree>,
    runtime: &Runtime,
) -> TokenStream {
    let ItemTrait { vis, ident, colon_token, .. } = outline;
    let span = generated_at(ident);
    let key = format_ident!("__{}Tag", ident, span = span);
    let private = runtime.private(span);
    let object = object_type(ident);

    let plus = colon_token.map(|_| quote_spanned!(span=> +));
    let bound = quote_spanned!(span=> : #private::Listed<#key> #plus);
    let is_keyword = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == "trait");
    let after_name = tokens.iter().position(is_keyword).map_or(0, |keyword| keyword + 2);
    tokens.splice(after_name..after_name + usize::from(colon_token.is_some()), bound);
    quote_spanned! {span=>
        #(#tokens)*
        #[doc(hidden)]
        #vis enum #key {}
        impl #private::TagKey for #key {
            type Trait = #object;
        }
    }
}

/// `dyn Trait`, placed wholly at the attribute. If the trait is not dyn compatible, the errors for
/// its several uses are then alike, and the compiler shows one.
fn object_type(ident: &Ident) -> TokenStream {
    let mut ident = ident.clone();
    ident.set_span(Span::call_site());
    quote!(dyn #ident)
}

fn validate<'a>(item: &'a Item, args: &'a Args, errors: &mut Errors) -> Option<Tag<'a>> {
    for implied in args.types("implies").filter(|ty| is_dyn(ty)) {
        errors.at(
            implied,
            "only unit tags can be implied\n\
             list the trait in `tags(...)` on each effect that implements it",
        );
    }
    let (ident, generics, kind): (_, &Generics, _) = match item {
        Item::Trait(item) => (&item.ident, &item.generics, Kind::Trait),
        Item::Struct(item) if matches!(item.fields, Fields::Unit) => {
            (&item.ident, &item.generics, Kind::Unit)
        }
        Item::Struct(item) => {
            let message = format!(
                "a tag has no fields: write `struct {};`\n\
                 to read data from the effects that carry a tag, put `#[tag]` on a trait",
                item.ident
            );
            errors.at(&item.fields, message);
            (&item.ident, &item.generics, Kind::Refused)
        }
        Item::Enum(item) => {
            errors.at(
                item.enum_token,
                "an enum cannot be a tag: write one `#[tag] struct Name;` for each variant",
            );
            (&item.ident, &item.generics, Kind::Refused)
        }
        _ => {
            errors.at(
                quote!(tag),
                "`#[tag]` goes on a unit struct or a trait, as in `#[tag] struct Burning;`",
            );
            return None;
        }
    };
    if !generics.params.is_empty() {
        errors.at(generics, "a tag cannot be generic: declare one tag for each case");
        return None;
    }
    Some(Tag { ident, kind, args })
}

fn expand(tag: &Tag<'_>) -> TokenStream {
    let Tag { ident, kind, args } = tag;
    let unit = !matches!(kind, Kind::Trait);
    let ty = if unit { quote!(#ident) } else { object_type(ident) };
    let name = args.stable_name(ident);
    let formerly = args.names("formerly");
    let location = location();
    let implies = args.types("implies").filter(|ty| !is_dyn(ty));
    let by_kind = match kind {
        // Nothing else constructs a unit tag, which would be reported as dead code.
        Kind::Unit => quote!(impl __effect::UnitTag for #ty {} let _ = #ident;),
        Kind::Refused => quote!(impl __effect::UnitTag for #ty {}),
        Kind::Trait => quote!(impl __effect::Fields for #ty {}),
    };
    quote! {
        impl __effect::Select for #ty {}
        impl __effect::Tag for #ty {
            fn tag_ref() -> __effect::TagRef {
                static __INFO: __effect::TagInfo = __effect::TagInfo {
                    name: #name,
                    formerly: &[#(#formerly),*],
                    location: #location,
                    unit: #unit,
                    type_id: ::core::any::TypeId::of::<#ty>,
                    implies: &[#(__effect::unit_tag::<#implies>),*],
                };
                __effect::TagRef(&__INFO)
            }
        }
        #by_kind
        __effect::inventory::submit! { __effect::TagEntry(<#ty as __effect::Tag>::tag_ref) }
    }
}
