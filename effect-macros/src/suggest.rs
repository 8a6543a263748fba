//! Finds the name that the user probably meant.

/// A valid name, and other words for the same thing in lower case without underscores.
pub(crate) type Candidate = (&'static str, &'static [&'static str]);

/// The candidate nearest to `written`, unless none is near.
pub(crate) fn nearest(
    written: &str,
    candidates: impl Iterator<Item = Candidate>,
) -> Option<&'static str> {
    let whole = squash(written);
    let stem = stem(&whole);
    let scored = candidates.filter_map(|(name, synonyms)| {
        let squashed = squash(name);
        let typos = distance(&whole, &squashed).min(distance(stem, &squashed));
        if synonyms.contains(&stem) || synonyms.contains(&whole.as_str()) {
            Some((0, name))
        } else {
            (typos <= squashed.len() / 3).then_some((typos, name))
        }
    });
    scored.min_by_key(|&(typos, _)| typos).map(|(_, name)| name)
}

/// "`a`, `b` and `c`".
pub(crate) fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names: Vec<_> = names.map(|name| format!("`{name}`")).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

fn squash(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// Drops the words with which other engines decorate their callbacks.
fn stem(mut name: &str) -> &str {
    for prefix in ["on", "handle", "with", "effect"] {
        name = name.strip_prefix(prefix).unwrap_or(name);
    }
    name.strip_suffix("effect").unwrap_or(name)
}

/// Edit distance, counting a swap of neighbours as one edit.
fn distance(a: &str, b: &str) -> usize {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let mut rows = vec![(0..=b.len()).collect::<Vec<_>>()];
    for i in 0..a.len() {
        let mut row = vec![i + 1];
        for j in 0..b.len() {
            let replaced = rows[i][j] + usize::from(a[i] != b[j]);
            let mut best = replaced.min(rows[i][j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                best = best.min(rows[i - 1][j - 1] + 1);
            }
            row.push(best);
        }
        rows.push(row);
    }
    rows[a.len()][b.len()]
}
