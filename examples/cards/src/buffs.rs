//! The statuses that help their host.

use crate::command::Answer;
use crate::debuffs::Poison;
use crate::game::{Game, Who};
use crate::rules::{ADDITIVE, Buff, Damage, Debuff, MAX, Moment, Power, REPLACE, Wounded};
use effect_core::Configured;
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

/// Attacks deal 1 more for each stack.
#[derive(Clone, Serialize, Deserialize)]
pub struct Strength;

#[effect(passive, tags(Buff), stacking = ADDITIVE.max(9), world = Game)]
impl Strength {
    #[modifier]
    fn add(&self, this: Instance<Game>, power: &mut Power) {
        power.0.add(this.stacks() as f32);
    }
}

/// Halves the damage that is left after cards have had their say.
#[derive(Clone, Serialize, Deserialize)]
pub struct Blur;

#[effect(passive, tags(Buff), stacking = MAX, decay = turns(1))]
impl Blur {
    #[hook(priority = 30)]
    fn halve(&self, _: &Cx<Game>, damage: &mut Damage) {
        damage.amount /= 2;
    }
}

/// When its host is wounded, it hurts the attacker, and heals its source by the health lost.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bramble;

#[effect(passive, tags(Buff), stacking = ADDITIVE.max(4))]
impl Bramble {
    #[hook]
    fn prick(&self, cx: &mut Cx<Game>, wound: &Wounded) {
        cx.world.damage(wound.attacker, cx.stacks(), "Bramble");
        if let Some(source) = cx.source() {
            cx.world.heal(source, wound.lost);
        }
    }
}

/// Poison that its host inflicts has 1 more stack for each of its own.
#[derive(Clone, Serialize, Deserialize)]
pub struct Venomous;

#[effect(passive, tags(Buff), stacking = ADDITIVE)]
impl Venomous {
    #[hook]
    fn thicken(&self, cx: &Cx<Game>, status: &mut Inflicting) {
        if status.is::<Poison>() {
            status.stacks = status.stacks.saturating_add(cx.stacks());
        }
    }
}

/// Spends a stack to cancel a debuff.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ward;

#[effect(passive, tags(Buff), stacking = ADDITIVE.max(3))]
impl Ward {
    #[hook]
    fn block(&self, cx: &mut Cx<Game>, status: &mut Receiving) {
        if status.is::<Debuff>() {
            status.cancel();
            cx.set_stacks(cx.stacks() - 1);
        }
    }
}

/// Gives armor whenever a debuff that its host applies takes hold.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cruelty;

#[effect(passive, tags(Buff), stacking = ADDITIVE)]
impl Cruelty {
    #[hook]
    fn gloat(&self, cx: &mut Cx<Game>, status: &Inflicted) {
        if status.is::<Debuff>() {
            cx.world.gain_armor(cx.entity, cx.stacks());
        }
    }
}

/// Heals whenever the count of one of its host's debuffs changes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Resolve;

#[effect(passive, tags(Buff), stacking = MAX)]
impl Resolve {
    #[hook]
    fn endure(&self, cx: &mut Cx<Game>, change: &StacksChanged) {
        if change.is::<Debuff>() {
            cx.world.heal(cx.entity, cx.stacks());
        }
    }
}

/// Opens a choice in the middle of its host's turn end.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bargain;

#[effect(passive, tags(Buff), stacking = ADDITIVE, period = turns(1), decay = turns(1))]
impl Bargain {
    fn periodic(&self, cx: &mut Cx<Game>) {
        match cx.entity {
            Who::Hero => cx.world.choosing = true,
            enemy => cx.world.settle_bargain(enemy, Answer::Guard),
        }
    }
}

/// What a [`Ritual`] or a [`Habit`] gives, one for each stack.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Gift {
    /// Armor.
    Armor,
    /// Health.
    Health,
}

impl Gift {
    fn give(self, cx: &mut Cx<Game>) {
        let (host, stacks) = (cx.entity, cx.stacks());
        match self {
            Gift::Armor => cx.world.gain_armor(host, stacks),
            Gift::Health => cx.world.heal(host, stacks),
        }
    }
}

/// Gives something every turn. Each template is a status of its own.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ritual(Gift);

#[effect(passive, tags(Buff), period = turns(1))]
impl Ritual {
    fn periodic(&self, cx: &mut Cx<Game>) {
        self.0.give(cx);
    }
}

impl Ritual {
    /// Armor as each turn ends. A new count replaces the old.
    pub fn plating() -> Configured<Self> {
        Ritual(Gift::Armor).with_template("Plating").with_stacking(REPLACE.max(6))
    }

    /// Health as each turn starts, and a stack less as it ends.
    pub fn regrowth() -> Configured<Self> {
        let ritual = Ritual(Gift::Health).with_template("Regrowth").with_stacking(MAX.max(5));
        ritual.with_period(turns(1).at_start()).with_decay(turns(1))
    }
}

/// Gives something at one [`Moment`]. Each template is a status of its own.
#[derive(Clone, Serialize, Deserialize)]
pub struct Habit(Moment, Gift);

#[effect(passive, tags(Buff), stacking = ADDITIVE)]
impl Habit {
    #[hook]
    fn observe(&self, cx: &mut Cx<Game>, moment: &Moment) {
        if *moment == self.0 {
            self.1.give(cx);
        }
    }
}

impl Habit {
    /// The status that gives something at `moment`.
    pub fn at(moment: Moment) -> Configured<Self> {
        let (name, gift) = match moment {
            Moment::BattleStart => ("Prepared", Gift::Armor),
            Moment::Draw => ("Alert", Gift::Armor),
            Moment::Discard => ("Thrifty", Gift::Armor),
            Moment::BattleEnd => ("Mending", Gift::Health),
        };
        Habit(moment, gift).with_template(name)
    }
}
