//! Formats with a tag at the start of each line, such as RIS.

use crate::input::dialects::{Dialect, TAGGED, append, each};
use crate::input::error::Fault;
use crate::input::limits;
use crate::input::table::{Place, Record, Table, Values};
use crate::input::words::listed;
use regex::Regex;
use serde_json::Value;
use std::sync::LazyLock;

struct Matcher {
    dialect: &'static Dialect,
    first_line: Regex,
    tag: Regex,
}

static MATCHERS: LazyLock<Vec<Matcher>> = LazyLock::new(|| {
    let at_start = |pattern: &str| Regex::new(&format!("^{pattern}")).unwrap();
    let matcher = |dialect: &'static Dialect| Matcher {
        dialect,
        first_line: at_start(&dialect.signs[0]),
        tag: at_start(&dialect.signs[1]),
    };
    TAGGED.iter().map(matcher).collect()
});

/// Files that were joined keep their byte order marks.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(|line| line.trim_start_matches('\u{feff}').trim_end()))
        .filter(|(_, line)| !line.is_empty())
}

/// The first dialect that has a first line with a tag on it or below it. Ovid puts its search history before that.
fn matcher(text: &str) -> Option<&'static Matcher> {
    let head: Vec<_> = lines(text).map(|(_, line)| line.trim_start()).take(300).collect();
    let fits = |matcher: &&Matcher| {
        let reach = if matcher.first_line.as_str().starts_with("^<") { head.len() } else { 50 };
        let start = head.iter().take(reach).position(|line| matcher.first_line.is_match(line));
        start.is_some_and(|start| head[start..].iter().take(2).any(|line| matcher.tag.is_match(line)))
    };
    MATCHERS.iter().find(fits)
}

pub fn is_tagged(head: &str) -> bool {
    matcher(head).is_some()
}

/// A record's tags with their lines, in order.
type Entries<'a> = Vec<(&'a str, Vec<&'a str>)>;

pub fn parse(text: &str) -> Result<Table, Fault> {
    let Matcher { dialect, first_line, tag } = matcher(text).unwrap_or(&MATCHERS[0]);
    let mut table = Table { format: dialect.name.clone(), untyped: true, ..Table::default() };
    // Where tags have their two spaces, a wrapped line such as "IL - 6 rose" is not one.
    let is_strict = first_line.is_match("TY  -") && text.contains("TY  -");
    // Where any few words are a tag, only the first line of a record opens one.
    let has_labels = tag.is_match("Search strategy");
    let columns: Vec<_> = dialect.columns().collect();
    let column = |tag: &str| columns.iter().find(|(_, tags)| listed(tags, tag)).map(|column| column.0);
    // PubMed wraps long values. Elsewhere a further line of a list is a further item.
    let is_list = |tag: &str| !dialect.wraps && matches!(column(tag), Some("authors" | "keywords" | "url"));
    let is_indented =
        lines(text).any(|(_, line)| line.starts_with([' ', '\t']) && first_line.is_match(line.trim_start()));
    let (mut open, mut has_ends): (Option<(Place, Entries)>, _) = (None, false);
    let mut close = |open: &mut Option<(Place, Entries)>| {
        table.records.extend(open.take().map(|(place, entries)| Record::new(place, values(&entries, is_list))));
        limits::check_papers(table.records.len())
    };
    for (number, line) in lines(text) {
        let line = if is_indented { line.trim_start() } else { line };
        let found = tag.captures(line).map(|found| found.extract::<1>());
        match found
            .filter(|(whole, [name])| !is_strict || whole.contains("  -") || column(name).is_some() || *name == "ER")
        {
            Some((_, ["ER" | "EF"])) => {
                has_ends = true;
                close(&mut open)?;
            }
            Some((_, ["FN" | "VR"])) if open.is_none() => {}
            Some(_) if open.is_none() && has_labels => {}
            Some((whole, [name])) => {
                if first_line.is_match(line)
                    && open.as_ref().is_some_and(|(_, entries)| entries.iter().any(|entry| entry.0 == name))
                {
                    close(&mut open)?;
                }
                open.get_or_insert((Place::Line(number), Vec::new())).1.push((name, vec![line[whole.len()..].trim()]));
            }
            None if first_line.is_match(line) => {
                close(&mut open)?;
                open = Some((Place::Line(number), Vec::new()));
            }
            // Between records, databases write numbers and notices.
            None => open
                .iter_mut()
                .filter_map(|(_, entries)| entries.last_mut())
                .for_each(|entry| entry.1.push(line.trim())),
        }
    }
    let unfinished = open.as_ref().filter(|_| has_ends).map(|(place, _)| *place);
    close(&mut open)?;
    table.warnings.extend(
        unfinished.map(|place| format!("the last record, from {place}, has no \"ER\", as if the file were cut short")),
    );
    if table.records.is_empty() {
        return Err(Fault::new("it has no RIS record, which would start with \"TY  - \""));
    }
    dialect.apply(&mut table, true);
    table.records.iter_mut().flat_map(|record| &mut record.values).for_each(|(column, value)| join(column, value));
    Ok(table)
}

/// Makes one text of a list, since a line may itself hold several items.
fn join(column: &str, value: &mut Value) {
    let items = each(Some(value)).filter_map(Value::as_str);
    if column == "keywords" {
        // MeSH marks a paper's main topics with a star.
        let items: Vec<_> = items.map(|item| item.replace("/*", "/").trim_start_matches('*').to_owned()).collect();
        *value = (items.join("; ") + if items.len() > 1 { ";" } else { "" }).into();
    } else if column == "authors" || column == "editor" {
        *value = items.collect::<Vec<_>>().join("; ").into();
    }
}

fn values(entries: &Entries, is_list: impl Fn(&str) -> bool) -> Values {
    let mut values = Values::new();
    for (tag, lines) in entries {
        let tag = tag.replace(' ', "_");
        if is_list(&tag) {
            lines.iter().for_each(|&line| append(&mut values, &tag, line.into()));
        } else {
            append(&mut values, &tag, lines.join(" ").into());
        }
    }
    values
}
