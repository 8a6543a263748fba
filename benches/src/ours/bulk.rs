//! Operations whose cost follows the size of a table, a catalog or an aura.

use super::classes::*;
use crate::Step;
use effect_core::Catalog;
use effect_core::prelude::*;

const INSTANCES: [usize; 3] = [1_000, 10_000, 100_000];

/// A name, three sizes, and how to make a step of a size.
pub type Bulk = (&'static str, [usize; 3], fn(usize) -> Step);

/// Every such operation.
pub const ALL: &[Bulk] = &[
    ("`clone`, by instances", INSTANCES, |n| on_table(n, |table| table.clone().len() as u64)),
    ("`checksum`", INSTANCES, |n| on_table(n, Effects::checksum)),
    ("save to postcard", INSTANCES, |n| on_table(n, |table| postcard(table).len() as u64)),
    ("load from postcard", INSTANCES, |n| {
        loading(postcard(&table(n)), |it| postcard::from_bytes(it).ok())
    }),
    ("save to JSON", INSTANCES, |n| on_table(n, |table| json(table).len() as u64)),
    ("load from JSON", INSTANCES, |n| {
        loading(json(&table(n)), |it| serde_json::from_slice(it).ok())
    }),
    ("load a catalog, by templates", [100, 1_000, 10_000], catalog),
    ("`update_aura`, by units in range, none moving", [10, 1_000, 10_000], |n| aura(n, 0)),
    ("`update_aura`, a tenth entering and leaving", [10, 1_000, 10_000], |n| aura(n, n / 10)),
];

fn table(instances: usize) -> Effects<Game> {
    Game::new(instances.div_ceil(3)).effects
}

fn postcard(table: &Effects<Game>) -> Vec<u8> {
    postcard::to_stdvec(table).expect("every class can be saved")
}

fn json(table: &Effects<Game>) -> Vec<u8> {
    serde_json::to_vec(table).expect("every class can be saved")
}

fn on_table(instances: usize, run: fn(&Effects<Game>) -> u64) -> Step {
    let table = table(instances);
    Box::new(move || run(&table))
}

fn loading(bytes: Vec<u8>, load: fn(&[u8]) -> Option<Effects<Game>>) -> Step {
    Box::new(move || load(&bytes).expect("a save loads").len() as u64)
}

fn catalog(templates: usize) -> Step {
    let template = |n| {
        format!(
            "burn_{n}:\n  class: Burn\n  fields: {{ damage: {n} }}\n  duration: 12\n  \
             look: {{ name: Burn {n}, icon: burn.png }}\n"
        )
    };
    let text: String = (0..templates).map(template).collect();
    Box::new(move || Catalog::<Game>::from_yaml(&text).expect("the catalog is sound").len() as u64)
}

fn aura(in_range: usize, moving: usize) -> Step {
    let (mut game, mut first) = (Game::new(2 * in_range), 0);
    Box::new(move || {
        first = (first + moving) % (2 * in_range);
        let units = (first..first + in_range).map(|unit| unit % (2 * in_range));
        game.update_aura(game.burns[0], units, Plain.with_duration(forever()));
        game.effects.len() as u64
    })
}
