//! Statuses that keep other statuses alive.

use effect_core::prelude::*;
use effect_vfx::{Element, LineStyle};
use serde::{Deserialize, Serialize};

use crate::checks::{FAR, outside, report, under};
use crate::services::Advice;
use crate::{Hit, Raid, Services, UnitId};

/// Keeps a status on the living allies near its holder.
#[derive(Clone, Serialize, Deserialize)]
struct Aura {
    radius: f32,
    gives: EffectRef,
    /// For the colour of its edge.
    #[serde(default)]
    element: Element,
}

#[effect(passive, check = Self::check)]
impl Aura {
    fn update(&self, cx: &mut Cx<Raid>) {
        match cx.world.template(&self.gives).filter(|_| cx.world.is_alive(cx.entity)) {
            Some(gift) => {
                let (aura, in_range) = (cx.id(), cx.world.allies_near(cx.entity, self.radius));
                cx.world.update_aura(aura, in_range, &gift);
            }
            None => cx.remove(),
        }
    }

    fn draw(&self, cx: &mut DrawCx<Raid>) {
        let at = cx.world.drawn_position(cx.entity, cx.alpha);
        cx.canvas.ring(at, self.radius, self.element.color().faded(0.6));
    }
}

impl Aura {
    fn check(&self, problems: &mut Problems) {
        report(problems, outside("radius", self.radius, 0.0..=FAR));
    }
}

/// What a template gives, if it is an aura.
pub(crate) fn gift_of(template: &Template<Raid>) -> Option<&EffectRef> {
    template.get::<Aura>().map(|aura| &aura.gives)
}

/// Ties its holder to its source. Both bear `debuff` until they pull apart or one dies; if the chain
/// expires first, both take `hit`.
#[derive(Clone, Serialize, Deserialize)]
struct Chain {
    breaks_at: f32,
    debuff: EffectRef,
    hit: Hit,
}

#[effect(passive, duration = 6.0, check = Self::check)]
impl Chain {
    fn start(&self, cx: &mut Cx<Raid>) {
        // The debuff's timer shows how long is left to break the chain, whatever its own default.
        let stretched = self.debuff.clone().with("duration", cx.instance().remaining());
        let Some(debuff) = cx.world.template(&stretched) else { return };
        let chain = cx.id();
        for end in ends(cx.instance()) {
            cx.world.apply_effect(end, debuff.with_parent(chain));
        }
    }

    fn late_update(&self, cx: &mut Cx<Raid>) {
        let (world, holder) = (&*cx.world, cx.world.position(cx.entity));
        let snaps =
            |end| !world.is_alive(end) || world.position(end).distance(holder) >= self.breaks_at;
        if ends(cx.instance()).any(snaps) {
            cx.finish();
        }
    }

    fn end(&self, cx: &mut Cx<Raid>, why: End) {
        if why == End::Expired {
            let cause = cx.instance().title().to_owned();
            ends(cx.instance()).for_each(|end| cx.world.strike(end, &self.hit, &cause));
        }
    }

    #[modifier]
    fn advise(&self, this: Instance<Raid>, advice: &mut Advice) {
        advice.away_from = this.source();
    }

    fn draw(&self, cx: &mut DrawCx<Raid>) {
        if let Some(other) = ends(cx.instance()).nth(1) {
            let [from, to] =
                [cx.entity, other].map(|end| cx.world.drawn_position(end, cx.alpha).raised(0.8));
            cx.canvas.line(from, to, LineStyle::Chain, self.hit.element.color());
        }
    }
}

impl Chain {
    fn check(&self, problems: &mut Problems) {
        report(problems, outside("breaks_at", self.breaks_at, 0.0..=FAR));
        report(problems, under("hit", self.hit.problems()));
    }
}

/// The holder, and then the source if that is another unit.
fn ends(chain: Instance<Raid>) -> impl Iterator<Item = UnitId> + use<> {
    let holder = chain.entity();
    [holder].into_iter().chain(chain.source().filter(|&source| source != holder))
}
