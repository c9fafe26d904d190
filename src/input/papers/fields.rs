//! The values of `fields`: numbers and lists out of cells, and text made fit to show.

use crate::config::InputConfig;
use crate::input::column::Column;
use crate::input::markup::{excerpt, one_line};
use crate::input::schema::{DATES, PROSE_FIELDS, words_of};
use crate::input::table::column_key;
use crate::input::values::{dates, links, lists};
use crate::input::words::listed;
use crate::paper::Paper;
use rustc_hash::FxHashMap;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

/// What spreadsheets and R write for a missing number.
const NO_NUMBER: &str = "na n/a nan inf infinity null none - – — #n/a #div/0! #value! #ref! #num!";
/// Words in the name of a column that is numbers even where JSON has them as text.
const QUANTITIES: &str = "rating score confidence citations";
/// Digits that name something, and would lose a final zero as a number.
const NOT_NUMBERS: &str = "arxiv arxivid eprint isbn issn pmid pubmedid version pages";

/// How the text values of a column are read.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Text,
    /// May hold TeX or Markdown.
    Prose,
    Number {
        decimal: char,
    },
    Year,
    /// May be a spreadsheet's serial number.
    Date,
    Doi,
    List,
}

impl Shape {
    /// `untyped` says that the format has only text, so that numbers and lists are to be recognised.
    pub fn of(column: &Column, name: &str, untyped: bool, config: &InputConfig, notes: &mut Vec<String>) -> Self {
        let key = column_key(name);
        match name {
            _ if name == "year" || listed(DATES, &key) => {
                if let Some((text, year)) = column.sample().find_map(|text| Some((text, dates::short_year(text)?))) {
                    notes.push(format!("\"{}\" has years of two digits: \"{text}\" is read as {year}", column.name));
                }
                let odd = column.sample().find(|text| {
                    name == "year"
                        && !is_missing(text)
                        && dates::year_of(text).is_none()
                        && super::reference::status_in(text).is_none()
                });
                notes.extend(
                    odd.map(|text| format!("values such as \"{}\" are no years, and are left out", excerpt(text))),
                );
                return if name == "year" { Self::Year } else { Self::Date };
            }
            "doi" => return Self::Doi,
            _ if listed(PROSE_FIELDS, &key) => return Self::Prose,
            _ if listed(NOT_NUMBERS, &key) => return Self::Text,
            _ if !untyped && !words_of(name).any(|word| listed(QUANTITIES, &word)) => return Self::Text,
            _ => {}
        }
        let cells = || column.values.iter().filter_map(|value| value.as_str()).filter(|text| !is_missing(text));
        let reads_with = |decimal: char| {
            config.decimal.is_none_or(|mark| mark == decimal)
                && cells().next().is_some()
                && cells().all(|text| number(text, decimal).is_some())
        };
        let mut note = |text: String| notes.push(format!("\"{}\" {text}", column.name));
        let remedy = "set decimal = \",\" or \".\" under [input]";
        match (reads_with('.'), reads_with(',')) {
            (true, true) => match cells().find(|text| number(text, '.') != number(text, ',')) {
                Some(text) if text.contains(',') => {
                    note(format!("stays text, since the comma of {text} may mark decimals or thousands; {remedy}"));
                    Self::Text
                }
                Some(text) => {
                    note(format!("is read with the point of {text} as a decimal mark; if it is not one, {remedy}"));
                    Self::Number { decimal: '.' }
                }
                None => Self::Number { decimal: '.' },
            },
            (true, false) => Self::Number { decimal: '.' },
            (false, true) => Self::Number { decimal: ',' },
            _ if holds_lists(column) => Self::List,
            _ => {
                let odd_one = cells().find(|text| number(text, '.').is_none());
                if let Some(text) = odd_one.filter(|_| column.share(|text| number(text, '.').is_some()) > 0.75) {
                    note(format!("stays text, since \"{}\" is not a number", excerpt(text)));
                }
                Self::Text
            }
        }
    }

    /// `plain` turns markup into plain text.
    pub fn read(self, value: Value, plain: impl Fn(&str) -> String) -> Option<Value> {
        let text = match value {
            Value::String(text) => text,
            // One value of another type would make the field unfit for ranges.
            value if self == Self::Year => value.to_string(),
            value if self == Self::Prose && value.is_object() => match lists::text(value.clone()) {
                text if text.is_empty() => return Some(value),
                text => text,
            },
            value => return Some(value),
        };
        match self {
            Self::Text => Some(lines(&text).into()),
            Self::Prose => Some(plain(&text).into()),
            Self::Number { decimal } => number(&text, decimal),
            Self::Year => {
                dates::year_of(&text).or(text.parse().ok().filter(|year| (100..3000).contains(year))).map(Value::from)
            }
            Self::Date => Some(dates::from_number(&text).unwrap_or_else(|| lines(&text)).into()),
            Self::Doi => Some(links::doi_in(&text).unwrap_or_else(|| one_line(&text).into_owned()).into()),
            Self::List => Some(lists::items(&text, &['|']).iter().map(|item| one_line(item)).collect()),
        }
    }
}

