//! What the arena needs of a game, and the two games that it shows.

mod brawl;
mod raid;

pub(crate) use brawl::Brawl;

use crate::keyboard::Controls;
use effect_core::prelude::*;
use effect_vfx::{Color, DrawList, Footprint, Point};
use eframe::egui::Key;
use std::ops::Range;
use std::path::Path;

/// A game with its data. A clone is a snapshot.
pub(crate) trait Scene: Clone {
    type World: EffectWorld<Entity = usize>;

    /// The keys beside those that walk, and what each does.
    const BUTTONS: &[(Key, &str)];

    fn load(path: &Path) -> Result<Self, String>;
    /// Reads the data again, and plays on. After an error, nothing has changed.
    fn reload(&mut self, path: &Path) -> Result<(), String>;

    fn world(&self) -> &Self::World;
    fn effects_mut(&mut self) -> &mut Effects<Self::World>;
    fn catalog(&self) -> &Catalog<Self::World>;
    fn name(world: &Self::World, unit: usize) -> Option<String>;
    /// The units that a person can play.
    fn players(&self) -> Range<usize>;

    /// Runs one tick. With no player, the game plays itself.
    fn step(&mut self, player: Option<(usize, Controls)>);
    fn apply(&mut self, unit: usize, template: &str) -> Result<Attached, String>;

    fn floor(&self) -> Footprint;
    /// All but the figures, `alpha` of the way through the last tick.
    fn draw(&self, list: &mut DrawList, alpha: f32);
    /// Every unit, in the order of their keys.
    fn figures(&self, alpha: f32) -> Vec<Figure>;
    /// What is going on, and how far along it is if it takes time.
    fn banner(&self) -> Option<(&str, Option<f32>)>;
}

/// A unit as it is drawn.
pub(crate) struct Figure {
    pub(crate) name: String,
    pub(crate) at: Point,
    /// Above the floor.
    pub(crate) height: f32,
    /// In degrees clockwise from north.
    pub(crate) facing: f32,
    /// 1 is a person.
    pub(crate) size: f32,
    pub(crate) color: Color,
    pub(crate) monster: bool,
    pub(crate) health: u32,
    pub(crate) max_health: u32,
}
