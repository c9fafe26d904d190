//! Decides what each column of a table is: a part of the paper, a field, or not for publishing.

use super::column::{Column, columns_of};
use super::fields::{Shape, keyword_separators};
use super::privacy;
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::markup::one_line;
use crate::input::report::{FileReport, some_of};
use crate::input::schema::{
    BOOKKEEPING, EXPORT_SIGNS, MISLEADING_WORDS, OF_INTEREST, PLAIN_FIELDS, Role, is_known_column, words_of,
};
use crate::input::table::{Table, column_key};
use crate::input::values::{contacts, names};
use crate::input::words::listed;
use rustc_hash::FxHashMap;

/// A column that is published under `fields`.
pub struct Field {
    pub name: String,
    pub shape: Shape,
    /// The settings name it, so it is published even if it looks private.
    pub wanted: bool,
}

/// What becomes of a table's columns.
#[derive(Default)]
pub struct Plan {
    /// For each role, the columns to try in order.
    roles: [Vec<String>; 6],
    pub fields: FxHashMap<String, Field>,
    /// Every column by its key, for finding dates and identifiers.
    pub by_key: FxHashMap<String, String>,
    pub ids_are_local: bool,
    pub keyword_separators: &'static [char],
}

impl Plan {
    pub fn new(table: &Table, config: &InputConfig, report: &mut FileReport) -> Result<Self, Fault> {
        let columns = columns_of(table)?;
        let export = table.export || columns.iter().any(|column| listed(EXPORT_SIGNS, &column.key));
        let is_ris = columns.iter().any(|column| column.key == "typeofreference");
        let mut planner = Planner { table, config, export, is_ris, plan: Self::default(), report };
        let (dropped, columns): (Vec<_>, Vec<_>) = columns.iter().partition(|column| among(&config.drop, column));
        dropped.iter().for_each(|column| planner.leave_out(column, "as configured"));
        planner.assign_roles(&columns)?;
        planner.assign_fields(&columns);
        planner.plan.by_key = columns.iter().map(|column| (column.key.clone(), column.name.to_owned())).collect();
        Ok(planner.plan)
    }

    pub fn columns(&self, role: Role) -> &[String] {
        &self.roles[role as usize]
    }

    fn has_role(&self, column: &Column) -> bool {
        self.roles.iter().flatten().any(|name| name == column.name)
    }
}

fn is_called(column: &Column, name: &str) -> bool {
    name == column.name || !column.key.is_empty() && column_key(name) == column.key
}

fn among(names: &[String], column: &Column) -> bool {
    names.iter().any(|name| is_called(column, name))
}

/// The columns that have one of `names`, in the order of the names.
fn called<'c, 'a>(columns: &[&'c Column<'a>], names: &str) -> Vec<&'c Column<'a>> {
    names.split(' ').flat_map(|name| columns.iter().filter(move |column| column.key == name).copied()).collect()
}

struct Planner<'a> {
    table: &'a Table,
    config: &'a InputConfig,
    export: bool,
    /// The table holds RIS records, whose `id` is a number in one person's library.
    is_ris: bool,
    plan: Plan,
    report: &'a mut FileReport,
}

