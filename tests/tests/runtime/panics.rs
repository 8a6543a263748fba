//! Calls that are out of turn, and the table after a caught panic.

use crate::game::*;

fn boom(_: &mut Cx<Game>) {
    // Not `panic!`, whose report would take far longer than the test.
    std::panic::resume_unwind(Box::new("boom"));
}

#[test]
fn ticking_turning_or_cloning_inside_a_callback_names_the_mistake() {
    type Mistake = fn(&mut Game);
    let mistakes: [(Mistake, &str); 9] = [
        (|game| game.tick_effects(|_| {}), "cannot tick inside"),
        (|game| game.update_effects(), "cannot tick inside"),
        (|game| game.late_update_effects(), "cannot tick inside"),
        (|game| game.start_effect_turn(0), "cannot start or end a turn inside"),
        (|game| game.end_effect_turn(0), "cannot start or end a turn inside"),
        (|game| game.skip_effect_turn::<Stun>(0), "cannot start or end a turn inside"),
        (|game| _ = game.step_effect_turn(&mut TurnCursor::default()), "cannot step a turn inside"),
        (|game| drop(game.effects.clone()), "cannot clone the table inside"),
        (|game| game.effects.clone_from(&Effects::default()), "cannot overwrite the table"),
    ];
    for (mistake, expected) in mistakes {
        let mut game = Game::default();
        let life = Life(named("a").on("start", move |cx| mistake(cx.world)));
        let message = game.panic_of(|game| _ = game.add_passive(0, life));
        assert!(message.starts_with(expected), "{message}");
        assert_works(&mut game);
    }
}

#[test]
fn the_halves_of_a_tick_out_of_turn_name_the_mistake() {
    let mut game = Game::default();
    assert!(game.panic_of(Game::late_update_effects).contains("no tick to end"));
    game.update_effects();
    assert!(game.panic_of(Game::update_effects).contains("before the last one ended"));
    game.late_update_effects();
    let nested = game.panic_of(|game| game.tick_effects(|game| game.tick_effects(|_| {})));
    assert!(nested.contains("do not tick inside the step"));
    assert_works(&mut game);
}

#[test]
fn replacing_the_table_inside_a_callback_names_the_mistake() {
    let restart = Life(named("a").on("start", |cx| *cx.world = Game::default()));
    let mut game = Game::default();
    let message = game.panic_of(|game| _ = game.add_passive(0, restart));
    assert!(message.contains("was replaced inside one of its callbacks"), "{message}");
    assert_works(&mut game);
}

#[derive(Clone)]
struct Restart;

#[effect(passive)]
impl Restart {
    fn update(&self, cx: &mut Cx<Game>) {
        *cx.world = Game::default();
    }
}

#[derive(Clone)]
struct CountedRestart(u32);

#[effect(passive)]
impl CountedRestart {
    fn update(&mut self, cx: &mut Cx<Game>) {
        self.0 += 1;
        *cx.world = Game::default();
    }
}

#[test]
fn replacing_the_table_inside_an_update_names_the_mistake() {
    let attaches: [fn(&mut Game, usize) -> Attached; 2] = [
        |game, entity| game.add_passive(entity, Restart),
        |game, entity| game.add_passive(entity, CountedRestart(0)),
    ];
    for attach in attaches {
        let mut game = Game::default();
        (0..3).for_each(|entity| _ = attach(&mut game, entity));
        let message = game.panic_of(|game| game.tick_effects(|_| {}));
        assert!(message.contains("was replaced inside one of its callbacks"), "{message}");
        assert_works(&mut game);
    }
}

#[test]
#[should_panic(expected = "at least 1 Hz")]
fn a_tick_rate_of_zero_is_refused() {
    Game::at(0);
}

/// Checks that tags match instances, and that the table ticks, snapshots and empties.
fn assert_works(game: &mut Game) {
    for entity in 0..4 {
        let on = game.effects.on(entity);
        let reasons = ids(on.iter().filter(|it| it.is::<Frozen>()));
        assert_eq!((on.is_frozen(), ids(on.freeze_reasons())), (!reasons.is_empty(), reasons));
    }
    let now = game.effects.current_tick();
    let id = game.add_passive(9, Marker.with_duration(ticks(5))).started();
    assert_eq!(game.run_out(id), now + 5);
    *game = game.clone();
    (0..4).for_each(|entity| game.remove_all_effects(entity));
    assert_eq!(format!("{:?}", game.effects.iter().collect::<Vec<_>>()), "[]");
    assert!(game.effects.is_empty() && !game.effects.on(0).is_frozen());
}

/// Panics in `callback`, the first time only, after doing `first`.
fn fragile(callback: &'static str, first: fn(&mut Cx<Game>)) -> Script {
    named("a").on(callback, move |cx| {
        if std::mem::replace(&mut cx.world.damage[3], 1) == 0 {
            first(cx);
            boom(cx);
        }
    })
}

