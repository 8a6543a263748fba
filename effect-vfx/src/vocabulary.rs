//! The named things that can be drawn. The shaders and the symbol atlas follow the order of the variants.

use serde::{Deserialize, Serialize};

use crate::Color;

/// A kind of damage. Each has a colour, and also a floor pattern, a symbol and a burst of its own,
/// so that players need not tell colours apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Element {
    /// Hazard stripes; a sword.
    #[default]
    Physical,
    /// Tongues of flame; a flame.
    Fire,
    /// Crystal facets; a snowflake.
    Ice,
    /// Jagged arcs; a bolt.
    Lightning,
    /// Rolling waves; a drop.
    Water,
    /// Cracked slabs; a mountain.
    Earth,
    /// Circling streaks; a gust.
    Wind,
    /// Bubbles; a skull.
    Poison,
    /// Rays and sparkles; a sun.
    Light,
    /// A spiral; a crescent.
    Dark,
}

impl Element {
    /// Every element.
    pub const ALL: [Self; 10] = {
        use Element::*;
        [Physical, Fire, Ice, Lightning, Water, Earth, Wind, Poison, Light, Dark]
    };

    /// The colour that it has unless one is authored.
    pub const fn color(self) -> Color {
        match self {
            Self::Physical => Color::DANGER,
            Self::Fire => Color::rgb(255, 94, 16),
            Self::Ice => Color::rgb(130, 220, 255),
            Self::Lightning => Color::rgb(176, 140, 255),
            Self::Water => Color::rgb(44, 136, 255),
            Self::Earth => Color::rgb(208, 150, 78),
            Self::Wind => Color::rgb(96, 232, 176),
            Self::Poison => Color::rgb(150, 222, 44),
            Self::Light => Color::rgb(255, 222, 120),
            Self::Dark => Color::rgb(196, 64, 214),
        }
    }
}

/// What fills an area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    /// The pattern of the area's element.
    #[default]
    Element,
    /// A translucent tint.
    Plain,
    /// The edge alone.
    Outline,
    /// Flat colour with no bright edge, for shadows and tokens.
    Solid,
    /// Rings that spread from the anchor.
    Ripples,
    /// Arrows that run forwards.
    Chevrons,
    /// Flagstones that hide what is under them, for platforms.
    Tiles,
}

/// How a connecting line looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum LineStyle {
    /// A glowing beam.
    #[default]
    Beam,
    /// Arrows that run from its start to its end.
    Arrows,
    /// The links of a chain.
    Chain,
    /// A crackling arc.
    Arc,
}

/// A sign that floats over a unit and faces the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Marker {
    /// A reticle.
    Target,
    /// Arrows pointing in: gather here.
    Stack,
    /// Arrows pointing out: keep away.
    Spread,
    /// An arrow pointing down.
    Pointer,
    /// An eye: look away.
    Gaze,
    /// A shield.
    Shield,
    /// A star.
    Star,
    /// The symbol of an element.
    Element(Element),
    /// A number, for an order or a count of stacks.
    Number(u8),
}

/// A named spot on the floor. Letters stand in circles and numbers in squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Waymark {
    /// A red A.
    A,
    /// A yellow B.
    B,
    /// A blue C.
    C,
    /// A purple D.
    D,
    /// A red 1.
    One,
    /// A yellow 2.
    Two,
    /// A blue 3.
    Three,
    /// A purple 4.
    Four,
}

impl Waymark {
    /// Every waymark.
    pub const ALL: [Self; 8] =
        [Self::A, Self::B, Self::C, Self::D, Self::One, Self::Two, Self::Three, Self::Four];

    /// The colour in which it is drawn.
    pub const fn color(self) -> Color {
        match self {
            Self::A | Self::One => Color::rgb(255, 92, 104),
            Self::B | Self::Two => Color::rgb(255, 214, 84),
            Self::C | Self::Three => Color::rgb(88, 184, 255),
            Self::D | Self::Four => Color::rgb(204, 128, 255),
        }
    }
}
