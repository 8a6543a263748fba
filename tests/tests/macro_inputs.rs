//! Unusual but valid input to the macros. Input that must be refused is in `ui`, half-typed code
//! included, and linking across crates is in `fixtures`.

use effect_core::Registry;
use effect_core::prelude::*;

/// Declares a world that logs what its effects do. Each world has a registry of its own.
macro_rules! world {
    ($name:ident) => {
        #[derive(Default)]
        struct $name {
            effects: Effects<$name>,
            log: Vec<&'static str>,
        }

        impl EffectWorld for $name {
            type Entity = usize;
            type Canvas = Vec<&'static str>;
            fn effects(&self) -> &Effects<Self> {
                &self.effects
            }
            fn effects_mut(&mut self) -> &mut Effects<Self> {
                &mut self.effects
            }
        }
    };
}

world!(Game);

#[derive(EffectEvent)]
struct Hit(u32);

#[derive(Stat, Debug, PartialEq)]
struct Speed(u32);

/// What is logged when a passive is added, ticked once, hit and removed.
macro_rules! life_of {
    ($effect:expr) => {{
        let mut game = Game::default();
        game.add_passive(0, $effect);
        game.tick_effects(|_| {});
        game.run_hooks(0, &mut Hit(1));
        game.remove_all_effects(0);
        game.log
    }};
}

fn class_names<W: EffectWorld>() -> Vec<String> {
    let registry = Registry::<W>::new().unwrap();
    registry.classes().map(|class| class.name().to_owned()).collect()
}

#[test]
fn cfg_on_a_method_covers_all_that_is_generated_for_it() {
    #[derive(Clone)]
    struct Conditional;

    #[effect(passive)]
    impl Conditional {
        #[cfg(test)]
        fn start(&self, cx: &mut Cx<Game>) {
            cx.world.log.push("test start");
        }
        #[cfg(not(test))]
        fn start(&self, cx: &mut Cx<Game>) {
            cx.world.log.push("other start");
        }
        #[cfg_attr(test, inline, cfg(not(test)))]
        fn update(&mut self, cx: &mut Cx<Game>) {
            cx.world.log.push("update");
        }
        #[cfg_attr(not(test), cfg(not(test)))]
        fn late_update(&self, cx: &mut Cx<Game>) {
            cx.world.log.push("late update");
        }
        #[hook]
        #[cfg(not(test))]
        fn on_missing(&mut self, cx: &mut Cx<Game>, _: &NoSuchEvent) {}
        // Would clash with `update` and `on_missing`, were they compiled.
        #[hook]
        fn on_hit(&mut self, cx: &mut Cx<Game>, _: &Hit) {
            cx.world.log.push("hit");
        }
    }

    assert_eq!(life_of!(Conditional), ["test start", "late update", "hit"]);
}

#[test]
fn raw_identifiers_lose_their_prefix() {
    #[tag]
    trait r#Moving {}

    #[derive(Clone)]
    struct r#Raw;

    impl Moving for Raw {}

    #[effect(r#passive, tags(dyn r#Moving))]
    impl r#Raw {
        fn r#update(&self, cx: &mut Cx<Game>) {
            cx.world.log.push("update");
        }
        #[hook]
        fn r#move(&self, cx: &mut Cx<Game>, _: &Hit) {
            cx.world.log.push("move");
        }
    }

    assert_eq!(life_of!(Raw), ["update", "move"]);
    assert!(class_names::<Game>().contains(&"Raw".to_owned()));
    assert!(Registry::<Game>::new().unwrap().tags().any(|tag| tag.name() == "Moving"));
}

