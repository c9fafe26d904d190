//! The verdicts as the builder gives them to JavaScript. `www/build/types.d.ts` describes them.

use super::Report;
use super::file::{FileReport, RowVerdict, UNDECIDED};
use crate::input::policy::{Fate, RowRule, Verdict};
use crate::input::schema::Role;
use crate::input::words::counted;
use serde_json::{Value, json};

fn describe(Verdict { fate, rule }: &Verdict) -> Value {
    let role = fate.as_ref().map(|fate| match fate {
        Fate::Role(role) | Fate::Fallback(role) => role.name(),
        Fate::Subtitle => Role::Title.name(),
        Fate::Field(_) | Fate::Citation | Fate::Slot => "field",
    });
    json!({"role": role, "becomes": fate.as_ref().map(Fate::to_string), "rule": rule,
        "leftOut": fate.is_none().then(|| rule.to_string()), "private": rule.is_for_privacy()})
}

fn columns(file: &FileReport) -> Vec<Value> {
    let mut columns: Vec<_> = file.columns.iter().collect();
    columns.sort_by_key(|column| column.chosen.fate.is_none().then(|| column.chosen.rule.to_string()));
    let described = columns.into_iter().map(|column| {
        let mut all = json!({"file": file.name, "name": column.name, "default": describe(&column.default),
            "exposes": column.exposes, "values": column.values.0, "hasAllValues": column.values.1});
        describe(&column.chosen).as_object().into_iter().flatten().for_each(|(name, value)| all[name] = value.clone());
        all
    });
    described.collect()
}

fn rows(file: &FileReport) -> impl Iterator<Item = Value> {
    let describe = |rule: &Option<RowRule>| rule.as_ref().map(|rule| json!({"rule": rule, "why": rule.to_string()}));
    file.rows.iter().map(move |row| {
        json!({"file": file.name, "place": row.place, "title": row.title, "heldBack": describe(&row.chosen),
            "default": describe(&row.default), "column": row.cause.as_ref().map(|it| &it.0),
            "value": row.cause.as_ref().map(|it| &it.1)})
    })
}

fn doubts(file: &FileReport) -> Vec<Value> {
    let is_let_through = |row: &&RowVerdict| {
        row.chosen.is_none() && matches!(row.default, Some(RowRule::NotAccepted | RowRule::NotUnderstood))
    };
    let undecided = match file.rows.iter().filter(is_let_through).count() {
        _ if file.is_undecided => Some(UNDECIDED.to_owned()),
        0 => None,
        count => Some(format!("{} not marked as accepted would be published", counted(count, "paper"))),
    };
    let undecided = undecided.map(|text| json!({"file": file.name, "kind": "undecided", "text": text}));
    let audited = file.doubts.iter();
    Vec::from_iter(undecided.into_iter().chain(audited.map(|it| {
        json!({"file": file.name, "kind": it.kind, "text": it.to_string(), "place": it.place,
            "percent": it.percent, "examples": it.examples, "isFreeText": it.is_free_text})
    })))
}

impl Report {
    pub fn verdicts(&self) -> Value {
        let files = self.files.iter();
        json!({"columns": Vec::from_iter(files.clone().flat_map(columns)), "rows": Vec::from_iter(files.clone().flat_map(rows)),
 "doubts": Vec::from_iter(files.flat_map(doubts))})
    }
}
