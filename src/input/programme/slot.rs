//! A slot as the cells that describe it, which may come from several tables.

use super::columns::{Meaning, Part, meaning};
use crate::input::markup::one_line;
use crate::input::schema::has_word;
use crate::input::table::{Place, Values};
use crate::input::values::lists;
use crate::input::words::{list, listed};
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Slot {
    pub parts: BTreeMap<Part, String>,
    /// The index of the file and the place in it that gave its time.
    pub origin: (usize, Place),
    /// The other members of an item of `slots`. There are none if it was made from columns.
    pub rest: Option<Values>,
}

impl Slot {
    /// The slots of one row, from the cells that have a meaning. Of two cells for one part, the first counts.
    pub fn all_in<'a>(cells: impl Iterator<Item = (&'a Meaning, &'a Value)>, origin: (usize, Place)) -> Vec<Self> {
        let mut groups = BTreeMap::<&str, Self>::new();
        for (Meaning { part, group, zone, .. }, value) in cells {
            let text = one_line(&lists::text(value.clone())).into_owned();
            // A column "Poster" may as well hold a file or a yes.
            let is_other = *part == Part::Board
                && (text.len() > 20
                    || text.contains("://")
                    || !text.contains(char::is_numeric) && text.len() > 1 && !group.is_empty()
                    || has_word(&text, "pdf png jpg y n x"));
            if text.is_empty() || is_other || listed("tba tbd tbc none n/a na - – ?", &text.to_lowercase()) {
                continue;
            }
            let Self { parts, .. } = groups.entry(group).or_insert(Self { parts: BTreeMap::new(), origin, rest: None });
            parts.entry(*part).or_insert(text);
            parts.extend(zone.clone().map(|zone| (Part::Zone, zone)));
            parts.extend((!group.is_empty() && *part != Part::Board).then(|| (Part::Kind, group.clone())));
        }
        let mut slots = Vec::from_iter(groups.remove(""));
        combine(&mut slots, groups.into_values().collect());
        slots
    }

    /// The slots of a field `slots`, if it is a list of them. A service's other members and bare numbers are its own.
    pub fn listed_in(field: &Value, origin: (usize, Place), is_service: bool) -> Option<Vec<Self>> {
        let read = |item: &Value| {
            let members = item.as_object()?.iter().filter(|(_, value)| !(is_service && value.is_number()));
            let (known, rest): (Vec<_>, Vec<_>) = members
                .map(|(name, value)| (meaning(name), name, value))
                .partition(|(meaning, ..)| meaning.as_ref().is_some_and(|it| it.part != Part::Kind));
            let cells = known.iter().filter_map(|(meaning, _, value)| Some((meaning.as_ref()?, *value)));
            let rest = rest.into_iter().filter(|_| !is_service).map(|(_, name, value)| (name.clone(), value.clone()));
            Some(Self::all_in(cells, origin).pop().map(|slot| Self { rest: Some(rest.collect()), ..slot }))
        };
        let slots: Vec<_> = field.as_array()?.iter().map(read).collect::<Option<_>>()?;
        Some(Vec::from_iter(slots.into_iter().flatten())).filter(|slots| !slots.is_empty() || is_service)
    }

    pub fn get(&self, part: Part) -> Option<&str> {
        self.parts.get(&part).map(String::as_str)
    }

    pub fn time(&self) -> Option<&str> {
        self.get(Part::Start).or(self.get(Part::Time))
    }

    pub fn is_placed(&self) -> bool {
        [Part::Session, Part::Room, Part::Board].iter().any(|part| self.parts.contains_key(part))
    }

    /// Whether it tells one presentation of a paper from another.
    pub fn is_particular(&self) -> bool {
        self.time().is_some() || self.get(Part::Room).or(self.get(Part::Board)).is_some()
    }

    pub fn is_apart_from(&self, other: &Self) -> bool {
        !self.is_particular() || !self.is_same_as(other)
    }

    fn is_spoken(&self) -> bool {
        let says = |words| {
            [Part::Kind, Part::Session].iter().filter_map(|&part| self.get(part)).any(|text| has_word(text, words))
        };
        says(list("presentations")) && !says("poster posters")
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let agree = |one: Option<&str>, other: Option<&str>| {
            one.zip(other).is_none_or(|(one, other)| one.eq_ignore_ascii_case(other))
        };
        let is_at_board =
            |one: &Self, other: &Self| one.get(Part::Board).is_some() && !one.is_spoken() && other.is_spoken();
        agree(self.time(), other.time())
            && [Part::Session, Part::Room, Part::Board].iter().all(|&part| agree(self.get(part), other.get(part)))
            && (self.time().is_none()
                || other.time().is_none()
                || [Part::Date, Part::Day].iter().all(|&part| agree(self.get(part), other.get(part))))
            && !is_at_board(self, other)
            && !is_at_board(other, self)
    }

    /// Takes the parts that it lacks from another.
    pub fn fill(&mut self, other: &Self, is_wanted: impl Fn(Part) -> bool) {
        if self.time().is_none() && other.time().is_some() && is_wanted(Part::Start) {
            self.origin = other.origin;
        }
        self.rest = self.rest.take().or_else(|| other.rest.clone());
        for (&part, text) in other.parts.iter().filter(|(part, _)| is_wanted(**part)) {
            self.parts.entry(part).or_insert_with(|| text.clone());
        }
    }
}

/// Adds to a paper's slots those that other cells give it. Two that agree are one, and fill each other's gaps.
pub fn combine(slots: &mut Vec<Slot>, mut more: Vec<Slot>) {
    let is_one = more.len() == 1;
    slots.retain(|own| {
        let mut is_used = false;
        for other in &mut more {
            // One time is not that of both a talk and a poster.
            if own.is_same_as(other) && (is_one || own.time().is_none() || other.time().is_some()) {
                other.fill(own, |_| true);
                is_used = true;
            } else if own.time().is_none() && own.get(Part::Session).is_none() {
                other.fill(own, |part| matches!(part, Part::Date | Part::Day | Part::Zone));
            }
        }
        !is_used
    });
    slots.append(&mut more);
}
