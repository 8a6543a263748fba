//! The one description of a hit, for the boss's casts and for statuses alike.

use effect_core::prelude::*;
use effect_vfx::{Element, Problem, Shape, Vfx};
use serde::{Deserialize, Serialize};

use crate::checks::{Delay, problem, under};

/// Damage and statuses, for one unit or for every player in a shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hit {
    pub(crate) damage: u32,
    pub(crate) element: Element,
    pub(crate) apply: Vec<EffectRef>,
    pub(crate) shape: Option<Shape>,
    /// How long the floor shows it before it lands.
    pub(crate) warning: Delay,
    /// How long it stays after that, landing again each second.
    pub(crate) lingers: Delay,
    /// Divides the damage among those inside.
    pub(crate) shared: bool,
    /// Leaves out the unit that sets it off.
    pub(crate) spares_holder: bool,
    pub(crate) vfx: Vfx,
}

impl Hit {
    pub(crate) fn problems(&self) -> Vec<Problem> {
        let of_area = [
            ("warning", self.warning != Delay::default()),
            ("lingers", self.lingers != Delay::default()),
            ("shared", self.shared),
            ("spares_holder", self.spares_holder),
            ("vfx", self.vfx != Vfx::default()),
        ];
        let idle = of_area.into_iter().filter_map(|(field, given)| {
            problem(
                given && self.shape.is_none(),
                field,
                "does nothing unless the hit has a `shape`",
            )
        });
        let shape = self.shape.as_ref().map(Shape::problems).unwrap_or_default();
        idle.chain(under("shape", shape)).chain(under("vfx", self.vfx.problems())).collect()
    }
}
