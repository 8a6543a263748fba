//! Tags, locks and immunity.

use crate::game::*;
use effect_core::TagRef;

#[test]
fn overlapping_freezes_each_hold_their_own_reason() {
    let mut game = Game::default();
    let a = game.add_passive(0, Marker.with_tag::<Frozen>().with_duration(ticks(320))).started();
    game.run_to(32);
    let b = game.add_passive(0, Marker.with_tag::<Frozen>().with_duration(ticks(128))).started();
    for (tick, reasons) in [(32, &[a, b][..]), (159, &[a, b]), (160, &[a]), (319, &[a]), (320, &[])]
    {
        game.run_to(tick);
        assert_eq!(ids(game.effects.on(0).freeze_reasons()), reasons, "at {tick}");
        assert_eq!(game.effects.on(0).is_frozen(), !reasons.is_empty());
    }
}

#[test]
fn a_lock_holds_until_the_last_of_any_number_of_reasons() {
    for count in [7, 8, 9, 16, 17, 64, 65, 256, 300] {
        let mut game = Game::default();
        let lock = || Marker.with_tag::<MovementInputsDisabled>();
        (0..count).for_each(|_| _ = game.add_passive(0, lock()));
        for left in (1..=count).rev() {
            let on = game.effects.on(0);
            assert!(on.movement_inputs_disabled() && !on.is_frozen() && on.active().is_none());
            assert_eq!(on.input_reasons().count(), left);
            game.remove_effect::<Marker>(0);
        }
        assert!(!game.effects.on(0).movement_inputs_disabled());
    }
}

#[test]
fn a_tag_added_twice_is_released_with_its_instance() {
    let mut game = Game::default();
    let id = game.add_passive(0, Marker).started();
    assert_eq!(
        [game.edit(id).add_tag::<Stun>(), game.edit(id).add_tag::<Frozen>()],
        [Change::Made; 2]
    );
    assert_eq!(ids(game.effects.on(0).freeze_reasons()), [id]);
    game.edit(id).remove();
    assert!(!game.effects.on(0).is_frozen() && !game.effects.on(0).has::<Debuff>());
}

#[test]
fn implied_tags_come_along_unless_left_out() {
    let mut game = Game::default();
    let whole = game.set_active(0, Marker.with_tag::<Stun>()).started();
    let part = game.add_passive(1, Marker.with_tag::<Stun>().without_tag::<Frozen>()).started();
    assert_eq!(format!("{:?}", game.read(whole).tags()), "[AnyActive, Debuff, Frozen, Stun]");
    assert_eq!(format!("{:?}", game.read(part).tags()), "[Debuff, Stun]");
    assert!(game.read(part).is::<Marker>() && !game.read(part).is::<Frozen>());
}

#[tag]
trait Slowing {
    fn percent(&mut self) -> &mut u32;
    fn strength(&self) -> u32;
}

#[derive(Clone)]
struct Mud(u32);

#[effect(passive, world = Game, tags(dyn Slowing))]
impl Mud {}

impl Slowing for Mud {
    fn percent(&mut self) -> &mut u32 {
        &mut self.0
    }

    fn strength(&self) -> u32 {
        self.0
    }
}

#[test]
fn a_tag_trait_stands_in_for_a_base_class() {
    let mut game = Game::default();
    let other = game.add_passive(0, Haste(5.0)).started();
    let mud = game.add_passive(0, Mud(30)).started();
    *game.edit(mud).get_mut::<dyn Slowing>().unwrap().percent() += 5;
    assert_eq!(game.effects.on(0).get::<dyn Slowing>().map(Slowing::strength), Some(35));
    assert!(game.edit(other).get_mut::<dyn Slowing>().is_none());
    assert!(game.read(other).get::<Mud>().is_none());
    game.add_passive(0, Marker.with_immunity::<dyn Slowing>());
    let refusal = Refusal::Immune(TagRef::of::<dyn Slowing>());
    assert_eq!(game.add_passive(0, Mud(1)), Attached::Refused(refusal));
}

#[test]
fn immunity_refuses_an_implied_tag_and_changes_nothing() {
    let mut game = Game::default();
    let dash = game.set_active(0, life("dash")).started();
    let ward = game.add_passive(0, Marker.with_immunity::<Debuff>()).started();
    let refusal = Refusal::Immune(TagRef::of::<Debuff>());
    assert_eq!(game.set_active(0, life("stun").with_tag::<Stun>()), Attached::Refused(refusal));
    assert_eq!(game.edit(dash).add_tag::<Stun>(), Change::Refused(refusal));
    assert!(game.is_live(dash) && !game.effects.on(0).is_frozen());
    game.edit(ward).remove();
    assert_eq!(game.edit(dash).add_tag::<Stun>(), Change::Made);
    assert_eq!(game.story(), "dash start");
}

#[test]
fn immunity_to_any_active_keeps_the_slot_shut() {
    let mut game = Game::default();
    game.add_passive(0, Marker.with_immunity::<AnyActive>());
    let refusal = Refusal::Immune(TagRef::of::<AnyActive>());
    assert_eq!(game.set_active(0, Marker), Attached::Refused(refusal));
    game.add_passive(0, Marker).started();
}
