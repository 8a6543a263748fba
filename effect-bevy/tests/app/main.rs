//! The plugin through a headless `App`. These are one program, since each would link Bevy again.

mod callbacks;
#[cfg(feature = "catalog")]
mod catalogs;
mod commands;
mod despawn;
mod flushing;
mod messages;
mod mirrors;
#[cfg(feature = "ggrs")]
mod rollback;
mod saves;
mod schedule;
mod support;
