//! The rules, written the slow and obvious way: callbacks, what waits for them, and endings.

use super::item::*;
use super::script::*;
use effect_core::StackingMode;
use effect_core::prelude::*;
use std::collections::{BTreeMap, VecDeque};

#[derive(Clone, Copy)]
pub enum Job {
    Start,
    Periodic,
    Reapply(u64),
    Counted(u32, u32),
    Rest,
    End(End),
}

pub struct Running {
    pub id: u64,
    pub what: &'static str,
    pub writes: bool,
    pub detail: u64,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub stacks: u32,
    pub aura: bool,
    pub lingering: bool,
}

pub struct Model {
    pub director: Director,
    /// Every instance there has been, by id.
    pub items: Vec<Item>,
    /// The listed ids of each entity.
    pub lists: Vec<Vec<u64>>,
    /// By parent and child.
    pub links: BTreeMap<(u64, u64), Link>,
    pub running: Vec<Running>,
    pub waiting: VecDeque<(u64, Job)>,
    pub dying: VecDeque<usize>,
    open_calls: u32,
    catching_up: bool,
}

impl std::ops::Index<u64> for Model {
    type Output = Item;

    fn index(&self, id: u64) -> &Item {
        &self.items[id as usize - 1]
    }
}

impl std::ops::IndexMut<u64> for Model {
    fn index_mut(&mut self, id: u64) -> &mut Item {
        &mut self.items[id as usize - 1]
    }
}

impl Model {
    pub fn new(director: Director) -> Model {
        Model {
            director,
            items: Vec::new(),
            lists: vec![Vec::new(); MAX_ENTITIES],
            links: BTreeMap::new(),
            running: Vec::new(),
            waiting: VecDeque::new(),
            dying: VecDeque::new(),
            open_calls: 0,
            catching_up: false,
        }
    }

    pub fn is_listed(&self, id: u64) -> bool {
        self.items.get(id as usize - 1).is_some_and(|item| item.listed)
    }

    pub fn all(&self) -> Vec<u64> {
        let mut all = self.lists.concat();
        all.sort();
        all
    }

    pub fn select(&self, entity: usize, wanted: impl Fn(u64, &Item) -> bool) -> Vec<u64> {
        self.lists[entity].iter().copied().filter(|&id| wanted(id, &self[id])).collect()
    }

    /// Those of its tags that another instance suppresses.
    pub fn suppressed(&self, id: u64) -> u8 {
        let (item, mut tags) = (&self[id], 0);
        if item.tags != 0 {
            for &other in self.lists[item.entity].iter().filter(|&&other| other != id) {
                tags |= bit(self[other].recipe.suppress);
            }
        }
        tags & item.tags
    }

    pub fn is_awake(&self, id: u64) -> bool {
        self[id].listed && self.suppressed(id) == 0
    }

    /// Parts of a tick for each tick.
    pub fn rate(&self, id: u64) -> i64 {
        let item = &self[id];
        let own = if item.paused { 0 } else { TICK * i64::from(item.scale) / 4 };
        let mut scales = Vec::new();
        for &other in &self.lists[item.entity] {
            if let Some((tag, scale)) = self[other].recipe.scale_others
                && (other != id && self.is_awake(other))
                && (tag.is_none() || item.carries(tag))
                && !matches!(item.recipe.scale_others, Some((None, _)))
            {
                scales.push(i64::from(scale));
            }
        }
        scales.sort();
        scales.into_iter().fold(own, |rate, scale| (rate * scale / 4).min(100 * TICK))
    }

    pub fn parents(&self, id: u64) -> Vec<(u64, Link)> {
        self.links.iter().filter(|(key, _)| key.1 == id).map(|(key, &link)| (key.0, link)).collect()
    }

    pub fn children(&self, id: u64) -> Vec<(u64, Link)> {
        self.links.range((id, 0)..(id + 1, 0)).map(|(key, &link)| (key.1, link)).collect()
    }

    /// One call of the public API.
    pub fn call<R>(&mut self, body: impl FnOnce(&mut Model) -> R) -> R {
        self.open_calls += 1;
        let result = body(self);
        self.open_calls -= 1;
        self.catch_up();
        result
    }

    fn is_running(&self, id: u64) -> bool {
        self.running.iter().any(|running| running.id == id)
    }

    pub fn is_occupied(&self, id: u64) -> bool {
        self.is_running(id) || self.waiting.iter().any(|job| job.0 == id)
    }

    pub fn catch_up(&mut self) {
        while !self.catching_up {
            let idle = self.running.is_empty() && self.open_calls == 0;
            self.open_calls += 1;
            if let Some(&(id, job)) = self.waiting.front().filter(|job| !self.is_running(job.0)) {
                self.waiting.pop_front();
                self.catching_up = true;
                self.run(id, job);
                self.catching_up = false;
            } else if idle && let Some(entity) = self.dying.pop_front() {
                for item in self.items.iter_mut().filter(|item| item.source == Some(entity)) {
                    item.source = None;
                }
                improvise(self, "freed", entity, [1, entity as u64, 0, 0]);
            } else {
                self.open_calls -= 1;
                return;
            }
            self.open_calls -= 1;
        }
    }

