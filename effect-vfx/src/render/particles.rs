//! Where each particle of a burst is at a given age. Nothing is simulated, so any moment can be drawn.

use std::f32::consts::TAU;

use glam::Vec3;

use super::frame::{Instance, Kind, extended};
use super::symbols;
use crate::sample::Random;
use crate::{Burst, BurstVfx, Element};

struct Motion {
    /// 0 floats up and stays, 1 is thrown and falls back.
    weight: f32,
    /// Sideways travel, in units.
    scatter: f32,
    /// Turns about its starting point.
    swirl: f32,
    /// How far its symbols tumble, in turns.
    tumble: f32,
    /// The length of its sparks over their width.
    streak: f32,
}

fn motion(element: Element) -> Motion {
    let (weight, scatter, swirl, tumble, streak) = match element {
        Element::Physical => (0.8, 1.6, 0.0, 0.5, 3.5),
        Element::Fire => (0.0, 0.5, 0.1, 0.06, 2.0),
        Element::Ice => (0.5, 1.0, 0.0, 0.5, 1.0),
        Element::Lightning => (0.0, 0.3, 0.0, 0.08, 6.0),
        Element::Water => (1.0, 1.2, 0.0, 0.05, 2.0),
        Element::Earth => (1.0, 0.7, 0.0, 0.8, 1.0),
        Element::Wind => (0.0, 1.5, 0.9, 0.1, 5.0),
        Element::Poison => (0.2, 0.5, 0.25, 0.1, 1.0),
        Element::Light => (0.0, 0.0, 0.0, 0.25, 7.0),
        Element::Dark => (0.3, 1.2, -0.6, 0.4, 2.5),
    };
    Motion { weight, scatter, swirl, tumble, streak }
}

/// `None` if the footprint has nowhere to start from.
pub(super) fn emit(burst: &Burst, out: &mut Vec<Instance>) -> Option<()> {
    let motion = motion(burst.element);
    let debris = symbols::debris(burst.element);
    // Symbols that overlap cannot be read, so each keeps clear of the last few.
    let mut recent = [Vec3::INFINITY; 12];
    let mut random = Random(!burst.seed);
    let mut starts = burst.footprint.samples(burst.seed);
    for i in 0..burst.count.min(BurstVfx::MAX_COUNT) {
        let start = Vec3::from(starts.next()?.raised(0.1));
        let [delay, vigour, heading, bulk] = [(); 4].map(|()| random.unit());
        let emblem = debris.filter(|_| {
            i % 4 == 0 && recent.iter().all(|other| other.distance(start) > 1.6 * burst.size)
        });
        if emblem.is_some() {
            recent.rotate_right(1);
            recent[0] = start;
        }
        let age = (burst.age - 0.15 * delay) / (0.85 - 0.25 * bulk);
        if age <= 0.0 || age >= 1.0 {
            continue;
        }
        let (kind, size, lift) = match i % 8 {
            _ if emblem.is_some() => (Kind::Emblem, 0.55, 0.8),
            1 | 5 => (Kind::Puff, 1.1 + age, 0.4),
            _ => (Kind::Spark, 0.26, 1.0),
        };
        let position = |age: f32| {
            let eased = age * (2.0 - age);
            let rise = eased + (4.0 * age * (1.0 - age) - eased) * motion.weight;
            let (sin, cos) = (TAU * (heading + motion.swirl * eased)).sin_cos();
            let drift = motion.scatter * eased * (0.4 + 0.6 * delay);
            start
                + Vec3::new(
                    cos * drift,
                    rise * burst.height * lift * (0.3 + 0.7 * vigour),
                    sin * drift,
                )
        };
        let (here, travel) = (position(age), position(age + 0.01));
        let fade = (age * 12.0).min(1.0) * ((1.0 - age) * 2.5).min(1.0);
        let size = size * burst.size * (0.6 + 0.6 * bulk) * (0.5 + 0.5 * fade);
        let turn = TAU * motion.tumble * (heading - 0.5) * (1.0 + 2.0 * age);
        let data = [
            extended(here.into(), size),
            extended((travel - here).into(), motion.streak),
            [0.0, turn, 0.0, 0.0],
            [0.0; 4],
        ];
        out.push(Instance::new(kind, [emblem.unwrap_or(0), 0], burst.color.faded(fade), data));
    }
    Some(())
}
