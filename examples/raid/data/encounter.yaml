# One fight. x runs east and z south; facings are degrees clockwise from north; bare times are seconds.
name: The Last Firing
radius: 19
seed: 7
time_limit: 110

boss: { name: Kiln Warden, health: 50000 }

party:
  - { name: Tank, role: tank, health: 1600, damage: 60, home: { x: 0, z: -5 } }
  - { name: Cleric, role: healer, health: 1000, damage: 30, healing: 60, home: { x: -5.5, z: 3 } }
  - { name: Druid, role: healer, health: 1000, damage: 30, healing: 60, home: { x: 5.5, z: 3 } }
  - { name: Archer, role: striker, health: 1000, damage: 130, home: { x: 0, z: 7 } }
  - { name: Mage, role: striker, health: 1000, damage: 130, home: { x: -6, z: -3.5 } }
  - { name: Rogue, role: striker, health: 1000, damage: 130, home: { x: 6, z: -3.5 }, careless: true }

waymarks:
  - { mark: a, at: { x: 0, z: -16 } }
  - { mark: b, at: { x: 16, z: 0 } }
  - { mark: c, at: { x: 0, z: 16 } }
  - { mark: d, at: { x: -16, z: 0 } }
  - { mark: one, at: { x: 11.3, z: -11.3 } }
  - { mark: two, at: { x: 11.3, z: 11.3 } }
  - { mark: three, at: { x: -11.3, z: 11.3 } }
  - { mark: four, at: { x: -11.3, z: -11.3 } }

sprint: { status: quickstep, cooldown: 15 }
brace: { status: planted_feet, cooldown: 15 }
revival: { after: 6, apply: [untouchable, second_wind] }

