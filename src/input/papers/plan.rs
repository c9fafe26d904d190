//! Decides what each column of a table is: a part of the paper, a field, or not for publishing.

use super::dropping::{is_dropped, is_in_path};
use super::fields::{Shape, keyword_separators};
use super::roles::{self, called};
use crate::config::{InputConfig, Publish};
use crate::input::column::Column;
use crate::input::error::Fault;
use crate::input::markup::one_line;
use crate::input::policy::columns::{Case, judge};
use crate::input::policy::decisions::mentions_decision;
use crate::input::policy::{Fate, Provenance, Rule, Scrutiny, Verdict};
use crate::input::programme::{Meaning, Part, meaning};
use crate::input::report::FileReport;
use crate::input::schema::{PLAIN_FIELDS, Role};
use crate::input::table::{Table, column_key};
use crate::input::values::names;
use crate::input::words::{listed, some_of};
use rustc_hash::FxHashMap;

/// A column that is published under `fields`.
pub struct Field {
    pub name: String,
    pub shape: Shape,
    /// There is none if the settings ask for the column, whose values are then published even if they look private.
    pub scrutiny: Option<Scrutiny>,
}

/// What becomes of a table's columns.
#[derive(Default)]
pub struct Plan {
    /// For each role, the columns to try in order, or to join.
    roles: [Vec<String>; 6],
    /// The roles whose columns are parts of one list.
    pub joined: Vec<Role>,
    pub fields: FxHashMap<String, Field>,
    /// The columns by key, for finding dates and identifiers.
    pub by_key: FxHashMap<String, String>,
    /// The site's names for what is dropped, which nothing else may supply.
    pub gone: Vec<String>,
    /// The columns that say when and where, best first.
    pub slots: Vec<(String, Meaning)>,
    pub ids_are_local: bool,
    pub is_given_first: bool,
    pub keyword_separators: &'static [char],
}

impl Plan {
    /// Dropped columns are given their meaning like the rest, so that no other column takes their place.
    pub fn new(
        table: &Table,
        columns: &[Column],
        from: &Provenance,
        config: &InputConfig,
        report: &mut FileReport,
    ) -> Result<Self, Fault> {
        report.names.extend(columns.iter().map(|column| column.name.to_owned()));
        let is_in_a_name = |name: &&String| columns.iter().any(|column| is_in_path(name, column.name));
        report.names.extend(config.drop.iter().filter(is_in_a_name).cloned());
        let mut planner = Planner { table, config, from, plan: Self::default(), free: Vec::new(), report };
        for column in columns {
            if table.hidden.iter().any(|name| name == column.name) && !planner.is_named(column, column.name) {
                planner.report.leave_out(column.name, Rule::Hidden);
            } else {
                planner.free.push(column);
            }
        }
        let usable = planner.free.iter().filter(|column| !is_dropped(column, config));
        planner.plan.by_key = usable.map(|column| (column.key.clone(), column.name.to_owned())).collect();
        planner.assign_roles()?;
        planner.assign_fields();
        planner.assign_slots(columns);
        Ok(planner.plan)
    }

    pub fn columns(&self, role: Role) -> &[String] {
        &self.roles[role as usize]
    }
}

struct Planner<'a> {
    table: &'a Table,
    config: &'a InputConfig,
    from: &'a Provenance,
    plan: Plan,
    /// The columns that have no role so far.
    free: Vec<&'a Column<'a>>,
    report: &'a mut FileReport,
}

