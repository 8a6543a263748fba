//! A template does what the same options do in code.

use crate::game::*;
use effect_core::prelude::*;

#[test]
fn a_template_gives_its_fields_options_and_id_to_the_instance() {
    let mut game = Game::with(
        "burn: { class: DamageOverTime, fields: { amount: 5 }, duration: 3, period: 1, stacks: 2, tags: Magic }",
    );
    let id = game.apply(1, "burn").id().unwrap();
    let burn = game.effects.instance(id).unwrap();
    assert_eq!((burn.template(), burn.remaining_ticks()), (Some("burn"), Some(96)));
    assert!(burn.is::<Debuff>());
    game.run(200);
    assert_eq!((game.damage[1], game.effects.len()), (30, 0));
}

#[test]
fn the_attach_site_overrides_one_application_only() {
    let mut game = Game::with("slow: { class: Plain, duration: 2 }");
    let slow = game.catalog.template("slow").unwrap();
    game.apply_effect(0, slow.with_source(3).with_duration(ticks(5)).with_tag::<Buff>());
    game.apply_effect(0, slow.with_duration(ticks(6)));
    game.apply_effect(0, &slow);
    let seen = game.effects.iter().map(|it| (it.source(), it.remaining_ticks(), it.is::<Buff>()));
    let expected =
        [(Some(3), Some(5), true), (Some(0), Some(6), false), (Some(0), Some(64), false)];
    assert_eq!(seen.collect::<Vec<_>>(), expected);
}

#[test]
fn one_template_serves_tables_of_different_rates() {
    let template = load("slow: { class: Plain, duration: 2 }").template("slow").unwrap();
    for hz in [30, 60, 30] {
        let mut game = Game { effects: Effects::new(hz), ..Game::default() };
        for entity in 0..3 {
            game.apply_effect(entity, &template);
        }
        assert!(game.effects.iter().all(|it| it.remaining_ticks() == Some(2 * hz)));
    }
}

#[test]
fn only_instances_of_one_template_stack() {
    let mut game =
        Game::with("a: &rule { class: Plain, stacking: { mode: merge, max: 2 } }\nb: *rule");
    for id in ["a", "b", "a", "a"] {
        game.apply(0, id);
    }
    let stacks =
        |id| game.effects.on(0).with_template(id).map(|it| it.stacks()).collect::<Vec<_>>();
    assert_eq!((stacks("a"), stacks("b")), (vec![2], vec![1]));
}

#[test]
fn a_template_takes_the_slot_that_it_or_its_class_names() {
    let mut game = Game::with(
        "dash: { class: Dash }
weak: { class: Stun, slot: active }
strong: { class: Stun, slot: active, priority: 9 }
root: { class: Stun, slot: passive }",
    );
    let dash = game.apply(0, "dash").id().unwrap();
    assert_eq!(game.apply(0, "weak"), Attached::Refused(Refusal::Outranked(dash)));
    game.apply(0, "root");
    assert_eq!(game.effects.on(0).active().unwrap().id(), dash);
    game.apply(0, "strong");
    assert_eq!(game.effects.on(0).active().unwrap().template(), Some("strong"));
}

/// Applies the effect between two others, and records all that can be seen over a second.
fn story(apply: impl Fn(&mut Game) -> Attached) -> Vec<String> {
    let mut game = Game::default();
    game.add_passive(0, Plain.with_tag::<Sprinting>().with_duration(ticks(20)));
    game.add_passive(0, Stun.with_duration(ticks(25)));
    let mut story = vec![format!("{:?} {:?}", apply(&mut game), apply(&mut game))];
    story.push(format!("{:?}", game.add_passive(0, Plain.with_tag::<Magic>())));
    for tick in 0..32 {
        for it in game.effects.iter() {
            let (tags, left, resting) = (it.tags(), it.remaining(), it.is_suppressed());
            story.push(format!("{} {tags:?} {left} {resting} {}", it.id(), it.stacks()));
        }
        game.run(1);
        if tick % 10 == 0 {
            game.start_effect_turn(0);
        }
    }
    story
}

#[test]
fn each_option_means_what_it_means_in_code() {
    let plain = story(|game| game.add_passive(0, Plain));
    macro_rules! same {
        ($($yaml:literal => $effect:expr;)*) => {$(
            let template = load(concat!("x: { class: Plain, ", $yaml, " }")).template("x").unwrap();
            let in_code = story(|game| game.add_passive(0, $effect.with_template("x")));
            assert_eq!(story(|game| game.apply_effect(0, &template)), in_code, "{}", $yaml);
            assert_ne!(in_code, plain, "{}", $yaml);
        )*};
    }
    let longest = Stacking::merge(StackRule::Max, TimerRule::Extend).per_source();
    same! {
        "duration: 0.3" => Plain.with_duration(0.3);
        "duration: 2 turns at start" => Plain.with_duration(turns(2).at_start());
        "stacks: 3, decay: 4 ticks" => Plain.with_stacks(3).with_decay(ticks(4));
        "stacking: replace" => Plain.with_stacking(Stacking::replace());
        "stacking: merge" => Plain.with_stacking(Stacking::merge(StackRule::Add, TimerRule::Refresh));
        "stacking: { mode: separate, max: 1 }" => Plain.with_stacking(Stacking::separate().max(1));
        "duration: 1, stacking: { mode: merge, stacks: max, timer: extend, per_source: true }"
            => Plain.with_duration(1.0).with_stacking(longest);
        "tags: [Buff, Magic]" => Plain.with_tag::<Buff>().with_tag::<Magic>();
        "tags: Magic, without: Debuff" => Plain.with_tag::<Magic>().without_tag::<Debuff>();
        "group: Sprinting" => Plain.with_group::<Sprinting>();
        "freeze: true" => Plain.with_tag::<Frozen>();
        "disable_movement_inputs: true" => Plain.with_tag::<MovementInputsDisabled>();
        "immune: Debuff" => Plain.with_immunity::<Debuff>();
        "suppress: [Debuff]" => Plain.with_suppression::<Debuff>();
        "duration: 1, time_scale: 2" => Plain.with_duration(1.0).with_time_scale(2.0);
        "scale_others: 0.5" => Plain.with_others_scaled(0.5);
        "scale_others: { Debuff: 2 }" => Plain.with_tag_scaled::<Debuff>(2.0);
        "pause_others: true" => Plain.with_others_scaled(0.0);
        "pause_others: [Debuff]" => Plain.with_tag_scaled::<Debuff>(0.0);
    }
}

