//! Durations, pulses and decay.
//!
//! Everything general goes through [`Store::timing`] and [`Store::set_timing`], which hide whether
//! an instance keeps time in its record alone or has a [`Timing`] of its own.

use super::column::RowState;
use super::record::{PULSED, Record, TIMED, TurnCounts};
use super::wheel::Wheel;
use super::{Slot, Store};
use crate::model::id::{EffectId, Key};
use crate::model::span::{FINE, Length};
use crate::model::spec::Setting;
use crate::model::timing::{NEVER, Timing};

/// What a tick has brought for an instance whose deadline came up.
pub(crate) enum Due {
    Nothing,
    Decay,
    Expiry,
}

/// What a tick has brought for an instance whose pulse came up.
pub(crate) enum Pulse {
    Nothing,
    /// One pulse of an instance that is awake.
    Once {
        column: u32,
    },
    /// A pulse of an instance whose time may run fast.
    AndMaybeMore,
}

fn fine(ticks: u32) -> u64 {
    u64::from(ticks) * FINE
}

impl<E: Key> Store<E> {
    /// Files the timers that a new record came with.
    #[inline(always)]
    pub(super) fn file_timers(&mut self, record: &Record<E>, slot: Slot) {
        record.deadline().inspect(|&tick| self.deadlines.push(tick, slot));
        record.pulse_at().inspect(|&tick| self.pulses.push(tick, slot));
    }

    #[inline(never)]
    pub(super) fn start_timing(&mut self, slot: Slot, duration: Length) {
        let measured = self.profile(slot).measured;
        let moment = |length: Length| length.fine().unwrap_or(NEVER);
        let (end, pulse, decay) =
            (moment(duration), moment(measured.period), moment(measured.decay));
        let (rate, own_rate) = (measured.rate, measured.rate);
        self.set_timing(slot, Timing { end, pulse, decay, rate, own_rate, ..Timing::default() });
        let (left, pulse, decay) =
            (duration.turns(), measured.period.turns(), measured.decay.turns());
        self.set_turns(slot, TurnCounts { total: left, left, pulse, decay });
    }

    pub(crate) fn set_turns(&mut self, slot: Slot, turns: TurnCounts) {
        if turns != self.extra(&self.records[slot]).turns {
            self.extra_mut(slot).turns = turns;
        }
    }

    /// The instance's timers as of now.
    #[inline(always)]
    pub(crate) fn timing(&self, record: &Record<E>) -> Timing {
        let (extra, now) = (self.extra(record), self.now as u32);
        if extra.timing != 0 {
            let (mut timing, synced) = self.timings[extra.timing];
            timing.advance(now.wrapping_sub(synced));
            return timing;
        }
        let since_start = |tick: u32| fine(tick.wrapping_sub(record.started));
        // The ticks count even once the instance is unlisted, so that `end` can read its timer.
        let moment = |tick| if tick == record.started { NEVER } else { since_start(tick) };
        Timing {
            elapsed: since_start(now),
            begun: fine(extra.begun),
            end: moment(record.deadline),
            pulse: moment(record.pulse_at),
            decay: NEVER,
            own_rate: FINE,
            paused: false,
            rate: FINE,
            last_rate: if record.started == now { 0 } else { FINE },
        }
    }

    #[inline]
    pub(crate) fn is_paused(&self, record: &Record<E>) -> bool {
        let at = self.extra(record).timing;
        at != 0 && self.timings[at].0.rate == 0
    }

    /// Replaces the timers of a listed instance.
    pub(crate) fn set_timing(&mut self, slot: Slot, timing: Timing) {
        let whole = |moment: u64| moment == NEVER || moment.is_multiple_of(FINE);
        let fits_record = self.extra(&self.records[slot]).timing == 0
            && (timing.rate, timing.own_rate, timing.paused) == (FINE, FINE, false)
            && timing.decay == NEVER
            && timing.elapsed < fine(1 << 31)
            && (timing.last_rate == FINE || timing.elapsed == 0)
            && [timing.elapsed, timing.begun, timing.end, timing.pulse].into_iter().all(whole)
            && (timing.pulse == NEVER || self.profile(slot).whole_period != 0);
        self.store_timing(slot, timing, fits_record);
    }

