//! Lines with their roles to a table: its name, its records, and what is in doubt.

use super::citation::VOTERS;
use super::entries::{self, plain};
use super::sections::Headings;
use super::tagger::lines::{Line, Space};
use super::tagger::{Position, Role};
use crate::input::markup::{excerpt, readable};
use crate::input::policy::decisions::is_named_as_rejected;
use crate::input::table::{Place, Record, Table};
use crate::input::values::links::Work;
use crate::input::words::listed;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub const NO_ENTRY: &str = "not part of a paper's entry";

pub fn sounds_like_list(name: &str) -> bool {
    let words = "papers abstracts list proceedings publications bibliography programme posters";
    name.len() < 80 && (name.to_lowercase().split(' ').any(|word| listed(words, word)) || name.contains("列表"))
}

pub fn has_any(record: &Record, columns: &str) -> bool {
    columns.split(' ').any(|column| record.values.contains_key(column))
}

fn is_heading((line, role): &(&Line, Role)) -> bool {
    *role == Role::Heading || *role == Role::Other && line.level > 0
}

/// A first heading names the list, unless it is the first of its sections.
fn name(lines: &[(&Line, Role)]) -> Option<String> {
    let ((first, _), rest) = lines.split_first().filter(|(first, _)| is_heading(first))?;
    let is_alone = rest.iter().all(|other| !is_heading(other) || other.0.level != first.level);
    let is_name = is_alone || rest.first().is_some_and(is_heading) || sounds_like_list(first.text);
    let has_words = first.text.contains(char::is_alphabetic) && !is_named_as_rejected(first.text);
    (is_name && has_words).then(|| readable(&plain(first.text)))
}

/// Which entries are only remarks: bare titles of a rare shape, among citations or at the ends of a list, and what has
/// neither the link nor the marks of a list of links. `peers` is how many entries start as each does.
fn remarks(records: &[(Record, bool)], firsts: &[&Line], peers: &[usize]) -> Vec<bool> {
    let most_have =
        |columns| records.iter().filter(|(record, _)| has_any(record, columns)).count() * 5 > records.len() * 4;
    let (are_cited, are_linked) = (most_have("authors year abstract"), most_have("url"));
    let is_common = |peers: &usize| *peers > 1 && peers * 15 > records.len();
    let body = peers.iter().position(is_common).unwrap_or(0)..=peers.iter().rposition(is_common).unwrap_or(usize::MAX);
    let mut linked = FxHashMap::<_, usize>::default();
    for (_, line) in records.iter().zip(firsts).filter(|((record, _), _)| has_any(record, "url")) {
        *linked.entry((line.level, line.bullet)).or_default() += 1;
    }
    let is_off = |(at, (record, _)): (usize, &(Record, bool))| {
        let text = |column| record.values.get(column).and_then(|value| value.as_str()).unwrap_or_default();
        let is_unlinked = are_linked && has_any(record, "title") && !has_any(record, "url");
        let is_apart =
            linked.get(&(firsts[at].level, firsts[at].bullet)).is_none_or(|count| count * 10 < records.len());
        let is_dated = has_any(record, "year") && (has_any(record, "url") || !are_linked);
        let is_stray = (!body.contains(&at) || are_cited && peers[at] < 2) && !is_dated;
        let is_bare = !has_any(record, "abstract") && Work::named_by(text("url")).is_none();
        is_unlinked && is_apart && !has_any(record, "year")
            || is_bare && (is_stray || is_unlinked && text("title").split(' ').count() < 3)
    };
    let is_lone_heading = |at: usize| firsts[at].level > 0 && peers[at] < 2 && records[at].0.values.len() == 1;
    // An award or the like, set in below the entry that it is about.
    let is_note = |at: usize| {
        let parent = (0..at).rev().take(4).find(|&above| firsts[above].indent + 1 < firsts[at].indent);
        are_cited
            && !has_any(&records[at].0, "url year abstract")
            && parent.is_some_and(|parent| firsts[parent].bullet > 0 && has_any(&records[parent].0, "authors"))
    };
    let is_remark = |entry @ (at, (record, _)): (usize, &(Record, bool))| {
        records.len() > 2 && is_lone_heading(at)
            || records.len() > 5 && !has_any(record, "authors") && (is_off(entry) || is_note(at))
    };
    records.iter().enumerate().map(is_remark).collect()
}

pub fn table(lines: &[Line], roles: &[(Role, usize)]) -> Table {
    let lines: Vec<_> = lines.iter().zip(roles.iter().map(|role| role.0)).collect();
    let goes_on = |role: &Role| matches!(role, Role::Entry(position, _) if *position != Position::First);
    let blocks = || lines.chunk_by(|_, (_, role)| goes_on(role)).zip(roles.chunk_by(|_, (role, _)| goes_on(role)));
    let entries = blocks().filter(|(block, _)| matches!(block[0].1, Role::Entry(..)));
    let (entries, peers): (Vec<_>, Vec<_>) = entries.map(|(block, roles)| (block, roles[0].1)).unzip();
    let size = entries.len().div_ceil(entries.len().div_ceil(VOTERS).max(1)).max(1);
    let records: Vec<_> = entries.par_chunks(size).flat_map_iter(entries::records).collect();
    let firsts: Vec<_> = entries.iter().map(|block| block[0].0).collect();
    let mut records = remarks(&records, &firsts, &peers).into_iter().zip(records);
    let mut table = Table { name: name(&lines), ..Table::new("a text list", Vec::new()) };
    let (mut headings, mut doubts) = (Headings::default(), Vec::new());
    for (block, roles) in blocks().skip(usize::from(table.name.is_some())) {
        let (line, role) = block[0];
        let record = if matches!(role, Role::Entry(..)) { records.next() } else { None };
        // A line that looks like the start of an entry may be a paper that is lost.
        let lost = block
            .iter()
            .zip(roles)
            .skip(usize::from(record.is_some()))
            .find(|(line, role)| role.1 > 1 && !is_heading(line) && line.0.text.contains(char::is_alphabetic));
        doubts.extend(lost.map(|(line, _)| line.0));
        if let Some((false, (mut record, is_doubtful))) = record {
            doubts.extend((lost.is_none() && (is_doubtful || !has_any(&record, "title abstract"))).then_some(line));
            headings.describe(&mut record);
            table.records.push(record);
        } else if is_heading(&block[0]) || line.level > 0 {
            headings.enter(line);
        } else if line.space != Space::Wrap && !line.text.contains("](#") && !line.text.contains("href=\"#") {
            table.skipped.push((Place::Line(line.number), NO_ENTRY.into()));
        }
    }
    if doubts.len() > 1 && doubts.len() * 10 > table.records.len() {
        let example = |line: &&Line| format!("line {} (\"{}\")", line.number, excerpt(&plain(line.text)));
        let (count, examples) = (doubts.len(), doubts.iter().take(3).map(example).collect::<Vec<_>>().join(", "));
        let remedy = super::pattern::REMEDY;
        table.warnings.push(format!(
            "{count} entries are unlike the rest of the list, and may be misread or left out: {examples}. {remedy}"
        ));
    } else if table.skipped.len() > 3.max(table.records.len() / 4)
        && !table.records.iter().any(|record| has_any(record, "authors abstract url year venue"))
    {
        let (count, remedy) = (table.skipped.len(), super::pattern::REMEDY);
        table.warnings.push(format!(
            "it may be no list of papers: nothing but titles was found, among {count} lines of other text. {remedy}"
        ));
    }
    table
}
