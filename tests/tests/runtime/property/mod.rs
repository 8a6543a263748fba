//! The table against a plain model, while callbacks change effects at random.
//!
//! `EFFECT_SEEDS=5000 cargo test --release --test runtime property` searches further.

mod applying;
mod chaos;
mod item;
mod model;
mod playing;
mod script;
mod shared;

// A class belongs to one world, and the table stores integer keys in a way of their own. The second
// world also asks for the paths that an ECS takes.
#[path = "."]
mod by_number {
    type Key = u64;
    const IS_ECS: bool = false;
    mod classes;
    pub mod real;
}

#[path = "."]
#[expect(clippy::duplicate_mod)]
mod by_handle {
    type Key = super::shared::Handle;
    const IS_ECS: bool = true;
    mod classes;
    pub mod real;
}

use effect_core::prelude::*;
use model::Model;
use script::*;
use shared::{LAYOUTS, Snapshot, Table};
use std::collections::BTreeSet;

fn table(seed: u64) -> Box<dyn Table> {
    let (director, layout) = (Director::new(seed), (seed % u64::from(LAYOUTS)) as u8);
    let mut table: Box<dyn Table> = match seed % 2 {
        0 => Box::new(by_number::real::Real::new(director, layout)),
        _ => Box::new(by_handle::real::Real::new(director, layout)),
    };
    // A table that keeps a log takes other paths.
    if seed % 7 == 6 {
        table.record_events();
    }
    table
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("EFFECT_SEEDS")
        .map_or(usual, |it| it.parse().expect("EFFECT_SEEDS is a count"))
}

struct Pair {
    real: Box<dyn Table>,
    model: Model,
    rng: fastrand::Rng,
    seed: u64,
    steps: u32,
    mid_tick: bool,
    /// The callbacks and outcomes that have come up.
    words: BTreeSet<&'static str>,
}

impl Pair {
    fn new(seed: u64) -> Pair {
        Pair {
            real: table(seed),
            model: Model::new(Director::new(seed)),
            rng: fastrand::Rng::with_seed(!seed),
            seed,
            steps: 0,
            mid_tick: false,
            words: BTreeSet::new(),
        }
    }

    /// Gives both the same order, and compares what it caused.
    fn both(&mut self, order: impl Fn(&mut dyn Subject)) {
        self.steps += 1;
        for subject in [&mut self.model as &mut dyn Subject, &mut *self.real] {
            subject.director().fuel = 12;
            order(subject);
        }
        let (real, model) = (&mut self.real.director().trace, &mut self.model.director.trace);
        if real != model {
            let same = real.iter().zip(&*model).take_while(|(a, b)| a == b).count();
            let [real, model] =
                [real, model].map(|it| &it[same.saturating_sub(8)..it.len().min(same + 3)]);
            panic!("seed {}, step {}:\ntable {real:?}\nmodel {model:?}", self.seed, self.steps);
        }
        self.words.extend(real.drain(..).map(|(word, _)| word));
        model.clear();
    }

    fn compare(&self, entities: impl IntoIterator<Item = usize>) {
        let place = format!("seed {}, step {}", self.seed, self.steps);
        assert_eq!(self.real.overview(), self.model.overview(), "{place}");
        for entity in entities {
            let (real, model) = (self.real.sheet(entity), self.model.sheet(entity));
            real.instances
                .iter()
                .zip(&model.instances)
                .for_each(|(a, b)| assert_eq!(a, b, "{place}"));
            assert_eq!(real, model, "{place}");
        }
    }

    fn half_tick(&mut self) {
        self.mid_tick = !self.mid_tick;
        match self.mid_tick {
            true => self.both(|it| it.first_half()),
            false => self.both(|it| it.second_half()),
        }
    }

    fn play(&mut self, steps: u32) {
        let entities = self.real.director().entities;
        for _ in 0..steps {
            let (entity, tag) = (self.rng.usize(..entities), self.rng.usize(..=FROZEN));
            match self.rng.u32(..100) {
                0..20 => self.half_tick(),
                20..24 => self.both(|it| it.turn(entity, TurnEdge::End)),
                24..26 => self.both(|it| it.turn(entity, TurnEdge::Start)),
                26 => self.both(|it| it.skip_turn(entity, tag)),
                27..29 => {
                    use Snapshot::*;
                    let ways = [Clone, CloneFrom, CloneFrom, CloneFrom, Json, Binary];
                    self.real.swap_for(ways[self.rng.usize(..ways.len())]);
                }
                29..45 => self.compare([entity]),
                _ => self.both(|it| act(it, None)),
            }
        }
        self.compare(0..entities);
    }

    /// Attaches `count` plain effects of a few classes, spread over `entities`.
    fn flood(&mut self, count: usize, entities: usize) {
        let classes =
            [self.rng.usize(INERT), self.rng.usize(..WATCHER), self.rng.usize(PLAIN..CLASSES)];
        self.both(|it| {
            for at in 0..count {
                let recipe = it.director().bare(classes[at / entities % 3]);
                let tag = (at % 4 == 0).then_some(2 + at % 3);
                perform(it, Action::Attach(at % entities, Recipe { tag, ..recipe }));
            }
        });
    }
}

fn search(usual_seeds: u64, run: impl Fn(&mut Pair)) -> BTreeSet<&'static str> {
    let mut words = BTreeSet::new();
    for seed in seeds(usual_seeds) {
        let mut pair = Pair::new(seed);
        run(&mut pair);
        words.append(&mut pair.words);
    }
    words
}

#[test]
fn the_table_agrees_with_the_model() {
    let words = search(40, |pair| pair.play(600));
    let expected = "at cap,bumped,cancelled,counted,despawning,dispelled,done,end,freed,gone,hit,\
        immune,inflicted,inflicting,inside end,late_update,merged,mixed clocks,no periodic,\
        outranked,parent gone,periodic,reapply,received,receiving,start,started,unchanged,update,was hit";
    assert_eq!(words, expected.split(',').collect(), "the script reaches every outcome");
}

#[test]
fn crowded_holders_agree_with_the_model() {
    search(10, |pair| {
        for count in [30, 130, 70, 200] {
            pair.flood(count, 2);
            pair.compare(0..2);
            pair.play(80);
        }
    });
}

#[test]
fn a_table_that_is_rebuilt_after_mass_removal_agrees_with_the_model() {
    search(10, |pair| {
        for _ in 0..2 {
            pair.play(100);
            pair.flood(1500, MAX_ENTITIES);
            pair.compare((0..MAX_ENTITIES).step_by(17));
            pair.play(15);
            for entity in 4..MAX_ENTITIES {
                let end = if entity % 5 == 0 { Action::Despawn } else { Action::RemoveAll };
                pair.both(|it| perform(it, end(entity)));
            }
            pair.compare(0..12);
        }
        pair.play(100);
    });
}

#[test]
fn long_timers_agree_with_the_model() {
    search(6, |pair| {
        for _ in 0..3 {
            pair.play(100);
            (0..401).for_each(|_| pair.half_tick());
        }
        pair.play(0);
    });
}
