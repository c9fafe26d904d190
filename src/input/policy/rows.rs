//! Which records are published: by the committee's decision, and by the setting `rows`.

use super::{Provenance, RowRule};
use crate::config::InputConfig;
use crate::input::column::Column;
use crate::input::markup::excerpt;
use crate::input::policy::concerns::concern;
use crate::input::policy::decisions::{Decision, DecisionColumn, yes_or_no};
use crate::input::schema::{PLAIN_FIELDS, has_word};
use crate::input::table::{Record, Table, column_key};
use crate::input::values::lists;
use crate::input::words::{counted, listed, some_of};
use serde_json::Value;
use std::collections::BTreeSet;

/// A column that tells of decisions.
struct Source<'a> {
    column: &'a Column<'a>,
    kind: DecisionColumn,
}

impl<'a> Source<'a> {
    fn of(column: &'a Column<'a>, config: &InputConfig) -> Option<Self> {
        let is_configured = config.columns.get("decision").is_some_and(|name| column.is_called(name));
        // One reviewer's "reject" and a declined payment decide nothing.
        let is_other_matter = || {
            concern(column.name).is_some()
                && !has_word(column.name, "pc committee chair chairs final private")
                && !listed("reviewstatus reviewdecision reviewresult reviewoutcome 评审结果", &column.key)
        };
        let kind = if is_configured || column.values.iter().any(|value| value.get("decision").is_some()) {
            DecisionColumn::Decision
        } else {
            DecisionColumn::of(column.name).filter(|_| !is_other_matter())?
        };
        let source = Self { column, kind };
        let is_decision = |text: &str| text.len() < 60 && Decision::of(text) != Decision::Unknown;
        // The outcome of a study may be "graft rejection".
        let is_outcome =
            || column.share(is_decision) > 0.5 && column.sample().any(|text| Decision::of(text) == Decision::Accepted);
        let is_status = has_word(column.name, "status state") && column.sample().any(is_decision);
        (kind != DecisionColumn::Status || is_status || is_outcome()).then_some(source)
    }

    /// A column of any name that holds little else than "accept" and "reject".
    fn by_values(column: &'a Column<'a>) -> Option<Self> {
        let is_bare = |text: &str| text.len() < 30 && has_word(text, "accept accepted reject rejected withdrawn");
        let is_decision = |text: &str| is_bare(text) || text.len() < 30 && has_word(text, "oral poster spotlight talk");
        let is_one_opinion = has_word(column.name, "1 2 3 reviewer");
        (!is_one_opinion && column.sample().any(is_bare) && column.share(is_decision) > 0.7)
            .then_some(Self { column, kind: DecisionColumn::Decision })
    }

    fn text(&self, record: &Record) -> String {
        record.values.get(self.column.name).map(text_of).unwrap_or_default()
    }

    fn decision(&self, record: &Record) -> Decision {
        let text = self.text(record);
        match (self.kind, yes_or_no(&text)) {
            (DecisionColumn::HideFlag, Some(true)) | (DecisionColumn::ShowFlag, Some(false)) => Decision::Rejected,
            (DecisionColumn::HideFlag | DecisionColumn::ShowFlag, _) => Decision::Pending,
            (DecisionColumn::RejectedFlag, answer) if answer == Some(false) || text.trim().is_empty() => {
                Decision::Pending
            }
            (DecisionColumn::RejectedFlag, _) | (_, Some(false)) => Decision::Rejected,
            (_, Some(true)) => Decision::Accepted,
            (_, None) => Decision::of(&excerpt(&text)),
        }
    }
}

fn text_of(value: &Value) -> String {
    match value.get("decision").or(value.get("label")).unwrap_or(value) {
        Value::Bool(answer) => answer.to_string(),
        value => lists::text(value.clone()),
    }
}

/// The column that a name in `rows` means: the file's name for it, else the site's.
pub fn column_for<'a>(name: &str, columns: &'a [Column<'a>], config: &InputConfig) -> Option<&'a Column<'a>> {
    let called = |name: &str| columns.iter().find(|column| column.is_called(name));
    let usual = PLAIN_FIELDS.iter().filter(|(plain, _)| *plain == name).flat_map(|(_, names)| names.split(' '));
    config.columns.get(name).map(String::as_str).into_iter().chain([name]).chain(usual).find_map(called)
}

/// Whether a value, or an item of it, is one of those that `rows` asks for.
pub fn is_chosen(value: Option<&Value>, wanted: &Value) -> bool {
    let texts = |value: &Value| match value {
        Value::Array(items) => items.iter().map(|item| text_of(item).trim().to_lowercase()).collect(),
        value => vec![text_of(value).trim().to_lowercase()],
    };
    let found = texts(value.unwrap_or(&Value::Null));
    texts(wanted).iter().any(|wanted| {
        found.iter().any(|text| wanted.strip_suffix('*').map_or(text == wanted, |start| text.starts_with(start)))
    })
}

