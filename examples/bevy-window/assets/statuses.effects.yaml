# Save this file while the example runs, and the next burn uses the new numbers.
burn:
  class: Burn
  fields: { damage: 0.08, flames: 12 }
  duration: 4
  period: 0.5
  stacking: replace
