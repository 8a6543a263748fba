//! Which callbacks are running, and which wait. None of this outlives the outermost call, so it
//! is no part of a snapshot.

use super::relay::{Relay, TableEnd};
use super::world::EffectWorld;
use crate::model::Map;
use crate::model::id::EffectId;
use crate::model::outcome::{End, MAX_DEPTH, MAX_WORK, Refusal};
use crate::store::Slot;
use crate::store::column::Boxed;
use crate::store::upkeep::Census;
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

/// A callback that is running.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// 0 in a sweep that names its instances through the [`Relay`].
    pub(crate) slot: Slot,
    pub(crate) kind: FrameKind,
    /// It works on a copy of the fields that will be written back.
    pub(crate) writes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FrameKind {
    Other,
    /// The events around a `start` or `reapply`. The instance's `end` waits for these too.
    Opening,
    Start,
    End {
        interrupted: bool,
    },
    /// The class's hook of this number.
    Hook(u8),
}

/// Something that waits for a callback of its instance to return.
pub(crate) enum Task {
    Start,
    Periodic,
    Reapply(Boxed),
    /// Raising `StacksChanged`.
    Counted {
        from: u32,
        to: u32,
    },
    /// Letting go of the children of an aura that has been suppressed.
    Rest,
    End(End),
}

pub(crate) struct Job {
    pub(crate) slot: Slot,
    pub(crate) task: Task,
    /// Its key in [`Calls::index`].
    key: (u64, Slot, u64),
}

pub(crate) type Free<W> = Box<dyn FnOnce(&mut W) + Send + Sync>;

/// The level of [`Calls::attention`] at which there is something to see to.
pub(crate) const URGENT: u32 = 64;

pub(crate) struct Calls<W: EffectWorld> {
    pub(crate) depth: usize,
    /// An attach that is just within the limit adds two frames.
    pub(crate) frames: [Frame; MAX_DEPTH + 2],
    /// Operations in progress that remember slots or entities.
    pub(crate) holds: u32,
    /// A half of a tick is running.
    pub(crate) ticking: bool,
    /// A job is running, so later jobs must not.
    pub(crate) draining: bool,
    /// A despawn closure has run. It has no frame, yet a callback may have caused it.
    pub(crate) freeing: bool,
    /// What the outermost callback has caused so far.
    pub(crate) work: u32,
    /// Goes up by one for each operation, and jumps to [`URGENT`] when a callback has touched the
    /// table or something waits. So the common case tests one number.
    pub(crate) attention: u32,
    /// Upkeep came due when it could not be done.
    pub(crate) untidy: bool,
    relay: TableEnd,
    waiting: VecDeque<Job>,
    /// The jobs by the hash of their entity, their slot and their number.
    index: BTreeSet<(u64, Slot, u64)>,
    jobs: u64,
    pub(crate) despawns: VecDeque<(W::Entity, Free<W>)>,
    pub(crate) dying: Map<W::Entity, ()>,
    /// The target and source of each application whose events are being raised.
    pub(crate) applying: Vec<(W::Entity, Option<W::Entity>)>,
    /// Entities of which the engine wants to hear when the outermost call ends.
    pub(crate) news: Vec<W::Entity>,
    /// Scratch space, kept so that ticks and auras do not allocate.
    pub(crate) due: Vec<(EffectId, Slot)>,
    pub(crate) order: Vec<u32>,
    pub(crate) census: Census,
    pub(crate) members: Map<W::Entity, bool>,
    pub(crate) entering: Vec<W::Entity>,
}