/// For each record, why it is not published, if it is not. Rejections make a table confidential.
pub fn refusals(
    table: &Table,
    columns: &[Column],
    provenance: &mut Provenance,
    config: &InputConfig,
    notes: &mut Vec<String>,
    warnings: &mut Vec<String>,
) -> Vec<Option<RowRule>> {
    let mut sources: Vec<_> = columns.iter().filter_map(|column| Source::of(column, config)).collect();
    let has = |source: &Source, decision| table.records.iter().any(|record| source.decision(record) == decision);
    if !sources.iter().any(|source| has(source, Decision::Accepted)) {
        let is_new = |column: &&Column| DecisionColumn::of(column.name).is_none();
        sources.extend(columns.iter().filter(is_new).find_map(Source::by_values));
    }
    sources.sort_by_key(|source| source.kind as u8);
    let is_rejected = |record: &Record, sources: &[Source]| {
        sources.iter().any(|source| source.decision(record) == Decision::Rejected)
    };
    let has_column = |key: &str| columns.iter().any(|column| column.key == key);
    // A list of publications has a status too, but no one there awaits a decision or has a score beside it.
    let is_committees = |source: &&Source| {
        let says = |words| source.column.sample().any(|text| has_word(text, words));
        has(source, Decision::Rejected)
            || says("awaiting undecided decision")
            || has_column("score") && has(source, Decision::Accepted)
            || has_column("tags") && source.column.key == "status" && says("accept accepted")
    };
    if provenance.is_public {
        let count =
            table.records.iter().filter(|record| is_rejected(record, &sources) || has_rejected_venue(record)).count();
        let note = format!(
            "{} rejected or withdrawn, and published as the list is public already; [input.rows] can leave them out",
            counted(count, "paper")
        );
        notes.extend((count > 0).then_some(note));
        sources.clear();
    } else if let Some(source) = sources.iter().find(is_committees) {
        provenance.has_reviews = true;
        provenance.confidential.get_or_insert(format!("\"{}\" holds a committee's decisions", source.column.name));
    }

    let rules: Vec<_> =
        config.rows.iter().filter_map(|(name, wanted)| Some((column_for(name, columns, config)?, wanted))).collect();
    // Who chooses by decision has said which ones are wanted.
    let is_ruled = |source: &Source| rules.iter().any(|(column, _)| column.name == source.column.name);
    let is_overruled = sources.iter().any(|source| is_ruled(source) && source.kind.can_accept());
    sources.retain(|source| !is_ruled(source) && provenance.confidential.is_some());
    let deciding = sources.iter().find(|source| has(source, Decision::Accepted) && !is_overruled);
    let mut unknown = BTreeSet::new();
    let refusal = |record: &Record| {
        if table.rejected && config.sheet.is_none() || is_rejected(record, &sources) {
            return Some(RowRule::Rejected);
        }
        if rules.iter().any(|(column, wanted)| !is_chosen(record.values.get(column.name), wanted)) {
            return Some(RowRule::NotChosen);
        }
        let source = deciding.filter(|source| source.decision(record) != Decision::Accepted)?;
        if source.decision(record) == Decision::Unknown {
            unknown.insert(format!("\"{}\"", excerpt(&source.text(record))));
        }
        Some(RowRule::NotAccepted)
    };
    let refusals: Vec<_> = table.records.iter().map(refusal).collect();

    let remedy = |source: &Source| {
        format!("List the values to publish under [input.rows], as in \"{}\" = [\"Accept*\"]", source.column.name)
    };
    let unsure = sources.iter().find(|source| source.kind.can_accept() && !is_overruled);
    let is_any_published = refusals.contains(&None) && provenance.has_reviews && !provenance.is_public;
    match (deciding, unsure) {
        (Some(source), _) if !unknown.is_empty() => {
            let values = some_of(&Vec::from_iter(unknown), ", ");
            warnings.push(format!(
                "papers with the decision {values} are left out, as it may not mean accepted. {}",
                remedy(source)
            ));
        }
        (None, Some(source)) if is_any_published => {
            warnings
                .push(format!("no paper is marked as accepted, so undecided ones are published. {}", remedy(source)));
        }
        (None, None) if is_any_published && !is_overruled && !provenance.is_export && table.bookkeeping.is_empty() => {
            notes.push("no column gives the decisions, so every submission is published".into());
        }
        _ => {}
    }
    refusals
}

/// OpenReview's venues: "Submitted to ICLR 2026", "ICLR 2026 Conference Withdrawn Submission".
fn has_rejected_venue(record: &Record) -> bool {
    let venues = ["venue", "venueid"].into_iter().filter_map(|name| record.values.get(name)?.as_str());
    venues
        .map(column_key)
        .any(|key| key.starts_with("submittedto") || key.contains("rejected") || key.contains("withdrawn"))
}
