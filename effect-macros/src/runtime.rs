//! How generated code names the runtime crate.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use crate::args::Args;

/// The path of the crate whose `__private` module generated code calls.
pub(crate) struct Runtime(TokenStream);

impl Runtime {
    pub(crate) fn named(name: &str) -> Self {
        let name = Ident::new(name, Span::call_site());
        Self(quote!(::#name))
    }

    /// Applies the option `crate = path`, if it was given.
    pub(crate) fn or_option(self, args: &Args) -> Self {
        args.path("crate").map_or(self, |path| Self(path.to_token_stream()))
    }

    /// The path of the private module, for code outside a `scope`.
    pub(crate) fn private(&self, span: Span) -> TokenStream {
        let path = &self.0;
        quote_spanned!(span=> #path::__private)
    }

    /// Wraps `items` in an anonymous scope where `__effect` names the private module. Unlike a
    /// module, such a scope sees the types of an enclosing function body.
    pub(crate) fn scope(&self, items: &TokenStream) -> TokenStream {
        let private = self.private(Span::call_site());
        quote! {
            const _: () = {
                use #private as __effect;
                #items
            };
        }
    }
}

/// The place of the attribute in the user's source, as an expression.
pub(crate) fn location() -> TokenStream {
    quote! {
        __effect::Location { file: ::core::file!(), line: ::core::line!(), column: ::core::column!() }
    }
}
