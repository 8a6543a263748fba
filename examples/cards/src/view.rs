//! The board. It is read afresh from the table each time, so it cannot go stale.

use crate::game::{Game, Outcome, Who};
use crate::rules::Status;
use effect_core::prelude::*;

const MEANINGS: &[(&str, &str)] = &[
    ("Aegis", "All damage is 4 less."),
    ("Alert", "Gains this much armor after drawing."),
    ("Bargain", "Offers a choice as the turn ends."),
    ("Blur", "Takes half damage."),
    ("Bramble", "When wounded, deals this much back; its giver heals by the wound."),
    ("Cruelty", "Gains this much armor for each debuff that it inflicts."),
    ("Dazed", "Draws this many cards fewer."),
    ("Exposed", "Other debuffs arrive with twice the stacks."),
    ("Foresight", "The next draw is half as large again."),
    ("Frail", "Gains half the armor."),
    ("Fuse", "Deals 12 when it runs out, unless it is removed first."),
    ("Meek", "Cannot inflict debuffs."),
    ("Mending", "Heals this much when the battle ends."),
    ("Momentum", "Cards cost half, rounded down."),
    ("Plating", "Gains this much armor as each turn ends."),
    ("Poison", "Takes this much as each turn ends."),
    ("Prepared", "Began the battle with this much armor."),
    ("Regrowth", "Heals this much as each turn starts."),
    ("Resolve", "Heals this much whenever the count of a debuff changes."),
    ("Shock", "Takes 4 whenever more is applied, up to 2 stacks."),
    ("Silence", "Buffs do nothing."),
    ("Strength", "Attacks deal this much more."),
    ("Tangled", "Cards cost 1 more."),
    ("Thrifty", "Gains this much armor after discarding."),
    ("Venomous", "Inflicts this much more Poison."),
    ("Vulnerable", "Takes half as much again from attacks."),
    ("Ward", "Spends a stack to cancel a debuff."),
    ("Weak", "Attacks deal a quarter less."),
];

impl Game {
    /// The units with their statuses, and then the hand, the open choice or the outcome.
    pub fn board(&mut self) -> String {
        let mut lines = vec![format!("--- Round {} ---", self.round)];
        for who in Who::ALL {
            self.show_unit(who, &mut lines);
        }
        match self.outcome() {
            Some(Outcome::Victory) => lines.push("You win.".into()),
            Some(Outcome::Defeat) => lines.push("You lose.".into()),
            None if self.choosing => lines.extend([
                "A bargain holds the end of your turn:".into(),
                "  blood  Take 3 damage. Gain 2 Strength.".into(),
                "  guard  Gain 4 armor.".into(),
            ]),
            None => {
                lines.push(format!("You have {} energy. Costs are in brackets.", self.energy));
                for (number, card) in (1..).zip(self.hand.clone()) {
                    let (name, cost) = (format!("{card:?}"), self.cost(card));
                    lines.push(format!("{number:>3}  {name:<9} [{cost}] {}", card.face().text));
                }
            }
        }
        lines.join("\n")
    }

    fn show_unit(&self, who: Who, lines: &mut Vec<String>) {
        let unit = &self[who];
        if !self.stands(who) {
            return lines.push(format!("{who:<7}fallen"));
        }
        let (health, most, armor) = (unit.health, who.max_health(), unit.armor);
        let next = unit.plan.first().filter(|_| self.outcome().is_none());
        let intent = next.map(|next| format!("  will {}", next.intent(self, who)));
        let intent = intent.unwrap_or_default();
        lines.push(format!("{who:<7}{health}/{most} health, {armor} armor{intent}"));
        let badges: Vec<_> = self.effects.on(who).iter().map(badge).collect();
        lines.extend(badges.chunks(4).map(|row| format!("       {}", row.join(", "))));
    }

    /// What each status does that the board names, on a unit, a card or an enemy's next move.
    pub fn glossary(&mut self) -> String {
        let board = self.board();
        let entries = MEANINGS.iter().filter(|(name, _)| board.contains(name));
        Vec::from_iter(entries.map(|(name, meaning)| format!("  {name:<11}{meaning}"))).join("\n")
    }
}

fn badge(effect: Instance<Game>) -> String {
    // A title can come from a save, so it is not trusted with the terminal.
    let mut badge = effect.title().escape_debug().to_string();
    if effect.is::<Status>() {
        badge += &format!(" {}", effect.stacks());
    }
    if let Some(turns) = effect.remaining_turns() {
        badge += &format!(" ({turns} turn{})", if turns == 1 { "" } else { "s" });
    }
    if let Some(source) = effect.source().filter(|&source| source != effect.entity()) {
        badge += &format!(" (from {source})");
    }
    if effect.is_suppressed() {
        badge += " (silenced)";
    }
    badge
}
