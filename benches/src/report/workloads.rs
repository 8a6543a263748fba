//! The six workloads, beside the peers.

use super::{Figures, cell, heading, race, ratio, row};
use effect_benches::ours::plain;
use effect_benches::peers::{alchemy, ecs, enums};
use effect_benches::spec::{QUESTIONS, SIZES};

/// How many times faster we are.
pub struct Row {
    pub name: &'static str,
    pub over_alchemy: Option<Figures>,
    pub over_hand: Figures,
}

pub fn run() -> Vec<Row> {
    let columns = ["Workload", "Ours", "Over bevy_alchemy", "Target", "Over by hand", "Target"];
    heading("Workloads", &columns);
    let mut rows = Vec::new();
    let mut report = |it: Row, ours: Figures, unit: &str, targets: [&str; 2]| {
        let alchemy = it.over_alchemy.map_or("has none".to_owned(), cell);
        let ours = format!("{} {unit}", cell(ours));
        row(&[it.name, &ours, &alchemy, targets[0], &cell(it.over_hand), targets[1]]);
        rows.push(it);
    };
    macro_rules! workload {
        ($name:ident, $unit:literal, $per:expr, $targets:expr) => {{
            let [ours, alchemy, ecs, enums] =
                race([plain::$name, alchemy::$name, ecs::$name, enums::$name]);
            let by_hand = std::array::from_fn(|size| ecs[size].min(enums[size]));
            let (over_alchemy, over_hand) = (Some(ratio(alchemy, ours)), ratio(by_hand, ours));
            let ours = ratio(ours, SIZES.map($per).map(|per: usize| per as f64));
            report(Row { name: stringify!($name), over_alchemy, over_hand }, ours, $unit, $targets);
        }};
    }
    workload!(battle, "µs a tick", |_| 1000, ["10", "2"]);
    workload!(churn, "ns a lifetime", |n| n / 16, ["15", "2"]);
    workload!(update, "ns an effect", |n| 2 * n, ["5", "0.67"]);
    workload!(idle, "ns a tick", |_| 1, ["50", "10"]);
    workload!(query, "ns a question", |_| QUESTIONS, ["10", "0.8"]);

    let [ours, by_hand] = race([plain::snapshot, enums::snapshot]);
    let snapshot = Row { name: "snapshot", over_alchemy: None, over_hand: ratio(by_hand, ours) };
    report(snapshot, ours.map(|nanos| nanos / 1000.0), "µs", ["", "2, from 10,000 up"]);
    rows
}
