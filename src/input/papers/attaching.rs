//! Gives papers what the rows that are joined to them say: fields, slots, and a no.

use super::ids::normal_words;
use super::{Draft, Refusals, merge};
use crate::input::join::plain;
use crate::input::markup::excerpt;
use crate::input::policy::RowRule;
use crate::input::programme::{self, Slot, meaning};
use crate::input::report::FileReport;
use crate::input::table::{Join, Link, Place, column_key};
use crate::input::values::lists;
use crate::input::words::{counted, some_of};
use std::collections::{BTreeMap, BTreeSet};

/// A record as a draft, and why it is held back: with `[input.rows]`, and without.
pub struct Row {
    pub draft: Draft,
    pub held: Option<RowRule>,
    pub default: Option<RowRule>,
}

/// A table that is joined to others.
pub struct Attachment {
    /// Its index in the report.
    file: usize,
    join: Join,
    rows: BTreeMap<Place, Row>,
    /// Why a paper that it lacks is held back, if it is.
    lacking: Option<RowRule>,
    /// For each row that was joined, the table and the title of its first paper.
    used: BTreeMap<Place, (usize, String)>,
    /// The rows that were joined to different papers of several tables.
    shared: BTreeSet<Place>,
}

impl Attachment {
    pub fn new(file: usize, join: Join, rows: impl Iterator<Item = Row>, lacking: Option<RowRule>) -> Self {
        let (rows, lacking) =
            (rows.map(|row| (row.draft.place, row)).collect(), lacking.filter(|_| join.thing.is_none()));
        Self { file, join, rows, lacking, used: BTreeMap::new(), shared: BTreeSet::new() }
    }

    /// Returns why the draft is held back, if it is. One no is enough, and so is one yes beside rows that are open.
    fn attach_to(&mut self, draft: &mut Draft) -> Option<RowRule> {
        let (mut rules, mut has_yes) = (Vec::new(), false);
        for Link { column, rows } in self.join.links.get(&draft.file)? {
            let places = rows.get(&draft.place).map_or(&[][..], Vec::as_slice);
            let rows = Vec::from_iter(places.iter().filter_map(|place| self.rows.get(place)));
            let title = String::from_iter(normal_words(&draft.paper.title));
            for place in places {
                let (file, first) = self.used.entry(*place).or_insert_with(|| (draft.file, title.clone()));
                self.shared.extend((*file != draft.file && *first != title).then_some(*place));
            }
            let is_binding =
                |rule: &RowRule| self.join.thing.is_none() || rule.is_a_no() || *rule == RowRule::NotChosen;
            rules.extend(rows.iter().filter_map(|row| row.held.clone()).filter(is_binding));
            let open = Vec::from_iter(rows.iter().filter(|row| row.held.is_none()).map(|row| &row.draft));
            has_yes |= !open.is_empty();
            match (&self.join.thing, open.first().and_then(|row| self.join.values.get(&row.place))) {
                (Some(thing), Some(code)) => look_up(draft, &open, thing, column, code),
                _ => programme::combine(&mut draft.slots, open.iter().flat_map(|row| row.slots.clone()).collect()),
            }
            merge::absorb_rows(draft, &open);
        }
        let lacking = self.lacking.clone().filter(|_| rules.is_empty());
        rules.into_iter().min_by_key(|rule| !rule.is_a_no()).or(lacking).filter(|rule| rule.is_a_no() || !has_yes)
    }

