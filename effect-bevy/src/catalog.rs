//! Catalogs as assets.

use crate::table::Clock;
use crate::world::BevyWorld;
use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetLoader, AssetServer, Assets, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use effect_core::{Catalog, Template};
use std::ops::Deref;

const EXTENSIONS: &[&str] = &["effects.yaml", "effects.yml"];

/// A [`Catalog`], to which it dereferences, loaded from one `.effects.yaml` file.
///
/// A file with mistakes fails to load, with the catalog's own messages. If that happens in a hot
/// reload, the last good catalog stays. A reload leaves live effects as they were applied.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct EffectCatalog(pub Catalog<BevyWorld>);

impl Deref for EffectCatalog {
    type Target = Catalog<BevyWorld>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// A [`Template`] for a Bevy game, under a name that Bevy's prelude does not have.
pub type EffectTemplate = Template<BevyWorld>;

#[derive(TypePath)]
struct CatalogLoader {
    hz: u32,
}

impl AssetLoader for CatalogLoader {
    type Asset = EffectCatalog;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<EffectCatalog, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let builder = Catalog::builder().hz(self.hz);
        Ok(EffectCatalog(builder.yaml_bytes(&context.path().to_string(), &bytes).build()?))
    }

    fn extensions(&self) -> &[&str] {
        EXTENSIONS
    }
}

/// Lets catalogs be asked for. An app may have no `AssetPlugin`, or add it later.
pub(crate) fn announce(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>()
        && !world.contains_resource::<Assets<EffectCatalog>>()
    {
        app.init_asset::<EffectCatalog>().preregister_asset_loader::<CatalogLoader>(EXTENSIONS);
    }
}

/// Starts loading them. Spans are checked against the tick rate, so this waits until the app has
/// been put together.
pub(crate) fn finish(app: &mut App) {
    announce(app);
    if app.world().contains_resource::<AssetServer>() {
        let hz = Clock::hz(app.world());
        app.register_asset_loader(CatalogLoader { hz });
    }
}
