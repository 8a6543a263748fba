//! Catalogs as assets.

use crate::support::*;
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::asset::{AssetLoadFailedEvent, AssetPlugin};
use bevy::prelude::*;
use effect_bevy::prelude::*;
use std::path::Path;

const FILE: &str = "statuses.effects.yaml";

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Burn {
    damage: i32,
}

#[effect(passive)]
impl Burn {
    fn periodic(&self, cx: &mut Cx<BevyWorld>) {
        cx.world.get_mut::<Health>(cx.entity).unwrap().0 -= self.damage;
    }
}

/// Its period is a tick at 100 Hz, and too short at any default rate.
fn burn(fields: &str) -> String {
    format!("burn:\n  class: Burn\n  period: 0.01\n  fields: {{ {fields} }}\n")
}

struct Game {
    app: App,
    folder: Dir,
    handle: Handle<EffectCatalog>,
}

impl Game {
    fn new(text: &str, add_plugins: fn(&mut App)) -> Game {
        let (mut app, folder) = (App::new(), Dir::default());
        folder.insert_asset_text(Path::new(FILE), text);
        let root = folder.clone();
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        app.register_asset_source(AssetSourceId::Default, source).add_plugins(MinimalPlugins);
        add_plugins(&mut app);
        app.insert_resource(Time::<Fixed>::from_hz(100.0)).finish();
        let handle = app.world().resource::<AssetServer>().load(FILE);
        Game { app, folder, handle }
    }

    fn save(&self, text: &str) {
        self.folder.insert_asset_text(Path::new(FILE), text);
        self.app.world().resource::<AssetServer>().reload(FILE);
    }

    /// Runs until a load has succeeded or failed.
    fn wait(&mut self) -> Result<(), String> {
        for _ in 0..10_000 {
            self.app.update();
            let world = self.app.world_mut();
            let mut failures =
                world.resource_mut::<Messages<AssetLoadFailedEvent<EffectCatalog>>>();
            if let Some(failure) = failures.drain().next() {
                return Err(failure.error.to_string());
            }
            let mut events = world.resource_mut::<Messages<AssetEvent<EffectCatalog>>>();
            if events.drain().any(|event| event.is_loaded_with_dependencies(&self.handle)) {
                return Ok(());
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        panic!("the catalog neither loaded nor failed");
    }

    fn template(&self) -> EffectTemplate {
        let catalogs = self.app.world().resource::<Assets<EffectCatalog>>();
        catalogs.get(&self.handle).unwrap().template("burn").unwrap()
    }
}

fn assets_first(app: &mut App) {
    app.add_plugins((AssetPlugin::default(), EffectsPlugin));
}

#[test]
fn a_catalog_loads_at_the_apps_rate_whichever_plugin_comes_first() {
    let effects_first =
        |app: &mut App| _ = app.add_plugins((EffectsPlugin, AssetPlugin::default()));
    for add_plugins in [assets_first, effects_first] {
        let mut game = Game::new(&burn("damage: 3"), add_plugins);
        game.wait().unwrap();
        let (burn, app) = (game.template(), &mut game.app);
        let [unit, caster] = [(); 2].map(|()| app.spawn_unit());
        app.command(unit, |unit| _ = unit.apply_effect(&burn).apply_effect_from(caster, &burn));
        BevyWorld::from_mut(app.world_mut()).tick_effects(|_| {});
        assert_eq!(app.world().get(unit), Some(&Health(94)));
        let sources: Vec<_> = app.table().iter().map(|it| it.source()).collect();
        assert_eq!(sources, [Some(unit), Some(caster)]);
    }
}

#[test]
fn a_reload_changes_only_later_applications_and_a_bad_one_changes_nothing() {
    let mut game = Game::new(&burn("damage: 3"), assets_first);
    let unit = game.app.spawn_unit();
    let apply = |game: &mut Game| {
        let burn = game.template();
        game.app.command(unit, |unit| _ = unit.apply_effect(&burn));
    };
    game.wait().unwrap();
    apply(&mut game);
    game.save(&burn("damage: 7"));
    game.wait().unwrap();
    apply(&mut game);
    game.save(&burn("damage: lots"));
    game.wait().unwrap_err();
    apply(&mut game);
    let damages = game.app.table().iter().map(|it| it.get::<Burn>().unwrap().damage);
    assert_eq!(damages.collect::<Vec<_>>(), [3, 7, 7]);
}

#[test]
fn a_failed_load_carries_the_catalogs_own_message() {
    let text = burn("damge: 3");
    let own = Catalog::<BevyWorld>::builder().hz(100).yaml(FILE, &text).build().unwrap_err();
    let error = Game::new(&text, assets_first).wait().unwrap_err();
    assert!(error.contains(&own.to_string()), "{error}");
    assert!(error.contains("statuses.effects.yaml:4"), "{error}");
}
