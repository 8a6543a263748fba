//! Catalogs, as designers write them and as games use them.

mod applying;
mod files;
mod game;
mod links;
mod looks;
mod manual;
mod mistakes;
mod references;
mod saves;
mod schema;
