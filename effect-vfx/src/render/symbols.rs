//! The drawings of elements, markers, digits and letters, as SVG paths in a box from -100 to 100 with y down.

use crate::{Element, Marker, Waymark};

/// One layer of a symbol, repeated `copies` times around the centre.
pub(super) struct Part {
    pub(super) path: &'static str,
    /// The width of the pen, or `None` to fill.
    pub(super) stroke: Option<f32>,
    pub(super) copies: u8,
}

const fn fill(path: &'static str) -> Part {
    Part { path, stroke: None, copies: 1 }
}

const fn pen(width: f32, path: &'static str) -> Part {
    Part { path, stroke: Some(width), copies: 1 }
}

const fn letter(path: &'static str) -> Part {
    pen(21.0, path)
}

const fn around(copies: u8, part: Part) -> Part {
    Part { copies, ..part }
}

pub(super) const SYMBOLS: [&[Part]; 32] = [
    // The elements, in order.
    &[fill("M62-62 L56-32 L-8 28 L-28 8 L32-56 Z"), pen(14.0, "M-44 2 L-2 44 M-24 24 L-54 54")],
    &[fill(
        "M-2-76 C36-50 22-24 26-14 C34-18 40-28 40-38 C72 8 60 72 0 72 C-60 72-66 14-36-22 C-34-12-30-6-25-4 \
         C-28-34 0-44-2-76 Z M0 8 C-6 24-20 30-20 42 C-20 62 20 62 20 42 C20 30 8 24 0 8 Z",
    )],
    &[around(6, pen(11.0, "M0 0 L0-68 M-18-56 L0-38 L18-56"))],
    &[fill("M30-76 L-46 14 L-6 14 L-26 76 L48-18 L8-18 Z")],
    &[fill(
        "M0-74 C16-40 50-14 50 22 A50 50 0 0 1-50 22 C-50-14-16-40 0-74 Z \
         M-35 20 C-35 42-20 57 2 57 C-14 48-24 36-35 20 Z",
    )],
    &[fill("M-72 52 L-16-60 L14-4 L32-28 L72 52 Z M-16-28 L-31 2 L-20-3 L-12 6 L-3-3 Z")],
    &[pen(
        13.0,
        "M-58-24 L4-24 A18 18 0 1 0-13-48 M-68 3 L46 3 A20 20 0 1 0 28-26 M-50 30 L18 30 A16 16 0 1 1 3 52",
    )],
    &[fill(
        "M-30 64 L-30 36 C-76 14-70-66 0-66 C70-66 76 14 30 36 L30 64 Z M-41-8 A16 16 0 0 0-9-8 A16 16 0 0 0-41-8 Z \
         M9-8 A16 16 0 0 0 41-8 A16 16 0 0 0 9-8 Z M0 12 L-9 31 L9 31 Z",
    )],
    &[
        fill("M-30 0 A30 30 0 0 0 30 0 A30 30 0 0 0-30 0 Z"),
        around(8, fill("M-11-42 L0-76 L11-42 Z")),
    ],
    &[
        fill("M8-66 A66 66 0 1 0 62 24 A52 52 0 0 1 8-66 Z"),
        fill("M38-48 L44-30 L62-24 L44-18 L38 0 L32-18 L14-24 L32-30 Z"),
    ],
    // The markers, in order.
    &[
        pen(11.0, "M-50 0 A50 50 0 0 0 50 0 A50 50 0 0 0-50 0 Z"),
        around(4, pen(11.0, "M0-70 L0-32")),
        pen(20.0, "M0 0 L0.1 0"),
    ],
    &[around(4, fill("M0-18 L-25-48 L-10-48 L-10-76 L10-76 L10-48 L25-48 Z"))],
    &[
        around(4, fill("M0-78 L-25-48 L-10-48 L-10-26 L10-26 L10-48 L25-48 Z")),
        pen(22.0, "M0 0 L0.1 0"),
    ],
    &[fill("M0 70 L-56-8 L0 14 L56-8 Z"), fill("M0-6 L-42-62 L0-46 L42-62 Z")],
    &[pen(11.0, "M-70 0 Q0-80 70 0 Q0 80-70 0 Z"), pen(44.0, "M0 0 L0.1 0")],
    &[fill(
        "M0-70 Q26-52 56-52 C58 10 42 48 0 72 C-42 48-58 10-56-52 Q-26-52 0-70 Z M0-48 L0 50 C28 30 39 4 39-37 Q18-39 0-48 Z",
    )],
    &[around(5, fill("M0-74 L21-28 L0 2 L-21-28 Z"))],
    // The digits.
    &[letter("M0-56 C46-56 46 56 0 56 C-46 56-46-56 0-56 Z")],
    &[letter("M-22-36 L6-56 L6 56")],
    &[letter("M-30-32 C-26-68 44-62 29-16 C22 4-14 30-30 56 L32 56")],
    &[letter("M-28-40 C-12-72 54-52 20-14 Q12-6-4-5 C56-4 36 88-30 42")],
    &[letter("M18 56 L18-56 L-36 26 L36 26")],
    &[letter("M28-56 L-22-56 L-27-6 C54-38 52 92-30 44")],
    &[letter("M18-56 C-16-48-32-14-32 22 C-32 68 32 68 32 22 C32-18-22-20-32 18")],
    &[letter("M-32-56 L32-56 L-10 56")],
    &[letter("M0-6 C-36-6-36-56 0-56 C36-56 36-6 0-6 C-44-6-44 56 0 56 C44 56 44-6 0-6 Z")],
    &[letter("M-18 56 C16 48 32 14 32-22 C32-68-32-68-32-22 C-32 18 22 20 32-18")],
    // A to D.
    &[letter("M-44 52 L0-58 L44 52 M-28 20 L28 20")],
    &[letter("M-30-56 L-30 56 L6 56 C50 56 50-4 6-4 L-30-4 M2-4 C42-4 42-56 2-56 L-30-56")],
    &[letter("M36-38 C8-76-46-56-46 0 C-46 56 8 76 36 38")],
    &[letter("M-32-56 L-32 56 L-6 56 C60 56 60-56-6-56 Z")],
    // A rock.
    &[
        fill("M-58-6 L-26-52 L30-44 L8-6 Z"),
        fill("M38-38 L60 14 L24 52 L16-2 Z"),
        fill("M-58 3 L7 3 L15 54 L-38 44 Z"),
    ],
];

