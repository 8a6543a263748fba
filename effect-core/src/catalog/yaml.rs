//! From the bytes of a YAML file to nodes, within limits.

use super::error::Report;
use super::node::{Entry, KEY_IS_NO_NAME, MAX_NESTING, Node, Place, Value, quote, too_deep};
use crate::model::Map;
use granit_parser::{Event, Marker, Parser, ScalarStyle, Tag};
use std::io::Read;
use std::path::Path;

const MAX_BYTES: usize = 16 << 20;

/// How many values the aliases of one file may stand for. Long text counts once for each 64 bytes.
const MAX_ALIASED: usize = 1_000_000;

pub(super) fn file(path: &Path, report: &mut Report) -> Option<Node> {
    let (name, mut content) = (path.display().to_string(), Vec::new());
    let read = |file: std::fs::File| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut content);
    if let Err(error) = std::fs::File::open(path).and_then(read) {
        report.add(&Place::within(&name, String::new()), format!("cannot be read: {error}"));
        return None;
    }
    bytes(&name, &content, report)
}

pub(super) fn bytes(name: &str, bytes: &[u8], report: &mut Report) -> Option<Node> {
    parse(name, bytes, report).map_err(|(place, message)| report.add(&place, message)).ok()
}

/// A mistake after which the rest of the file cannot be understood.
type Fatal = (Place, String);

fn parse(name: &str, bytes: &[u8], report: &mut Report) -> Result<Node, Fatal> {
    let whole = |message: String| (Place::within(name, String::new()), message);
    if bytes.len() > MAX_BYTES {
        return Err(whole(format!(
            "is larger than the limit of {} MiB; split it",
            MAX_BYTES >> 20
        )));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // UTF-16 with no byte-order mark can be valid UTF-8, but for its zeros.
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let text = valid.split('\0').next().unwrap_or_default();
    if text.len() < bytes.len() {
        let (mut place, message) = whole("is not UTF-8 text; save it as UTF-8".into());
        place.line = text.split('\n').count() as u32;
        place.column = text.chars().rev().take_while(|&letter| letter != '\n').count() as u32 + 1;
        return Err((place, message));
    }

    let file = Place::within(name, text.into());
    let mut tree =
        Tree { report, open: Vec::new(), anchors: Map::default(), aliased: 0, root: None };
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            // Text pasted from a page may hold these, and nobody can see them.
            let mut near = text.lines().skip(error.marker().line().saturating_sub(2)).take(2);
            let message = match error.info() {
                _ if near.any(|line| line.contains(":\u{a0}") || line.starts_with('\u{a0}')) => {
                    "this line or the one above has a no-break space; type a plain one".into()
                }
                info if info.contains("recursion limit") => too_deep(),
                info => format!("this is not valid YAML: {info}{}", advice(&info)),
            };
            (at(&file, error.marker()), message)
        })?;
        tree.take(event, at(&file, &span.start))?;
    }
    Ok(tree.root.unwrap_or(Node { place: file, value: Value::Null }))
}

/// What most often lies behind a message of the parser's, which speaks of grammar.
fn advice(info: &str) -> &'static str {
    let known = [
        (
            "mapping values are not",
            "; check the indentation, and put text that holds `: ` in quotes",
        ),
        ("simple key expect", "; a key needs a colon and then a space"),
        (
            "did not find expected key",
            "; check the indentation, and put text that starts with `[`, `{` or a quote in quotes",
        ),
        (
            "unknown anchor",
            "; `*name` needs a `&name` above it, and text that starts with `*` goes in quotes",
        ),
        ("tabs disallowed", "; indent with spaces"),
    ];
    known.into_iter().find(|(words, _)| info.contains(words)).map_or("", |(_, advice)| advice)
}

/// The colour that stands where the value of `key` would, and that YAML takes for a comment.
fn lost_colour(key: &Node) -> Option<&str> {
    let rest = key.place.source.as_ref()?.text.get(key.place.offset as usize..)?;
    let rest = rest.strip_prefix(key.name())?.strip_prefix(':')?.trim_start_matches([' ', '\t']);
    let digits = rest.strip_prefix('#')?.split(|it: char| !it.is_alphanumeric()).next()?;
    let is_colour =
        matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|it| it.is_ascii_hexdigit());
    is_colour.then(|| &rest[..=digits.len()])
}

fn at(file: &Place, marker: &Marker) -> Place {
    let (line, column) = (marker.line() as u32, marker.col() as u32 + 1);
    Place { line, column, offset: marker.byte_offset().unwrap_or(0) as u32, ..file.clone() }
}

/// A node, with what it would come to if its aliases were written out.
#[derive(Clone)]
struct Weighed {
    node: Node,
    size: usize,
    depth: usize,
}

/// A list or map that has not ended yet.
struct Open {
    place: Place,
    anchor: usize,
    is_map: bool,
    /// In a map, keys and values in turn.
    children: Vec<Node>,
    size: usize,
    depth: usize,
}

struct Tree<'a> {
    report: &'a mut Report,
    open: Vec<Open>,
    anchors: Map<usize, Weighed>,
    aliased: usize,
    root: Option<Node>,
}

