//! The keys of a template, and the [`Setting`]s that they stand for.

use super::error::Report;
use super::node::{Node, quote};
use super::read;
use crate::model::outcome::Refusal;
use crate::model::span::{Exact, Span, ticks};
use crate::model::spec::{Preset, Setting, Spec};
use crate::model::stacking::{StackRule, Stacking, TimerRule};
use crate::model::tag::{Frozen, MovementInputsDisabled, TagRef};
use crate::registry::Registry;
use crate::table::class::ClassInfo;
use crate::table::world::EffectWorld;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A key that a template may have.
pub(super) struct Key {
    pub(super) name: &'static str,
    /// A reference may restate it, but not change it.
    pub(super) locked: bool,
    pub(super) help: &'static str,
}

const fn free(name: &'static str, help: &'static str) -> Key {
    Key { name, locked: false, help }
}

const fn locked(name: &'static str, help: &'static str) -> Key {
    Key { name, locked: true, help }
}

/// In the order in which they are applied, so that the order in a file means nothing.
pub(super) const KEYS: &[Key] = &[
    locked("class", "The behaviour, by the name that a programmer gave it."),
    locked("marker_of", "Takes the look and duration of this template, and none of its behaviour."),
    free("fields", "The values that the class needs."),
    locked(
        "slot",
        "Whether it takes the holder's one active slot. Needed if the class allows both.",
    ),
    free("duration", "How long it lasts."),
    free("period", "How often it pulses."),
    free("decay", "How often it loses a stack."),
    free("linger", "How long it stays on someone who has left its aura."),
    free("stacks", "How many stacks one application brings."),
    free("stacking", "What a second application does."),
    locked("tags", "The tags that it carries, beside those of its class."),
    free("group", "A tag that it carries, and whose other carriers it replaces."),
    locked("freeze", "Whether its holder cannot move."),
    locked("disable_movement_inputs", "Whether its holder's movement input is ignored."),
    locked("without", "Tags of its class that it does not carry."),
    locked("immune", "Its holder refuses whatever would bring these tags."),
    locked("suppress", "Its holder's other effects with these tags rest."),
    free("priority", "Its hold on the active slot: a newcomer of lower priority is refused."),
    free("time_scale", "How fast its own timers run; 1 is normal."),
    locked("scale_others", "How fast its holder's other effects run: one number, or one by tag."),
    locked("pause_others", "Stops the timers of its holder's other effects: all, or by tag."),
    free("look", "How it is shown."),
];

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Slot {
    Active,
    Passive,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mode {
    Separate,
    Replace,
    Merge,
}

/// The long form of `stacking`.
#[derive(Deserialize)]
pub(super) struct Rule {
    mode: Mode,
    stacks: Option<StackRule>,
    timer: Option<TimerRule>,
    max: Option<u32>,
    #[serde(default)]
    per_source: bool,
}

/// Reports the keys of `definition` that mean nothing. Returns those that were probably meant.
pub(super) fn check_keys(
    definition: &Node,
    fields: &[&str],
    report: &mut Report,
) -> Vec<&'static str> {
    let names = KEYS.iter().map(|key| key.name);
    let keys = definition.entries().iter().map(|(key, _)| key);
    let unknown = keys.filter(|key| !names.clone().any(|name| name == key.name()));
    let meant = unknown.filter_map(|key| {
        let (meant, advice) = match key.name() {
            name if fields.contains(&name) => (Some("fields"), "belongs under `fields`"),
            "order" => (None, "is the same for a whole class, which is updated in one go"),
            "active" | "passive" => (Some("slot"), "is written `slot: active` or `slot: passive`"),
            "name" | "icon" | "marker" | "visible" | "timer" => (None, "belongs under `look`"),
            "max" | "max_stacks" => (None, "is written `stacking: { mode: merge, max: 5 }`"),
            name => return report.unknown(&key.place, "option", name, names.clone()),
        };
        report.add(&key.place, format!("{} {advice}", key.describe()));
        meant
    });
    meant.collect()
}

/// Turns the options of one definition into a preset.
pub(super) struct Options<'a, W: EffectWorld> {
    pub(super) registry: &'a Registry<W>,
    pub(super) hz: u32,
    /// With no class, whatever does not depend on one is still checked.
    pub(super) class: Option<&'static ClassInfo<W>>,
    pub(super) definition: &'a Node,
    /// Keys that are absent only because they were misspelt.
    pub(super) meant: &'a [&'a str],
    pub(super) report: &'a mut Report,
}

