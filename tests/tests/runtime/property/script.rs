//! What the table and the model are both told to do. Each has its own copy of one seeded
//! [`Director`], so they get the same orders for exactly as long as they behave alike.

use effect_core::prelude::*;
use std::ops::Range;

pub const FULL: usize = 0;
pub const WRITER: usize = 1;
pub const TICKER: usize = 2;
pub const HEAP: usize = 3;
pub const JOINER: usize = 4;
pub const WATCHER: usize = 5;
pub const PLAIN: usize = 6;
/// Classes with no fields and no callbacks.
pub const INERT: Range<usize> = 7..CLASSES;
pub const CLASSES: usize = 15;

/// Tags are numbered too. Tag 1 implies tag 0 and `FROZEN`.
pub const FROZEN: usize = 6;
pub const ANY_ACTIVE: usize = 7;

pub const MAX_ENTITIES: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub at_start: bool,
    pub of_source: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Time {
    Ticks(u32),
    FifthsOfTick(u32),
    Turns(u32, Clock),
    #[default]
    Forever,
}

impl Time {
    pub fn span(self) -> Span {
        match self {
            Time::Ticks(count) => ticks(count),
            Time::FifthsOfTick(count) => secs(count as f32 / 160.0),
            Time::Turns(count, clock) => {
                let span = if clock.at_start { turns(count).at_start() } else { turns(count) };
                if clock.of_source { span.of_source().into() } else { span.into() }
            }
            Time::Forever => forever(),
        }
    }
}

/// An effect and its options. Time scales are in quarters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recipe {
    pub class: usize,
    pub value: u64,
    pub active: bool,
    pub duration: Time,
    pub stacks: u32,
    pub source: Option<usize>,
    pub parent: Option<u64>,
    pub period: Option<Time>,
    pub decay: Option<Time>,
    pub linger: Option<Time>,
    pub stacking: Option<Stacking>,
    pub template: Option<&'static str>,
    pub tag: Option<usize>,
    pub group: Option<usize>,
    pub immune: Option<usize>,
    pub suppress: Option<usize>,
    pub priority: i32,
    pub scale: Option<u32>,
    pub scale_others: Option<(Option<usize>, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Remove,
    Finish,
    Stacks(u32),
    Duration(Time),
    AddTag(usize),
    RestartPeriod,
    Retrigger,
    Pause(bool),
    Scale(u32),
    Bump,
}

#[derive(Clone, Debug)]
pub enum Action {
    Attach(usize, Recipe),
    Edit(u64, Edit),
    Dispel { entity: usize, tag: usize, most: usize, order: DispelOrder },
    RemoveAll(usize),
    Despawn(usize),
    Hit(usize),
    Aura(u64, Vec<usize>, Recipe),
    Copy { id: u64, to: usize, moving: bool },
}

