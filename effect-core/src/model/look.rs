//! How an effect is shown.

use smol_str::SmolStr;
use std::collections::BTreeMap;

/// How a HUD shows an effect. It has no bearing on play.
///
/// Looks are layered: a class's, then a template's, then a reference's or the attach site's. What
/// one leaves unset comes from the one below.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Look {
    name: Option<SmolStr>,
    icon: Option<SmolStr>,
    marker: Option<SmolStr>,
    priority: Option<i32>,
    visible: Option<bool>,
    timer: Option<bool>,
    extra: BTreeMap<SmolStr, SmolStr>,
}

impl Look {
    /// Sets the name that players see.
    pub fn with_name(self, name: &str) -> Self {
        Look { name: Some(name.into()), ..self }
    }

    /// Sets the file name of its icon.
    pub fn with_icon(self, icon: &str) -> Self {
        Look { icon: Some(icon.into()), ..self }
    }

    /// Sets what is shown on the holder itself, such as above its head.
    pub fn with_marker(self, marker: &str) -> Self {
        Look { marker: Some(marker.into()), ..self }
    }

    /// Sets its place in [`On::for_display`](crate::On::for_display): higher comes first.
    pub fn with_priority(self, priority: i32) -> Self {
        Look { priority: Some(priority), ..self }
    }

    /// Sets whether a HUD lists it.
    pub fn with_visible(self, visible: bool) -> Self {
        Look { visible: Some(visible), ..self }
    }

    /// Sets whether a HUD shows its time left.
    pub fn with_timer(self, timer: bool) -> Self {
        Look { timer: Some(timer), ..self }
    }

    /// Sets a key of the game's own.
    pub fn with_extra(mut self, key: &str, value: &str) -> Self {
        self.extra.insert(key.into(), value.into());
        self
    }

    /// The name that players see.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The file name of its icon.
    pub fn icon(&self) -> Option<&str> {
        self.icon.as_deref()
    }

    /// What is shown on the holder itself.
    pub fn marker(&self) -> Option<&str> {
        self.marker.as_deref()
    }

    /// Its place in a HUD: higher comes first. The default is 0.
    pub fn priority(&self) -> i32 {
        self.priority.unwrap_or(0)
    }

    /// Whether a HUD lists it. The default is true.
    pub fn is_visible(&self) -> bool {
        self.visible.unwrap_or(true)
    }

    /// Whether a HUD shows its time left. The default is true.
    pub fn shows_timer(&self) -> bool {
        self.timer.unwrap_or(true)
    }

    /// The value of a key of the game's own, as it was written.
    pub fn extra(&self, key: &str) -> Option<&str> {
        self.extra.get(key).map(SmolStr::as_str)
    }

    /// The game's own keys with their values, sorted by key.
    pub fn extras(&self) -> impl Iterator<Item = (&str, &str)> {
        self.extra.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// This look, with what it leaves unset taken from `base`.
    pub(crate) fn over(&self, base: &Look) -> Look {
        let (own, mut base) = (self.clone(), base.clone());
        base.extra.extend(own.extra);
        Look {
            name: own.name.or(base.name),
            icon: own.icon.or(base.icon),
            marker: own.marker.or(base.marker),
            priority: own.priority.or(base.priority),
            visible: own.visible.or(base.visible),
            timer: own.timer.or(base.timer),
            extra: base.extra,
        }
    }
}
