//! Conditional compilation. An attribute macro sees methods before their `#[cfg]` is evaluated,
//! so whatever it derives from a method has to carry that method's condition.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Meta};

/// When a piece of code is compiled: a `cfg` predicate, or always.
#[derive(Clone, Default)]
pub(crate) struct Condition(Option<TokenStream>);

impl Condition {
    pub(crate) fn of(attrs: &[Attribute]) -> Self {
        attrs.iter().fold(Self::default(), |all, attr| all.and(&Self::of_meta(&attr.meta)))
    }

    fn of_meta(meta: &Meta) -> Self {
        let Meta::List(list) = meta else { return Self::default() };
        if list.path.is_ident("cfg") {
            return Self(split_commas(list.tokens.clone()).into_iter().next());
        }
        let Some((predicate, metas)) = split_cfg_attr(meta) else { return Self::default() };
        let inner = metas.iter().fold(Self::default(), |all, meta| all.and(&Self::of_meta(meta)));
        Self(inner.0.map(|inner| quote!(any(not(#predicate), #inner))))
    }

    pub(crate) fn is_always(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        match (&self.0, &other.0) {
            (Some(a), Some(b)) => Self(Some(quote!(all(#a, #b)))),
            (a, b) => Self(a.as_ref().or(b.as_ref()).cloned()),
        }
    }

    /// When none of `conditions` holds, or `None` if one always does.
    pub(crate) fn none_of<'a>(conditions: impl Iterator<Item = &'a Self>) -> Option<Self> {
        let predicates: Vec<_> = conditions.map(|one| one.0.as_ref()).collect::<Option<_>>()?;
        Some(Self((!predicates.is_empty()).then(|| quote!(not(any(#(#predicates),*))))))
    }
}

/// Prints as a `#[cfg]` attribute, or as nothing.
impl ToTokens for Condition {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        if let Some(predicate) = &self.0 {
            tokens.extend(quote!(#[cfg(#predicate)]));
        }
    }
}

/// The predicate and the attributes of a `cfg_attr`.
pub(crate) fn split_cfg_attr(meta: &Meta) -> Option<(TokenStream, Vec<Meta>)> {
    let Meta::List(list) = meta else { return None };
    if !list.path.is_ident("cfg_attr") {
        return None;
    }
    let mut parts = split_commas(list.tokens.clone()).into_iter();
    Some((parts.next()?, parts.filter_map(|part| syn::parse2(part).ok()).collect()))
}

fn split_commas(tokens: TokenStream) -> Vec<TokenStream> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    tokens
        .split(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ','))
        .filter(|part| !part.is_empty())
        .map(|part| part.iter().cloned().collect())
        .collect()
}
