//! Spans read from text.

use super::span::{Span, forever, secs, ticks, turns};
use std::fmt::{self, Display};
use std::str::FromStr;

/// Text that is not a [`Span`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseSpanError {
    /// The start of the text.
    text: String,
    fix: &'static str,
}

impl Display for ParseSpanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a span of time; {}", self.text, self.fix)
    }
}

impl std::error::Error for ParseSpanError {}

const FORMS: &str = "write `1.5 s`, `10 ticks`, `2 turns`, `2 turns at start`, \
                     `2 turns of source` or `forever`";
const WHOLE: &str = "ticks and turns are counted in whole numbers, from 0 to 4294967295";

/// Reads what `Display` writes, forgiving case, spacing and plurals. A bare number is seconds.
///
/// Like [`secs`], it accepts spans that cannot be used, such as `0 s`: attaching refuses those.
///
/// ```
/// # use effect_core::prelude::*;
/// assert_eq!("12s".parse(), Ok(secs(12)));
/// assert_eq!("1 Ticks".parse(), Ok(ticks(1)));
/// assert_eq!("2 turns at start".parse::<Span>().unwrap(), turns(2).at_start());
/// assert!("1.5 turns".parse::<Span>().is_err());
/// ```
impl FromStr for Span {
    type Err = ParseSpanError;

    fn from_str(text: &str) -> Result<Span, ParseSpanError> {
        parse(&text.to_ascii_lowercase())
            .map_err(|fix| ParseSpanError { text: text.chars().take(40).collect(), fix })
    }
}

fn parse(text: &str) -> Result<Span, &'static str> {
    let mut words = text.split_whitespace();
    let first = words.next().ok_or(FORMS)?;
    let number = match first.parse::<f64>() {
        Ok(_) => first,
        Err(_) => first.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()),
    };
    let joined = Some(&first[number.len()..]).filter(|unit| !unit.is_empty());
    let unit: Vec<&str> = joined.into_iter().chain(words).take(6).collect();
    let real = || number.parse::<f64>().map_err(|_| FORMS);
    let whole = || real().and_then(|n| (f64::from(n as u32) == n).then_some(n as u32).ok_or(WHOLE));
    Ok(match unit[..] {
        ["forever"] if number.is_empty() => forever(),
        [] | ["s" | "sec" | "secs" | "second" | "seconds"] => secs(real()?),
        ["ms"] => secs(real()? / 1000.0),
        ["tick" | "ticks"] => ticks(whole()?),
        ["turn" | "turns", ref clock @ ..] => {
            let plain = turns(whole()?);
            Span::from(match clock {
                [] => plain,
                ["at", "start"] => plain.at_start(),
                ["of", "source"] => plain.of_source(),
                ["at", "start", "of", "source"] | ["of", "source", "at", "start"] => {
                    plain.at_start().of_source()
                }
                _ => return Err(FORMS),
            })
        }
        _ => return Err(FORMS),
    })
}
