//! All that runs callbacks.

pub(crate) mod attach;
pub(crate) mod aura;
pub(crate) mod cx;
pub(crate) mod describe;
pub(crate) mod events;
pub(crate) mod ext;
mod hooks;
mod invoke;
pub(crate) mod lend;
mod links;
mod merge;
pub(crate) mod operation;
mod plan;
pub(crate) mod remove;
mod sweep;
mod take;
mod tick;
mod transfer;
pub(crate) mod turns;