impl Tree<'_> {
    fn take(&mut self, event: Event, place: Place) -> Result<(), Fatal> {
        if let Some(tag) = event.tag().filter(|tag| !tag.is_yaml_core_schema()) {
            let tag = quote(&tag.original());
            let fix =
                "write a choice as `name: { ... }`, and put text that starts with `!` in quotes";
            self.report.add(&place, format!("YAML tags such as {tag} are not read; {fix}"));
        }
        match event {
            Event::Scalar { ref value, style, anchor_id, .. } => {
                let quoted = !matches!(style, ScalarStyle::Plain { .. })
                    || event.tag().and_then(Tag::core_suffix) == Some("str");
                let size = 1 + value.len() / 64;
                let value = match &**value {
                    "" | "~" | "null" | "Null" | "NULL" if !quoted => Value::Null,
                    text => Value::Scalar { text: text.into(), quoted },
                };
                self.add(Weighed { node: Node { place, value }, size, depth: 0 }, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } => self.begin(place, anchor_id, false),
            Event::MappingStart { anchor_id, .. } => self.begin(place, anchor_id, true),
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.end(),
            Event::Alias { anchor_id, .. } => {
                let Some(target) = self.anchors.get(&anchor_id).cloned() else {
                    return Err((place, "an alias cannot stand inside its own anchor".into()));
                };
                self.aliased += target.size;
                if self.aliased > MAX_ALIASED {
                    let limit = format!("more than {MAX_ALIASED} values, which is the limit");
                    return Err((place, format!("the aliases of this file stand for {limit}")));
                }
                if self.open.len() + target.depth > MAX_NESTING {
                    return Err((place, too_deep()));
                }
                self.add(target, 0)
            }
            _ => Ok(()),
        }
    }

    fn begin(&mut self, place: Place, anchor: usize, is_map: bool) -> Result<(), Fatal> {
        if self.open.len() == MAX_NESTING {
            return Err((place, too_deep()));
        }
        self.open.push(Open { place, anchor, is_map, children: Vec::new(), size: 1, depth: 1 });
        Ok(())
    }

    fn end(&mut self) -> Result<(), Fatal> {
        let Some(Open { place, anchor, is_map, children, size, depth }) = self.open.pop() else {
            return Ok(());
        };
        let value = match is_map {
            true => Node::map(self.pair_up(&children), &place).value,
            false => Value::List(children.into()),
        };
        self.add(Weighed { node: Node { place, value }, size, depth }, anchor)
    }

    fn add(&mut self, new: Weighed, anchor: usize) -> Result<(), Fatal> {
        if anchor != 0 {
            self.anchors.insert(anchor, new.clone());
        }
        match self.open.last_mut() {
            Some(parent) => {
                parent.size += new.size;
                parent.depth = parent.depth.max(new.depth + 1);
                parent.children.push(new.node);
            }
            None if new.node.is_null() => {}
            None if self.root.is_none() => self.root = Some(new.node),
            None => {
                let message = "a file holds one YAML document; remove the `---` above this line";
                return Err((new.node.place, message.into()));
            }
        }
        Ok(())
    }

    /// Makes entries of keys and values. Those written out win over those merged in by `<<`.
    fn pair_up(&mut self, children: &[Node]) -> Vec<Entry> {
        let (mut entries, mut merged) = (Vec::with_capacity(children.len() / 2), Vec::new());
        let mut seen = Map::<&str, &Place>::default();
        for [key, value] in children.as_chunks().0 {
            match (&key.value, key.text().and_then(|name| seen.get(name))) {
                (Value::Scalar { text, quoted: false }, _) if text == "<<" => {
                    if value.items().iter().any(|item| !item.is_map()) {
                        self.report.add(&key.place, "`<<` takes a map, or a list of maps");
                    }
                    merged.extend(value.items().iter().flat_map(Node::entries));
                }
                (Value::Scalar { text, .. }, Some(first)) => {
                    self.report.add(&key.place, given_twice(text, first));
                }
                (Value::Scalar { text, .. }, None) => {
                    seen.insert(text, &key.place);
                    if let Some(colour) = lost_colour(key).filter(|_| value.is_null()) {
                        let message = format!("`#` starts a comment, so write `\"{colour}\"`");
                        self.report.add(&key.place, message);
                    }
                    // What is wrong with a whole block is best shown on the line that names it.
                    let place = if value.text().is_some() { &value.place } else { &key.place };
                    entries.push((key.clone(), Node { place: place.clone(), ..value.clone() }));
                }
                _ => self.report.add(&key.place, KEY_IS_NO_NAME),
            }
        }
        let is_new = |(key, _): &&'_ Entry| !seen.contains_key(key.name());
        let mut taken = Map::default();
        let merged = merged.into_iter().filter(is_new);
        entries.extend(merged.filter(|entry| taken.insert(entry.0.name(), ()).is_none()).cloned());
        entries
    }
}

pub(super) fn given_twice(name: &str, first: &Place) -> String {
    format!("{} is given twice, here and at {first}", quote(name))
}