#[test]
fn a_template_can_switch_off_a_lock_of_its_class() {
    let mut game = Game::with("daze: { class: Stun, slot: passive, freeze: false }");
    game.apply(0, "daze");
    assert!(game.effects.on(0).has::<Debuff>() && !game.effects.on(0).is_frozen());
}

#[test]
fn an_aura_gives_a_template_which_lingers() {
    let mut game = Game::with("cheer: { class: Plain, linger: 3 ticks }");
    let cheer = game.catalog.template("cheer").unwrap();
    let aura = game.add_passive(0, Plain).id().unwrap();
    game.update_aura(aura, [1, 2], &cheer);
    game.update_aura(aura, [2], &cheer);
    let left = |entity| game.effects.on(entity).iter().next().unwrap().remaining_ticks();
    assert_eq!((left(1), left(2)), (Some(3), None));
}

#[test]
fn linger_is_an_option_of_the_attribute_too() {
    #[derive(Clone)]
    struct Warmth;

    #[effect(passive, world = Game, linger = ticks(4))]
    impl Warmth {}

    let mut game = Game::default();
    let aura = game.add_passive(0, Plain).id().unwrap();
    game.update_aura(aura, [1], Warmth);
    game.update_aura(aura, [], Warmth);
    assert_eq!(game.effects.on(1).first::<Warmth>().unwrap().remaining_ticks(), Some(4));
}

#[test]
fn the_stacks_of_a_template_can_be_set() {
    let mut game = Game::with("rage: { class: Plain }");
    let rage = game.catalog.template("rage").unwrap();
    game.add_passive(0, Plain);
    let id = game.set_effect_stacks(0, &rage, 4).id().unwrap();
    assert_eq!(game.set_effect_stacks(0, &rage, 2), Attached::Merged(id));
    assert_eq!(game.effects.on(0).stacks::<Plain>(), 3);
}

#[test]
fn thousands_of_resolved_templates_keep_their_own_values() {
    let mut game = Game::with("mark: { class: Plain }");
    let first = game.catalog.template("mark").unwrap();
    for count in 1..6000 {
        let longer = EffectRef::new("mark").with("duration", ticks(count));
        let longer = game.catalog.resolve(&longer).unwrap();
        for (template, left) in [(&longer, Some(count)), (&first, None)] {
            let id = game.apply_effect(0, template).id().unwrap();
            assert_eq!(game.effects.instance(id).unwrap().remaining_ticks(), left);
            game.remove_all_effects(0);
        }
    }
}

#[test]
fn a_catalog_answers_by_tag_and_class_and_names_unused_classes() {
    let catalog = load(
        "b: { class: Plain, tags: Magic }
a: { class: Weak, fields: { multiplier: 2 }, tags: Debuff }
c: { class: Tenacity, fields: { tag: Debuff, percent: 30 } }",
    );
    assert_eq!(catalog.matching::<Debuff>().map(Template::id).collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(catalog.matching::<Plain>().count(), 1);
    assert_eq!(catalog.get("a").unwrap().get::<dyn Multiplying>().unwrap().multiplier(), 2.0);
    let unused: Vec<_> = catalog.unused_classes().iter().map(|class| class.name()).collect();
    assert_eq!(unused, ["Assorted", "Bomb", "DamageOverTime", "Dash", "Sight", "Stun", "Warmth"]);
}

#[test]
fn catalogs_and_templates_can_be_shared_between_threads() {
    let catalog = load("a: { class: Plain }");
    let template = std::thread::scope(|scope| scope.spawn(|| catalog.template("a")).join());
    assert_eq!(template.unwrap().unwrap().id(), "a");
}

#[test]
fn applying_templates_allocates_nothing_in_a_steady_state() {
    let status =
        |at| format!("s{at}: {{ class: Weak, fields: {{ multiplier: 2 }}, duration: 1 }}\n");
    let catalog = load(&(0..100).map(status).collect::<String>());
    let mut game = Game::default();
    let mut play = || {
        for template in catalog.templates().cycle().take(5000) {
            game.apply_effect(0, template);
            game.apply_effect(1, template.with_source(0));
            game.run(1);
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}
