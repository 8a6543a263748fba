//! Scripted battles, judged by their results alone.

use duel::Action::{ApplyStatus, Attack, RemoveStatus};
use duel::Target::{Myself, Opponent};
use duel::*;
use effect_core::DispelOrder::{Newest, Oldest};
use serde_json::json;

const COW: Side = 0;
const DOG: Side = 1;

/// Has 100 health, hits the other for 10, and does one list of actions in each turn, then nothing.
fn fighter(name: &str, script: &[&[Action]]) -> Fighter {
    let turns = script.iter().copied().chain([&[][..]; 10]);
    let skills = turns.map(|actions| Skill::new("Skill", 0, actions)).collect();
    let name = name.into();
    Fighter { name, max_health: 100, attack: 20, defense: 10, skills, ..Fighter::default() }
}

fn fight(cow: &[&[Action]], dog: &[&[Action]]) -> Vec<Turn> {
    run(fighter("Cow", cow), fighter("Dog", dog))
}

fn run(cow: Fighter, dog: Fighter) -> Vec<Turn> {
    Battle::new(cow, dog).unwrap().run(12).turns
}

fn give(status: Status) -> Action {
    ApplyStatus(Opponent, status)
}

fn take(status: Status) -> Action {
    ApplyStatus(Myself, status)
}

fn weaken(name: &str, duration: u32) -> Status {
    Status::new(name, Kind::StatsDown(Bonus { attack: 25, defense: 0 }), duration)
}

fn state(turn: &Turn, side: Side) -> &FighterState {
    &turn.turn_end.snapshot[side]
}

/// The ids and remaining durations in the turn's snapshot.
fn held(turn: &Turn, side: Side) -> Vec<(&str, u32)> {
    let statuses = state(turn, side).statuses.iter();
    statuses.map(|status| (&*status.id, status.remaining_duration.unwrap())).collect()
}

fn removals(events: &[Event]) -> Vec<(&str, Reason)> {
    let removals = events.iter().filter_map(|event| match event {
        Event::RemoveStatus { id, reason, .. } => Some((&**id, *reason)),
        _ => None,
    });
    removals.collect()
}

#[test]
fn cows_one_turn_debuff_lasts_through_dogs_turn_and_expires_after_regeneration() {
    let burn = Status::new("Burn", Kind::Dot(7), 2);
    let cow = fighter("Cow", &[&[give(weaken("Attack Down", 1)), give(burn)]]);
    let passives = vec![Skill::new("Nip", 0, [Attack])];
    let dog =
        Fighter { health_regen: 3, energy_regen: 5, passives, ..fighter("Dog", &[&[Attack]]) };
    let turns = run(cow, dog);

    assert_eq!(held(&turns[0], DOG), [("Attack_Down_1", 1), ("Burn_2", 2)]);
    assert_eq!(turns[0].turn_end.events, []);

    let dogs_turn = serde_json::to_value(&turns[1]).unwrap();
    assert_eq!(
        dogs_turn["events"],
        json!([
            { "type": "damage", "target": DOG, "amount": 7, "cause": "Burn_2" },
            { "type": "use_skill", "name": "Nip" },
            { "type": "damage", "target": COW, "amount": 5, "cause": "Nip" },
            { "type": "use_skill", "name": "Skill" },
            { "type": "damage", "target": COW, "amount": 5, "cause": "Skill" },
        ])
    );
    assert_eq!(
        dogs_turn["turn_end"]["events"],
        json!([
            { "type": "gain_energy", "target": DOG, "amount": 5 },
            { "type": "heal", "target": DOG, "amount": 3, "cause": "regeneration" },
            {
                "type": "remove_status", "target": DOG,
                "id": "Attack_Down_1", "reason": "duration_expired",
            },
        ])
    );
    assert_eq!(
        dogs_turn["turn_end"]["snapshot"][DOG],
        json!({
            "health": 96, "energy": 5, "attack": 20, "defense": 10,
            "statuses": [{
                "id": "Burn_2", "name": "Burn", "type": "DOT", "source": COW,
                "remaining_duration": 1, "stack_policy": "replace", "removable": true,
            }],
        })
    );
}

#[test]
fn a_one_turn_status_on_oneself_covers_the_rest_of_that_turn() {
    let rage = Status::new("Rage", Kind::StatsUp(Bonus { attack: 50, defense: 0 }), 1);
    let turns = fight(&[&[take(rage), Attack], &[Attack]], &[]);
    assert_eq!(removals(&turns[0].turn_end.events), [("Rage_1", Reason::DurationExpired)]);
    assert_eq!([0, 2].map(|turn| state(&turns[turn], DOG).health), [80, 70]);
}

