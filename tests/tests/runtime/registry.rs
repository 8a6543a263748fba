//! Classes and tags by name.

use crate::game::*;

macro_rules! worlds {
    ($($world:ident)*) => {$(
        #[derive(Default)]
        struct $world(Effects<$world>);

        impl EffectWorld for $world {
            type Entity = u8;
            type Canvas = ();

            fn effects(&self) -> &Effects<Self> {
                &self.0
            }

            fn effects_mut(&mut self) -> &mut Effects<Self> {
                &mut self.0
            }
        }
    )*};
}

worlds!(Tidy Clashing);

#[derive(Clone)]
struct Zap;

#[effect(passive, world = Tidy, name = "Marker", formerly = "Sign")]
impl Zap {}

#[derive(Clone)]
struct Twin;

#[derive(Clone)]
struct OtherTwin;

const FIRST_TWIN: u32 = line!() + 1;
#[effect(passive, world = Clashing)]
impl Twin {}
#[effect(passive, world = Clashing, name = "Twin")]
impl OtherTwin {}

#[test]
fn each_world_has_its_own_classes_sorted_by_name() {
    Registry::<Tidy>::register::<Zap>();
    let registry = Registry::<Tidy>::new().unwrap();
    let names: Vec<_> = registry.classes().map(|class| class.name()).collect();
    assert!(names.is_sorted_by(|a, b| a < b));
    assert!(names.contains(&"Marker") && names.contains(&"Diminishing"));
    assert_eq!(registry.class("Sign").map(|class| class.location().file), Some(file!()));
    assert!(registry.class("Haste").is_none());
    assert!(Registry::<Game>::new().unwrap().class("Haste").is_some());
}

#[test]
fn tags_are_listed_once_and_found_by_their_former_names() {
    Registry::<Game>::register_tag::<Stance>();
    let registry = Registry::<Game>::new().unwrap();
    let names: Vec<_> = registry.tags().map(|tag| tag.name()).collect();
    assert!(names.is_sorted_by(|a, b| a < b) && names.contains(&"Frozen"));
    assert!(registry.tag("Posture").unwrap().is::<Stance>() && registry.tag("Marker").is_none());
}

#[test]
fn two_classes_of_one_name_are_reported_with_both_places_and_still_attach() {
    let (file, second) = (file!(), FIRST_TWIN + 2);
    assert_eq!(
        Registry::<Clashing>::new().unwrap_err().to_string(),
        format!(
            "two effects are named `Twin`, at {file}:{FIRST_TWIN}:1 and at {file}:{second}:1; \
             give one another with `name = \"...\"`"
        )
    );
    let mut world = Clashing::default();
    world.add_passive(0, Twin).started();
    assert!(world.0.on(0).has::<Twin>() && !world.0.on(0).has::<OtherTwin>());
}
