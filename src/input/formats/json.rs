//! JSON and JSON Lines: finds the records, wherever a file keeps them.

use super::dialects;
use crate::input::error::Fault;
use crate::input::limits;
use crate::input::markup::{excerpt, readable};
use crate::input::schema::names_text;
use crate::input::table::{Place, Record, Table, Values, column_key};
use crate::input::words::listed;
use rayon::prelude::*;
use regex::{Captures, Regex};
use serde_json::Value;
use std::sync::LazyLock;

pub fn parse(text: &str) -> Result<Table, Fault> {
    let parse = |text: &str| if is_lines(text) { lines(text) } else { document(text) };
    let mut table = parse(text).or_else(|fault| without_nan(text).map_or(Err(fault), |text| parse(&text)))?;
    for record in &table.records {
        limits::check_columns(record.place, record.values.len())?;
    }
    dialects::flatten(&mut table);
    Ok(table)
}

/// Python writes a missing number as `NaN`, which JSON does not have. `None` if the text has no such thing.
fn without_nan(text: &str) -> Option<String> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""(?:[^"\\\n]|\\.)*"|NaN|-?Infinity"#).unwrap());
    let replace = |token: &Captures| if token[0].starts_with('"') { token[0].to_owned() } else { "null".into() };
    (text.contains("NaN") || text.contains("Infinity")).then(|| TOKEN.replace_all(text, replace).into_owned())
}

/// Whether the first line is a value of its own, or the second an object, and more follows.
fn is_lines(text: &str) -> bool {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(2).collect();
    let is_object = |line: &str| line.starts_with('{') && serde_json::from_str::<serde::de::IgnoredAny>(line).is_ok();
    matches!(lines[..], [first, second] if is_object(first.trim()) || first.len() > 1 && first.starts_with('{') && is_object(second))
}

fn lines(text: &str) -> Result<Table, Fault> {
    let lines: Vec<_> =
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).take(limits::PAPERS + 1).collect();
    limits::check_papers(lines.len())?;
    let parse_line = |(number, line): (usize, &str)| {
        let place = Place::Line(number);
        limits::check_record(place, line.len())?;
        // Files that were joined keep their byte order marks.
        let value =
            serde_json::from_str(line.trim_start_matches('\u{feff}')).map_err(|error| syntax(&error, number, line))?;
        record(place, value)
    };
    let records: Vec<_> = lines.into_par_iter().map(parse_line).collect();
    Ok(Table::new("JSON Lines", records.into_iter().collect::<Result<_, _>>()?))
}

fn syntax(error: &serde_json::Error, number: usize, line: &str) -> Fault {
    let message = error.to_string();
    let cause = match message.split(" at line ").next().unwrap_or_default() {
        "recursion limit exceeded" => "values are nested deeper than the limit of 127 levels",
        _ if error.is_eof() => "it ends too soon, as if cut short",
        cause => cause,
    };
    let near = excerpt(&line[line.floor_char_boundary(error.column().saturating_sub(30))..]);
    Fault::at(
        Place::Line(number),
        format!("invalid JSON at column {}: {cause}, near `{}`", error.column(), near.trim()),
    )
}

fn record(place: Place, value: Value) -> Result<Record, Fault> {
    match value {
        Value::Object(values) => Ok(Record { place, values }),
        Value::Null => Ok(Record { place, values: Values::new() }),
        other => {
            let found = excerpt(&other.to_string());
            Err(Fault::at(place, format!("expected a paper such as {{\"title\": \"…\"}}, found {found}")))
        }
    }
}

/// One value, or several one after the other, as `jq` prints them.
fn document(text: &str) -> Result<Table, Fault> {
    let mut table = Table::new("JSON", Vec::new());
    let mut items = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        items.extend(papers_in(
            value.map_err(|error| {
                syntax(&error, error.line(), text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default())
            })?,
            &mut table,
        ));
        limits::check_papers(items.len())?;
    }
    if items.iter().all(|item| item.as_str().is_some_and(|text| text.contains(' '))) {
        let column = if items.iter().all(|item| item.as_str().is_some_and(|text| text.len() < 200)) {
            "title"
        } else {
            "abstract"
        };
        items = items.into_iter().map(|item| Value::from_iter([(column, item)])).collect();
    }
    table.records =
        (1..).zip(items).map(|(number, item)| record(Place::Record(number), item)).collect::<Result<_, _>>()?;
    Ok(table)
}

fn is_paper(value: &Value) -> bool {
    let is_text = |member: &Value| member.is_string() || member[0].is_string() || member["value"].is_string();
    let has_text = |value: &Value| {
        value
            .as_object()
            .is_some_and(|members| members.iter().any(|(name, member)| is_text(member) && names_text(name)))
    };
    has_text(value) || has_text(&value["content"]) || has_text(&value["info"]) || value["data"]["itemType"].is_string()
}

/// Whether there are papers below a value: in a list, keyed by id, or deeper in objects.
fn holds_papers(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().take(100).any(is_paper),
        Value::Object(members) => members.values().take(100).any(|member| is_paper(member) || holds_papers(member)),
        _ => false,
    }
}

/// Members of a paper that hold things with a name or a title, which are not the file's papers.
const PARTS_OF_PAPER: &str = "authors author creators editor editors keywords tags references reference citations \
    affiliations content link links meta metadata venue journal";

fn papers_in(value: Value, table: &mut Table) -> Vec<Value> {
    let is_itself_paper = is_paper(&value);
    let is_holder = |name: &str, member: &Value| {
        !(is_itself_paper && listed(PARTS_OF_PAPER, &column_key(name)))
            && holds_papers(member)
            && (member.is_array() || !is_paper(member) || name == "message")
    };
    let members = match value {
        Value::Array(items) => return items,
        Value::Object(members) => members,
        other => return vec![other],
    };
    let holders = members.iter().filter(|(name, member)| is_holder(name, member)).count();
    if members.contains_key("abstract") && is_itself_paper
        || holders == 0 && (is_itself_paper || !members.values().any(Value::is_object))
    {
        let is_empty_list = !is_itself_paper
            && (members.is_empty() || members.values().any(|member| member == &Value::Array(Vec::new())));
        return if is_empty_list { Vec::new() } else { vec![members.into()] };
    }
    if holders == 0 {
        return keyed_by_id(members);
    }
    let name = ["name", "title"].iter().find_map(|key| members.get(*key)?.as_str());
    table.name = table.name.take().or(name.map(readable));
    let mut papers = Vec::new();
    for (name, member) in members.into_iter().filter(|(name, member)| is_holder(name, member)) {
        // Things that only have a name, such as sessions or people, often stand beside the papers.
        let has_more_than_name =
            |item: &Value| item.as_object().is_some_and(|item| item.keys().any(|key| key != "name" && names_text(key)));
        let found = papers_in(member, table);
        if holders == 1 || found.iter().any(has_more_than_name) {
            papers.extend(found);
        } else {
            table.notes.push(format!("the list \"{name}\" was not read, since it has no titles or abstracts"));
        }
    }
    papers
}

fn keyed_by_id(members: Values) -> Vec<Value> {
    let with_id = |(key, mut value): (String, Value)| {
        if let Value::Object(values) = &mut value {
            values.entry("id").or_insert(key.into());
        }
        value
    };
    members.into_iter().map(with_id).collect()
}
