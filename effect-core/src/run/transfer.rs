//! Copying an instance to another entity.

use super::attach::apply;
use super::operation::operation;
use super::remove;
use crate::model::id::EffectId;
use crate::model::outcome::{Attached, End, Refusal};
use crate::model::span::{FINE, Length};
use crate::model::spec::Setting;
use crate::model::timing::{NEVER, Timing};
use crate::store::column::Payload;
use crate::store::listing::Application;
use crate::store::record::TurnCounts;
use crate::table::world::EffectWorld;

pub(super) fn copy<W: EffectWorld>(world: &mut W, id: EffectId, to: W::Entity) -> Attached {
    let table = world.effects_mut();
    let Some(slot) = table.store.listed(id) else { return Attached::Refused(Refusal::Gone) };
    let (record, old) = (*table.store.record(slot), table.store.state(slot));
    let fields = (table.class(slot).boxed)(&mut Payload::Copy(table.store.fields(&record)));
    let new = Application {
        entity: to,
        source: old.source.map(|source| if source == old.entity { to } else { source }),
        profile: table.store.vary(record.profile, &Setting::Resting(Default::default())),
        duration: match table.store.left(&record) {
            Length::Fine(left) => Length::Fine(left.max(1).next_multiple_of(FINE)),
            Length::Turns(left, clock) => Length::Turns(left.max(1), clock),
            Length::Forever => Length::Forever,
        },
        stacks: old.stacks,
        parent: None,
        aura: false,
    };
    let attached = apply(world, new, Ok(()), &mut Payload::Copy(&*fields));

    // The next pulse and decay come when they would have come.
    let store = &mut world.effects_mut().store;
    if let Attached::Started(copy) = attached
        && let Some(slot) = store.listed(copy)
    {
        let now = store.state(slot);
        let timing = store.timing(store.record(slot));
        let shifted = |moment: u64| match moment {
            NEVER => NEVER,
            _ => timing.elapsed + moment.saturating_sub(old.timing.elapsed),
        };
        let (pulse, decay) = (shifted(old.timing.pulse), shifted(old.timing.decay));
        store.set_timing(slot, Timing { pulse: pulse.max(1), decay, ..timing });
        let TurnCounts { pulse, decay, .. } = old.turns;
        store.set_turns(slot, TurnCounts { pulse, decay, ..now.turns });
    }
    attached
}

pub(super) fn move_to<W: EffectWorld>(world: &mut W, id: EffectId, to: W::Entity) -> Attached {
    if world.effects().instance(id).is_some_and(|instance| instance.entity() == to) {
        return Attached::Unchanged(id);
    }
    operation(world, |world| {
        let attached = copy(world, id, to);
        if let (Some(_), Some(original)) = (attached.id(), world.effects().store.listed(id)) {
            remove::end(world, original, End::Removed);
        }
        attached
    })
}
