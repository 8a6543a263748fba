//! Unusual signatures, attributes and places for an effect.

use crate::*;

#[test]
fn generics_work_through_aliases_lifetimes_and_where_clauses() {
    #[derive(EffectEvent)]
    struct Offer<T>(T)
    where
        T: Copy;

    #[derive(Clone)]
    struct Aura<T>(T);
    type SmallAura = Aura<u8>;
    type GameCx<'a> = Cx<'a, Game>;

    #[effect(passive, world = Game)]
    impl SmallAura
    where
        u8: Copy,
    {
        #[hook]
        #[expect(clippy::needless_lifetimes, reason = "the input under test")]
        fn on_offer<'a>(&self, _: &GameCx<'_>, offer: &'a mut Offer<u8>)
        where
            Self: Sized,
        {
            offer.0 += self.0;
        }
    }

    let mut game = Game::default();
    game.add_passive(0, Aura(2_u8));
    let (mut matching, mut other) = (Offer(1_u8), Offer(1_u16));
    game.run_hooks(0, &mut matching);
    game.run_hooks(0, &mut other);
    assert_eq!((matching.0, other.0), (3, 1));
    assert!(class_names::<Game>().contains(&"SmallAura".to_owned()));
}

#[test]
#[expect(clippy::mixed_attributes_style, reason = "the input under test")]
fn other_attributes_are_kept_in_any_order() {
    /// Before.
    #[tag]
    /// After.
    #[derive(Debug)]
    struct Documented;

    #[derive(Clone)]
    struct Decorated;

    /// Before.
    #[rustfmt::skip]
    #[effect(passive, tags(Documented))]
    /// After.
    #[deny(unused_variables)]
    impl Decorated {
        #![deny(unused_mut)]

        /// Before.
        #[rustfmt::skip]
        #[hook]
        /// After.
        #[expect(unused_variables, reason = "fails to build if the attribute is lost")]
        fn on_hit(&self, cx: &mut Cx<Game>, hit: &Hit) { cx.world.log.push("hit"); }
    }

    assert_eq!(life_of!(Decorated), ["hit"]);
    assert_eq!(format!("{Documented:?}"), "Documented");
}

#[test]
fn mut_parameters_are_forwarded() {
    #[derive(Clone)]
    struct Charge(u32);

    #[effect(passive)]
    impl Charge {
        fn reapply(&mut self, _: &Cx<Game>, mut incoming: Self) {
            incoming.0 += self.0;
            *self = incoming;
        }
    }

    let mut game = Game::default();
    game.add_passive(0, Charge(1));
    game.add_passive(0, Charge(2));
    assert_eq!(game.effects.on(0).get::<Charge>().unwrap().0, 3);
}

#[test]
fn parameters_may_be_patterns() {
    #[derive(Clone)]
    struct Halving;

    #[effect(passive)]
    impl Halving {
        #[hook]
        fn on_hit(&self, _: &Cx<Game>, Hit(damage): &mut Hit) {
            *damage /= 2;
        }
        #[modifier]
        #[expect(clippy::needless_arbitrary_self_type, reason = "the input under test")]
        fn slow(self: &Self, _: Instance<Game>, &mut Speed(ref mut speed): &mut Speed) {
            *speed /= 2;
        }
    }

    let mut game = Game::default();
    game.add_passive(0, Halving);
    let mut hit = Hit(10);
    game.run_hooks(0, &mut hit);
    assert_eq!(hit.0, 5);
    assert_eq!(game.effects.on(0).modify(Speed(8)), Speed(4));
}

#[test]
#[expect(non_upper_case_globals, reason = "names that a macro might choose for its locals")]
fn user_names_do_not_meet_generated_locals() {
    const class: u32 = 1;
    const options: u32 = 2;
    const this: u32 = 4;
    const cx: u32 = 8;
    fn __options() -> u32 {
        16
    }
    fn __class() -> i32 {
        -1
    }

    #[derive(Clone)]
    struct Hygienic;

    #[effect(passive, stacks = class + options + this + cx, duration = ticks(__options()))]
    impl Hygienic {
        #[hook(priority = __class())]
        fn describe(&self, _: &Cx<Game>, hit: &mut Hit) {
            hit.0 += 1;
        }
    }

    let mut game = Game::default();
    let id = game.add_passive(0, Hygienic).id().unwrap();
    let instance = game.effects.instance(id).unwrap();
    assert_eq!((instance.stacks(), instance.remaining_ticks()), (15, Some(16)));
}

#[test]
fn one_name_in_two_modules_reports_both_places_until_one_is_renamed() {
    #![expect(dead_code, reason = "these worlds are never played")]
    world!(Clashing);
    world!(Renamed);

    let first = line!() + 4;
    {
        #[derive(Clone)]
        struct Twin;
        #[effect(passive, world = Clashing)]
        impl Twin {}
    }
    let second = line!() + 4;
    {
        #[derive(Clone)]
        struct Twin;
        #[effect(passive, world = Clashing)]
        impl Twin {}
    }
    let message = Registry::<Clashing>::new().err().unwrap().to_string();
    for expected in [&format!("{}:{first}", file!()), &format!("{}:{second}", file!()), "name ="] {
        assert!(message.contains(expected), "{expected} is not in: {message}");
    }

    {
        #[derive(Clone)]
        struct Twin;
        #[effect(passive, world = Renamed)]
        impl Twin {}
    }
    {
        #[derive(Clone)]
        struct Twin;
        #[effect(passive, world = Renamed, name = "OtherTwin")]
        impl Twin {}
    }
    let names = class_names::<Renamed>();
    assert!(names.contains(&"Twin".to_owned()) && names.contains(&"OtherTwin".to_owned()));
}

#[test]
fn an_effect_in_a_function_body_sees_local_types_and_is_registered() {
    world!(Local);

    #[derive(Clone)]
    struct InBody;

    #[effect(active)]
    impl InBody {
        fn start(&self, cx: &mut Cx<Local>) {
            cx.world.log.push("start");
        }
    }

    let mut game = Local::default();
    game.set_active(0, InBody);
    assert_eq!(game.log, ["start"]);
    assert!(class_names::<Local>().contains(&"InBody".to_owned()));
}

#[test]
fn a_tag_trait_keeps_its_supertraits_and_default_methods() {
    #[tag]
    trait Harmful: std::fmt::Debug
    where
        Self: Send,
    {
        fn harm(&self) -> u32 {
            7
        }
    }
    #[tag]
    trait Venomous: Harmful {}

    #[derive(Clone, Debug)]
    struct Bite;

    impl Harmful for Bite {}
    impl Venomous for Bite {}

    #[effect(passive, world = Game, tags(dyn Harmful, dyn Venomous))]
    impl Bite {}

    let mut game = Game::default();
    game.add_passive(0, Bite);
    let bite = game.effects.on(0).get::<dyn Venomous>().unwrap();
    assert_eq!((bite.harm(), format!("{bite:?}")), (7, "Bite".to_owned()));
}

#[test]
fn a_trait_method_with_a_callbacks_name_can_still_be_called() {
    trait Widget {
        fn update(&self) -> u32;
    }

    #[derive(Clone)]
    struct Shown;

    #[effect(passive, world = Game)]
    impl Shown {}

    impl Widget for Shown {
        fn update(&self) -> u32 {
            3
        }
    }

    assert_eq!(Shown.update(), 3);
}
