//! The tables.

pub mod features;
pub mod operations;
pub mod plot;
pub mod programs;
pub mod workloads;

use effect_benches::{Step, spec, time};

pub type Outcome = Result<(), Box<dyn std::error::Error>>;
pub type Report = fn() -> Outcome;

/// Makes a step for a number of units.
type Make = fn(usize) -> Step;

/// A figure for each of [`spec::SIZES`].
type Figures = [f64; spec::SIZES.len()];

/// Nanoseconds for each step: the best of three rounds, in each of which every contender is built
/// afresh and timed in turn, so that a slow spell of the machine cannot favour one.
fn race<const N: usize>(contenders: [Make; N]) -> [Figures; N] {
    let mut best = [[f64::INFINITY; _]; N];
    for (size, n) in spec::SIZES.into_iter().enumerate() {
        for _ in 0..3 {
            for (best, make) in best.iter_mut().zip(contenders) {
                best[size] = time(&mut *make(n)).min(best[size]);
            }
        }
    }
    best
}

fn ratio(above: Figures, below: Figures) -> Figures {
    std::array::from_fn(|size| above[size] / below[size])
}

/// A figure to two or three digits.
fn digits(figure: f64) -> String {
    match figure {
        ..0.995 => format!("{figure:.2}"),
        ..99.5 => format!("{figure:.1}"),
        _ => format!("{figure:.0}"),
    }
}

fn cell(figures: Figures) -> String {
    figures.map(digits).join(" / ")
}

fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}