#[test]
fn macro_rules_fragments_are_seen_through() {
    macro_rules! status {
        ($vis:vis $ty:ty, $name:literal, $span:expr, $tag:ty, $cx:ty, #[$marker:meta] $event:ty, $body:block, $end:item) => {
            #[effect(passive, name = $name, duration = $span, tags($tag))]
            impl $ty {
                #[$marker]
                $vis fn on_event(&self, cx: $cx, _: $event) {
                    cx.world.log.push($name);
                }
                fn update(&self, _: $cx) $body
                $end
            }
        };
    }
    macro_rules! tagged {
        ($item:item) => {
            #[tag]
            $item
        };
    }

    tagged! { trait Fragmented {} }

    #[derive(Clone)]
    struct Templated;

    impl Fragmented for Templated {}

    status! {
        Templated, "from a macro", ticks(1 + 1), dyn Fragmented, &mut Cx<Game>, #[hook(priority = 1)] &Hit, {},
        fn end(&self, cx: &mut Cx<Game>, _: End) {
            cx.world.log.push("end");
        }
    }

    assert_eq!(life_of!(Templated), ["from a macro", "end"]);
    assert!(class_names::<Game>().contains(&"from a macro".to_owned()));
}

#[test]
fn self_keeps_its_meaning_in_options_macro_calls_and_nested_items() {
    #[derive(Clone)]
    struct Outer;

    #[effect(passive, duration = ticks(Self::TICKS))]
    impl Outer {
        const NAME: &str = "outer";
        const TICKS: u32 = 1;

        fn update(&self, cx: &mut Cx<Game>) {
            struct Inner;
            impl Inner {
                const NAME: &str = "inner";
                fn name() -> &'static str {
                    Self::NAME
                }
            }
            cx.world.log = vec![Self::NAME, Inner::name()];
        }
    }

    // Expired before the hit, and so after exactly one update.
    assert_eq!(life_of!(Outer), ["outer", "inner"]);
}

#[no_implicit_prelude]
mod bare {
    #[expect(dead_code, non_camel_case_types, reason = "only here to shadow")]
    mod shadows {
        pub(super) struct Option;
        pub(super) struct Result;
        pub(super) struct Box;
        pub(super) struct Clone;
        pub(super) struct Sized;
        pub(super) struct core;
        pub(super) struct std;
        pub(super) struct inventory;
    }
    #[expect(unused_imports, reason = "only here to shadow")]
    use self::shadows::*;

    #[::effect_core::tag(implies(::effect_core::Frozen))]
    pub(super) struct BareUnit;

    #[::effect_core::tag]
    pub(super) trait BareTrait {}

    #[derive(::effect_core::EffectEvent, ::effect_core::Stat)]
    pub(super) struct Count(pub(super) u32);

    #[derive(::core::clone::Clone)]
    pub(super) struct Bare;

    impl BareTrait for Bare {}

    #[::effect_core::effect(passive, duration = 1.0, pause_others, tags(BareUnit, dyn BareTrait))]
    impl Bare {
        #[hook]
        fn count(&self, _: &::effect_core::Cx<super::Game>, count: &mut Count) {
            count.0 += 1;
        }
    }
}

#[test]
fn generated_code_needs_no_prelude() {
    let mut game = Game::default();
    game.add_passive(0, bare::Bare);
    let mut count = bare::Count(0);
    game.run_hooks(0, &mut count);
    assert_eq!(count.0, 1);
    assert!(game.effects.on(0).is_frozen());
}

#[test]
fn a_reexport_can_be_named_as_the_crate() {
    mod engine {
        pub(super) use effect_core as effects;
    }

    #[tag(crate = engine::effects)]
    struct Reexported;

    #[derive(EffectEvent, Stat)]
    #[effect_event(crate = engine::effects)]
    #[stat(crate = engine::effects)]
    struct Ping;

    #[derive(Clone)]
    struct Indirect;

    #[effect(passive, tags(Reexported), crate = engine::effects)]
    impl Indirect {
        #[hook]
        fn on_ping(&self, cx: &mut Cx<Game>, _: &Ping) {
            cx.world.log.push("ping");
        }
    }

    let mut game = Game::default();
    game.add_passive(0, Indirect);
    game.run_hooks(0, &mut Ping);
    assert_eq!(game.log, ["ping"]);
    assert!(game.effects.on(0).has::<Reexported>());
}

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
