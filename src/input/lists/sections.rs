//! What the headings above an entry say of it.

use super::entries::plain;
use super::tagger::lines::Line;
use crate::input::policy::decisions::is_named_as_rejected;
use crate::input::schema::has_word;
use crate::input::table::Record;
use crate::input::values::{dates, kinds};
use serde_json::Value;

/// The headings above a place, with their levels.
#[derive(Default)]
pub struct Headings(Vec<(usize, String)>);

impl Headings {
    pub fn enter(&mut self, line: &Line) {
        let level = if line.level > 0 { line.level } else { 9 };
        self.0.retain(|(above, _)| *above < level);
        self.0.push((level, plain(line.text).trim_matches(|c: char| " =:[]".contains(c)).to_owned()));
    }

    /// Gives a record its section, and the year and venue of a heading such as "ICLR 2024", if it lacks them. Those and
    /// "Rejected" count at any level.
    pub fn describe(&self, record: &mut Record) {
        let mut headings = self.0.iter().rev().map(|(_, text)| text.as_str());
        let called = |names| record.values.iter().find(|(name, _)| has_word(name, names)).map(|(_, value)| value);
        let venue = called("venue journal conference published publisher intro").and_then(Value::as_str);
        let names_year = |text: &&str| text.len() < 30 && text.matches(char::is_numeric).count() == 4;
        let heading =
            headings.clone().find(names_year).filter(|text| !has_word(text, "before") && called("date").is_none());
        let year = venue.into_iter().chain(heading).find_map(dates::year_in).filter(|_| called("year").is_none());
        let meeting = heading.filter(|text| venue.is_none() && kinds::is_venue(text));
        record.values.extend(year.map(|year| ("year".into(), year.into())));
        record.values.extend(meeting.map(|venue| ("venue".into(), venue.into())));
        if let Some(section) = headings.clone().find(|text| is_named_as_rejected(text)).or(headings.next()) {
            record.values.entry("section").or_insert(section.into());
        }
    }
}
