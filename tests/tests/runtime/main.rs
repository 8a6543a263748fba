//! The runtime's behaviour, through its public API.

mod property;
mod received;
