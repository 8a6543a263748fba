//! Callbacks that change effects, their own included.

use crate::game::*;

#[derive(Clone)]
struct Dead;

#[effect(passive, immune(AnyActive))]
impl Dead {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.note("died");
        cx.world.remove_effect::<AnyActive>(cx.entity);
    }
}

#[test]
fn a_swing_that_kills_its_swinger_runs_on_and_ends_last() {
    let mut game = Game::default();
    let swing = |cx: &mut Cx<Game>| {
        for target in [1, 2] {
            cx.world.note(format_args!("hit {target}"));
            if !cx.world.effects.on(0).has::<Dead>() {
                cx.world.add_passive(0, Dead);
            }
            assert!(cx.world.effects.on(0).has::<Dead>() && !cx.is_live());
        }
    };
    game.set_active(0, Busy(named("swing").on("update", swing)));
    game.run_to(2);
    assert_eq!(game.story(), "swing update, hit 1, died, hit 2, swing end Removed");
}

#[derive(Clone)]
struct Counter(u32);

#[effect(passive, freeze)]
impl Counter {
    fn update(&mut self, cx: &mut Cx<Game>) {
        self.0 += 1;
        let (on, id) = (cx.world.effects.on(0), cx.id());
        assert_eq!(on.get::<Counter>().unwrap().0, self.0 - 1);
        assert!(on.is_frozen() && cx.world.speed(0) == 100.0 + (self.0 - 1) as f32);
        assert!(cx.get_mut::<Self>().is_none() && cx.world.edit(id).get_mut::<Self>().is_none());
        if self.0 == 3 {
            cx.finish();
            self.0 = 30;
        }
    }

    fn end(&self, cx: &mut Cx<Game>, _: End) {
        cx.world.note(self.0);
    }

    #[modifier]
    fn speed(&self, speed: &mut Speed) {
        speed.0.add(self.0 as f32);
    }
}

#[test]
fn a_mut_callback_works_on_a_copy_that_is_written_back_before_end() {
    let mut game = Game::default();
    let id = game.add_passive(0, Counter(0)).started();
    assert_eq!((game.run_out(id), &*game.story()), (3, "30"));
}

#[derive(Clone)]
struct Relay(u32);

#[effect(passive)]
impl Relay {
    fn update(&self, cx: &mut Cx<Game>) {
        cx.world.note(self.0);
        cx.get_mut::<Self>().unwrap().0 = 0;
        if let Some(next) = cx.world.effects.on(cx.entity + 1).first::<Self>().map(|it| it.id()) {
            cx.world.edit(next).get_mut::<Self>().unwrap().0 = self.0 + 1;
        }
    }
}

#[test]
fn an_update_sees_what_an_earlier_one_wrote_through_get_mut() {
    let mut game = Game::default();
    (0..3).for_each(|entity| _ = game.add_passive(entity, Relay(7)));
    game.run_to(2);
    assert_eq!(game.story(), "7, 8, 9, 0, 1, 2");
}

#[test]
fn an_instance_removed_earlier_in_the_tick_is_not_updated() {
    let mut game = Game::default();
    game.add_passive(0, Busy(named("a").on("update", |cx| cx.world.remove_all_effects(1))));
    game.add_passive(1, Busy(named("b")));
    game.add_passive(1, Beat(named("c")));
    game.run_to(1);
    assert_eq!(game.story(), "a update, b end Removed, c end Removed, a late");
}

#[test]
fn periodic_reapply_and_end_wait_in_order_for_the_running_callback() {
    let mut game = Game::default();
    let meddle = |cx: &mut Cx<Game>| {
        cx.retrigger();
        cx.world.add_passive(0, Beat(named("b")));
        cx.remove();
        cx.world.note("returns");
    };
    game.add_passive(0, Beat(named("a").on("pulse", meddle)).with_stacking(ADD));
    game.update_effects();
    assert_eq!(game.story(), "a pulse, returns, a pulse, returns, a reapply, a end Removed");
}

#[test]
fn a_successor_is_listed_at_once_but_starts_after_the_end_that_waits() {
    type Attach = fn(&mut Game, Life) -> Attached;
    let ways: [(Attach, &str); 3] = [
        (|game, it| game.set_active(0, it), "Displaced"),
        (|game, it| game.add_passive(0, it.with_stacking(Stacking::replace())), "Replaced"),
        (|game, it| game.add_passive(0, it.with_group::<Stance>()), "Replaced"),
    ];
    for (attach, why) in ways {
        let mut game = Game::default();
        let succeed = move |cx: &mut Cx<Game>| {
            attach(cx.world, life("b")).started();
            let last = attach(cx.world, life("c")).started();
            assert_eq!(ids(cx.world.effects.iter()), [last]);
            cx.world.note("returns");
        };
        attach(&mut game, Life(named("a").on("start", succeed)));
        let expected = format!("a start, returns, a end {why}, b start, b end {why}, c start");
        assert_eq!(game.story(), expected);
    }
}

#[test]
fn whatever_takes_a_slot_that_was_left_starts_after_the_leavers_end() {
    let mut game = Game::default();
    let leave = |cx: &mut Cx<Game>| (cx.finish(), cx.world.set_active(0, life("b")));
    game.set_active(0, Busy(named("a").on("update", leave)));
    game.run_to(1);
    assert_eq!(game.story(), "a update, a end Finished, b start");
}

#[test]
fn an_instance_removed_before_its_start_still_starts_and_then_ends() {
    let mut game = Game::default();
    game.add_passive(1, Watch(named("w").on("inflicted", |cx| cx.world.remove_all_effects(0))));
    game.story();
    game.add_passive(0, life("a").with_source(1)).started();
    assert_eq!(game.story(), "w inflicting, w inflicted, a start, a end Removed");
}

#[test]
fn end_reads_its_instance_as_it_last_was() {
    let mut game = Game::default();
    let report = |cx: &mut Cx<Game>| {
        let it = cx.instance();
        let facts = (cx.is_live(), cx.stacks(), cx.source(), it.elapsed_ticks(), it.remaining());
        cx.world.note(format_args!("{facts:?}"));
    };
    let life = Life(named("a").on("end", report));
    game.add_passive(0, life.with_stacks(2).with_source(1).with_duration(ticks(10)));
    game.run_to(4);
    game.remove_all_effects(0);
    assert_eq!(game.notes[2], "(false, 2, Some(1), 4, 6 ticks)");
}

#[test]
fn an_event_that_nobody_hooks_does_not_hurry_what_waits() {
    // A crowded holder is searched for every event, as any holder may be by a chance of hashing.
    for bystanders in [0, 100] {
        let mut game = Game::default();
        (0..bystanders).for_each(|_| _ = game.add_passive(2, Marker));
        let script = named("a").on("end", |cx| (cx.world.hit(2), cx.world.note("returns")));
        let parent = game.add_passive(0, Busy(script)).started();
        game.add_passive(1, Busy(named("child")).with_parent(parent));
        game.remove_all_effects(0);
        assert_eq!(game.story(), "a end Removed, returns, child end Removed");
    }
}