    pub(super) fn store_timing(&mut self, slot: Slot, timing: Timing, in_record: bool) {
        let now = self.now as u32;
        if in_record {
            self.records[slot].started = now.wrapping_sub((timing.elapsed / FINE) as u32);
            if timing.begun != 0 {
                self.extra_mut(slot).begun = (timing.begun / FINE) as u32;
            }
        } else {
            match self.extra_mut(slot).timing {
                0 => self.extra_mut(slot).timing = self.timings.insert((timing, now)),
                at => self.timings[at] = (timing, now),
            }
            self.refresh_row(slot);
        }
        let record = &mut self.records[slot];
        let arm = |wheel: &mut Wheel, armed: Option<u32>, moment| {
            let tick = match timing.wait(moment)? {
                // It has been taken from the wheel already, and its turn in this tick will come.
                0 if armed == Some(now) => now,
                wait => now.wrapping_add(wait.max((wheel.done == now).into())),
            };
            if armed != Some(tick) {
                wheel.push(tick, slot);
            }
            Some(tick)
        };
        let deadline = arm(&mut self.deadlines, record.deadline(), timing.end.min(timing.decay));
        let pulse_at = arm(&mut self.pulses, record.pulse_at(), timing.pulse);
        record.clear(TIMED | PULSED);
        record.set(deadline.map_or(0, |_| TIMED) | pulse_at.map_or(0, |_| PULSED));
        record.deadline = deadline.unwrap_or(record.started);
        record.pulse_at = pulse_at.unwrap_or(record.started);
    }

    /// Tells the instance's row whether it can be swept without a closer look.
    pub(super) fn refresh_row(&mut self, slot: Slot) {
        let (record, profile) = (&self.records[slot], &self.profiles[self.records[slot].profile]);
        if profile.has_rows {
            let timing = self.timing(record);
            let special = profile.is_resting()
                || timing.rate != FINE
                || timing.end <= timing.elapsed
                || (self.mid_tick && timing.last_rate != FINE);
            let state = if special { RowState::Special } else { RowState::Plain };
            self.columns[profile.column].set_state(record, state);
        }
    }

    /// What the present tick is worth to an instance, in ticks, unless it sits the tick out.
    pub(crate) fn share_of_tick(&self, slot: Slot) -> Option<f32> {
        let Timing { last_rate: rate, elapsed, end, .. } = self.timing(&self.records[slot]);
        // Only a panic can have kept it from expiring in an earlier tick.
        let is_overdue = end <= elapsed.saturating_sub(rate);
        (rate != 0 && !is_overdue && !self.profile(slot).is_resting())
            .then(|| (rate as f64 / FINE as f64) as f32)
    }

    /// The time that an instance has left.
    #[inline(always)]
    pub(crate) fn left(&self, record: &Record<E>) -> Length {
        if let Some(clock) = self.profiles[record.profile].clocks[0] {
            return Length::Turns(self.extra(record).turns.left, clock);
        }
        match self.timing(record) {
            Timing { end: NEVER, .. } => Length::Forever,
            Timing { end, elapsed, .. } => Length::Fine(end.saturating_sub(elapsed)),
        }
    }

    /// Starts the duration of a listed instance again from now.
    #[inline(always)]
    pub(crate) fn set_left(&mut self, slot: Slot, left: Length) {
        let (record, now) = (&mut self.records[slot], self.now as u32);
        let age = now.wrapping_sub(record.started);
        // A refresh of a timer that is in the record, with no pulse left unfiled, moves one number.
        if let Length::Fine(length) = left
            && length.is_multiple_of(FINE)
            && length != 0
            && age < 1 << 31
            && record.is(TIMED)
            && (record.is(PULSED) || record.pulse_at == record.started)
            && self.extras[record.extra].timing == 0
        {
            let deadline = now.wrapping_add(left.ticks());
            if std::mem::replace(&mut record.deadline, deadline) != deadline {
                self.deadlines.push(deadline, slot);
            }
            self.extra_mut(slot).begun = age;
        } else {
            self.set_any_left(slot, left);
        }
    }

    fn set_any_left(&mut self, slot: Slot, left: Length) {
        if self.profile(slot).spec.clock != left.clock() {
            self.change(slot, &Setting::Clock(left.clock()));
        }
        let record = &self.records[slot];
        let (timing, turns) = (self.timing(record), self.extra(record).turns);
        let end = timing.after(left.fine());
        if end != NEVER || timing.end != NEVER {
            self.set_timing(slot, Timing { begun: timing.elapsed, end, ..timing });
        }
        self.set_turns(slot, TurnCounts { total: left.turns(), left: left.turns(), ..turns });
    }

    pub(crate) fn restart_period(&mut self, slot: Slot) {
        let (record, period) = (&self.records[slot], self.profile(slot).measured.period);
        let (timing, turns) = (self.timing(record), self.extra(record).turns);
        self.set_timing(slot, Timing { pulse: timing.after(period.fine()), ..timing });
        self.set_turns(slot, TurnCounts { pulse: period.turns(), ..turns });
    }

    #[inline]
    pub(crate) fn begin_tick(&mut self) {
        (self.now, self.mid_tick) = (self.now + 1, true);
        self.columns.begin_tick(&mut self.records);
    }

    /// Fills `due` with the instances whose pulse may be due, latest attached first.
    #[inline]
    pub(crate) fn turn_pulses(&mut self, due: &mut Vec<(EffectId, Slot)>) {
        let records = &self.records;
        self.pulses.turn(due, |slot| Some((records[slot].id(), records[slot].pulse_at()?)));
    }