    pub fn run(&mut self, id: u64, job: Job) {
        match job {
            Job::Start => {
                self.invoke(id, "start", None, 0);
                self[id].started = true;
            }
            Job::Periodic => self.invoke(id, "periodic", None, 0),
            Job::Reapply(incoming) => self.invoke(id, "reapply", None, incoming),
            Job::Counted(from, to) => {
                self.raise(self[id].entity, "counted", &mut |model, hook| {
                    model.invoke(hook, "counted", Some(id), u64::from(from) << 32 | u64::from(to));
                    true
                });
            }
            Job::Rest => {
                for child in self.stranded(id) {
                    if self.links.contains_key(&(id, child)) {
                        self.leave(id, child);
                    }
                }
            }
            Job::End(why) => {
                self.invoke(id, "end", None, why as u64);
                self.run(id, Job::Counted(self[id].stacks, 0));
            }
        }
    }

    /// Runs a callback, if the class has it. It reports `shown`, or else its field.
    pub fn invoke(&mut self, id: u64, what: &'static str, shown: Option<u64>, detail: u64) {
        let item = self[id];
        let Some(writes) = callback(item.recipe.class, what) else { return };
        let copy = item.value + u64::from(writes);
        let state = u64::from(item.stacks) * 2 + u64::from(item.listed);
        self.running.push(Running { id, what, writes, detail });
        improvise(self, what, item.entity, [id, shown.unwrap_or(copy), state, detail]);
        self.running.pop();
        if writes {
            self[id].value = copy;
        }
    }

    /// Gives `run` each hook in turn, until it returns false.
    pub fn raise(
        &mut self,
        entity: usize,
        what: &'static str,
        run: &mut dyn FnMut(&mut Model, u64) -> bool,
    ) {
        let mut hooks = self.select(entity, |id, item| {
            item.started && callback(item.recipe.class, what).is_some() && self.is_awake(id)
        });
        hooks.sort_by_key(|&id| self[id].recipe.class != WATCHER);
        if hooks.is_empty() {
            return;
        }
        self.call(|model| {
            for id in hooks {
                let place = |id| (model[id].entity, model[id].recipe.class);
                let inside = |it: &Running| it.what == what && place(it.id) == place(id);
                if model.is_awake(id) && !model.running.iter().any(inside) {
                    let goes_on = run(model, id);
                    model.catch_up();
                    if !goes_on {
                        break;
                    }
                }
            }
        });
    }

    pub fn pulse(&mut self, id: u64) {
        match (self.is_awake(id), self.is_occupied(id)) {
            (true, true) => self.waiting.push_back((id, Job::Periodic)),
            (true, false) => self.run(id, Job::Periodic),
            (false, _) => {}
        }
    }

    pub fn set_stacks(&mut self, id: u64, to: u32, at_zero: End) {
        let from = self[id].stacks;
        if to == 0 {
            self.end(id, at_zero);
        } else if to != from {
            self[id].stacks = to;
            if self.owes_count(id) {
                self.waiting.push_back((id, Job::Counted(from, to)));
            } else {
                self.run(id, Job::Counted(from, to));
            }
        }
    }

    /// Whether a listener is still to hear of an earlier change of the count.
    pub fn owes_count(&self, id: u64) -> bool {
        let opens = |it: &Running| it.id == id && matches!(it.what, "events" | "start");
        let queued = !self.catching_up && self.waiting.iter().any(|job| job.0 == id);
        let watches = |id, item: &Item| {
            let events = ["inflicting", "receiving", "inflicted", "received", "counted"];
            events.iter().any(|it| callback(item.recipe.class, it).is_some()) && self.is_awake(id)
        };
        (self.running.iter().any(opens) || queued)
            && !self.select(self[id].entity, watches).is_empty()
    }

    fn unlist(&mut self, id: u64) {
        self[id].listed = false;
        let entity = self[id].entity;
        self.lists[entity].retain(|&other| other != id);
        self.links.retain(|key, _| key.1 != id);
    }

    pub fn end(&mut self, id: u64, why: End) {
        self.unlist(id);
        let waits = self.is_occupied(id);
        self.waiting.extend(waits.then_some((id, Job::End(why))));
        let mut ended = VecDeque::from([id]);
        while let Some(parent) = ended.pop_front() {
            for (child, _) in self.children(parent) {
                if self.parents(child).len() > 1 {
                    self.withdraw(parent, child);
                } else {
                    self.unlist(child);
                    self.waiting.push_back((child, Job::End(End::Removed)));
                    ended.push_back(child);
                }
            }
        }
        if !waits {
            self.run(id, Job::End(why));
        }
    }

    /// Takes from a child what one of several parents gave.
    pub fn withdraw(&mut self, parent: u64, child: u64) {
        self.links.remove(&(parent, child));
        let (item, others) = (self[child], self.parents(child));
        let given = others.iter().fold(0, |sum, (_, link)| item.count(sum, link.stacks));
        let is_set = matches!(item.rule.mode(), StackingMode::Merge(StackRule::Set, _));
        let to = if is_set { given } else { given.min(item.stacks) };
        if item.source == Some(self[parent].entity) && !item.rule.is_per_source() {
            self[child].source = others.last().map(|&(heir, _)| self[heir].entity);
        }
        self[child].stacks = to;
        self.waiting.extend((to != item.stacks).then_some((child, Job::Counted(item.stacks, to))));
    }

    pub fn end_each(&mut self, ids: Vec<u64>, why: End) -> u64 {
        self.call(|model| {
            let mut count = 0;
            for id in ids {
                if model[id].listed {
                    model.end(id, why);
                    model.catch_up();
                    count += 1;
                }
            }
            count
        })
    }
}
