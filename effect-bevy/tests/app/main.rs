//! The plugin through a headless `App`. These are one program, since each would link Bevy again.

mod callbacks;
mod commands;
mod despawn;
mod messages;
mod mirrors;
mod schedule;
mod support;
