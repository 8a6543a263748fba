//! The samples of the designers' page.

use crate::game::*;
use crate::schema::schema_verdict;
use effect_core::prelude::*;
use serde::Deserialize;

fn samples(language: &str) -> Vec<String> {
    let page = include_str!("../../../docs/catalog.md").replace("\r\n", "\n");
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| Some(block.strip_prefix(language)?.trim_start().to_owned())).collect()
}

fn sample(file: &str) -> String {
    samples("yaml").into_iter().find(|sample| sample.starts_with(&format!("# {file}"))).unwrap()
}

#[test]
fn the_samples_make_one_catalog_that_the_sample_fight_can_use() {
    #[derive(Deserialize)]
    struct Attack {
        applies: EffectRef,
    }

    let (fight, wrong) = (sample("fight.yaml"), sample("wrong.yaml"));
    let mut builder = Catalog::<Game>::builder();
    for sample in samples("yaml").iter().filter(|&it| *it != fight && *it != wrong) {
        schema_verdict(sample).unwrap();
        builder = builder.yaml("sample", sample);
    }
    let catalog = builder.build().unwrap();
    let attacks: std::collections::BTreeMap<String, Attack> =
        catalog.read_yaml("", &fight).unwrap();
    let multiplier = |attack: &str| {
        let template = catalog.resolve(&attacks[attack].applies).unwrap();
        template.get::<Vulnerability>().unwrap().multiplier
    };
    assert_eq!((multiplier("slash"), multiplier("meteor")), (1.5, 3.0));
}

#[test]
fn the_sample_of_mistakes_shows_what_is_printed() {
    let builder = Catalog::<Game>::builder().yaml("wrong.yaml", &sample("wrong.yaml"));
    assert_eq!([format!("{}\n", builder.build().unwrap_err())], &samples("text")[..]);
}
