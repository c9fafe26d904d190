//! The records in nested values, wherever a JSON, YAML, TOML or XML file keeps them.

mod frames;
mod references;
mod search;

use super::openreview;
use crate::config::InputConfig;
use crate::input::dialects::of_json;
use crate::input::error::Fault;
use crate::input::grid::{self, Row};
use crate::input::limits;
use crate::input::markup::excerpt;
use crate::input::policy::concerns::concern;
use crate::input::table::{Place, Record, Table, Values, column_key};
use crate::input::values::lists;
use crate::input::words::{list, listed};
use search::{Likeness, likeness};
use serde_json::Value;

/// The papers of a file's documents. Rejected ones make a table of their own, so that their no holds in other lists too.
pub fn tables(format: &str, documents: Vec<Value>, config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let (mut table, mut items, mut rejected) = (Table::new(format, Vec::new()), Vec::new(), Vec::new());
    for mut document in documents {
        references::resolve(&mut document);
        let [papers, others] = search::papers(document, &mut table);
        items.extend(papers);
        rejected.extend(others);
        limits::check_papers(items.len() + rejected.len())?;
    }
    let refused =
        filled(Table::new(format, Vec::new()), rejected, config).ok().filter(|table| !table.records.is_empty());
    let refused = refused.map(|table| Table { rejected: true, confidential: true, public: false, ..table });
    Ok([filled(table, items, config)?].into_iter().chain(refused).collect())
}

fn filled(mut table: Table, mut items: Vec<Value>, config: &InputConfig) -> Result<Table, Fault> {
    if items.len() > 1 && items.iter().all(Value::is_array) {
        let cells = |row: Value| crate::input::dialects::each(Some(&row)).cloned().map(lists::text).collect();
        let rows = (1..).zip(items).map(|(number, row)| Row::new(Place::Record(number), cells(row)));
        return grid::table(table.format, rows.collect(), &|_| false, config);
    }
    if items.iter().all(|item| item.as_str().is_some_and(|text| text.contains(' '))) {
        let are_short = items.iter().all(|item| item.as_str().is_some_and(|text| text.len() < 200));
        items = items
            .into_iter()
            .map(|item| Value::from_iter([(if are_short { "title" } else { "abstract" }, item)]))
            .collect();
    }
    table.records =
        (1..).zip(items).map(|(number, item)| record(Place::Record(number), item)).collect::<Result<_, _>>()?;
    Ok(flattened(table))
}

pub fn record(place: Place, value: Value) -> Result<Record, Fault> {
    match value {
        Value::Object(values) => Ok(Record::new(place, unwrapped(values))),
        Value::Null => Ok(Record::new(place, Values::new())),
        other => {
            let mut fault = Fault::at(
                place,
                format!("expected a paper such as {{\"title\": \"…\"}}, found {}", excerpt(&other.to_string())),
            );
            fault.is_no_list = place == Place::Record(1);
            Err(fault)
        }
    }
}

/// The records in plain columns, if they are in a service's dialect.
pub fn flattened(mut table: Table) -> Table {
    let head = &table.records[..table.records.len().min(20)];
    if head.iter().any(|record| openreview::is_note(&record.values)) {
        openreview::flatten(&mut table);
    } else if let Some(dialect) = head.iter().find_map(|record| of_json(&record.values)) {
        table.format = format!("{} ({})", dialect.name, table.format).replace("CSL-JSON (JSON)", "CSL-JSON");
        dialect.apply(&mut table, true);
    }
    table
}

/// A record whose title is one level down, with the members of that level as its own.
fn unwrapped(mut values: Values) -> Values {
    let is_wrapper = |name: &str| listed(list("wrappers"), name);
    if values.contains_key("abstract") || values.contains_key("title") && !values.contains_key("paper") {
        return values;
    }
    let whole = Value::Object(std::mem::take(&mut values));
    let lacks_title = || {
        let is_known = whole.as_object().is_some_and(|values| of_json(values).is_some() || openreview::is_note(values));
        !is_known && likeness(&whole, false) == Likeness::None
    };
    let holds_title = |(name, member): &(&String, &Value)| match likeness(member, false) {
        Likeness::None => false,
        own => {
            is_wrapper(name)
                || own > Likeness::Faint
                    && concern(name).is_none()
                    && !listed("session venue journal", &column_key(name))
                    && lacks_title()
        }
    };
    let wrapper = whole.as_object().into_iter().flatten().find(holds_title).map(|(name, _)| name.clone());
    let Value::Object(mut values) = whole else { return values };
    let Some(Value::Object(mut inner)) = wrapper.as_ref().and_then(|name| values.shift_remove(name)) else {
        return values;
    };
    // What stands beside a paper may be its decision. Beside a citation or a search hit it is of no use.
    let keeps_rest = wrapper.is_some_and(|name| name == "paper" || !is_wrapper(&name));
    values.retain(|name, _| keeps_rest && !inner.contains_key(name));
    inner.extend(values);
    inner
}
