//! Time, templates and the keyboard.

use crate::open;
use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, MouseWheelUnit, TouchPhase};
use egui_kittest::kittest::Queryable;

#[test]
fn time_runs_only_while_playing_and_at_the_chosen_speed() {
    let mut window = open(&[]);
    assert_eq!(window.ticks(), (0, 0));
    window.0.check_accessibility();
    window.press("Play");
    for (speed, ticks_in_a_second) in [("1×", 32), ("4×", 128), ("0.5×", 16)] {
        window.press(speed);
        let before = window.ticks().0;
        window.0.run_steps(4);
        assert_eq!(window.ticks().0 - before, ticks_in_a_second);
    }
    window.press("Pause");
    let paused = window.ticks();
    window.settle();
    assert_eq!(window.ticks(), paused);
}

#[test]
fn step_and_back_move_one_tick_and_stop_at_the_start() {
    let mut window = open(&["game"]);
    window.press("Step");
    window.0.key_press(Key::Period);
    window.settle();
    assert_eq!(window.ticks(), (2, 2));
    window.press("Back");
    assert_eq!(window.ticks(), (1, 2));
    window.press("Back");
    window.press("Back");
    assert_eq!(window.ticks(), (0, 2));
    window.press("Restart");
    assert_eq!(window.ticks(), (0, 0));
}

#[test]
fn units_are_drawn_between_ticks() {
    let mut window = open(&["game"]);
    window.play_to(18);
    window.press("0.1×");
    window.press("Play");
    // A frame is 0.8 of a tick now, so some run none. The hero dashes on through those too.
    let frames: Vec<_> = (0..6)
        .map(|_| {
            window.0.step();
            (window.ticks().0, window.0.get_by_label("Figure of Hero").rect().center().x)
        })
        .collect();
    assert!(frames.windows(2).any(|pair| pair[0].0 == pair[1].0), "{frames:?}");
    assert!(frames.windows(2).all(|pair| pair[0].1 < pair[1].1), "{frames:?}");
}

#[test]
fn scrubbing_back_shows_all_as_it_was() {
    for page in ["raid", "game"] {
        let mut window = open(&[page]);
        window.press("Events");
        let seen = |window: &crate::Window| {
            let mut labels = window.labels("");
            labels.retain(|label| !label.starts_with("Tick "));
            labels
        };
        window.play_to(130);
        let early = seen(&window);
        window.play_to(420);
        let late = seen(&window);
        assert_ne!(early, late);
        window.scrub(130);
        assert_eq!(seen(&window), early);
        window.scrub(420);
        assert_eq!(seen(&window), late);
    }
}

#[test]
fn playing_on_replays_what_was_done_and_interfering_replaces_it() {
    let mut window = open(&["game"]);
    window.play_to(4);
    window.apply("slow", "Imp");
    window.play_to(12);
    window.scrub(3);
    window.hides("Slow");
    window.play_to(12);
    window.shows("Imp: Slow, 4 to now");

    window.scrub(2);
    window.apply("haste", "Imp");
    assert_eq!(window.ticks(), (2, 2));
    window.play_to(12);
    window.shows("Imp: Haste, 2 to now");
    window.hides("Slow");
}

#[test]
fn a_template_can_be_applied_to_any_unit_and_stacks() {
    let mut window = open(&[]);
    window.apply("dented", "Mage");
    window.shows("Started #");
    window.press("Apply");
    window.shows("Merged into #");
    window.shows("Dented ×2, 15 s");
    window.shows("Mage: Dented, 0 to now");
    window.apply("drenched", "Kiln Warden");
    window.shows("Kiln Warden: Drenched, 0 to now");
}

#[test]
fn every_template_of_both_games_can_be_applied_and_run() {
    let raid = raid::Raid::load(raid::DATA).unwrap();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/game.yaml");
    let game = effect_core::Catalog::<game::Game>::load([file]).unwrap();
    let pages: [(_, _, Vec<_>); 2] = [
        ("raid", "Mage", raid.catalog().templates().map(|it| it.id()).collect()),
        ("game", "Brute", game.templates().map(|it| it.id()).collect()),
    ];
    for (page, unit, templates) in pages {
        let mut window = open(&[page]);
        for template in templates {
            window.apply(template, unit);
            window.shows("Started #");
            window.press("Step");
            window.press("Restart");
        }
    }
}

#[test]
fn a_refused_template_says_why() {
    let mut window = open(&["game"]);
    window.apply("invulnerable", "Brute");
    window.apply("slow", "Brute");
    window.shows("Refused: the holder is immune to Affliction");
    window.shows("Tick 0: Slow from Hero was refused: the holder is immune to Affliction");
}

#[test]
fn a_key_takes_over_and_a_press_waits_for_the_next_tick() {
    let mut window = open(&["game"]);
    window.0.key_press(Key::E);
    window.settle();
    window.press("Step");
    window.shows("Frozen by Eat");
    window.hides("A dash ignores");
}

#[test]
fn the_clicked_raider_is_inspected_and_walks_with_the_keys() {
    let mut window = open(&[]);
    window.0.get_by_label("Figure of Mage").click();
    window.settle();
    window.shows("Only Mage");
    let x = |window: &crate::Window| window.0.get_by_label("Figure of Mage").rect().center().x;
    let before = x(&window);
    window.0.key_down(Key::A);
    window.press("Play");
    window.settle();
    window.shows("Play as Mage");
    assert!(x(&window) < before - 50.0);
}

#[test]
fn the_wheel_scrolls_the_gallery_to_its_last_override() {
    let mut window = open(&["gallery"]);
    window.hides("glow radius");
    window.0.hover_at([700.0, 400.0].into());
    window.0.event(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: [0.0, -9000.0].into(),
        phase: TouchPhase::Move,
        source: eframe::egui::MouseWheelSource::Wheel,
        modifiers: Default::default(),
    });
    window.0.run_steps(8);
    window.shows("glow radius");
    window.hides("floor color");
}

#[test]
fn typing_in_the_filter_plays_no_part_in_the_game() {
    let mut window = open(&["game"]);
    window.0.get_by_role(Role::TextInput).focus();
    window.settle();
    window.0.key_press(Key::E);
    window.0.key_press(Key::P);
    window.settle();
    window.press("Step");
    assert_eq!(window.ticks(), (1, 1));
    window.shows("A dash ignores");
}
