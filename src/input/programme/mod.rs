//! When and where papers are presented: the fields `slots` and `day`.
//!
//! `columns` finds the cells by their names, and a `slot` carries their texts through joins and merges. Only then are
//! they read, as `written`, and settled, as `times`: a date and its time may come from different tables.

mod columns;
mod slot;
mod times;
mod written;
mod zones;

use super::markup::excerpt;
use super::report::Report;
use super::words::counted;
use crate::config::InputConfig;
use crate::paper::Paper;
pub use columns::{Meaning, Part, meaning};
use jiff::tz::TimeZone;
use serde_json::Value;
pub use slot::{Slot, combine};
use std::collections::{BTreeMap, BTreeSet};
use times::{Cells, Habits, Times, Trouble};

const SET_ZONE: &str = "the venue's zone under [programme], as in timezone = \"America/Sao_Paulo\"";

impl Trouble {
    /// What the slots have, and what to do about it.
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Unreadable => ["a date or time that cannot be read, and is left out", "Write it as 2026-04-23 14:30"],
            Self::NoDate => [
                "a time and no date, so the time is left out",
                "Add a column Date, join a table of the days, or give the date with `set` under [input.files]",
            ],
            Self::NoYear => {
                ["a date with no year, which is left out", "Write the year, or give it with `set` under [input.files]"]
            }
            Self::OpenOrder => [
                "a date whose day and month may be either way round, which is left out",
                "Set date_order = \"dmy\" or \"mdy\" under [input]",
            ],
            Self::WrongWeekday => ["a weekday that is not that of the date, which is taken", "Correct one of them"],
            Self::Afternoon => {
                ["an early hour with no am or pm, which is taken for the afternoon", "Write 14:30 or 02:30"]
            }
            Self::EndsBefore => ["an end before the start, which is left out", "Correct one of them"],
            Self::UnknownZone => {
                ["a time zone that is not known, and is taken for the venue's", "Write it as Europe/Rome or UTC+2"]
            }
            Self::ClocksChange => [
                "a time that a change of the clocks skips or repeats",
                "Write it with its offset, as 2026-10-25T02:30+01:00",
            ],
        }
    }
}

/// Whether the slots are a programme's. Many lists have a date or a session, and some a time at which a row was entered.
fn is_programme(papers: &[Vec<(Slot, Cells)>]) -> bool {
    let all = || papers.iter().flatten();
    let is_sure = |(slot, cells): &(Slot, Cells)| {
        let has_span = cells.minute().is_some() && slot.get(Part::Start).or(slot.get(Part::End)).is_some();
        slot.rest.is_some() || cells.is_dated() && (slot.is_placed() || has_span)
    };
    let times = || {
        all().filter(|(slot, cells)| cells.is_dated() && slot.time().is_some()).filter_map(|(_, cells)| cells.minute())
    };
    all().any(is_sure)
        || times().any(|minute| minute > 0) && times().all(|minute| minute % 5 == 0)
        || papers
            .iter()
            .any(|slots| slots.iter().filter(|(slot, _)| slot.is_placed() && slot.is_particular()).count() > 1)
}