impl<'a, W: EffectWorld> Options<'a, W> {
    pub(super) fn preset(mut self, id: &str) -> Option<Preset> {
        let mut spec = self.class.map_or_else(Spec::default, |it| Spec::clone(&it.preset.spec));
        spec.apply(&Setting::Active(self.is_active()));
        spec.apply(&Setting::Template(id.into()));
        let mut given = Vec::new();
        for Key { name, .. } in KEYS {
            let Some(node) = self.definition.get(name) else { continue };
            for setting in self.settings(name, node, &spec).unwrap_or_default() {
                spec.apply(&setting);
                given.push((node, setting));
            }
        }
        let carried = given.iter().filter_map(|(_, setting)| match setting {
            Setting::Tag(tag) | Setting::Group(tag) => Some(tag),
            _ => None,
        });
        let carried: BTreeSet<_> = carried.collect();
        for (node, setting) in &given {
            if let Setting::Without(tag) = setting
                && carried.contains(tag)
            {
                let message = format!("{} is both given and taken away", quote(tag.name()));
                self.report.add(&node.place, message);
            }
        }
        let duration = self.checked("duration", |span: Span, hz| {
            span.duration(hz).err().map(Refusal::BadDuration)
        });
        let stacks = self.checked("stacks", |count, _| (count == 0).then_some(Refusal::ZeroStacks));

        let class = self.class?;
        if spec.measure(&class.shape, self.hz).is_err() {
            self.blame(class, &spec, &given);
        }
        let (duration, stacks) =
            (duration.unwrap_or(class.preset.duration), stacks.unwrap_or(class.preset.stacks));
        Some(Preset { spec: Arc::new(spec), duration, stacks })
    }

    fn checked<T: DeserializeOwned + Copy>(
        &mut self,
        key: &str,
        refusal: impl Fn(T, u32) -> Option<Refusal>,
    ) -> Option<T> {
        let node = self.definition.get(key)?;
        let value = read::value(node, key, self.report)?;
        if let Some(refusal) = refusal(value, self.hz) {
            self.report.add(&node.place, refusal.to_string());
        }
        Some(value)
    }

    /// `measure` names one fault and no key, so each setting is measured alone.
    fn blame(&mut self, class: &ClassInfo<W>, spec: &Spec, given: &[(&Node, Setting)]) {
        let period = class.shape.has_periodic.then(|| ticks(1));
        let active = spec.active || (class.active && self.definition.get("slot").is_none());
        let mut told = Vec::new();
        for (node, setting) in given {
            let mut alone = Spec { active, period, ..Spec::default() };
            alone.apply(setting);
            if let Err(refusal) = alone.measure(&class.shape, self.hz) {
                self.report.add(&node.place, in_a_file(refusal));
                told.push(refusal);
            }
        }
        if self.definition.get("period").is_some() || self.meant.contains(&"period") {
            told.push(Refusal::NoPeriod);
        }
        told.push(Refusal::PriorityOnPassive);
        if let Some(refusal) =
            spec.measure(&class.shape, self.hz).err().filter(|it| !told.contains(it))
        {
            self.report.add(&self.definition.place, in_a_file(refusal));
        }
    }

    fn is_active(&mut self) -> bool {
        let node = self.definition.get("slot");
        let slot: Option<Slot> = node.and_then(|node| read::value(node, "slot", self.report));
        let Some(class) = self.class else { return false };
        let name = class.shape.name;
        let fault = match (slot, class.active, class.passive) {
            (None, true, true) if node.is_none() && !self.meant.contains(&"slot") => {
                format!("`{name}` can be active or passive; add `slot: active` or `slot: passive`")
            }
            (Some(Slot::Active), false, _) => format!("`{name}` can only be passive"),
            (Some(Slot::Passive), _, false) => format!("`{name}` can only be active"),
            _ => return slot.map_or(class.active, |slot| slot == Slot::Active),
        };
        self.report.add(&node.unwrap_or(self.definition).place, fault);
        class.active
    }

