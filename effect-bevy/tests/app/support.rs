//! An app that runs one tick a frame, and effects that write down their callbacks.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use effect_bevy::prelude::*;

#[derive(Component, Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Health(pub(crate) i32);

#[derive(Resource, Default)]
pub(crate) struct Diary(pub(crate) Vec<String>);

pub(crate) fn note(world: &mut World, line: impl Into<String>) {
    world.resource_mut::<Diary>().0.push(line.into());
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Stun;

#[effect(active, passive, duration = ticks(2), freeze)]
impl Stun {
    fn end(&self, cx: &mut Cx<BevyWorld>, why: End) {
        let health = cx.world.get::<Health>(cx.entity).map(|health| health.0);
        note(cx.world, format!("{why:?} {health:?}"));
    }
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Plain;

#[effect(passive, world = BevyWorld)]
impl Plain {}

/// The app before its first frame, in which no time passes.
pub(crate) fn new_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, EffectsPlugin))
        .init_resource::<Diary>()
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

/// An app that is past its first frame, and a unit in it.
pub(crate) fn app_with_unit() -> (App, Entity) {
    let mut app = new_app();
    app.update();
    let unit = app.spawn_unit();
    (app, unit)
}

pub(crate) trait Drive {
    fn spawn_unit(&mut self) -> Entity;
    fn run_frames(&mut self, count: usize);
    fn command(&mut self, entity: Entity, give: impl FnOnce(&mut EntityCommands));
    fn table(&self) -> &EffectTable;
    fn has<C: Component>(&self, entity: Entity) -> bool;
    fn take_diary(&mut self) -> Vec<String>;
}

impl Drive for App {
    fn spawn_unit(&mut self) -> Entity {
        self.world_mut().spawn(Health(100)).id()
    }

    fn run_frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    fn command(&mut self, entity: Entity, give: impl FnOnce(&mut EntityCommands)) {
        give(&mut self.world_mut().commands().entity(entity));
        self.world_mut().flush();
    }

    fn table(&self) -> &EffectTable {
        self.world().resource()
    }

    fn has<C: Component>(&self, entity: Entity) -> bool {
        self.world().entity(entity).contains::<C>()
    }

    fn take_diary(&mut self) -> Vec<String> {
        std::mem::take(&mut self.world_mut().resource_mut::<Diary>().0)
    }
}
