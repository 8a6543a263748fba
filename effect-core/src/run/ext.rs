//! The methods that a world gains.

use super::attach::attach_class;
use super::cx::Cx;
use super::describe::Effect;
use super::events::EffectEvent;
use super::lend::{Lend, with_request};
use super::remove::DispelOrder;
use super::turns::{TurnCursor, TurnEdge};
use super::{aura, hooks, merge, remove, take, tick, transfer, turns};
use crate::model::class::{Active, Passive};
use crate::model::configure::{Configure, SourceOf};
use crate::model::id::EffectId;
use crate::model::mark::Mark;
use crate::model::outcome::{Attached, End};
use crate::model::tag::Select;
use crate::store::column::Payload;
use crate::table::draw::DrawPass;
use crate::table::effects::Effects;
use crate::table::rekey::MoveError;
use crate::table::world::EffectWorld;

/// Everything that can run a callback. Every [`EffectWorld`] has these methods.
///
/// All but those that tick or turn may be called from callbacks, on any entity. The table always
/// changes at once; only callbacks ever wait. Attaching and removing one instance take amortised
/// constant time, and in a steady state allocate nothing.
pub trait EffectsExt: EffectWorld {
    /// Puts an effect in the entity's one active slot.
    ///
    /// What was there ends as [`End::Displaced`], then the newcomer is listed with its tags, then
    /// its `start` runs.
    #[inline]
    fn set_active<A>(&mut self, entity: Self::Entity, effect: A) -> Attached
    where
        A: Configure<Effect: Effect<Self> + Active, Source: SourceOf<Self::Entity>>,
    {
        attach_class(self, entity, effect.configured(), true)
    }

    /// Adds an effect beside the entity's others, under its [`Stacking`](crate::Stacking) rule.
    #[inline]
    fn add_passive<A>(&mut self, entity: Self::Entity, effect: A) -> Attached
    where
        A: Configure<Effect: Effect<Self> + Passive, Source: SourceOf<Self::Entity>>,
    {
        attach_class(self, entity, effect.configured(), false)
    }

    /// Applies a catalog's template, in the slot that it names: `apply_effect(e, &template)`, or
    /// `apply_effect(e, template.with_source(caster))`.
    ///
    /// The instance gets a clone of the template's fields, and is like any other from then on.
    #[cfg(feature = "catalog")]
    #[inline]
    fn apply_effect<A>(&mut self, entity: Self::Entity, template: A) -> Attached
    where
        A: Configure<Effect: super::lend::Authored + Lend<Self>, Source: SourceOf<Self::Entity>>,
    {
        let crate::model::configure::Configured { effect, source, overrides } =
            template.configured();
        let lent = effect.lend();
        let fields = &mut Payload::Copy(lent.fields);
        super::attach::attach_keyed(
            self,
            entity,
            lent.key,
            source,
            overrides,
            fields,
            |table, _| lent.base(table),
        )
    }

    /// Brings the count of a passive effect, or of a template, to `stacks`.
    ///
    /// If the entity has no match, this is a full application of that many stacks. Otherwise it is
    /// [`Cx::set_stacks`] on the oldest match, and returns `Merged` or `Unchanged`. Zero with no
    /// match is [`Refusal::Gone`](crate::Refusal::Gone).
    fn set_effect_stacks<A>(&mut self, entity: Self::Entity, effect: A, stacks: u32) -> Attached
    where
        A: Configure<Effect: Lend<Self>, Source: SourceOf<Self::Entity>>,
    {
        with_request(self, entity, effect.with_stacks(stacks), |world, request, fields| {
            merge::set_or_attach(world, entity, request, &mut Payload::Copy(fields))
        })
    }

