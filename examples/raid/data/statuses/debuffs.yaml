# Statuses that harm. Each names a class from src/statuses, whose struct lists its `fields`.

# Taking more damage

dented:
  class: Vulnerability
  fields: { multiplier: 1.25 }
  duration: 15
  tags: [Debuff]
  stacking: { mode: merge, stacks: add, timer: refresh, max: 4 }
  look: { name: Dented, icon: dented.svg }

drenched:
  class: Vulnerability
  fields: { multiplier: 2, elements: [lightning, ice] }
  duration: 10
  tags: [Debuff]
  stacking: replace
  look: { name: Drenched, icon: drenched.svg, extra: { ring: "#2c88ff" } }

# Damage over time

smoulder:
  class: DamageOverTime
  fields: { amount: 30, element: fire }
  duration: 6
  tags: [Debuff]
  stacking: replace
  look: { name: Smoulder, icon: smoulder.svg, marker: fire }

slag_lung:
  class: DamageOverTime
  fields: { amount: 20, element: poison }
  period: 2
  decay: 4
  tags: [Debuff]
  stacking: { mode: merge, stacks: add, timer: keep, max: 5 }
  look: { name: Slag Lung, icon: slag_lung.svg, marker: poison }

# Punishment on expiry

live_wire:
  class: PunishOnExpiry
  fields:
    hit: { damage: 250, element: lightning, shape: { circle: { radius: 4.5 } } }
  duration: 5
  tags: [Debuff]
  look: { name: Live Wire, icon: live_wire.svg, marker: spread, priority: 10, extra: { ring: "#b08cff" } }

# Looks like live_wire, and does nothing.
live_wire_decoy:
  marker_of: live_wire

falling_anvil:
  class: PunishOnExpiry
  fields:
    hit: { damage: 2100, element: earth, shared: true, shape: { circle: { radius: 4 } } }
  duration: 6
  tags: [Debuff]
  look: { name: Falling Anvil, icon: falling_anvil.svg, marker: stack, priority: 10, extra: { ring: "#d0964e" } }

frost_seed: # leaves a warning where its holder stood
  class: PunishOnExpiry
  fields:
    hit:
      damage: 300
      element: ice
      shape: { donut: { inner: 2, outer: 5.5 } }
      warning: 2
      apply: [leaden]
  duration: 4
  tags: [Debuff]
  look: { name: Frost Seed, icon: frost_seed.svg, marker: ice, priority: 10 }

pressure_valve: # throws everyone else away from its holder
  class: PunishOnExpiry
  fields:
    hit:
      damage: 100
      element: water
      shape: { circle: { radius: 5 } }
      spares_holder: true
      apply: [{ ref: shoved, fields: { distance: 5 } }]
  duration: 4
  tags: [Debuff]
  look: { name: Pressure Valve, icon: pressure_valve.svg, marker: water, priority: 10 }

clay_shell: # only a lethal hit breaks it
  class: PunishOnExpiry
  fields: { hit: { damage: 9999, element: earth }, survive_lethal: true }
  duration: 8
  tags: [Debuff]
  look: { name: Clay Shell, icon: clay_shell.svg, marker: earth, priority: 8, extra: { ring: "#d0964e" } }

open_seam: # only full health closes it
  class: PunishOnExpiry
  fields: { hit: { damage: 9999, element: dark }, cleanse_at_full_health: true }
  duration: 10
  tags: [Debuff]
  look: { name: Open Seam, icon: open_seam.svg, marker: dark, priority: 8 }

hair_trigger:
  class: PunishOnExpiry
  fields: { when: moving, hit: { damage: 150, apply: [launched] } }
  duration: 4
  tags: [Debuff]
  look: { name: Hair Trigger, icon: hair_trigger.svg, marker: target, priority: 9 }

furnace_glare:
  class: PunishOnExpiry
  fields: { when: looking_at_source, hit: { damage: 100, element: light, apply: [stagger_back] } }
  duration: 3
  tags: [Debuff]
  look: { name: Furnace Glare, icon: furnace_glare.svg, marker: gaze, priority: 9 }

# Being moved

shoved:
  class: Push
  fields: { distance: 7 }
  duration: 0.5
  priority: 1
  tags: [Debuff, Knockback]
  look: { name: Shoved, icon: shoved.svg, timer: false }

launched: # no Knockback tag, so planted_feet cannot stop it
  class: Push
  fields: { distance: 4, height: 6 }
  duration: 1.25
  priority: 2
  tags: [Debuff]
  look: { name: Launched, icon: launched.svg, timer: false }

lean_in:
  class: DirectionalKnockback
  fields: { face: toward, right: 0.5, wrong: 1.5 }
  duration: 8
  tags: [Debuff]
  look: { name: Lean In, icon: lean_in.svg, marker: wind, extra: { ring: "#60e8b0" } }

turn_tail:
  class: DirectionalKnockback
  fields: { face: away, right: 0.5, wrong: 1.5 }
  duration: 8
  tags: [Debuff]
  look: { name: Turn Tail, icon: turn_tail.svg, marker: pointer, extra: { ring: "#60e8b0" } }

stagger_back:
  class: ForcedWalk
  fields: { speed: 3, turn: 180 }
  duration: 2
  tags: [Debuff]
  look: { name: Stagger Back, icon: stagger_back.svg }

sidestep:
  class: ForcedWalk
  fields: { speed: 3, turn: 90 }
  duration: 2
  tags: [Debuff]
  look: { name: Sidestep, icon: sidestep.svg }

leaden:
  class: MovementSpeed
  fields: { multiplier: 0.6 }
  duration: 4
  tags: [Debuff]
  stacking: replace
  look: { name: Leaden, icon: leaden.svg, extra: { ring: "#82dcff" } }

# Links and suppression

hot_shackles: # its duration is the time to break it, and its debuff is stretched to match
  class: Chain
  fields: { breaks_at: 26, debuff: chafing, hit: { damage: 600, element: fire } }
  duration: 6
  tags: [Debuff]
  look: { name: Hot Shackles, icon: hot_shackles.svg, visible: false }

chafing:
  class: DamageOverTime
  fields: { amount: 25, element: fire }
  duration: 1
  tags: [Debuff]
  look: { name: Chafing, icon: hot_shackles.svg, extra: { ring: "#ff5e10" } }

soot: # buffs keep counting down under it, but do nothing
  class: Plain
  duration: 4
  tags: [Debuff]
  suppress: [Buff]
  stacking: replace
  look: { name: Soot, icon: soot.svg, priority: 6, extra: { ring: "#c440d6" } }
