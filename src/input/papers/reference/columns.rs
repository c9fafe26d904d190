//! Which columns of a table fill which of CSL's variables, and the reading of them.

use super::types;
use crate::input::papers::plan::Plan;
use crate::input::policy::{Fate, Rule, Verdict};
use crate::input::report::FileReport;
use crate::input::schema::{DATES, PLAIN_FIELDS, Role};
use crate::input::table::{Values, is_blank};
use crate::input::values::links::Work;
use crate::input::values::{contacts, dates, lists, names};
use crate::input::words::{listed, pattern};
use crate::paper::Reference;
use serde_json::{Value, json};

/// Each variable with the keys of its columns, best first: those of any table, and those of a bibliography alone.
/// In a programme, a "number" is no issue and a "location" no publisher's.
const VARIABLES: [(&str, &str, &str); 23] = [
    ("type", "entrytype type documenttype itemtype publicationtype typeofreference referencetype", "contenttype pt"),
    ("citation-key", "citationkey citekey bibkey", "referenceid"),
    ("editor", "editors", "editor secondaryauthors fed"),
    ("translator", "", "translator"),
    ("container-title", "", "booktitle"),
    ("collection-title", "", "series collectiontitle seriestitle t3"),
    ("volume", "volume", "vl"),
    ("issue", "issue", "is"),
    ("number", "", "number"),
    ("page", "pages", "page startpage pagestart bp articlenumber articleno artno c7"),
    ("last page", "", "endpage pageend ep"),
    ("edition", "edition", "et"),
    ("chapter-number", "", "chapter chapternumber"),
    ("publisher", "publisher", "pu"),
    ("institution", "", "school institution organization university howpublished"),
    ("publisher-place", "", "publisherplace placepublished place location cy pp pi"),
    ("genre", "", "genre thesistype"),
    ("ISBN", "isbn", "sn bn"),
    ("ISSN", "issn", "sn is"),
    ("PMID", "pmid pubmedid", ""),
    ("archive_location", "arxiv arxivid eprint", ""),
    // EndNote's RIS has a date without its year.
    ("month", "month", "pd issued"),
    ("day", "", "day"),
];

/// The columns that a table's references are read from.
pub struct Sources {
    columns: Vec<(&'static str, String)>,
    is_bibtex: bool,
    is_csl: bool,
    /// The column of venues is named for journals.
    has_journals: bool,
}

impl Sources {
    /// A column counts if it is published, or is a bibliography's and was left out only because results do not show it.
    /// The report then lists it as published.
    pub fn new(plan: &Plan, is_export: bool, report: &mut FileReport) -> Self {
        let (is_bibtex, is_csl) = (report.format.starts_with("BibTeX"), report.format.contains("CSL-JSON"));
        let has_journals = plan.by_key.keys().any(|key| key.contains("journal") || key.starts_with("emtree"));
        let is_bibliography = is_bibtex || is_export;
        let mut sources = Self { columns: Vec::new(), is_bibtex, is_csl, has_journals };
        let mut add = |variable, keys: &str| {
            for column in keys.split(' ').filter_map(|key| plan.by_key.get(key)) {
                let Some(Verdict { fate, rule }) = report.verdict(column) else { continue };
                // BibTeX's `address` is the publisher's town.
                let is_spare = *rule == Rule::Bookkeeping || is_bibtex && column == "address";
                let (is_published, is_claimed) = (fate.is_some(), fate.is_none() && is_bibliography && is_spare);
                if is_claimed {
                    report.decide(column, Verdict::published(Fate::Citation, Rule::Known));
                }
                sources.columns.extend((is_published || is_claimed).then(|| (variable, column.clone())));
            }
        };
        for (variable, anywhere, in_bibliographies) in VARIABLES {
            add(variable, anywhere);
            add(variable, if is_bibliography { in_bibliographies } else { "" });
        }
        add("issued", DATES);
        PLAIN_FIELDS.iter().filter(|(plain, _)| *plain == "year").for_each(|(_, keys)| add("issued", keys));
        add("publisher-place", if is_bibtex { "address" } else { "" });
        add("genre", if is_bibtex { "type" } else { "" });
        let own = plan.columns(Role::Id).iter().filter(|_| is_bibtex || is_csl);
        sources.columns.extend(own.map(|column| ("citation-key", column.clone())));
        // Notes are their owner's, unless the settings publish them.
        sources.columns.extend(plan.fields.get("note").filter(|_| is_bibliography).map(|_| ("note", "note".into())));
        report.names.extend(["type", "date"].into_iter().filter(|_| is_bibtex).map(String::from));
        sources
    }

    pub fn columns(&self) -> impl Iterator<Item = &String> {
        self.columns.iter().map(|(_, column)| column)
    }

