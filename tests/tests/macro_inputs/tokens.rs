//! Tokens that arrive in unusual forms or surroundings.

use crate::*;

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
