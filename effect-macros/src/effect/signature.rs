//! Checks the shape of one method's signature. Whether the types are the right ones is left to
//! the compiler, which can see through imports and aliases.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{
    FnArg, GenericArgument, PathArguments, Receiver, ReceiverKind, ReturnType, Safety, Signature,
    Type,
};

use super::callbacks::Role;
use super::model::Params;
use crate::syntax::{bare_type, last_segment, type_text};

/// What to underline, and what is wrong with it. The text continues "`update` ...".
struct Fault(TokenStream, &'static str);

fn fault<T>(tokens: impl ToTokens, text: &'static str) -> Result<T, Fault> {
    Err(Fault(tokens.into_token_stream(), text))
}

/// Reports only the first fault, since the message shows the whole of a correct signature.
pub(super) fn check<'a>(
    role: Role,
    sig: &'a Signature,
    world: Option<&Type>,
) -> syn::Result<Params<'a>> {
    qualifiers(role, sig).and_then(|()| params(role, sig)).map_err(|Fault(tokens, text)| {
        let name = &sig.ident;
        let world = world.map_or_else(|| "Game".to_owned(), type_text);
        let parameters = role.parameters(takes_mut_self(sig), &world);
        let mut message = format!("`{name}` {text}\nwrite `fn {name}({parameters})`");
        if role == Role::Modifier {
            message +=
                &format!("\nor `fn {name}(&self, this: Instance<{world}>, value: &mut YourStat)`");
        }
        syn::Error::new_spanned(tokens, message)
    })
}

fn qualifiers(role: Role, sig: &Signature) -> Result<(), Fault> {
    if let Some(token) = sig.asyncness {
        return fault(token, "cannot be `async`: keep its progress in the effect's fields");
    }
    if let Safety::Unsafe(token) = sig.safety {
        return fault(token, "cannot be `unsafe`");
    }
    if sig.generics.params.len() > sig.generics.lifetimes().count() {
        return fault(&sig.generics, "cannot be generic");
    }
    if let Some(ty) = typed(sig).find(|ty| matches!(bare_type(referent(ty)), Type::ImplTrait(_))) {
        return fault(ty, "cannot be generic");
    }
    match &sig.output {
        ReturnType::Type(_, ty) if !matches!(bare_type(ty), Type::Tuple(t) if t.elems.is_empty()) => {
            fault(
                ty,
                match role {
                    Role::Hook => "cannot return a value: change the event in place",
                    Role::Modifier => "cannot return a value: change the stat in place",
                    Role::Update | Role::LateUpdate | Role::Periodic => {
                        "cannot return a value: to end the effect, call `cx.finish()`"
                    }
                    _ => "cannot return a value",
                },
            )
        }
        _ => Ok(()),
    }
}

fn params(role: Role, sig: &Signature) -> Result<Params<'_>, Fault> {
    let Some(receiver) = sig.receiver() else {
        return fault(&sig.ident, "needs a `self` parameter");
    };
    let mut_self = self_is_mut(receiver)?;
    match role {
        Role::Draw if mut_self => {
            return fault(
                receiver,
                "cannot take `&mut self`: it runs once a frame, so changes belong in `update`",
            );
        }
        Role::Modifier if mut_self => {
            return fault(
                receiver,
                "cannot take `&mut self`: a modifier runs whenever its stat is read",
            );
        }
        _ => {}
    }

    let mut rest = typed(sig);
    let context = match role {
        Role::Modifier if sig.inputs.len() < 3 => None,
        _ => Some(rest.next().map_or_else(|| fault(&sig.ident, "needs a `cx` parameter"), Ok)?),
    };
    let mut_context = context.map_or(Ok(false), |ty| check_context(role, ty))?;

    let missing = match role {
        Role::End => Some("needs a last parameter that says why the effect ended"),
        Role::Reapply => Some("needs a last parameter for the value that was applied again"),
        Role::Hook => Some("needs a last parameter for its event"),
        Role::Modifier => Some("needs a last parameter for its stat"),
        _ => None,
    };
    let payload =
        missing.map(|text| rest.next().map_or_else(|| fault(&sig.ident, text), Ok)).transpose()?;
    let subject = payload.map_or(Ok(None), |ty| check_payload(role, ty))?;
    if let Some(extra) = rest.next() {
        return fault(
            extra,
            match role {
                Role::Update | Role::LateUpdate => {
                    "has too many parameters: `cx` holds the `world`, `entity` and `dt`"
                }
                _ => "has too many parameters",
            },
        );
    }
    Ok(Params { receiver, mut_self, context, mut_context, payload, subject })
}

