//! A quiet room in which to try statuses: nobody moves, attacks or heals unless told to.

use std::fs;
use std::path::Path;

use effect_core::prelude::*;
use effect_vfx::{DrawList, Point, Visual};
use raid::{HZ, Input, Raid, UnitId};
use tempfile::TempDir;

/// At (0, -5), north of the boss.
pub(crate) const TANK: UnitId = 1;
/// At (3, -5).
pub(crate) const HEALER: UnitId = 2;
/// At (0, 10).
pub(crate) const STRIKER: UnitId = 3;

pub(crate) const ROOM: &str = "\
name: Room
radius: 40
time_limit: 600
boss: { name: Boss, health: 1000 }
party:
  - { name: Tank, role: tank, health: 1000, home: { x: 0, z: -5 } }
  - { name: Healer, role: healer, health: 1000, home: { x: 3, z: -5 } }
  - { name: Striker, role: striker, health: 1000, home: { x: 0, z: 10 } }
sprint: { status: quickstep, cooldown: 0 }
brace: { status: planted_feet, cooldown: 10 }
";

/// A copy of the shipped statuses and icons, with the room and `more` as its encounter.
pub(crate) fn folder(more: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for part in ["statuses", "icons"] {
        fs::create_dir(folder.path().join(part)).unwrap();
        for file in Path::new(raid::DATA).join(part).read_dir().unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(part).join(file.file_name())).unwrap();
        }
    }
    write(&folder, "encounter.yaml", &format!("{ROOM}{more}"));
    folder
}

pub(crate) fn write(folder: &TempDir, file: &str, text: &str) {
    fs::write(folder.path().join(file), text).unwrap();
}

pub(crate) fn room() -> Raid {
    room_with("")
}

pub(crate) fn room_with(more: &str) -> Raid {
    Raid::load(folder(more).path()).unwrap()
}

pub(crate) fn walk(x: f32, z: f32) -> Input {
    Input { movement: Point::new(x, z), ..Input::default() }
}

pub(crate) fn look(facing: f32) -> Input {
    Input { face: Some(facing), ..Input::default() }
}

pub(crate) trait Script {
    /// Runs for `seconds`, with one player doing `input` and the rest standing still.
    fn play(&mut self, seconds: f32, player: UnitId, input: Input);
    fn give(&mut self, unit: UnitId, status: &str) -> Attached;
    fn health(&self, unit: UnitId) -> u32;
    fn status(&self, unit: UnitId, id: &str) -> Option<Instance<'_, Raid>>;
    fn assert_at(&self, unit: UnitId, x: f32, z: f32);
    fn picture(&self, alpha: f32) -> Vec<Visual>;

    fn wait(&mut self, seconds: f32) {
        self.play(seconds, TANK, Input::default());
    }

    fn has(&self, unit: UnitId, id: &str) -> bool {
        self.status(unit, id).is_some()
    }
}

/// One tick, in seconds.
pub(crate) const TICK: f32 = 1.0 / HZ as f32;

impl Script for Raid {
    fn play(&mut self, seconds: f32, player: UnitId, input: Input) {
        let of = |unit| (unit, if unit == player { input } else { Input::default() });
        let inputs: Vec<_> = self.players().map(of).collect();
        (0..secs(seconds).to_ticks(HZ).unwrap()).for_each(|_| self.tick(&inputs));
    }

    fn give(&mut self, unit: UnitId, status: &str) -> Attached {
        self.apply(unit, &EffectRef::new(status)).unwrap()
    }

    fn health(&self, unit: UnitId) -> u32 {
        self.units()[unit].health
    }

    fn status(&self, unit: UnitId, id: &str) -> Option<Instance<'_, Raid>> {
        self.effects().on(unit).iter().find(|status| status.template() == Some(id))
    }

    #[track_caller]
    fn assert_at(&self, unit: UnitId, x: f32, z: f32) {
        let at = self.units()[unit].position;
        assert!(at.distance(Point::new(x, z)) < 1e-3, "unit {unit} is at {at:?}, not ({x}, {z})");
    }

    fn picture(&self, alpha: f32) -> Vec<Visual> {
        let mut list = DrawList::new(HZ);
        self.draw(&mut list, alpha);
        list.visuals().to_vec()
    }
}