impl<W: EffectWorld> Calls<W> {
    pub(crate) fn new() -> Self {
        Calls {
            depth: 0,
            frames: [Frame { slot: 0, kind: FrameKind::Other, writes: false }; _],
            holds: 0,
            ticking: false,
            draining: false,
            freeing: false,
            work: 0,
            attention: 0,
            untidy: false,
            relay: TableEnd::default(),
            waiting: VecDeque::new(),
            index: BTreeSet::new(),
            jobs: 0,
            despawns: VecDeque::new(),
            dying: Map::default(),
            applying: Vec::new(),
            news: Vec::new(),
            due: Vec::new(),
            order: Vec::new(),
            census: Census::default(),
            members: Map::default(),
            entering: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn running(&self) -> &[Frame] {
        &self.frames[..self.depth]
    }

    #[inline]
    pub(crate) fn push(&mut self, slot: Slot, kind: FrameKind, writes: bool) {
        self.frames[self.depth] = Frame { slot, kind, writes };
        self.depth += 1;
    }

    #[inline]
    pub(crate) fn pop(&mut self) {
        self.depth = self.depth.checked_sub(1).expect(
            "the table of effects was replaced inside one of its callbacks; \
             note the wish in the world, and restart the game after the call returns",
        );
    }

    /// No callback is running and nothing waits.
    #[inline]
    pub(crate) fn is_calm(&self) -> bool {
        self.depth == 0 && self.attention < URGENT
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.depth > 0 || self.holds > 0 || self.ticking
    }

    /// Room for despawns, jobs, auras and news, whose numbers no count of instances bounds.
    pub(crate) fn scratch_capacity(&self) -> usize {
        self.dying.capacity()
            + self.waiting.capacity()
            + self.members.capacity()
            + self.news.capacity()
    }

    /// Whether anything waits. Between calls, only a panic can have left something.
    pub(crate) fn has_unfinished(&self) -> bool {
        !self.waiting.is_empty() || !self.despawns.is_empty()
    }

    #[inline]
    pub(crate) fn alert(&mut self) {
        self.attention = URGENT;
        if W::EFFECTS_ARE_LOOKED_UP {
            self.relay.set_disturbed(true);
        }
    }

    /// Notes that the table has changed.
    #[inline(always)]
    pub(crate) fn count_operation(&mut self) {
        if self.depth == 0 { self.attention += 1 } else { self.alert() }
    }

    #[inline]
    pub(crate) fn open_relay(&mut self) -> Arc<Relay> {
        self.relay.open()
    }

    /// Begins the one frame in which a sweep runs rows for as long as nothing disturbs it.
    #[inline(always)]
    pub(crate) fn push_sweep(&mut self) {
        self.push(0, FrameKind::Other, false);
        if W::EFFECTS_ARE_LOOKED_UP {
            self.relay.set_disturbed(self.attention >= URGENT);
        }
    }

    #[inline]
    pub(crate) fn is_running(&self, slot: Slot) -> bool {
        let is_relayed = || W::EFFECTS_ARE_LOOKED_UP && self.relay.running() == Some(slot);
        self.running().iter().any(|frame| frame.slot == slot || (frame.slot == 0 && is_relayed()))
    }

    /// The limit that has been reached, if any.
    #[inline]
    pub(crate) fn limit(&self) -> Option<Refusal> {
        // An unopposed attach runs `start` with no opening frame, and must come out as deep.
        let unframed = usize::from(self.running().first()?.kind == FrameKind::Start);
        match self.depth + unframed {
            MAX_DEPTH.. => Some(Refusal::TooDeep),
            _ => (self.work >= MAX_WORK).then_some(Refusal::TooMuchWork),
        }
    }

    /// Charges one attach, hook or retrigger to the outermost callback.
    #[inline]
    pub(crate) fn charge(&mut self) -> Result<(), Refusal> {
        if self.depth > 0 {
            self.alert();
            self.limit().map_or(Ok(()), Err)?;
            self.work += 1;
        } else if self.freeing && self.work >= MAX_WORK {
            return Err(Refusal::TooMuchWork);
        }
        Ok(())
    }

    pub(crate) fn wait(&mut self, entity_hash: u64, slot: Slot, task: Task) {
        self.jobs += 1;
        let key = (entity_hash, slot, self.jobs);
        self.index.insert(key);
        self.waiting.push_back(Job { slot, task, key });
        self.alert();
    }

    /// Makes sure that a `start` waits, ahead of the instance's other jobs.
    pub(crate) fn wait_to_start(&mut self, entity_hash: u64, slot: Slot) {
        if !self.waiting.iter().any(|job| job.slot == slot && matches!(job.task, Task::Start)) {
            self.wait(entity_hash, slot, Task::Start);
            self.waiting.rotate_right(1);
        }
    }

    pub(crate) fn has_job(&self, entity_hash: u64, slot: Slot) -> bool {
        let jobs = (entity_hash, slot, 0)..(entity_hash, slot, u64::MAX);
        !self.waiting.is_empty() && self.index.range(jobs).next().is_some()
    }

    /// The slots that have jobs, for entities with this hash.
    pub(crate) fn slots_with_jobs(&self, entity_hash: u64) -> impl Iterator<Item = Slot> {
        self.index.range((entity_hash, 0, 0)..(entity_hash, Slot::MAX, 0)).map(|key| key.1)
    }

    /// The first job, unless it has to go on waiting.
    pub(crate) fn next_job(&mut self) -> Option<Job> {
        if self.is_running(self.waiting.front()?.slot) || self.limit().is_some() {
            return None;
        }
        self.waiting.pop_front().inspect(|job| _ = self.index.remove(&job.key))
    }
}
