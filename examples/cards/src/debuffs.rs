//! The statuses that harm their host.

use crate::game::Game;
use crate::rules::{
    ADDITIVE, ArmorGain, Buff, Cost, Damage, Debuff, DrawCount, MAX, Power, REPLACE,
};
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

/// Deals its count as each turn ends.
#[derive(Clone, Serialize, Deserialize)]
pub struct Poison;

#[effect(passive, tags(Debuff), stacking = ADDITIVE, period = turns(1), decay = turns(1))]
impl Poison {
    fn periodic(&self, cx: &mut Cx<Game>) {
        cx.world.damage(cx.entity, cx.stacks(), "Poison");
    }
}

/// Its host's attacks deal a quarter less.
#[derive(Clone, Serialize, Deserialize)]
pub struct Weak;

#[effect(passive, tags(Debuff), stacking = MAX, decay = turns(1), world = Game)]
impl Weak {
    #[modifier]
    fn sap(&self, power: &mut Power) {
        power.0.multiply(0.75);
    }
}

/// Its host takes half as much again from attacks.
#[derive(Clone, Serialize, Deserialize)]
pub struct Vulnerable;

#[effect(passive, tags(Debuff), stacking = ADDITIVE.max(3), decay = turns(1))]
impl Vulnerable {
    #[hook(priority = 10)]
    fn amplify(&self, _: &Cx<Game>, damage: &mut Damage) {
        if damage.attacker.is_some() {
            damage.amount = damage.amount.saturating_add(damage.amount / 2);
        }
    }
}

/// Its host gains half the armor.
#[derive(Clone, Serialize, Deserialize)]
pub struct Frail;

#[effect(passive, tags(Debuff), stacking = MAX, decay = turns(1))]
impl Frail {
    #[hook]
    fn halve(&self, _: &Cx<Game>, armor: &mut ArmorGain) {
        armor.0 /= 2;
    }
}

/// Cards cost 1 more.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tangled;

#[effect(passive, tags(Debuff), stacking = MAX, decay = turns(1))]
impl Tangled {
    #[hook(priority = 10)]
    fn tax(&self, _: &Cx<Game>, cost: &mut Cost) {
        cost.0 += 1;
    }
}

/// One card fewer is drawn for each stack.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dazed;

#[effect(passive, tags(Debuff), stacking = ADDITIVE.max(3), decay = turns(1))]
impl Dazed {
    #[hook(priority = 30)]
    fn fumble(&self, cx: &Cx<Game>, draw: &mut DrawCount) {
        draw.0 = draw.0.saturating_sub(cx.stacks());
    }
}

/// Its host cannot inflict debuffs.
#[derive(Clone, Serialize, Deserialize)]
pub struct Meek;

#[effect(passive, tags(Debuff), stacking = MAX, decay = turns(1))]
impl Meek {
    #[hook]
    fn relent(&self, _: &Cx<Game>, status: &mut Inflicting) {
        if status.is::<Debuff>() {
            status.cancel();
        }
    }
}

/// Other debuffs reach its host with twice the stacks.
#[derive(Clone, Serialize, Deserialize)]
pub struct Exposed;

#[effect(passive, tags(Debuff), stacking = MAX, decay = turns(1))]
impl Exposed {
    #[hook]
    fn double(&self, _: &Cx<Game>, status: &mut Receiving) {
        if status.is::<Debuff>() && !status.is::<Self>() {
            status.stacks = status.stacks.saturating_mul(2);
        }
    }
}

/// Deals 4 whenever an application changes its count.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shock;

#[effect(passive, tags(Debuff), stacking = ADDITIVE.max(2), decay = turns(1))]
impl Shock {
    #[hook]
    fn jolt(&self, cx: &mut Cx<Game>, status: &Received) {
        if status.id == cx.id() {
            cx.world.damage(cx.entity, 4, "Shock");
        }
    }
}

/// Deals 12 if it runs out, and nothing if it is removed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fuse;

#[effect(passive, tags(Debuff), stacking = REPLACE, decay = turns(1))]
impl Fuse {
    fn end(&self, cx: &mut Cx<Game>, why: End) {
        if why == End::Expired {
            cx.world.damage(cx.entity, 12, "Fuse");
        }
    }
}

/// Its host's buffs do nothing, though they go on decaying.
#[derive(Clone, Serialize, Deserialize)]
pub struct Silence;

#[effect(passive, tags(Debuff), suppress(Buff), stacking = MAX, decay = turns(1), world = Game)]
impl Silence {}
