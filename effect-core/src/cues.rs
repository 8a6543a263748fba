//! Sounds and visuals that survive rollback.

use crate::model::Map;
use crate::table::effects::Effects;
use crate::table::world::EffectWorld;
use std::collections::VecDeque;
use std::hash::Hash;

/// The oldest tick whose cues still count: a second ago, and at least 32 ticks.
fn horizon<W: EffectWorld>(effects: &Effects<W>) -> u64 {
    effects.current_tick().saturating_sub(effects.hz().max(32).into())
}

reusing_clone! {
    /// The cues raised in the last second, or 32 ticks if that is longer. It is a field of the
    /// world, so it rolls back with it. A [`CuePlayer`] outside the world decides what to play.
    ///
    /// A cue is known by its tick and its value. Put in `C` what two runs would agree on, such as
    /// the sound and the entity, and never an [`EffectId`](crate::EffectId): one more effect in the
    /// corrected run changes every later id. Leave it out of saves with `#[serde(skip)]`.
    #[derive(Debug)]
    pub struct Cues<C> {
        raised: VecDeque<(u64, C)>,
    }
}

impl<C> Default for Cues<C> {
    fn default() -> Self {
        Cues { raised: VecDeque::new() }
    }
}

impl<C> Cues<C> {
    /// Raises a cue at the table's current tick. Two equal cues in one tick both play.
    pub fn raise<W: EffectWorld>(&mut self, effects: &Effects<W>, cue: C) {
        while self.raised.front().is_some_and(|&(tick, _)| tick < horizon(effects)) {
            self.raised.pop_front();
        }
        self.raised.push_back((effects.current_tick(), cue));
    }
}

/// What a [`CuePlayer`] asks of the game's audio and visuals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CueAction<C> {
    /// Play this once.
    Play(C),
    /// Start this loop.
    Start(C),
    /// Stop this loop.
    Stop(C),
}

/// Remembers what has been played. Keep it outside the world, where no rollback reaches it, and
/// make a new one for a new or loaded game.
#[derive(Clone, Debug)]
pub struct CuePlayer<C> {
    /// The ticks at which each cue has been played, in order.
    played: Map<C, Vec<u64>>,
    /// What came before this tick has been forgotten, and so must not play.
    horizon: u64,
    looping: Vec<C>,
    slack: u64,
}

impl<C> Default for CuePlayer<C> {
    fn default() -> Self {
        CuePlayer { played: Map::default(), horizon: 0, looping: Vec::new(), slack: 0 }
    }
}

impl<C: Clone + Eq + Hash> CuePlayer<C> {
    /// Takes a cue that a correction has moved by at most `ticks` for the one already played. The
    /// default is 0.
    pub fn with_slack(mut self, ticks: u32) -> Self {
        self.slack = ticks.into();
        self
    }

    /// Says what to stop, start and play, in that order. Call it once a frame, after all rolling
    /// back and ticking. It takes time in proportion to the cues and loops.
    ///
    /// `looping` is every loop that the world now calls for, usually read from its live effects.
    /// Repeats count once.
    #[must_use = "these are given only once"]
    pub fn update<W: EffectWorld>(
        &mut self,
        effects: &Effects<W>,
        cues: &Cues<C>,
        looping: impl IntoIterator<Item = C>,
    ) -> Vec<CueAction<C>> {
        let mut actions = self.change_loops(looping);
        // No rollback goes this far, so it is another game.
        if effects.current_tick() < self.horizon {
            self.played.clear();
            self.horizon = 0;
        }
        self.horizon = self.horizon.max(horizon(effects));
        self.played.retain(|_, ticks| {
            ticks.retain(|&tick| tick >= self.horizon);
            !ticks.is_empty()
        });
        actions.extend(self.unplayed(cues).into_iter().map(CueAction::Play));
        actions
    }

    fn change_loops(&mut self, looping: impl IntoIterator<Item = C>) -> Vec<CueAction<C>> {
        // For each loop that is wanted: whether it is running.
        let mut wanted = Map::default();
        let now = looping.into_iter().filter(|cue| wanted.insert(cue.clone(), false).is_none());
        let before = std::mem::replace(&mut self.looping, now.collect());
        let mut actions = Vec::new();
        for cue in before {
            match wanted.get_mut(&cue) {
                Some(running) => *running = true,
                None => actions.push(CueAction::Stop(cue)),
            }
        }
        let new = self.looping.iter().filter(|cue| !wanted[cue]);
        actions.extend(new.cloned().map(CueAction::Start));
        actions
    }

    /// The cues that have not been played, which from now on have.
    fn unplayed(&mut self, cues: &Cues<C>) -> Vec<C> {
        let current = || cues.raised.iter().filter(|&&(tick, _)| tick >= self.horizon);
        let mut unmatched = std::mem::take(&mut self.played);
        let mut claim = |tick: u64, cue: &C, slack: u64| {
            let Some(ticks) = unmatched.get_mut(cue) else { return false };
            let at = ticks.partition_point(|&other| other + slack < tick);
            let near = ticks.get(at).is_some_and(|&other| other <= tick + slack);
            near.then(|| ticks.remove(at)).is_some()
        };
        // Exact matches go first, so that slack is spent only on cues that a correction took away.
        let mut new: Vec<_> = current().filter(|(tick, cue)| !claim(*tick, cue, 0)).collect();
        new.retain(|(tick, cue)| !claim(*tick, cue, self.slack));

        // What was taken away stays played, since a second correction may bring it back.
        current().for_each(|(tick, cue)| unmatched.entry(cue.clone()).or_default().push(*tick));
        unmatched.values_mut().for_each(|ticks| ticks.sort_unstable());
        self.played = unmatched;
        new.into_iter().map(|(_, cue)| cue.clone()).collect()
    }
}
