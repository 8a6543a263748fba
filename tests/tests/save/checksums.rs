use crate::world::*;

fn diff(ours: &Game, theirs: &Game) -> Vec<String> {
    ours.effects.diff(&theirs.effects).iter().map(ToString::to_string).collect()
}

fn with(attach: impl FnOnce(&mut Game) -> Attached) -> Game {
    let mut game = Game::default();
    attach(&mut game).id().unwrap();
    game
}

#[test]
fn each_thing_that_bears_on_play_changes_the_checksum() {
    let poison = || Poison { damage: 1 };
    let changed = |change: fn(&mut Cx<Game>)| {
        let mut game = Game::default();
        let attached = game.add_passive(0, poison());
        game.run(1);
        change(&mut game.cx(attached));
        game
    };
    let games = [
        Game::default(),
        Game { effects: Effects::new(33), ..Game::default() },
        with(|game| game.add_passive(0, Ward)),
        with(|game| game.add_passive(0, Aura)),
        with(|game| game.add_passive(0, poison())),
        with(|game| game.add_passive(1, poison())),
        with(|game| game.add_passive(0, Poison { damage: 2 })),
        with(|game| game.add_passive(0, poison().with_source(1))),
        with(|game| game.add_passive(0, poison().with_source(2))),
        with(|game| game.add_passive(0, poison().with_duration(ticks(319)))),
        with(|game| game.add_passive(0, poison().with_duration(turns(1)))),
        with(|game| game.add_passive(0, poison().with_duration(turns(2)))),
        with(|game| game.add_passive(0, poison().with_template("a"))),
        changed(|_| {}),
        changed(|cx| cx.pause()),
        changed(|cx| cx.set_stacks(2)),
        changed(|cx| cx.restart_period()),
        changed(|cx| _ = cx.set_duration(ticks(319))),
        changed(|cx| _ = cx.set_time_scale(2.0)),
        changed(|cx| _ = cx.add_tag::<Stance>()),
        changed(|cx| cx.world.update_effects()),
        changed(|cx| cx.world.run(1)),
        changed(|cx| _ = cx.world.add_passive(0, Ward)),
        changed(|cx| {
            let child = Ward.with_parent(cx.id());
            cx.world.add_passive(0, child);
        }),
    ];
    for (at, ours) in games.iter().enumerate() {
        for (other, theirs) in games[..at].iter().enumerate() {
            assert_ne!(ours.effects.checksum(), theirs.effects.checksum(), "{at} and {other}");
            assert!(!diff(ours, theirs).is_empty(), "{at} and {other}");
        }
    }
}

#[test]
fn the_attach_order_changes_the_checksum() {
    let [ours, theirs] = [[1, 2], [2, 1]].map(|damages| {
        let mut game = Game::default();
        damages.into_iter().for_each(|damage| _ = game.add_passive(0, Poison { damage }));
        game.effects.checksum()
    });
    assert_ne!(ours, theirs);
}

#[test]
fn how_a_table_came_to_be_does_not_change_its_checksum_or_its_save() {
    let mut plain = Game::default();
    let mut worn = Game::default();
    for _ in 0..3000 {
        plain.add_passive(0, Ward);
        plain.remove_all_effects(0);
        worn.add_passive(worn.effects.len() as u64, Bag::default().with_tag::<Stance>());
    }
    (0..3000).for_each(|entity| worn.remove_all_effects(entity));
    plain.add_passive(0, Poison { damage: 1 });
    let attached = worn.add_passive(0, Poison { damage: 1 });
    let mut cx = worn.cx(attached);
    cx.pause();
    cx.set_stacks(2);
    cx.resume();
    cx.set_stacks(1);
    for _ in 0..100 {
        assert_same(&plain, &worn);
        plain.run(1);
        worn.run(1);
    }
    assert_eq!(Format::Postcard.save(&plain), Format::Postcard.save(&worn));
}

#[test]
fn looks_the_order_of_a_hash_map_and_the_bits_of_a_nan_are_not_checksummed() {
    let [ours, theirs] = [("Eis", f32::NAN), ("Ice", -f32::NAN)].map(|(name, reach)| {
        let bag =
            Bag { reach, marks: (0..50).map(|it| (it, it as f32)).collect(), ..Bag::default() };
        with(|game| game.add_passive(0, bag.with_look(Look::default().with_name(name))))
    });
    assert_eq!(ours.effects.checksum(), theirs.effects.checksum());
    assert!(diff(&ours, &theirs).is_empty());
}

#[test]
fn a_diff_names_the_entity_the_effect_and_the_field() {
    let [ours, theirs] = [1.5, 2.0].map(|value| {
        let shapes = vec![Shape::Point, Shape::Ring { outer: value.into(), lasts: forever() }];
        let bag = Bag { shapes, marks: [(7, value), (8, 0.0)].into(), ..Bag::default() };
        with(|game| game.add_passive(3, bag.with_stacks(value as u32)))
    });
    assert_eq!(
        diff(&ours, &theirs),
        [
            "entity 3, Bag #1: fields.marks[7] is 1.5 here and 2.0 there",
            "entity 3, Bag #1: fields.shapes[1].outer is 1.5 here and 2.0 there",
            "entity 3, Bag #1: stacks is 1 here and 2 there",
        ]
    );
}

#[test]
fn a_diff_names_an_instance_that_one_table_lacks() {
    assert_eq!(
        diff(&Game::default(), &with(|game| game.add_passive(3, Freeze))),
        [
            "next_id is 1 here and 2 there",
            "entity 3, Freeze #1: class is absent here and Freeze there"
        ]
    );
}

/// A world with one class.
macro_rules! build {
    ($module:ident, $($option:tt)*) => {
        mod $module {
            use crate::world::*;

            pub(super) struct World(Effects<World>);

            impl EffectWorld for World {
                type Entity = u8;
                type Canvas = ();

                fn effects(&self) -> &Effects<Self> {
                    &self.0
                }

                fn effects_mut(&mut self) -> &mut Effects<Self> {
                    &mut self.0
                }
            }

            #[derive(Clone)]
            struct Chill;

            #[effect(passive, world = World, $($option)*)]
            impl Chill {}
        }
    };
}

build!(ours, duration = 1.0);
build!(same, duration = 1.0, formerly = "Cold");
build!(longer, duration = 2.0);
build!(renamed, duration = 1.0, name = "Cold");
build!(tagged, duration = 1.0, freeze);
build!(later, duration = 1.0, order = 1);

#[test]
fn registries_have_one_fingerprint_only_if_their_classes_agree() {
    fn of<W: EffectWorld>() -> u64 {
        Registry::<W>::new().unwrap().fingerprint()
    }

    assert_eq!(of::<ours::World>(), of::<same::World>());
    let others = [
        of::<longer::World>(),
        of::<renamed::World>(),
        of::<tagged::World>(),
        of::<later::World>(),
    ];
    assert!(!others.contains(&of::<ours::World>()));
}

#[test]
fn a_checksum_does_not_allocate() {
    let game = showcase();
    let allocations =
        allocation_counter::measure(|| _ = std::hint::black_box(game.effects.checksum()));
    assert_eq!(allocations.count_total, 0);
}
