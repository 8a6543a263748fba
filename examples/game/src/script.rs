//! What the hero does when nobody is at the keyboard: a tour of every effect.

use crate::Action::{Beam, Dash, Eat, Roar, Swing, Teleport, Zap};
use crate::Input;

/// A number of ticks, and the input for them. Its button is pressed on the first alone.
struct Beat(u64, Input);

/// A caption, and the beats that show it.
struct Scene(&'static str, &'static [Beat]);

const WAIT: Input = Input::walk(0, 0);
const EAST: Input = Input::walk(1, 0);
const NORTH: Input = Input::walk(0, -1);

const SCENES: &[Scene] = &[
    Scene(
        "A dash ignores the keys, and drives the hero itself",
        &[Beat(16, WAIT), Beat(1, Input::act(Dash)), Beat(9, NORTH), Beat(22, WAIT)],
    ),
    Scene("Mud halves the hero's speed, which then comes back", &[Beat(52, EAST), Beat(16, WAIT)]),
    Scene(
        "The wire interrupts a dash, and the stun outranks another",
        &[Beat(16, Input::act(Dash)), Beat(1, Input::act(Dash)), Beat(12, EAST), Beat(24, WAIT)],
    ),
    Scene(
        "A finished meal gives haste: a swing takes half the time",
        &[Beat(48, Input::act(Eat)), Beat(40, Input::act(Swing))],
    ),
    Scene(
        "An interrupted teleport goes nowhere",
        &[Beat(12, Input::act(Teleport)), Beat(32, Input::act(Swing))],
    ),
    Scene(
        "A finished one chains, and blows do no harm for a while",
        &[Beat(56, Input::act(Teleport))],
    ),
    Scene("A swing hits each monster once, with a hit-stop", &[Beat(24, Input::act(Swing))]),
    Scene(
        "Each stun is shorter than the last, and the brute halves them",
        &[
            Beat(34, Input::act(Zap)),
            Beat(18, Input::act(Zap)),
            Beat(10, Input::act(Zap)),
            Beat(10, Input::act(Zap)),
        ],
    ),
    Scene("Fear walks the monsters away, though their input is off", &[Beat(20, Input::act(Roar))]),
    Scene(
        "A beam ends when its caster stops, or when its target dies",
        &[Beat(20, Input::act(Beam)), Beat(16, Input::act(Eat)), Beat(48, Input::act(Beam))],
    ),
    Scene("The hero falls, and respawns", &[Beat(136, WAIT)]),
];

fn beats() -> impl Iterator<Item = (&'static str, &'static Beat)> {
    SCENES.iter().flat_map(|&Scene(caption, beats)| beats.iter().map(move |beat| (caption, beat)))
}

fn at(mut tick: u64) -> Option<(&'static str, Input)> {
    for (caption, &Beat(length, input)) in beats() {
        if tick < length {
            return Some((caption, Input { action: input.action.filter(|_| tick == 0), ..input }));
        }
        tick -= length;
    }
    None
}

/// How many ticks the script lasts.
pub fn length() -> u64 {
    beats().map(|(_, beat)| beat.0).sum()
}

/// The input that follows `tick` ticks of play, or `None` once the script is over.
pub fn input(tick: u64) -> Option<Input> {
    at(tick).map(|(_, input)| input)
}

/// What the script is showing after `tick` ticks.
pub fn caption(tick: u64) -> Option<&'static str> {
    at(tick).map(|(caption, _)| caption)
}

/// Inputs for two players that never run out: the script over and over, the ally some way behind.
pub fn duet(tick: u64) -> [Input; 2] {
    [0, 40].map(|lag| {
        tick.checked_sub(lag).and_then(|tick| input(tick % length())).unwrap_or_default()
    })
}
