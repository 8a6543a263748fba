//! The files in `fixtures` are saves in format 1, which every release must open. They are never
//! written again: a new format gets new files beside them.

use crate::world::*;

const FIXTURES: [(Format, &[u8]); 3] = [
    (Format::Json, include_bytes!("fixtures/format_1.json")),
    (Format::Ron, include_bytes!("fixtures/format_1.ron")),
    (Format::Postcard, include_bytes!("fixtures/format_1.postcard")),
];

#[test]
fn saves_in_format_1_open_and_play_on() {
    for (format, bytes) in FIXTURES {
        let effects = format.load(bytes).unwrap();
        let (mut loaded, mut game) = (Game { effects, ..showcase() }, showcase());
        assert_same(&loaded, &game);
        play_out(&mut loaded);
        play_out(&mut game);
        assert_same(&loaded, &game);
    }
}

#[test]
fn the_checksum_of_a_save_is_the_same_in_every_build_and_on_every_platform() {
    for (format, bytes) in FIXTURES {
        assert_eq!(format.load::<Effects<Game>>(bytes).unwrap().checksum(), 0x27938fdf967442eb);
    }
}

#[test]
fn the_fixture_has_what_a_save_can_hold() {
    let effects: Effects<Game> = Format::Json.load(FIXTURES[0].1).unwrap();
    let any = |test: fn(Instance<Game>) -> bool| effects.iter().any(test);
    assert!(any(|it| it.is_suppressed()) && any(|it| it.is_paused()));
    assert!(any(|it| it.time_scale() == 0.75) && any(|it| it.source().is_none()));
    assert!(any(|it| it.remaining_turns() == Some(2)) && any(|it| it.look().name().is_some()));
    assert!(any(|it| it.is::<Slow>()
        && it.remaining_ticks().is_some()
        && it.parents().count() == 1));
}

#[test]
fn a_save_with_windows_line_ends_loads() {
    let text = str::from_utf8(FIXTURES[0].1).unwrap().replace('\n', "\r\n");
    let effects: Effects<Game> = Format::Json.load(text.as_bytes()).unwrap();
    assert_eq!(effects.checksum(), showcase().effects.checksum());
}
