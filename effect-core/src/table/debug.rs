//! The table as a person would want to read it.

use super::effects::Effects;
use super::instance::Instance;
use super::on::On;
use super::world::EffectWorld;
use crate::model::kind::EffectKind;
use crate::model::span::forever;
use crate::model::tag::AnyActive;
use std::fmt::{self, Debug, Formatter};

impl<W: EffectWorld> Debug for Instance<'_, W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}", self as &EffectKind, self.id())?;
        if self.stacks() != 1 {
            write!(f, " x{}", self.stacks())?;
        }
        let mut notes = Vec::new();
        notes.extend(self.is_active().then(|| "active".to_owned()));
        notes.push(match self.remaining() {
            left if left == forever() => left.to_string(),
            left => format!("{left} left"),
        });
        notes.extend(match self.source() {
            Some(source) if source == self.entity() => None,
            Some(source) => Some(format!("from {source:?}")),
            None => Some("source gone".to_owned()),
        });
        notes.extend(self.is_suppressed().then(|| "suppressed".to_owned()));
        notes.extend(match self.time_scale() {
            1.0 => None,
            0.0 => Some("paused".to_owned()),
            scale => Some(format!("at {scale}x speed")),
        });
        notes.extend(self.parents().map(|parent| format!("child of {parent}")));
        let tags = self.tags().iter().filter(|tag| !tag.is::<AnyActive>() && !tag.is_lock());
        notes.extend(tags.map(|tag| tag.name().to_owned()));
        write!(f, " ({})", notes.join(", "))
    }
}

impl<W: EffectWorld> Debug for On<'_, W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        list.entries(self.iter());
        let mut lock = |state: &str, reasons: &mut dyn Iterator<Item = Instance<W>>| {
            let holders: Vec<_> = reasons.map(|it| format!("{} {}", it.name(), it.id())).collect();
            if !holders.is_empty() {
                list.entry(&format_args!("{state} by {}", holders.join(" and ")));
            }
        };
        lock("frozen", &mut self.freeze_reasons());
        lock("inputs disabled", &mut self.input_reasons());
        list.finish()
    }
}

impl<W: EffectWorld> Debug for Effects<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Effects at tick {} ({} Hz) ", self.current_tick(), self.hz())?;
        f.debug_map().entries(self.entities().map(|entity| (entity, self.on(entity)))).finish()
    }
}
