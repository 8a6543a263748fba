//! Combinations of a class and its options, worked out once and shared by their instances.

use super::lanes::Lanes;
use crate::model::Map;
use crate::model::class::Shape;
use crate::model::id::Location;
use crate::model::kind::EffectKind;
use crate::model::mark::{Mark, bit};
use crate::model::outcome::Refusal;
use crate::model::span::{FINE, Length, TurnClock};
use crate::model::spec::{Measured, Setting, Spec};
use crate::model::stacking::Stacking;
use crate::model::tag::{AnyActive, TagRef};
use smallvec::SmallVec;
use smol_str::SmolStr;
use std::ops::Index;
use std::sync::Arc;

/// A class with its options.
#[derive(Clone)]
pub(crate) struct Profile {
    /// What one instance adds to its holder's counts, and to its summary.
    pub(crate) counts: u64,
    pub(super) summary: u64,
    /// A Bloom filter of `marks`.
    bits: u64,
    pub(crate) column: u32,
    /// Instances match when they are of one family: the same class, template and slot.
    pub(crate) family: u32,
    /// The period, if it is a whole number of ticks; otherwise 0.
    pub(super) whole_period: u32,
    /// Its instances need nothing beyond their record to keep time.
    pub(super) simple: bool,
    /// It is simple and valid, its family has only the default stacking rule, and it brings no
    /// group, suppression, time scale or hook on a built-in event to its holder.
    pub(super) plain: bool,
    pub(super) has_values: bool,
    pub(crate) has_start: bool,
    pub(crate) has_end: bool,
    pub(super) has_rows: bool,
    resting: bool,
    /// Which turns the duration, the decay and the period count.
    pub(crate) clocks: [Option<TurnClock>; 3],
    /// Some span counts the source's turns.
    pub(super) follows_source: bool,
    pub(crate) shape: &'static Shape,
    pub(super) marks: SmallVec<[Mark; 4]>,
    pub(crate) kind: Arc<EffectKind>,
    pub(crate) measured: Measured,
    /// Why no instance of it can be attached.
    pub(crate) refusal: Option<Refusal>,
    pub(crate) spec: Arc<Spec>,
    /// The checksum of the class and options, once it has been asked for.
    #[cfg(feature = "serde")]
    pub(crate) hash: std::sync::OnceLock<u64>,
}

impl Profile {
    fn new(column: u32, family: u32, shape: &'static Shape, spec: Arc<Spec>, hz: u32) -> Profile {
        let outcome = spec.measure(shape, hz);
        let unset =
            Measured { period: Length::Forever, decay: Length::Forever, linger: None, rate: FINE };
        let measured = outcome.unwrap_or(unset);
        let whole_period = measured.period.fine().filter(|fine| fine % FINE == 0);
        let clocks = [spec.clock, measured.decay.clock(), measured.period.clock()];
        let simple = (whole_period.is_some() || measured.period == Length::Forever)
            && measured.decay == Length::Forever
            && measured.rate == FINE
            && spec.clock.is_none();
        let carried = spec.carried(shape);
        let marks = marks_of(shape, &spec, &carried, clocks);
        Profile {
            counts: 0,
            summary: 0,
            bits: marks.iter().fold(0, |bits, mark| bits | mark.bit()),
            column,
            family,
            whole_period: whole_period.map_or(0, |fine| (fine / FINE) as u32),
            simple,
            plain: simple
                && outcome.is_ok()
                && spec.groups.is_empty()
                && !influences(&spec)
                && !shape.listens.contains(&Mark::WATCHES),
            has_values: !shape.unit,
            has_start: shape.has_start,
            has_end: shape.has_end,
            resting: !spec.resting.is_empty(),
            has_rows: shape.swept || !shape.unit,
            clocks,
            follows_source: clocks.iter().flatten().any(|clock| clock.of_source),
            shape,
            marks,
            kind: Arc::new(EffectKind { shape, spec: spec.clone(), carried }),
            measured,
            refusal: outcome.err(),
            #[cfg(feature = "serde")]
            hash: Default::default(),
            spec,
        }
    }

    /// Whether it has the mark now. A resting tag does not count.
    #[inline]
    pub(crate) fn has(&self, mark: Mark) -> bool {
        self.bits & mark.bit() != 0 && self.marks.contains(&mark)
    }

    /// `bits` is the Bloom filter of `marks`.
    #[inline(always)]
    pub(crate) fn has_any(&self, marks: &[Mark], bits: u64) -> bool {
        self.bits & bits != 0 && self.marks.iter().any(|mark| marks.contains(mark))
    }

    /// Whether it is the class, or carries the tag, resting or not.
    #[inline]
    pub(crate) fn carries(&self, mark: Mark) -> bool {
        self.has(mark) || self.has(mark.resting())
    }

    #[inline]
    pub(crate) fn is_resting(&self) -> bool {
        self.resting
    }

    /// The marks that queries ask for, and that are therefore worth a lane.
    pub(super) fn askable(&self) -> impl Iterator<Item = Mark> {
        std::iter::once(self.shape.mark).chain(self.kind.carried.iter().map(|tag| tag.mark()))
    }
}

/// Whether an instance changes how its holder's other instances run.
pub(super) fn influences(spec: &Spec) -> bool {
    !spec.suppress.is_empty() || !spec.scale_others.is_empty()
}