/// A word, and an id or a count.
pub type Outcome = (&'static str, u64);
pub const DONE: Outcome = ("done", 0);

/// All that can be read of an instance.
#[derive(Debug, PartialEq)]
pub struct Seen {
    pub id: u64,
    pub value: u64,
    pub stacks: u32,
    pub source: Option<usize>,
    pub remaining: Span,
    pub elapsed: u32,
    pub scale: f32,
    pub suppressed: bool,
    pub stacking: Stacking,
    pub parents: Vec<u64>,
}

/// All that can be read of an entity.
#[derive(Debug, PartialEq)]
pub struct Sheet {
    pub instances: Vec<Seen>,
    /// For each class and then each tag: `has`, and the ids that match.
    pub matching: Vec<(bool, Vec<u64>)>,
    pub active: Option<u64>,
    pub frozen: bool,
    pub modified: u64,
}

pub trait Subject {
    fn director(&mut self) -> &mut Director;
    fn perform(&mut self, action: Action) -> Outcome;
    fn first_half(&mut self);
    fn second_half(&mut self);
    fn turn(&mut self, entity: usize, edge: TurnEdge);
    fn skip_turn(&mut self, entity: usize, tag: usize);
    fn ids_on(&self, entity: usize) -> Vec<u64>;
    fn sheet(&self, entity: usize) -> Sheet;
    /// The ids of all instances, and of those that `draw` visits, each in its order.
    fn overview(&self) -> [Vec<u64>; 2];
}

#[derive(Clone)]
pub struct Director {
    pub rng: fastrand::Rng,
    /// Every callback and every outcome since the last comparison.
    pub trace: Vec<(&'static str, [u64; 4])>,
    /// How many more callbacks may act before the next comparison.
    pub fuel: u32,
    pub entities: usize,
    /// In a hundred: how often a callback acts, and how often each rarer option is given.
    pub mischief: u32,
    pub variety: u32,
    /// In a hundred: how often a callback panics.
    pub panics: u32,
    pub nesting: u32,
}

impl Director {
    pub fn new(seed: u64) -> Director {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (entities, mischief, variety) = (rng.usize(2..7), rng.u32(..50), rng.u32(..70));
        let (trace, [fuel, panics, nesting]) = (Vec::new(), [0; 3]);
        Director { rng, trace, fuel, entities, mischief, variety, panics, nesting }
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    pub fn entity(&mut self) -> usize {
        self.rng.usize(..self.entities)
    }

    pub fn tag(&mut self) -> usize {
        self.rng.usize(..=FROZEN)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn sometimes<T>(&mut self, one_in: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.rng.u32(..100 * one_in) < self.variety).then(|| make(self))
    }

    fn turns(&mut self) -> Time {
        let clock = Clock { at_start: self.chance(30), of_source: self.chance(30) };
        Time::Turns(self.rng.u32(1..4), clock)
    }

    fn duration(&mut self) -> Time {
        match self.rng.u32(..10) {
            0 => Time::Forever,
            1 => Time::Ticks(self.rng.u32(250..520)),
            _ => self.sometimes(2, Self::turns).unwrap_or(Time::Ticks(self.rng.u32(1..24))),
        }
    }

    fn period(&mut self) -> Time {
        match self.rng.u32(..4) {
            0 => self.turns(),
            1 => Time::FifthsOfTick(self.rng.u32(5..24)),
            _ => Time::Ticks(self.rng.u32(1..6)),
        }
    }

    fn stacking(&mut self) -> Stacking {
        use {StackRule as S, TimerRule as T};
        let rule = match self.rng.u32(..5) {
            0 => Stacking::replace(),
            1 => Stacking::separate().max(self.rng.u32(1..4)),
            _ => {
                let timer = self.pick(&[T::Refresh, T::Extend, T::Longest, T::Keep]);
                let rule = Stacking::merge(self.pick(&[S::Add, S::Max, S::Set]), timer);
                if self.rng.bool() { rule.max(self.rng.u32(1..6)) } else { rule }
            }
        };
        if self.chance(25) { rule.per_source() } else { rule }
    }

    fn scale(&mut self) -> u32 {
        self.pick(&[0, 1, 2, 4, 6, 8, 13])
    }

    /// An effect with no options but those that it cannot do without.
    pub fn bare(&mut self, class: usize) -> Recipe {
        let period = matches!(class, FULL | HEAP).then(|| self.period());
        let (value, duration) = (self.rng.u64(..100), self.duration());
        Recipe { class, value, period, duration, stacks: 1, ..Recipe::default() }
    }

    fn recipe(&mut self, may_be_active: bool) -> Recipe {
        let class = self.rng.usize(..CLASSES + INERT.start) % CLASSES;
        let active = may_be_active && self.chance(20);
        Recipe {
            active,
            stacks: self.sometimes(1, |it| it.rng.u32(1..5)).unwrap_or(1),
            source: self.sometimes(1, Self::entity),
            decay: self.sometimes(3, Self::period),
            stacking: self.sometimes(1, Self::stacking),
            template: self.sometimes(3, |it| it.pick(&["a", "b"])),
            tag: self.sometimes(1, Self::tag),
            group: self.sometimes(5, Self::tag),
            immune: self.sometimes(10, |it| it.rng.usize(..=ANY_ACTIVE)),
            suppress: self.sometimes(4, |it| it.rng.usize(..=ANY_ACTIVE)),
            priority: self.sometimes(2, |it| it.rng.i32(-1..2)).unwrap_or(0) * i32::from(active),
            scale: self.sometimes(3, Self::scale),
            scale_others: self.sometimes(6, |it| (it.chance(60).then(|| it.tag()), it.scale())),
            ..self.bare(class)
        }
    }

    /// What an aura gives. There are few kinds, so that auras overlap.
    fn radiance(&mut self, aura: u64) -> Recipe {
        let mut kind = self.clone();
        kind.rng =
            fastrand::Rng::with_seed(self.rng.get_seed() % 2 + aura % 3 + self.seed_of_run());
        let linger = kind.rng.bool().then(|| kind.duration());
        Recipe { linger, stacking: Some(kind.stacking()), ..kind.recipe(false) }
    }

    fn seed_of_run(&self) -> u64 {
        u64::from(self.mischief * 1000 + self.variety) * 8
    }

    fn edit(&mut self) -> Edit {
        match self.rng.u32(..12) {
            0 => Edit::Remove,
            1 => Edit::Finish,
            2 => Edit::Stacks(self.rng.u32(..5)),
            3 => Edit::Duration(self.duration()),
            4 => Edit::AddTag(self.tag()),
            5 => Edit::RestartPeriod,
            6 => Edit::Retrigger,
            7 | 8 => Edit::Pause(self.chance(40)),
            9 => Edit::Scale(self.scale()),
            _ => Edit::Bump,
        }
    }
}

/// Does something at random. A callback leans towards its own instance and holder.
pub fn act(subject: &mut dyn Subject, within: Option<(u64, usize)>) {
    let director = subject.director();
    let own = within.filter(|_| director.rng.bool());
    let entity = own.map_or_else(|| director.entity(), |(_, holder)| holder);
    let ids = subject.ids_on(entity);
    let it = subject.director();
    let id = match own {
        Some((id, _)) if it.rng.bool() => id,
        _ if ids.is_empty() || it.chance(3) => it.rng.u64(1..50),
        _ => it.pick(&ids),
    };
    let action = match it.rng.u32(..100) {
        0..42 => Action::Attach(entity, it.recipe(true)),
        42..50 => Action::Attach(it.entity(), Recipe { parent: Some(id), ..it.recipe(true) }),
        50..74 => Action::Edit(id, it.edit()),
        74..77 => {
            let order = it.pick(&[DispelOrder::Oldest, DispelOrder::Newest]);
            Action::Dispel { entity, tag: it.tag(), most: it.pick(&[1, 2, usize::MAX]), order }
        }
        77 => Action::RemoveAll(entity),
        78 => Action::Despawn(entity),
        79..87 => Action::Hit(entity),
        87..97 => {
            let aura = ids.first().copied().unwrap_or(id);
            let in_range = (0..it.rng.u32(..5)).map(|_| it.entity()).collect();
            Action::Aura(aura, in_range, it.radiance(aura))
        }
        _ => Action::Copy { id, to: it.entity(), moving: it.rng.bool() },
    };
    perform(subject, action);
}

pub fn perform(subject: &mut dyn Subject, action: Action) {
    let (word, number) = subject.perform(action);
    subject.director().trace.push((word, [number, 0, 0, 0]));
}

/// The payload of a panic that the script asked for.
pub struct Planned;

/// The body of every callback. `facts` starts with the instance's id.
pub fn improvise(subject: &mut dyn Subject, what: &'static str, entity: usize, facts: [u64; 4]) {
    let director = subject.director();
    director.trace.push((what, facts));
    if director.fuel > 0 && director.nesting < 5 && director.chance(director.mischief) {
        (director.fuel, director.nesting) = (director.fuel - 1, director.nesting + 1);
        for _ in 0..director.rng.u32(1..4) {
            act(subject, Some((facts[0], entity)));
        }
        subject.director().nesting -= 1;
    }
    let director = subject.director();
    if director.chance(director.panics) {
        std::panic::resume_unwind(Box::new(Planned));
    }
}

/// What a hook on `Inflicting` or `Receiving` does to the application.
pub enum Haggle {
    Nothing,
    Cancel,
    OneStackLess,
    Duration(Time),
}

pub fn haggle(director: &mut Director) -> Haggle {
    match director.rng.u32(..30) {
        0 => Haggle::Cancel,
        1 => Haggle::OneStackLess,
        2 => Haggle::Duration(director.duration()),
        _ => Haggle::Nothing,
    }
}

/// Folds an instance into an event or a stat, so that the result shows their order.
pub fn mix(sum: u64, id: u64) -> u64 {
    sum.wrapping_mul(31).wrapping_add(id)
}
