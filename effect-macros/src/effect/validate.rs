//! Checks a whole block, and builds the model from it.

use proc_macro2::Ident;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Error, ImplItem, ImplItemFn, Item, ItemImpl, Signature, Type};

use super::callbacks::Role;
use super::model::{Effect, Method, absence};
use super::{markers, options, signature};
use crate::args::Args;
use crate::cfg::Condition;
use crate::errors::Errors;
use crate::suggest;
use crate::syntax::last_segment;

/// Returns the model only if `errors` is still empty afterwards.
pub(super) fn effect<'a>(
    item: &'a Item,
    args: &'a Args,
    errors: &mut Errors,
) -> Option<Effect<'a>> {
    let block = errors.ok(inherent_block(item))?;
    options::validate(args, errors);
    let ident = errors.ok(type_name(block));

    let world = args.ty("world").or_else(|| {
        block.items.iter().find_map(|item| match item {
            ImplItem::Fn(function) => signature::named_world(&function.sig),
            _ => None,
        })
    });
    let before = errors.len();
    let mut methods = Vec::new();
    for item in &block.items {
        methods.extend(member(item, world, errors));
    }

    let mut across = hook_conflicts(&methods);
    // A method that was refused may be the very one that these two would miss.
    if errors.len() == before {
        across.extend(unused_period(args, &methods));
        if world.is_none() && !args.attempted("world") {
            errors.at(
                &block.self_ty,
                "no method names this effect's world: add `world = Game` to `#[effect(...)]`, \
                 with your own `EffectWorld` type for `Game`, or in Bevy `BevyWorld`",
            );
        }
    }
    let (certain, conditional_errors): (Vec<_>, _) =
        across.into_iter().partition(|(condition, _)| condition.is_always());
    for (_, error) in certain {
        errors.push(error);
    }

    let effect = Effect {
        ty: &block.self_ty,
        ident: ident?,
        world: world?,
        args,
        methods,
        conditional_errors,
    };
    errors.is_empty().then_some(effect)
}

fn inherent_block(item: &Item) -> syn::Result<&ItemImpl> {
    let on_type = |name: &Ident| {
        format!(
            "`#[effect]` goes on the `impl` block, where it can see the callbacks\n\
             move it to `impl {name} {{}}`, which may be empty"
        )
    };
    let message = match item {
        Item::Impl(block) => {
            let Some((path, for_token)) = &block.trait_ else { return Ok(block) };
            let message =
                "`#[effect]` goes on an inherent `impl` block: remove the trait and `for`";
            return Err(Error::new_spanned(quote!(#path #for_token), message));
        }
        Item::Struct(item) => on_type(&item.ident),
        Item::Enum(item) => on_type(&item.ident),
        _ => "`#[effect]` goes on an `impl` block, as in `#[effect(passive)] impl Poison { ... }`"
            .to_owned(),
    };
    Err(Error::new_spanned(quote!(effect), message))
}

fn type_name(block: &ItemImpl) -> syn::Result<&Ident> {
    const GENERIC: &str = "an effect cannot be generic, because each has one name in saves and catalogs\n\
         name each case, as in `type FireAura = Aura<Fire>;`, and put `#[effect]` on `impl FireAura`";
    if !block.generics.params.is_empty() {
        return Err(Error::new_spanned(&block.generics, GENERIC));
    }
    match last_segment(&block.self_ty) {
        Some(segment) if segment.arguments.is_none() => Ok(&segment.ident),
        Some(segment) => Err(Error::new_spanned(&segment.arguments, GENERIC)),
        None => Err(Error::new_spanned(
            &block.self_ty,
            "an effect is a struct or an enum: write its name here",
        )),
    }
}

fn member<'a>(item: &'a ImplItem, world: Option<&Type>, errors: &mut Errors) -> Option<Method<'a>> {
    match item {
        ImplItem::Fn(function) => return method(function, world, errors),
        ImplItem::Const(constant) => {
            if let Some(attr) = constant.attrs.iter().find(|a| markers::role_of(&a.meta).is_some()) {
                errors.at(attr, "this attribute goes on a method: remove it");
            }
        }
        ImplItem::Macro(call) => errors.at(
            &call.mac.path,
            "`#[effect]` cannot see the methods that a macro writes, so they would never run\n\
             have the macro write the whole `#[effect]` block, or move helpers to a plain `impl` block",
        ),
        // The compiler refuses every other kind of member in an inherent block.
        _ => {}
    }
    None
}

fn method<'a>(
    function: &'a ImplItemFn,
    world: Option<&Type>,
    errors: &mut Errors,
) -> Option<Method<'a>> {
    let ImplItemFn { attrs, sig, .. } = function;
    let name = sig.ident.unraw().to_string();
    let (role, priority) = match (Role::of_callback(&name), markers::find(attrs, errors)) {
        (Some(role), None) => (role, None),
        (None, Some(marker)) => (marker.role, marker.priority),
        (Some(_), Some(marker)) => {
            let marker = marker.role.name();
            errors.at(
                &sig.ident,
                format!(
                    "`{name}` is a callback's name: rename this {marker}, or remove `#[{marker}]`"
                ),
            );
            return None;
        }
        (None, None) => {
            errors.at(&sig.ident, not_a_callback(&name, sig));
            return None;
        }
    };
    let params = errors.ok(signature::check(role, sig, world))?;
    Some(Method { ident: &sig.ident, role, condition: Condition::of(attrs), priority, params })
}

