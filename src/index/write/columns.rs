//! The fields that can filter, sort and be counted, and which of them to offer as facets.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::Value;

use super::cells::{Cells, Scalar};
use super::references::UPCOMING;
use crate::analysis::DEFAULT;
use crate::error::Error;
use crate::format::column;
use crate::index::people::EDITORS;
use crate::paper::Paper;

/// A field whose values are longer than this on average is prose, not a category.
const LONGEST_VALUE: usize = 120;
const MOST_COLUMNS: usize = 200;
/// Facets wherever they tell papers apart, in this order.
const USUAL_FACETS: [&str; 8] = ["area", "decision", "venue", "year", "track", "session", "type", "rating"];
/// Any other field is a facet if it has at most this many values, each shared by several papers.
const MOST_FACET_VALUES: usize = 40;
const MOST_FACETS: usize = 6;

/// Words in the name of a field whose numbers say where a paper stands or what it is called, and measure nothing.
const NOT_METRICS: [&str; 15] = [
    "volume", "vol", "issue", "number", "no", "page", "pages", "edition", "chapter", "month", "day", "id", "pmid",
    "isbn", "issn",
];

/// An entry of `index.info.fields`.
#[derive(Serialize)]
pub struct FieldInfo {
    pub name: String,
    kind: &'static str,
    pub facet: bool,
    /// Present, and false, on numbers that are not worth sorting by.
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<bool>,
    /// Its values are dates in digits, which are no words.
    #[serde(skip)]
    is_date: bool,
    values: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<f64>,
    /// How many papers have the field.
    papers: usize,
}

pub struct FieldColumn {
    pub info: FieldInfo,
    pub body: Vec<Vec<u8>>,
}

/// The facets first. `chosen` are those of the configuration, and `dates` are the papers' or empty.
pub fn columns(cells: &Cells, dates: &[[i64; 3]], chosen: Option<&[String]>) -> Result<Vec<FieldColumn>, Error> {
    let papers = cells.papers;
    let mut seen = FxHashSet::from_iter(["title", "links"]);
    let in_papers = papers.iter().flat_map(|paper| paper.fields.keys()).map(String::as_str);
    let all = chosen
        .into_iter()
        .flatten()
        .map(String::as_str)
        .chain(["authors", "keywords"])
        .chain(in_papers)
        .chain([EDITORS]);
    let names: Vec<&str> = all.filter(|name| seen.insert(name)).take(MOST_COLUMNS).collect();
    let is_chosen = |name: &str| chosen.is_some_and(|chosen| chosen.iter().any(|facet| facet == name));
    let mut columns: Vec<FieldColumn> =
        names.par_iter().filter_map(|name| column_of(cells, dates, name, is_chosen(name))).collect();
    if let Some(absent) =
        chosen.into_iter().flatten().find(|&name| columns.iter().all(|column| column.info.name != *name))
    {
        let known: Vec<&str> = columns.iter().map(|column| column.info.name.as_str()).collect();
        let known = if known.is_empty() {
            "there are no fields".to_string()
        } else {
            format!("the fields are: {}", known.join(", "))
        };
        return Err(Error::Invalid(format!(
            "[search] facets names {absent:?}, which is not a field of any paper; {known}"
        )));
    }
    // A programme has a few days, and a bibliography's dates only repeat its years.
    let is_dates = |info: &FieldInfo| info.is_date && dates.iter().any(|date| date[0] > 0 && date[2] == 0);
    let rank = |info: &FieldInfo| match chosen {
        Some(chosen) => chosen.iter().position(|name| *name == info.name),
        None if info.is_date && info.name == "slots" => None,
        None if info.values < 2 || ["authors", "keywords", EDITORS].contains(&info.name.as_str()) => None,
        None => USUAL_FACETS.iter().position(|usual| info.name.eq_ignore_ascii_case(usual)).or_else(|| {
            let is_category =
                info.values <= MOST_FACET_VALUES && info.values * 3 <= info.papers && info.papers * 2 >= papers.len();
            (is_category && info.kind == "text" && !is_dates(info) && is_metric(&info.name))
                .then_some(USUAL_FACETS.len())
        }),
    };
    columns.sort_by_key(|column| rank(&column.info).unwrap_or(usize::MAX));
    for column in columns.iter_mut().take(chosen.map_or(MOST_FACETS, <[_]>::len)) {
        column.info.facet = rank(&column.info).is_some();
    }
    Ok(columns)
}

/// Text in the order in which a reader expects it: without case or accents, and "Session 9" before "Session 10".
fn collation(text: &str) -> String {
    let pad = |word: &str| "0".repeat(12usize.saturating_sub(word.bytes().take_while(u8::is_ascii_digit).count()) % 12);
    DEFAULT.tokens(text).words().flat_map(|word| [pad(word), word.to_string(), " ".to_string()]).collect()
}

/// "Number of citations" counts something, and "Paper number" does not.
fn is_metric(name: &str) -> bool {
    let name = name.to_lowercase();
    let last = name.split(|c: char| !c.is_alphabetic()).rfind(|word| !word.is_empty()).unwrap_or_default();
    !NOT_METRICS.contains(&last) || name.contains(" of ") || name.contains("per ")
}

