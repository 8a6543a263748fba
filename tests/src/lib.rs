//! Compiles and runs the Rust samples of the manual.

pub mod manual;

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
