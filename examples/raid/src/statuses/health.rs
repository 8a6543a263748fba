//! Statuses that change health, or how damage counts.

use effect_core::prelude::*;
use effect_vfx::Element;
use serde::{Deserialize, Serialize};

use crate::checks::{outside, report};
use crate::services::DamageTaken;
use crate::{Raid, Services};

/// Multiplies damage taken, once for each stack. Below 1 it protects.
#[derive(Clone, Serialize, Deserialize)]
struct Vulnerability {
    multiplier: f32,
    /// With none, every element counts.
    #[serde(default)]
    elements: Vec<Element>,
}

#[effect(passive, check = Self::check)]
impl Vulnerability {
    #[modifier]
    fn scale(&self, this: Instance<Raid>, damage: &mut DamageTaken) {
        if self.elements.is_empty() || self.elements.contains(&damage.element) {
            damage.amount *= power(self.multiplier, this.stacks());
        }
    }
}

impl Vulnerability {
    fn check(&self, problems: &mut Problems) {
        report(problems, outside("multiplier", self.multiplier, 0.0..=100.0));
    }
}

/// `powi` may round differently on another platform.
fn power(base: f32, exponent: u32) -> f32 {
    match exponent {
        0 => 1.0,
        _ if exponent.is_multiple_of(2) => power(base * base, exponent / 2),
        _ => base * power(base * base, exponent / 2),
    }
}

/// Deals `amount` for each stack, each period.
#[derive(Clone, Serialize, Deserialize)]
struct DamageOverTime {
    amount: u32,
    #[serde(default)]
    element: Element,
}

#[effect(passive, period = 1.0)]
impl DamageOverTime {
    fn periodic(&self, cx: &mut Cx<Raid>) {
        let (amount, cause) =
            (self.amount.saturating_mul(cx.stacks()), cx.instance().title().to_owned());
        cx.world.hurt(cx.entity, amount, self.element, &cause);
    }
}

/// Restores `amount` for each stack, each period.
#[derive(Clone, Serialize, Deserialize)]
struct HealOverTime {
    amount: u32,
}

#[effect(passive, period = 1.0)]
impl HealOverTime {
    fn periodic(&self, cx: &mut Cx<Raid>) {
        let amount = self.amount.saturating_mul(cx.stacks());
        cx.world.heal(cx.entity, amount);
    }
}
