//! Which columns say when and where a paper is presented.

use crate::input::column::{Column, text_of};
use crate::input::schema::words_of;
use crate::input::words::{list, listed, pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Start,
    /// A time, a range of times, or either with its date.
    Time,
    End,
    Date,
    /// A date, or only "Monday".
    Day,
    EndDate,
    Duration,
    Zone,
    Session,
    Room,
    Board,
    /// "Oral" or "Poster".
    Kind,
}

impl Part {
    pub fn is_of_time(self) -> bool {
        self <= Self::Zone
    }

    pub fn is_of_clock(self) -> bool {
        self <= Self::End || self == Self::Duration
    }
}

/// What the name of a column says.
#[derive(Clone)]
pub struct Meaning {
    pub part: Part,
    /// The presentation that it is of, as in "Oral start" beside "Poster start". Empty if there is one to a row.
    pub group: String,
    /// As in "Start (UTC)".
    pub zone: Option<String>,
    /// It may as well be about something else, as "Location" may, or hold a code, as "Session ID" does.
    pub is_loose: bool,
}

impl Meaning {
    /// Whether the values are numbers that no clock shows, as are pages under "from" and "to".
    pub fn is_belied_by(&self, column: &Column) -> bool {
        let is_count = |text: &String| text.parse::<u32>().is_ok() && super::written::read(text, true).is_none();
        let texts = || column.values.iter().take(100).map(|value| text_of(value));
        self.part <= Part::End && texts().filter(is_count).count() * 3 > texts().count()
    }
}

/// There is none unless every word is known: "Submission date" and "Session chair" are about something else.
pub fn meaning(name: &str) -> Option<Meaning> {
    let zone =
        pattern!(r"[ (\[]((?:UTC|GMT)(?:[+-][0-9:]+)?|[A-Z]{2,3}T|[A-Z][a-z]+/[A-Z][\w/]+)[)\]]?$").captures(name);
    let zone = zone.filter(|zone| super::zones::named(&zone[1]).is_some() || zone[0].contains('('));
    let name = &name[..zone.as_ref().map_or(name.len(), |zone| zone.get_match().start())];
    let mut words = Vec::new();
    for word in words_of(name) {
        // "starttime"
        let halves = ["time", "date", "zeit"].iter().find_map(|end| Some([word.strip_suffix(end)?, end]));
        let halves = halves.filter(|[head, _]| !head.is_empty()).map(|halves| halves.map(str::to_owned).to_vec());
        words.extend(halves.unwrap_or_else(|| vec![word.clone()]));
    }
    let has = |class: &str| words.iter().any(|word| listed(list(class), word));
    let part = match () {
        () if has("slot-zone") => Part::Zone,
        () if has("slot-duration") => Part::Duration,
        () if has("slot-start") && has("slot-end") => Part::Time,
        () if has("slot-start") && (has("slot-time") || !has("slot-date")) => Part::Start,
        () if has("slot-end") && has("slot-date") && !has("slot-time") => Part::EndDate,
        () if has("slot-end") => Part::End,
        () if has("slot-time") => Part::Time,
        () if has("slot-date") => Part::Date,
        () if has("slot-day") => Part::Day,
        () if has("slot-kind") => Part::Kind,
        () if has("slot-board") => Part::Board,
        () if has("slot-room") || has("slot-place") => Part::Room,
        () if has("slot-session") => Part::Session,
        () if words.iter().any(|word| word == "poster") && !has("labels") => Part::Board,
        () if words.iter().any(|word| listed("slot timeslot", word)) => Part::Time,
        () => return None,
    };
    let is_group = |word: &&String| listed(list("presentations"), word) || word.parse::<u8>().is_ok();
    let classes = "slot-zone slot-duration slot-start slot-end slot-time slot-date slot-day slot-kind slot-board slot-room \
        slot-place slot-session slot-filler labels numberings";
    let is_known = |word: &String| is_group(&word) || classes.split(' ').any(|class| listed(list(class), word));
    (words.iter().all(is_known) && !(part.is_of_time() && part != Part::Zone && has("numberings"))).then(|| Meaning {
        part,
        group: String::from_iter(words.iter().filter(is_group).map(String::as_str)),
        zone: zone.map(|zone| zone[1].to_owned()),
        is_loose: has("slot-place") || has("numberings") && part != Part::Board,
    })
}
