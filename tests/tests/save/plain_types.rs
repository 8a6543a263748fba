use crate::world::*;
use effect_core::TagRef;
use std::time::Duration;

#[test]
fn plain_types_come_back_from_every_format() {
    let mut game = showcase();
    let cursor = game.begin_effect_turn(7, TurnEdge::End);
    assert!(!cursor.is_finished());
    let spans: [Span; 5] = [
        secs(0.3_f32),
        ticks(1),
        forever(),
        turns(2).into(),
        turns(2).at_start().of_source().into(),
    ];
    let values = (
        (spans, game.effects.iter().next().unwrap().id(), cursor),
        (Stacking::merge(StackRule::Add, TimerRule::Keep).max(3).per_source(), End::Displaced),
        (TagRef::of::<dyn Slowing>(), Look::default().with_name("Ice")),
        (Diminishing::of::<Control>().steps(&[80]), Tenacity::against::<Hex>(5)),
    );
    for format in FORMATS {
        assert_eq!(format.reloaded(&values), values);
    }
}

#[test]
fn a_fixed_step_keeps_what_it_owes_and_refuses_a_rate_of_zero() {
    let mut clock = FixedStep::new(32);
    assert_eq!(clock.advance(Duration::from_micros(15_625)), 0);
    assert_eq!(Format::Postcard.reloaded(&clock).alpha(), 0.5);
    assert!(Format::Json.load::<FixedStep>(br#"{"hz":0,"max_ticks":1,"owed":0}"#).is_err());
}

#[test]
fn spans_are_text_or_seconds_where_people_read_them() {
    assert_eq!(serde_json::to_string(&[ticks(10), secs(1.5)]).unwrap(), r#"["10 ticks","1.5 s"]"#);
    let text = br#"[12, 12.0, "12", "12s", " 12 Seconds ", "12000ms", "1.2e1 sec"]"#;
    assert_eq!(Format::Json.load::<Vec<Span>>(text).unwrap(), [secs(12); 7]);
    assert_eq!(
        "2TURN of source at start".parse::<Span>().unwrap(),
        turns(2).at_start().of_source()
    );
    assert_eq!("Forever".parse(), Ok(forever()));
}

#[test]
fn text_that_is_no_span_is_refused_with_the_fix() {
    for text in ["", "ticks", "2 weeks", "2 forever", "2 ticks at start", "1,5 s", "2 turns at"] {
        assert!(text.parse::<Span>().unwrap_err().to_string().contains("`10 ticks`"), "{text}");
    }
    for text in ["1.5 ticks", "-1 turns", "4294967296 ticks", "NaN ticks"] {
        assert!(text.parse::<Span>().unwrap_err().to_string().contains("whole numbers"), "{text}");
    }
}