#[test]
fn stat_changes_add_up_from_the_base_and_leave_nothing_behind() {
    let up = Status::new("Up", Kind::StatsUp(Bonus { attack: 50, defense: 100 }), 3);
    let down = Status::new("Down", Kind::StatsDown(Bonus { attack: 20, defense: 30 }), 1);
    let turns = fight(&[&[take(up)]], &[&[give(down)]]);
    let stats = [0, 1, 2, 4].map(|it| state(&turns[it], COW)).map(|it| (it.attack, it.defense));
    assert_eq!(stats, [(30, 20), (26, 17), (30, 20), (20, 10)]);
}

#[test]
fn a_shield_absorbs_until_it_is_used_up() {
    let turns =
        fight(&[&[take(Status::new("Wall", Kind::Shield(14), 9))]], &[&[Attack], &[Attack]]);
    let cow = state(&turns[1], COW);
    assert_eq!((cow.health, cow.statuses[0].shield), (100, Some(4)));
    assert_eq!(state(&turns[3], COW).health, 94);
    assert_eq!(removals(&turns[3].events), [("Wall_1", Reason::Depleted)]);
}

#[test]
fn a_double_attack_strikes_twice_and_lifesteal_heals_by_the_health_taken() {
    let twice = take(Status::new("Twice", Kind::DoubleAttack, 1));
    let thirst = take(Status::new("Thirst", Kind::Lifesteal(50), 1));
    let wall = take(Status::new("Wall", Kind::Shield(6), 9));
    let turns = fight(&[&[wall, Attack]], &[&[twice, thirst, Attack]]);
    assert_eq!(state(&turns[1], COW).health, 100 - 4 - 10);
    assert_eq!(state(&turns[1], DOG).health, 90 + 2 + 5);
}

#[test]
fn damage_over_time_strikes_once_for_each_turn_of_its_duration() {
    let turns = fight(&[&[give(Status::new("Burn", Kind::Dot(7), 3))]], &[]);
    assert_eq!([0, 1, 3, 5, 7].map(|it| state(&turns[it], DOG).health), [100, 93, 86, 79, 79]);
}

#[test]
fn a_fighter_felled_by_damage_over_time_does_not_act() {
    let cow = fighter("Cow", &[&[give(Status::new("Doom", Kind::Dot(500), 1))]]);
    let dog = Fighter { health_regen: 5, ..fighter("Dog", &[&[Attack]]) };
    let result = Battle::new(cow, dog).unwrap().run(12);
    assert_eq!((result.winner, result.turns.len()), (Some(COW), 2));
    assert_eq!([COW, DOG].map(|side| state(&result.turns[1], side).health), [100, 0]);
}

#[test]
fn a_skipped_turn_ages_only_what_skipped_it() {
    let statuses = [
        Status::new("Stun", Kind::SkipTurn, 1),
        Status::new("Sleep", Kind::SkipTurn, 2),
        Status::new("Mute", Kind::SkipSkill, 1),
        Status::new("Burn", Kind::Dot(7), 1),
    ];
    let turns = fight(&[&statuses.map(give)], &[]);
    assert_eq!([1, 3, 5].map(|it| turns[it].skipped), [true, true, false]);
    assert_eq!(turns[1].events, []);
    assert_eq!(removals(&turns[1].turn_end.events), [("Stun_1", Reason::DurationExpired)]);
    assert_eq!(held(&turns[1], DOG), [("Sleep_2", 1), ("Mute_3", 1), ("Burn_4", 1)]);
    assert_eq!(held(&turns[3], DOG), [("Mute_3", 1), ("Burn_4", 1)]);
    assert_eq!((held(&turns[5], DOG), state(&turns[5], DOG).health), (vec![], 93));
}

#[test]
fn skipping_the_skill_leaves_the_basic_attack() {
    let turns = fight(&[&[give(Status::new("Mute", Kind::SkipSkill, 1))]], &[]);
    let used = |name: &str| Event::UseSkill { name: name.into() };
    assert_eq!([&turns[1].events[0], &turns[3].events[0]], [&used("Basic Attack"), &used("Skill")]);
}

#[test]
fn replace_ends_the_namesake_and_spares_other_names() {
    let turns = fight(&[&[weaken("A", 5), weaken("B", 5), weaken(" A ", 2)].map(give)], &[]);
    assert_eq!(removals(&turns[0].events), [("A_1", Reason::Replaced)]);
    assert_eq!(held(&turns[0], DOG), [("B_2", 5), ("A_3", 2)]);
}

