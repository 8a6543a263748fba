//! The script's orders, as calls on a real table.

use super::classes::*;
use super::{IS_ECS, Key};
use crate::property::script::*;
use crate::property::shared::*;
use effect_core::prelude::*;
use effect_core::{Configured, FromEntity, Select};
use std::collections::HashMap;
use std::sync::LazyLock;

pub struct Real {
    effects: Effects<Real>,
    /// An older table, for `clone_from` to overwrite.
    spare: Effects<Real>,
    pub director: Director,
    layout: u8,
    /// For each entity that the table has named, what it had then.
    mirror: HashMap<Key, Mirrored>,
}

type Mirrored = [bool; 4];

impl SavedWorld for Real {}

impl EffectWorld for Real {
    type Entity = Key;
    type Canvas = Vec<u64>;

    const EFFECTS_ARE_LOOKED_UP: bool = IS_ECS;

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }

    fn on_effects_changed(&mut self, entity: Key) {
        self.mirror.insert(entity, self.mirrored(entity));
    }
}

/// Evaluates `$body` with `$T` as the tag of that number.
macro_rules! with_tag {
    ($number:expr, $T:ident => $body:expr) => {
        with_tag!($number, $T => $body; 0 Tag0 1 Tag1 2 Tag2 3 Tag3 4 Tag4 5 Tag5 6 Frozen)
    };
    ($number:expr, any $T:ident => $body:expr) => {
        with_tag!($number, $T => $body; 0 Tag0 1 Tag1 2 Tag2 3 Tag3 4 Tag4 5 Tag5 6 Frozen 7 AnyActive)
    };
    ($number:expr, $T:ident => $body:expr; $($at:literal $tag:ident)*) => {
        match $number {
            $($at => { type $T = $tag; $body })*
            other => panic!("there is no tag {other}"),
        }
    };
}

/// Evaluates `$body` with `$effect` as a value of the class of that number.
macro_rules! with_class {
    ($number:expr, $value:expr, $effect:ident => $body:expr) => {
        with_class!($number, $effect => $body;
            0 Full($value), 1 Writer($value), 2 Ticker, 3 Heap($value.into()), 4 Joiner($value),
            5 Watcher, 6 Plain($value), 7 Inert0, 8 Inert1, 9 Inert2, 10 Inert3, 11 Inert4,
            12 Inert5, 13 Inert6, 14 Inert7)
    };
    ($number:expr, $effect:ident => $body:expr; $($at:literal $make:expr),*) => {
        match $number {
            $($at => { let $effect = $make; $body })*
            other => panic!("there is no class {other}"),
        }
    };
}

/// Every table numbers its instances alike, so one table's ids serve for all.
fn id_of(number: u64) -> EffectId {
    static IDS: LazyLock<Vec<EffectId>> = LazyLock::new(|| {
        let mut world = Real::new(Director::new(0), 0);
        let mut attach = |at| world.add_passive(world.key(at % MAX_ENTITIES), Inert0).id();
        (0..20_000).filter_map(|at| attach(at / 64)).collect()
    });
    IDS[number as usize - 1]
}

fn quarters(scale: u32) -> f64 {
    f64::from(scale) / 4.0
}

fn refused(refusal: Refusal) -> Outcome {
    match refusal {
        Refusal::Immune(_) => ("immune", 0),
        Refusal::Despawning => ("despawning", 0),
        Refusal::AtCap(cap) => ("at cap", cap.into()),
        Refusal::Cancelled => ("cancelled", 0),
        Refusal::Outranked(id) => ("outranked", id.get()),
        Refusal::ParentGone => ("parent gone", 0),
        Refusal::Gone => ("gone", 0),
        Refusal::InsideInterruptedEnd => ("inside end", 0),
        Refusal::NoPeriodic => ("no periodic", 0),
        Refusal::MixedClocks => ("mixed clocks", 0),
        other => panic!("the script gives no cause for {other:?}"),
    }
}

fn attached(attached: Attached) -> Outcome {
    match attached {
        Attached::Started(id) => ("started", id.get()),
        Attached::Merged(id) => ("merged", id.get()),
        Attached::Unchanged(id) => ("unchanged", id.get()),
        Attached::Refused(refusal) => refused(refusal),
    }
}

fn ids<'a>(instances: impl Iterator<Item = Instance<'a, Real>>) -> Vec<u64> {
    instances.map(|instance| instance.id().get()).collect()
}

