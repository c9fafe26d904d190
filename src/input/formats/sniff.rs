//! Tells a file's format by its content and its name.

use super::{HEAD_BYTES, bibtex, delimited, pages, tagged};
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::words::{listed, pattern};
use regex::RegexSet;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    Yaml,
    Toml,
    Delimited,
    Workbook,
    Bibtex,
    Tagged,
    Xml,
    Html,
    List,
}

/// Text that would pass for a list of abstracts and is none: how it shows, and what to tell the user.
const UNSUPPORTED: [(&str, &str); 7] = [
    (r"^\{\\rtf", "RTF; save it as plain text"),
    (
        r"(?m)^\\(?:documentclass|begin\{(?:document|thebibliography)\}|bibitem)",
        "LaTeX; give the .bib file in its place",
    ),
    (r"^BEGIN:V(?:CALENDAR|CARD)", "an iCalendar or vCard file; export the programme as JSON, XML or CSV"),
    (r"(?m)^(?:CREATE TABLE|INSERT INTO) ", "SQL; export the table as CSV or JSON"),
    (
        r"^(?://.*\n\s*|/\*(?s:.*?)\*/\s*)+[\[{]|^(?:(?:export|var|let|const|default) )*[\w.]+ ?= ?[\[{]|^export default [\[{]",
        "a script, or JSON with comments; keep only the JSON",
    ),
    (r"^Scopus\s+EXPORT DATE", "Scopus's text for reading; export it as CSV or RIS"),
    (
        r"(?m)(?:^(?:[A-Z][A-Z0-9]  ?-|%[A-Z0-9]|=[0-9]{3} |[A-Z]{2}:) .*\n(?:[ \t].*\n)*){3}",
        "in a tagged format that is not known, or its records lack their first line; export it as RIS",
    ),
];

impl Format {
    /// The format that an extension, or the setting `format`, stands for.
    pub fn named(name: &str) -> Option<Self> {
        let names = [
            (Self::Json, "json jsonl ndjson jsonlines"),
            (Self::Yaml, "yaml yml"),
            (Self::Toml, "toml"),
            (Self::Delimited, "csv tsv tab psv"),
            (Self::Workbook, "xlsx xlsm xls ods"),
            (Self::Bibtex, "bib bibtex biblatex"),
            (Self::Tagged, "ris nbib medline enw ciw ovd"),
            (Self::Xml, "xml atom rss rdf"),
            (Self::Html, "html htm xhtml"),
            (Self::List, "txt text md markdown qmd mdx"),
        ];
        names.into_iter().find(|(_, names)| listed(names, &name.to_lowercase())).map(|(format, _)| format)
    }

    fn by_name(name: &str) -> Option<Self> {
        Self::named(name.to_lowercase().trim_end_matches(".gz").rsplit_once('.')?.1)
    }

    /// Content that is unmistakable wins over the name, since RIS in a `.txt` and CSV in a `.xls` are common.
    pub fn of(name: &str, text: &str, config: &InputConfig) -> Result<Self, Fault> {
        static SIGNS: LazyLock<RegexSet> = LazyLock::new(|| RegexSet::new(UNSUPPORTED.map(|(sign, _)| sign)).unwrap());
        let text = text.trim_start();
        let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
        let markup =
            pattern!(r"^(?:(?:<\?[^>]*>|<!--(?s:.*?)-->)\s*)*<(!?[A-Za-z][\w:.-]*)[\s>](?i:(html))?").captures(head);
        let root = markup.map(|tag| tag.get(2).map_or(&tag[1], |html| html.as_str()).to_lowercase());
        let by_name = Self::by_name(name);
        // Markdown may start with a picture or a centred heading.
        let is_markdown = |root: &str| {
            matches!(by_name, None | Some(Self::List))
                && (name.ends_with(".md") || listed("div p h1 h2 h3 a img b center picture br details ul ol li", root))
        };
        let is_table = || delimited::has_header(head, config);
        let is_yaml = || {
            pattern!(r"(?m)^ *(?:- +)?title: ").is_match(head)
                && pattern!(r"^(?:(?:#.*|---)?\n)*(?:- +[a-z_]+: |[a-z_]+:\n|-\n)").is_match(head)
        };
        // A README ends by saying how to cite it.
        let is_only_cited = || {
            let lines = head.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('%'));
            let in_entries = lines.clone().filter(|line| pattern!(r"^\s*(?:@|\}|[A-Za-z_-]+\s*=)").is_match(line));
            matches!(by_name, None | Some(Self::List))
                && !head.starts_with('@')
                && in_entries.count() * 2 < lines.count()
        };
        let format = match (by_name, root.as_deref()) {
            _ if pattern!(r#"^(?:\{\s*["'}]|\[\s*(?:[{"\]]|\[\s*["\[\]0-9])|[{\[]\s*$)"#).is_match(head) => Self::Json,
            (None | Some(Self::List), _) if config.pattern.is_some() => return Ok(Self::List),
            (Some(Self::Html), _) if pages::is_about_paper(text) => Self::List,
            (Some(Self::Xml), Some("body" | "table")) => Self::Xml,
            (_, Some("table")) if name.ends_with(".md") => Self::List,
            (_, Some("html" | "head" | "meta" | "body" | "table")) | (Some(Self::Html), _) => Self::Html,
            (_, Some(root)) if !is_markdown(root) => Self::Xml,
            (Some(format @ (Self::Yaml | Self::Toml)), _) => format,
            _ if pages::has_front_matter(text) => Self::List,
            (Some(Self::Delimited), _) if is_table() => Self::Delimited,
            _ if tagged::is_tagged(head) => Self::Tagged,
            _ if bibtex::is_bibtex(head) && !is_only_cited() => Self::Bibtex,
            _ if crate::input::lists::has_table(head) => Self::List,
            _ if is_table() => Self::Delimited,
            (None | Some(Self::Workbook | Self::List), _) if delimited::is_tabular(head) => Self::Delimited,
            (None | Some(Self::List), _) if is_yaml() => Self::Yaml,
            (None | Some(Self::Workbook), _) => Self::List,
            (Some(format), _) => format,
        };
        let is_loose = matches!(format, Self::List | Self::Delimited) && by_name != Some(Self::Delimited)
            || head.starts_with("{\\rtf");
        match is_loose.then(|| SIGNS.matches(head).iter().next()).flatten() {
            Some(index) if !pages::has_front_matter(text) => Err(Fault::no_list(format!(
                "it is {}. To read it as a text list, set format = \"txt\" under [input]",
                UNSUPPORTED[index].1
            ))),
            _ => Ok(format),
        }
    }
}

/// Whether a file in a folder is worth opening. TOML there is nearly always some program's settings.
pub fn has_known_extension(name: &str) -> bool {
    Format::by_name(name).is_some_and(|format| format != Format::Toml)
}

/// Whether most files of its format are something else than papers.
pub fn is_seldom_a_list(name: &str) -> bool {
    matches!(Format::by_name(name), Some(Format::Yaml | Format::Html))
}
