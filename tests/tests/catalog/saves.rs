//! A save owes nothing to the catalog that it was made with.

use crate::game::Debuff;
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
struct Raid {
    effects: Effects<Raid>,
    #[serde(skip)]
    catalog: Catalog<Raid>,
    /// What a chain will apply when it breaks.
    chain: Option<Template<Raid>>,
    damage: u32,
}

impl EffectWorld for Raid {
    type Entity = u32;
    type Canvas = ();

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

impl SavedWorld for Raid {}

#[derive(Clone, Serialize, Deserialize)]
struct Bleed {
    amount: u32,
    then: Option<EffectRef>,
}

#[effect(passive, period = 1.0)]
impl Bleed {
    fn periodic(&self, cx: &mut Cx<Raid>) {
        cx.world.damage += self.amount;
    }
}

const BEFORE: &str = "\
bleed:
  class: Bleed
  fields: { amount: 5, then: { ref: fake, stacks: 2, duration: 1 } }
  duration: 3
  tags: Debuff
  look: { name: Bleed, timer: false, extra: { ring: red } }
fake: { marker_of: bleed }
";

fn raid_in_progress() -> Raid {
    let catalog = Catalog::from_yaml(BEFORE).unwrap();
    let chain = catalog.resolve(&EffectRef::new("bleed").with_field("amount", 100)).ok();
    let mut raid = Raid { catalog: catalog.clone(), chain, ..Raid::default() };
    for template in catalog.templates() {
        raid.apply_effect(0, template);
    }
    (0..40).for_each(|_| raid.tick_effects(|_| {}));
    raid
}

#[test]
fn a_save_made_before_a_template_changed_or_vanished_still_loads() {
    let saved = raid_in_progress();
    let (json, bytes) =
        (serde_json::to_string(&saved).unwrap(), postcard::to_allocvec(&saved).unwrap());
    for after in ["bleed: { class: Bleed, fields: { amount: 1 }, duration: 99 }", ""] {
        for loaded in [serde_json::from_str(&json).unwrap(), postcard::from_bytes(&bytes).unwrap()]
        {
            let mut raid = Raid { catalog: Catalog::from_yaml(after).unwrap(), ..loaded };
            assert_eq!(raid.effects.checksum(), saved.effects.checksum());
            let bleed = raid.effects.on(0).first::<Debuff>().unwrap();
            assert_eq!(bleed.template(), Some("bleed"));
            assert_eq!(bleed.look(), saved.catalog.get("bleed").unwrap().look());

            let chain = raid.chain.take().unwrap();
            raid.apply_effect(1, &chain);
            (0..200).for_each(|_| raid.tick_effects(|_| {}));
            assert_eq!((raid.damage, raid.effects.len()), (15 + 300, 0));
        }
    }
}

#[test]
fn the_checksum_does_not_depend_on_which_load_a_template_came_from() {
    assert_eq!(raid_in_progress().effects.checksum(), raid_in_progress().effects.checksum());
}

#[test]
fn a_link_with_overrides_keeps_its_checksum_in_ron_and_in_json_with_sorted_keys() {
    let saved = raid_in_progress();
    let mut json = serde_json::to_value(&saved).unwrap();
    json.sort_all_objects();
    let mut by_hand = Raid::default();
    let link = EffectRef::new("bleed");
    let [ours, theirs] = [
        link.clone().with("stacks", 2).with("duration", 0.1),
        link.with("duration", 0.1).with("stacks", 2),
    ]
    .map(|link| {
        by_hand.effects = Effects::default();
        by_hand.add_passive(0, Bleed { amount: 1, then: Some(link) });
        by_hand.effects.checksum()
    });
    assert_eq!(ours, theirs);

    let from_ron: Raid = ron::from_str(&ron::to_string(&saved).unwrap()).unwrap();
    for loaded in [serde_json::from_value(json).unwrap(), from_ron] {
        assert_eq!(loaded.effects.checksum(), saved.effects.checksum());
        assert_eq!(loaded.chain, saved.chain);
    }
}

#[test]
fn a_saved_template_whose_class_is_gone_says_so() {
    let json =
        serde_json::to_string(&raid_in_progress().chain).unwrap().replace("\"Bleed\"", "\"Gone\"");
    let error = serde_json::from_str::<Template<Raid>>(&json).unwrap_err().to_string();
    assert!(error.contains("in `bleed`: unknown class `Gone`"), "{error}");
}

#[test]
fn the_templates_of_a_save_share_one_registry() {
    let bytes = postcard::to_allocvec(&raid_in_progress().chain).unwrap();
    let mut kept = Vec::<Option<Template<Raid>>>::with_capacity(2);
    let mut load = || kept.push(postcard::from_bytes(&bytes).unwrap());
    let [first, second] = [(); 2].map(|()| allocation_counter::measure(&mut load).bytes_current);
    assert!(second < first, "{second} bytes after {first}");
}

#[test]
fn a_saved_template_tells_numbers_from_text_as_its_file_did() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Sign {
        any: serde_json::Value,
        text: String,
    }

    #[effect(passive, world = Raid)]
    impl Sign {}

    let file = "a: { class: Sign, fields: { any: [1.50, '1.50', 1e3, 007, True, 2], text: 1.50 } }";
    let saved = Catalog::<Raid>::from_yaml(file).unwrap().template("a").unwrap();
    let expected =
        Sign { any: serde_json::json!([1.5, "1.50", 1e3, 7, true, 2]), text: "1.50".into() };
    let loaded: [Template<Raid>; 3] = [
        serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&saved).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap(),
    ];
    for template in loaded.iter().chain([&saved]) {
        assert_eq!(template.get::<Sign>(), Some(&expected));
    }
}

#[test]
fn a_catalog_that_a_load_left_empty_says_so() {
    let mut loaded: Raid = ron::from_str(&ron::to_string(&raid_in_progress()).unwrap()).unwrap();
    let error = loaded.catalog.template("bleed").unwrap_err().to_string();
    assert!(error.contains("`bleed`") && error.contains("after loading a save"), "{error}");
    let error = loaded.catalog.reload().unwrap_err().to_string();
    assert!(error.contains("nothing to reload"), "{error}");
}
