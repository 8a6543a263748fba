//! One run of a scene: its clock, its snapshots, and an inspector that follows both.

use crate::keyboard::Controls;
use crate::scenes::Scene;
use effect_core::prelude::*;
use effect_egui::{Bookmark, Inspector};
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How far back one can scrub.
const KEPT_SECONDS: usize = 180;

pub(crate) const FASTEST: u32 = 4;

struct Snapshot<S> {
    scene: S,
    bookmark: Bookmark,
    edition: u32,
}

pub(crate) struct Session<S: Scene> {
    pub(crate) scene: S,
    pub(crate) inspector: Inspector<S::World>,
    /// The unit that the keyboard drives.
    pub(crate) player: Option<usize>,
    pub(crate) controls: Controls,
    /// `None` while paused.
    clock: Option<FixedStep>,
    /// One for each tick, the present included.
    snapshots: VecDeque<Snapshot<S>>,
    present: usize,
    path: PathBuf,
    /// How often the files have changed, and how many of those changes `scene` has read.
    edition: u32,
    edition_read: u32,
}

impl<S: Scene> Session<S> {
    /// Starts paused.
    pub(crate) fn load(path: &Path) -> Result<Self, String> {
        let mut scene = S::load(path)?;
        let inspector = Inspector::new(scene.effects_mut()).with_names(S::name);
        let mut session = Session {
            scene,
            inspector,
            player: None,
            controls: Controls::default(),
            clock: None,
            snapshots: VecDeque::new(),
            present: 0,
            path: path.to_owned(),
            edition: 0,
            edition_read: 0,
        };
        session.keep();
        Ok(session)
    }

    /// Starts again from the files as they are now.
    pub(crate) fn restart(&mut self) -> Result<(), String> {
        *self = Session { clock: self.clock.clone(), ..Self::load(&self.path)? };
        Ok(())
    }

    pub(crate) fn reload(&mut self) -> Result<(), String> {
        self.scene.reload(&self.path)?;
        self.edition += 1;
        self.edition_read = self.edition;
        Ok(())
    }

    /// Brings a restored snapshot up to date with the files. If they have a mistake just now, which
    /// the window is showing already, it keeps the data that it had.
    pub(crate) fn catch_up(&mut self) {
        if std::mem::replace(&mut self.edition_read, self.edition) != self.edition {
            self.scene.reload(&self.path).ok();
        }
    }

    pub(crate) fn effects(&self) -> &Effects<S::World> {
        self.scene.world().effects()
    }

    pub(crate) fn tick(&self) -> u64 {
        self.effects().current_tick()
    }

    /// The ticks that have snapshots.
    pub(crate) fn recorded(&self) -> RangeInclusive<u64> {
        let first = self.tick() - self.present as u64;
        first..=first + self.snapshots.len() as u64 - 1
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.clock.is_some()
    }

    /// A paused game shows the end of its tick, which is what the inspector describes.
    pub(crate) fn alpha(&self) -> f32 {
        self.clock.as_ref().map_or(1.0, FixedStep::alpha)
    }

    pub(crate) fn pause(&mut self) {
        self.clock = None;
    }

    pub(crate) fn play(&mut self) {
        let hz = self.effects().hz();
        self.clock = Some(FixedStep::new(hz).with_max_ticks(hz.div_ceil(4) * FASTEST));
        // The picture is at the end of this tick, so it goes on from the start of the next.
        self.step();
    }

    pub(crate) fn advance(&mut self, time: Duration) {
        let ticks = self.clock.as_mut().map_or(0, |clock| clock.advance(time));
        (0..ticks).for_each(|_| self.step());
    }

    /// Replays the recorded next tick, unless a player or an edit might make it go otherwise.
    pub(crate) fn step(&mut self) {
        let next = self.snapshots.get(self.present + 1);
        if self.player.is_none() && next.is_some_and(|next| next.edition == self.edition) {
            return self.restore(self.present + 1);
        }
        self.catch_up();
        self.scene.step(self.player.map(|unit| (unit, self.controls)));
        self.controls.pressed = None;
        self.present += 1;
        self.keep();
    }

    /// Pauses at the nearest recorded tick, and lets go of the player.
    pub(crate) fn seek(&mut self, tick: u64) {
        let (first, last) = self.recorded().into_inner();
        (self.clock, self.player, self.controls) = (None, None, Controls::default());
        self.restore((tick.clamp(first, last) - first) as usize);
    }

    pub(crate) fn apply(&mut self, unit: usize, template: &str) -> Result<Attached, String> {
        self.catch_up();
        let attached = self.scene.apply(unit, template)?;
        self.keep();
        Ok(attached)
    }

    /// Makes the scene the snapshot of the present, and forgets what was recorded after it.
    fn keep(&mut self) {
        let bookmark = self.inspector.record(self.scene.effects_mut());
        self.snapshots.truncate(self.present);
        let (scene, edition) = (self.scene.clone(), self.edition);
        self.snapshots.push_back(Snapshot { scene, bookmark, edition });
        if self.present > KEPT_SECONDS * self.effects().hz() as usize {
            self.snapshots.pop_front();
            self.present -= 1;
        }
    }

    fn restore(&mut self, index: usize) {
        let snapshot = &self.snapshots[index];
        self.scene.clone_from(&snapshot.scene);
        self.inspector.seek(self.scene.effects_mut(), snapshot.bookmark);
        (self.present, self.edition_read) = (index, snapshot.edition);
    }
}
