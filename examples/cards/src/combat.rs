//! Health and armor. Each change passes through the hooks of the unit that it is about.

use crate::buffs::Strength;
use crate::command::Answer;
use crate::game::{Game, Who};
use crate::rules::{ArmorGain, Damage, Defeated, Power, Wounded};
use effect_core::prelude::*;

impl Game {
    /// Strikes `target` for `base` damage, as changed by the statuses of both.
    pub fn attack(&mut self, attacker: Who, target: Who, base: u16) {
        let damage = Damage { amount: self.power(attacker, base), attacker: Some(attacker) };
        let lost = self.take(target, damage, attacker.name());
        if lost > 0 {
            self.run_hooks(target, &mut Wounded { attacker, lost });
        }
        self.bury(target, lost);
    }

    pub(crate) fn power(&self, attacker: Who, base: u16) -> u32 {
        self.effects.on(attacker).modify(Power(Amount::new(base.into()))).0.value() as u32
    }

    /// Damage that no attacker deals.
    pub(crate) fn damage(&mut self, target: Who, amount: u32, cause: &str) {
        let lost = self.take(target, Damage { amount, attacker: None }, cause);
        self.bury(target, lost);
    }

    /// Returns the health that was lost.
    fn take(&mut self, target: Who, mut damage: Damage, cause: &str) -> u32 {
        if !self.stands(target) {
            return 0;
        }
        self.run_hooks(target, &mut damage);
        let unit = &mut self[target];
        let blocked = damage.amount.min(unit.armor);
        let lost = (damage.amount - blocked).min(unit.health);
        unit.armor -= blocked;
        unit.health -= lost;
        let blocked = if blocked > 0 { format!(" ({blocked} blocked)") } else { String::new() };
        self.say(format!("{target} loses {lost} health to {cause}{blocked}."));
        lost
    }

    fn bury(&mut self, target: Who, lost: u32) {
        if lost > 0 && !self.stands(target) {
            self.say(format!("{target} falls."));
            self.despawn_with_effects(target, move |game| {
                game.add_passive(target, Defeated);
            });
        }
    }

    pub(crate) fn heal(&mut self, target: Who, amount: u32) {
        let amount = amount.min(target.max_health().saturating_sub(self[target].health));
        if amount > 0 && self.stands(target) {
            self[target].health += amount;
            self.say(format!("{target} regains {amount} health."));
        }
    }

    pub(crate) fn gain_armor(&mut self, target: Who, amount: u32) {
        let mut gain = ArmorGain(amount);
        self.run_hooks(target, &mut gain);
        self[target].armor = self[target].armor.saturating_add(gain.0);
        self.say(format!("{target} gains {} armor.", gain.0));
    }

    pub(crate) fn settle_bargain(&mut self, host: Who, answer: Answer) {
        match answer {
            Answer::Guard => self.gain_armor(host, 4),
            Answer::Blood => {
                self.damage(host, 3, "Bargain");
                self.add_passive(host, Strength.with_stacks(2));
            }
        }
    }
}
