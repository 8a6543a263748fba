//! Statuses authored as data.
//!
//! Every format is first read into one tree of [`node::Node`]s, which remember where they were
//! written. All later steps work on that tree, so each mistake has a place and none hides another.

mod access;
mod builder;
mod check;
mod error;
mod ignored;
mod node;
mod options;
mod probe;
mod read;
mod reader;
mod reference;
mod schema;
mod shelf;
mod template;
mod trace;
mod yaml;

pub use builder::CatalogBuilder;
pub use error::{CatalogError, Mistake};
pub use reference::EffectRef;
pub use shelf::Catalog;
pub use template::Template;
