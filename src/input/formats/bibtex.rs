//! BibTeX and BibLaTeX. Each entry is parsed alone, so that a broken one does not cost the rest.

use crate::input::error::Fault;
use crate::input::limits;
use crate::input::markup::{Braces, readable_with};
use crate::input::table::{Place, Record, Table, Values};
use crate::input::values::{lists, names};
use crate::input::words::{list, listed};
use biblatex::{Pair, RawBibliography, RawChunk};
use regex::Regex;
use serde_json::Value;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";

static START: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"@\s*([A-Za-z]+)\s*([{(])").unwrap());
static START_OF_LINE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^[ \t]*@[A-Za-z]+\s*[{(]").unwrap());

/// Whether the text is mostly entries, and does not only cite one, as a Markdown page may.
pub fn is_bibtex(head: &str) -> bool {
    START_OF_LINE.find(head).is_some_and(|first| {
        let before = head[..first.start()].lines().filter(|line| !line.trim_start().starts_with('%'));
        before.map(str::len).sum::<usize>() < 300 && head[first.end()..].contains('=')
    })
}

struct Entry {
    place: Place,
    kind: String,
    key: String,
    fields: Vec<(String, String)>,
}

impl Entry {
    fn get(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|field| field.0 == name).map(|field| field.1.as_str())
    }
}

/// The `@string`s so far.
struct Strings {
    defined: HashMap<String, String>,
    undefined: BTreeSet<String>,
    /// How many more bytes may be copied. Strings that are defined by strings can double at each step.
    budget: usize,
}

impl Strings {
    fn spend(&mut self, bytes: usize, place: Place) -> Result<(), Fault> {
        let too_much = || Fault::at(place, "@string definitions and cross-references expand beyond the limit");
        self.budget = self.budget.checked_sub(bytes).ok_or_else(too_much)?;
        Ok(())
    }

    fn resolve(&mut self, pair: &Pair, place: Place) -> Result<(String, String), Fault> {
        let mut text = String::new();
        for chunk in &pair.value.v {
            let before = text.len();
            match chunk.v {
                RawChunk::Normal(part) => text.push_str(part),
                RawChunk::Abbreviation(name) => {
                    let key = name.to_lowercase();
                    text.push_str(self.defined.get(&key).map_or(name, String::as_str));
                    if !self.defined.contains_key(&key) && !listed(MONTHS, key.get(..3).unwrap_or_default()) {
                        self.undefined.insert(name.to_owned());
                    }
                }
            }
            self.spend(text.len() - before, place)?;
        }
        Ok((pair.key.v.to_lowercase(), text))
    }
}

pub fn parse(text: &str) -> Result<Table, Fault> {
    let mut table = Table {
        format: "BibTeX".into(),
        untyped: true,
        braces: Braces::Group,
        bookkeeping: list("bibtex-bookkeeping"),
        ..Table::default()
    };
    let budget = text.len() * 2 + limits::unpacked_bytes(0);
    let mut strings = Strings { defined: HashMap::new(), undefined: BTreeSet::new(), budget };
    let mut entries = Vec::new();
    for (place, source) in sources(text) {
        let parsed = match RawBibliography::parse(&source) {
            Ok(parsed) => parsed,
            Err(error) => {
                let start = crate::input::markup::excerpt(source.split([',', '\n']).next().unwrap_or_default());
                table.skipped.push((place, format!("the entry {start} is broken: {}", error.kind)));
                continue;
            }
        };
        for pair in &parsed.abbreviations {
            let (name, value) = strings.resolve(pair, place)?;
            strings.defined.insert(name, value);
        }
        for entry in parsed.entries.iter().map(|entry| &entry.v) {
            limits::check_columns(place, entry.fields.len())?;
            let fields = entry.fields.iter().map(|pair| strings.resolve(pair, place)).collect::<Result<_, _>>()?;
            entries.push(Entry { place, kind: entry.kind.v.to_lowercase(), key: entry.key.v.to_owned(), fields });
        }
        limits::check_papers(entries.len())?;
    }
    let by_key: HashMap<_, _> = entries.iter().map(|entry| (entry.key.to_lowercase(), entry)).collect();
    for entry in &entries {
        if listed("xdata set", &entry.kind) {
            table.skipped.push((entry.place, "@XData and @Set entries are not works".into()));
            continue;
        }
        let inherited = inherited(entry, &by_key);
        strings.spend(inherited.iter().map(|field| field.1.len()).sum(), entry.place)?;
        table.records.push(record(entry, inherited));
    }
    if !strings.undefined.is_empty() {
        let names = crate::input::words::some_of(&Vec::from_iter(strings.undefined), ", ");
        table.notes.push(format!("no @string defines these names, so they stand for themselves: {names}"));
    }
    Ok(table)
}

/// The source of each entry. One whose braces do not close ends where a line starts the next.
fn sources(text: &str) -> Vec<(Place, String)> {
    let mut sources = Vec::new();
    let (mut at, mut line, mut limit) = (0, 1, 0);
    while let Some(found) = START.captures_at(text, at) {
        let (start, body) = (found.get_match().start(), found.get_match().end());
        let between = &text[at..start];
        line += between.matches('\n').count();
        if limit < body {
            limit = START_OF_LINE.find_at(text, body).map_or(text.len(), |next| next.start());
        }
        let is_commented_out = between.rsplit('\n').next().is_some_and(|before| before.trim_start().starts_with('%'));
        let length = closing(&text[body..limit], if &found[2] == "(" { b')' } else { b'}' });
        at = length.map_or(limit, |length| body + length + 1);
        if !is_commented_out && !listed("comment preamble", &found[1].to_lowercase()) {
            let content = &text[body..length.map_or(limit, |length| body + length)];
            let content = without_comments(content);
            let end = if length.is_some() { "\n}" } else { "" };
            sources.push((Place::Line(line), format!("@{}{{{}{end}", &found[1], content.join("\n"))));
        }
        line += text[start..at].matches('\n').count();
    }
    sources
}

/// Where `closer` first stands outside braces and quotes.
fn closing(body: &str, closer: u8) -> Option<usize> {
    let (mut depth, mut escaped, mut quoted) = (0, false, false);
    body.bytes().position(|byte| {
        let closes = byte == closer && depth == 0 && !escaped && !quoted;
        match byte {
            _ if escaped => {}
            b'{' => depth += 1,
            b'}' => depth -= 1,
            b'"' if depth == 0 => quoted = !quoted,
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
        closes
    })
}

/// The lines of an entry but those that a `%` comments out. Inside a value it is a per cent sign.
fn without_comments(content: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted) = (0, false);
    let is_kept = |line: &&str| {
        let is_comment = depth <= 0 && !is_quoted && line.trim_start().starts_with('%');
        let mut escaped = false;
        for byte in line.bytes().filter(|_| !is_comment) {
            depth += i32::from(byte == b'{' && !escaped) - i32::from(byte == b'}' && !escaped);
            is_quoted ^= byte == b'"' && depth == 0 && !escaped;
            escaped = byte == b'\\' && !escaped;
        }
        !is_comment
    };
    content.lines().filter(is_kept).collect()
}

/// The fields that come from `xdata` entries, which may name others, and from a `crossref`.
fn inherited<'a>(entry: &'a Entry, by_key: &HashMap<String, &'a Entry>) -> Vec<(&'a str, &'a str)> {
    const MOST_SOURCES: usize = 16;
    let named = |entry: &Entry, field| -> Vec<&Entry> {
        let keys = entry.get(field).unwrap_or_default().split(',').take(MOST_SOURCES);
        keys.filter_map(|key| by_key.get(&key.trim().to_lowercase()).copied()).collect()
    };
    let pairs = |entry: &'a Entry| entry.fields.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let mut fields = Vec::new();
    let mut pending = named(entry, "xdata");
    for _ in 0..MOST_SOURCES {
        let Some(data) = pending.pop() else { break };
        fields.extend(pairs(data));
        pending.extend(named(data, "xdata"));
    }
    for parent in named(entry, "crossref") {
        fields.extend(pairs(parent).filter(|(name, _)| listed(list("bibtex-inherited"), name)));
        fields.extend(parent.get("title").map(|title| ("booktitle", title)));
    }
    fields
}

