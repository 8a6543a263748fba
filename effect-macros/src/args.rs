//! Parses the options of an attribute against a table, going on after each mistake.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, LitStr, Meta, Path, Token, Type};

use crate::errors::Errors;
use crate::suggest;

/// One option that an attribute accepts.
pub(crate) struct Spec {
    name: &'static str,
    shape: Shape,
    /// What follows the name in a correct use.
    example: &'static str,
    synonyms: &'static [&'static str],
    repeats: bool,
}

impl Spec {
    pub(crate) const fn new(name: &'static str, shape: Shape, example: &'static str) -> Self {
        Self { name, shape, example, synonyms: &[], repeats: false }
    }

    /// Words that should lead to this option when written in its place.
    pub(crate) const fn mistaken_as(self, synonyms: &'static [&'static str]) -> Self {
        Self { synonyms, ..self }
    }

    pub(crate) const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }
}

pub(crate) const CRATE: Spec = Spec::new("crate", Shape::Path, " = path::to::effect_core");
pub(crate) const NAME: Spec =
    Spec::new("name", Shape::Name, " = \"Name\"").mistaken_as(&["rename", "id"]);
pub(crate) const FORMERLY: Spec =
    Spec::new("formerly", Shape::Name, " = \"OldName\"").mistaken_as(&["alias"]).repeating();

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// `key`
    Flag,
    /// `key = expression`
    Expr,
    /// `key = "text"`
    Name,
    /// `key = Type`
    Type,
    /// `key = some::path`
    Path,
    /// `key(A, dyn B)`
    Types,
    /// `key(expression)` or `key(Type, expression)`
    Scale,
}

pub(crate) enum Value {
    Flag,
    Expr(Expr),
    Name(LitStr),
    Type(Type),
    Path(Path),
    Types(Vec<Type>),
    Scale(Option<Box<Type>>, Expr),
}

pub(crate) struct Arg {
    pub(crate) name: &'static str,
    pub(crate) key: Ident,
    pub(crate) value: Value,
}

/// The well-formed options of one attribute, in the order written.
#[derive(Default)]
pub(crate) struct Args {
    pub(crate) list: Vec<Arg>,
    /// Includes options that were misspelt or malformed, which must not also be called missing.
    attempted: Vec<&'static str>,
}

