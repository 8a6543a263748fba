//! Changing and reading effects from systems.

use crate::support::*;
use bevy::prelude::*;
use effect_bevy::prelude::*;

#[tag]
struct Debuff;

#[derive(Stat)]
struct Speed(f32);

#[derive(EffectEvent)]
struct Damage(i32);

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Armour;

#[effect(passive, tags(Debuff))]
impl Armour {
    #[modifier]
    fn weigh(&self, speed: &mut Speed) {
        speed.0 *= 0.5;
    }

    #[hook]
    fn absorb(&self, _cx: &Cx<BevyWorld>, damage: &mut Damage) {
        damage.0 -= 3;
    }
}

#[test]
fn commands_attach_and_remove_in_order() {
    let (mut app, unit) = app_with_unit();
    let names = |app: &App| app.table().on(unit).iter().map(|it| it.name()).collect::<Vec<_>>();
    app.command(unit, |unit| {
        unit.add_passive(Armour).set_active(Stun).add_passive(Armour).add_passive(Armour);
        unit.add_passive(Plain).remove_effect::<Armour>();
    });
    assert_eq!(names(&app), ["Stun", "Armour", "Armour", "Plain"]);
    app.command(unit, |unit| _ = unit.remove_matching_effects::<Debuff>());
    assert_eq!(names(&app), ["Stun", "Plain"]);
    app.command(unit, |unit| _ = unit.remove_all_effects());
    assert!(app.table().is_empty());
    assert_eq!(app.take_diary(), ["Removed Some(100)"]);
}

#[test]
fn a_system_modifies_a_stat_beside_a_mutable_query() {
    let (mut app, unit) = app_with_unit();
    app.command(unit, |unit| _ = unit.add_passive(Armour).add_passive(Armour));
    app.add_systems(Update, |effects: EffectQuery, units: Query<(Entity, &mut Health)>| {
        for (unit, mut health) in units {
            health.0 = effects.on(unit).modify(Speed(8.0)).0 as i32;
        }
    });
    app.update();
    assert_eq!(app.world().get(unit), Some(&Health(2)));
}

#[test]
fn a_queued_closure_runs_hooks() {
    let (mut app, unit) = app_with_unit();
    app.command(unit, |unit| {
        unit.add_passive(Armour).queue_effects(|world, unit| {
            let mut damage = Damage(10);
            world.run_hooks(unit, &mut damage);
            world.get_mut::<Health>(unit).unwrap().0 -= damage.0;
        });
    });
    assert_eq!(app.world().get(unit), Some(&Health(93)));
}

#[test]
fn an_entity_of_the_world_has_the_same_methods_and_they_act_at_once() {
    let (mut app, unit) = app_with_unit();
    let mut unit = app.world_mut().entity_mut(unit);
    assert!(unit.set_active(Stun).contains::<Frozen>());
    unit.despawn_with_effects();
    assert!(unit.is_despawned());
    assert_eq!(app.take_diary(), ["Despawned Some(100)"]);
}
