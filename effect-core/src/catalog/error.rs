//! Mistakes, told so that a designer can mend them.

use super::node::{Place, quote};
use smol_str::SmolStr;
use std::fmt::{self, Debug, Display, Write};

/// Past this many mistakes no more names are compared, which would take quadratic time.
const MAX_SUGGESTIONS: usize = 200;

/// One thing that is wrong with authored data.
///
/// `Display` gives the place, the message, the suggestion and the line as it was written, with
/// control characters escaped.
#[derive(Clone)]
pub struct Mistake {
    pub(super) place: Place,
    template: Option<SmolStr>,
    pub(super) message: String,
    pub(super) suggestion: Option<String>,
}

impl Mistake {
    /// The path of the file, or the name that its text was given.
    pub fn file(&self) -> Option<&str> {
        self.place.source.as_ref().map(|source| source.name.as_str())
    }

    /// The line, from 1. Only YAML has lines.
    pub fn line(&self) -> Option<u32> {
        (self.place.line != 0).then_some(self.place.line)
    }

    /// The column, from 1.
    pub fn column(&self) -> Option<u32> {
        self.line().map(|_| self.place.column)
    }

    /// The id of the template that it is in.
    pub fn template(&self) -> Option<&str> {
        self.template.as_deref()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line as it was written, or about 240 bytes of a longer one.
    pub fn text(&self) -> Option<&str> {
        let text = &self.line().and(self.place.source.as_ref())?.text;
        let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let at = boundary(self.place.offset as usize)?;
        let (from, to) = (boundary(at.saturating_sub(120))?, boundary(at + 120)?);
        let start = text[from..at].rfind(['\n', '\r']).map_or(from, |end| from + end + 1);
        let end = text[at..to].find(['\n', '\r']).map_or(to, |end| at + end);
        Some(text[start..end].trim())
    }

    /// The name that was probably meant.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }

    fn key(&self) -> (Option<&str>, u32, u32, Option<&str>, &str) {
        // What an alias repeats in many templates is still one mistake.
        let template = self.template().filter(|_| self.place.line == 0);
        (self.file(), self.place.line, self.place.column, template, &self.message)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.source.as_ref().map_or("", |source| &source.name))?;
        if self.line == 0 { Ok(()) } else { write!(f, ":{}:{}", self.line, self.column) }
    }
}

/// Keeps a file's text from steering the terminal that shows it.
struct Escaping<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl Write for Escaping<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|letter| match letter {
            '\'' | '"' | '\\' => self.0.write_char(letter),
            _ if letter.is_alphanumeric() => self.0.write_char(letter),
            _ => write!(self.0, "{}", letter.escape_debug()),
        })
    }
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Escaping(f);
        if self.file().is_some() {
            write!(out, "{}: ", self.place)?;
        }
        if let Some(template) = self.template() {
            write!(out, "in {}: ", quote(template))?;
        }
        out.write_str(&self.message)?;
        if let Some(suggestion) = self.suggestion() {
            write!(out, "; did you mean `{suggestion}`?")?;
        }
        if let Some(text) = self.text().filter(|text| !text.is_empty()) {
            write!(out.0, "\n{:>5} | ", self.place.line)?;
            out.write_str(text)?;
        }
        Ok(())
    }
}

impl Debug for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Every mistake of one load or look-up. There is at least one.
#[derive(Clone)]
pub struct CatalogError {
    mistakes: Vec<Mistake>,
}

impl CatalogError {
    /// The mistakes, by file and then by line.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}

impl Display for CatalogError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.mistakes[..] {
            [only] => Display::fmt(only, f),
            all => {
                write!(f, "{} mistakes", all.len())?;
                all.iter().try_for_each(|mistake| write!(f, "\n{mistake}"))
            }
        }
    }
}

// `unwrap` and `main` print with `Debug`, and the message is what is needed there.
impl Debug for CatalogError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for CatalogError {}

impl From<crate::registry::RegistryError> for CatalogError {
    fn from(error: crate::registry::RegistryError) -> Self {
        let mut report = Report::default();
        error.to_string().lines().for_each(|line| report.add(&Place::default(), line));
        CatalogError { mistakes: report.mistakes }
    }
}

/// The mistakes found so far.
#[derive(Clone, Default)]
pub(super) struct Report {
    pub(super) mistakes: Vec<Mistake>,
    /// The template that is being read.
    pub(super) template: Option<SmolStr>,
}

impl Report {
    pub(super) fn len(&self) -> usize {
        self.mistakes.len()
    }

    pub(super) fn add(&mut self, place: &Place, message: impl Into<String>) {
        let (place, template) = (place.clone(), self.template.clone());
        self.mistakes.push(Mistake { place, template, message: message.into(), suggestion: None });
    }

    /// Reports that no `what` is called `name`. Returns the one that was probably meant.
    pub(super) fn unknown<'a>(
        &mut self,
        place: &Place,
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<&'a str> {
        let meant = if self.len() < MAX_SUGGESTIONS { nearest(name, known.clone()) } else { None };
        let mut message = format!("unknown {what} {}", quote(name));
        if meant.is_none() {
            let choices: Vec<_> = known.take(25).map(quote).collect();
            if what == "key" && name.bytes().all(|digit| digit.is_ascii_digit()) {
                message += "; a comma ends a value, so write decimals with a point";
            } else if name.contains(',') {
                message += "; a list goes in brackets, as in `[A, B]`";
            } else if name.contains(':') {
                message += "; put a space after the colon";
            } else if (1..25).contains(&choices.len()) {
                message += &format!("; the choices are {}", choices.join(", "));
            }
        }
        self.add(place, message);
        self.mistakes.last_mut()?.suggestion = meant.map(String::from);
        meant
    }

    /// Every step that gives no value has reported why.
    pub(super) fn finish<T>(mut self, value: Option<T>) -> Result<T, CatalogError> {
        self.mistakes.sort_by(|a, b| a.key().cmp(&b.key()));
        self.mistakes.dedup_by(|a, b| a.key() == b.key());
        value.filter(|_| self.mistakes.is_empty()).ok_or(CatalogError { mistakes: self.mistakes })
    }
}

fn nearest<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let squash = |name: &str| -> String {
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).take(80).collect()
    };
    let written = squash(written);
    let scored = known.filter_map(|name| {
        let squashed = squash(name);
        let most = (squashed.len().max(written.len()) / 3).max(usize::from(written.len() > 2));
        let near = squashed.len().abs_diff(written.len()) <= most;
        let typos = near.then(|| strsim::osa_distance(&written, &squashed))?;
        (typos <= most).then_some((typos, name))
    });
    scored.min().map(|(_, name)| name)
}