impl Args {
    pub(crate) fn parse(
        owner: &str,
        specs: &[Spec],
        tokens: TokenStream,
        errors: &mut Errors,
    ) -> Self {
        let mut args = Self::default();
        let parser = |input: ParseStream<'_>| {
            while !input.is_empty() {
                let result = args.parse_one(owner, specs, input);
                if errors.ok(result).is_none() {
                    skip_value(input)?;
                }
                input.parse::<Option<Token![,]>>()?;
            }
            Ok(())
        };
        let result = parser.parse2(tokens);
        errors.ok(result);
        args
    }

    /// Parses the options of a helper attribute, such as `#[hook]` or `#[hook(priority = 1)]`.
    pub(crate) fn of_attribute(
        owner: &str,
        specs: &[Spec],
        attr: &Attribute,
        errors: &mut Errors,
    ) -> Self {
        match &attr.meta {
            Meta::Path(_) => {}
            Meta::List(list) => return Self::parse(owner, specs, list.tokens.clone(), errors),
            Meta::NameValue(meta) => {
                let Spec { name, example, .. } = specs[0];
                errors
                    .at(meta, format!("options go in parentheses: `#[{owner}({name}{example})]`"));
            }
        }
        Self::default()
    }

    fn parse_one(
        &mut self,
        owner: &str,
        specs: &[Spec],
        input: ParseStream<'_>,
    ) -> syn::Result<()> {
        let known = || {
            let names = suggest::list(specs.iter().map(|spec| spec.name));
            format!("`#[{owner}]` takes {names}")
        };
        let key = Ident::parse_any(input).map_err(|error| {
            syn::Error::new(error.span(), format!("expected the name of an option\n{}", known()))
        })?;
        let written = key.unraw().to_string();
        let fail = |message: String| Err(syn::Error::new(key.span(), message));

        let Some(spec) = specs.iter().find(|spec| spec.name == written) else {
            let meant = suggest::nearest(&written, specs.iter().map(|s| (s.name, s.synonyms)));
            self.attempted.extend(meant);
            return fail(match meant {
                Some(meant) => format!("unknown option `{written}`; did you mean `{meant}`?"),
                None => format!("unknown option `{written}`\n{}", known()),
            });
        };
        let Spec { name, example, .. } = *spec;
        self.attempted.push(name);

        let ahead = input.fork();
        let Ok(value) = parse_value(spec.shape, &ahead) else {
            return fail(match spec.shape {
                Shape::Flag => {
                    format!("`{name}` takes no value: write `{name}` alone, or leave it out")
                }
                _ => format!("`{name}` is written like this: `{name}{example}`"),
            });
        };
        input.advance_to(&ahead);
        if !input.is_empty() && !input.peek(Token![,]) {
            let error = input.error(format!("expected `,` after the option `{name}`"));
            self.list.push(Arg { name, key, value });
            // What follows may be any option, so none can be called missing.
            self.attempted.extend(specs.iter().map(|spec| spec.name));
            return Err(error);
        }
        if let Value::Name(text) = &value
            && text.value().trim().is_empty()
        {
            let message =
                format!("a name cannot be blank: write `{name}{example}`, or leave it out");
            return Err(syn::Error::new(text.span(), message));
        }
        let repeated = !spec.repeats && self.get(name).is_some();
        let result = match spec.shape {
            _ if !repeated => Ok(()),
            Shape::Types => {
                fail(format!("`{name}` is given twice: join the lists, as in `{name}(A, B)`"))
            }
            _ => fail(format!("`{name}` is given twice: remove one")),
        };
        self.list.push(Arg { name, key, value });
        result
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Arg> {
        self.list.iter().find(|arg| arg.name == name)
    }

    pub(crate) fn attempted(&self, name: &str) -> bool {
        self.attempted.contains(&name)
    }

    fn values(&self, name: &'static str) -> impl Iterator<Item = &Value> {
        self.list.iter().filter(move |arg| arg.name == name).map(|arg| &arg.value)
    }

    pub(crate) fn expr(&self, name: &str) -> Option<&Expr> {
        if let Value::Expr(expr) = &self.get(name)?.value { Some(expr) } else { None }
    }

    pub(crate) fn ty(&self, name: &str) -> Option<&Type> {
        if let Value::Type(ty) = &self.get(name)?.value { Some(ty) } else { None }
    }

    pub(crate) fn path(&self, name: &str) -> Option<&Path> {
        if let Value::Path(path) = &self.get(name)?.value { Some(path) } else { None }
    }

    pub(crate) fn names(&self, name: &'static str) -> impl Iterator<Item = &LitStr> {
        self.values(name).filter_map(|v| if let Value::Name(text) = v { Some(text) } else { None })
    }

    pub(crate) fn types(&self, name: &'static str) -> impl Iterator<Item = &Type> {
        self.values(name).flat_map(|v| if let Value::Types(types) = v { &types[..] } else { &[] })
    }

    /// The `name` option, or else the name of the item.
    pub(crate) fn stable_name(&self, item: &Ident) -> String {
        self.names("name").next().map_or_else(|| item.unraw().to_string(), LitStr::value)
    }
}

fn parse_value(shape: Shape, input: ParseStream<'_>) -> syn::Result<Value> {
    if matches!(shape, Shape::Expr | Shape::Name | Shape::Type | Shape::Path) {
        input.parse::<Token![=]>()?;
    }
    match shape {
        Shape::Flag if input.peek(Token![=]) || input.peek(syn::token::Paren) => {
            Err(input.error("unexpected value"))
        }
        Shape::Flag => Ok(Value::Flag),
        Shape::Expr => input.parse().map(Value::Expr),
        Shape::Name => input.parse().map(Value::Name),
        Shape::Type => input.parse().map(Value::Type),
        Shape::Path => Path::parse_mod_style(input).map(Value::Path),
        Shape::Types => {
            let types =
                Punctuated::<Type, Token![,]>::parse_terminated.parse2(parenthesized(input)?)?;
            Ok(Value::Types(types.into_iter().collect()))
        }
        Shape::Scale => parse_scale.parse2(parenthesized(input)?),
    }
}

fn parse_scale(input: ParseStream<'_>) -> syn::Result<Value> {
    let ahead = input.fork();
    let tag =
        ahead.parse().ok().filter(|_| ahead.parse::<Token![,]>().is_ok() && !ahead.is_empty());
    if tag.is_some() {
        input.advance_to(&ahead);
    }
    let factor = input.parse()?;
    input.parse::<Option<Token![,]>>()?;
    Ok(Value::Scale(tag, factor))
}

fn parenthesized(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    match input.parse()? {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => {
            Ok(group.stream())
        }
        _ => Err(input.error("expected parentheses")),
    }
}

/// Moves to the comma that ends a faulty option.
fn skip_value(input: ParseStream<'_>) -> syn::Result<()> {
    // An expression may hold commas of its own, as a closure does.
    let ahead = input.fork();
    if ahead.parse::<Token![=]>().is_ok() && Expr::parse(&ahead).is_ok() {
        input.advance_to(&ahead);
    }
    while !input.is_empty() && !input.peek(Token![,]) {
        input.parse::<TokenTree>()?;
    }
    Ok(())
}
