//! Applying an effect again.

use crate::game::*;
use effect_core::StackingMode;

#[test]
fn separate_instances_are_refused_past_their_cap() {
    let mut game = Game::default();
    let capped = Marker.with_stacking(Stacking::separate().max(2));
    let first = game.add_passive(0, capped.clone()).started();
    game.add_passive(0, capped.clone()).started();
    assert_eq!(game.add_passive(0, capped.clone()), Attached::Refused(Refusal::AtCap(2)));
    game.edit(first).remove();
    game.add_passive(0, capped).started();
}

#[test]
fn replace_ends_the_match_and_starts_anew() {
    let mut game = Game::default();
    game.add_passive(0, life("a").with_stacking(Stacking::replace()));
    game.add_passive(0, life("b").with_stacking(Stacking::replace())).started();
    assert_eq!(game.story(), "a start, a end Replaced, b start");
}

#[test]
fn each_stack_rule_combines_counts_under_its_cap() {
    use StackRule::*;
    for (rule, expected) in [(Add, [3, 5, 6]), (Max, [3, 3, 6]), (Set, [3, 2, 6])] {
        let mut game = Game::default();
        let rule = Stacking::merge(rule, TimerRule::Keep).max(6);
        let counts = [3, 2, u32::MAX].map(|stacks| {
            game.add_passive(0, Marker.with_stacking(rule).with_stacks(stacks));
            game.effects.on(0).stacks::<Marker>()
        });
        assert_eq!((counts, game.effects.len()), (expected, 1));
        game.add_passive(1, Marker.with_stacking(rule).with_stacks(9));
        assert_eq!(game.effects.on(1).stacks::<Marker>(), 6);
    }
}

#[test]
fn each_timer_rule_combines_the_time_left() {
    use TimerRule::*;
    for (timer, expected) in
        [(Refresh, [3, 20]), (Extend, [9, 29]), (Longest, [6, 20]), (Keep, [6, 6])]
    {
        let mut game = Game::default();
        let marker = Marker.with_stacking(Stacking::merge(StackRule::Max, timer));
        let timed = game.add_passive(0, marker.clone().with_duration(ticks(10))).started();
        let turned = game.add_passive(1, marker.clone().with_duration(turns(6))).started();
        game.run_to(4);
        for (incoming, left) in [3, 20].into_iter().zip(expected) {
            game.add_passive(0, marker.clone().with_duration(ticks(incoming)));
            game.add_passive(1, marker.clone().with_duration(turns(incoming)));
            assert_eq!(game.read(timed).remaining_ticks(), Some(left), "{timer:?}");
            assert_eq!(game.read(turned).remaining_turns(), Some(left), "{timer:?}");
        }
        game.add_passive(0, marker);
        assert_eq!(game.read(timed).remaining() == forever(), timer != Keep);
    }
}

