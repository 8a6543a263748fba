//! Scripted fights, played with the statuses that the example ships.

mod authoring;
mod boundaries;
mod expiry;
mod fight;
mod health;
mod links;
mod motion;
mod script;