    /// What a record says beyond its paper. `authors` is the value that its names come from.
    pub fn read(
        &self,
        values: &Values,
        authors: Option<&Value>,
        style: names::Style,
        plain: impl Fn(&str) -> String,
    ) -> Reference {
        let mut reference = Reference::new();
        let people = |value: &Value, style| Value::from(names::in_parts(value.clone(), style, self.is_bibtex, &plain));
        let mut kind = String::new();
        for (variable, column) in &self.columns {
            let Some(value) = values.get(column).filter(|_| !reference.contains_key(*variable)) else { continue };
            let read = match *variable {
                "editor" | "translator" if self.is_bibtex => {
                    Some(people(&names::split_at_and(&lists::text(value.clone())).into(), style))
                }
                "editor" | "translator" => Some(people(value, names::Style::default())),
                "issued" => issued(value),
                "type" => {
                    kind = lists::text(value.get(0).unwrap_or(value).clone());
                    types::named(&kind).filter(|_| !self.is_csl || kind != "article").map(Value::from).or_else(|| {
                        let is_term = self.is_csl && pattern!("^[a-z_-]+$").is_match(&kind);
                        (is_term || self.is_bibtex).then(|| if is_term { kind.as_str() } else { "document" }.into())
                    })
                }
                _ => text_of(variable, &lists::text(value.clone()), &plain).map(Value::from),
            };
            reference.extend(read.filter(|value| !is_blank(value)).map(|value| (variable.to_string(), value)));
        }
        self.settle(&mut reference, &kind);
        let has_parts = |name: &Value| name.get("family").is_some() || name.as_str().is_some_and(is_inverted);
        let is_structured =
            |list: &&Value| list.as_array().map_or_else(|| has_parts(list), |all| all.iter().any(has_parts));
        let has_month = |date: &Value| date["date-parts"][0].get(1).is_some() || date.get("literal").is_some();
        let says_more = reference.iter().any(|(variable, value)| match variable.as_str() {
            "issued" => has_month(value),
            other => !listed("PMID archive archive_location", other),
        });
        if !says_more && authors.filter(is_structured).is_none() {
            return Reference::new();
        }
        reference.extend(authors.map(|value| ("author".into(), people(value, style))));
        reference.extend(self.has_journals.then(|| (super::IN_JOURNAL.into(), true.into())));
        reference
    }

    /// Joins what CSL has as one variable, and decides what depends on the type.
    fn settle(&self, reference: &mut Reference, kind: &str) {
        let mut take = |name| reference.shift_remove(name).map(lists::text);
        let [month, day, last, institution, number] =
            ["month", "day", "last page", "institution", "number"].map(&mut take);
        if let Some(Value::Array(parts)) =
            reference.get_mut("issued").and_then(|date| date.pointer_mut("/date-parts/0"))
        {
            let more = month.filter(|_| parts.len() == 1).map(|month| dates::month_and_day(&month, day.as_deref()));
            parts.extend(more.into_iter().flatten().map(Value::from));
        }
        if let (Some(Value::String(first)), Some(last)) = (reference.get_mut("page"), last) {
            first.extend(["-", &last].into_iter().filter(|_| !last.is_empty()));
        }
        let csl = reference.get("type").and_then(Value::as_str).unwrap_or_default().to_owned();
        let is_article = csl.starts_with("article-") || csl == "periodical" || csl.is_empty();
        if let Some(number) = number {
            reference.entry(if is_article && !self.is_csl { "issue" } else { "number" }).or_insert(number.into());
        }
        // Databases give an article the address of its author, and the day when it went online as its edition.
        if is_article {
            reference.retain(|variable, _| !listed("publisher-place edition container-title", variable));
        } else if let Some(institution) =
            institution.filter(|_| listed("thesis report", &csl) || !reference.contains_key("publisher"))
        {
            reference.insert("publisher".into(), institution.into());
        }
        let genre = reference.get("genre").and_then(Value::as_str).map_or(types::genre(kind), types::genre);
        reference.extend(genre.map(|genre| ("genre".into(), genre.into())));
        if reference.contains_key("archive_location") {
            reference.insert("archive".into(), "arXiv".into());
        }
    }
}

/// Whether a text begins as "Lee, Ann; …" or "Lee, A., …" do, or is one such name.
fn is_inverted(list: &str) -> bool {
    list.contains(',') && names::has_given_first(list) == Some(false)
}

fn issued(value: &Value) -> Option<Value> {
    let text = match value.pointer("/date-parts/0").and_then(Value::as_array) {
        Some(parts) => parts.iter().cloned().map(lists::text).collect::<Vec<_>>().join("-"),
        None => lists::text(value.get("raw").unwrap_or(value).clone()),
    };
    let is_status =
        pattern!(r"(?i)^(?:in press|in preparation|forthcoming|submitted|accepted|to appear)$").is_match(&text);
    dates::parts(&text)
        .map(|parts| json!({"date-parts": [parts]}))
        .or_else(|| is_status.then(|| json!({"literal": text})))
}

/// `None` for what is private, and for what a tag holds in another format: `SN` is an ISBN or an ISSN.
fn text_of(variable: &str, text: &str, plain: impl Fn(&str) -> String) -> Option<String> {
    let text = text.trim();
    let issn = pattern!(r"^[0-9]{4}-?[0-9]{3}[0-9Xx](?:$| )");
    match variable {
        "ISSN" => {
            let mut all: Vec<_> = text.split([' ', ',', ';', '(']).filter(|word| issn.is_match(word)).collect();
            all.dedup();
            Some(all.join(", "))
        }
        "ISBN" => Some(pattern!(r"\b(?:97[89][ -]?)?(?:[0-9][ -]?){9}[0-9Xx]\b").find(text)?.as_str().to_owned()),
        "archive_location" => {
            Work::named_by(text).filter(|work| matches!(work, Work::Arxiv(_))).map(|work| work.id().into())
        }
        _ if contacts::is_private(text) => None,
        "issue" if issn.is_match(text) => None,
        "institution" if text.contains("http") => None,
        "publisher-place" if text.contains(|c: char| c.is_ascii_digit()) || text.len() > 80 => None,
        "citation-key" => {
            (text.contains(char::is_alphabetic) && !text.contains([' ', ',', '{', '}']) && !text.contains("://"))
                .then(|| text.into())
        }
        "page" => Some(pattern!(r" *[-‐–—]+ *").replace_all(text, "-").into_owned()),
        _ => Some(plain(text)),
    }
}