fn marks_of(
    shape: &Shape,
    spec: &Spec,
    carried: &[TagRef],
    clocks: [Option<TurnClock>; 3],
) -> SmallVec<[Mark; 4]> {
    let awake = spec.resting.is_empty();
    let mut marks = SmallVec::from_slice(&[shape.mark]);
    marks.extend(carried.iter().map(|&tag| {
        let stays = tag.is::<AnyActive>() || (spec.resting.contains(&tag) && !tag.is_lock());
        if awake || stays { tag.mark() } else { tag.mark().resting() }
    }));
    if awake {
        marks.extend_from_slice(&shape.listens);
        marks.extend(spec.immune.iter().map(|tag| tag.mark().immune()));
    }
    marks.extend(spec.suppress.iter().map(|tag| tag.mark().suppressing()));
    let kinds = [
        (Mark::IMMUNE, awake && !spec.immune.is_empty()),
        (Mark::SUPPRESS, !spec.suppress.is_empty()),
        (Mark::SCALES, !spec.scale_others.is_empty()),
        (Mark::TURN_STARTS, clocks.iter().flatten().any(|clock| clock.at_start)),
        (Mark::TURN_ENDS, clocks.iter().flatten().any(|clock| !clock.at_start)),
    ];
    marks.extend(kinds.into_iter().filter_map(|(mark, is)| is.then_some(mark)));
    marks
}

/// The class of an instance that is gone.
static GONE: Shape = Shape {
    name: "(ended)",
    location: Location::here(),
    mark: Mark(0),
    order: 0,
    traits: Vec::new(),
    listens: Vec::new(),
    swept: false,
    unit: true,
    has_start: false,
    has_end: false,
    has_periodic: false,
    has_reapply: false,
};

/// Every profile that has been asked for since the last rebuild. Profile 0 is that of [`GONE`].
#[derive(Clone)]
pub(crate) struct Profiles {
    all: Vec<Profile>,
    by_spec: Map<(u32, Arc<Spec>), u32>,
    /// By the address of a spec, which the entry keeps alive. It spares a template a deep hash.
    by_address: Map<(u32, usize), (u32, Arc<Spec>)>,
    /// For each profile, where one more setting leads. A second attach with the same options
    /// follows these and builds nothing.
    variants: Vec<Map<Setting, u32>>,
    families: Map<(u32, bool, Option<SmolStr>), u32>,
    /// For each family, whether any profile of it has a stacking rule that needs its matches.
    contested: Vec<bool>,
    entries: usize,
}

impl Profiles {
    pub(super) fn new() -> Self {
        let mut gone = Profile::new(u32::MAX, 0, &GONE, Arc::default(), 1);
        gone.marks.clear();
        Profiles {
            all: vec![gone],
            by_spec: Map::default(),
            by_address: Map::default(),
            variants: vec![Map::default()],
            families: Map::default(),
            contested: vec![false],
            entries: 0,
        }
    }

    #[inline]
    pub(super) fn as_slice(&self) -> &[Profile] {
        &self.all
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// A measure of the memory in use.
    pub(super) fn entries(&self) -> usize {
        self.entries
    }

    #[inline]
    pub(crate) fn is_contested(&self, profile: &Profile) -> bool {
        self.contested[profile.family as usize]
    }

    #[inline]
    pub(super) fn variant(&self, base: u32, setting: &Setting) -> Option<u32> {
        self.variants[base as usize].get(setting).copied()
    }

    #[cold]
    pub(super) fn add_variant(
        &mut self,
        base: u32,
        setting: &Setting,
        lanes: &mut Lanes,
        hz: u32,
    ) -> u32 {
        let mut spec = Spec::clone(&self[base].spec);
        spec.apply(setting);
        let variant = self.intern(self[base].column, self[base].shape, Arc::new(spec), lanes, hz);
        self.variants[base as usize].insert(setting.clone(), variant);
        self.entries += 1;
        variant
    }

    #[inline]
    pub(super) fn known(&self, column: u32, spec: &Arc<Spec>) -> Option<u32> {
        self.by_address.get(&(column, Arc::as_ptr(spec).addr())).map(|known| known.0)
    }

    #[cold]
    pub(super) fn add(
        &mut self,
        column: u32,
        shape: &'static Shape,
        spec: &Arc<Spec>,
        lanes: &mut Lanes,
        hz: u32,
    ) -> u32 {
        let profile = self.intern(column, shape, spec.clone(), lanes, hz);
        self.by_address.insert((column, Arc::as_ptr(spec).addr()), (profile, spec.clone()));
        self.entries += 1;
        profile
    }

    fn intern(
        &mut self,
        column: u32,
        shape: &'static Shape,
        spec: Arc<Spec>,
        lanes: &mut Lanes,
        hz: u32,
    ) -> u32 {
        *self.by_spec.entry((column, spec.clone())).or_insert_with(|| {
            let kin = (column, spec.active, spec.template.clone());
            let family = *self.families.entry(kin).or_insert(self.contested.len() as u32);
            let has_kin = family as usize != self.contested.len();
            self.contested.extend((!has_kin).then_some(false));
            let contested = &mut self.contested[family as usize];
            if spec.stacking != Stacking::separate()
                && !std::mem::replace(contested, true)
                && has_kin
            {
                self.all.iter_mut().for_each(|other| other.plain &= other.family != family);
            }

            let mut profile = Profile::new(column, family, shape, spec, hz);
            profile.plain &= !*contested;
            profile.askable().for_each(|mark| lanes.claim(mark));
            for &mark in &profile.marks {
                match lanes.mask(mark) {
                    Some(mask) => profile.counts |= mask / 0xf,
                    None => profile.summary |= mark.bit(),
                }
            }
            if !shape.listens.is_empty() && !profile.resting {
                profile.summary |= bit::LISTENS;
            }
            self.all.push(profile);
            self.variants.push(Map::default());
            self.all.len() as u32 - 1
        })
    }
}

impl Index<u32> for Profiles {
    type Output = Profile;

    #[inline]
    fn index(&self, profile: u32) -> &Profile {
        &self.all[profile as usize]
    }
}