impl Real {
    pub fn new(director: Director, layout: u8) -> Real {
        let (effects, spare) = (Effects::default(), Effects::new(60));
        let mut real = Real { effects, spare, director, layout, mirror: HashMap::new() };
        real.narrow();
        real
    }

    fn narrow(&mut self) {
        if IS_ECS {
            self.effects.mirror_only::<Frozen>();
            self.effects.mirror_only::<Tag2>();
            self.effects.mirror_only::<Ticker>();
            self.effects.mirror_only::<dyn Valued>();
        }
    }

    fn mirrored(&self, key: Key) -> Mirrored {
        let on = self.effects.on(key);
        [on.is_frozen(), on.has::<Tag2>(), on.has::<Ticker>(), on.has::<dyn Valued>()]
    }

    fn assert_mirrored(&self, key: Key) {
        let last_heard = self.mirror.get(&key).copied().unwrap_or_default();
        assert_eq!(last_heard, self.mirrored(key), "the mirror of {key:?} is out of date");
        let mut involved = self.effects.on(key).iter().flat_map(|it| [Some(key), it.source()]);
        assert!(involved.all(|key| key.is_none_or(|key| self.mirror.contains_key(&key))));
    }

    fn key(&self, index: usize) -> Key {
        Key::new(index, self.layout)
    }

    fn dress<T>(
        &self,
        mut it: Configured<T>,
        recipe: &Recipe,
        holder: Key,
    ) -> Configured<T, FromEntity<Key>> {
        macro_rules! given {
            ($($option:ident: $value:pat => $with:expr;)*) => {$(
                if let Some($value) = recipe.$option {
                    it = $with;
                }
            )*};
        }
        given! {
            parent: id => it.with_parent(id_of(id));
            period: time => it.with_period(time.span());
            decay: time => it.with_decay(time.span());
            linger: time => it.with_linger(time.span());
            stacking: rule => it.with_stacking(rule);
            template: id => it.with_template(id);
            tag: tag => with_tag!(tag, X => it.with_tag::<X>());
            group: tag => with_tag!(tag, X => it.with_group::<X>());
            immune: tag => with_tag!(tag, any X => it.with_immunity::<X>());
            suppress: tag => with_tag!(tag, any X => it.with_suppression::<X>());
            scale: scale => it.with_time_scale(quarters(scale));
            scale_others: (tag, scale) => match tag {
                Some(tag) => with_tag!(tag, X => it.with_tag_scaled::<X>(quarters(scale))),
                None => it.with_others_scaled(quarters(scale)),
            };
        }
        if recipe.priority != 0 {
            it = it.with_priority(recipe.priority);
        }
        let source = recipe.source.map_or(holder, |source| self.key(source));
        it.with_duration(recipe.duration.span()).with_stacks(recipe.stacks).with_source(source)
    }

    fn edit(&mut self, id: u64, edit: Edit) -> Outcome {
        let Some(mut cx) = self.effect_mut(id_of(id)) else { return ("gone", 0) };
        let mut change = Change::Made;
        match edit {
            Edit::Remove => cx.remove(),
            Edit::Finish => cx.finish(),
            Edit::Stacks(stacks) => cx.set_stacks(stacks),
            Edit::Duration(time) => change = cx.set_duration(time.span()),
            Edit::AddTag(tag) => change = with_tag!(tag, X => cx.add_tag::<X>()),
            Edit::RestartPeriod => cx.restart_period(),
            Edit::Retrigger => change = cx.retrigger(),
            Edit::Pause(true) => cx.pause(),
            Edit::Pause(false) => cx.resume(),
            Edit::Scale(scale) => change = cx.set_time_scale(quarters(scale)),
            Edit::Bump => {
                return ("bumped", cx.get_mut::<dyn Valued>().map(Valued::bump).is_some().into());
            }
        }
        if let Change::Refused(refusal) = change { refused(refusal) } else { DONE }
    }

    fn matching<X: Select>(&self, key: Key, _: Option<X>) -> (bool, Vec<u64>) {
        let on = self.effects.on(key);
        (on.has::<X>(), ids(on.matching::<X>()))
    }
}

impl Subject for Real {
    fn director(&mut self) -> &mut Director {
        &mut self.director
    }