fn record(entry: &Entry, inherited: Vec<(&str, &str)>) -> Record {
    let mut renamed = Vec::new();
    let own = entry.fields.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let mut values = Values::from_iter([("id".into(), entry.key.clone().into())]);
    let fields: Vec<_> = own.chain(inherited).filter(|(_, text)| !text.trim().is_empty()).collect();
    for &(name, text) in &fields {
        let value = match name {
            "author" => names(text),
            "editor" | "translator" => readable_names(text).into(),
            "url" | "doi" | "pdf" => text.replace("\\url", "").replace(['\\', '{', '}'], "").into(),
            _ if listed(list("bibtex-raw"), name) => text.replace('\n', " ").into(),
            _ => readable_with(text, Braces::Group).into(),
        };
        values.entry(name).or_insert(value);
    }
    // Entry types name the same thing differently, and a collection wants one column for it.
    let stand_ins = [
        ("title", "maintitle booktitle"),
        ("venue", "journal journaltitle booktitle school"),
        ("year", "date"),
        ("area", "primaryclass"),
    ];
    for (name, others) in stand_ins {
        if !values.contains_key(name) {
            let found = others.split(' ').find_map(|other| Some((other, values.shift_remove(other)?)));
            renamed.extend(found.iter().map(|(other, _)| (name, *other)));
            values.extend(found.map(|(_, value)| (name.to_owned(), value)));
        }
    }
    let linked = entry.get("howpublished").and_then(|text| Some(text[text.find("http")?..].trim_end_matches('}')));
    if let Some(url) = linked {
        values.entry("url").or_insert(url.into());
    }
    values.insert("entry type".into(), entry.kind.clone().into());
    Record { renamed, ..Record::new(entry.place, values) }
}

