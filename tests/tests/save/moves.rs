use crate::world::*;
use effect_core::MoveError;

fn at_tick(tick: u64) -> Game {
    let mut game = Game::default();
    game.run(tick);
    game
}

#[test]
fn a_poison_moved_to_another_clock_keeps_its_phase_and_does_not_start_again() {
    let (mut old, mut new) = (Game::default(), at_tick(5000));
    old.add_passive(1, Poison { damage: 1 });
    old.run(100);
    let taken = Format::Postcard.reloaded(&old.take_effects(1));
    new.put_effects(&taken, |_| Some(7)).unwrap();
    old.run(400);
    new.run(400);
    assert_eq!(old.calls, ["0 Poison 1 start", "96 Poison 1 1x1 from Some(1)"]);
    assert_eq!(
        new.calls,
        [
            "5092 Poison 7 1x1 from Some(7)",
            "5188 Poison 7 1x1 from Some(7)",
            "5220 Poison 7 Expired"
        ]
    );
}

#[test]
fn locks_suppression_scales_and_links_within_the_entity_travel() {
    let view = |game: &Game, entity| {
        let on = game.effects.on(entity);
        let each = |it: Instance<Game>| {
            let time = (it.remaining(), it.time_scale(), it.is_suppressed());
            (it.name(), it.stacks(), time, it.parents().count(), on.is_frozen())
        };
        on.iter().map(each).collect::<Vec<_>>()
    };
    for entity in [0, 4, 5, 6, 8] {
        let (mut stayed, mut old, mut new) = (showcase(), showcase(), showcase());
        new.run(33);
        let ids =
            new.put_effects(&old.take_effects(entity), |it| (it == entity).then_some(50)).unwrap();
        assert_eq!(ids.len(), stayed.effects.on(entity).iter().count());
        assert!(ids.iter().all(|&(_, id)| new.effects.instance(id).unwrap().entity() == 50));
        assert!(view(&old, entity).is_empty() && old.calls.is_empty());
        for _ in 0..150 {
            assert_eq!(view(&new, 50), view(&stayed, entity));
            stayed.run(1);
            new.run(1);
        }
    }
}

#[test]
fn sources_are_mapped_or_gone_on_both_sides() {
    let (mut old, mut new) = (Game::default(), Game::default());
    for (entity, source) in [(1, 1), (1, 2), (1, 3), (2, 1)] {
        old.add_passive(entity, Ward.with_source(source));
    }
    new.put_effects(&old.take_effects(1), |it| (it != 3).then_some(it + 10)).unwrap();
    let sources = |game: &Game| game.effects.iter().map(|it| it.source()).collect::<Vec<_>>();
    assert_eq!(sources(&new), [Some(11), Some(12), None]);
    assert_eq!(sources(&old), [None]);
}

#[test]
fn links_to_other_entities_end_their_children_in_the_old_world() {
    let auras = |owners: &[u64]| {
        let mut game = Game { in_range: vec![1, 2], ..Game::default() };
        owners.iter().for_each(|&owner| _ = game.add_passive(owner, Aura));
        game.run(1);
        game
    };
    let mut game = auras(&[1]);
    assert!(game.take_effects(2).is_empty());
    assert_eq!(game.calls, ["1 Slow 2 Removed"]);

    let mut game = auras(&[1]);
    assert_eq!(game.take_effects(1).len(), 2);
    assert_eq!(game.calls, ["1 Slow 2 Removed"]);
    assert!(game.effects.is_empty());

    let mut game = auras(&[1, 2]);
    let taken = game.take_effects(1);
    assert_eq!((taken.on(1).stacks::<Slow>(), game.effects.on(2).stacks::<Slow>()), (1, 1));
    assert!(game.calls.is_empty());
}

#[test]
fn a_put_that_cannot_be_exact_changes_nothing() {
    let taken = showcase().take_effects(0);
    let mut game = showcase();
    assert_eq!(game.put_effects(&taken, |_| None), Err(MoveError::NoKey(0)));
    assert_eq!(game.put_effects(&taken, |_| Some(50)), Err(MoveError::SameKey(50)));
    assert_eq!(game.put_effects(&taken, |it| Some(it + 4)), Err(MoveError::Occupied(4)));
    assert_same(&game, &showcase());

    game.effects = Effects::new(60);
    assert_eq!(game.put_effects(&taken, Some), Err(MoveError::OtherRate { from: 32, to: 60 }));
}

#[test]
#[should_panic(expected = "cannot take an entity's effects in the middle of a tick")]
fn taking_in_the_middle_of_a_tick_panics() {
    Game::default().tick_effects(|game| game.take_effects(0).len());
}

#[test]
fn mapping_entities_asks_once_for_each_and_changes_only_keys() {
    let (mut game, mut asked) = (showcase(), Vec::new());
    let mapped = game.effects.map_entities(|old| {
        asked.push(old);
        old ^ 64
    });
    assert_eq!(mapped, Ok(()));
    assert_eq!(asked, [0, 1, 4, 5, 6, 7, 8, u64::MAX, 2, 3]);
    assert!(game.effects.on(69).is_frozen() && !game.effects.on(5).is_frozen());
    assert_eq!(game.effects.on(71).first::<Poison>().unwrap().source(), Some(65));

    game.effects.map_entities(|old| old ^ 64).unwrap();
    assert_eq!(game.effects.map_entities(|old| old / 2), Err(MoveError::SameKey(0)));
    let mut original = showcase();
    play_out(&mut game);
    play_out(&mut original);
    assert_same(&game, &original);
}