impl<'a> Planner<'a> {
    /// What the settings make of a column: a role's name or a field's.
    fn configured(&self, column: &Column) -> Option<&'a str> {
        self.config.columns.iter().find(|(_, name)| column.is_called(name)).map(|(meaning, _)| meaning.as_str())
    }

    /// Whether any setting asks for a column, which the site calls `shown`.
    fn is_named(&self, column: &Column, shown: &str) -> bool {
        self.configured(column).is_some()
            || column.is_among(&self.config.keep)
            || column.is_among(&self.config.shown)
            || self.config.keep.iter().chain(&self.config.shown).any(|name| name == shown)
    }

    fn unclaimed(&self) -> Vec<&'a Column<'a>> {
        self.free.iter().copied().filter(|column| self.configured(column).is_none()).collect()
    }

    fn assign_roles(&mut self) -> Result<(), Fault> {
        let config = self.config;
        let is_turned_off = |role: Role| config.columns.get(role.name()).is_some_and(String::is_empty);
        let mut found = Vec::new();
        for role in Role::ALL {
            let configured = config.columns.get(role.name());
            let mut chosen = self.free.clone();
            chosen.retain(|column| configured.is_some_and(|name| column.is_called(name)));
            if chosen.is_empty() && !is_turned_off(role) {
                chosen = roles::in_parts(role, &self.unclaimed(), self.from);
                self.plan.joined.extend((!chosen.is_empty()).then_some(role));
                if chosen.is_empty() {
                    chosen = roles::by_name(role, &self.unclaimed(), self.table.records.len(), self.from);
                }
            }
            found.extend((!chosen.is_empty()).then_some(role));
            self.give(role, &chosen);
        }
        // Long text in a confidential table may be anything, and a format with fixed names has no unknown ones.
        let may_guess = self.from.confidential.is_none() && !self.from.is_export && self.table.bookkeeping.is_empty();
        let is_nameless = !found.contains(&Role::Title) && !found.contains(&Role::Abstract);
        for role in [Role::Abstract, Role::Title].into_iter().filter(|&role| may_guess && !is_turned_off(role)) {
            let has_title = found.contains(&Role::Title);
            let is_allowed = role == Role::Title || !has_title || config.publish == Publish::All;
            // In JSON and the like, a title that is missing beside a known abstract is more often meant than misnamed.
            let is_worth_it = is_allowed && !found.contains(&role) && (self.table.untyped || is_nameless);
            if let Some(column) = is_worth_it.then(|| roles::by_values(role, &self.unclaimed(), has_title)).flatten() {
                let (name, meaning) = (column.name, role.name());
                self.report.warnings.push(format!("\"{name}\" was taken as the {meaning} for its values. Confirm that under [input.columns] with {meaning} = \"{name}\", or drop it"));
                found.push(role);
                self.give(role, &[column]);
            }
        }
        if !found.contains(&Role::Title) && !found.contains(&Role::Abstract) && self.table.join.is_none() {
            let names: Vec<_> = self.free.iter().map(|column| format!("\"{}\"", column.name)).collect();
            return Err(Fault::no_list(format!(
                "no column holds titles or abstracts; those left with values are: {}. Name one under [input.columns] in \
                 papersift.toml, as in title = \"Name of talk\"",
                if names.is_empty() { "none".into() } else { some_of(&names, ", ") }
            )).with_columns(self.free.iter().map(|column| column.name.to_owned()).collect()));
        }
        Ok(())
    }

    fn give(&mut self, role: Role, chosen: &[&Column]) {
        let Some(first) = chosen.first() else { return };
        self.free.retain(|column| chosen.iter().all(|other| other.name != column.name));
        let is_joined = self.plan.joined.contains(&role);
        // A column "Title" that holds "Dr" can be dropped without the titles.
        let is_namesake = (role == Role::Title || self.configured(first).is_some())
            && self.free.iter().any(|other| other.is_called(role.name()));
        let is_gone = !is_namesake && self.is_gone(role.name(), !is_joined && is_dropped(first, self.config));
        for (index, column) in chosen.iter().enumerate() {
            if is_gone || is_dropped(column, self.config) {
                self.report.leave_out(column.name, Rule::Dropped);
                continue;
            }
            let fate = if index == 0 || is_joined { Fate::Role(role) } else { Fate::Fallback(role) };
            let rule = if self.configured(column).is_some() { Rule::Wanted } else { Rule::Known };
            self.report.decide(column.name, Verdict::published(fate, rule));
            self.plan.roles[role as usize].push(column.name.to_owned());
        }
        match role {
            Role::Id if self.configured(first).is_none() => {
                // In a table of RIS records, `id` is a number in one person's library.
                let is_ris = self.plan.by_key.contains_key("typeofreference");
                self.plan.ids_are_local = is_ris || !listed(role.sure_names(), &first.key);
            }
            Role::Authors => {
                let orders = first.sample().take(100).filter_map(names::has_given_first);
                self.plan.is_given_first = orders.map(|is_first| if is_first { 1 } else { -1 }).sum::<i32>() > 0;
            }
            Role::Keywords => self.plan.keyword_separators = keyword_separators(first),
            _ => {}
        }
    }

    /// Whether what the site would call `shown` is dropped, by that name or by its column's.
    fn is_gone(&mut self, shown: &str, is_column_dropped: bool) -> bool {
        self.report.names.insert(shown.to_owned());
        let is_gone = is_column_dropped || self.config.drop.iter().any(|name| column_key(name) == column_key(shown));
        self.plan.gone.extend(is_gone.then(|| shown.to_owned()));
        is_gone
    }

    fn assign_fields(&mut self) {
        let plain_names = self.plain_names();
        let columns = std::mem::take(&mut self.free);
        for column in &columns {
            let plain = plain_names.get(column.name).copied();
            let name =
                self.configured(column).or(plain).map_or_else(|| one_line(column.name).into_owned(), str::to_owned);
            let is_namesake = self.configured(column).is_some()
                && !is_dropped(column, self.config)
                && columns.iter().any(|other| other.is_called(&name));
            if !is_namesake && self.is_gone(&name, is_dropped(column, self.config)) {
                self.plan.by_key.remove(&column.key);
                self.report.leave_out(column.name, Rule::Dropped);
                continue;
            }
            let (is_plain, is_replaced) = (plain.is_some(), self.is_replaced(column));
            let rule = judge(&Case { column, table: self.table, from: self.from, is_plain, is_replaced });
            let is_known_only = self.config.publish == Publish::Known;
            if (!rule.publishes() || rule == Rule::Unknown && is_known_only) && !self.is_named(column, &name) {
                match column.key.as_str() {
                    "subtitle" => self.report.decide(column.name, Verdict::published(Fate::Subtitle, Rule::Known)),
                    _ => self.report.leave_out(column.name, rule),
                }
                continue;
            }
            let wanted = !rule.publishes() || self.configured(column).is_some() || column.is_among(&self.config.keep);
            let shape = Shape::of(column, &name, self.table.untyped, self.config, &mut self.report.notes);
            let rule = if wanted { Rule::Wanted } else { rule };
            self.report.decide(column.name, Verdict::published(Fate::Field(name.clone()), rule));
            let is_closed = is_known_only || self.from.confidential.is_some() || name == "decision";
            let scrutiny = (!wanted).then(|| Scrutiny::of(if is_plain { &name } else { column.name }, is_closed));
            self.plan.fields.insert(column.name.to_owned(), Field { name, shape, scrutiny });
        }
        let is_any_unknown = self.report.columns.iter().any(|column| column.chosen.rule == Rule::NotPublic);
        if let Some(sign) = self.from.confidential.as_ref().filter(|_| is_any_unknown) {
            self.report
                .notes
                .push(format!("{sign}, so only columns known to be public go out; `keep` under [input] adds others"));
        }
    }

    /// A column counts if it is published. Beside a start, so does one that was left out only for its unknown name.
    fn assign_slots(&mut self, columns: &[Column]) {
        let name = |column: &Column<'_>| {
            self.plan.fields.get(column.name).map_or(column.name.to_owned(), |field| field.name.clone())
        };
        let meaning = |column: &Column| meaning(&name(column)).filter(|it| !it.is_belied_by(column));
        let mut found = Vec::from_iter(columns.iter().filter_map(|column| Some((column.name, meaning(column)?))));
        let has_start = found.iter().any(|(_, it)| it.part == Part::Start);
        let is_bibliography = self.from.is_export || !self.table.bookkeeping.is_empty();
        let is_off = self.config.drop.iter().any(|name| column_key(name) == "slots");
        self.report.names.extend(["slots", "day"].iter().filter(|_| !found.is_empty()).map(|name| name.to_string()));
        if is_off
            || self.table.is_site
            || is_bibliography && !has_start
            || found.iter().all(|(_, it)| it.part == Part::Kind)
        {
            return;
        }
        let has_time = has_start || self.table.join.is_some() || found.iter().any(|(_, it)| it.part == Part::Time);
        found.sort_by_key(|(_, it)| it.is_loose);
        for (column, meaning) in found.into_iter().filter(|(_, it)| has_time || !it.is_loose || it.part != Part::Room) {
            let Some(Verdict { rule, .. }) = self.report.verdict(column) else { continue };
            let is_spare = matches!(rule, Rule::Bookkeeping | Rule::NotPublic | Rule::Unknown);
            let is_claimed = match self.plan.fields.contains_key(column) {
                // The times of several rows make no field.
                true => self.table.join.is_some() && meaning.part.is_of_time() && *rule != Rule::Wanted,
                false => is_spare && has_start && !meaning.is_loose && meaning.part != Part::Kind,
            };
            if is_claimed {
                self.plan.fields.remove(column);
                self.report.decide(column, Verdict::published(Fate::Slot, Rule::Known));
            }
            self.plan
                .slots
                .extend((is_claimed || self.plan.fields.contains_key(column)).then(|| (column.to_owned(), meaning)));
        }
    }

    /// From a column's name to the plain name that it gets.
    fn plain_names(&self) -> FxHashMap<&'a str, &'static str> {
        let columns = self.unclaimed();
        let fits = |column: &&Column| {
            !column.is_among(&self.config.keep)
                && (!column.key.ends_with("status") || column.share(mentions_decision) > 0.5)
        };
        let guessed = PLAIN_FIELDS.iter().filter(|(plain, _)| !self.config.columns.contains_key(*plain));
        guessed
            .filter(|(plain, _)| columns.iter().all(|column| column.name != *plain))
            .filter_map(|&(plain, names)| Some((called(&columns, names).into_iter().find(fits)?.name, plain)))
            .chain(PLAIN_FIELDS.iter().map(|&(plain, _)| (plain, plain)))
            .collect()
    }

    fn is_replaced(&self, column: &Column) -> bool {
        let is_single = |role: &&Role| {
            matches!(role, Role::Authors | Role::Keywords) || self.plan.gone.iter().any(|name| name == role.name())
        };
        Role::ALL.iter().filter(is_single).any(|role| listed(role.sure_names(), &column.key))
            || self.config.columns.get(column.name).is_some_and(|name| !name.is_empty())
            || Role::ALL.iter().any(|role| role.name() == column.name)
    }
}
