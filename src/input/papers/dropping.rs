//! The setting `drop`, for what is not a column under its own name: nested values, renamed ones and inferred ones.

use super::{Draft, reference};
use crate::config::InputConfig;
use crate::input::column::Column;
use crate::input::policy::{Rule, Verdict};
use crate::input::report::FileReport;
use crate::input::table::{Record, column_key};
use serde_json::Value;

/// Whether `name` is a run of the steps of a path, as "reviewer" and "review.reviewer" are of `review/reviewer/name`.
pub fn is_in_path(name: &str, path: &str) -> bool {
    let steps = |path: &str| -> Vec<_> {
        let names = path.split(['.', '/']).map(|step| column_key(step.split('[').next().unwrap_or(step)));
        names.filter(|key| !key.is_empty()).collect()
    };
    let wanted = steps(name);
    !wanted.is_empty() && steps(path).windows(wanted.len()).any(|run| run == wanted)
}

/// A table that was flattened has paths for names.
pub fn is_dropped(column: &Column, config: &InputConfig) -> bool {
    column.is_among(&config.drop) || config.drop.iter().any(|name| is_in_path(name, column.name))
}

/// Removes the dropped values from inside records. Returns the columns that lost values under the file's name for them.
pub fn prune(records: &mut [Record], config: &InputConfig, report: &mut FileReport) -> Vec<String> {
    let mut gone = Vec::new();
    if config.drop.is_empty() {
        return gone;
    }
    let mut is_dropped = |path: &str| {
        let names: Vec<_> = config.drop.iter().filter(|name| is_in_path(name, path)).collect();
        for name in &names {
            if report.verdict(name).is_none() {
                report.leave_out(name, Rule::Dropped);
            }
        }
        report.names.extend(names.iter().map(|name| name.to_string()).chain([path.to_owned()]));
        !names.is_empty()
    };
    for record in records.iter_mut() {
        for &(column, _) in record.renamed.iter().filter(|(_, source)| is_dropped(source)) {
            record.values.shift_remove(column);
            gone.extend((!gone.iter().any(|other| other == column)).then(|| column.to_owned()));
        }
        for (column, value) in &mut record.values {
            prune_below(value, column, &mut is_dropped);
        }
    }
    let is_emptied =
        |name: &String| gone.contains(name) && records.iter().all(|record| !record.values.contains_key(name));
    let emptied = report.columns.iter_mut().filter(|column| is_emptied(&column.name));
    emptied.for_each(|column| column.chosen = Verdict::left_out(Rule::Dropped));
    gone
}

fn prune_below(value: &mut Value, path: &str, is_dropped: &mut impl FnMut(&str) -> bool) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| prune_below(item, path, is_dropped)),
        Value::Object(members) => members.retain(|name, member| {
            let path = format!("{path}.{name}");
            prune_below(member, &path, is_dropped);
            !is_dropped(&path)
        }),
        _ => {}
    }
}

/// Takes back what was inferred under a dropped name, such as the year of a date or the link of a DOI.
pub fn forget(draft: &mut Draft, gone: &[String], config: &InputConfig, report: &mut FileReport) {
    for name in gone.iter().chain(&config.drop) {
        let key = column_key(name);
        let is_own = |field: &str| report.published().any(|(_, fate)| fate.to_string() == field);
        let was_there = match key.as_str() {
            "url" => draft.spare_url.take().is_some(),
            _ => !is_own(&key) && draft.paper.fields.shift_remove(&key).is_some(),
        };
        if reference::forget(&mut draft.reference, name) || was_there {
            report.names.insert(name.clone());
        }
    }
}
