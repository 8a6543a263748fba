//! References among the fields of a class.

use crate::game::*;

#[test]
fn a_behaviour_follows_its_link_with_the_overrides() {
    let mut game = Game::with(
        "bomb: { class: Bomb, duration: 1, fields: { then: [{ ref: burn, fields: { amount: 7 } }] } }
burn: { class: DamageOverTime, fields: { amount: 1 }, duration: 2, period: 1 }",
    );
    game.apply(2, "bomb");
    game.run(200);
    assert_eq!(game.damage[2], 14);
}

#[test]
fn templates_may_link_in_a_circle() {
    let mut game = Game::with(
        "tick: { class: Bomb, duration: 1 tick, fields: { then: [tock] } }
tock: { class: Bomb, duration: 1 tick, fields: { then: [{ ref: tick, duration: 2 ticks }] } }",
    );
    game.apply(0, "tick");
    game.run(3);
    let live = game.effects.iter().next().unwrap();
    assert_eq!((live.template(), live.remaining_ticks()), (Some("tick"), Some(1)));
}

#[test]
fn a_bad_link_in_a_circle_is_told_once() {
    assert_mistakes(
        "a: { class: Bomb, fields: { then: [{ ref: a, duration: -1 }] } }",
        &[(1, "duration is not positive")],
    );
}

#[test]
fn links_inside_the_overrides_of_links_are_checked() {
    assert_mistakes(
        "weak: { class: Vulnerability, fields: { multiplier: 2 } }
bomb: { class: Bomb }
chain:
  class: Bomb
  fields:
    then:
      - ref: bomb
        fields:
          then:
            - { ref: weak, fields: { multiplier: -1 } }
            - { ref: weak, tags: [Buff] }
            - gone",
        &[(10, "in `chain`: `multiplier`"), (11, "cannot change the `tags`"), (12, "`gone`")],
    );
}

#[test]
fn a_link_to_a_broken_template_adds_only_its_own_mistakes() {
    assert_mistakes(
        "weak: { class: Vulnerability, stacks: 0 }
bomb: { class: Bomb, fields: { then: [weak, { ref: weak, duration: 3 }] } }
other: { class: Bomb, fields: { then: [{ ref: weak, duration: soon }] } }",
        &[(1, "needs `multiplier`"), (1, "stacks is zero"), (3, "\"soon\"")],
    );
}

#[test]
fn a_link_is_checked_though_a_field_beside_it_is_wrong() {
    assert_mistakes(
        "a:\n  class: Bomb\n  fields:\n    area: 7\n    then: [gone, [], lost]",
        &[(4, "`7`"), (5, "`gone`"), (5, "not a list"), (5, "`lost`")],
    );
}

#[test]
fn links_into_a_file_that_cannot_be_read_are_not_called_unknown() {
    let builder = effect_core::Catalog::<Game>::builder().yaml("one", "a: { class: [");
    let error =
        builder.yaml("two", "b: { class: Bomb, fields: { then: [a] } }").build().unwrap_err();
    assert_eq!(error.mistakes().len(), 1, "{error}");
}
