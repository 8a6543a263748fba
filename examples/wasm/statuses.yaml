tar:
  class: Slow
  duration: 10
leech:
  class: Drained
  duration: 200 ticks
  period: 0.3
roll_west:
  class: Dash
  fields: { velocity: { x: -7.3, z: 0.1 }, saved_friction: 0 }
  duration: 0.7
