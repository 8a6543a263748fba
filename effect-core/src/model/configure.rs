//! Options as methods, for the attach site and for the attribute.

use super::class::{Class, Shape};
use super::id::EffectId;
use super::look::Look;
use super::span::{Exact, IntoSpan, Span, forever};
use super::spec::{Preset, Setting, Spec};
use super::stacking::Stacking;
use super::tag::{Tag, UnitTag};
use smallvec::SmallVec;
use std::sync::Arc;

/// An effect together with options that override those of its class. See [`Configure`].
#[derive(Clone, Debug)]
#[must_use = "options do nothing until the effect is attached"]
pub struct Configured<T, S = FromHolder> {
    pub(crate) effect: T,
    pub(crate) source: S,
    pub(crate) overrides: Overrides,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) duration: Option<Span>,
    pub(crate) stacks: Option<u32>,
    pub(crate) parent: Option<EffectId>,
    pub(crate) settings: Option<SmallVec<[Setting; 4]>>,
}

/// The source of an effect that names none: its holder.
#[derive(Clone, Copy, Debug)]
pub struct FromHolder;

/// The source given to [`Configure::with_source`].
#[derive(Clone, Copy, Debug)]
pub struct FromEntity<E>(E);

/// A source that suits a world whose entities are `E`.
#[diagnostic::on_unimplemented(message = "the source of this effect is not a `{E}`")]
pub trait SourceOf<E> {
    /// The source of an effect on `holder`, or `None` if it is gone.
    fn entity(&self, holder: E) -> Option<E>;
}

impl<E> SourceOf<E> for FromHolder {
    fn entity(&self, holder: E) -> Option<E> {
        Some(holder)
    }
}

impl<E: Copy> SourceOf<E> for FromEntity<E> {
    fn entity(&self, _holder: E) -> Option<E> {
        Some(self.0)
    }
}

#[diagnostic::do_not_recommend]
impl<E: Copy> SourceOf<E> for FromEntity<Option<E>> {
    fn entity(&self, _holder: E) -> Option<E> {
        self.0
    }
}

type Same<A> = Configured<<A as Configure>::Effect, <A as Configure>::Source>;

/// The options of `#[effect(...)]`, at the attach site: `Slow.with_duration(3.0).with_source(0)`.
///
/// Every effect has these methods. Values are checked when the effect is attached. A duration,
/// stacks, a source and up to four other options take no allocation; a look and a parent do.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an effect",
    note = "give it an `impl` block marked `#[effect(active)]` or `#[effect(passive)]`",
    note = "a catalog's template is attached with `apply_effect(entity, &template)`"
)]
pub trait Configure: Sized {
    /// What is being configured.
    type Effect;
    /// How its source is given.
    type Source;

    /// The effect with no further options.
    fn configured(self) -> Configured<Self::Effect, Self::Source>;

    /// How long it lasts. The default is [`forever`].
    #[inline]
    fn with_duration(self, duration: impl IntoSpan) -> Same<Self> {
        let mut this = self.configured();
        this.overrides.duration = Some(duration.into_span());
        this
    }

    /// How many stacks it brings. The default is 1.
    #[inline]
    fn with_stacks(self, stacks: u32) -> Same<Self> {
        let mut this = self.configured();
        this.overrides.stacks = Some(stacks);
        this
    }

    /// Who applies it. The default is its holder.
    ///
    /// It also takes an `Option`, in which `None` is a source that is gone, so that
    /// `with_source(cx.source())` passes one on.
    #[inline]
    fn with_source<E>(self, source: E) -> Configured<Self::Effect, FromEntity<E>> {
        let Configured { effect, overrides, .. } = self.configured();
        Configured { effect, source: FromEntity(source), overrides }
    }

    /// Ends it as [`Removed`](crate::End::Removed) when `parent` ends, on whichever entity.
    #[inline]
    fn with_parent(self, parent: EffectId) -> Same<Self> {
        let mut this = self.configured();
        this.overrides.parent = Some(parent);
        this
    }

    /// How often `periodic` runs.
    fn with_period(self, period: impl IntoSpan) -> Same<Self> {
        self.configured().set(Setting::Period(period.into_span()))
    }

    /// How often it loses a stack.
    fn with_decay(self, decay: impl IntoSpan) -> Same<Self> {
        self.configured().set(Setting::Decay(decay.into_span()))
    }

