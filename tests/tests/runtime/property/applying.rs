//! The model's applications: plain ones, auras and copies.

use super::item::*;
use super::model::{Job, Link, Model, Running};
use super::script::*;
use effect_core::StackingMode;
use effect_core::prelude::*;

enum Next {
    Start,
    Merge(u64, TimerRule),
    Oust(u64, End),
}

impl Model {
    pub fn is_immune(&self, entity: usize, tags: u8) -> bool {
        let bars = |id, item: &Item| bit(item.recipe.immune) & tags != 0 && self.is_awake(id);
        !self.select(entity, bars).is_empty()
    }

    fn consider(&self, new: &mut Item) -> Result<Next, Outcome> {
        let (entity, recipe) = (new.entity, new.recipe);
        let leaves_slot = |it: &Running| {
            let interrupted = it.what == "end" && it.detail > End::Finished as u64;
            interrupted && self[it.id].entity == entity && self[it.id].recipe.active
        };
        for (bars, word) in [
            (self.dying.contains(&entity), "despawning"),
            (recipe.active && self.running.iter().any(leaves_slot), "inside end"),
            (recipe.parent.is_some_and(|parent| !self.is_listed(parent)), "parent gone"),
            (self.is_immune(entity, new.tags), "immune"),
        ] {
            if bars {
                return Err((word, 0));
            }
        }

        let mut matches = self.select(entity, |_, item| item.matches(new));
        new.rule = matches.first().map_or(new.rule, |&oldest| self[oldest].rule);
        if new.rule.is_per_source() {
            matches.retain(|&id| new.source.is_some() && self[id].source == new.source);
        }
        let mut replaced = Vec::new();
        match (new.rule.mode(), new.rule.cap()) {
            (StackingMode::Separate, Some(cap)) if matches.len() >= cap as usize => {
                return Err(("at cap", cap.into()));
            }
            (StackingMode::Separate, _) => {}
            (StackingMode::Replace, _) => replaced = matches,
            (StackingMode::Merge(_, timer), _) => {
                matches.retain(|&id| self.parents(id).is_empty() == recipe.parent.is_none());
                if let Some(&live) = matches.first() {
                    self[live].left.outlasts(new.left).ok_or(("mixed clocks", 0))?;
                    return Ok(Next::Merge(live, timer));
                }
            }
        }
        replaced.extend(self.select(entity, |_, item| item.carries(recipe.group)));
        let active = self.select(entity, |_, item| recipe.active && item.recipe.active).pop();
        match (replaced.first(), active) {
            (_, Some(id)) if self[id].recipe.priority > recipe.priority => Err(("outranked", id)),
            (Some(&id), _) => Ok(Next::Oust(id, End::Replaced)),
            (None, Some(id)) => Ok(Next::Oust(id, End::Displaced)),
            (None, None) => Ok(Next::Start),
        }
    }

    pub fn apply(&mut self, mut new: Item) -> Outcome {
        let outcome = self.call(|model| {
            model.consider(&mut new)?;
            for (party, what) in [(new.source, "inflicting"), (Some(new.entity), "receiving")] {
                let Some(party) = party else { continue };
                model.raise(party, what, &mut |model, hook| {
                    model.invoke(hook, what, Some(new.stacks.into()), new.entity as u64);
                    match haggle(&mut model.director) {
                        Haggle::Nothing => {}
                        Haggle::Cancel => new.stacks = 0,
                        Haggle::OneStackLess => new.stacks -= 1,
                        Haggle::Duration(time) => new.left = Timer::of(Some(time)),
                    }
                    new.stacks > 0
                });
                if new.stacks == 0 {
                    return Err(("cancelled", 0));
                }
            }
            loop {
                match model.consider(&mut new)? {
                    Next::Start => return Ok(model.start(new)),
                    Next::Merge(live, timer) => return Ok(model.merge(live, timer, new)),
                    Next::Oust(rival, why) => model.end(rival, why),
                }
                model.catch_up();
            }
        });
        outcome.unwrap_or_else(|refusal| refusal)
    }

    fn start(&mut self, new: Item) -> Outcome {
        self.items.push(Item { stacks: new.count(0, new.stacks), ..new });
        let id = self.items.len() as u64;
        self.lists[new.entity].push(id);
        let link = Link { stacks: new.stacks, aura: new.by_aura, lingering: false };
        self.links.extend(new.recipe.parent.map(|parent| ((parent, id), link)));
        self.rest_auras(id);
        let follows = |old: &Item| {
            (new.recipe.active && old.recipe.active)
                || (new.rule.mode() == StackingMode::Replace && old.matches(&new))
                || old.carries(new.recipe.group)
        };
        let mut ending = self.waiting.iter().map(|job| &self[job.0]);
        let waits = ending.any(|old| !old.listed && old.entity == new.entity && follows(old));
        self.announce(id, &new, 0, Job::Start, waits);
        ("started", id)
    }

