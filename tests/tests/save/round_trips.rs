use crate::world::*;
use std::process::Command;
use std::{env, fs};

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_would() {
    for format in FORMATS {
        let mut game = showcase();
        let mut loaded = format.reloaded(&game);
        assert_same(&loaded, &game);
        for game in [&mut game, &mut loaded] {
            game.set_active(8, Stun);
            play_out(game);
        }
        assert!(game.calls.len() > 100);
        assert_same(&loaded, &game);
    }
}

#[test]
fn a_freeze_saved_at_20_holds_for_44_more_ticks_in_a_new_process() {
    const SAVE: &str = "EFFECT_FREEZE_SAVE";
    if let Some(path) = env::var_os(SAVE) {
        let mut game: Game = Format::Postcard.load(&fs::read(path).unwrap()).unwrap();
        let checksum = game.effects.checksum();
        while game.effects.on(0).freeze_reasons().count() == 1 {
            game.run(1);
        }
        return println!("<{checksum} {} {}>", game.effects.current_tick(), game.effects.len());
    }
    let mut game = Game::default();
    game.add_passive(0, Freeze);
    game.run(20);
    let path = format!("{}/freeze-{}.save", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    fs::write(&path, Format::Postcard.save(&game)).unwrap();
    let mut this_test = Command::new(env::current_exe().unwrap());
    let run =
        this_test.args(["in_a_new_process", "--nocapture"]).env(SAVE, &path).output().unwrap();
    fs::remove_file(path).unwrap();
    let said = String::from_utf8(run.stdout).unwrap();
    assert!(said.contains(&format!("<{} 64 0>", game.effects.checksum())), "{said}");
}

#[test]
fn a_save_between_the_halves_of_a_tick_finishes_that_tick() {
    for format in FORMATS {
        let mut game = Game::default();
        game.set_active(0, Dash::default().with_duration(ticks(1)));
        game.update_effects();
        game.set_active(1, Dash::default().with_duration(ticks(1)));
        let mut game = format.reloaded(&game);
        game.late_update_effects();
        assert_eq!(game.effects.entities().collect::<Vec<_>>(), [1]);
        game.run(1);
        assert_eq!(game.calls, ["1 Dash 0 0.03125 0.03125", "2 Dash 1 0.03125 0.03125"]);
        assert!(game.effects.is_empty());
    }
}

#[test]
fn a_save_keeps_its_tick_rate_and_its_next_id() {
    let mut game = Game { effects: Effects::new(60), ..Game::default() };
    game.add_passive(0, Freeze);
    game.remove_all_effects(0);
    let mut game = Format::Json.reloaded(&game);
    assert_eq!((game.effects.hz(), game.effects.dt()), (60, 1.0 / 60.0));
    assert_eq!(game.add_passive(0, Freeze).id().unwrap().get(), 2);
}

#[test]
fn the_event_log_is_no_part_of_a_save() {
    let (mut logging, mut silent) = (Game::default(), Game::default());
    logging.effects.record_events(true);
    for game in [&mut logging, &mut silent] {
        game.add_passive(0, Freeze);
    }
    assert_eq!(Format::Json.save(&logging), Format::Json.save(&silent));
    assert_eq!(logging.effects.checksum(), silent.effects.checksum());
}

#[test]
fn floats_that_json_lacks_and_wide_keys_come_back() {
    let bag = Bag {
        reach: f32::NAN,
        cap: Some(f64::INFINITY),
        name: "float:NaN".into(),
        shapes: vec![
            Shape::Point,
            Shape::Circle(f32::NEG_INFINITY),
            Shape::Circle(0.1),
            Shape::Line(f32::NAN, -3),
            Shape::Line(-0.0, 3),
            Shape::Ring { outer: f64::NAN, lasts: secs(0.3_f32) },
            Shape::Ring { outer: 0.1 + 0.2, lasts: forever() },
        ],
        marks: [(u64::MAX - 1, f32::INFINITY)].into(),
    };
    let mut game = Game::default();
    game.add_passive(u64::MAX, bag.clone().with_source((1 << 53) + 1));
    for format in FORMATS {
        let loaded = format.reloaded(&game);
        let instance = loaded.effects.on(u64::MAX).first::<Bag>().unwrap();
        assert_eq!(format!("{:?}", instance.get::<Bag>().unwrap()), format!("{bag:?}"));
        assert_eq!(instance.source(), Some((1 << 53) + 1));
        assert_same(&loaded, &game);
    }
}

#[test]
fn former_names_of_classes_and_tags_load() {
    let game = showcase();
    let text = serde_json::to_string(&game).unwrap();
    let old = text.replace("\"Poison\"", "\"Venom\"").replace("\"Hex\"", "\"Curse\"");
    assert!(old.contains("Venom") && old.contains("Curse"));
    assert_same(&serde_json::from_str(&old).unwrap(), &game);
}

/// The same game after an update: another world type, in which `Freeze` has new neighbours and a
/// new default, and `Poison` has a new field.
mod later_build {
    use crate::world::*;

    #[derive(Default)]
    struct Later(Effects<Later>);

    impl EffectWorld for Later {
        type Entity = u64;
        type Canvas = ();

        fn effects(&self) -> &Effects<Self> {
            &self.0
        }

        fn effects_mut(&mut self) -> &mut Effects<Self> {
            &mut self.0
        }
    }

    impl SavedWorld for Later {}

    #[tag]
    struct Arcane;

    #[derive(Clone, Serialize, Deserialize)]
    struct Blessing;

    #[effect(passive, world = Later, tags(Arcane))]
    impl Blessing {}

    #[derive(Clone, Serialize, Deserialize)]
    struct Ice;

    #[effect(passive, world = Later, name = "Freeze", duration = 9.0)]
    impl Ice {}

    #[derive(Clone, Serialize, Deserialize)]
    struct Poison {
        damage: u32,
        #[serde(default)]
        spreads: bool,
    }

    #[effect(passive, period = 1.0)]
    impl Poison {
        fn periodic(&self, _: &Cx<Later>) {}
    }

    #[test]
    fn a_build_with_other_classes_and_tags_loads_a_save_and_agrees_on_its_checksum() {
        let mut game = Game::default();
        game.add_passive(0, Freeze.with_tag::<Hex>());
        game.run(20);
        for format in FORMATS {
            let mut later = Later(format.load(&format.save(&game.effects)).unwrap());
            assert_eq!(later.0.checksum(), game.effects.checksum());
            later.add_passive(0, Blessing);
            let on = later.0.on(0);
            assert!(on.is_frozen() && on.has::<Hex>() && on.has::<Arcane>());
            assert_eq!(on.first::<Ice>().unwrap().remaining_ticks(), Some(44));
        }
    }

    #[test]
    fn a_new_field_with_a_default_loads_from_json() {
        let mut game = Game::default();
        game.add_passive(0, crate::world::Poison { damage: 7 });
        let later: Effects<Later> = Format::Json.load(&Format::Json.save(&game.effects)).unwrap();
        let poison = later.on(0).get::<Poison>().unwrap();
        assert_eq!((poison.damage, poison.spreads), (7, false));
    }

    #[test]
    fn postcard_errors_name_their_cause_inside_catch() {
        let save = Format::Postcard.save(&showcase().effects);
        let error = Format::Postcard.load::<Effects<Later>>(&save).unwrap_err().to_string();
        assert!(error.contains("an effect named \"Aura\", and this program has none"), "{error}");
    }
}

#[test]
#[should_panic(expected = "cannot save the table inside an effect's callback")]
fn saving_inside_a_callback_panics() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Autosave;

    #[effect(passive)]
    impl Autosave {
        fn start(&self, cx: &Cx<Game>) {
            Format::Json.save(&cx.world.effects);
        }
    }

    Game::default().add_passive(0, Autosave);
}

#[test]
fn a_save_after_a_tick_that_panicked_still_owes_what_that_tick_missed() {
    let mut game = Game::default();
    game.add_passive(0, Poison { damage: 1 }.with_duration(ticks(2)));
    game.add_passive(1, Poison { damage: 1 }.with_stacks(3).with_decay(ticks(2)));
    game.run(1);
    let tick = std::panic::AssertUnwindSafe(|| game.tick_effects(|_| panic!("in the game's step")));
    assert!(std::panic::catch_unwind(tick).is_err());
    let mut loaded = Format::Postcard.reloaded(&game);
    for _ in 0..8 {
        assert_same(&loaded, &game);
        loaded.run(1);
        game.run(1);
    }
    assert!(game.effects.is_empty());
}