impl Planner<'_> {
    fn leave_out(&mut self, column: &Column, why: &'static str) {
        self.report.left_out.entry(why).or_default().push(column.name.to_owned());
    }

    /// What the settings make of a column: a role's name or a field's.
    fn configured(&self, column: &Column) -> Option<&str> {
        self.config.columns.iter().find(|(_, name)| is_called(column, name)).map(|(meaning, _)| meaning.as_str())
    }

    fn is_turned_off(&self, meaning: &str) -> bool {
        self.config.columns.get(meaning).is_some_and(String::is_empty)
    }

    fn assign_roles(&mut self, columns: &[&Column]) -> Result<(), Fault> {
        for role in Role::ALL {
            let configured = self.config.columns.get(role.name());
            let mut chosen: Vec<_> = columns
                .iter()
                .copied()
                .filter(|column| configured.is_some_and(|name| is_called(column, name)))
                .collect();
            if chosen.is_empty() && !self.is_turned_off(role.name()) {
                chosen = self.guess(role, columns);
            }
            self.give(role, &chosen);
        }
        for role in [Role::Abstract, Role::Title] {
            if self.plan.columns(role).is_empty()
                && !self.is_turned_off(role.name())
                && !self.export
                && self.table.bookkeeping.is_empty()
            {
                self.guess_from_values(role, columns);
            }
        }
        if self.plan.columns(Role::Title).is_empty() && self.plan.columns(Role::Abstract).is_empty() {
            let names: Vec<_> = columns.iter().map(|column| format!("\"{}\"", column.name)).collect();
            return Err(Fault::new(format!(
                "no column holds titles or abstracts; those with values are: {}. Name one under [input.columns] in \
                 papersift.toml, as in title = \"Name of talk\"",
                if names.is_empty() { "none".into() } else { some_of(&names, ", ") }
            )));
        }
        Ok(())
    }

    fn give(&mut self, role: Role, chosen: &[&Column]) {
        self.plan.roles[role as usize] = chosen.iter().map(|column| column.name.to_owned()).collect();
        let Some(first) = chosen.first() else { return };
        self.report.columns.push((first.name.to_owned(), role.name().to_owned()));
        for spare in &chosen[1..] {
            self.report.columns.push((spare.name.to_owned(), format!("{} (where missing)", role.name())));
        }
        match role {
            Role::Id if self.configured(first).is_none() => {
                self.plan.ids_are_local = self.is_ris || !listed(role.sure_names(), &first.key);
            }
            Role::Keywords => self.plan.keyword_separators = keyword_separators(first),
            _ => {}
        }
    }

    fn free<'c, 'a>(&self, columns: &[&'c Column<'a>]) -> Vec<&'c Column<'a>> {
        let is_free = |column: &&Column| !self.plan.has_role(column) && self.configured(column).is_none();
        columns.iter().copied().filter(is_free).collect()
    }

    fn guess<'c, 'a>(&self, role: Role, columns: &[&'c Column<'a>]) -> Vec<&'c Column<'a>> {
        let mut free = self.free(columns);
        let is_link = |text: &str| text.starts_with("http") || text.starts_with("www.") || text.starts_with('/');
        if role == Role::Id {
            // Web of Science's ID column holds keywords.
            free.retain(|column| {
                column.share(contacts::is_private) == 0.0 && column.share(|id| id.contains("; ")) < 0.5
            });
        }
        let mut sure = called(&free, role.sure_names());
        if let Some(best) = sure.first() {
            let is_complete = role == Role::Id || best.values.len() == self.table.records.len();
            sure.truncate(if is_complete { 1 } else { usize::MAX });
            return sure;
        }
        free.retain(|column| {
            (column.share(is_link) > 0.5) == (role == Role::Url) && privacy::why_private(column).is_none()
        });
        let has_cue_word = |column: &&Column| {
            words_of(column.name).any(|word| Some(word.as_str()) == role.cue_word())
                && !words_of(column.name).any(|word| listed(MISLEADING_WORDS, &word))
        };
        let cued = free.iter().copied().find(has_cue_word);
        cued.or(called(&free, role.likely_names()).first().copied()).into_iter().collect()
    }

    /// For columns named in a language or a manner that the vocabulary lacks.
    fn guess_from_values(&mut self, role: Role, columns: &[&Column]) {
        let has_title = !self.plan.columns(Role::Title).is_empty();
        let lengths = match role {
            Role::Abstract if has_title => 500..usize::MAX,
            Role::Abstract => 200..usize::MAX,
            _ => 20..250,
        };
        let fits = |column: &&Column| {
            let is_prose =
                |text: &str| lengths.contains(&text.len()) && text.contains(' ') && !names::looks_like_names(text);
            let distinct: std::collections::HashSet<_> = column.sample().collect();
            let is_named = is_known_column(column.name) || listed("tldr note notes comment review", &column.key);
            !is_named
                && privacy::why_private(column).is_none()
                && column.share(is_prose) > 0.7
                && distinct.len() * 10 > column.sample().count() * 9
        };
        // In JSON and the like, a missing title is more often meant than misnamed.
        let is_worth_guessing = self.table.untyped || role == Role::Abstract && !has_title;
        if let Some(column) = self.free(columns).into_iter().find(fits).filter(|_| is_worth_guessing) {
            self.report.notes.push(format!("\"{}\" was taken as the {} for its values", column.name, role.name()));
            self.give(role, &[column]);
        }
    }

    fn assign_fields(&mut self, columns: &[&Column]) {
        let plain_names = self.plain_names(&self.free(columns));
        for column in columns.iter().filter(|column| !self.plan.has_role(column)).collect::<Vec<_>>() {
            let configured = self.configured(column).map(str::to_owned);
            let wanted = configured.is_some() || among(&self.config.keep, column);
            let plain = plain_names.get(column.name).map(|&name| name.to_owned());
            if let Some(why) = self.why_left_out(column, plain.is_some()).filter(|_| !wanted) {
                self.leave_out(column, why);
                continue;
            }
            let name = configured.or(plain).unwrap_or_else(|| one_line(column.name).into_owned());
            let shape = Shape::of(column, &name, self.table.untyped, self.config, &mut self.report.notes);
            self.report.columns.push((column.name.to_owned(), name.clone()));
            self.plan.fields.insert(column.name.to_owned(), Field { name, shape, wanted });
        }
    }

    /// From a column's name to the plain name that it gets.
    fn plain_names<'a>(&self, columns: &[&Column<'a>]) -> FxHashMap<&'a str, &'static str> {
        let is_decision = |text: &str| {
            words_of(text).any(|word| {
                listed("accept accepted reject rejected oral poster spotlight withdraw withdrawn highlight", &word)
            })
        };
        let fits = |column: &&Column| {
            !among(&self.config.keep, column) && (column.key != "status" || column.share(is_decision) > 0.5)
        };
        let guessed = PLAIN_FIELDS.iter().filter(|(plain, _)| !self.config.columns.contains_key(*plain));
        guessed
            .filter(|(plain, _)| columns.iter().all(|column| column.name != *plain))
            .filter_map(|&(plain, names)| Some((called(columns, names).into_iter().find(fits)?.name, plain)))
            .chain(PLAIN_FIELDS.iter().map(|&(plain, _)| (plain, plain)))
            .collect()
    }

    fn why_left_out(&self, column: &Column, is_plain: bool) -> Option<&'static str> {
        if let Some(why) = privacy::why_private(column) {
            return Some(why);
        }
        let is_repeat = [Role::Authors, Role::Keywords].iter().any(|role| listed(role.sure_names(), &column.key));
        let is_replaced = self.config.columns.get(column.name).is_some_and(|name| !name.is_empty());
        let is_bookkeeping = listed(BOOKKEEPING, &column.key)
            || listed(self.table.bookkeeping, &column.key)
            || self.export && !listed(OF_INTEREST, &column.key);
        if is_repeat || is_replaced || Role::ALL.iter().any(|role| role.name() == column.name) {
            Some("another column or a setting takes its place")
        } else if column.name.trim().is_empty() {
            Some("no name")
        } else {
            (is_bookkeeping && !is_plain).then_some("bookkeeping")
        }
    }
}
