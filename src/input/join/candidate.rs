//! Which tables may be joined to others, and which pairs of columns may be their keys.

use super::key::{Key, stem};
use crate::config::InputConfig;
use crate::input::column::columns_of;
use crate::input::papers::{Titles, titles_in};
use crate::input::policy::concerns::{Concern, concern};
use crate::input::policy::decisions::names_decision;
use crate::input::policy::{Provenance, rows};
use crate::input::programme::{Part, meaning};
use crate::input::schema::Role;
use crate::input::table::{Table, column_key};
use crate::input::words::listed;

/// What papers share, so that a table of them is no list of papers even if it has titles.
pub const SHARED: &str = "session track room";

/// A table that may be joined to others.
#[derive(Clone)]
pub struct Candidate {
    pub index: usize,
    /// What its file or sheet is called after: "session" for `sessions.csv`.
    pub thing: String,
    pub titles: Titles,
    pub decides: bool,
    has_slots: bool,
    pub is_committees: bool,
}

/// Why two columns are taken for a key, the weakest reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Values,
    Name,
    /// A column of the other table is called after what this one's rows are.
    Thing,
    /// Both are only called "ID".
    Bare,
    /// One is called "Paper ID", and the other "ID".
    Paper,
}

impl Candidate {
    pub fn of(index: usize, table: &Table, config: &InputConfig) -> Option<Self> {
        let thing = stem(&table.label);
        let thing = thing.split(' ').rfind(|word| !word.contains(char::is_numeric)).unwrap_or_default().to_owned();
        let has = |role: Role| table.records[0].values.keys().any(|name| listed(role.sure_names(), &column_key(name)));
        if table.records.is_empty() || table.is_page || table.is_site || has(Role::Title) && !listed(SHARED, &thing) {
            return None;
        }
        let columns = columns_of(table).ok()?;
        let mut from = Provenance::of(table, &columns);
        let decides = rows::judge(table, &columns, &mut from, config).has_decisions || table.rejected;
        let mut parts = columns.iter().filter_map(|column| meaning(column.name));
        let has_slots = parts.any(|it| {
            matches!(it.part, Part::Start | Part::Time | Part::Session | Part::Room | Part::Board) && !it.is_loose
        });
        let (titles, has_authors) = titles_in(table, &columns, &from, config);
        let is_committees = concern(&table.label) == Some(Concern::Committee);
        let may_join = match titles {
            Titles::None => decides || !is_committees,
            _ if has_authors || is_committees || table.rejected => false,
            Titles::Guessed => has_slots || listed(SHARED, &thing),
            Titles::Named => listed(SHARED, &thing),
        };
        may_join.then_some(Self { index, thing, titles, decides, has_slots, is_committees })
    }

    /// `is_thing` says that its bare ids number things that are not papers.
    pub fn fit(&self, table: &Table, own: &Key, other: &Key, is_thing: bool, are_papers: bool) -> Option<Fit> {
        let (own_id, other_id) = (own.names_papers() || own.is_bare(), other.names_papers() || other.is_bare());
        let is_own_thing = is_thing && own.stem.is_empty() && other.refers_to(&self.thing);
        let is_session = own.stem == "session" && other.refers_to("session");
        // In a folder, any table may number its rows.
        let is_meant = !table.is_found && !table.is_aside || self.decides || self.has_slots;
        let is_mostly_shared = || own.rows_in(other) * 2 >= table.records.len();
        let fit = match () {
            () if own.is_time() || other.is_time() || own.rows_in(other) == 0 => return None,
            () if own.names_papers() && other_id && are_papers => Fit::Paper,
            () if is_own_thing || is_session && (own.is_unique() || self.thing == "session") => Fit::Thing,
            () if self.titles == Titles::Named || is_thing && own.stem.is_empty() => return None,
            () if own_id && other_id => Some(Fit::Bare).filter(|_| are_papers && is_meant)?,
            () if own.stem == other.stem && !own.stem.is_empty() && (own.is_unique() || other.is_unique()) => {
                Some(Fit::Name).filter(|_| !names_decision(&own.name))?
            }
            () if !are_papers || !is_meant || !other.is_unique() => return None,
            () if meaning(&own.name).is_some_and(|it| it.part != Part::Board) => return None,
            () if own.is_distinctive() && is_mostly_shared() => Fit::Values,
            () if own.is_first && other.is_first && (self.decides || is_mostly_shared()) => Fit::Values,
            () => return None,
        };
        Some(fit)
    }
}
