//! Small helpers over tokens and syntax trees.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, PathSegment, Type};

/// A span for generated code that is to be blamed on `tokens`. Errors point at the user's text,
/// while lints still see macro output and stay silent, so that no `allow` is needed.
pub(crate) fn generated_at(tokens: &impl ToTokens) -> Span {
    let first = tokens.to_token_stream().into_iter().next();
    first.map_or_else(Span::mixed_site, |token| Span::mixed_site().located_at(token.span()))
}

/// `group` with other contents.
pub(crate) fn refill(group: &Group, contents: TokenStream) -> TokenTree {
    let mut new = Group::new(group.delimiter(), contents);
    new.set_span(group.span());
    new.into()
}

/// The tokens of an item, out of the invisible group in which `macro_rules!` passes `$item`.
pub(crate) fn item_tokens(item: TokenStream) -> Vec<TokenTree> {
    let mut tokens: Vec<_> = item.into_iter().collect();
    while let Some(TokenTree::Group(last)) = tokens.last()
        && last.delimiter() == Delimiter::None
    {
        let inner = last.stream();
        tokens.pop();
        tokens.extend(inner);
    }
    tokens
}

/// Parses an item with the bodies of its methods emptied. The macros never need them, they are
/// most of the input, and a half-typed one must not hide the signatures.
pub(crate) fn parse_outline(item: &[TokenTree]) -> syn::Result<syn::Item> {
    fn hollow(members: TokenStream) -> TokenStream {
        let hollowed = members.into_iter().map(|token| match &token {
            TokenTree::Group(group) => match group.delimiter() {
                Delimiter::Brace => refill(group, TokenStream::new()),
                Delimiter::None => refill(group, hollow(group.stream())),
                _ => token,
            },
            _ => token,
        });
        hollowed.collect()
    }
    // The compiler has usually described the fault already, and better than the parser would.
    syn::parse2(map_members(item, hollow)).map_err(|error| {
        syn::Error::new(error.span(), "the attribute cannot read past this point: fix the syntax")
    })
}

/// `item` with the contents of its closing braces passed through `change`.
pub(crate) fn map_members(
    item: &[TokenTree],
    change: impl FnOnce(TokenStream) -> TokenStream,
) -> TokenStream {
    match item {
        [head @ .., TokenTree::Group(body)] if body.delimiter() == Delimiter::Brace => {
            head.iter().cloned().chain([refill(body, change(body.stream()))]).collect()
        }
        _ => item.iter().cloned().collect(),
    }
}

/// `ty` without parentheses, or the invisible group around a `macro_rules!` fragment.
pub(crate) fn bare_type(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare_type(&group.elem),
        Type::Paren(paren) => bare_type(&paren.elem),
        _ => ty,
    }
}

/// `expr` without parentheses, or the invisible group around a `macro_rules!` fragment.
pub(crate) fn bare_expr(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => bare_expr(&group.expr),
        Expr::Paren(paren) => bare_expr(&paren.expr),
        _ => expr,
    }
}

/// The `C<D>` of `a::b::C<D>`.
pub(crate) fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match bare_type(ty) {
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

pub(crate) fn is_dyn(ty: &Type) -> bool {
    matches!(bare_type(ty), Type::TraitObject(_))
}

/// A type as a person would write it, for messages and comparisons.
pub(crate) fn type_text(ty: &Type) -> String {
    let mut text = bare_type(ty).to_token_stream().to_string();
    for (loose, tight) in [(" ::", "::"), (":: ", "::"), (" <", "<"), ("< ", "<"), (" >", ">")] {
        text = text.replace(loose, tight);
    }
    text
}
