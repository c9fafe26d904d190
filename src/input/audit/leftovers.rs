//! Names, years, links and records that are in the input, and that no paper got.

use super::{Entry, Finding, Kind};
use crate::input::lists;
use crate::input::table::{Place, Record, Table};
use crate::input::values::kinds;
use crate::input::words::pattern;
use rustc_hash::{FxHashMap, FxHashSet};

/// How many lines of free text an entry is taken to have at most.
const ENTRY_LINES: usize = 8;

/// By its index, what each record of the sample was made from: its lines of free text, or else the columns that `is_open`.
pub fn sources(table: &Table, is_open: impl Fn(&str) -> bool) -> FxHashMap<usize, String> {
    let free_text = table.free_text.as_deref();
    let lines = Vec::from_iter(free_text.unwrap_or_default().lines());
    let source = |(at, record): (usize, &Record)| {
        let (first, next) = (record.place.number(), table.records.get(at + 1).map(|next| next.place.number()));
        let count = next.map_or(1, |next| next.saturating_sub(first).clamp(1, ENTRY_LINES));
        // A heading belongs to the entries after it.
        let own = lines.iter().skip(first.saturating_sub(1)).take(count).enumerate();
        let own = own.take_while(|(at, line)| *at == 0 || !line.starts_with('#')).map(|(_, line)| line.to_string());
        let cells = record.values.iter().filter(|(name, _)| free_text.is_none() && is_open(name));
        let cells = cells.map(|(_, value)| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        (at, Vec::from_iter(own.chain(cells.filter(|cell| cell.len() < 1000))).join("\n"))
    };
    table.records.iter().enumerate().step_by(super::stride(table)).map(source).collect()
}

pub fn unused(&Entry { paper, has_link, place, source }: &Entry) -> Vec<Finding> {
    let venue = paper.fields.get("venue").and_then(|venue| venue.as_str()).unwrap_or_default();
    let is_used = |text: &str| [&*paper.title, &paper.abstract_text].iter().any(|part| part.contains(text));
    let first = |pattern: &regex::Regex| {
        let mut found = pattern.captures_iter(source).filter_map(|found| Some(found.get(1)?.as_str()));
        found.find(|text| !is_used(text) && !paper.keywords.iter().any(|keyword| text.contains(keyword.as_str())))
    };
    let link = || {
        first(pattern!(r#"(https?://[!#-(*-;=?-~]*(?:arxiv\.org/|doi\.org/|openreview\.net/|\.pdf)[!#-(*-;=?-~]*)"#))
    };
    // Not in an address, a time stamp or a run of digits.
    let year = || {
        first(pattern!(
            r"(?m)https?://[!-~]+|(?:^|[\s(\[,*'])((?:19[5-9]|20[0-3])[0-9])(?:$|[\s)\],;*]|\.(?:$|\s|[0-9]{1,2}(?-u:\b)))"
        ))
    };
    let names = || {
        first(pattern!(
            r"(?x)( (?:[A-Z][a-zß-ž]+\ (?:[A-Z]\.\ )?[A-Z][a-zß-ž]+\*?(?:,\ and|,|;|\ and)\ ){2}[A-Z][a-zß-ž]+\ [A-Z][a-zß-ž]+
            | (?:[A-Z]\.\ ?)+[A-Z][a-zß-ž]+(?:,|\ and)\ (?:[A-Z]\.\ ?)+[A-Z][a-zß-ž]+
            | [A-Z][a-zß-ž]+,\ (?:[A-Z]\.\ ?)+(?:,|;|and|&)\ [A-Z][a-zß-ž]+ | [A-Z][a-zß-ž]+,?\ et\ al )"
        ))
    };
    let found = [
        (Kind::UnusedLinks, (!has_link).then(link).flatten()),
        (Kind::UnusedYears, (!paper.fields.contains_key("year")).then(year).flatten()),
        (Kind::UnusedNames, paper.authors.is_empty().then(names).flatten().filter(|names| !venue.contains(names))),
    ];
    found.into_iter().filter_map(|(kind, text)| Some(Finding::new(kind, place, text?))).collect()
}

/// Whatever the format, titles stand behind the same marks: `"title": "`, `TI  - `, `12. **`.
pub fn lost_records(text: &str, titles: &[String]) -> Vec<Finding> {
    let opening = |text: &str| String::from_iter(text.chars().filter(|c| c.is_alphanumeric()).take(16)).to_lowercase();
    let marks = |before: &str| before.replace(|c: char| c.is_ascii_digit(), "");
    let mut leads = FxHashMap::<String, usize>::default();
    // What is commented out is no record.
    let text = &*if text.contains("<!--") || text.contains("]: #") { lists::shown(text) } else { text.into() };
    let sample = Vec::from_iter(
        titles.iter().take(200).step_by(titles.len().min(200) / 20 + 1).filter_map(|title| text.find(title.get(..20)?)),
    );
    for &at in &sample {
        let before = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..at];
        *leads.entry(marks(before)).or_default() += usize::from(before.len() < 40 && before.trim().len() > 1);
    }
    let Some((lead, _)) = leads.into_iter().find(|(_, count)| count * 3 > sample.len() * 2) else { return Vec::new() };
    let known: FxHashSet<_> = titles.iter().map(|title| opening(title)).collect();
    let lost = text.lines().zip(1..).filter_map(|(line, number)| {
        let mut rest = line;
        for mark in lead.chars() {
            rest = rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(mark)?;
        }
        let title = rest.split([']', '*', '"', '<']).next()?;
        let is_title = title.split(' ').count() > 4 && !title.contains(['\\', '&', '$']) && !rest.contains("](#");
        (is_title && !known.contains(&opening(title)) && kinds::people_in(title) == 0)
            .then(|| Finding::new(Kind::LostRecords, Place::Line(number), title))
    });
    lost.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_that_became_no_paper_is_told_by_the_marks_before_its_title() {
        let titles = ["Birds", "Mud", "Crabs"].map(|subject| format!("{subject} of the northern tidal flats"));
        for lead in ["    \"title\": \"", "TI  - ", "12. **"] {
            let text = String::from_iter(
                titles.iter().map(|title| format!("{lead}{title}\nAB  - We count them for a year.\n")),
            );
            let lost = lost_records(&text, &titles[..2]);
            assert_eq!(Vec::from_iter(lost.iter().map(|it| (it.place, &it.example))), [(Place::Line(5), &titles[2])]);
        }
    }
}