    fn tell(&self, files: &mut [FileReport]) {
        let Join { key, links, values, thing, .. } = &self.join;
        let linked = BTreeSet::from_iter(links.values().flatten().flat_map(|link| link.rows.values()).flatten());
        let example =
            |place: &Place| format!("{place} (\"{}\")", values.get(place).map(|it| excerpt(it)).unwrap_or_default());
        let targets = links.iter().flat_map(|(&file, links)| links.iter().map(move |link| (file, &link.column)));
        let targets = Vec::from_iter(targets.map(|(file, column)| format!("\"{column}\" of {}", files[file].name)));
        let own = &mut files[self.file];
        own.names.insert(key.clone());
        own.joined =
            Some(format!("{} joined by \"{key}\" to {}", counted(linked.len(), "row"), some_of(&targets, ", ")));
        let open = self.rows.iter().filter(|(place, row)| row.held.is_none() && !linked.contains(place));
        let stray = Vec::from_iter(open.map(|(place, _)| example(place)));
        if !stray.is_empty() {
            let (rows, stray) = (counted(stray.len(), "row"), some_of(&stray, ", "));
            match thing {
                // A programme has its breaks.
                Some(thing) => own.notes.push(format!("no paper has the {thing} of {rows}: {stray}")),
                None => own.warnings.push(format!("left out {rows} whose \"{key}\" joins nothing: {stray}")),
            }
        }
        if thing.is_none() && !self.shared.is_empty() {
            own.warnings.push(format!(
                "several lists number their papers alike, and each was joined to {}. Tell them apart under \
                 [input.files], as with set = {{ year = 2026 }} for this file and for each list",
                some_of(&Vec::from_iter(self.shared.iter().map(example)), ", ")
            ));
        }
    }
}

/// Fills the slots that name a session, a room or a day by `code`, and puts its name in the place of the code.
fn look_up(draft: &mut Draft, rows: &[&Draft], thing: &str, column: &str, code: &str) {
    let part = meaning(thing).map(|it| it.part);
    let is_named = |slot: &Slot| part.and_then(|part| slot.get(part)).is_some_and(|text| plain(text) == code);
    let is_any_named = draft.slots.iter().any(is_named);
    let mut named = Vec::from_iter(draft.slots.extract_if(.., |slot| !is_any_named || is_named(slot)));
    let found = Vec::from_iter(rows.iter().flat_map(|row| &row.slots));
    if named.is_empty() {
        named.extend(found.iter().copied().cloned());
    } else if !found.is_empty() {
        let filled = |(own, other): (&Slot, &Slot)| {
            let mut own = own.clone();
            own.parts.retain(|&it, _| Some(it) != part || other.get(it).is_none());
            // A talk's own start is not followed by the end of its session.
            let has_time = own.time().is_some();
            own.fill(other, |it| !has_time || !it.is_of_clock());
            own
        };
        named = named.iter().flat_map(|own| found.iter().map(move |other| (own, *other))).map(filled).collect();
    }
    draft.slots.append(&mut named);
    if rows.iter().any(|row| row.paper.fields.keys().any(|name| column_key(name) == thing))
        && column_key(column) == thing
    {
        draft.paper.fields.retain(|name, value| name != column || plain(&lists::text(value.clone())) != code);
    }
}

/// Takes out the drafts that a joined row holds back, which are then held back in all files.
pub fn apply(mut all: Vec<Attachment>, drafts: &mut Vec<Draft>, refusals: &mut Refusals, files: &mut [FileReport]) {
    all.sort_by_key(|it| it.join.order);
    // A table is joined only to those before it, and so is whole when its turn comes.
    while let Some(mut last) = all.pop() {
        for row in all.iter_mut().flat_map(|it| it.rows.values_mut()) {
            let rule = last.attach_to(&mut row.draft);
            row.held = row.held.take().or(rule);
        }
        let rules = Vec::from_iter(drafts.iter_mut().map(|draft| last.attach_to(draft)));
        for (draft, rule) in std::mem::take(drafts).into_iter().zip(rules) {
            match rule {
                Some(rule) => refusals.hold(draft, rule, last.file, files),
                None => drafts.push(draft),
            }
        }
        let (decides, names) =
            (files[last.file].is_decided && last.join.thing.is_none(), files[last.file].names.clone());
        for &target in last.join.links.keys() {
            let target = &mut files[target];
            (target.is_undecided, target.is_decided) = (target.is_undecided && !decides, target.is_decided || decides);
            target.unchosen.retain(|name| !names.contains(name));
        }
        last.tell(files);
    }
}
