//! Which rows are published. They fail closed: where a column decides, only a yes goes out.

use super::decider::Decider;
use super::decisions::{Answer, Question};
use super::{Provenance, RowRule};
use crate::config::InputConfig;
use crate::input::column::{Column, items_of};
use crate::input::markup::excerpt;
use crate::input::schema::PLAIN_FIELDS;
use crate::input::table::{Record, Table, column_key};
use crate::input::words::{counted, some_of};
use serde_json::Value;
use std::collections::BTreeMap;

/// The verdicts on a table's rows.
#[derive(Default)]
pub struct Rows {
    /// For each record, why it is held back, if it is.
    pub held: Vec<Option<RowRule>>,
    /// By the index of a record, the column that holds it back and its value there.
    pub causes: BTreeMap<usize, (String, String)>,
    /// A column, or the owner, has said yes to the others.
    pub are_decided: bool,
    /// A column's name says that it decides.
    pub has_decisions: bool,
    /// They are a review system's submissions, and nothing tells which were accepted.
    pub are_undecided: bool,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

/// The column that a name in `rows` means: the file's name for it, else the site's.
pub fn column_for<'a>(name: &str, columns: &'a [Column<'a>], config: &InputConfig) -> Option<&'a Column<'a>> {
    let called = |name: &str| columns.iter().find(|column| column.is_called(name));
    let usual = PLAIN_FIELDS.iter().filter(|(plain, _)| *plain == name).flat_map(|(_, names)| names.split(' '));
    config.columns.get(name).map(String::as_str).into_iter().chain([name]).chain(usual).find_map(called)
}

/// Whether a value, or an item of it, is one of those that `rows` asks for.
pub fn is_chosen(value: Option<&Value>, wanted: &Value) -> bool {
    let texts = |value| Vec::from_iter(items_of(value).iter().map(|text| text.to_lowercase()));
    let found = texts(value.unwrap_or(&Value::Null));
    texts(wanted).iter().any(|wanted| {
        found.iter().any(|text| wanted.strip_suffix('*').map_or(text == wanted, |start| text.starts_with(start)))
    })
}

/// A committee's decisions also make the table confidential.
pub fn judge(table: &Table, columns: &[Column], from: &mut Provenance, config: &InputConfig) -> Rows {
    let mut rows = Rows::default();
    // A column decides even if nothing is entered in it yet.
    let empty = table.header.iter().filter(|name| columns.iter().all(|column| column.name != *name));
    let empty = Vec::from_iter(empty.map(|name| Column::empty(name, table)));
    let mut deciders = deciders(table, columns.iter().chain(&empty), from, config);
    if from.is_public {
        rows.notes
            .extend(note_of_rejected(table, &Vec::from_iter(deciders.extract_if(.., |it| it.question.can_accept()))));
    } else if let Some(decider) = deciders.iter().find(|decider| is_committees(decider, table, columns, from)) {
        from.has_reviews = true;
        from.confidential.get_or_insert(format!("\"{}\" holds a committee's decisions", decider.column.name));
    }

    let column_for = |name| column_for(name, columns, config).or_else(|| column_for(name, &empty, config));
    let chosen = Vec::from_iter(config.rows.iter().filter_map(|(name, wanted)| Some((column_for(name)?.name, wanted))));
    // Who chooses by a column has said which of its values are wanted.
    let is_chosen_by = |decider: &mut Decider| chosen.iter().any(|(column, _)| *column == decider.column.name);
    let is_overruled =
        deciders.extract_if(.., is_chosen_by).filter(|it| it.is_closed && it.question.can_accept()).count() > 0;
    deciders.iter_mut().filter(|it| is_overruled && it.question.can_accept()).for_each(|it| it.is_closed = false);
    rows.are_decided = is_overruled || deciders.iter().any(|it| it.is_closed && it.question.can_accept());
    rows.has_decisions = is_overruled || deciders.iter().any(|it| it.question != Question::Unnamed);

    let says_no = |record| deciders.iter().any(|it| it.hold(record).is_some_and(|rule| rule.is_a_no()));
    if table.rejected || table.may_be_rejected && !is_overruled && !table.records.iter().any(says_no) {
        rows.held = vec![Some(RowRule::Rejected); table.records.len()];
    } else {
        rows.hold(table, &deciders, &chosen, from);
    }
    let is_settled = |it: &&Decider| [&config.keep, &config.drop].iter().any(|names| it.column.is_among(names));
    let open = deciders.iter().filter(|it| it.is_open_question(from) && rows.held.contains(&None) && !is_settled(it));
    rows.warnings.extend(open.map(|it| {
        let name = it.column.name;
        format!(
            "\"{name}\" holds yes and no, and its rows are published either way. If it says which may be, choose them \
             under [input.rows], as in \"{name}\" = \"yes\"; if not, \"{name}\" = \"*\" says so"
        )
    }));
    rows.are_undecided =
        from.has_reviews && !rows.are_decided && !from.is_public && !from.is_bibliography && rows.held.contains(&None);
    rows
}

impl Rows {
    /// Asks the deciders and the owner's choices of each row, and warns of those that are held back on a doubt.
    fn hold(&mut self, table: &Table, deciders: &[Decider], chosen: &[(&str, &Value)], from: &Provenance) {
        let mut doubts = vec![BTreeMap::<String, usize>::new(); deciders.len()];
        let hold = |(at, record): (usize, &Record)| {
            let holds = deciders.iter().enumerate().filter_map(|(index, decider)| Some((decider.hold(record)?, index)));
            let first = holds.min_by_key(|(rule, _)| !rule.is_a_no());
            let is_unwanted = chosen.iter().any(|(column, wanted)| !is_chosen(record.values.get(*column), wanted));
            if is_unwanted && !first.as_ref().is_some_and(|(rule, _)| rule.is_a_no()) {
                return Some(RowRule::NotChosen);
            }
            let (rule, index) = first?;
            let (decider, text) = (&deciders[index], deciders[index].text(record));
            let is_a_guess = !decider.is_sure && !decider.question.can_accept();
            let is_odd_gap = text.is_empty() && !from.has_reviews && decider.question.can_accept();
            if rule == RowRule::NotUnderstood || is_a_guess || is_odd_gap || !rule.is_a_no() && !decider.says_yes() {
                *doubts[index].entry(excerpt(&text)).or_default() += 1;
            }
            self.causes.insert(at, (decider.column.name.to_owned(), text));
            Some(rule)
        };
        self.held = table.records.iter().enumerate().map(hold).collect();
        let doubts = deciders.iter().zip(doubts).filter(|(_, values)| !values.is_empty());
        self.warnings.extend(doubts.map(|(decider, values)| doubt(decider, &values)));
    }
}

/// `values` are those that held rows back, each with how many.
fn doubt(decider: &Decider, values: &BTreeMap<String, usize>) -> String {
    let (name, count) = (decider.column.name, counted(values.values().sum(), "paper"));
    let values: Vec<_> = values.iter().map(|(text, count)| format!("\"{text}\" ({count})")).collect();
    let is_none = !decider.says_yes() && decider.question.can_accept();
    format!(
        "{}held back {count} whose \"{name}\" is not known to allow publishing: {}. List the values to publish \
         under [input.rows], as in \"{name}\" = [\"Accept*\"], or \"*\" for all",
        if is_none { "no paper is marked as accepted, so " } else { "" },
        some_of(&values, ", ")
    )
}

/// For a list that is public with its rejected papers.
fn note_of_rejected(table: &Table, deciders: &[Decider]) -> Option<String> {
    let is_rejected = |record: &&Record| {
        deciders.iter().any(|it| it.hold(record) == Some(RowRule::Rejected)) || has_rejected_venue(record)
    };
    let count = Some(table.records.iter().filter(is_rejected).count()).filter(|&count| count > 0)?;
    let why = "and published as the list is public already; [input.rows] can leave them out";
    Some(format!("{} rejected or withdrawn, {why}", counted(count, "paper")))
}

/// Of the columns that can accept a paper, the weightiest must. The others can still say no.
fn deciders<'a>(
    table: &Table,
    columns: impl Iterator<Item = &'a Column<'a>>,
    from: &Provenance,
    config: &InputConfig,
) -> Vec<Decider<'a>> {
    let mut all: Vec<_> = columns.filter_map(|column| Decider::of(column, table, from, config)).collect();
    all.sort_by_key(|it| (!it.question.can_accept(), !it.is_closed, !it.says_yes(), it.question));
    let Some(first) = all.first().filter(|it| it.is_closed && it.question.can_accept()) else { return all };
    let (name, weight) = (first.column.name, first.question);
    for other in all.iter_mut().filter(|it| it.question.can_accept() && it.column.name != name) {
        // "Status: Confirmed" is no acceptance where a column of decisions stands beside it.
        other.is_closed &= other.question <= weight && other.question != Question::Unnamed;
    }
    // The committee has weighed its reviewers' views.
    all.retain(|it| it.question != Question::Unnamed || weight == Question::Unnamed || !it.says(&[Answer::Rejected]));
    all
}

fn is_committees(decider: &Decider, table: &Table, columns: &[Column], from: &Provenance) -> bool {
    let has_column = |key: &str| columns.iter().any(|column| column.key == key);
    let is_named = decider.question != Question::Unnamed && !from.is_bibliography;
    let counts = match decider.question {
        Question::Show | Question::Hide => table.untyped && is_named,
        _ => decider.is_closed || is_named || decider.says(&[Answer::Rejected]),
    };
    let holds = |record| decider.hold(record).is_some_and(|rule| rule.is_a_no() || !decider.text(record).is_empty());
    let is_scored = has_column("score") || has_column("tags") && decider.says(&[Answer::Accepted]);
    counts && (table.records.iter().any(holds) || is_scored && decider.is_closed && decider.question.can_accept())
}

/// OpenReview's venues: "Submitted to ICLR 2026", "ICLR 2026 Conference Withdrawn Submission".
fn has_rejected_venue(record: &Record) -> bool {
    let venues = ["venue", "venueid"].into_iter().filter_map(|name| record.values.get(name)?.as_str());
    venues
        .map(column_key)
        .any(|key| key.starts_with("submittedto") || key.contains("rejected") || key.contains("withdrawn"))
}