    /// A handle for changing the instance, if it is live.
    fn effect_mut(&mut self, id: EffectId) -> Option<Cx<'_, Self>> {
        Cx::outside(self, id)
    }

    /// Ends the entity's oldest `X` as [`End::Removed`]. Returns whether there was one.
    fn remove_effect<X: Select + ?Sized>(&mut self, entity: Self::Entity) -> bool {
        self.dispel_effects::<X>(entity, 1, DispelOrder::Oldest) == 1
    }

    /// Ends every `X` that the entity has now, oldest first, and counts them.
    fn remove_matching_effects<X: Select + ?Sized>(&mut self, entity: Self::Entity) -> usize {
        self.dispel_effects::<X>(entity, usize::MAX, DispelOrder::Oldest)
    }

    /// Ends up to `most` of the entity's `X`s as [`End::Removed`], and counts them. Like the other
    /// removals, it finds suppressed effects too.
    fn dispel_effects<X: Select + ?Sized>(
        &mut self,
        entity: Self::Entity,
        most: usize,
        order: DispelOrder,
    ) -> usize {
        self.flush_effect_commands();
        remove::dispel(self, entity, Mark::of::<X>(), most, order)
    }

    /// Ends every effect that the entity has now as [`End::Removed`], oldest first.
    fn remove_all_effects(&mut self, entity: Self::Entity) {
        self.flush_effect_commands();
        remove::end_all(self, entity, End::Removed);
    }

    /// Ends the entity's effects as [`End::Despawned`], and then lets the game free it.
    ///
    /// `free` runs once no callback is running, so nothing meets a freed entity; that is why it
    /// must own what it captures (`move |game| ...`). Until then the entity refuses new effects
    /// and a second despawn does nothing. From then on the table holds nothing of it, its key may
    /// be reused, and `source()` is `None` on the effects that it applied.
    fn despawn_with_effects(
        &mut self,
        entity: Self::Entity,
        free: impl FnOnce(&mut Self) + Send + Sync + 'static,
    ) {
        self.flush_effect_commands();
        remove::despawn(self, entity, Box::new(free));
    }

    /// Applies a copy of an instance to another entity: its fields, options, stacks, time left and
    /// pulse phase, but not its links. It is an application like any other, with its own `start`.
    /// The source stays, unless that was the old holder, which the new one replaces.
    fn copy_effect(&mut self, id: EffectId, to: Self::Entity) -> Attached {
        self.flush_effect_commands();
        transfer::copy(self, id, to)
    }

    /// [`copy_effect`](Self::copy_effect), and then, unless it was refused, ends the original as
    /// [`End::Removed`].
    fn move_effect(&mut self, id: EffectId, to: Self::Entity) -> Attached {
        self.flush_effect_commands();
        transfer::move_to(self, id, to)
    }

    /// Lifts all of an entity's effects into a table of their own, with no `end`, for
    /// [`put_effects`](Self::put_effects) to add to another world. Call it in place of
    /// `despawn_with_effects`.
    ///
    /// Links to other entities cannot travel: a child that loses its last parent so, on either
    /// side, ends here as [`Removed`](End::Removed). What the entity applied to others stays, and
    /// its source is gone.
    ///
    /// # Panics
    /// Inside a callback, or in the middle of a tick.
    #[must_use = "these effects have not ended; put them in another table"]
    #[track_caller]
    fn take_effects(&mut self, entity: Self::Entity) -> Effects<Self> {
        self.flush_effect_commands();
        take::take(self, entity)
    }

    /// Adds what [`take_effects`](Self::take_effects) took from another table. Timers
    /// go on from where they were, whatever this table's clock reads. No callback or hook runs.
    ///
    /// `map` gives the key here of the holder and of each source; a source with none is gone. The
    /// instances get new ids, which are returned as (old, new) in attach order.
    ///
    /// # Errors
    /// If the tick rates differ, the holder has no key or holds effects here already, or two
    /// entities are given one key. Nothing has then changed.
    ///
    /// # Panics
    /// Inside a callback, or if either table is in the middle of a tick.
    #[track_caller]
    fn put_effects(
        &mut self,
        taken: &Effects<Self>,
        map: impl FnMut(Self::Entity) -> Option<Self::Entity>,
    ) -> Result<Vec<(EffectId, EffectId)>, MoveError<Self::Entity>> {
        take::put(self, taken, map)
    }

    /// Keeps `effect` on exactly the entities `in_range`, as children of the instance `aura`.
    ///
    /// Call it whenever range may have changed, such as from the aura's `update`. Those who have
    /// left lose the effect, after its [linger](Configure::with_linger) if it has one; all lose it
    /// at once when the aura ends. Its source is the aura's holder unless given. The time taken
    /// follows the number in range.
    ///
    /// When the aura is suppressed everyone leaves it, and calls find nobody in range.
    ///
    /// Where two auras overlap, `separate` gives two instances, and `merge` one that holds the
    /// stacks of both. Under `replace`, a group or a cap, the one that came first stays, and the
    /// other takes over at its first update after that has gone.
    fn update_aura<A>(
        &mut self,
        aura: EffectId,
        in_range: impl IntoIterator<Item = Self::Entity>,
        effect: A,
    ) where
        A: Configure<Effect: Lend<Self>, Source: SourceOf<Self::Entity>>,
    {
        let Some(owner) = self.effects().instance(aura).map(|it| it.entity()) else { return };
        with_request(self, owner, effect.configured(), |world, request, fields| {
            aura::update(world, aura, owner, &mut in_range.into_iter(), request, fields);
        });
    }

    /// Passes `event` through the entity's `#[hook]`s on its type, by priority and then in attach
    /// order. It allocates only past 32 hooks.
    #[inline]
    fn run_hooks<E: EffectEvent>(&mut self, entity: Self::Entity, event: &mut E) {
        self.flush_effect_commands();
        hooks::raise(self, entity, event);
    }

    /// Runs one tick: `update`s, due `periodic`s, the game's own `step`, `late_update`s, expiries.
    ///
    /// Its cost follows the instances that have an update or are due, not those that only wait.
    ///
    /// # Panics
    /// Inside a callback, or inside another tick.
    #[inline]
    #[track_caller]
    fn tick_effects<R>(&mut self, step: impl FnOnce(&mut Self) -> R) -> R {
        tick::whole(self, step)
    }

    /// The half of [`tick_effects`](Self::tick_effects) that comes before the game's step.
    ///
    /// # Panics
    /// Inside a callback, or if the last tick has not ended.
    #[track_caller]
    fn update_effects(&mut self) {
        tick::first_half(self);
    }

    /// The half of [`tick_effects`](Self::tick_effects) that comes after the game's step.
    ///
    /// # Panics
    /// Inside a callback, or if no tick has begun.
    #[track_caller]
    fn late_update_effects(&mut self) {
        tick::second_half(self);
    }

    /// Runs every `draw`, in the order of `update`.
    fn draw_effects(&self, canvas: &mut Self::Canvas, alpha: f32) {
        let (table, mut pass) = (self.effects(), DrawPass { world: self, canvas, alpha });
        for &column in &table.store.columns.busy {
            if let Some(draw) = &table.classes[column as usize].draw {
                draw(&mut pass, column);
            }
        }
    }

    /// Starts the entity's turn: pulses, then decay, then expiry, for the spans that count it.
    ///
    /// # Panics
    /// Inside a callback, as do the other methods on turns.
    #[track_caller]
    fn start_effect_turn(&mut self, entity: Self::Entity) {
        turns::run(self, entity, TurnEdge::Start, None);
    }

    /// Ends the entity's turn: pulses, then decay, then expiry, for the spans that count it.
    #[track_caller]
    fn end_effect_turn(&mut self, entity: Self::Entity) {
        turns::run(self, entity, TurnEdge::End, None);
    }

    /// A turn end that ages only `X`, for a turn that `X` made the entity skip.
    #[track_caller]
    fn skip_effect_turn<X: Select + ?Sized>(&mut self, entity: Self::Entity) {
        turns::run(self, entity, TurnEdge::End, Some(Mark::of::<X>()));
    }

    /// Begins a turn edge that can wait half-way, as for a player's choice.
    ///
    /// This counts the edge and captures what has come due. Nothing runs until
    /// [`step_effect_turn`](Self::step_effect_turn).
    #[track_caller]
    fn begin_effect_turn(&mut self, entity: Self::Entity, edge: TurnEdge) -> TurnCursor {
        let mut cursor = TurnCursor::default();
        self.flush_effect_commands();
        self.effects_mut().begin_turn(entity, edge, None, &mut cursor);
        cursor
    }

    /// Runs the cursor's next pulse, decay or expiry, passing over what has since been removed or
    /// refreshed. Returns false if there was none left.
    #[track_caller]
    fn step_effect_turn(&mut self, cursor: &mut TurnCursor) -> bool {
        turns::step(self, cursor)
    }
}

impl<W: EffectWorld> EffectsExt for W {}