#[test]
fn stacks_keep_their_own_durations_and_one_past_the_cap_is_rejected() {
    let turns = fight(&[&[2, 1, 9].map(|duration| give(weaken("A", duration).stacking(2)))], &[]);
    let reason = "the holder is at the cap of 2".into();
    let rejected = Event::RejectStatus { target: DOG, name: "A".into(), reason };
    assert_eq!(turns[0].events.last(), Some(&rejected));
    assert_eq!([0, 1, 3].map(|it| state(&turns[it], DOG).attack), [10, 15, 20]);
    assert_eq!(held(&turns[1], DOG), [("A_1", 1)]);
}

#[test]
fn the_established_policy_holds_until_its_group_is_gone() {
    let (stacks, replaces) = (give(weaken("A", 1).stacking(2)), give(weaken("A", 1)));
    let turns = fight(&[&[stacks.clone(), replaces.clone()], &[replaces, stacks]], &[]);
    let policies = |turn: usize| -> Vec<_> {
        let statuses = state(&turns[turn], DOG).statuses.iter();
        statuses.map(|it| (&*it.id, it.stack_policy, it.max_stacks)).collect()
    };
    assert_eq!(policies(0), [("A_1", "stack", Some(2)), ("A_2", "stack", Some(2))]);
    assert_eq!(policies(2), [("A_4", "replace", None)]);
}

#[test]
fn a_cleanse_spares_what_is_not_removable_which_still_expires() {
    let curses = [weaken("Curse", 1).unremovable(), weaken("Hex", 1)].map(give);
    let turns = fight(&[&curses], &[&[RemoveStatus(Myself, Cleanse::All, 9, Oldest)]]);
    assert_eq!(removals(&turns[1].events), [("Hex_2", Reason::Removed)]);
    assert_eq!(removals(&turns[1].turn_end.events), [("Curse_1", Reason::DurationExpired)]);
}

#[test]
fn a_removal_takes_up_to_its_count_of_its_kind_in_its_order() {
    let wall = Status::new("Wall", Kind::Shield(1), 9);
    let statuses = [weaken("A", 9), weaken("B", 9), weaken("C", 9), wall].map(give);
    for (which, order, expected) in [
        (Cleanse::Debuffs, Oldest, &["A_1", "B_2"][..]),
        (Cleanse::Debuffs, Newest, &["C_3", "B_2"]),
        (Cleanse::Buffs, Oldest, &["Wall_4"]),
        (Cleanse::All, Newest, &["Wall_4", "C_3"]),
    ] {
        let turns = fight(&[&statuses], &[&[RemoveStatus(Myself, which, 2, order)]]);
        let removed: Vec<_> = removals(&turns[1].events).iter().map(|&(id, _)| id).collect();
        assert_eq!(removed, expected);
    }
}

#[test]
fn an_id_is_the_trimmed_name_with_underscores() {
    let turns = fight(&[&[give(weaken("  Magic \t Barrier ", 1))]], &[]);
    assert_eq!(held(&turns[0], DOG), [("Magic_Barrier_1", 1)]);
}

#[test]
fn a_status_that_cannot_work_is_named_before_the_battle() {
    for (status, message) in [
        (weaken(" ", 1), r#"status "": its name is blank"#),
        (weaken("B", 0), r#"status "B": its duration must be at least 1"#),
        (weaken("B", 1).stacking(0), r#"status "B": its max_stacks must be at least 1"#),
        (
            Status::new("A", Kind::SkipTurn, 1),
            r#"status "A": a status of another type has the same name"#,
        ),
    ] {
        let (cow, dog) = ([give(weaken("A", 1))], [give(status)]);
        let refused = Battle::new(fighter("Cow", &[&cow]), fighter("Dog", &[&dog])).err();
        assert_eq!(refused.unwrap().to_string(), message);
    }
}

#[test]
fn the_example_battle_shows_all_six_types_and_is_the_same_in_every_run() {
    let [result, again] = [(); 2].map(|()| Battle::new(cow(), dog()).unwrap().run(100));
    assert_eq!(result, again);
    assert!(result.winner.is_some() && result.turns.iter().any(|turn| turn.skipped));
    let states = result.turns.iter().flat_map(|turn| &turn.turn_end.snapshot);
    let types: std::collections::BTreeSet<_> =
        states.flat_map(|state| &state.statuses).map(|status| status.kind).collect();
    assert_eq!(
        Vec::from_iter(types),
        ["AttackModifier", "Control", "DOT", "StatsDown", "StatsUp", "Utility"]
    );
    assert_eq!(Battle::new(cow(), dog()).unwrap().run(3).winner, None);
}
