//! The world and classes on which single operations are timed.

use effect_core::prelude::*;
use effect_core::{Catalog, SavedWorld, Template};
use serde::{Deserialize, Serialize};

world!(usize);

pub(super) struct Game {
    pub(super) effects: Effects<Game>,
    /// For each unit, its `Burn`.
    pub(super) burns: Vec<EffectId>,
    pub(super) template: Template<Game>,
    pub(super) damage: u64,
}

impl SavedWorld for Game {}

impl Game {
    pub(super) fn empty() -> Game {
        let catalog = Catalog::from_yaml("chill: { class: Plain, slot: passive, duration: 3 }");
        let template = catalog.and_then(|it| it.template("chill")).expect("the catalog is sound");
        Game { effects: Effects::default(), burns: Vec::new(), template, damage: 0 }
    }

    /// `n` units, each with a burn, a stack of venom and a ward that lasts for turns.
    pub(super) fn new(n: usize) -> Game {
        let mut game = Game::empty();
        for unit in 0..n {
            let burn = game.add_passive(unit, Burn { damage: 3 });
            game.burns.extend(burn.id());
            game.add_passive(unit, Venom);
            game.add_passive(unit, Ward { percent: 10.0 });
        }
        game.tick_effects(|_| {});
        game
    }
}

#[tag]
pub(super) struct Harmful;

#[tag]
pub(super) trait Hot {
    fn heat(&self) -> u64;
}

#[derive(Stat)]
pub(super) struct Armour(pub(super) Amount);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Plain;

#[effect(active, passive, world = Game, duration = 2.0)]
impl Plain {}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Burn {
    pub(super) damage: u64,
}

#[effect(passive, duration = 60.0, period = 1.0, tags(Harmful, dyn Hot))]
impl Burn {
    fn periodic(&self, cx: &mut Cx<Game>) {
        cx.world.damage += self.damage;
    }
}

impl Hot for Burn {
    fn heat(&self) -> u64 {
        self.damage
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Venom;

#[effect(passive, world = Game, duration = 60.0, stacking = Stacking::merge(StackRule::Add, TimerRule::Refresh))]
impl Venom {}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ward {
    percent: f32,
}

#[effect(passive, world = Game, duration = turns(3))]
impl Ward {
    #[modifier]
    fn harden(&self, armour: &mut Armour) {
        armour.0.add_percent(self.percent);
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Calm;

#[effect(passive, world = Game, duration = 2.0, suppress(Harmful))]
impl Calm {}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct HitStop;

#[effect(passive, world = Game, duration = ticks(4), pause_others)]
impl HitStop {}
