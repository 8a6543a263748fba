//! Effects that are applied by copying their fields: passive classes, and a catalog's templates.

use super::attach::Request;
use super::describe::{Effect, class_of};
use crate::model::class::Passive;
use crate::model::configure::{Configured, SourceOf};
use crate::model::mark::Mark;
use crate::model::spec::Preset;
use crate::store::column::Payload;
use crate::table::bases::{Base, Bases};
use crate::table::class::ClassInfo;
use crate::table::effects::Effects;
use crate::table::world::EffectWorld;
use std::any::Any;

/// An effect with its type erased.
pub struct Lent<'a, W: EffectWorld> {
    /// What a table files its [`Base`] under.
    pub(crate) key: u64,
    pub(crate) fields: &'a dyn Any,
    pub(crate) origin: Origin<'a, W>,
}

pub(crate) enum Origin<'a, W: EffectWorld> {
    Class(fn() -> &'static ClassInfo<W>),
    #[cfg_attr(not(feature = "catalog"), expect(dead_code, reason = "only a catalog makes these"))]
    Template(&'static ClassInfo<W>, &'a Preset),
}

/// A passive class of the world `W`, or a `&Template<W>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a passive effect nor a `&Template` of the world `{W}`"
)]
pub trait Lend<W: EffectWorld> {
    fn lend(&self) -> Lent<'_, W>;
}

/// A `&Template`.
#[cfg(feature = "catalog")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `&Template`",
    note = "an effect that is made in code is attached with `add_passive` or `set_active`",
    note = "with options there is no `&`: `apply_effect(entity, template.with_source(caster))`"
)]
pub trait Authored {}

impl<W: EffectWorld, C: Effect<W> + Passive> Lend<W> for C {
    #[inline]
    fn lend(&self) -> Lent<'_, W> {
        let key = Bases::key(Mark::of::<C>(), false);
        Lent { key, fields: self, origin: Origin::Class(class_of::<W, C>) }
    }
}

impl<W: EffectWorld> Lent<'_, W> {
    #[inline]
    pub(super) fn base(&self, table: &mut Effects<W>) -> Base {
        table.bases.get(self.key).unwrap_or_else(|| {
            let (class, preset, active) = match self.origin {
                Origin::Class(class) => (class(), &class().preset, false),
                Origin::Template(class, preset) => (class, preset, preset.spec.active),
            };
            table.enrol(self.key, class, preset, active, &Payload::Copy(self.fields))
        })
    }
}

#[inline(always)]
pub(super) fn with_request<W: EffectWorld, R>(
    world: &mut W,
    holder: W::Entity,
    Configured { effect, source, overrides }: Configured<impl Lend<W>, impl SourceOf<W::Entity>>,
    then: impl FnOnce(&mut W, Request<W::Entity>, &dyn Any) -> R,
) -> R {
    world.flush_effect_commands();
    let lent = effect.lend();
    let base = lent.base(world.effects_mut());
    then(world, Request { base, source: source.entity(holder), overrides: &overrides }, lent.fields)
}
