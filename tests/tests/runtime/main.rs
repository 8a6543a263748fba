//! The runtime's behaviour, through its public API.

mod arithmetic;
mod auras;
mod callbacks;
mod events;
mod game;
mod hooks;
mod late;
mod library;
mod lifecycle;
mod limits;
mod links;
mod mistakes;
mod panics;
mod pause;
mod property;
mod reading;
mod received;
mod registry;
mod stacking;
mod suppression;
mod tags;
mod time;
mod turns;
