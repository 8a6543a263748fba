//! The same script while callbacks panic at random. The model knows nothing of panics, so this
//! checks what must hold whatever happened.

use super::item::callback;
use super::script::*;
use super::shared::Snapshot;
use super::{seeds, table};
use effect_core::prelude::*;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Returns whether `body` got to its end.
fn survives(body: impl FnOnce()) -> bool {
    match catch_unwind(AssertUnwindSafe(body)) {
        Err(panic) if !panic.is::<Planned>() => resume_unwind(panic),
        outcome => outcome.is_ok(),
    }
}

#[test]
fn after_random_panics_the_indexes_are_right_and_every_start_has_had_one_end() {
    for seed in seeds(30) {
        let (mut table, mut mid_tick) = (table(seed), false);
        let entities = table.director().entities;
        for _ in 0..6 {
            for _ in 0..100 {
                let director = table.director();
                (director.fuel, director.nesting, director.panics) = (12, 0, 4);
                let entity = director.entity();
                match director.rng.u32(..10) {
                    0 | 1 if mid_tick => (_, mid_tick) = (survives(|| table.second_half()), false),
                    0 | 1 => mid_tick = survives(|| table.first_half()),
                    2 => _ = survives(|| table.turn(entity, TurnEdge::End)),
                    _ => _ = survives(|| act(&mut *table, None)),
                }
            }
            (table.director().fuel, table.director().panics) = (0, 0);
            table.perform(Action::RemoveAll(entities));
            // A loaded table has worked out all its indexes afresh.
            let before: Vec<_> = (0..entities).map(|entity| table.sheet(entity)).collect();
            table.swap_for(Snapshot::Binary);
            let after: Vec<_> = (0..entities).map(|entity| table.sheet(entity)).collect();
            assert_eq!(before, after, "seed {seed}");
        }
        (0..entities).for_each(|entity| _ = table.perform(Action::RemoveAll(entity)));
        assert!(table.overview().iter().all(Vec::is_empty), "seed {seed}");

        let mut lives = BTreeMap::<u64, Vec<&str>>::new();
        for &(what, [id, ..]) in &table.director().trace {
            // The classes between them have every callback that an instance can get.
            if [FULL, JOINER].iter().any(|&class| callback(class, what).is_some()) {
                lives.entry(id).or_default().push(what);
            }
        }
        for (id, life) in lives.iter().filter(|(_, life)| life.contains(&"start")) {
            let ends = |it: &&str| matches!(*it, "start" | "end");
            let (outer, count) =
                ([life[0], life[life.len() - 1]], life.iter().copied().filter(ends));
            assert_eq!(
                (outer, count.count()),
                (["start", "end"], 2),
                "seed {seed}, #{id}: {life:?}"
            );
        }
    }
}
