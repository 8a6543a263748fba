//! `#[hook]` and `#[modifier]`. They are not real attributes, so they are read here and removed.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{Attribute, Expr, Meta};

use super::callbacks::Role;
use crate::args::{Args, Shape, Spec};
use crate::cfg::split_cfg_attr;
use crate::errors::Errors;
use crate::syntax::refill;

const OPTIONS: &[Spec] = &[Spec::new("priority", Shape::Expr, " = 10").mistaken_as(&["order"])];

pub(super) struct Marker {
    pub(super) role: Role,
    pub(super) priority: Option<Expr>,
}

/// The marker among a method's attributes.
pub(super) fn find(attrs: &[Attribute], errors: &mut Errors) -> Option<Marker> {
    let mut found = None;
    for attr in attrs {
        let Some(role) = role_of(&attr.meta) else { continue };
        let name = role.name();
        if found.is_some() {
            errors.at(attr, "a method takes one `#[hook]` or `#[modifier]`: remove this one");
        } else if attr.path().is_ident("cfg_attr") {
            let message = format!(
                "`#[{name}]` cannot be in `cfg_attr`, as the method would be left with nothing to call it\n\
                 write `#[cfg(...)]` and `#[{name}]` as two attributes"
            );
            errors.at(attr, message);
            found = Some(Marker { role, priority: None });
        } else {
            let priority =
                Args::of_attribute(name, OPTIONS, attr, errors).expr("priority").cloned();
            found = Some(Marker { role, priority });
        }
    }
    found
}

pub(super) fn role_of(meta: &Meta) -> Option<Role> {
    match split_cfg_attr(meta) {
        Some((_, metas)) => metas.iter().find_map(role_of),
        None => [Role::Hook, Role::Modifier].into_iter().find(|r| meta.path().is_ident(r.name())),
    }
}

/// The members of a block without their markers. Works on tokens, so that the user's code comes
/// through untouched even when it does not parse.
pub(super) fn strip(members: TokenStream) -> TokenStream {
    let mut kept = Vec::new();
    for token in members {
        match &token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                kept.push(refill(group, strip(group.stream())));
            }
            TokenTree::Group(group)
                if matches!(kept.last(), Some(TokenTree::Punct(p)) if p.as_char() == '#')
                    && syn::parse2(group.stream()).is_ok_and(|meta| role_of(&meta).is_some()) =>
            {
                kept.pop();
            }
            _ => kept.push(token),
        }
    }
    kept.into_iter().collect()
}
