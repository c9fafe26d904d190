//! Tables that are kept in nested values: by row under a header, or by column.

use crate::input::schema::{Role, names_text};
use crate::input::table::column_key;
use crate::input::values::lists;
use crate::input::words::listed;
use serde_json::Value;

/// The first of a list of rows, as the API of Google Sheets gives them.
pub fn is_header(row: &Value) -> bool {
    let is_title = |cell: &Value| cell.as_str().is_some_and(|name| listed(Role::Title.sure_names(), &column_key(name)));
    row.as_array()
        .is_some_and(|cells| cells.len() > 1 && cells.iter().all(Value::is_string) && cells.iter().any(is_title))
}

/// The rows of a table as pandas and R write it: by column, or as `columns` and `data`.
pub fn rows(frame: &Value) -> Option<Vec<Value>> {
    let members = frame.as_object()?;
    if let (Some(Value::Array(names)), Some(Value::Array(rows))) = (members.get("columns"), members.get("data")) {
        let row =
            |row: &Value| Some(names.iter().cloned().map(lists::text).zip(row.as_array()?.iter().cloned()).collect());
        return rows.iter().map(row).collect();
    }
    let is_text = |cell: &Value| cell.is_string() || cell.is_null();
    let (_, model) = members.iter().find(|(name, _)| names_text(name))?;
    let rows = match model {
        Value::Array(cells) if cells.iter().all(is_text) => {
            members.values().all(|column| column.as_array().map(Vec::len) == Some(cells.len())).then_some(())?;
            (0..cells.len())
                .map(|row| members.iter().map(|(name, column)| (name, column[row].clone())).collect())
                .collect()
        }
        Value::Object(cells)
            if cells.values().all(is_text) && !cells.keys().any(|key| names_text(key) || key == "value") =>
        {
            members
                .values()
                .all(|column| column.as_object().is_some_and(|column| column.keys().eq(cells.keys())))
                .then_some(())?;
            cells.keys().map(|row| members.iter().map(|(name, column)| (name, column[row].clone())).collect()).collect()
        }
        _ => return None,
    };
    Some(rows)
}
