//! The options of `#[effect(...)]`, and the mistakes that they can hold among themselves.

use quote::quote;

use super::literals;
use crate::args::{self, Args, Shape, Spec, Value};
use crate::errors::Errors;
use crate::syntax::{is_dyn, type_text};

pub(super) const OPTIONS: &[Spec] = &[
    Spec::new("active", Shape::Flag, ""),
    Spec::new("passive", Shape::Flag, ""),
    Spec::new("world", Shape::Type, " = Game").mistaken_as(&["game"]),
    args::NAME,
    args::FORMERLY,
    Spec::new("order", Shape::Expr, " = 10"),
    Spec::new("duration", Shape::Expr, " = 2.0")
        .mistaken_as(&["time", "length", "lifetime", "secs", "seconds", "ticks", "turns"]),
    Spec::new("period", Shape::Expr, " = 0.5").mistaken_as(&["interval", "every", "pulse", "tick"]),
    Spec::new("decay", Shape::Expr, " = turns(1)"),
    Spec::new("linger", Shape::Expr, " = 0.5"),
    Spec::new("stacks", Shape::Expr, " = 3").mistaken_as(&["count", "charges"]),
    Spec::new("stacking", Shape::Expr, " = Stacking::replace()").mistaken_as(&[
        "maxstacks",
        "stackable",
        "unique",
    ]),
    Spec::new("priority", Shape::Expr, " = 10"),
    Spec::new("freeze", Shape::Flag, "").mistaken_as(&["frozen", "freezeplayer"]),
    Spec::new("disable_movement_inputs", Shape::Flag, "").mistaken_as(&[
        "disableinput",
        "disableinputs",
        "disablemovement",
    ]),
    Spec::new("tags", Shape::Types, "(Debuff, dyn Slowing)"),
    Spec::new("group", Shape::Types, "(Stance)"),
    Spec::new("immune", Shape::Types, "(Debuff)").mistaken_as(&["immunity", "immuneto"]),
    Spec::new("suppress", Shape::Types, "(Buff)").mistaken_as(&["suppression"]),
    Spec::new("time_scale", Shape::Expr, " = 0.5"),
    Spec::new("pause_others", Shape::Flag, "").mistaken_as(&["pause"]),
    Spec::new("scale_others", Shape::Scale, "(0.5)` or `scale_others(Debuff, 0.5)").repeating(),
    Spec::new("look", Shape::Expr, " = expression"),
    Spec::new("check", Shape::Expr, " = Self::check_fields").mistaken_as(&["validate"]),
    args::CRATE,
];

pub(super) fn validate(args: &Args, errors: &mut Errors) {
    if !args.attempted("active") {
        if !args.attempted("passive") {
            errors.at(
                quote!(effect),
                "say how this effect is attached: add `active`, `passive` or both\n\
                 an entity has one active effect (`set_active`) and any number of passives (`add_passive`)",
            );
        } else if let Some(priority) = args.get("priority") {
            errors.at(
                &priority.key,
                "`priority` decides who keeps the active slot, and this effect is not `active`\n\
                 for its place in the tick use `order = n`, and for a hook `#[hook(priority = n)]`",
            );
        }
    }

    let mut scaled = Vec::new();
    for arg in &args.list {
        let target = match &arg.value {
            Value::Expr(expr) => {
                errors.ok(literals::check(arg.name, expr));
                continue;
            }
            Value::Types(types) => {
                check_list(arg.name, types, errors);
                continue;
            }
            Value::Scale(tag, factor) => {
                errors.ok(literals::check(arg.name, factor));
                tag.as_deref().map(type_text)
            }
            // A repeat of the flag itself has been reported already.
            Value::Flag
                if args.get("pause_others").is_some_and(|first| std::ptr::eq(first, arg)) =>
            {
                None
            }
            _ => continue,
        };
        if scaled.contains(&target) {
            errors.at(&arg.key, match &target {
                Some(tag) => format!("`{tag}` is scaled twice: remove one `scale_others`"),
                None => "the other effects are scaled twice: keep one `pause_others` or `scale_others(x)`".to_owned(),
            });
        }
        scaled.push(target);
    }
}

fn check_list(option: &str, types: &[syn::Type], errors: &mut Errors) {
    let mut seen = Vec::new();
    for ty in types {
        let text = type_text(ty);
        if seen.contains(&text) {
            errors.at(ty, format!("`{text}` is listed twice in `{option}`: remove one"));
        } else if option == "group" && is_dyn(ty) {
            errors.at(
                ty,
                "a group is a unit tag, not a trait: declare one, as in `#[tag] struct Stance;`",
            );
        }
        seen.push(text);
    }
}
