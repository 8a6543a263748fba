//! What an engine's integration relies on: it can vouch for entities, and it hears of changes.

use effect_core::prelude::*;
use std::mem::take;

/// Entities below 10 exist.
#[derive(Default)]
struct Engine {
    effects: Effects<Engine>,
    heard: Vec<(u8, bool)>,
    commands: Vec<fn(&mut Engine)>,
}

impl EffectWorld for Engine {
    type Entity = u8;
    type Canvas = ();

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }

    fn effect_entity_exists(&self, entity: u8) -> bool {
        entity < 10
    }

    fn on_effects_changed(&mut self, entity: u8) {
        self.heard.push((entity, self.effects.on(entity).is_frozen()));
    }

    fn flush_effect_commands(&mut self) {
        take(&mut self.commands).into_iter().for_each(|command| command(self));
    }
}

#[derive(Clone)]
struct Plain;

#[effect(passive, world = Engine)]
impl Plain {}

#[derive(Clone)]
struct Starting;

#[effect(passive, freeze)]
impl Starting {
    fn start(&self, _cx: &mut Cx<Engine>) {}
}

#[test]
fn an_entity_that_does_not_exist_takes_no_effect_and_is_no_source() {
    let mut engine = Engine::default();
    let refused = Attached::Refused(Refusal::Despawning);
    assert_eq!(engine.add_passive(10, Plain), refused);
    let id = engine.add_passive(0, Plain.with_source(10)).id().unwrap();
    assert_eq!(engine.effects.instance(id).unwrap().source(), None);
    assert_eq!(engine.move_effect(id, 10), refused);
    assert_eq!(engine.effects.len(), 1);
}

#[test]
fn the_world_hears_of_each_change_after_it_is_made() {
    for logging in [false, true] {
        let mut engine = Engine::default();
        engine.effects.record_events(logging);
        let parent = engine.add_passive(0, Plain.with_source(1)).id().unwrap();
        assert_eq!(take(&mut engine.heard), [(0, false), (1, false)]);
        engine.effect_mut(parent).unwrap().add_tag::<Frozen>();
        engine.add_passive(2, Starting);
        engine.add_passive(3, Starting.with_parent(parent));
        assert_eq!(take(&mut engine.heard), [(0, true), (2, true), (3, true)]);
        engine.remove_all_effects(0);
        assert_eq!(engine.heard, [(0, false), (3, false)]);
    }
}

#[test]
fn a_merge_tells_the_world_of_its_new_source() {
    let mut engine = Engine::default();
    let stacking = || Plain.with_stacking(Stacking::merge(StackRule::Add, TimerRule::Keep));
    engine.add_passive(0, stacking());
    engine.add_passive(0, stacking().with_source(1));
    assert_eq!(engine.heard.last(), Some(&(1, false)));
}

#[test]
fn an_engine_that_names_what_it_mirrors_hears_of_little_else() {
    let mut engine = Engine::default();
    engine.effects.mirror_only::<Frozen>();
    engine.add_passive(0, Plain.with_source(1));
    assert_eq!(take(&mut engine.heard), [(0, false), (1, false)]);
    engine.add_passive(0, Plain.with_source(1));
    engine.remove_effect::<Plain>(0);
    assert_eq!(engine.heard, []);

    engine.add_passive(0, Starting);
    engine.add_passive(0, Plain.with_suppression::<Frozen>().with_duration(ticks(1)));
    engine.tick_effects(|_| {});
    engine.remove_effect::<Starting>(0);
    assert_eq!(engine.heard, [(0, true), (0, false), (0, true), (0, false)]);
}

#[derive(Clone)]
struct Queueing;

#[effect(passive)]
impl Queueing {
    fn update(&self, cx: &mut Cx<Engine>) {
        assert!(cx.world.commands.is_empty() && !cx.world.heard.contains(&(7, false)));
        cx.world.commands.push(|engine| assert!(engine.effects.put_off_news(7)));
    }
}

#[test]
fn commands_end_each_callback_and_news_that_is_put_off_ends_the_whole_call() {
    let mut engine = Engine::default();
    assert!(!engine.effects.put_off_news(7));
    (0..3).for_each(|entity| _ = engine.add_passive(entity, Queueing));
    engine.heard.clear();
    engine.commands.push(|engine| engine.heard.push((6, false)));
    engine.update_effects();
    assert_eq!(engine.heard, [(6, false), (7, false), (7, false), (7, false)]);
}

#[test]
fn the_table_knows_when_a_tick_is_half_done() {
    let mut engine = Engine::default();
    assert!(engine.tick_effects(|engine| engine.effects.is_mid_tick()));
    assert!(!engine.effects.is_mid_tick());
}