#[test]
fn a_shared_debuff_pools_its_stacks_and_a_per_source_one_does_not() {
    let shared = [(Some(2), 4, Some(10))];
    let apart = [(Some(1), 3, Some(6)), (Some(2), 1, Some(10))];
    for (rule, expected) in [(ADD.max(5), &shared[..]), (ADD.max(5).per_source(), &apart)] {
        let mut game = Game::default();
        let debuff = Marker.with_stacking(rule).with_duration(ticks(10));
        (0..3).for_each(|_| _ = game.add_passive(0, debuff.clone().with_source(1)));
        game.run_to(4);
        game.add_passive(0, debuff.with_source(2));
        let found = game.effects.iter().map(|it| (it.source(), it.stacks(), it.remaining_ticks()));
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn only_the_same_class_template_and_slot_match() {
    let mut game = Game::default();
    let marker = Marker.with_stacking(ADD);
    game.add_passive(0, marker.clone()).started();
    game.add_passive(0, Haste(1.0).with_stacking(ADD)).started();
    game.set_active(0, marker.clone()).started();
    game.add_passive(0, marker.clone().with_template("b")).started();
    let a = game.add_passive(0, marker.clone().with_template("a")).started();
    assert_eq!(game.add_passive(0, marker.with_template("a")), Attached::Merged(a));
}

#[test]
fn the_oldest_match_governs_until_none_is_left() {
    let mut game = Game::default();
    let oldest = game.add_passive(0, Marker).started();
    let second = game.add_passive(0, Marker.with_stacking(ADD)).started();
    game.edit(oldest).remove();
    assert_eq!(game.read(second).stacking(), Stacking::separate());
    game.add_passive(0, Marker.with_stacking(ADD)).started();
    game.remove_all_effects(0);

    let merging = game.add_passive(0, Marker.with_stacking(ADD.max(4).per_source())).started();
    assert_eq!(game.add_passive(0, Marker), Attached::Merged(merging));
    let rule = game.read(merging).stacking();
    assert_eq!(rule.mode(), StackingMode::Merge(StackRule::Add, TimerRule::Refresh));
    assert_eq!((rule.cap(), rule.is_per_source()), (Some(4), true));
}

#[test]
fn a_group_ends_every_other_carrier_of_its_tag() {
    let mut game = Game::default();
    game.add_passive(0, life("a").with_tag::<Stance>());
    game.set_active(0, life("b").with_tag::<Stance>());
    game.story();
    let stance = game.add_passive(0, life("c").with_group::<Stance>()).started();
    assert_eq!(game.story(), "a end Replaced, b end Replaced, c start");
    assert_eq!(ids(game.effects.on(0).matching::<Stance>()), [stance]);
}

#[test]
fn a_merge_keeps_the_live_fields_and_tags() {
    let mut game = Game::default();
    let id = game.add_passive(0, Haste(10.0).with_stacking(ADD).with_tag::<Buff>()).started();
    game.add_passive(0, Haste(99.0).with_tag::<Frozen>());
    assert_eq!(game.effects.on(0).get::<Haste>(), Some(&Haste(10.0)));
    assert_eq!((game.read(id).is::<Buff>(), game.effects.on(0).is_frozen()), (true, false));
}

#[derive(Clone)]
struct Shield(u32);

#[effect(passive)]
impl Shield {
    fn reapply(&mut self, _: &Cx<Game>, incoming: Self) {
        self.0 += incoming.0;
    }
}

#[test]
fn a_class_with_reapply_merges_and_is_always_handed_the_incoming_value() {
    let mut game = Game::default();
    let id = game.add_passive(0, Shield(5)).started();
    assert_eq!(game.add_passive(0, Shield(7)), Attached::Merged(id));
    assert_eq!((game.read(id).get::<Shield>().unwrap().0, game.read(id).stacking()), (12, REFRESH));
}

#[test]
fn turns_and_ticks_do_not_merge() {
    for (live, incoming) in [(ticks(5), turns(5).into()), (turns(5).into(), secs(5))] {
        let mut game = Game::default();
        let id = game.add_passive(0, Marker.with_stacking(ADD).with_duration(live)).started();
        let outcome = game.add_passive(0, Marker.with_duration(incoming));
        assert_eq!(outcome, Attached::Refused(Refusal::MixedClocks));
        assert_eq!((game.read(id).stacks(), game.read(id).remaining()), (1, live));
    }
}

#[test]
fn the_source_changes_only_when_the_merge_changes_something() {
    let mut game = Game::default();
    let marker = Marker.with_stacking(ADD.max(3));
    let id = game.add_passive(0, marker.clone().with_source(1)).started();
    game.add_passive(0, marker.clone());
    assert_eq!(game.read(id).source(), Some(0));
    game.add_passive(0, marker.clone().with_source(2));
    game.effects.record_events(true);
    assert_eq!(game.add_passive(0, marker.with_source(3)), Attached::Unchanged(id));
    assert_eq!((game.read(id).source(), game.effects.drain_events().count()), (Some(2), 0));
}

#[test]
fn setting_a_count_is_an_application_from_none_and_exact_afterwards() {
    let mut game = Game::default();
    let mut set = |stacks| {
        let outcome = game.set_effect_stacks(0, Marker.with_stacking(ADD.max(5)), stacks);
        format!("{outcome:?} x{}", game.effects.on(0).stacks::<Marker>())
    };
    assert_eq!(
        [0, 9, 9, 9, 0].map(&mut set),
        [
            "Refused(Gone) x0",
            "Started(#1) x5",
            "Merged(#1) x9",
            "Unchanged(#1) x9",
            "Merged(#1) x0"
        ]
    );
}
