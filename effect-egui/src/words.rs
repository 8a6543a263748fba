//! The library's values, put into words.

use crate::view::View;
use effect_core::{EffectWorld, Happened, Instance, LogEntry, Refusal, Stacking, StackingMode};
use egui::{Color32, Visuals};

/// "a", "a and b", or "a, b, c, d and 96 more".
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(4).map(|item| item.to_string()).collect();
    let last = match items.count() {
        0 => shown.pop()?,
        more => format!("{more} more"),
    };
    Some(if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) })
}

pub(crate) fn instances<'a, W: EffectWorld>(
    instances: impl Iterator<Item = Instance<'a, W>>,
) -> Option<String> {
    list(instances.map(|it| format!("{} {}", it.title(), it.id())))
}

/// Nothing, for an effect that lasts for ever.
pub(crate) fn time_left<W: EffectWorld>(instance: Instance<W>) -> Option<String> {
    match (instance.remaining_secs(), instance.remaining_turns()) {
        // "0.0 s" would read as though it had ended.
        (Some(seconds @ ..10.0), _) => Some(format!("{:.1} s", seconds.max(0.1))),
        (Some(seconds), _) => Some(format!("{seconds:.0} s")),
        (None, Some(1)) => Some("1 turn".to_owned()),
        (None, turns) => turns.map(|turns| format!("{turns} turns")),
    }
}

pub(crate) fn stacking(rule: Stacking) -> String {
    let mut text = match rule.mode() {
        StackingMode::Separate => "separate".to_owned(),
        StackingMode::Replace => "replace".to_owned(),
        StackingMode::Merge(stacks, timer) => format!("merge ({stacks:?}, {timer:?})"),
    };
    text.extend(rule.cap().map(|cap| format!(", up to {cap}")));
    text.extend(rule.is_per_source().then_some(", per source"));
    text
}

/// What happened, as in "Stun #4 started, from Boss".
pub(crate) fn event<W: EffectWorld>(view: &View<W>, entry: &LogEntry<W::Entity>) -> String {
    let id = entry.id.map(|id| format!(" {id}")).unwrap_or_default();
    let source = entry.source.filter(|&source| source != entry.entity);
    let from = source.map(|source| format!(" from {}", view.name(source))).unwrap_or_default();
    let what = match entry.what {
        Happened::Refused(Refusal::Outranked(by)) if let Some(it) = view.effects().instance(by) => {
            format!("{from} was refused: {} {by} has priority {}", it.title(), it.priority())
        }
        what @ (Happened::Started | Happened::Merged | Happened::Refused(_)) => {
            format!("{from} {what}")
        }
        what => format!(" {what}"),
    };
    format!("{}{id}{what}", entry.title())
}

/// Red for a programming mistake, and amber for a rule of play.
pub(crate) fn refusal_color(visuals: &Visuals, what: Happened) -> Option<Color32> {
    let Happened::Refused(why) = what else { return None };
    Some(if why.is_mistake() { visuals.error_fg_color } else { visuals.warn_fg_color })
}
