//! Formats with a tag at the start of each line: RIS, PubMed's, Web of Science's and EndNote's.

use crate::input::error::Fault;
use crate::input::limits;
use crate::input::table::{Place, Record, Table, Values};
use crate::input::words::listed;
use regex::Regex;
use serde_json::Value;
use std::sync::LazyLock;

pub struct Dialect {
    name: &'static str,
    /// Matches the line that starts a record.
    first_line: &'static str,
    /// Matches the tag at the start of a line, and what parts it from the value.
    tag: &'static str,
    /// Each column, and its tags in order of preference. Other tags are columns under their own names.
    columns: &'static [(&'static str, &'static str)],
}

const RIS: Dialect = Dialect {
    name: "RIS",
    first_line: r"TY\s{1,3}[-–]",
    tag: r"([A-Z][A-Z0-9])\s{1,3}[-–]\s?",
    columns: &[
        ("reference id", "ID"),
        ("title", "TI T1 CT BT"),
        ("abstract", "AB N2"),
        ("authors", "AU A1"),
        ("keywords", "KW K1"),
        ("url", "UR LK L2"),
        ("venue", "T2 JF JO JA J2"),
        ("year", "PY Y1 DA"),
        ("doi", "DO DI"),
        ("type", "TY"),
        ("volume", "VL"),
        ("issue", "IS"),
        ("pages", "SP"),
        ("last page", "EP"),
        ("publisher", "PB"),
        ("language", "LA"),
        ("address", "AD"),
        ("attachment", "L1 L4"),
        ("notes", "N1"),
    ],
};

const MEDLINE: Dialect = Dialect {
    name: "PubMed's format",
    first_line: "PMID- ",
    tag: r"([A-Z]{2,4}) {0,2}- ",
    columns: &[
        ("title", "TI BTI"),
        ("abstract", "AB OAB"),
        ("authors", "FAU AU CN"),
        ("keywords", "OT MH"),
        ("venue", "JT TA"),
        ("year", "DP"),
        ("doi", "AID LID"),
        ("pmid", "PMID"),
        ("volume", "VI"),
        ("issue", "IP"),
        ("pages", "PG"),
        ("language", "LA"),
        ("address", "AD"),
    ],
};

pub const WEB_OF_SCIENCE: Dialect = Dialect {
    name: "Web of Science's format",
    first_line: r"PT [A-Z]$",
    tag: r"([A-Z][A-Z0-9])(?: |$)",
    columns: &[
        ("title", "TI"),
        ("abstract", "AB"),
        ("author full names", "AF"),
        ("authors", "AU"),
        ("author keywords", "DE"),
        ("keywords plus", "ID"),
        ("venue", "SO"),
        ("year", "PY"),
        ("doi", "DI"),
        ("pmid", "PM"),
        ("type", "DT"),
        ("volume", "VL"),
        ("issue", "IS"),
        ("language", "LA"),
        ("citations", "TC"),
        ("address", "C1 RP"),
        ("email", "EM"),
    ],
};

const ENDNOTE: Dialect = Dialect {
    name: "EndNote's format",
    first_line: "%0 ",
    tag: r"(%[!-~])(?: |$)",
    columns: &[
        ("title", "%T"),
        ("abstract", "%X"),
        ("authors", "%A"),
        ("keywords", "%K"),
        ("url", "%U"),
        ("venue", "%J %B %S"),
        ("year", "%D"),
        ("doi", "%R"),
        ("type", "%0"),
        ("volume", "%V"),
        ("issue", "%N"),
        ("pages", "%P"),
        ("publisher", "%I"),
        ("address", "%+ %C"),
    ],
};

/// The usual values of RIS's `TY`, in words.
const TYPES: [(&str, &str); 6] = [
    ("JOUR EJOUR", "Journal article"),
    ("CONF CPAPER", "Conference paper"),
    ("BOOK EBOOK", "Book"),
    ("CHAP ECHAP", "Book chapter"),
    ("THES", "Thesis"),
    ("RPRT", "Report"),
];

struct Matcher {
    dialect: &'static Dialect,
    first_line: Regex,
    tag: Regex,
}

static MATCHERS: LazyLock<[Matcher; 4]> = LazyLock::new(|| {
    let at_start = |pattern| Regex::new(&format!("^{pattern}")).unwrap();
    [&RIS, &MEDLINE, &WEB_OF_SCIENCE, &ENDNOTE].map(|dialect| Matcher {
        dialect,
        first_line: at_start(dialect.first_line),
        tag: at_start(dialect.tag),
    })
});

/// Files that were joined keep their byte order marks.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.trim_start_matches('\u{feff}').trim_end())
}

fn matcher(text: &str) -> Option<&'static Matcher> {
    lines(text).take(50).find_map(|line| MATCHERS.iter().find(|matcher| matcher.first_line.is_match(line.trim_start())))
}

