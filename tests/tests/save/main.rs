//! Saves, checksums, diffs, moves and cues.

mod bad_saves;
mod checksums;
mod cues;
mod format;
mod moves;
mod plain_types;
mod properties;
mod round_trips;
mod script;
mod world;
