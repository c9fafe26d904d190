//! Finds the papers in nested values, wherever a JSON, YAML or TOML file keeps them.

use super::dialects::of_json;
use super::grid::{self, Row};
use super::openreview;
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::limits;
use crate::input::markup::{excerpt, readable};
use crate::input::policy::concerns::{Concern, concern};
use crate::input::policy::decisions::Decision;
use crate::input::schema::{Role, has_word, names_text};
use crate::input::table::{Place, Record, Table, Values, column_key};
use crate::input::values::{dates, lists};
use crate::input::words::counted;
use crate::input::words::listed;
use serde_json::Value;

/// Members of a paper that hold things with a name or a title, which are not the file's papers.
const PARTS_OF_PAPER: &str = "authors author creators editor editors keywords tags references reference citations \
    affiliations content link links meta metadata venue journal";
/// Members through which a day, a room or a session holds its papers.
const PROGRAMME: &str = "papers talks presentations submissions contributions posters publications items entries \
    events sessions days rooms slots children";
/// Lists that stand beside the papers.
const NOT_PAPERS: &str = "sessions rooms tracks speakers people users authors categories questions fields comments";
/// Members in which APIs wrap each record.
const WRAPPERS: &str = "citingPaper citedPaper paper row _source fields node";

/// The records of a file's documents.
pub fn table(format: &str, documents: Vec<Value>, config: &InputConfig) -> Result<Table, Fault> {
    let mut table = Table::new(format, Vec::new());
    let mut items = Vec::new();
    for document in documents {
        let mut lists = Vec::new();
        gather("", document, &mut lists, &mut table);
        items.extend(chosen(lists, &mut table));
        limits::check_papers(items.len())?;
    }
    if items.len() > 1 && items.iter().all(Value::is_array) {
        let cells = |row: Value| super::dialects::each(Some(&row)).cloned().map(lists::text).collect();
        let rows = (1..).zip(items).map(|(number, row)| Row::new(Place::Record(number), cells(row)));
        return grid::table(format.into(), rows.collect(), &|_| false, config);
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
        Value::Object(mut values) => {
            let wrapper = WRAPPERS.split(' ').find(|name| values.get(*name).is_some_and(is_paper));
            if let Some(Value::Object(mut inner)) =
                wrapper.filter(|_| !values.contains_key("abstract")).and_then(|name| values.shift_remove(name))
            {
                // What stands beside a paper may be its decision. Beside a citation it is of no use.
                let is_beside = |name: &String| wrapper == Some("paper") && !inner.contains_key(name);
                values.retain(|name, _| is_beside(name));
                inner.extend(values);
                values = inner;
            }
            Ok(Record::new(place, values))
        }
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

fn has_text(value: &Value, is_name: impl Fn(&str) -> bool) -> bool {
    let is_text = |member: &Value| member.is_string() || member[0].is_string() || member["value"].is_string();
    let has = |value: &Value| {
        value.as_object().is_some_and(|members| members.iter().any(|(name, member)| is_text(member) && is_name(name)))
    };
    has(value)
        || has(&value["content"])
        || WRAPPERS.split(' ').any(|name| has(&value[name]))
        || value.as_object().and_then(of_json).is_some()
}

fn is_paper(value: &Value) -> bool {
    has_text(value, names_text)
}

/// The first of a list of rows, as the API of Google Sheets gives them.
fn is_header(row: &Value) -> bool {
    let is_title = |cell: &Value| cell.as_str().is_some_and(|name| listed(Role::Title.sure_names(), &column_key(name)));
    row.as_array()
        .is_some_and(|cells| cells.len() > 1 && cells.iter().all(Value::is_string) && cells.iter().any(is_title))
}

/// Whether there are papers below a value: in a list, keyed by id, or deeper in objects.
fn holds_papers(value: &Value) -> bool {
    let leads_to_papers = |item: &Value| is_paper(item) || holds_papers(item);
    match value {
        Value::Array(items) => items.first().is_some_and(is_header) || items.iter().take(100).any(leads_to_papers),
        Value::Object(members) => members.values().take(100).any(leads_to_papers),
        _ => false,
    }
}

/// Collects the lists at and below `value`, each with the name of the member that holds it.
fn gather(name: &str, value: Value, lists: &mut Vec<(String, Vec<Value>)>, table: &mut Table) {
    let is_itself_paper = is_paper(&value);
    let members = match value {
        Value::Array(items) => {
            let mut papers = Vec::new();
            items.into_iter().for_each(|item| unnest(item, None, &mut papers));
            // Publication lists are often grouped by year.
            if let Some(year) = dates::year_in(name).filter(|_| name.len() == 4) {
                for values in papers.iter_mut().filter_map(Value::as_object_mut) {
                    values.entry("year").or_insert(year.into());
                }
            }
            return lists.push((name.into(), papers));
        }
        Value::Object(members) => members,
        other => return lists.push((name.into(), vec![other])),
    };
    if let Some(rows) = data_frame(&members) {
        return lists.push((name.into(), rows));
    }
    let is_holder = |name: &str, member: &Value| {
        !(is_itself_paper && listed(PARTS_OF_PAPER, &column_key(name)))
            && (holds_papers(member) || name == "message" && is_paper(member))
            && (member.is_array() || !is_paper(member) || listed("message conference", name))
    };
    let holders = members.iter().filter(|(name, member)| is_holder(name, member)).count();
    let is_one_paper = is_itself_paper && (members.contains_key("abstract") || of_json(&members).is_some());
    if is_one_paper || holders == 0 && (is_itself_paper || !members.values().any(Value::is_object)) {
        let is_empty_list = !is_itself_paper
            && (members.is_empty() || members.values().any(|member| member == &Value::Array(Vec::new())));
        return lists.push((name.into(), if is_empty_list { Vec::new() } else { vec![members.into()] }));
    }
    if holders == 0 {
        return lists.push((name.into(), keyed_by_id(members)));
    }
    let title = ["name", "title"].iter().find_map(|key| members.get(*key)?.as_str());
    table.name = table.name.take().or(title.map(readable));
    for (inner, member) in members.into_iter().filter(|(name, member)| is_holder(name, member)) {
        // All that is below "rejected" or "reviews" is so too.
        gather(if is_withheld(name) { name } else { &inner }, member, lists, table);
    }
}

fn is_withheld(list: &str) -> bool {
    Decision::of(list) == Decision::Rejected
        || concern(list) == Some(Concern::Committee) && !has_word(list, "papers peer")
}

/// Adds an item of a list, or the papers in it if it is a day or a session.
fn unnest(mut item: Value, session: Option<&Value>, papers: &mut Vec<Value>) {
    let Value::Object(members) = &mut item else { return papers.push(item) };
    let holds = |(name, member): &(&String, &Value)| listed(PROGRAMME, &name.to_lowercase()) && holds_papers(member);
    let is_paper = ["abstract", "authors", "author", "doi"].iter().any(|name| members.contains_key(*name));
    let Some(holder) = members.iter().find(holds).filter(|_| !is_paper).map(|(name, _)| name.clone()) else {
        if let Some(session) = session {
            members.entry("session").or_insert(session.clone());
        }
        return papers.push(item);
    };
    let name = ["title", "name", "session"]
        .iter()
        .find_map(|key| members.get(*key)?.as_str())
        .map(|name| name[..name.floor_char_boundary(300)].into());
    let inner = match members[&holder].take() {
        Value::Object(rooms) => rooms.into_values().collect(),
        items => vec![items],
    };
    for item in inner.into_iter().flat_map(|list| if let Value::Array(items) = list { items } else { vec![list] }) {
        unnest(item, name.as_ref().or(session), papers);
    }
}

/// The items of those lists that are the file's papers.
fn chosen(lists: Vec<(String, Vec<Value>)>, table: &mut Table) -> Vec<Value> {
    let rank = |(name, items): &(String, Vec<Value>)| {
        let has = |is_name: fn(&str) -> bool| items.iter().take(100).any(|item| has_text(item, is_name));
        let is_sure =
            |name: &str| [Role::Title, Role::Abstract].iter().any(|role| listed(role.sure_names(), &column_key(name)));
        (!is_withheld(name), has(|name| name != "name" && names_text(name)), has(is_sure), !listed(NOT_PAPERS, name))
    };
    let best = lists.iter().map(rank).max();
    let mut papers = Vec::new();
    for list in lists {
        if is_withheld(&list.0) {
            table.confidential = true;
            table.notes.push(format!(
                "left out the list \"{}\", of {}, for its name",
                list.0,
                counted(list.1.len(), "record")
            ));
        } else if Some(rank(&list)) == best {
            papers.extend(list.1);
        } else {
            table.notes.push(format!("the list \"{}\" was not read, since another one holds the papers", list.0));
        }
    }
    papers
}

/// The rows of a table as pandas and R write it: by column, or as `columns` and `data`.
fn data_frame(members: &Values) -> Option<Vec<Value>> {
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

fn keyed_by_id(members: Values) -> Vec<Value> {
    let with_id = |(key, mut value): (String, Value)| {
        if let Value::Object(values) = &mut value {
            values.entry("id").or_insert(key.into());
        }
        value
    };
    members.into_iter().map(with_id).collect()
}
