//! Every public operation, in absolute terms.

use super::{Outcome, cell, digits, heading, row};
use effect_benches::ours::{bulk, operations};
use effect_benches::spec::SIZES;
use effect_benches::time;

pub fn run() -> Outcome {
    heading("Operations on one entity", &["Operation", "ns"]);
    for operation in operations::ALL {
        row(&[operation.name, &cell(SIZES.map(|n| operation.time(n)))]);
    }

    heading("Operations in bulk", &["Operation", "Sizes", "µs"]);
    for (name, sizes, make) in bulk::ALL {
        let micros = sizes.map(|n| digits(time(&mut *make(n)) / 1000.0));
        row(&[name, &sizes.map(|n| n.to_string()).join(" / "), &micros.join(" / ")]);
    }
    Ok(())
}
