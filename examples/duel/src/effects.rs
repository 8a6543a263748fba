//! The six types of status. One class serves every status of its type, told apart by template.

use crate::battle::Battle;
use crate::report::Event;
use crate::status::Bonus;
use effect_core::prelude::*;

#[tag]
pub(crate) struct Removable;

/// A buff that a skill can remove.
#[tag(implies(Removable))]
pub(crate) struct Purgeable;

/// A debuff that a skill can remove.
#[tag(implies(Removable))]
pub(crate) struct Cleansable;

#[tag]
pub(crate) struct SkipsTurn;

#[tag]
pub(crate) struct SkipsSkill;

#[derive(Stat)]
pub(crate) struct Stats {
    pub(crate) attack: Amount,
    pub(crate) defense: Amount,
}

impl Stats {
    fn shift(&mut self, bonus: Bonus, sign: f32) {
        self.attack.add_percent(sign * f32::from(bonus.attack));
        self.defense.add_percent(sign * f32::from(bonus.defense));
    }
}

/// How many times one attack strikes.
#[derive(Stat)]
pub(crate) struct Strikes(pub(crate) u32);

/// Raised on a fighter who is about to lose this much health.
#[derive(EffectEvent)]
pub(crate) struct Incoming(pub(crate) u32);

/// Raised on a fighter whose strike took this much health.
#[derive(EffectEvent)]
pub(crate) struct Struck(pub(crate) u32);

#[derive(Clone)]
pub(crate) struct StatsUp(pub(crate) Bonus);

#[effect(passive, world = Battle, tags(Purgeable))]
impl StatsUp {
    #[modifier]
    fn raise(&self, stats: &mut Stats) {
        stats.shift(self.0, 1.0);
    }
}

#[derive(Clone)]
pub(crate) struct Utility {
    pub(crate) shield: u32,
}

#[effect(passive, tags(Purgeable))]
impl Utility {
    #[hook]
    fn absorb(&mut self, cx: &mut Cx<Battle>, damage: &mut Incoming) {
        let amount = self.shield.min(damage.0);
        self.shield -= amount;
        damage.0 -= amount;
        if amount > 0 {
            cx.world.record(Event::Absorb { target: cx.entity, id: cx.instance().label(), amount });
        }
        if self.shield == 0 {
            cx.finish();
        }
    }
}

#[derive(Clone)]
pub(crate) enum AttackModifier {
    Lifesteal(u16),
    DoubleAttack,
}

#[effect(passive, tags(Purgeable))]
impl AttackModifier {
    #[hook]
    fn drink(&self, cx: &mut Cx<Battle>, strike: &Struck) {
        if let Self::Lifesteal(percent) = *self {
            let amount = strike.0.saturating_mul(percent.into()) / 100;
            cx.world.heal(cx.entity, amount, &cx.instance().label());
        }
    }

    #[modifier]
    fn double(&self, strikes: &mut Strikes) {
        if let Self::DoubleAttack = self {
            strikes.0 = 2;
        }
    }
}

#[derive(Clone)]
pub(crate) struct StatsDown(pub(crate) Bonus);

#[effect(passive, world = Battle, tags(Cleansable))]
impl StatsDown {
    #[modifier]
    fn lower(&self, stats: &mut Stats) {
        stats.shift(self.0, -1.0);
    }
}

/// It does its work by carrying [`SkipsTurn`] or [`SkipsSkill`].
#[derive(Clone)]
pub(crate) struct Control;

#[effect(passive, world = Battle, tags(Cleansable))]
impl Control {}

#[derive(Clone)]
pub(crate) struct Dot {
    pub(crate) damage: u32,
}

#[effect(passive, name = "DOT", period = turns(1).at_start(), tags(Cleansable))]
impl Dot {
    fn periodic(&self, cx: &mut Cx<Battle>) {
        cx.world.damage(cx.entity, self.damage, &cx.instance().label());
    }
}
