//! Columns as keys: what their names refer to, and how well two of them fit.

use crate::input::programme::{Part, meaning};
use crate::input::schema::words_of;
use crate::input::table::{Place, Table};
use crate::input::values::lists;
use crate::input::words::{list, listed};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

/// A longer text is no key, not even as a title.
const LONGEST: usize = 300;

/// "session" for "Session ID", `session_name` and `sessions`. Empty for "No." and "Title".
pub fn stem(name: &str) -> String {
    let words = words_of(name).filter(|word| !listed(list("numberings"), word) && !listed(list("labels"), word));
    Vec::from_iter(words.map(|word| word.strip_suffix('s').unwrap_or(&word).to_owned())).join(" ")
}

/// A value without case, a `#` and leading zeros, which files keep or lose as they please.
pub fn plain(text: &str) -> String {
    let text = text.trim().trim_start_matches('#').trim_start();
    let number = text.strip_suffix(".0").unwrap_or(text).parse::<u64>();
    number
        .map_or_else(|_| Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase(), |number| number.to_string())
}

pub struct Key {
    pub name: String,
    pub stem: String,
    /// It holds names or titles.
    pub is_label: bool,
    pub is_first: bool,
    /// A cell may list several values, as "12; 15" does.
    pub cells: Vec<(Place, String)>,
    pub rows: FxHashMap<String, Vec<Place>>,
}

impl Key {
    pub fn all_of(table: &Table) -> Vec<Self> {
        let mut keys = Vec::<Self>::new();
        let mut positions = FxHashMap::default();
        for (place, name, value) in
            table.records.iter().flat_map(|it| it.values.iter().map(|(name, value)| (it.place, name, value)))
        {
            let at = *positions.entry(name).or_insert_with(|| {
                let is_label = words_of(name).any(|word| listed(list("labels"), &word));
                let (cells, rows) = Default::default();
                keys.push(Self {
                    name: name.clone(),
                    stem: stem(name),
                    is_label,
                    is_first: keys.is_empty(),
                    cells,
                    rows,
                });
                keys.len() - 1
            });
            for text in values_in(value) {
                keys[at].rows.entry(text.clone()).or_default().push(place);
                keys[at].cells.push((place, text));
            }
        }
        keys.retain(|key| !key.cells.is_empty());
        keys
    }

    pub fn is_unique(&self) -> bool {
        self.rows.len() == self.cells.len()
    }

    /// Whether it is called "Paper ID", "Submission" or the like.
    pub fn names_papers(&self) -> bool {
        !self.is_label && listed(list("papers"), &self.stem)
    }

    /// Whether it is called "ID", "#" or the like, and so numbers whatever its table holds.
    pub fn is_bare(&self) -> bool {
        !self.is_label && self.stem.is_empty()
    }

    /// Whether it is called after a thing, as "Poster session" is after a session.
    pub fn refers_to(&self, thing: &str) -> bool {
        !thing.is_empty() && self.stem.rsplit(' ').next() == Some(thing)
    }

    /// Rows that start at one time are not the same row.
    pub fn is_time(&self) -> bool {
        meaning(&self.name).is_some_and(|it| it.part.is_of_time() && it.part != Part::Day) && self.stem != "slot"
    }

    /// Whether chance would not give another column the same values.
    pub fn is_distinctive(&self) -> bool {
        let is_rare =
            |text: &&String| text.len() > 5 || text.contains(char::is_alphabetic) && text.contains(char::is_numeric);
        self.rows.keys().filter(is_rare).count() * 2 > self.rows.len()
    }

    /// How many of its rows have a value that the other has too.
    pub fn rows_in(&self, other: &Self) -> usize {
        FxHashSet::from_iter(
            self.cells.iter().filter(|(_, text)| other.rows.contains_key(text)).map(|(place, _)| place),
        )
        .len()
    }
}

fn values_in(value: &Value) -> Vec<String> {
    let values = match value {
        Value::Array(items) => items.iter().flat_map(values_in).collect(),
        Value::Number(_) => vec![plain(&lists::text(value.clone()))],
        Value::String(text) if text.len() < LONGEST || !text.contains(char::is_alphabetic) => {
            let items = || text.split([';', ',', '|', '\n']).map(str::trim).filter(|item| !item.is_empty());
            let are_codes = items().all(|item| !item.contains(' ') && item.contains(char::is_numeric));
            if are_codes { items().map(plain).collect() } else { vec![plain(text)] }
        }
        _ => Vec::new(),
    };
    values.into_iter().filter(|text| !text.is_empty()).collect()
}
