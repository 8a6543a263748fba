//! Children that end with their parents.

use crate::game::*;

#[test]
fn children_are_unlisted_with_their_parent_and_end_after_it() {
    let mut game = Game::default();
    let count = |cx: &mut Cx<Game>| cx.world.note(cx.world.effects.len());
    let beam = game.set_active(0, Life(named("beam").on("end", count))).started();
    let child = game.set_active(1, life("child").with_parent(beam)).started();
    game.add_passive(2, life("grandchild").with_parent(child));
    assert_eq!(game.read(beam).children().collect::<Vec<_>>(), [child]);
    assert_eq!(game.read(child).parents().collect::<Vec<_>>(), [beam]);
    game.story();
    game.edit(beam).finish();
    assert_eq!(game.story(), "beam end Finished, 0, child end Removed, grandchild end Removed");
}

#[test]
fn a_child_that_ends_leaves_its_parent_alone() {
    let mut game = Game::default();
    let parent = game.add_passive(0, Marker).started();
    game.add_passive(1, life("child").with_parent(parent).with_duration(ticks(1)));
    game.run_to(1);
    assert_eq!(game.read(parent).children().count(), 0);
    game.edit(parent).remove();
    assert_eq!(game.story(), "child start, child end Expired");
}

#[test]
fn a_parent_that_is_gone_or_is_ousted_by_its_child_refuses_it() {
    let mut game = Game::default();
    let parent = game.set_active(0, Marker).started();
    for _ in 0..2 {
        let outcome = game.set_active(0, Marker.with_parent(parent));
        assert_eq!(outcome, Attached::Refused(Refusal::ParentGone));
    }
}

#[test]
fn a_chain_of_a_hundred_thousand_ends_without_overflowing_the_stack() {
    let mut game = Game::default();
    let root = game.add_passive(0, Marker).started();
    let last = (1..100_000).fold(root, |parent, entity| {
        game.add_passive(entity, Marker.with_parent(parent)).started()
    });
    game.add_passive(0, life("last").with_parent(last));
    game.edit(root).remove();
    assert_eq!((game.effects.len(), &*game.story()), (0, "last start, last end Removed"));
}

#[test]
fn a_child_and_a_free_instance_do_not_merge() {
    let mut game = Game::default();
    let parent = game.add_passive(1, Marker).started();
    let free = game.add_passive(0, Marker.with_stacking(ADD)).started();
    game.add_passive(0, Marker.with_parent(parent)).started();
    game.edit(parent).remove();
    assert_eq!((ids(game.effects.iter()), game.read(free).stacks()), (vec![free], 1));
}

#[test]
fn instances_that_are_each_others_parents_end_together() {
    let mut game = Game::default();
    let root = game.add_passive(2, Marker).started();
    let a = game.add_passive(0, life("a").with_stacking(ADD).with_parent(root)).started();
    let b = game.add_passive(1, life("b").with_parent(a)).started();
    assert_eq!(game.add_passive(0, life("a").with_parent(b)), Attached::Merged(a));
    game.edit(a).remove();
    assert_eq!(game.story(), "a start, b start, a end Removed, b end Removed");
}
