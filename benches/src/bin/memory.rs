//! Counts allocations and bytes, and prints rows of a Markdown table.

use effect_benches::ours::{listeners, operations, plain};
use effect_benches::spec::{self, Unit};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::alloc::System;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const UNITS: usize = 10_000;

fn main() {
    let steps = [
        ("battle ticks", plain::battle as fn(_) -> _),
        ("churn ticks", plain::churn),
        ("steps of hook runs", listeners::hooks),
        ("steps of `modify`", listeners::modify),
    ];
    for (name, make) in steps {
        let mut step = make(UNITS);
        (0..5_000).for_each(|_| _ = step());
        let region = Region::new(ALLOCATOR);
        (0..1_000).for_each(|_| _ = step());
        let count = region.change().allocations + region.change().reallocations;
        println!("| allocations in 1,000 {name} | {count} | 0 |");
    }

    let bytes = |name, make: &dyn Fn(usize) -> (Box<dyn std::any::Any>, usize), per_unit: usize| {
        let sizes = spec::SIZES[1..].iter().map(|&n| {
            let region = Region::new(ALLOCATOR);
            let (_kept, effects) = make(n);
            let held = region.change().bytes_allocated - region.change().bytes_deallocated;
            ((held - n * per_unit) / effects).to_string()
        });
        let sizes = sizes.collect::<Vec<_>>().join(" / ");
        println!("| bytes for each effect, {name} (10,000 / 200,000 units) | {sizes} | 96 |");
    };
    bytes("one timed effect on each unit", &operations::one_each, 0);
    let battle = |n| {
        let game = plain::Game::settled(n);
        let effects = game.effects.len();
        (Box::new(game) as Box<_>, effects)
    };
    bytes("in the battle", &battle, size_of::<Unit>());
}
