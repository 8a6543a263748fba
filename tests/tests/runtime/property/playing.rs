//! The script's orders, as carried out by the model: edits, ticks, turns and queries.

use super::item::*;
use super::model::Model;
use super::script::*;
use effect_core::prelude::*;

fn in_ticks(parts: i64) -> f32 {
    (parts as f64 / TICK as f64) as f32
}

impl Model {
    fn edit(&mut self, id: u64, edit: Edit) -> Outcome {
        let item = self[id];
        match edit {
            Edit::Remove => self.end(id, End::Removed),
            Edit::Finish => self.end(id, End::Finished),
            Edit::Stacks(stacks) => self.set_stacks(id, stacks, End::Removed),
            Edit::Duration(time) => self[id].left = Timer::of(Some(time)),
            Edit::AddTag(tag)
                if self.is_immune(item.entity, with_implied(Some(tag)) & !item.tags) =>
            {
                return ("immune", 0);
            }
            Edit::AddTag(tag) => {
                self[id].tags |= with_implied(Some(tag));
                self.rest_auras(id);
            }
            Edit::RestartPeriod => self[id].pulse = Timer::of(item.recipe.period),
            Edit::Retrigger if item.recipe.period.is_none() => return ("no periodic", 0),
            Edit::Retrigger => self.pulse(id),
            Edit::Pause(paused) => self[id].paused = paused,
            Edit::Scale(scale) => self[id].scale = scale,
            Edit::Bump => {
                let copied = self.running.iter().any(|it| it.id == id && it.writes);
                let bump = u64::from(has_fields(item.recipe.class) && !copied);
                self[id].value += bump;
                return ("bumped", bump);
            }
        }
        DONE
    }

    /// The instances of these classes, class by class.
    fn by_class(&self, classes: &[usize]) -> Vec<u64> {
        let all = self.all();
        let of = |&class| all.iter().copied().filter(move |&id| self[id].recipe.class == class);
        classes.iter().flat_map(of).collect()
    }

    fn sweep(&mut self, what: &'static str) {
        for id in self.by_class(&[WRITER, FULL, HEAP, TICKER]) {
            if self[id].share > 0 && self.is_awake(id) {
                self.invoke(id, what, None, in_ticks(self[id].share).to_bits().into());
                self.catch_up();
            }
        }
    }

    fn decay(&mut self, id: u64) {
        self.set_stacks(id, self[id].stacks - 1, End::Expired);
    }

    fn edge(&mut self, entity: usize, at_start: bool, only: Option<usize>) {
        let mut due = Vec::new();
        for id in self.all() {
            let Item { entity: holder, source, .. } = self[id];
            let concerned = holder == entity || source == Some(entity);
            if !concerned || self.rate(id) == 0 || (only.is_some() && !self[id].carries(only)) {
                continue;
            }
            let Item { pulse, decay, left, .. } = &mut self[id];
            for (step, timer) in [pulse, decay, left].into_iter().enumerate() {
                if let Timer::Turns(count, clock) = timer
                    && clock.at_start == at_start
                    && entity == source.filter(|_| clock.of_source).unwrap_or(holder)
                {
                    *count = count.saturating_sub(1);
                    due.extend((*count == 0).then_some((step, id)));
                }
            }
        }
        due.sort();
        for (step, id) in due {
            let item = self[id];
            if item.listed
                && matches!([item.pulse, item.decay, item.left][step], Timer::Turns(0, _))
            {
                self.call(|model| match step {
                    0 => {
                        model[id].pulse = Timer::of(item.recipe.period);
                        model.pulse(id);
                    }
                    1 => {
                        model[id].decay = Timer::of(item.recipe.decay);
                        model.decay(id);
                    }
                    _ => model.end(id, End::Expired),
                });
            }
        }
    }
}

impl Subject for Model {
    fn director(&mut self) -> &mut Director {
        &mut self.director
    }