    fn settings(&mut self, key: &str, node: &Node, spec: &Spec) -> Option<Vec<Setting>> {
        let report = &mut *self.report;
        let paused = |tag| Setting::ScaleOthers(tag, Exact(0.0));
        let one = match key {
            "period" => Setting::Period(read::value(node, key, report)?),
            "decay" => Setting::Decay(read::value(node, key, report)?),
            "linger" => Setting::Linger(read::value(node, key, report)?),
            "priority" => Setting::Priority(read::value(node, key, report)?),
            "time_scale" => Setting::TimeScale(Exact(read::value(node, key, report)?)),
            "look" => Setting::Look(read::value(node, key, report)?),
            "stacking" => Setting::Stacking(stacking(node, report)?),
            "freeze" => self.lock(key, node, spec, TagRef::of::<Frozen>())?,
            "disable_movement_inputs" => {
                self.lock(key, node, spec, TagRef::of::<MovementInputsDisabled>())?
            }
            "tags" => return Some(self.tags(key, node).into_iter().map(Setting::Tag).collect()),
            "group" => return Some(self.tags(key, node).into_iter().map(Setting::Group).collect()),
            "without" => {
                return Some(self.tags(key, node).into_iter().map(Setting::Without).collect());
            }
            "immune" => {
                return Some(self.tags(key, node).into_iter().map(Setting::Immune).collect());
            }
            "suppress" => {
                return Some(self.tags(key, node).into_iter().map(Setting::Suppress).collect());
            }
            "scale_others" if node.entries().is_empty() => {
                Setting::ScaleOthers(None, Exact(read::value(node, key, report)?))
            }
            "scale_others" => {
                let scaled = node.entries().iter().filter_map(|(tag, scale)| {
                    let scale = read::value(scale, tag.name(), self.report).map(Exact);
                    Some(Setting::ScaleOthers(Some(self.tags(key, tag).pop()?), scale?))
                });
                return Some(scaled.collect());
            }
            "pause_others" => match read::value(node, key, &mut Report::default()) {
                Some(true) => paused(None),
                Some(false) if spec.scale_others.contains(&(None, Exact(0.0))) => {
                    report.add(&node.place, "its class pauses others, which cannot be undone here");
                    return None;
                }
                Some(false) => return None,
                None => {
                    return Some(self.tags(key, node).into_iter().map(Some).map(paused).collect());
                }
            },
            _ => return None,
        };
        Some(vec![one])
    }

    fn lock(&mut self, key: &str, node: &Node, spec: &Spec, tag: TagRef) -> Option<Setting> {
        if read::value(node, key, self.report)? {
            return Some(Setting::Tag(tag));
        }
        spec.carried(&self.class?.shape).contains(&tag).then_some(Setting::Without(tag))
    }

    fn tags(&mut self, key: &str, node: &Node) -> Vec<TagRef> {
        let gives = matches!(key, "tags" | "group" | "without");
        let named = node.items().iter().filter_map(|item| {
            let name: String = read::value(item, key, self.report)?;
            let Some(tag) = self.registry.tag(&name) else {
                let known: Vec<_> = self.registry.tags().map(TagRef::name).collect();
                self.report.unknown(&item.place, "tag", &name, known.into_iter());
                return None;
            };
            if gives && !tag.0.unit {
                let restated = key == "tags" && self.class?.shape.traits.contains(&tag);
                if !restated {
                    let fault = "comes with a class or a slot, so it cannot be listed in";
                    self.report.add(&item.place, format!("{} {fault} `{key}`", quote(&name)));
                }
                return None;
            }
            Some(tag)
        });
        named.collect()
    }
}

/// A refusal, for someone who sees no methods.
fn in_a_file(refusal: Refusal) -> String {
    match refusal {
        Refusal::NoPeriod => "its class pulses, so it needs a `period`".into(),
        Refusal::NoPeriodic => "its class does not pulse, so it takes no `period`".into(),
        _ => refusal.to_string(),
    }
}

fn stacking(node: &Node, report: &mut Report) -> Option<Stacking> {
    // `Stacking` itself is serialised in this form, which `EffectRef::with` may be given.
    if node.get("mode").is_some_and(|mode| !mode.entries().is_empty()) {
        return read::value(node, "stacking", report);
    }
    let Rule { mode, stacks, timer, max, per_source } = match node.entries() {
        [] => {
            let mode = read::value(node, "stacking", report)?;
            Rule { mode, stacks: None, timer: None, max: None, per_source: false }
        }
        _ => read::value(node, "stacking", report)?,
    };
    if mode != Mode::Merge && (stacks.is_some() || timer.is_some()) {
        report
            .add(&node.place, "`stacks` and `timer` say how to merge, so they need `mode: merge`");
    }
    let plain = match mode {
        Mode::Separate => Stacking::separate(),
        Mode::Replace => Stacking::replace(),
        Mode::Merge => {
            Stacking::merge(stacks.unwrap_or(StackRule::Add), timer.unwrap_or(TimerRule::Refresh))
        }
    };
    Some(Stacking { cap: max, per_source, ..plain })
}
