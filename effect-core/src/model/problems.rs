//! What a class's `check` finds wrong with authored values.

/// Collects what is wrong with the fields of an effect that was authored as data.
#[derive(Debug, Default)]
pub struct Problems {
    pub(crate) found: Vec<(String, String)>,
}

impl Problems {
    /// Reports that `field` is wrong. A nested field is written `area.inner_radius`.
    pub fn add(&mut self, field: impl Into<String>, message: impl Into<String>) {
        self.found.push((field.into(), message.into()));
    }
}
