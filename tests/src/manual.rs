//! The small world that the samples on statuses, control and recipes share, and the prelude.

pub use effect_core::prelude::*;

/// Four units, numbered from 0, at 32 ticks a second.
pub struct Game {
    /// The table.
    pub effects: Effects<Game>,
    /// Each starts at 100.
    pub health: [i32; 4],
}

impl EffectWorld for Game {
    type Entity = usize;
    type Canvas = ();

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

impl Default for Game {
    fn default() -> Self {
        Game { effects: Effects::default(), health: [100; 4] }
    }
}

impl Game {
    /// Runs this many ticks.
    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick_effects(|_| {}));
    }

    /// An attack: raises [`Damage`] on the target, and then [`Dealt`] on the attacker.
    pub fn hit(&mut self, attacker: usize, target: usize, amount: i32) {
        let amount = self.take(target, Damage { amount, attacker: Some(attacker) });
        self.run_hooks(attacker, &mut Dealt { amount });
    }

    /// Damage with no attacker: raises [`Damage`] on the target.
    pub fn hurt(&mut self, target: usize, amount: i32) {
        self.take(target, Damage { amount, attacker: None });
    }

    fn take(&mut self, target: usize, mut damage: Damage) -> i32 {
        self.run_hooks(target, &mut damage);
        self.health[target] -= damage.amount;
        damage.amount
    }

    /// The unit's [`Speed`], from a base of 100.
    pub fn speed(&self, unit: usize) -> f32 {
        self.effects.on(unit).modify(Speed(Amount::new(100.0))).0.value()
    }
}

/// Raised on a unit that is about to lose health.
#[derive(EffectEvent)]
pub struct Damage {
    /// How much.
    pub amount: i32,
    /// Who attacks, if it is an attack.
    pub attacker: Option<usize>,
}

/// Raised on a unit whose attack has landed.
#[derive(EffectEvent)]
pub struct Dealt {
    /// The health that it took.
    pub amount: i32,
}

/// How fast a unit moves.
#[derive(Stat)]
pub struct Speed(pub Amount);

// The samples of all pages are linked into one program, where tag names must differ.

/// Helps its holder.
#[tag(name = "ManualBuff")]
pub struct Buff;

/// Harms its holder.
#[tag(name = "ManualDebuff")]
pub struct Debuff;

/// Does nothing, for ever, unless options say otherwise.
#[derive(Clone)]
pub struct Plain;

#[effect(active, passive, world = Game)]
impl Plain {}

/// A buff: 50% more speed for 4 seconds.
#[derive(Clone)]
pub struct Haste;

#[effect(passive, world = Game, duration = 4.0, tags(Buff))]
impl Haste {
    #[modifier]
    fn quicken(&self, speed: &mut Speed) {
        speed.0.add_percent(50.0);
    }
}

/// A debuff: 5 damage a second for 3 seconds.
#[derive(Clone)]
pub struct Burn;

#[effect(passive, duration = 3.0, period = 1.0, tags(Debuff))]
impl Burn {
    fn periodic(&self, cx: &mut Cx<Game>) {
        cx.world.hurt(cx.entity, 5);
    }
}

/// A debuff: frozen for 4 seconds, in the active slot.
#[derive(Clone)]
pub struct Stun;

#[effect(active, world = Game, duration = 4.0, freeze, tags(Debuff))]
impl Stun {}