    /// Fills `due` with the instances that may decay or expire, latest attached first.
    #[inline]
    pub(crate) fn turn_deadlines(&mut self, due: &mut Vec<(EffectId, Slot)>) {
        let records = &self.records;
        self.deadlines.turn(due, |slot| Some((records[slot].id(), records[slot].deadline()?)));
    }

    /// If a pulse is due, sets the next one.
    #[inline(always)]
    pub(crate) fn take_pulse(&mut self, id: EffectId, slot: Slot) -> Pulse {
        let (record, now) = (&mut self.records[slot], self.now as u32);
        if record.id() != id || record.pulse_at() != Some(now) {
            return Pulse::Nothing;
        }
        if record.extra != 0 && self.extras[record.extra].timing != 0 {
            return if self.take_timed_pulse(slot) { Pulse::AndMaybeMore } else { Pulse::Nothing };
        }
        let profile = &self.profiles[record.profile];
        let (period, column, resting) =
            (profile.whole_period, profile.column, profile.is_resting());
        record.pulse_at = now.wrapping_add(period);
        // A pulse past the end is filed only if the end moves.
        if record.is(TIMED) && record.deadline.wrapping_sub(now) < period {
            record.clear(PULSED);
        } else {
            self.pulses.push(record.pulse_at, slot);
        }
        if resting { Pulse::Nothing } else { Pulse::Once { column } }
    }

    #[inline(never)]
    fn take_timed_pulse(&mut self, slot: Slot) -> bool {
        let mut timing = self.timing(&self.records[slot]);
        let due = timing.reached(timing.pulse);
        if due {
            timing.pulse += self.profile(slot).measured.period.fine().unwrap_or(FINE);
        } else {
            self.records[slot].clear(PULSED);
        }
        self.set_timing(slot, timing);
        due
    }

    /// Says what is due. After a decay, which it moves on, there may be more.
    #[inline(always)]
    pub(crate) fn take_deadline(&mut self, id: EffectId, slot: Slot) -> Due {
        let record = &self.records[slot];
        if record.id() != id || record.deadline() != Some(self.now as u32) {
            Due::Nothing
        } else if record.extra == 0 || self.extra(record).timing == 0 {
            Due::Expiry
        } else {
            self.take_timed_deadline(slot)
        }
    }

    #[inline(never)]
    fn take_timed_deadline(&mut self, slot: Slot) -> Due {
        let mut timing = self.timing(&self.records[slot]);
        let due = if timing.reached(timing.decay) {
            timing.decay += self.profile(slot).measured.decay.fine().unwrap_or(FINE);
            Due::Decay
        } else if timing.reached(timing.end) {
            return Due::Expiry;
        } else {
            Due::Nothing
        };
        self.set_timing(slot, timing);
        due
    }

    /// Gives a timing to each instance whose pulse or end this tick has missed. In a record alone,
    /// putting a pulse off would put off all that follow, and putting the end off would add a tick.
    pub(crate) fn keep_missed_phases(&mut self) {
        for slot in self.records.places() {
            let record = &self.records[slot];
            if [record.pulse_at(), record.deadline()].contains(&Some(self.now as u32)) {
                self.store_timing(slot, self.timing(record), false);
            }
        }
    }

    /// Files every timer afresh, which sheds stale entries. What a tick that panicked left
    /// overdue comes due in the next.
    pub(crate) fn rewind_wheels(&mut self) {
        let now = self.now as u32;
        self.pulses.reset(now);
        self.deadlines.reset(now.wrapping_sub(self.mid_tick.into()));
        for slot in self.records.places() {
            let record = &mut self.records[slot];
            let file = |wheel: &mut Wheel, tick: u32| {
                let tick =
                    wheel.done.wrapping_add((tick.wrapping_sub(wheel.done) as i32).max(1) as u32);
                wheel.push(tick, slot);
                tick
            };
            if record.is(TIMED) {
                record.deadline = file(&mut self.deadlines, record.deadline);
            }
            if record.is(PULSED) {
                record.pulse_at = file(&mut self.pulses, record.pulse_at);
            }
        }
    }
}

impl<E> Record<E> {
    /// Gives a new record a duration and a period, in whole ticks. Zero is none.
    #[inline(always)]
    pub(super) fn set_timers(&mut self, duration: u32, period: u32) {
        self.deadline = self.started.wrapping_add(duration);
        self.pulse_at = self.started.wrapping_add(period);
        self.set(u64::from(duration != 0) * TIMED + u64::from(period != 0) * PULSED);
    }

    #[inline]
    fn deadline(&self) -> Option<u32> {
        self.is(TIMED).then_some(self.deadline)
    }

    #[inline]
    fn pulse_at(&self) -> Option<u32> {
        self.is(PULSED).then_some(self.pulse_at)
    }
}