#[test]
fn the_table_works_after_a_panic_in_any_callback_whatever_it_had_done() {
    let deeds: [fn(&mut Cx<Game>); 5] = [
        |_| {},
        |cx| cx.remove(),
        |cx| cx.world.remove_all_effects(0),
        |cx| _ = cx.world.set_active(0, life("heir").with_tag::<Frozen>()),
        |cx| cx.world.despawn_with_effects(0, |game| game.note("freed")),
    ];
    let callbacks =
        "start,hit,update,late,pulse,reapply,end,inflicting,receiving,inflicted,counted";
    for (callback, deed) in callbacks.split(',').flat_map(|it| deeds.map(|deed| (it, deed))) {
        let mut game = Game::default();
        let message = game.panic_of(|game| {
            let script = fragile(callback, deed);
            let beat = Beat(script.clone()).with_stacking(ADD).with_tag::<Frozen>();
            game.add_passive(1, Watch(script.clone()));
            let life = Life(script.clone()).with_tag::<Frozen>().with_duration(ticks(1));
            let parent = game.set_active(0, life.with_source(1)).started();
            game.add_passive(2, Life(named("child")).with_parent(parent));
            game.add_passive(0, Busy(script));
            game.add_passive(0, beat.clone());
            game.add_passive(0, beat.with_source(1));
            game.add_passive(1, Marker);
            game.hit(0);
            game.run_to(1);
        });
        assert_eq!(message, "boom", "{callback}");
        assert_works(&mut game);
        let count = |word: &str| game.notes.iter().filter(|note| note.starts_with(word)).count();
        for name in ["heir", "child"] {
            assert_eq!(
                count(&format!("{name} start")),
                count(&format!("{name} end")),
                "{callback}"
            );
        }
        assert!(count("a start") <= 1 && count("freed") <= 1, "{callback}");
    }
}

#[test]
fn a_panic_before_start_still_leaves_one_start_and_then_one_end() {
    let mut game = Game::default();
    game.add_passive(1, Watch(fragile("inflicted", |cx| cx.world.remove_all_effects(0))));
    game.panic_of(|game| _ = game.add_passive(0, life("b").with_source(1)));
    game.story();
    game.run_to(1);
    assert_eq!(game.story(), "b start, b end Removed");
}

#[test]
fn a_despawn_is_finished_after_an_end_panics() {
    let mut game = Game::default();
    game.add_passive(0, Busy(fragile("end", |_| {})));
    game.add_passive(0, Busy(named("b")));
    game.panic_of(|game| game.despawn_with_effects(0, |game| game.note("freed")));
    assert!(game.panic_of(|game| drop(game.clone())).contains("that a panic left waiting"));
    game.run_to(1);
    assert_eq!(game.story(), "a end Despawned, b end Despawned, freed");
}

#[test]
fn a_panic_in_a_despawn_closure_leaves_the_key_usable() {
    let mut game = Game::default();
    game.panic_of(|game| game.despawn_with_effects(0, |_| std::panic::resume_unwind(Box::new(""))));
    game.add_passive(0, Marker).started();
    assert_works(&mut game);
}

#[test]
fn what_a_panicking_step_kept_from_expiring_expires_in_the_next_tick() {
    let mut game = Game::default();
    let [due, later] =
        [1, 3].map(|n| game.add_passive(0, Marker.with_duration(ticks(n))).started());
    game.panic_of(|game| game.tick_effects(|_| std::panic::resume_unwind(Box::new(""))));
    assert_eq!((game.run_out(due), game.run_out(later)), (2, 3));
}

#[test]
fn an_end_that_a_panic_put_off_adds_no_update_and_no_pulse() {
    for refresh in [false, true] {
        let mut game = Game::default();
        game.add_passive(0, Busy(named("a")).with_duration(ticks(5)));
        let burn = Burn(1).with_period(ticks(3)).with_duration(ticks(5));
        let burn = game.add_passive(0, burn).started();
        game.run_to(4);
        // This files the pulse that lies past the end, as loading a save does.
        if refresh {
            game.edit(burn).set_duration(ticks(1));
        }
        game.story();
        game.panic_of(|game| game.tick_effects(|_| std::panic::resume_unwind(Box::new(""))));
        game.run_to(9);
        assert_eq!((&*game.story(), &game.pulses[..]), ("a update, a end Expired", &[3][..]));
    }
}

#[test]
fn a_pulse_that_a_panic_put_off_comes_late_and_the_rest_come_on_time() {
    let mut game = Game::default();
    let burn =
        game.add_passive(0, Burn(1).with_period(ticks(4)).with_duration(ticks(12))).started();
    game.run_to(3);
    game.add_passive(1, Busy(fragile("update", |_| {})));
    game.panic_of(|game| game.run_to(4));
    assert_eq!((game.run_out(burn), &game.pulses[..]), (12, &[5, 8, 12][..]));
}

#[test]
fn a_callback_may_catch_the_panic_of_another() {
    let mut game = Game::default();
    let risk = |cx: &mut Cx<Game>| {
        cx.world.panic_of(|game| _ = game.add_passive(1, Life(named("b").on("start", boom))));
        cx.remove();
    };
    game.add_passive(0, Busy(named("a").on("update", risk)));
    game.run_to(1);
    assert_eq!(game.story(), "a update, b start, a end Removed");
    assert_works(&mut game);
}

#[derive(Clone)]
struct Cursed;

#[effect(passive)]
impl Cursed {
    fn draw(&self, _: &mut DrawCx<Game>) {
        std::panic::resume_unwind(Box::new("draw"));
    }

    #[modifier]
    fn speed(&self, _: &mut Speed) {
        std::panic::resume_unwind(Box::new("modifier"));
    }
}

#[test]
fn the_table_works_after_a_panic_in_draw_or_a_modifier() {
    let mut game = Game::default();
    game.add_passive(0, Cursed);
    assert_eq!(game.panic_of(|game| game.draw_effects(&mut Vec::new(), 0.0)), "draw");
    assert_eq!(game.panic_of(|game| _ = game.speed(0)), "modifier");
    assert_works(&mut game);
}