pub fn is_tagged(head: &str) -> bool {
    matcher(head).is_some()
}

/// A record's tags with their lines, in order.
type Entries<'a> = Vec<(&'a str, Vec<&'a str>)>;

pub fn parse(text: &str) -> Result<Table, Fault> {
    let Matcher { dialect, first_line, tag } = matcher(text).unwrap_or(&MATCHERS[0]);
    let mut table = Table { format: dialect.name.into(), export: true, untyped: true, ..Table::default() };
    // Where tags have their two spaces, a wrapped line such as "IL - 6 rose" is not one.
    let is_strict = dialect.name == RIS.name && text.contains("TY  -");
    let is_indented = lines(text).any(|line| line.starts_with([' ', '\t']) && first_line.is_match(line.trim_start()));
    let mut open: Option<(Place, Entries)> = None;
    let mut close = |open: &mut Option<(Place, Entries)>| {
        table.records.extend(open.take().map(|(place, entries)| Record { place, values: dialect.values(&entries) }));
        limits::check_papers(table.records.len())
    };
    for (number, line) in (1..).zip(lines(text)).filter(|(_, line)| !line.is_empty()) {
        let line = if is_indented { line.trim_start() } else { line };
        let found = tag.captures(line).map(|found| found.extract::<1>());
        match found.filter(|(whole, [name])| {
            !is_strict || whole.contains("  -") || dialect.column(name) != *name || *name == "ER"
        }) {
            Some((_, ["ER" | "EF"])) => close(&mut open)?,
            Some((_, ["FN" | "VR"])) if open.is_none() => {}
            Some((whole, [name])) => {
                if first_line.is_match(line)
                    && open.as_ref().is_some_and(|(_, entries)| entries.iter().any(|entry| entry.0 == name))
                {
                    close(&mut open)?;
                }
                open.get_or_insert((Place::Line(number), Vec::new())).1.push((name, vec![line[whole.len()..].trim()]));
            }
            // Between records, databases write numbers and notices.
            None => open
                .iter_mut()
                .filter_map(|(_, entries)| entries.last_mut())
                .for_each(|entry| entry.1.push(line.trim())),
        }
    }
    close(&mut open)?;
    if table.records.is_empty() {
        return Err(Fault::new("it has no RIS record, which would start with \"TY  - \""));
    }
    Ok(table)
}

impl Dialect {
    /// The column that a tag fills.
    pub fn column<'a>(&self, tag: &'a str) -> &'a str {
        self.columns.iter().find(|(_, tags)| listed(tags, tag)).map_or(tag, |(column, _)| column)
    }

    fn values(&self, entries: &Entries) -> Values {
        let mut values = Values::new();
        for (column, tags) in self.columns {
            let of_tag = |tag: &str| -> Vec<&[&str]> {
                let is_filled = |lines: &&[&str]| lines.iter().any(|line| !line.is_empty());
                entries.iter().filter(|entry| entry.0 == tag).map(|entry| &entry.1[..]).filter(is_filled).collect()
            };
            if let Some(found) = tags.split(' ').map(of_tag).find(|found| !found.is_empty()) {
                values.insert((*column).into(), self.value(column, &found));
            }
        }
        for (tag, lines) in entries.iter().filter(|(tag, _)| self.column(tag) == *tag) {
            values.entry(*tag).or_insert_with(|| lines.join(" ").into());
        }
        if let (Some(Value::String(last)), Some(Value::String(first))) =
            (values.shift_remove("last page"), values.get_mut("pages"))
        {
            first.extend(["–", &last]);
        }
        values
    }

    /// `found` has the lines of each occurrence of one tag.
    fn value(&self, column: &str, found: &[&[&str]]) -> Value {
        let joined = || found.iter().map(|lines| lines.join(" "));
        // PubMed wraps long values. Elsewhere a further line of a list is a further item.
        let is_wrapped = self.name == MEDLINE.name;
        let items = || {
            if is_wrapped {
                joined().collect()
            } else {
                found.concat().into_iter().map(String::from).collect::<Vec<_>>()
            }
        };
        match column {
            "authors" | "author full names" => items().join("; ").into(),
            "keywords" => {
                // MeSH marks a paper's main topics with a star.
                let keywords: Vec<_> =
                    items().iter().map(|item| item.replace("/*", "/").trim_start_matches('*').to_owned()).collect();
                if keywords.len() == 1 { keywords.concat().into() } else { (keywords.join("; ") + ";").into() }
            }
            "url" => items().into(),
            "abstract" | "notes" => joined().collect::<Vec<_>>().join(" ").into(),
            "doi" => joined().find(|text| text.contains("10.") && !text.ends_with("[pii]")).into(),
            "type" => {
                TYPES.iter().find(|(codes, _)| listed(codes, found[0][0])).map_or(found[0][0], |(_, name)| name).into()
            }
            _ => joined().next().into(),
        }
    }
}
