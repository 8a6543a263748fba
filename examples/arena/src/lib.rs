//! A window in which to play, pause, rewind and inspect the example games. See `docs/arena.md`.

#![forbid(unsafe_code)]

mod app;
mod figures;
mod gallery;
mod hud;
mod keyboard;
mod live;
mod room;
mod scenes;
mod session;
mod stage;
mod theme;

pub use app::{Arena, Options, Page};
