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

const ROUNDS: usize = 5;

/// Each contender's best round. In a round all are measured in turn, so that a slow spell of the
/// machine cannot favour one.
fn best<T: Copy, const N: usize>(contenders: [T; N], measure: impl Fn(T) -> f64) -> [f64; N] {
    (0..ROUNDS).fold([f64::INFINITY; N], |best, _| {
        std::array::from_fn(|at| measure(contenders[at]).min(best[at]))
    })
}

/// The same at each size. A round covers every size, which spreads the rounds of the quick sizes
/// over more time than a slow spell lasts.
fn at_each_size<T: Copy, const N: usize>(
    contenders: [T; N],
    measure: impl Fn(T, usize) -> f64,
) -> [Figures; N] {
    let mut best = [[f64::INFINITY; _]; N];
    for _ in 0..ROUNDS {
        for (size, n) in spec::SIZES.into_iter().enumerate() {
            for (best, contender) in best.iter_mut().zip(contenders) {
                best[size] = measure(contender, n).min(best[size]);
            }
        }
    }
    best
}

/// Nanoseconds for each step, with every contender built afresh in each round.
fn race<const N: usize>(contenders: [Make; N]) -> [Figures; N] {
    at_each_size(contenders, |make, n| time(&mut *make(n)))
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
