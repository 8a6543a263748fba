//! The state of a battle, and the order of its phases.

use crate::buffs::Habit;
use crate::card::Card;
use crate::command::{Answer, Command, Mistake};
use crate::enemy::Move;
use crate::rules::{Cost, DrawCount, Moment};
use Who::{Brute, Hero, Shaman};
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

const ENERGY: u32 = 3;
const HAND: u32 = 5;

/// A unit in the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Who {
    /// The player.
    Hero,
    /// The enemy that hits.
    Brute,
    /// The enemy that curses.
    Shaman,
}

impl Who {
    pub(crate) const ALL: [Who; 3] = [Hero, Brute, Shaman];

    pub(crate) fn name(self) -> &'static str {
        ["Hero", "Brute", "Shaman"][self as usize]
    }

    pub(crate) fn max_health(self) -> u32 {
        [70, 50, 30][self as usize]
    }
}

impl Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a unit has besides statuses.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unit {
    /// It falls at 0.
    pub health: u32,
    /// Absorbs damage until its next turn starts.
    pub armor: u32,
    /// An enemy's moves, in rotation.
    pub plan: Vec<Move>,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Both enemies fell.
    Victory,
    /// The hero fell.
    Defeat,
}

/// One battle. Index it with a [`Who`] for that unit.
#[derive(Serialize, Deserialize)]
pub struct Game {
    /// Every status and card hook.
    pub effects: Effects<Game>,
    /// The cards that the hero can play.
    pub hand: Vec<Card>,
    /// The cards still to be drawn, last first.
    pub deck: Vec<Card>,
    /// What is left to spend this turn.
    pub energy: u32,
    pub(crate) discards: Vec<Card>,
    pub(crate) round: u32,
    /// A status has opened a choice, and the rest of `turn_end` waits for the answer.
    pub(crate) choosing: bool,
    turn_end: TurnCursor,
    units: [Unit; 3],
    seed: u64,
    #[serde(skip)]
    pub(crate) news: Vec<String>,
}

impl EffectWorld for Game {
    type Entity = Who;
    type Canvas = ();

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

impl Index<Who> for Game {
    type Output = Unit;

    fn index(&self, who: Who) -> &Unit {
        &self.units[who as usize]
    }
}

impl IndexMut<Who> for Game {
    fn index_mut(&mut self, who: Who) -> &mut Unit {
        &mut self.units[who as usize]
    }
}

/// The hero's first turn, with no cards or statuses, against enemies that do nothing.
impl Default for Game {
    fn default() -> Self {
        let mut effects = Effects::default();
        effects.record_events(true);
        Game {
            effects,
            hand: Vec::new(),
            deck: Vec::new(),
            energy: ENERGY,
            discards: Vec::new(),
            round: 1,
            choosing: false,
            turn_end: TurnCursor::default(),
            units: Who::ALL.map(|who| Unit { health: who.max_health(), armor: 0, plan: vec![] }),
            seed: 0,
            news: Vec::new(),
        }
    }
}

impl Game {
    /// The full battle, with the deck shuffled by `seed` and the first hand drawn.
    pub fn new(seed: u64) -> Self {
        let mut game = Game { seed, discards: Card::deck(), ..Game::default() };
        game[Brute].plan = vec![Move::Maul, Move::Smash, Move::Roar, Move::Stomp];
        game[Shaman].plan =
            vec![Move::Entwine, Move::Spit, Move::Fade, Move::Kindle, Move::Befuddle];
        game.add_passive(Hero, Habit::at(Moment::BattleEnd).with_stacks(6));
        game.add_passive(Shaman, Habit::at(Moment::BattleStart).with_stacks(5));
        game.observe(Moment::BattleStart);
        game.start_hero_turn();
        game
    }

