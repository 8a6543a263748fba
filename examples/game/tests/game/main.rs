//! The game, through its library and as a program.

mod animator;
mod files;
mod program;
mod script;
mod story;
