//! Refuses option values that are visibly wrong. Values that only the compiler can evaluate are
//! checked when the effect is attached.

use syn::{Error, Expr, Lit, UnOp};

use crate::syntax::bare_expr;

pub(super) fn check(option: &str, value: &Expr) -> syn::Result<()> {
    match option {
        "duration" | "period" | "decay" | "linger" => span(option, value),
        "stacks" if is_not_positive(value) => Err(Error::new_spanned(
            value,
            "an effect starts with at least one stack: write `stacks = 1` or more, or leave it out",
        )),
        "time_scale" | "scale_others" if number(value).is_some_and(|scale| scale < 0.0) => Err(
            Error::new_spanned(value, "time cannot run backwards: write `0.0` to pause, or more"),
        ),
        "stacking" => stacking(value),
        _ => Ok(()),
    }
}

fn span(option: &str, value: &Expr) -> syn::Result<()> {
    let fail = |message: String| Err(Error::new_spanned(value, message));
    let amount = match constructor(value) {
        Some((name, None)) if name == "forever" && option == "period" => {
            return fail(
                "with `period = forever()`, `periodic` would never run: give a finite span".into(),
            );
        }
        Some((name, Some(amount))) if is_span_constructor(&name) => amount,
        _ => value,
    };
    if is_not_positive(amount) {
        let otherwise = match option {
            "duration" => "for an effect that lasts until it is removed, leave it out",
            "period" => "to pulse on every tick, write `period = ticks(1)`",
            "linger" => "to end as soon as its holder leaves the aura, leave it out",
            _ => "to keep the stacks, leave it out",
        };
        return fail(format!("`{option}` must be greater than zero\n{otherwise}"));
    }

    let Expr::Lit(literal) = bare_expr(value) else { return Ok(()) };
    let is_float = |suffix| matches!(suffix, "f32" | "f64");
    match &literal.lit {
        Lit::Float(float) if float.suffix().is_empty() || is_float(float.suffix()) => Ok(()),
        Lit::Int(int) if is_float(int.suffix()) => Ok(()),
        Lit::Int(int) if int.suffix().is_empty() || int.suffix().starts_with(['i', 'u']) => {
            let n = int.base10_digits();
            fail(format!(
                "`{option} = {n}` has no unit: write `{n}.0` for seconds, `ticks({n})` or `turns({n})`"
            ))
        }
        _ => fail(format!(
            "`{option}` takes a span: write seconds such as `0.3`, or `ticks(10)` or `turns(2)`"
        )),
    }
}

fn is_span_constructor(name: &str) -> bool {
    matches!(name, "secs" | "ticks" | "turns" | "from_millis") || name.starts_with("from_secs")
}

fn stacking(value: &Expr) -> syn::Result<()> {
    let Expr::MethodCall(call) = bare_expr(value) else { return Ok(()) };
    if call.method == "max" {
        if constructor(value).is_some_and(|(name, _)| name == "replace") {
            let message = "`replace()` keeps one instance, so it takes no cap: remove `.max(...)`";
            return Err(Error::new_spanned(&call.method, message));
        }
        if let Some(cap) = call.args.first().filter(|cap| is_not_positive(cap)) {
            let message = "a cap of zero would refuse every application: write 1 or more, or remove `.max(...)`";
            return Err(Error::new_spanned(cap, message));
        }
    }
    stacking(&call.receiver)
}

/// The name and first argument of the call that starts a chain of the library's own modifiers:
/// `turns` and `2` for `turns(2).at_start()`. Any other method could change the value.
fn constructor(expr: &Expr) -> Option<(String, Option<&Expr>)> {
    const MODIFIERS: [&str; 4] = ["at_start", "of_source", "per_source", "max"];
    match bare_expr(expr) {
        Expr::MethodCall(call) if MODIFIERS.iter().any(|name| call.method == name) => {
            constructor(&call.receiver)
        }
        Expr::Call(call) => {
            let Expr::Path(function) = bare_expr(&call.func) else { return None };
            Some((function.path.segments.last()?.ident.to_string(), call.args.first()))
        }
        _ => None,
    }
}

fn is_not_positive(expr: &Expr) -> bool {
    number(expr).is_some_and(|number| number <= 0.0)
}

fn number(expr: &Expr) -> Option<f64> {
    match bare_expr(expr) {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => number(&unary.expr).map(|n| -n),
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(int) => int.base10_parse().ok(),
            Lit::Float(float) => float.base10_parse().ok(),
            _ => None,
        },
        _ => None,
    }
}