/// For a suggestion, which keeps the receiver that the user chose.
fn takes_mut_self(sig: &Signature) -> bool {
    sig.receiver().is_some_and(|it| self_is_mut(it).unwrap_or(it.mutability.is_some()))
}

fn self_is_mut(receiver: &Receiver) -> Result<bool, Fault> {
    match &receiver.kind {
        ReceiverKind::Reference(_, _, mutability) => Some(mutability.is_some()),
        ReceiverKind::Typed(_, ty) => reference(ty).map(|(mutable, _)| mutable),
        _ => None,
    }
    .map_or_else(|| fault(receiver, "must take `self` by reference"), Ok)
}

/// Returns whether the context is a `&mut`.
fn check_context(role: Role, ty: &Type) -> Result<bool, Fault> {
    let name = type_name(referent(ty));
    let mutable = reference(ty).map(|(mutable, _)| mutable);
    match (role, mutable) {
        (Role::Modifier, None) if name.ends_with("Instance") => Ok(false),
        (Role::Modifier, _) => fault(
            ty,
            "takes an `Instance` here, by value, or nothing: it sees no world, so put what it needs in the stat",
        ),
        (Role::Draw, Some(true)) if name.ends_with("DrawCx") => Ok(true),
        (Role::Draw, _) => fault(ty, "takes a `&mut DrawCx` here"),
        (_, Some(mutable)) if name.ends_with("Cx") && !name.ends_with("DrawCx") => Ok(mutable),
        _ => fault(ty, "takes a `&mut Cx` or a `&Cx` here"),
    }
}

/// Returns the type of the event or stat.
fn check_payload(role: Role, ty: &Type) -> Result<Option<&Type>, Fault> {
    match (role, reference(ty)) {
        (Role::Modifier, _) if is_context(ty) => fault(ty, "takes its stat here"),
        (Role::Hook, Some((_, subject))) | (Role::Modifier, Some((true, subject))) => {
            Ok(Some(subject))
        }
        (Role::Hook, None) => fault(ty, "takes its event by reference"),
        (Role::Modifier, _) => fault(ty, "takes its stat by `&mut`"),
        (_, Some(_)) => fault(ty, "takes this parameter by value"),
        (Role::End, None) if !type_name(ty).ends_with("End") => {
            fault(ty, "takes an `End` here, which says why and has `is_interrupted()`")
        }
        (_, None) => Ok(None),
    }
}

/// The marker that an unmarked method seems to have lost, going by its parameters.
pub(super) fn likely_marker(sig: &Signature) -> Option<Role> {
    [Role::Hook, Role::Modifier].into_iter().find(|&role| params(role, sig).is_ok())
}

/// The world that any parameter of `sig` names.
pub(super) fn named_world(sig: &Signature) -> Option<&Type> {
    typed(sig).find_map(world_of).filter(|_| sig.generics.type_params().next().is_none())
}

fn world_of(ty: &Type) -> Option<&Type> {
    let segment = last_segment(referent(ty)).filter(|_| is_context(ty))?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    arguments.args.iter().find_map(|argument| match argument {
        GenericArgument::Type(world) => Some(world),
        _ => None,
    })
}

fn is_context(ty: &Type) -> bool {
    matches!(type_name(referent(ty)).as_str(), "Cx" | "DrawCx" | "Instance")
}

fn type_name(ty: &Type) -> String {
    last_segment(ty).map(|segment| segment.ident.to_string()).unwrap_or_default()
}

fn typed(sig: &Signature) -> impl Iterator<Item = &Type> {
    sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) => Some(&*typed.ty),
        FnArg::Receiver(_) => None,
    })
}

/// For a reference, whether it is `&mut` and what it refers to.
fn reference(ty: &Type) -> Option<(bool, &Type)> {
    match bare_type(ty) {
        Type::Reference(reference) => Some((reference.mutability.is_some(), &reference.elem)),
        _ => None,
    }
}

fn referent(ty: &Type) -> &Type {
    reference(ty).map_or(ty, |(_, referent)| referent)
}