/// What separates keywords in a column. Where most cells use semicolons, a comma belongs to its keyword.
pub fn keyword_separators(column: &Column) -> &'static [char] {
    let firm = column.share(|text| text.trim().contains(lists::SEPARATORS) && !text.contains(",\n"));
    let commas = column.share(|text| text.contains(',') && !text.contains(lists::SEPARATORS));
    if firm > 0.0 && firm >= commas {
        lists::SEPARATORS
    } else if column.key == "tags" && firm + commas == 0.0 && column.share(|text| text.split(' ').count() > 3) > 0.5 {
        &[' ']
    } else {
        lists::SEPARATORS_AND_COMMA
    }
}

fn is_missing(text: &str) -> bool {
    text.len() < 10 && listed(NO_NUMBER, &text.trim().to_lowercase())
}

fn holds_lists(column: &Column) -> bool {
    let is_short = |text: &str| text.split('|').all(|item| item.len() < 80);
    let is_list = |text: &str| text.contains('|') && !text.contains(" | ") || text.starts_with("['");
    column.share(is_short) == 1.0 && column.share(is_list) > 0.1
}

/// Text that keeps its line breaks, whichever system wrote them.
fn lines(text: &str) -> String {
    text.trim().replace("\r\n", "\n").split(['\n', '\r']).map(one_line).collect::<Vec<_>>().join("\n")
}

/// A number as people write it. Leading zeros and very many digits mark a code, not a quantity.
fn number(text: &str, decimal: char) -> Option<Value> {
    if text.len() > 40 {
        return None;
    }
    let text = text.trim().nfkc().collect::<String>().replace('−', "-");
    if text.contains("E+") || text.contains("E-") || text.contains("e+") || text.contains("e-") {
        return text.replace(decimal, ".").parse().ok().and_then(serde_json::Number::from_f64).map(Value::Number);
    }
    let (whole, fraction) = text.split_once(decimal).unwrap_or((&text, "0"));
    let separators = [if decimal == '.' { ',' } else { '.' }, ' ', '\'', '’'];
    let groups: Vec<_> = whole.trim_start_matches(['-', '+']).split(separators).collect();
    let is_grouped_well = groups.len() == 1 || groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    let is_code = digits.len() > 1 && digits.starts_with('0') || digits.len() > 15;
    if is_code || !is_grouped_well || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let value: f64 = format!("{}.{fraction}", whole.replace(separators, "")).parse().ok()?;
    let is_whole = !text.contains(decimal);
    if is_whole { (!digits.is_empty()).then(|| (value as i64).into()) } else { value.is_finite().then(|| value.into()) }
}

/// The decision at the end of a venue as OpenReview writes it, such as "ICLR 2026 Poster".
pub fn decision_in(venue: &str) -> Option<&'static str> {
    let last = venue.trim_end_matches(')').rsplit([' ', '(']).next()?;
    let last = if last.eq_ignore_ascii_case("spotlightposter") { "spotlight" } else { last };
    ["Oral", "Spotlight", "Poster"].into_iter().find(|decision| decision.eq_ignore_ascii_case(last))
}

/// Gives "poster" and "Poster" the more frequent spelling, so that a facet lists them as one.
pub fn unify_case(papers: &mut [Paper], field: &str) {
    let mut counts = FxHashMap::<&str, usize>::default();
    for text in papers.iter().filter_map(|paper| paper.fields.get(field)?.as_str()) {
        *counts.entry(text).or_default() += 1;
    }
    let mut spellings: Vec<_> = counts.into_iter().collect();
    spellings.sort_by_key(|&(text, count)| (std::cmp::Reverse(count), text));
    let mut usual = FxHashMap::default();
    let mut corrections = FxHashMap::<String, Value>::default();
    for (text, _) in spellings {
        let usual = *usual.entry(text.to_lowercase()).or_insert(text);
        corrections.extend((usual != text).then(|| (text.to_owned(), usual.into())));
    }
    for value in papers.iter_mut().filter_map(|paper| paper.fields.get_mut(field)) {
        if let Some(usual) = value.as_str().and_then(|text| corrections.get(text)) {
            *value = usual.clone();
        }
    }
}