    /// How long it stays on an entity that has left the aura that gave it. See
    /// [`update_aura`](crate::EffectsExt::update_aura).
    fn with_linger(self, linger: impl IntoSpan) -> Same<Self> {
        self.configured().set(Setting::Linger(linger.into_span()))
    }

    /// What a second application does.
    fn with_stacking(self, stacking: Stacking) -> Same<Self> {
        self.configured().set(Setting::Stacking(stacking))
    }

    /// Makes it a status of its own: only instances of one template match each other.
    fn with_template(self, id: impl AsRef<str>) -> Same<Self> {
        self.configured().set(Setting::Template(id.as_ref().into()))
    }

    /// Carries the tag `X`, and all that it implies.
    fn with_tag<X: UnitTag>(self) -> Same<Self> {
        self.configured().set(Setting::Tag(X::tag_ref()))
    }

    /// Does not carry the tag `X`, even if another of its tags implies it.
    fn without_tag<X: UnitTag>(self) -> Same<Self> {
        self.configured().set(Setting::Without(X::tag_ref()))
    }

    /// Carries `X`, and ends the holder's other `X`s as [`Replaced`](crate::End::Replaced).
    fn with_group<X: UnitTag>(self) -> Same<Self> {
        self.configured().set(Setting::Group(X::tag_ref()))
    }

    /// Makes its holder refuse whatever would bring the tag `X`.
    fn with_immunity<X: Tag + ?Sized>(self) -> Same<Self> {
        self.configured().set(Setting::Immune(X::tag_ref()))
    }

    /// Rests the holder's other effects that carry `X`. See
    /// [`Instance::is_suppressed`](crate::Instance::is_suppressed).
    fn with_suppression<X: Tag + ?Sized>(self) -> Same<Self> {
        self.configured().set(Setting::Suppress(X::tag_ref()))
    }

    /// Its hold on the active slot: a newcomer of lower priority is refused. The default is 0.
    fn with_priority(self, priority: i32) -> Same<Self> {
        self.configured().set(Setting::Priority(priority))
    }

    /// How fast its own timers run, from 0 to [`MAX_TIME_SCALE`](crate::MAX_TIME_SCALE).
    fn with_time_scale(self, scale: impl Into<f64>) -> Same<Self> {
        self.configured().set(Setting::TimeScale(Exact(scale.into())))
    }

    /// Scales the time of the holder's other effects while it lasts; 0 pauses them.
    ///
    /// Scales multiply. An effect that scales all others is itself never scaled by another, so
    /// two hit-stops cannot hold each other for ever.
    fn with_others_scaled(self, scale: impl Into<f64>) -> Same<Self> {
        self.configured().set(Setting::ScaleOthers(None, Exact(scale.into())))
    }

    /// Scales the time of the holder's other effects that carry `X`, while it lasts.
    fn with_tag_scaled<X: Tag + ?Sized>(self, scale: impl Into<f64>) -> Same<Self> {
        self.configured().set(Setting::ScaleOthers(Some(X::tag_ref()), Exact(scale.into())))
    }

    /// How it is shown. What `look` leaves unset stays as it was.
    fn with_look(self, look: Look) -> Same<Self> {
        self.configured().set(Setting::Look(Arc::new(look)))
    }
}

#[diagnostic::do_not_recommend]
impl<C: Class> Configure for C {
    type Effect = C;
    type Source = FromHolder;

    #[inline]
    fn configured(self) -> Configured<C> {
        Configured::new(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T, S> Configure for Configured<T, S> {
    type Effect = T;
    type Source = S;

    #[inline]
    fn configured(self) -> Self {
        self
    }
}

impl<T> Configured<T> {
    #[inline]
    pub(crate) fn new(effect: T) -> Self {
        Configured { effect, source: FromHolder, overrides: Overrides::default() }
    }
}

impl<T, S> Configured<T, S> {
    fn set(mut self, setting: Setting) -> Self {
        self.overrides.settings.get_or_insert_default().push(setting);
        self
    }
}

impl Overrides {
    /// The options of a class whose attribute gives these.
    pub(crate) fn into_preset(self, shape: &Shape) -> Preset {
        let mut spec = Spec::of(shape);
        self.settings.iter().flatten().for_each(|setting| spec.apply(setting));
        let (duration, stacks) = (self.duration.unwrap_or(forever()), self.stacks.unwrap_or(1));
        Preset { spec: Arc::new(spec), duration, stacks }
    }
}
