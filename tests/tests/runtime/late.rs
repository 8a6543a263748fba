//! Games that have run for a long time, reached by editing the clock of a save.

use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

struct Old {
    effects: Effects<Old>,
    pulses: Vec<u64>,
}

impl EffectWorld for Old {
    type Entity = u8;
    type Canvas = ();

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

impl SavedWorld for Old {}

#[derive(Clone, Serialize, Deserialize)]
struct Burn;

#[effect(passive, duration = 3.0, period = 1.0)]
impl Burn {
    fn periodic(&self, cx: &mut Cx<Old>) {
        cx.world.pulses.push(cx.world.effects.current_tick());
    }
}

#[test]
fn a_burn_is_the_same_however_late_it_starts() {
    for start in [20_000_000, (1 << 24) - 40, (1 << 31) - 40, (1 << 32) - 300, (1 << 32) - 32] {
        for (scale, period) in [(1.0, 32), (0.125, 256), (0.1, 320)] {
            let mut save = serde_json::to_value(Effects::<Old>::default()).unwrap();
            save["tick"] = u64::into(start);
            let mut game =
                Old { effects: serde_json::from_value(save).unwrap(), pulses: Vec::new() };
            game.add_passive(0, Burn.with_time_scale(scale));
            for _ in 0..3 * period {
                assert_eq!(game.effects.len(), 1);
                game.tick_effects(|_| {});
            }
            assert_eq!(game.pulses, [1, 2, 3].map(|pulse| start + pulse * period));
            assert!(game.effects.is_empty());
        }
    }
}
