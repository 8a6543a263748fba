//! The status that goes off when its time runs out.

use effect_core::prelude::*;
use effect_vfx::{Area, Pattern, Visual};
use serde::{Deserialize, Serialize};

use super::looks_along;
use crate::checks::{report, under};
use crate::services::{Advice, Lethal};
use crate::{Hit, Raid, Services};

/// Seconds before the end at which its shape shows and players take their places.
const NOTICE: f32 = 4.0;

/// Sets off `hit` when it expires on a living holder, and never when it is removed early.
#[derive(Clone, Serialize, Deserialize)]
struct PunishOnExpiry {
    hit: Hit,
    #[serde(default)]
    when: When,
    /// A lethal hit leaves the holder with 1 health, and removes the status.
    #[serde(default)]
    survive_lethal: bool,
    /// Full health removes the status.
    #[serde(default)]
    cleanse_at_full_health: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum When {
    #[default]
    Always,
    Moving,
    LookingAtSource,
}

#[effect(passive, duration = 5.0, check = Self::check)]
impl PunishOnExpiry {
    // Expiries come after this, so a heal on the very last tick is in time.
    fn late_update(&self, cx: &mut Cx<Raid>) {
        if self.cleanse_at_full_health && cx.world.is_unhurt(cx.entity) {
            cx.remove();
        }
    }

    fn end(&self, cx: &mut Cx<Raid>, why: End) {
        if why == End::Expired && cx.world.is_alive(cx.entity) && self.is_provoked(cx) {
            let cause = cx.instance().title().to_owned();
            cx.world.strike(cx.entity, &self.hit, &cause);
        }
    }

    #[hook]
    fn survive(&self, cx: &mut Cx<Raid>, lethal: &mut Lethal) {
        if self.survive_lethal && !lethal.survived {
            lethal.survived = true;
            cx.remove();
        }
    }

    #[modifier]
    fn advise(&self, this: Instance<Raid>, advice: &mut Advice) {
        let Some(left) = this.remaining_secs().filter(|&left| left < NOTICE) else { return };
        match self.when {
            When::Moving => advice.hold_still |= left < 1.0,
            When::LookingAtSource => advice.face = this.source().map(|source| (source, 180.0)),
            When::Always if self.hit.shared => advice.gather = true,
            When::Always => advice.spread_out |= self.hit.shape.is_some(),
        }
    }

    fn draw(&self, cx: &mut DrawCx<Raid>) {
        let left = cx.instance().remaining_secs().filter(|&left| left < NOTICE);
        if let (Some(shape), Some(left), true) =
            (&self.hit.shape, left, cx.world.is_alive(cx.entity))
        {
            let at = cx.world.drawn_position(cx.entity, cx.alpha);
            let footprint = shape.clone().at(at).facing(cx.world.facing(cx.entity));
            let pattern = if self.hit.shared { Pattern::Ripples } else { Pattern::Plain };
            let area = Area::new(footprint, pattern, self.hit.element.color());
            cx.canvas.push(Visual::Area(Area { progress: 1.0 - left / NOTICE, ..area }));
        }
    }
}

impl PunishOnExpiry {
    fn is_provoked(&self, cx: &Cx<Raid>) -> bool {
        let (world, holder) = (&*cx.world, cx.entity);
        match self.when {
            When::Always => true,
            When::Moving => world.is_moving(holder),
            When::LookingAtSource => cx.source().is_some_and(|source| {
                let bearing = world.position(holder).bearing_to(world.position(source));
                looks_along(world.facing(holder), bearing)
            }),
        }
    }

    fn check(&self, problems: &mut Problems) {
        report(problems, under("hit", self.hit.problems()));
    }
}
