# What the arena can apply in the 32 Hz game. The classes are in examples/game/src/effects.
# Save this file while the arena runs, and the change shows at once.

electrocution: { class: Electrocution, look: { name: Electrocution } }
fear: { class: Fear, duration: 2, look: { name: Fear } }
slow: { class: Slow, duration: 5, look: { name: Slow } }
haste: { class: Haste, duration: 10, look: { name: Haste } }
invulnerable: { class: Invulnerable, duration: 5, look: { name: Invulnerable } }
death: { class: Death, look: { name: Death } }

bleed:
  class: Drained
  duration: 6
  period: 1
  stacking: { mode: merge, stacks: add, timer: refresh, max: 5 }
  look: { name: Bleed }

# Afflictions stay listed, and do nothing while it lasts.
grit:
  class: Haste
  duration: 4
  suppress: [Affliction]
  look: { name: Grit }

# Holds its holder still, and every other timer with them.
stasis:
  class: HitStop
  duration: 3
  look: { name: Stasis }
