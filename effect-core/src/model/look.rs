//! How an effect is shown.

use smol_str::SmolStr;

/// How a HUD shows an effect. It has no bearing on play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Look {
    name: Option<SmolStr>,
}

impl Look {
    /// Sets the name that players see.
    pub fn with_name(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }

    /// The name that players see.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// This look, with what it leaves unset taken from `base`.
    pub(crate) fn over(&self, base: &Look) -> Look {
        Look { name: self.name.clone().or_else(|| base.name.clone()) }
    }
}
