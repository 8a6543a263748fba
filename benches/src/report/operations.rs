//! Every public operation, in absolute terms.

use super::{Outcome, at_each_size, best, cell, digits, heading, row};
use effect_benches::ours::{bulk, operations};
use effect_benches::time;

pub fn run() -> Outcome {
    heading("Operations on one entity", &["Operation", "ns"]);
    for &operation in operations::ALL {
        let [nanos] = at_each_size([operation], operations::Operation::time);
        row(&[operation.name, &cell(nanos)]);
    }

    heading("Operations in bulk", &["Operation", "Sizes", "µs"]);
    for (name, sizes, make) in bulk::ALL {
        let micros = sizes.map(|n| digits(best([make], |make| time(&mut *make(n)))[0] / 1000.0));
        row(&[name, &sizes.map(|n| n.to_string()).join(" / "), &micros.join(" / ")]);
    }
    Ok(())
}
