//! An effect that passed validation.

use proc_macro2::Ident;
use syn::{Expr, Receiver, Type};

use super::callbacks::Role;
use crate::args::Args;
use crate::cfg::Condition;

pub(super) struct Effect<'a> {
    pub(super) ty: &'a Type,
    /// The last word of `ty`.
    pub(super) ident: &'a Ident,
    pub(super) world: &'a Type,
    pub(super) args: &'a Args,
    pub(super) methods: Vec<Method<'a>>,
    /// Mistakes that exist only under some `cfg`, which the compiler has yet to evaluate.
    pub(super) conditional_errors: Vec<(Condition, syn::Error)>,
}

pub(super) struct Method<'a> {
    pub(super) ident: &'a Ident,
    pub(super) role: Role,
    pub(super) condition: Condition,
    pub(super) priority: Option<Expr>,
    pub(super) params: Params<'a>,
}

/// The parameters of a method, sorted by their meaning.
pub(super) struct Params<'a> {
    pub(super) receiver: &'a Receiver,
    pub(super) mut_self: bool,
    /// The `Cx`, `DrawCx` or `Instance`, which only a modifier may lack.
    pub(super) context: Option<&'a Type>,
    pub(super) mut_context: bool,
    /// What follows the context: the `End`, the incoming value, the event or the stat.
    pub(super) payload: Option<&'a Type>,
    /// The event or stat, without its reference.
    pub(super) subject: Option<&'a Type>,
}

/// When no method has `role`, or `None` if one always does.
pub(super) fn absence(role: Role, methods: &[Method<'_>]) -> Option<Condition> {
    Condition::none_of(methods.iter().filter(|m| m.role == role).map(|m| &m.condition))
}
