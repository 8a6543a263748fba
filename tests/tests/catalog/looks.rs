//! What a HUD reads.

use crate::game::*;
use effect_core::LookOnly;
use effect_core::prelude::*;

const BURN: &str = "\
burn:
  class: DamageOverTime
  fields: { amount: 5 }
  period: 1
  duration: 3
  tags: Debuff
  look: { name: Burn, marker: flame, priority: 4, timer: false, extra: { scale: 1.50 } }
";

#[test]
fn an_instance_has_its_templates_look_over_its_classs() {
    let mut game = Game::with(BURN);
    game.apply(0, "burn");
    let look = game.effects.iter().next().unwrap().look();
    assert_eq!(
        (look.name(), look.icon(), look.marker()),
        (Some("Burn"), Some("hurt.png"), Some("flame"))
    );
    assert_eq!((look.priority(), look.is_visible(), look.shows_timer()), (4, true, false));
    assert_eq!((look.extra("ring"), look.extra("scale")), (Some("red"), Some("1.50")));
}

#[test]
fn a_hud_lists_the_visible_by_priority_and_then_by_age() {
    let mut game = Game::with(
        "old: { class: Plain }
new: { class: Plain }
hidden: { class: Plain, look: { visible: false, priority: 9 } }
urgent: { class: Plain, look: { priority: 1 } }",
    );
    for id in ["old", "hidden", "new", "urgent"] {
        game.apply(0, id);
    }
    game.add_passive(0, Plain.with_look(Look::default().with_name("Top").with_priority(2)));
    let shown: Vec<_> = game.effects.on(0).for_display().iter().map(|it| it.title()).collect();
    assert_eq!(shown, ["Top", "urgent", "old", "new"]);
}

#[test]
fn a_marker_shares_the_look_and_does_nothing() {
    let mut game = Game::with(&format!(
        "{BURN}fake: {{ marker_of: burn }}\nbrief: {{ marker_of: burn, duration: 1, look: {{ priority: 0 }} }}"
    ));
    let [burn, fake, brief] =
        ["burn", "fake", "brief"].map(|id| game.catalog.template(id).unwrap());
    assert_eq!((fake.look(), fake.duration()), (burn.look(), secs(3)));
    assert_eq!((brief.look(), brief.duration()), (&burn.look().clone().with_priority(0), secs(1)));
    game.apply(0, "fake");
    game.run(95);
    assert!(game.effects.on(0).has::<LookOnly>() && !game.effects.on(0).has::<Debuff>());
    assert_eq!(game.damage[0], 0);
}

#[test]
fn a_marker_needs_a_real_original_and_no_class() {
    assert_mistakes(
        "real: { class: Plain }
a: { marker_of: rael }
b: { marker_of: a }
c: { marker_of: real, class: Plain }",
        &[(2, "did you mean `real`?"), (3, "itself a marker"), (4, "takes no `class`")],
    );
}

#[test]
fn every_icon_must_be_in_the_folder() {
    let root = folder("icons");
    std::fs::create_dir(root.join("icons")).unwrap();
    std::fs::write(root.join("icons/a.png"), "").unwrap();
    std::fs::write(root.join("outside.png"), "").unwrap();
    let yaml = "\
a: { class: Plain, look: { icon: a.png } }
b: { class: Plain, look: { icon: b.png } }
c: { class: DamageOverTime, fields: { amount: 1 }, period: 1 }
d: { class: Bomb, fields: { then: [{ ref: a, look: { icon: d.png } }, { ref: b, duration: 1 }] } }
e: { class: Plain, look: { icon: ../outside.png } }
f: { marker_of: b }";
    let builder = Catalog::<Game>::builder().yaml("", yaml).icon_folder(root.join("icons"));
    assert_told(
        &builder.build().unwrap_err(),
        &[(2, "`b.png` does not exist"), (3, "`hurt.png`"), (4, "`d.png`"), (5, "outside.png")],
    );
}

#[test]
fn the_game_checks_its_own_markers_and_keys_in_templates_and_overrides() {
    let yaml = "\
a: { class: Plain, look: { marker: star } }
b:
  class: Plain
  look:
    name: B
    marker: stra
c: { class: Bomb, fields: { then: [{ ref: a, look: { marker: moon } }, { ref: b, duration: 1 }] } }
d: { marker_of: a }";
    let builder = Catalog::<Game>::builder().yaml("", yaml).looks(|look, problems| {
        if let Some(marker) = look.marker().filter(|&marker| marker != "star") {
            problems.add("marker", format!("there is no {marker}"));
        }
    });
    assert_told(&builder.build().unwrap_err(), &[(6, "no stra"), (7, "no moon")]);
}