/// Puts a place in the order of dates before each paper's ordinals. A paper in press has only that.
fn order_by_date(ordinals: &mut [Vec<u32>], dates: &[[i64; 3]], values: usize) {
    let key =
        |own: &[u32], date: [i64; 3]| (!own.is_empty() || date[0] == UPCOMING).then(|| (date, own.first().copied()));
    let keys: BTreeSet<_> = ordinals.iter().zip(dates).filter_map(|(own, &date)| key(own, date)).collect();
    let places: FxHashMap<_, u32> = keys.into_iter().zip(values as u32..).collect();
    for (own, &date) in ordinals.iter_mut().zip(dates) {
        let place = key(own, date).map(|key| places[&key]);
        own.splice(0..0, place);
    }
}

fn column_of(cells: &Cells, dates: &[[i64; 3]], name: &str, is_chosen: bool) -> Option<FieldColumn> {
    let papers = cells.papers;
    let per_paper: Vec<Vec<Scalar>> = (0..papers.len()).map(|doc| cells.of(doc, name)).collect();
    let mut seen = FxHashSet::default();
    let mut values: Vec<&Scalar> = per_paper.iter().flatten().filter(|value| seen.insert(&value.0)).collect();
    let is_prose = values.iter().map(|value| value.0.len()).sum::<usize>() > LONGEST_VALUE * values.len();
    let is_links = values.iter().all(|value| value.0.starts_with("http://") || value.0.starts_with("https://"));
    if values.is_empty() || ((is_prose || is_links) && !is_chosen) {
        return None;
    }
    let mut numbers: Vec<f64> = values.iter().map(|value| value.1).collect::<Option<_>>().unwrap_or_default();
    numbers.sort_by(f64::total_cmp);
    if numbers.is_empty() {
        let family = |person| ["authors", EDITORS].contains(&name).then(|| collation(&cells.people.family(person)));
        values.sort_by_cached_key(|value| (family(&value.0), collation(&value.0), &value.0));
    } else {
        values.sort_by(|one, other| one.1.unwrap_or(0.0).total_cmp(&other.1.unwrap_or(0.0)));
    }
    let labels: Vec<&str> = values.iter().map(|value| &*value.0).collect();
    let ordinal_of: FxHashMap<&str, u32> = labels.iter().copied().zip(0..).collect();
    let ordinals_of = |own: &Vec<Scalar>| {
        let mut seen = FxHashSet::default();
        own.iter()
            .map(|value| ordinal_of[&*value.0])
            .filter(|&ordinal| own.len() == 1 || seen.insert(ordinal))
            .collect()
    };
    let mut ordinals: Vec<Vec<u32>> = per_paper.iter().map(ordinals_of).collect();
    let with_values = ordinals.iter().filter(|own| !own.is_empty()).count();
    let has_months = dates.iter().any(|date| date[1] > 0);
    let is_date = has_months && name.eq_ignore_ascii_case("date");
    if is_date || name == "year" && (has_months || dates.iter().any(|date| date[0] == UPCOMING)) {
        // A paper without a reference has no date, though its field may have one.
        let year = |paper: &Paper, own: i64| {
            paper.fields.get("year").and_then(Value::as_i64).unwrap_or(if own == UPCOMING { own } else { 0 })
        };
        let dates: Vec<_> =
            papers.iter().zip(dates).map(|(paper, &[own, month, day])| [year(paper, own), month, day]).collect();
        order_by_date(&mut ordinals, &dates, labels.len());
    }
    let has_slots = |paper: &Paper| paper.fields.get("slots").is_some_and(|slots| slots[0]["start"].is_string());
    let is_programme = ["slots", "day"].contains(&name) && papers.iter().any(has_slots);
    let info = FieldInfo {
        name: name.to_string(),
        kind: if numbers.is_empty() { "text" } else { "number" },
        facet: false,
        metric: (!numbers.is_empty() && !is_metric(name)).then_some(false),
        is_date: is_date && !labels.iter().any(|label| label.contains(char::is_alphabetic)) || is_programme,
        values: labels.len(),
        min: numbers.first().copied(),
        max: numbers.last().copied(),
        papers: with_values,
    };
    Some(FieldColumn { info, body: column::write(&labels, &numbers, &ordinals) })
}

impl FieldInfo {
    /// Whether a plain query finds a paper by this field. A rating or a page number is no word, but a year is.
    pub fn is_searched(&self) -> bool {
        let is_year = self.min.zip(self.max).is_some_and(|(min, max)| min >= 1400.0 && max < 2200.0);
        let is_session = self.name.to_lowercase().contains("session");
        !["authors", "keywords"].contains(&self.name.as_str())
            && (self.kind == "text" && !self.is_date || is_year || is_session)
    }
}

/// Whether a field sorts papers by what they are about.
pub fn is_subject(name: &str) -> bool {
    let name = name.to_lowercase();
    ["area", "topic", "subject", "categor", "theme"].iter().any(|word| name.contains(word))
}

/// The column that sorts by title.
pub fn title_order(papers: &[Paper]) -> Vec<Vec<u8>> {
    let mut order: Vec<usize> = (0..papers.len()).collect();
    order.par_sort_by_cached_key(|&doc| collation(&papers[doc].title));
    let mut ordinals = vec![Vec::new(); papers.len()];
    order.into_iter().zip(0..).for_each(|(doc, ordinal)| ordinals[doc].push(ordinal));
    column::write(&[], &[], &ordinals)
}
