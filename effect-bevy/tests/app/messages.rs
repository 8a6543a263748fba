//! The event log as messages and observer events.

use crate::support::*;
use bevy::prelude::*;
use effect_bevy::prelude::*;

fn write_down(message: &EffectMessage, diary: &mut Diary) {
    if !matches!(message.what, Happened::StacksChanged { .. }) {
        diary.0.push(format!("{} {} {:?}", message.tick, message.name(), message.what));
    }
}

#[test]
fn a_reader_gets_each_entry_once_even_from_a_new_table() {
    let (mut app, unit) = app_with_unit();
    let read = |mut messages: MessageReader<EffectMessage>, mut diary: ResMut<Diary>| {
        messages.read().for_each(|message| write_down(message, &mut diary));
    };
    app.add_effect_messages().add_systems(Last, read);
    for _ in 0..2 {
        app.command(unit, |unit| _ = unit.add_passive(Plain.with_duration(ticks(2))));
        app.run_frames(4);
        assert_eq!(app.take_diary(), ["0 Plain Started", "2 Plain Ended(Expired)"]);
        app.insert_resource(EffectTable::default());
    }
}

#[test]
fn an_entitys_observer_hears_only_of_that_entity_and_needs_no_tick() {
    let mut app = App::new();
    app.add_effect_messages().add_plugins(EffectsPlugin).init_resource::<Diary>();
    let [watched, other] = [(); 2].map(|()| app.spawn_unit());
    app.world_mut().entity_mut(watched).observe(
        |message: On<EffectMessage>, mut diary: ResMut<Diary>| write_down(&message, &mut diary),
    );
    app.command(other, |unit| _ = unit.set_active(Stun));
    app.command(watched, |unit| _ = unit.add_passive(Plain).add_passive(Plain.with_stacks(0)));
    app.update();
    assert_eq!(app.take_diary(), ["0 Plain Started", "0 Plain Refused(ZeroStacks)"]);
}

#[test]
fn an_observer_that_never_stops_cannot_hang_a_frame() {
    let mut app = App::new();
    app.add_plugins(EffectsPlugin).add_effect_messages();
    app.add_observer(|message: On<EffectMessage>, mut commands: Commands| {
        if message.what == Happened::Started {
            commands.entity(message.entity).add_passive(Plain);
        }
    });
    let unit = app.spawn_unit();
    app.command(unit, |unit| _ = unit.add_passive(Plain));
    app.update();
    assert_eq!(app.table().len(), 1 + effect_bevy::MAX_DEPTH);
}
