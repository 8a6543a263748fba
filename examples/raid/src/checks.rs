//! Checks of authored numbers, shared by the statuses and the encounter.

use std::ops::RangeInclusive;

use effect_core::prelude::*;
use effect_vfx::Problem;
use serde::{Deserialize, Serialize};

use crate::HZ;

/// The longest distance, and the highest speed, that a file may give.
pub(crate) const FAR: f32 = 1000.0;

/// What is wrong with `value`, if it is out of range or not a number.
pub(crate) fn outside(path: &str, value: f32, range: RangeInclusive<f32>) -> Option<Problem> {
    let (least, most) = (range.start(), range.end());
    problem(
        !range.contains(&value),
        path,
        &format!("must be from {least} to {most}, but is {value}"),
    )
}

pub(crate) fn problem(is_wrong: bool, path: &str, message: &str) -> Option<Problem> {
    is_wrong.then(|| Problem { path: path.to_owned(), message: message.to_owned() })
}

pub(crate) fn under(field: &str, found: Vec<Problem>) -> impl Iterator<Item = Problem> {
    found.into_iter().map(move |problem| problem.under(field))
}

/// Hands problems to the catalog, which finds their lines.
pub(crate) fn report(problems: &mut Problems, found: impl IntoIterator<Item = Problem>) {
    found.into_iter().for_each(|problem| problems.add(problem.path, problem.message));
}

/// A wait in ticks. It is written like a duration, but may be 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Span", into = "Span")]
pub(crate) struct Delay(u32);

impl Delay {
    pub(crate) fn ticks(self) -> u64 {
        self.0.into()
    }
}

impl TryFrom<Span> for Delay {
    type Error = String;

    fn try_from(span: Span) -> Result<Self, String> {
        let count = span.to_ticks(HZ).map(Delay);
        count.ok_or_else(|| format!("must be 0 or more seconds or ticks, but is {span}"))
    }
}

impl From<Delay> for Span {
    fn from(delay: Delay) -> Span {
        ticks(delay.0)
    }
}