    fn merge(&mut self, id: u64, mut timer: TimerRule, new: Item) -> Outcome {
        let live = self[id];
        let (mut base, mut joined) = (live.stacks, false);
        if let Some(parent) = new.recipe.parent {
            if let [(left, Link { lingering: true, .. }), ..] = self.parents(id)[..] {
                self.links.remove(&(left, id));
                (base, timer) = (0, TimerRule::Refresh);
            }
            if parent != id {
                let given = self.links.get(&(parent, id)).map_or(0, |link| link.stacks);
                let link = Link {
                    stacks: live.count(given, new.stacks),
                    aura: new.by_aura,
                    lingering: false,
                };
                joined = self.links.insert((parent, id), link).is_none();
            }
        }
        let (stacks, before) = (live.count(base, new.stacks), live.left.at_least(0));
        let left = match timer {
            TimerRule::Refresh => new.left,
            TimerRule::Extend => before.plus(new.left),
            TimerRule::Longest if new.left.outlasts(before) == Some(true) => new.left,
            TimerRule::Longest | TimerRule::Keep => before,
        };
        let reapplies = live.recipe.class == JOINER;
        if (stacks, left) == (live.stacks, before) && !joined && !reapplies {
            return ("unchanged", id);
        }
        let left = if left == before { live.left } else { left };
        self[id] = Item { stacks, left, source: new.source, ..live };
        let waits = reapplies && self.is_occupied(id);
        self.announce(id, &new, live.stacks, Job::Reapply(new.value), waits);
        ("merged", id)
    }

    fn announce(&mut self, id: u64, new: &Item, from: u32, job: Job, waits: bool) {
        let to = self[id].stacks;
        self.waiting.extend(waits.then_some((id, job)));
        let put_off = from != 0 && from != to && self.owes_count(id);
        self.waiting.extend(put_off.then_some((id, Job::Counted(from, to))));
        self.running.push(Running { id, what: "events", writes: false, detail: 0 });
        let tell = |model: &mut Model, party, what| {
            model.raise(party, what, &mut |model, hook| {
                model.invoke(hook, what, Some(id), new.stacks.into());
                true
            });
        };
        if let Some(source) = new.source {
            tell(self, source, "inflicted");
        }
        if !waits {
            self.run(id, job);
        }
        tell(self, new.entity, "received");
        if from != to && !put_off {
            self.running.last_mut().unwrap().what = "counting";
            self.run(id, Job::Counted(from, to));
        }
        self.running.pop();
    }

    pub fn stranded(&self, aura: u64) -> Vec<u64> {
        let children = self.children(aura).into_iter().filter(|_| !self.is_awake(aura));
        children.filter(|(_, link)| link.aura && !link.lingering).map(|it| it.0).collect()
    }

    pub fn rest_auras(&mut self, id: u64) {
        for other in self.lists[self[id].entity].clone() {
            let touched = other == id || self[other].carries(self[id].recipe.suppress);
            if touched && !self.stranded(other).is_empty() {
                self.waiting.push_back((other, Job::Rest));
            }
        }
    }

    pub fn leave(&mut self, aura: u64, child: u64) {
        self.links.entry((aura, child)).and_modify(|link| link.lingering = true);
        let item = self[child];
        if self.parents(child).len() > 1 {
            self.withdraw(aura, child);
        } else if item.recipe.linger.is_none() {
            self.end(child, End::Removed);
        } else if item.left.outlasts(Timer::of(item.recipe.linger)) != Some(false) {
            self[child].left = Timer::of(item.recipe.linger);
        }
    }

    pub fn update_aura(&mut self, aura: u64, mut in_range: Vec<usize>, recipe: Recipe) {
        let new = Item::new(self[aura].entity, Recipe { parent: Some(aura), ..recipe });
        in_range.retain(|_| self.is_awake(aura));
        let mut children = self.children(aura);
        children.retain(|&(child, link)| link.aura && self[child].matches(&new));
        let mut served: Vec<_> = children.iter().map(|&(child, _)| self[child].entity).collect();
        children.retain(|&(child, link)| link.lingering == in_range.contains(&self[child].entity));
        self.call(|model| {
            for (child, before) in children {
                let Some(link) = model.links.get_mut(&(aura, child)) else {
                    model.catch_up();
                    continue;
                };
                if before.lingering {
                    link.lingering = false;
                    model[child].left = new.left;
                } else {
                    model.leave(aura, child);
                }
                model.catch_up();
            }
            for entity in in_range {
                let new = Item { entity, by_aura: true, ..new };
                let has_room = match model.consider(&mut { new }) {
                    Ok(Next::Oust(rival, _)) => {
                        model.parents(rival).iter().all(|it| it.1.lingering)
                    }
                    Ok(_) | Err(("mixed clocks", _)) => true,
                    Err(_) => false,
                };
                if has_room && model.is_awake(aura) && !served.contains(&entity) {
                    model.apply(new);
                }
                served.push(entity);
            }
        });
    }

    pub fn copy(&mut self, id: u64, to: usize) -> Outcome {
        if !self.is_listed(id) {
            return ("gone", 0);
        }
        let old = self[id];
        let duration = match old.left.at_least(1).rounded_up() {
            Time::Turns(0, clock) => Time::Turns(1, clock),
            time => time,
        };
        let fresh = Item::new(to, Recipe { duration, parent: None, ..old.recipe });
        let source = if old.source == Some(old.entity) { Some(to) } else { old.source };
        let Item { rule, tags, value, stacks, .. } = old;
        let outcome = self.apply(Item { source, rule, tags, value, stacks, ..fresh });
        if let ("started", copy) = outcome {
            (self[copy].pulse, self[copy].decay) = (old.pulse.at_least(1), old.decay.at_least(0));
        }
        outcome
    }
}
