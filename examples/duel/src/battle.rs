//! The rules of a turn.

use crate::effects::{
    Cleansable, Incoming, Purgeable, Removable, SkipsSkill, SkipsTurn, Stats, Strikes, Struck,
};
use crate::fighter::{Action, Cleanse, Fighter, Skill, Target};
use crate::report::{BattleResult, Event, FighterState, StatusState, Turn, TurnEnd};
use crate::status::StatusError;
use effect_core::prelude::*;

/// A fighter's place in the battle: 0 moves first, and 1 second.
pub type Side = usize;

/// Two fighters taking turns.
pub struct Battle {
    effects: Effects<Battle>,
    fighters: [Contender; 2],
    events: Vec<Event>,
}

struct Contender {
    base: Fighter,
    health: u32,
    energy: u32,
    next_skill: usize,
}

impl EffectWorld for Battle {
    type Entity = Side;
    type Canvas = ();

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

impl Battle {
    /// A battle that has not begun.
    ///
    /// # Errors
    /// If a status of either fighter could never be applied, or one name serves two types.
    pub fn new(first: Fighter, second: Fighter) -> Result<Self, StatusError> {
        let statuses: Vec<_> = first.statuses().chain(second.statuses()).collect();
        statuses.iter().try_for_each(|status| status.check(&statuses))?;
        let enter =
            |base: Fighter| Contender { health: base.max_health, energy: 0, next_skill: 0, base };
        let mut effects = Effects::default();
        effects.record_events(true);
        Ok(Battle { effects, fighters: [first, second].map(enter), events: Vec::new() })
    }

    /// Fights until one falls, or for `max_turns` turns, which is a draw.
    pub fn run(mut self, max_turns: usize) -> BattleResult {
        let mut turns = Vec::new();
        while turns.len() < max_turns && !self.is_over() {
            turns.push(self.turn(turns.len() + 1, turns.len() % 2));
        }
        let standing = self.fighters.iter().position(|fighter| fighter.health > 0);
        let winner = standing.filter(|_| self.is_over());
        BattleResult { fighters: self.fighters.map(|fighter| fighter.base.name), winner, turns }
    }

    fn is_over(&self) -> bool {
        self.fighters.iter().any(|fighter| fighter.health == 0)
    }

    fn turn(&mut self, number: usize, side: Side) -> Turn {
        let skipped = self.effects.on(side).has::<SkipsTurn>();
        if !skipped {
            self.start_effect_turn(side);
            self.act(side);
        }
        let events = self.take_events();

        if skipped {
            self.skip_effect_turn::<SkipsTurn>(side);
        } else if !self.is_over() {
            self.regenerate(side);
            self.end_effect_turn(side);
        }
        let turn_end =
            TurnEnd { events: self.take_events(), snapshot: [0, 1].map(|it| self.state(it)) };
        Turn { number, fighter: side, skipped, events, turn_end }
    }

    fn act(&mut self, side: Side) {
        for passive in self.fighters[side].base.passives.clone() {
            self.perform(side, &passive);
        }
        let silenced = self.effects.on(side).has::<SkipsSkill>();
        let fighter = &mut self.fighters[side];
        let skill = match fighter.base.skills.get(fighter.next_skill) {
            Some(skill) if skill.cost <= fighter.energy && !silenced => {
                fighter.energy -= skill.cost;
                fighter.next_skill = (fighter.next_skill + 1) % fighter.base.skills.len();
                skill.clone()
            }
            _ => Skill::new("Basic Attack", 0, [Action::Attack]),
        };
        self.perform(side, &skill);
    }

    fn perform(&mut self, side: Side, skill: &Skill) {
        if self.is_over() {
            return;
        }
        self.record(Event::UseSkill { name: skill.name.clone() });
        let aim = |target| match target {
            Target::Myself => side,
            Target::Opponent => 1 - side,
        };
        for action in &skill.actions {
            match *action {
                _ if self.is_over() => break,
                Action::Attack => self.attack(side, &skill.name),
                Action::ApplyStatus(target, ref status) => status.apply(self, side, aim(target)),
                Action::RemoveStatus(target, which, most, order) => {
                    let dispel = match which {
                        Cleanse::Buffs => Self::dispel_effects::<Purgeable>,
                        Cleanse::Debuffs => Self::dispel_effects::<Cleansable>,
                        Cleanse::All => Self::dispel_effects::<Removable>,
                    };
                    dispel(self, aim(target), most, order);
                }
            }
        }
    }

    fn attack(&mut self, side: Side, cause: &str) {
        for _ in 0..self.effects.on(side).modify(Strikes(1)).0 {
            let ((attack, _), (_, defense)) = (self.stats(side), self.stats(1 - side));
            let lost = self.damage(1 - side, attack.saturating_sub(defense).max(1), cause);
            self.run_hooks(side, &mut Struck(lost));
        }
    }

    fn regenerate(&mut self, side: Side) {
        let fighter = &mut self.fighters[side];
        let (energy, health) = (fighter.base.energy_regen, fighter.base.health_regen);
        fighter.energy = fighter.energy.saturating_add(energy);
        if energy > 0 {
            self.record(Event::GainEnergy { target: side, amount: energy });
        }
        self.heal(side, health, "regeneration");
    }

    /// Returns the health that was lost.
    pub(crate) fn damage(&mut self, target: Side, amount: u32, cause: &str) -> u32 {
        if self.is_over() {
            return 0;
        }
        let mut incoming = Incoming(amount);
        self.run_hooks(target, &mut incoming);
        let amount = incoming.0.min(self.fighters[target].health);
        self.fighters[target].health -= amount;
        self.record(Event::Damage { target, amount, cause: cause.to_owned() });
        amount
    }

    pub(crate) fn heal(&mut self, target: Side, amount: u32, cause: &str) {
        let fighter = &mut self.fighters[target];
        let amount = amount.min(fighter.base.max_health - fighter.health);
        fighter.health += amount;
        if amount > 0 {
            self.record(Event::Heal { target, amount, cause: cause.to_owned() });
        }
    }

    /// Attack and defense, with statuses counted.
    fn stats(&self, side: Side) -> (u32, u32) {
        let base = &self.fighters[side].base;
        let [attack, defense] = [base.attack, base.defense].map(|it| Amount::new(it.into()));
        let stats = self.effects.on(side).modify(Stats { attack, defense });
        (stats.attack.value().round() as u32, stats.defense.value().round() as u32)
    }

    fn state(&self, side: Side) -> FighterState {
        let (Contender { health, energy, .. }, (attack, defense)) =
            (&self.fighters[side], self.stats(side));
        let statuses = self.effects.on(side).iter().map(StatusState::of).collect();
        FighterState { health: *health, energy: *energy, attack, defense, statuses }
    }

    /// Draining the table's log first keeps its events and the game's in the order they happened.
    pub(crate) fn record(&mut self, event: Event) {
        self.read_log();
        self.events.push(event);
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.read_log();
        std::mem::take(&mut self.events)
    }

    fn read_log(&mut self) {
        self.events.extend(self.effects.drain_events().filter_map(Event::of));
    }
}
