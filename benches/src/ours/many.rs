//! The battle in a game of 500 classes and 200 tags.
//!
//! All of them are attached before the battle's own, so those come last to every table. 400 stay
//! for good, and 100 have an `update` and expire while the battle settles.

use crate::spec::{self, Kind, Unit};
use effect_core::prelude::*;
use seq_macro::seq;

battle_only!();
world!(usize);
battle!();

seq!(N in 0..200 {
    #[tag]
    struct Tag~N;

    #[derive(Clone)]
    struct Blessing~N;

    #[effect(passive, world = Game, tags(Tag~N))]
    impl Blessing~N {}

    #[derive(Clone)]
    struct Curse~N;

    #[effect(passive, world = Game, tags(Tag~N))]
    impl Curse~N {}
});

seq!(N in 0..100 {
    #[derive(Clone)]
    struct Passing~N;

    #[effect(passive, duration = ticks(8))]
    impl Passing~N {
        fn update(&self, cx: &mut Cx<Game>) {
            std::hint::black_box(cx.entity);
        }
    }
});

impl Game {
    fn prepare(&mut self) {
        let mut units = (0..self.units.len()).cycle();
        let mut next = || units.next().unwrap_or(0);
        seq!(N in 0..200 {
            self.add_passive(next(), Blessing~N);
            self.add_passive(next(), Curse~N);
        });
        seq!(N in 0..100 {
            self.add_passive(next(), Passing~N);
        });
    }

    fn key(index: usize) -> usize {
        index
    }

    fn unit_mut(&mut self, key: usize) -> &mut Unit {
        &mut self.units[key]
    }
}
