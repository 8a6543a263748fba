//! Stat arithmetic whose result does not depend on the order of its terms.

use smallvec::SmallVec;

/// A number that modifiers change. Wrap it in a struct with `#[derive(Stat)]`.
///
/// It keeps its base and its terms apart until [`value`](Self::value), which works out
/// `(base + flat) * (100% + percents) * multipliers`, then applies overrides, then bounds.
/// The order in which terms arrive never changes the result, not even in its last bit.
///
/// ```
/// # use effect_core::Amount;
/// let mut speed = Amount::new(100.0);
/// speed.add(20.0).add_percent(30.0).add_percent(20.0);
/// speed.strongest_percent("slow", -50.0).strongest_percent("slow", -20.0);
/// assert_eq!(speed.value(), 120.0);
/// assert_eq!(speed.at_most(110.0).value(), 110.0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Amount {
    base: f32,
    /// Sorted, because float sums and products depend on their order.
    terms: SmallVec<[(Term, f32); 12]>,
    strongest: SmallVec<[(&'static str, Term, f32); 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Flat,
    Percent,
    Multiply,
    Set,
    AtLeast,
    AtMost,
}

impl Amount {
    /// An amount that nothing has modified.
    #[inline]
    pub fn new(base: f32) -> Self {
        Amount { base, ..Amount::default() }
    }

    /// The value before any modifier.
    pub fn base(&self) -> f32 {
        self.base
    }

    /// Adds to the base, before percents and multipliers.
    pub fn add(&mut self, flat: f32) -> &mut Self {
        self.push(Term::Flat, flat)
    }

    /// Adds a percentage: +30 and +20 make +50%. Their sum takes at most 100% away.
    pub fn add_percent(&mut self, percent: f32) -> &mut Self {
        self.push(Term::Percent, percent)
    }

    /// Multiplies: 1.3 and 1.2 make 1.56.
    pub fn multiply(&mut self, factor: f32) -> &mut Self {
        self.push(Term::Multiply, factor)
    }

    /// Like [`add`](Self::add), but within `group` only the term furthest from zero counts.
    pub fn strongest_flat(&mut self, group: &'static str, flat: f32) -> &mut Self {
        self.compete(group, Term::Flat, flat)
    }

    /// Like [`add_percent`](Self::add_percent), but within `group` only the term furthest from
    /// zero counts. Of two as far, the positive one does.
    pub fn strongest_percent(&mut self, group: &'static str, percent: f32) -> &mut Self {
        self.compete(group, Term::Percent, percent)
    }

    /// Overrides the base and all arithmetic. Of several overrides the lowest wins.
    pub fn set(&mut self, value: f32) -> &mut Self {
        self.push(Term::Set, value)
    }

    /// Bounds the result from below.
    pub fn at_least(&mut self, least: f32) -> &mut Self {
        self.push(Term::AtLeast, least)
    }

    /// Bounds the result from above. It wins over a lower bound that contradicts it.
    pub fn at_most(&mut self, most: f32) -> &mut Self {
        self.push(Term::AtMost, most)
    }

    /// Bounds the result on both sides.
    pub fn clamp(&mut self, least: f32, most: f32) -> &mut Self {
        self.at_least(least).at_most(most)
    }

    /// The modified value.
    pub fn value(&self) -> f32 {
        let (mut sum, mut percent, mut factor) = (f64::from(self.base), 100.0, 1.0);
        let (mut set, mut least, mut most) = (None, f32::NEG_INFINITY, f32::INFINITY);
        let winners = self.strongest.iter().map(|&(_, term, value)| (term, value));
        for (term, value) in self.terms.iter().copied().chain(winners) {
            match term {
                Term::Flat => sum += f64::from(value),
                Term::Percent => percent += f64::from(value),
                Term::Multiply => factor *= f64::from(value),
                Term::Set => set = set.or(Some(value)),
                Term::AtLeast => least = least.max(value),
                Term::AtMost => most = most.min(value),
            }
        }
        let value = set.unwrap_or((sum * percent.max(0.0) / 100.0 * factor) as f32);
        // Not `f32::max`, which would hide a NaN.
        let value = if value < least { least } else { value };
        if value > most { most } else { value }
    }

    fn push(&mut self, term: Term, value: f32) -> &mut Self {
        let at = self.terms.partition_point(|(_, other)| other.total_cmp(&value).is_lt());
        self.terms.insert(at, (term, value));
        self
    }

    fn compete(&mut self, group: &'static str, term: Term, value: f32) -> &mut Self {
        match self.strongest.binary_search_by_key(&(group, term), |&(group, term, _)| (group, term))
        {
            Err(at) => self.strongest.insert(at, (group, term, value)),
            Ok(at) => {
                let best = &mut self.strongest[at].2;
                if value.abs().total_cmp(&best.abs()).then(value.total_cmp(best)).is_gt() {
                    *best = value;
                }
            }
        }
        self
    }
}

impl From<f32> for Amount {
    fn from(base: f32) -> Self {
        Amount::new(base)
    }
}
