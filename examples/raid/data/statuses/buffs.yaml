# Statuses that help. Each names a class from src/statuses, whose struct lists its `fields`.

quickstep:
  class: MovementSpeed
  fields: { multiplier: 1.5 }
  duration: 6
  tags: [Buff]
  group: Haste # one speed boost at a time
  look: { name: Quickstep, icon: quickstep.svg, visible: false }

second_wind:
  class: MovementSpeed
  fields: { multiplier: 1.25 }
  duration: 8
  tags: [Buff]
  group: Haste
  look: { name: Second Wind, icon: second_wind.svg }

planted_feet:
  class: Plain
  duration: 4
  tags: [Buff]
  immune: [Knockback]
  stacking: replace
  look: { name: Planted Feet, icon: planted_feet.svg, extra: { ring: "#d0964e" } }

untouchable:
  class: Plain
  duration: 4
  tags: [Buff, Invincible]
  stacking: replace
  look: { name: Untouchable, icon: untouchable.svg, marker: star, priority: 5, extra: { ring: "#ffde78" } }

iron_hide:
  class: Vulnerability
  fields: { multiplier: 0.5 }
  duration: 8
  tags: [Buff]
  stacking: replace
  look: { name: Iron Hide, icon: iron_hide.svg, marker: shield }

mending:
  class: HealOverTime
  fields: { amount: 40 }
  duration: 10
  tags: [Buff]
  stacking: replace
  look: { name: Mending, icon: mending.svg }

lantern:
  class: Aura
  fields: { radius: 8, gives: lantern_light, element: light }
  duration: 14
  tags: [Buff]
  stacking: replace
  look: { name: Lantern, icon: lantern.svg, marker: light }

lantern_light:
  class: Vulnerability
  fields: { multiplier: 0.75 }
  linger: 2 # it stays this long on a player who walks out
  tags: [Buff]
  stacking: replace # two lanterns protect no more than one
  look: { name: Lantern Light, icon: lantern.svg, extra: { ring: "#ffde78" } }
