//! What games do beyond the workloads, each beside what it should cost.

use super::{Outcome, at_each_size, best, cell, digits, heading, race, ratio, row};
use effect_benches::ours::{
    fields, listeners, many, operations, plain, plugin, random_ids, rollback,
};
use effect_benches::peers::{alchemy, ecs, enums};
use effect_benches::time;

pub fn run() -> Outcome {
    heading("Features", &["What", "Beside", "Time taken, as a multiple", "Target"]);
    let [battle, with_fields, with_many, with_random] =
        race([plain::battle, fields::battle, many::battle, random_ids::battle]);
    for (what, figures, target) in [
        ("battle, effects with fields", with_fields, "1.3"),
        ("battle, 500 classes and 200 tags", with_many, "1.3"),
        ("battle, random 64-bit ids", with_random, "2"),
    ] {
        row(&[what, "plain battle", &cell(ratio(figures, battle)), target]);
    }

    let [plugin, varied, alchemy, ecs] =
        race([plugin::battle::<false>, plugin::battle::<true>, alchemy::battle, ecs::battle]);
    let (same, with_more) =
        ("battle through the Bevy plugin", "the same, with sources, merges and `&mut self`");
    row(&[same, "bevy_alchemy", &cell(ratio(plugin, alchemy)), "0.33"]);
    row(&[same, "Bevy systems by hand", &cell(ratio(plugin, ecs)), ""]);
    row(&[with_more, "battle through the Bevy plugin", &cell(ratio(varied, plugin)), ""]);

    use listeners::*;
    let [hooks, hooks_by_hand, modify, modify_by_hand, unheard_hooks, unheard_modify, has] =
        race([hooks, hooks_by_hand, modify, modify_by_hand, unheard_hooks, unheard_modify, has]);
    for (what, beside, figures) in [
        ("`run_hooks`, 3 listeners among 8", "`Vec<Box<dyn Trait>>`", ratio(hooks, hooks_by_hand)),
        ("`modify`, 3 listeners among 8", "`Vec<Box<dyn Trait>>`", ratio(modify, modify_by_hand)),
        ("`run_hooks`, no listener", "`has`", ratio(unheard_hooks, has)),
        ("`modify`, no listener", "`has`", ratio(unheard_modify, has)),
    ] {
        row(&[what, beside, &cell(figures), "1"]);
    }

    let few = [operations::ATTACH, operations::MERGE, operations::TURN_END, operations::TEMPLATE];
    let figures = at_each_size(few, operations::Operation::time);
    for (operation, own) in few.into_iter().zip(figures).skip(1) {
        row(&[operation.name, "a plain attach", &cell(ratio(own, figures[0])), "1.5"]);
    }

    let [with, without] =
        best([true, false], |checksums| time(&mut *rollback::eight_ticks(checksums)));
    let what = "a rollback of 8 ticks with checksums, 1,000 units";
    row(&[what, "8 ticks and 8 snapshots", &digits(with / without), "2"]);

    let [ours, by_hand] = [plain::battle, enums::battle].map(|make| time(&mut *make(2_000_000)));
    row(&["battle, 2,000,000 units", "a `Vec` of enums", &digits(ours / by_hand), ""]);
    Ok(())
}