/// Splits at each "and" outside braces.
fn names(list: &str) -> Value {
    let mut names = vec![Vec::new()];
    let mut depth = 0;
    for word in list.split_whitespace() {
        match names.last_mut() {
            Some(name) if depth > 0 || !word.eq_ignore_ascii_case("and") => name.push(word),
            _ => names.push(Vec::new()),
        }
        depth += word.matches('{').count() as isize - word.matches('}').count() as isize;
    }
    match &names[..] {
        // People also write lists with commas or semicolons, which BibTeX would take for one long name.
        [_] if !list.contains('=') && (list.contains(';') || list.matches(',').count() > 2) => list.into(),
        _ => names.iter().map(|name| extended(name.join(" "))).collect(),
    }
}

/// A list of names as one readable text. An organisation keeps the braces that mark it as one.
fn readable_names(list: &str) -> String {
    let readable = |name: &Value| {
        let name = lists::text(name.clone());
        let text = readable_with(&name, Braces::Group);
        if names::is_braced(&name) { format!("{{{text}}}") } else { text }
    };
    crate::input::dialects::each(Some(&names(list))).map(readable).collect::<Vec<_>>().join(" and ")
}

/// BibLaTeX's `family=Berg, given=Jan, prefix=van` as CSL has it. Other names stay as they are.
fn extended(name: String) -> Value {
    if !name.contains("family=") && !name.contains("family =") {
        return name.into();
    }
    let parts = lists::items(&name, &[',']);
    let parts = parts.iter().filter_map(|part| part.trim_matches('"').split_once('='));
    parts
        .map(|(key, text)| (if key.trim() == "prefix" { "non-dropping-particle" } else { key.trim() }, text.trim()))
        .collect()
}
