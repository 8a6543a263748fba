//! `Amount` and `FixedStep`.

use effect_core::prelude::*;
use std::time::Duration;

#[test]
fn an_amount_adds_then_scales_then_overrides_then_bounds() {
    let mut amount = Amount::from(10.0);
    amount.multiply(2.0).add_percent(30.0).add(5.0).add_percent(20.0).multiply(2.0);
    amount.strongest_flat("a", 2.0).strongest_flat("a", -5.0).strongest_flat("b", 10.0);
    assert_eq!((amount.base(), amount.value()), (10.0, 120.0));
    assert_eq!(amount.set(7.0).set(3.0).set(5.0).value(), 3.0);
    assert_eq!(amount.clamp(4.0, 9.0).value(), 4.0);
    assert_eq!(amount.at_least(20.0).value(), 9.0);
}

#[test]
fn percents_take_away_at_most_everything_and_a_nan_shows() {
    assert_eq!(Amount::new(10.0).add_percent(-70.0).add_percent(-70.0).value(), 0.0);
    assert!(Amount::new(10.0).add(f32::NAN).clamp(0.0, 1.0).value().is_nan());
}

#[test]
fn the_order_of_terms_never_changes_a_bit_of_an_amount() {
    type Term = fn(&mut Amount, f32) -> &mut Amount;
    let kinds: [Term; 6] = [
        Amount::add,
        Amount::add_percent,
        Amount::multiply,
        |it, value| it.strongest_flat("a", value),
        |it, value| it.strongest_flat("b", value),
        |it, value| it.strongest_percent("a", value),
    ];
    let values = [1e18, -1e18, 0.1, -0.1, 0.3, 1.7, 33.3, 1e-9];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut terms: Vec<_> =
            (0..20).map(|_| (kinds[rng.usize(..6)], values[rng.usize(..8)])).collect();
        let [first, second] = [(); 2].map(|()| {
            rng.shuffle(&mut terms);
            let mut amount = Amount::new(3.0);
            terms.iter().for_each(|&(term, value)| _ = term(&mut amount, value));
            amount.value().to_bits()
        });
        assert_eq!(first, second);
    }
}

#[test]
fn a_fixed_step_does_not_drift() {
    let mut clock = FixedStep::new(60);
    let ticks: u32 = (0..100_000).map(|_| clock.advance(Duration::from_millis(7))).sum();
    assert_eq!((ticks, clock.alpha()), (42_000, 0.0));
}

#[test]
fn a_fixed_step_drops_most_of_a_stall() {
    let mut clock = FixedStep::new(32);
    assert_eq!([Duration::MAX, Duration::ZERO].map(|frame| clock.advance(frame)), [8, 0]);
    assert_eq!(clock.with_max_ticks(3).advance(Duration::from_secs(1)), 3);
    assert_eq!(FixedStep::new(1).advance(Duration::from_secs(9)), 1);
}

#[test]
fn the_next_tick_comes_exactly_when_promised_and_alpha_stays_below_one() {
    let (mut clock, instant) = (FixedStep::new(30), Duration::from_nanos(1));
    for _ in 0..100 {
        assert_eq!(clock.advance(clock.until_next_tick() - instant), 0);
        assert!((0.99..1.0).contains(&clock.alpha()));
        assert_eq!(clock.advance(instant), 1);
    }
}

#[test]
#[should_panic(expected = "at least 1 Hz")]
fn a_fixed_step_of_zero_hertz_is_refused() {
    FixedStep::new(0);
}

#[test]
#[should_panic(expected = "at least one tick")]
fn a_fixed_step_that_could_never_tick_is_refused() {
    FixedStep::new(32).with_max_ticks(0);
}