    fn perform(&mut self, action: Action) -> Outcome {
        match action {
            Action::Attach(entity, recipe) => {
                let key = self.key(entity);
                return attached(with_class!(recipe.class, recipe.value, effect => {
                    let effect = self.dress(effect.configured(), &recipe, key);
                    match recipe.active {
                        true => self.set_active(key, effect),
                        false => self.add_passive(key, effect),
                    }
                }));
            }
            Action::Edit(id, edit) => return self.edit(id, edit),
            Action::Dispel { entity, tag, most, order } => {
                let key = self.key(entity);
                let count = with_tag!(tag, X => self.dispel_effects::<X>(key, most, order));
                return ("dispelled", count as u64);
            }
            Action::RemoveAll(entity) => self.remove_all_effects(self.key(entity)),
            Action::Despawn(entity) => self.despawn_with_effects(self.key(entity), move |world| {
                improvise(world, "freed", entity, [1, entity as u64, 0, 0]);
            }),
            Action::Hit(entity) => {
                let mut hit = Hit(0);
                self.run_hooks(self.key(entity), &mut hit);
                return ("was hit", hit.0);
            }
            Action::Aura(aura, in_range, recipe) => {
                let aura = id_of(aura);
                let owner = self.effects.instance(aura).map_or(self.key(0), |it| it.entity());
                let in_range: Vec<_> = in_range.into_iter().map(|index| self.key(index)).collect();
                with_class!(recipe.class, recipe.value, effect => {
                    let effect = self.dress(effect.configured(), &recipe, owner);
                    self.update_aura(aura, in_range, effect);
                });
            }
            Action::Copy { id, to, moving } => {
                let transfer = if moving { Self::move_effect } else { Self::copy_effect };
                return attached(transfer(self, id_of(id), self.key(to)));
            }
        }
        DONE
    }

    fn first_half(&mut self) {
        self.update_effects();
    }

    fn second_half(&mut self) {
        self.late_update_effects();
    }

    fn turn(&mut self, entity: usize, edge: TurnEdge) {
        match edge {
            TurnEdge::Start => self.start_effect_turn(self.key(entity)),
            TurnEdge::End => self.end_effect_turn(self.key(entity)),
        }
    }

    fn skip_turn(&mut self, entity: usize, tag: usize) {
        with_tag!(tag, X => self.skip_effect_turn::<X>(self.key(entity)));
    }

    fn ids_on(&self, entity: usize) -> Vec<u64> {
        ids(self.effects.on(self.key(entity)).iter())
    }

    fn sheet(&self, entity: usize) -> Sheet {
        let (key, on) = (self.key(entity), self.effects.on(self.key(entity)));
        self.assert_mirrored(key);
        let seen = |it: Instance<Real>| Seen {
            id: it.id().get(),
            value: it.get::<dyn Valued>().map_or(0, Valued::value),
            stacks: it.stacks(),
            source: it.source().map(|source| source.index()),
            remaining: it.remaining(),
            elapsed: it.elapsed_ticks(),
            scale: it.time_scale(),
            suppressed: it.is_suppressed(),
            stacking: it.stacking(),
            parents: it.parents().map(EffectId::get).collect(),
        };
        let classes =
            (0..CLASSES).map(|at| with_class!(at, 0_u64, it => self.matching(key, Some(it))));
        let tags = (0..=ANY_ACTIVE).map(|at| with_tag!(at, any X => self.matching::<X>(key, None)));
        Sheet {
            instances: on.iter().map(seen).collect(),
            matching: classes.chain(tags).collect(),
            active: on.active().map(|it| it.id().get()),
            frozen: on.is_frozen(),
            modified: on.modify(Might(0)).0,
        }
    }

    fn overview(&self) -> [Vec<u64>; 2] {
        let (all, mut drawn) = (ids(self.effects.iter()), Vec::new());
        assert_eq!(all.len(), self.effects.len());
        self.draw_effects(&mut drawn, 0.0);
        [all, drawn]
    }
}

impl Table for Real {
    fn record_events(&mut self) {
        self.effects.record_events(true);
    }

    fn swap_for(&mut self, snapshot: Snapshot) {
        let table = &self.effects;
        match snapshot {
            Snapshot::Clone => self.spare = table.clone(),
            Snapshot::CloneFrom => self.spare.clone_from(table),
            Snapshot::Json => {
                self.spare = serde_json::from_str(&serde_json::to_string(table).unwrap()).unwrap();
            }
            Snapshot::Binary => {
                self.spare = postcard::from_bytes(&postcard::to_allocvec(table).unwrap()).unwrap();
            }
        }
        assert_eq!(self.spare.checksum(), table.checksum(), "{snapshot:?}");
        std::mem::swap(&mut self.spare, &mut self.effects);
        self.narrow();
    }
}
