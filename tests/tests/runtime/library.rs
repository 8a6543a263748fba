//! Diminishing returns and tenacity.

use crate::game::*;

fn stun(game: &mut Game) -> Option<u32> {
    let id = game.add_passive(0, Marker.with_tag::<Stun>().with_duration(4.0)).id()?;
    game.read(id).remaining_ticks()
}

#[test]
fn stuns_in_a_row_diminish_until_they_are_refused() {
    let mut game = Game::default();
    let id = game.add_passive(0, Diminishing::of::<Stun>()).started();
    assert_eq!([(); 4].map(|()| stun(&mut game)), [Some(128), Some(64), Some(32), None]);
    assert_eq!(game.read(id).get::<Diminishing>().unwrap().taken(), 3);
    let other = game.add_passive(0, Marker.with_duration(4.0)).started();
    assert_eq!(game.read(other).remaining_ticks(), Some(128));
}

#[test]
fn the_count_resets_only_after_the_holder_has_been_free_for_long_enough() {
    for (tick, expected) in [(100, 96), (137, 96), (138, 128)] {
        let mut game = Game::default();
        game.add_passive(0, Diminishing::of::<Stun>().steps(&[100, 75]).reset_after(ticks(10)));
        stun(&mut game);
        game.run_to(tick);
        assert_eq!(stun(&mut game), Some(expected), "at {tick}");
    }
}

#[test]
#[should_panic(expected = "must be positive, and in seconds or ticks")]
fn a_reset_time_in_turns_is_refused() {
    Diminishing::of::<Stun>().reset_after(turns(1));
}

#[test]
fn tenacities_apply_one_after_another_and_a_refused_stun_is_not_counted() {
    let mut game = Game::default();
    game.add_passive(0, Diminishing::of::<Stun>());
    let total = game.add_passive(0, Tenacity::against::<Debuff>(100)).started();
    assert_eq!(stun(&mut game), None);
    game.edit(total).remove();
    game.add_passive(0, Tenacity::against::<Stun>(50));
    game.add_passive(0, Tenacity::against::<Frozen>(30));
    game.add_passive(0, Tenacity::against::<Buff>(90));
    assert_eq!(stun(&mut game), Some(45));
}