    fn perform(&mut self, action: Action) -> Outcome {
        match action {
            Action::Attach(entity, recipe) => return self.apply(Item::new(entity, recipe)),
            Action::Edit(id, _) if !self.is_listed(id) => return ("gone", 0),
            Action::Edit(id, Edit::Bump) => return self.edit(id, Edit::Bump),
            Action::Edit(id, edit) => return self.call(|model| model.edit(id, edit)),
            Action::Dispel { entity, tag, most, order } => {
                let mut ids = self.select(entity, |_, item| item.carries(Some(tag)));
                if order == DispelOrder::Newest {
                    ids.reverse();
                }
                ids.truncate(most);
                return ("dispelled", self.end_each(ids, End::Removed));
            }
            Action::RemoveAll(entity) => _ = self.end_each(self.ids_on(entity), End::Removed),
            Action::Despawn(entity) if self.dying.contains(&entity) => {}
            Action::Despawn(entity) => {
                self.dying.push_back(entity);
                self.end_each(self.ids_on(entity), End::Despawned);
            }
            Action::Hit(entity) => {
                let mut sum = 0;
                self.raise(entity, "hit", &mut |model, id| {
                    sum = mix(sum, id);
                    model.invoke(id, "hit", None, 0);
                    true
                });
                return ("was hit", sum);
            }
            Action::Aura(aura, ..) if !self.is_listed(aura) => {}
            Action::Aura(aura, in_range, recipe) => self.update_aura(aura, in_range, recipe),
            Action::Copy { id, to, moving: false } => return self.copy(id, to),
            Action::Copy { id, to, .. } if self.is_listed(id) && self[id].entity == to => {
                return ("unchanged", id);
            }
            Action::Copy { id, to, .. } => {
                return self.call(|model| {
                    let outcome = model.copy(id, to);
                    if matches!(outcome.0, "started" | "merged" | "unchanged") && model[id].listed {
                        model.end(id, End::Removed);
                    }
                    outcome
                });
            }
        }
        DONE
    }

    fn first_half(&mut self) {
        for id in self.all() {
            let share = self.rate(id);
            let item = &mut self[id];
            (item.share, item.elapsed) = (share, item.elapsed + share);
            for timer in [&mut item.left, &mut item.pulse, &mut item.decay] {
                if let Timer::Parts(parts) = timer {
                    *parts -= share;
                }
            }
        }
        self.sweep("update");
        for id in self.all() {
            while self[id].is_due(self[id].pulse) {
                self[id].pulse = self[id].pulse.plus(Timer::of(self[id].recipe.period));
                self.pulse(id);
                self.catch_up();
            }
        }
    }

    fn second_half(&mut self) {
        self.sweep("late_update");
        for id in self.all() {
            while self[id].is_due(self[id].decay) {
                self[id].decay = self[id].decay.plus(Timer::of(self[id].recipe.decay));
                self.decay(id);
                self.catch_up();
            }
            if self[id].is_due(self[id].left) {
                self.end(id, End::Expired);
                self.catch_up();
            }
        }
    }

    fn turn(&mut self, entity: usize, edge: TurnEdge) {
        self.edge(entity, edge == TurnEdge::Start, None);
    }

    fn skip_turn(&mut self, entity: usize, tag: usize) {
        self.edge(entity, false, Some(tag));
    }

    fn ids_on(&self, entity: usize) -> Vec<u64> {
        self.lists[entity].clone()
    }

    fn sheet(&self, entity: usize) -> Sheet {
        let seen = |&id: &u64| Seen {
            id,
            value: self[id].value,
            stacks: self[id].stacks,
            source: self[id].source,
            remaining: self[id].left.rounded_up().span(),
            elapsed: (self[id].elapsed / TICK) as u32,
            scale: in_ticks(self.rate(id)),
            suppressed: !self.is_awake(id),
            stacking: self[id].rule,
            parents: self.parents(id).iter().map(|&(parent, _)| parent).collect(),
        };
        let mut matching = vec![Vec::new(); CLASSES + ANY_ACTIVE + 1];
        for &id in &self.lists[entity] {
            let shown = match self.suppressed(id) {
                0 => self[id].tags,
                tags => (tags & !(1 << FROZEN)) | (self[id].tags & 1 << ANY_ACTIVE),
            };
            matching[self[id].recipe.class].push(id);
            for tag in (0..=ANY_ACTIVE).filter(|tag| shown & 1 << tag != 0) {
                matching[CLASSES + tag].push(id);
            }
        }
        let modifiers = [&matching[JOINER][..], &matching[FULL]].concat();
        let awake = modifiers.into_iter().filter(|&id| self.is_awake(id));
        Sheet {
            instances: self.lists[entity].iter().map(seen).collect(),
            active: matching[CLASSES + ANY_ACTIVE].first().copied(),
            frozen: !matching[CLASSES + FROZEN].is_empty(),
            modified: awake.fold(0, |sum, id| mix(sum, id + self[id].value)),
            matching: matching.into_iter().map(|ids| (!ids.is_empty(), ids)).collect(),
        }
    }

    fn overview(&self) -> [Vec<u64>; 2] {
        [self.all(), self.by_class(&[FULL, TICKER])]
    }
}