fn not_a_callback(name: &str, sig: &Signature) -> String {
    let problem = format!("`{name}` is not a callback, so it would never run");
    let helper = "if it is a helper, move it to a plain `impl` block";
    match (signature::likely_marker(sig), Role::nearest_callback(name)) {
        (Some(Role::Hook), _) => format!("{problem}; did you mean to mark it `#[hook]`?\n{helper}"),
        (_, Some(callback)) => format!("{problem}; did you mean `{callback}`?\n{helper}"),
        (Some(_), None) => format!("{problem}; did you mean to mark it `#[modifier]`?\n{helper}"),
        (None, None) => {
            let callbacks = suggest::list(Role::callbacks().map(Role::name));
            format!("{problem}\n{helper}\nthe callbacks are {callbacks}")
        }
    }
}

/// A method that holds the fields can raise an event, and a hook that needs them could not run.
fn hook_conflicts(methods: &[Method<'_>]) -> Vec<(Condition, Error)> {
    let mut conflicts = Vec::new();
    for method in methods {
        let runs_beside_hooks = matches!(
            method.role,
            Role::Hook | Role::Update | Role::LateUpdate | Role::Periodic | Role::Reapply
        );
        if !(runs_beside_hooks && method.params.mut_self && method.params.mut_context) {
            continue;
        }
        let name = method.ident;
        for hook in
            methods.iter().filter(|m| m.role == Role::Hook && m.params.mut_self && m.ident != name)
        {
            let message = format!(
                "`{name}` could raise the event of the hook `{}` while it holds the fields, and both take `&mut self`\n\
                 in `{name}`, take `&Cx`, or take `&self` and write through `cx.get_mut::<Self>()`",
                hook.ident
            );
            let condition = method.condition.and(&hook.condition);
            conflicts.push((condition, Error::new_spanned(method.params.receiver, message)));
            if hook.condition.is_always() {
                break;
            }
        }
    }
    conflicts
}

fn unused_period(args: &Args, methods: &[Method<'_>]) -> Option<(Condition, Error)> {
    let period = args.get("period")?;
    let message =
        "`period` is set, but there is no `periodic` to run: add that callback, or remove `period`";
    Some((absence(Role::Periodic, methods)?, Error::new_spanned(&period.key, message)))
}