/// Gives each paper its slots in order of time, and tells the report what is in doubt.
pub fn publish(papers: &mut [Paper], slots: Vec<Vec<Slot>>, config: &InputConfig, report: &mut Report) {
    let read = |(paper, slots): (&Paper, Vec<Slot>)| {
        let year = paper.fields.get("year").and_then(Value::as_i64).and_then(|year| year.try_into().ok());
        let slots = slots.into_iter().filter(|slot| slot.is_placed() || slot.time().is_some() || slot.rest.is_some());
        slots.map(|slot| (Cells::of(&slot, year), slot)).map(|(cells, slot)| (slot, cells)).collect()
    };
    let slots: Vec<Vec<_>> = papers.iter().zip(slots).map(read).collect();
    let is_programme = is_programme(&slots);
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    slots.iter().flatten().for_each(|(slot, cells)| by_file.entry(slot.origin.0).or_default().push(cells));
    let habits =
        BTreeMap::from_iter(by_file.into_iter().map(|(file, all)| (file, Habits::of(&all, config.date_order))));
    let venue = config.timezone.as_ref().and_then(|name| TimeZone::get(name).ok());
    let (mut troubles, mut all) = (BTreeMap::<_, BTreeMap<_, _>>::new(), Vec::new());
    for (paper, slots) in papers.iter_mut().zip(&slots).filter(|(_, slots)| !slots.is_empty()) {
        let mut own = Vec::from_iter(
            slots.iter().map(|(slot, cells)| (slot, Times::of(cells, &habits[&slot.origin.0], venue.as_ref()))),
        );
        for (slot, times) in &own {
            let told = times.troubles.iter().filter(|&&it| {
                is_programme || it == Trouble::NoDate && (slot.is_placed() || slot.get(Part::End).is_some())
            });
            told.for_each(|&it| _ = troubles.entry((slot.origin.0, it)).or_default().insert(slot.origin.1, *slot));
        }
        own.retain(|(slot, times)| is_programme && (times.start.is_some() || slot.is_placed()));
        own.sort_by_key(|(_, times)| (times.instant.is_none(), times.instant));
        add_fields(paper, &own, config);
        all.extend(own.into_iter().map(|(_, times)| times));
    }
    for ((file, trouble), slots) in troubles {
        let example = |slot: &&Slot| {
            let texts =
                Vec::from_iter(slot.parts.iter().filter(|(part, _)| part.is_of_time()).map(|(_, text)| excerpt(text)));
            format!("\"{}\" ({})", texts.join("\", \""), slot.origin.1)
        };
        let (examples, [what, remedy]) =
            (Vec::from_iter(slots.values().take(3).map(example)).join("; "), trouble.words());
        let line =
            format!("{}: {} with {what}: {examples}. {remedy}", report.files[file].name, counted(slots.len(), "row"));
        if is_programme { &mut report.warnings } else { &mut report.notes }.push(line);
    }
    report.notes.extend(summary(papers, &all, config));
}

fn add_fields(paper: &mut Paper, slots: &[(&Slot, Times)], config: &InputConfig) {
    let mut items = Vec::<Value>::new();
    for (slot, times) in slots {
        let place = [("session", Part::Session), ("room", Part::Room), ("board", Part::Board)]
            .map(|(name, part)| (name, slot.get(part)));
        let parts = [("start", times.start.as_deref()), ("end", times.end.as_deref())].into_iter().chain(place);
        let members = parts.filter_map(|(name, text)| Some((name.to_owned(), Value::from(text?))));
        let item = members.chain(slot.rest.clone().unwrap_or_default()).collect();
        items.extend((!items.contains(&item)).then_some(item));
    }
    let days = BTreeSet::from_iter(slots.iter().filter_map(|(_, times)| times.start.as_ref()?.get(..10)));
    for (name, list) in [("slots", items), ("day", Vec::from_iter(days.into_iter().map(Value::from)))] {
        if !list.is_empty() && !config.drop.iter().any(|dropped| dropped.eq_ignore_ascii_case(name)) {
            paper.fields.insert(name.into(), list.into());
        }
    }
}

fn summary(papers: &[Paper], all: &[Times], config: &InputConfig) -> Vec<String> {
    let lists = Vec::from_iter(papers.iter().filter_map(|paper| paper.fields.get("slots")?.as_array()));
    if all.is_empty() || lists.is_empty() {
        return Vec::new();
    }
    let starts = BTreeSet::from_iter(all.iter().filter_map(|times| Some((times.instant?, times.start.as_ref()?))));
    let span = starts.first().zip(starts.last()).map(|(first, last)| format!(", from {} to {}", first.1, last.1));
    let (slots, papers) = (counted(lists.iter().map(|list| list.len()).sum(), "slot"), counted(lists.len(), "paper"));
    let timed = || all.iter().filter(|times| times.start.as_ref().is_some_and(|start| start.contains('T')));
    let zone = match () {
        () if config.timezone.is_some() || timed().next().is_none() => None,
        () if timed().any(|times| !times.has_offset) => {
            Some(format!("times with no time zone stay local time, wherever the reader is. Set {SET_ZONE}"))
        }
        () => Some(format!("times keep the time zone that the input gives. If it is not the venue's, set {SET_ZONE}")),
    };
    [format!("the programme has {slots} for {papers}{}", span.unwrap_or_default())].into_iter().chain(zone).collect()
}
