use std::fmt;
use std::ops::RangeInclusive;

/// A value that parsed but makes no sense, with the place where it stands.
///
/// Every `problems` method returns all that it finds, so that a loader can report them together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The field, as it is written in a file and counted from the checked value: `burst.count`.
    pub path: String,
    /// What the value must be, and what it is.
    pub message: String,
}

impl Problem {
    /// The same problem, seen from a value that holds the checked one in `field`.
    #[must_use]
    pub fn under(self, field: &str) -> Self {
        Self { path: format!("{field}.{}", self.path), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.message)
    }
}

impl std::error::Error for Problem {}

/// Past this, an `f32` can no longer place a point to a hundredth of a unit.
pub(crate) const MAX_LENGTH: f32 = 100_000.0;

#[derive(Default)]
pub(crate) struct Checks(pub(crate) Vec<Problem>);

impl Checks {
    pub(crate) fn fail(&mut self, path: &str, message: String) {
        self.0.push(Problem { path: path.to_owned(), message });
    }

    pub(crate) fn within<T: PartialOrd + fmt::Display>(
        &mut self,
        path: &str,
        value: T,
        range: RangeInclusive<T>,
    ) {
        if !range.contains(&value) {
            self.fail(
                path,
                format!("must be from {} to {}, but is {value}", range.start(), range.end()),
            );
        }
    }

    pub(crate) fn positive(&mut self, path: &str, value: f32, max: f32) {
        if !(value > 0.0 && value <= max) {
            self.fail(path, format!("must be above 0 and at most {max}, but is {value}"));
        }
    }

    pub(crate) fn nested(&mut self, field: &str, problems: Vec<Problem>) {
        self.0.extend(problems.into_iter().map(|problem| problem.under(field)));
    }
}
