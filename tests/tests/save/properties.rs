//! Seeded. `EFFECT_SAVE_ROUNDS=100` runs a hundred times as many seeds.

use crate::script::step;
use crate::world::*;
use fastrand::Rng;
use serde_json::{Value, json};

fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("EFFECT_SAVE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// Names the seed if the test panics.
struct Seed(u64);

impl Drop for Seed {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("with seed {}", self.0);
        }
    }
}

#[test]
fn saving_loading_and_rolling_back_never_diverges_from_a_straight_run() {
    for seed in seeds(6) {
        let (_seed, rng) = (Seed(seed), &mut Rng::with_seed(seed));
        let moves: Vec<_> = (0..400).map(|_| rng.u64(..)).collect();
        let (mut straight, mut game) = (Game::default(), Game::default());
        let mut snapshot = (0, Game::default());
        for (at, &next) in moves.iter().enumerate() {
            match rng.u32(..16) {
                0 | 1 => game = rng.choice(FORMATS).unwrap().reloaded(&game),
                2 => game.effects.map_entities(|same| same).unwrap(),
                3 => snapshot = (at, game.clone()),
                4 => {
                    // A wrong prediction, and then the true moves again.
                    (0..8).for_each(|_| step(&mut game, rng.u64(..)));
                    game.effects.clone_from(&snapshot.1.effects);
                    game = Game { effects: game.effects, ..snapshot.1.clone() };
                    moves[snapshot.0..at].iter().for_each(|&again| step(&mut game, again));
                }
                _ => {}
            }
            assert_same(&game, &straight);
            step(&mut game, next);
            step(&mut straight, next);
        }
        assert_eq!(Format::Postcard.save(&game), Format::Postcard.save(&straight));
    }
}

/// A game in some state, which is the showcase for one seed in four.
fn played(rng: &mut Rng) -> Game {
    let mut game = if rng.u32(..4) == 0 { showcase() } else { Game::default() };
    (0..rng.u32(..120)).for_each(|_| step(&mut game, rng.u64(..)));
    game
}

/// Loads a save if it can. What loads must save again, and play on as its copy does.
fn survives(format: Format, bytes: &[u8], original: &Game, rng: &mut Rng) -> bool {
    let Ok(effects) = format.load::<Effects<Game>>(bytes) else { return false };
    let mut game = Game { effects, calls: Vec::new(), ..original.clone() };
    let mut copy = Format::Postcard.reloaded(&game);
    for next in (0..40).map(|_| rng.u64(..)) {
        step(&mut game, next);
        step(&mut copy, next);
    }
    assert_same(&game, &copy);
    game.effects
        .entities()
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|it| game.remove_all_effects(it));
    assert!(game.effects.is_empty());
    true
}

fn assert_both_outcomes(outcomes: &[bool]) {
    let loaded = outcomes.iter().filter(|&&loaded| loaded).count();
    println!("{loaded} of {} mutated saves loaded", outcomes.len());
    assert!((outcomes.len() / 50..outcomes.len() * 9 / 10).contains(&loaded));
}

#[test]
fn a_save_with_damaged_bytes_is_refused_or_safe_to_play() {
    let mut outcomes = Vec::new();
    for seed in seeds(12) {
        let (_seed, rng) = (Seed(seed), &mut Rng::with_seed(seed));
        let game = played(rng);
        let format =
            rng.choice([Format::Json, Format::Ron, Format::Postcard, Format::Postcard]).unwrap();
        let sound = format.save(&game.effects);
        for _ in 0..40 {
            let mut bytes = sound.clone();
            for _ in 0..rng.u32(1..3) {
                let at = rng.usize(..bytes.len());
                match rng.u32(..6) {
                    0 => _ = bytes.remove(at),
                    1 => _ = bytes.splice(at..at, vec![0xff; rng.usize(1..9)]),
                    2 => bytes[at] = rng.u8(..),
                    _ => bytes[at] ^= 1 << rng.u32(..7),
                }
            }
            outcomes.push(survives(format, &bytes, &game, rng));
        }
    }
    assert_both_outcomes(&outcomes);
}

fn paths(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Object(map) => {
            map.iter().for_each(|(key, it)| paths(it, format!("{path}/{key}"), all))
        }
        Value::Array(list) => {
            (0..).zip(list).for_each(|(at, it)| paths(it, format!("{path}/{at}"), all))
        }
        _ => {}
    }
    all.push(path);
}

/// A value that is likely to be of the right type, and so to get past the parser.
fn mutated(old: &Value, rng: &mut Rng) -> Value {
    let tick = 360_360_000;
    match old {
        Value::Bool(old) => json!(!old),
        Value::Number(old) if rng.u32(..8) != 0 => {
            let (old, edge) = (
                old.as_u64().unwrap_or(0),
                u64::MAX >> rng.choice([0, 2, 16, 17, 32, 34]).unwrap(),
            );
            let near = [old.wrapping_add(1), old.wrapping_sub(1), old.wrapping_add(tick), old / 2];
            let far = [0, rng.u64(..12), rng.u64(..20) * tick, edge];
            json!(rng.choice([near, far].concat()))
        }
        Value::Array(list) if !list.is_empty() => {
            let (mut list, at) = (list.clone(), rng.usize(..list.len()));
            if rng.bool() {
                list.push(list[at].clone())
            } else {
                drop(list.remove(at))
            }
            list.into()
        }
        Value::Array(_) => {
            json!([rng.choice(["Hex", "Frozen", "AnyActive", "Slowing", "Control"])])
        }
        Value::String(_) => {
            json!(rng.choice(["gone", "replace", "0", "100", "1 turn", "1 tick", "forever"]))
        }
        _ => rng.choice([json!(null), json!(tick), json!({}), json!("2 turns"), json!(1)]).unwrap(),
    }
}

#[test]
fn a_save_with_changed_values_is_refused_or_safe_to_play() {
    let mut outcomes = Vec::new();
    for seed in seeds(10) {
        let (_seed, rng) = (Seed(seed), &mut Rng::with_seed(seed));
        let game = played(rng);
        let (sound, mut all) = (serde_json::to_value(&game.effects).unwrap(), Vec::new());
        paths(&sound, String::new(), &mut all);
        for _ in 0..40 {
            let mut save = sound.clone();
            for _ in 0..rng.u32(1..4) {
                if let Some(value) = save.pointer_mut(rng.choice(&all).unwrap()) {
                    *value = mutated(value, rng);
                }
            }
            outcomes.push(survives(Format::Json, save.to_string().as_bytes(), &game, rng));
        }
    }
    assert_both_outcomes(&outcomes);
}

#[test]
fn two_tables_have_one_checksum_exactly_when_their_diff_is_empty() {
    let mut outcomes = Vec::new();
    for seed in seeds(4) {
        let (_seed, rng) = (Seed(seed), &mut Rng::with_seed(seed));
        let mut game = played(rng);
        for _ in 0..100 {
            let before = game.clone();
            step(&mut game, rng.u64(..));
            let same = game.effects.checksum() == before.effects.checksum();
            assert_eq!(same, game.effects.diff(&before.effects).is_empty());
            assert!(!same || seen(&game) == seen(&before));
            outcomes.push(same);
        }
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}