timeline:
  - at: 0.5
    name: Open the Door
    do:
      - cast:
          place: { aimed_at: tanks }
          hit: &breath
            shape: { cone: { radius: 19, angle: 70 } }
            element: fire
            warning: 3
            damage: 800
            apply: [{ ref: smoulder, fields: { amount: 200 } }, dented]
      - use: { status: lantern, by: healers }

  - at: 3
    name: Hail of Cinders
    do:
      - cast:
          place: { scattered: 7 }
          hit: &cinder
            shape: { circle: { radius: 3.2 } }
            element: earth
            warning: 2.5
            damage: 350
            apply: [dented]
            vfx: { burst: { height: 5 } }

  - at: 6.5
    name: Quench
    do:
      - cast:
          place: boss
          hit: { shape: { circle: { radius: 9 } }, element: water, warning: 2.5, damage: 300, apply: [drenched] }

  - at: 9
    name: Frozen Rim
    do:
      - cast:
          place: boss
          hit: &rim
            shape: { donut: { inner: 6, outer: 19 } }
            element: ice
            warning: 3
            damage: 350
            apply: [leaden]

  - at: 12
    name: Static
    do:
      - inflict: { status: live_wire, on: strikers }
      - inflict: { status: live_wire_decoy, on: healers }

  - at: 14
    name: Four Flues
    do:
      - cast:
          place: boss
          facing: 45
          hit: &flues
            shape: { cross: { width: 5, length: 37.5 } }
            element: lightning
            warning: 3
            damage: 350

  - at: 18
    name: Drop the Anvil
    do:
      - inflict: { status: falling_anvil, on: { random: 1 } }
      - use: { status: lantern, by: healers }

  - at: 24.5
    name: Slag Spill
    do:
      - cast:
          place: { under: { random: 3 } }
          hit:
            shape: { circle: { radius: 3 } }
            element: poison
            warning: 2
            lingers: 7
            damage: 40
            apply: [slag_lung]
      - use: { status: mending, by: everyone }

  - at: 28
    name: Shackle
    do:
      - pair: { status: hot_shackles, among: { random: 4 } }

  - at: 34
    name: Bellows
    do:
      - inflict: { status: lean_in, on: healers }
      - inflict: { status: turn_tail, on: strikers }
      - cast:
          place: boss
          hit:
            shape: { circle: { radius: 19 } }
            element: wind
            warning: 3.5
            damage: 150
            apply: [shoved]
            vfx: { floor: { pattern: ripples, opacity: 0.7 }, glow: { intensity: 2 } }

  - at: 38
    name: Pokers
    do:
      - cast:
          place: { aimed_at: strikers }
          hit: &poker
            shape: { line: { width: 4, length: 19 } }
            element: light
            warning: 2.5
            damage: 400
            vfx: { floor: { pattern: chevrons } }

  - at: 42
    name: Glaze
    do:
      - inflict: { status: clay_shell, on: tanks }
      - inflict: { status: frost_seed, on: healers }

  - at: 44
    name: Crack the Mould
    do:
      - inflict:
          on: tanks
          status:
            ref: falling_anvil
            duration: 3
            look: { name: Hammer Blow, marker: target }
            fields: # the whole of `hit` is replaced
              hit: { damage: 5000, shape: { circle: { radius: 2.5 } } }

  - at: 47.5
    name: Split
    do:
      - inflict: { status: open_seam, on: tanks }
      - use: { status: { ref: mending, fields: { amount: 120 } }, by: tanks }

  - at: 50
    name: Hold Your Breath
    do:
      - inflict: { status: hair_trigger, on: everyone }

  - at: 52.5
    name: Static
    do:
      - inflict: { status: live_wire, on: strikers }

  - at: 54.5
    name: Loose Tiles
    do:
      - cast:
          place: { under: strikers }
          facing: 45
          hit: { shape: { rect: { width: 5, length: 5 } }, element: physical, warning: 3, damage: 300 }

  - at: 57.5
    name: White Heat
    do:
      - inflict: { status: furnace_glare, on: everyone }

  - at: 61
    name: Smoke Out
    do:
      - use: { status: lantern, by: healers }
      - use: { status: iron_hide, by: tanks }
      - cast:
          place: boss
          hit:
            shape: { circle: { radius: 19 } }
            element: dark
            warning: 3
            damage: 300
            apply: [soot]
            vfx: { floor: { opacity: 0.6 } }

  - at: 65
    name: Shard
    do:
      - cast:
          place: boss
          hit:
            shape:
              polygon:
                points:
                  - { x: 0, z: -18 }
                  - { x: 4, z: -2.5 }
                  - { x: 15.5, z: 9 }
                  - { x: 0, z: 4.5 }
                  - { x: -15.5, z: 9 }
                  - { x: -4, z: -2.5 }
            element: ice
            warning: 3
            damage: 400
            apply: [leaden]

  - at: 69
    name: Potter's Wheel
    do:
      - inflict: { status: sidestep, on: everyone }
      - inflict: { status: { ref: pressure_valve, duration: 6 }, on: healers }

  - { at: 75, name: Turn the Wheel, do: [{ cast: { place: boss, facing: 60, hit: *breath } }] }
  - { at: 76.5, name: Turn the Wheel, do: [{ cast: { place: boss, facing: 180, hit: *breath } }] }
  - { at: 78, name: Turn the Wheel, do: [{ cast: { place: boss, facing: 300, hit: *breath } }] }

  - at: 82
    name: Meet at the Hearth
    do:
      - cast:
          place: { at: { x: 0, z: 11 } }
          hit:
            shape: { circle: { radius: 3.5 } }
            element: light
            warning: 4.5
            damage: 1800
            shared: true
            vfx: { floor: { pattern: ripples }, burst: { height: 9 } }

  - { at: 87, name: Hail of Cinders, do: [{ cast: { place: { scattered: 9 }, hit: *cinder } }] }
  - { at: 89, name: Four Flues, do: [{ cast: { place: boss, hit: *flues } }] }
  - { at: 92, name: Frozen Rim, do: [{ cast: { place: boss, hit: *rim } }] }
  - { at: 95, name: Pokers, do: [{ cast: { place: { aimed_at: healers }, hit: *poker } }] }

  - at: 102
    name: The Last Firing
    do:
      - cast:
          place: boss
          hit: { shape: { circle: { radius: 19 } }, element: fire, warning: 7, damage: 99999 }