const FIRST_MARKER: u8 = 10;
const FIRST_DIGIT: u8 = 17;
const FIRST_LETTER: u8 = 27;
const ROCK: u8 = 31;

fn element(element: Element) -> u8 {
    element as u8
}

/// What a burst of the element throws among its sparks.
pub(super) fn debris(kind: Element) -> Option<u8> {
    match kind {
        Element::Physical => None,
        Element::Earth => Some(ROCK),
        _ => Some(element(kind)),
    }
}

pub(super) fn waymark(waymark: Waymark) -> u8 {
    let index = waymark as u8;
    if index < 4 { FIRST_LETTER + index } else { FIRST_DIGIT + index - 3 }
}

/// A marker's symbols from left to right.
pub(super) fn marker(marker: Marker) -> impl Iterator<Item = u8> + Clone {
    let only = |symbol| [None, None, Some(symbol)];
    let symbols = match marker {
        Marker::Target => only(FIRST_MARKER),
        Marker::Stack => only(FIRST_MARKER + 1),
        Marker::Spread => only(FIRST_MARKER + 2),
        Marker::Pointer => only(FIRST_MARKER + 3),
        Marker::Gaze => only(FIRST_MARKER + 4),
        Marker::Shield => only(FIRST_MARKER + 5),
        Marker::Star => only(FIRST_MARKER + 6),
        Marker::Element(kind) => only(element(kind)),
        Marker::Number(n) => [100, 10, 1]
            .map(|place| (n >= place || place == 1).then(|| FIRST_DIGIT + n / place % 10)),
    };
    symbols.into_iter().flatten()
}
