//! Queries, `Debug` and snapshots.

use crate::game::*;

#[test]
fn queries_answer_in_attach_order() {
    let mut game = Game::at(50);
    assert!(game.effects.is_empty());
    let a = game.add_passive(7, Haste(1.0).with_stacks(2)).started();
    let b = game.add_passive(3, Marker).started();
    let c = game.add_passive(7, Haste(2.0).with_stacks(3).with_tag::<Buff>()).started();
    let (table, on) = (&game.effects, game.effects.on(7));
    assert_eq!((table.hz(), table.dt(), table.len()), (50, 0.02, 3));
    assert_eq!((ids(table.iter()), table.entities().collect()), (vec![a, b, c], vec![7, 3]));
    assert_eq!((on.get::<Haste>(), ids(on.matching::<Haste>())), (Some(&Haste(1.0)), vec![a, c]));
    assert_eq!((on.stacks::<Haste>(), on.stacks::<Buff>(), on.stacks::<Marker>()), (5, 3, 0));
    assert_eq!(on.first::<Buff>().map(|it| (it.id(), it.entity())), Some((c, 7)));
    assert_eq!(game.read(a).effects().len(), 3);
    assert!(!table.on(usize::MAX).has::<Haste>() && table.on(7 + 64).iter().next().is_none());
}

#[test]
fn an_instance_tells_its_times() {
    let mut game = Game::default();
    let timed = game.add_passive(0, Burn(1).with_duration(2.0).with_period(0.5)).started();
    let endless = game.add_passive(0, Marker).started();
    game.run_to(16);
    let (it, endless) = (game.read(timed), game.read(endless));
    assert_eq!((it.elapsed_ticks(), it.elapsed_secs(), it.period()), (16, 0.5, Some(secs(0.5))));
    assert_eq!((it.remaining_ticks(), it.remaining_secs()), (Some(48), Some(1.5)));
    assert_eq!((it.remaining_turns(), it.fraction_left()), (None, Some(0.75)));
    assert_eq!((endless.remaining(), endless.fraction_left()), (forever(), None));
}

#[test]
fn an_instance_is_named_by_its_look_its_template_or_its_class() {
    let mut game = Game::default();
    let barrier = Marker.with_template("magic  barrier");
    game.add_passive(0, Marker);
    game.add_passive(0, barrier.clone());
    game.add_passive(
        0,
        barrier.with_look(Look::default().with_name("Ward")).with_look(Look::default()),
    );
    let names =
        game.effects.iter().map(|it| format!("{}/{}/{}", it.name(), it.title(), it.label()));
    assert_eq!(
        names.collect::<Vec<_>>(),
        [
            "Marker/Marker/Marker_1",
            "Marker/magic  barrier/magic_barrier_2",
            "Marker/Ward/magic_barrier_3"
        ]
    );
}

#[test]
fn debug_reads_as_who_has_what_for_how_long_and_why_they_are_locked() {
    let mut game = Game::default();
    let stun = game.set_active(1, Marker.with_tag::<Stun>().with_duration(0.5).with_source(0));
    game.add_passive(1, Haste(1.0).with_tag::<MovementInputsDisabled>().with_time_scale(0.0));
    let ward = Marker.with_template("ward").with_stacks(3).with_duration(turns(2));
    game.add_passive(0, ward.with_parent(stun.started()).with_suppression::<Buff>().with_source(2));
    game.add_passive(0, Marker.with_tag::<Buff>().with_time_scale(1.5));
    game.despawn_with_effects(2, |_| {});
    game.run_to(6);
    assert_eq!(
        format!("{:#?}", game.effects),
        r#"Effects at tick 6 (32 Hz) {
    1: [
        Marker #1 (active, 10 ticks left, from 0, Debuff, Stun),
        Haste #2 (forever, paused),
        frozen by Marker #1,
        inputs disabled by Haste #2,
    ],
    0: [
        Marker "ward" #3 x3 (2 turns left, source gone, child of #1),
        Marker #4 (forever, suppressed, at 1.5x speed, Buff),
    ],
}"#
    );
}

#[test]
fn a_snapshot_replays_the_same_on_another_thread() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    fn play(game: &mut Game) -> String {
        game.add_passive(1, life("late").with_duration(ticks(3)));
        game.run_to(12);
        format!("{:?} {:?} {:?}", game.effects, game.pulses, game.notes)
    }
    let mut game = Game::default();
    game.add_passive(0, Burn(1).with_period(0.1).with_duration(1.0));
    game.run_to(5);
    let mut copy = Game { effects: shared(Effects::new(60)), ..game.clone() };
    copy.add_passive(2, Haste(1.0));
    copy.effects.clone_from(&game.effects);
    let elsewhere = std::thread::spawn(move || (play(&mut copy), copy.effects.dt()));
    assert_eq!(elsewhere.join().unwrap(), (play(&mut game), 1.0 / 32.0));
}