    /// How the battle ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.stands(Hero) {
            true => self.enemies().next().is_none().then_some(Outcome::Victory),
            false => Some(Outcome::Defeat),
        }
    }

    /// Whether a choice holds the hero's turn end.
    pub fn is_choosing(&self) -> bool {
        self.choosing
    }

    /// What the card would cost now.
    pub fn cost(&mut self, card: Card) -> u32 {
        let mut cost = Cost(card.face().cost);
        self.run_hooks(Hero, &mut cost);
        cost.0
    }

    /// Does what the player asks.
    ///
    /// # Errors
    /// If it cannot be done now. Nothing has changed then.
    pub fn perform(&mut self, command: Command) -> Result<(), Mistake> {
        match (command, self.choosing) {
            _ if self.outcome().is_some() => return Err(Mistake::Over),
            (Command::Choose(answer), true) => self.answer(answer),
            (Command::Choose(_), false) => return Err(Mistake::NothingToChoose),
            (_, true) => return Err(Mistake::ChooseFirst),
            (Command::Play(number, target), _) => self.play_card(number, target)?,
            (Command::End, _) => self.end_hero_turn(),
        }
        if self.outcome().is_some() {
            self.observe(Moment::BattleEnd);
        }
        Ok(())
    }

    pub(crate) fn stands(&self, who: Who) -> bool {
        self[who].health > 0
    }

    /// The enemies that stand.
    pub(crate) fn enemies(&self) -> impl Iterator<Item = Who> + use<> {
        [Brute, Shaman].map(|who| self.stands(who).then_some(who)).into_iter().flatten()
    }

    fn observe(&mut self, mut moment: Moment) {
        Who::ALL.into_iter().for_each(|who| self.run_hooks(who, &mut moment));
    }

    fn play_card(&mut self, number: usize, target: Option<Who>) -> Result<(), Mistake> {
        let place = number.wrapping_sub(1);
        let card = *self.hand.get(place).ok_or(Mistake::NoSuchCard { hand: self.hand.len() })?;
        let enemy = match target {
            Some(_) if !card.face().aimed => return Err(Mistake::TakesNoTarget(card)),
            Some(enemy) if !self.enemies().any(|it| it == enemy) => {
                return Err(Mistake::BadTarget(enemy));
            }
            _ => target.or(self.enemies().next()).ok_or(Mistake::Over)?,
        };
        let (cost, energy) = (self.cost(card), self.energy);
        self.energy = energy.checked_sub(cost).ok_or(Mistake::TooDear { card, cost, energy })?;
        self.discards.push(self.hand.remove(place));
        let aim = if card.face().aimed { format!(" on the {enemy}") } else { String::new() };
        self.say(format!("Hero plays {card:?}{aim}."));
        card.resolve(self, enemy);
        Ok(())
    }

    fn start_hero_turn(&mut self) {
        self.energy = ENERGY;
        self.start_effect_turn(Hero);
        let mut count = DrawCount(HAND);
        self.run_hooks(Hero, &mut count);
        for _ in 0..count.0 {
            if self.deck.is_empty() {
                let mut random = fastrand::Rng::with_seed(self.seed);
                self.deck.append(&mut self.discards);
                random.shuffle(&mut self.deck);
                self.seed = random.get_seed();
            }
            let Some(card) = self.deck.pop() else { break };
            self.hand.push(card);
        }
        self.run_hooks(Hero, &mut Moment::Draw);
    }

    fn end_hero_turn(&mut self) {
        if !self.hand.is_empty() {
            self.discards.append(&mut self.hand);
            self.run_hooks(Hero, &mut Moment::Discard);
        }
        self.turn_end = self.begin_effect_turn(Hero, TurnEdge::End);
        self.continue_turn_end();
    }

    fn answer(&mut self, answer: Answer) {
        self.choosing = false;
        self.settle_bargain(Hero, answer);
        self.continue_turn_end();
    }

    /// Steps the hero's turn end until a choice opens. Once it is through, the enemies move.
    fn continue_turn_end(&mut self) {
        let mut cursor = std::mem::take(&mut self.turn_end);
        while !self.choosing && self.step_effect_turn(&mut cursor) {}
        self.turn_end = cursor;
        if self.choosing {
            return;
        }
        self.enemies().for_each(|enemy| self.enemy_turn(enemy));
        if self.outcome().is_none() {
            (self.round, self[Hero].armor) = (self.round.saturating_add(1), 0);
            self.start_hero_turn();
        }
    }

    fn enemy_turn(&mut self, enemy: Who) {
        if self.outcome().is_some() || !self.stands(enemy) {
            return;
        }
        self[enemy].armor = 0;
        self.start_effect_turn(enemy);
        if let Some(&next) = self[enemy].plan.first() {
            self[enemy].plan.rotate_left(1);
            self.say(format!("{enemy} uses {next:?}."));
            next.resolve(self, enemy);
        }
        if self.outcome().is_none() {
            self.end_effect_turn(enemy);
        }
    }
}
