//! Which columns of a table fill which of CSL's variables, and the reading of them.

use self::Slot::{Csl, Day, Institution, LastPage, Month};
use super::{standing, types};
use crate::input::markup::one_line;
use crate::input::papers::plan::Plan;
use crate::input::policy::{Fate, Rule, Verdict};
use crate::input::report::FileReport;
use crate::input::schema::{DATES, PLAIN_FIELDS, Role};
use crate::input::table::{Values, is_blank};
use crate::input::values::links::Work;
use crate::input::values::{contacts, dates, lists, names};
use crate::input::words::{listed, pattern};
use crate::paper::Variable::{self, *};
use crate::paper::{Content, Date, Reference, TexTitle};
use serde_json::Value;

/// What a column holds: a variable, or a piece that is joined to one.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Csl(Variable),
    Month,
    Day,
    LastPage,
    Institution,
}

/// Each variable with the keys of its columns, best first: those of any table, and those of a bibliography alone.
/// In a programme, a "number" is no issue and a "location" no publisher's.
const VARIABLES: [(Slot, &str, &str); 24] = [
    (Csl(Type), "entrytype type documenttype itemtype publicationtype typeofreference referencetype", "contenttype pt"),
    (Csl(CitationKey), "citationkey citekey bibkey", "referenceid"),
    (Csl(Editor), "editors", "editor secondaryauthors fed"),
    (Csl(Translator), "", "translator"),
    (Csl(ContainerTitle), "", "booktitle"),
    (Csl(CollectionTitle), "", "series collectiontitle seriestitle t3"),
    (Csl(Volume), "volume", "vl"),
    (Csl(Issue), "issue", "is"),
    (Csl(Number), "", "number"),
    (Csl(Page), "pages", "page startpage pagestart bp articlenumber articleno artno c7"),
    (LastPage, "", "endpage pageend ep"),
    (Csl(Edition), "edition", "et"),
    (Csl(ChapterNumber), "", "chapter chapternumber"),
    (Csl(Publisher), "publisher", "pu"),
    (Institution, "", "school institution organization university howpublished"),
    (Csl(PublisherPlace), "", "publisherplace placepublished place location cy pp pi"),
    (Csl(Genre), "", "genre thesistype"),
    (Csl(Status), "", "pubstate"),
    (Csl(Isbn), "isbn", "sn bn"),
    (Csl(Issn), "issn", "sn is"),
    (Csl(Pmid), "pmid pubmedid", ""),
    (Csl(ArchiveLocation), "arxiv arxivid eprint", ""),
    // EndNote's RIS has a date without its year.
    (Month, "month", "pd issued"),
    (Day, "", "day"),
];

/// The columns that a table's references are read from.
pub struct Sources {
    columns: Vec<(Slot, String)>,
    is_bibtex: bool,
    is_csl: bool,
    /// The columns that only a journal's article fills.
    journals: Vec<String>,
    titles: Vec<String>,
    /// A bibliography's `note`, unless the settings drop it. Nothing is taken from it but "in press".
    note: Option<String>,
}

impl Sources {
    /// A column counts if it is published, or is a bibliography's and was left out only because results do not show it.
    /// The report then lists it as published.
    pub fn new(plan: &Plan, is_export: bool, report: &mut FileReport) -> Self {
        let (is_bibtex, is_csl) = (report.format.starts_with("BibTeX"), report.format.contains("CSL-JSON"));
        let journals = plan.by_key.iter().filter(|(key, _)| is_for_journals(key)).map(|(_, column)| column.clone());
        let (journals, titles) = (journals.collect(), plan.columns(Role::Title).to_vec());
        let is_kept = |column: &&String| report.verdict(column).is_some_and(|verdict| verdict.rule != Rule::Dropped);
        let note = plan.by_key.get("note").filter(|_| is_bibtex).filter(is_kept).cloned();
        let is_bibliography = is_bibtex || is_export;
        let mut sources = Self { columns: Vec::new(), is_bibtex, is_csl, journals, titles, note };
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
        add(Csl(Issued), DATES);
        PLAIN_FIELDS.iter().filter(|(plain, _)| *plain == "year").for_each(|(_, keys)| add(Csl(Issued), keys));
        add(Csl(PublisherPlace), if is_bibtex { "address" } else { "" });
        add(Csl(Genre), if is_bibtex { "type" } else { "" });
        let own = plan.columns(Role::Id).iter().filter(|_| is_bibtex || is_csl);
        sources.columns.extend(own.map(|column| (Csl(CitationKey), column.clone())));
        // Notes are their owner's, unless the settings publish them.
        sources.columns.extend(plan.fields.get("note").filter(|_| is_bibliography).map(|_| (Csl(Note), "note".into())));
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
        let mut reference = Reference::default();
        let people =
            |value: &Value, style| Content::Names(names::in_parts(value.clone(), style, self.is_bibtex, &plain));
        let mut kind = String::new();
        for (slot, column) in &self.columns {
            let (&Csl(variable), Some(value)) = (slot, values.get(column)) else { continue };
            let read = match variable {
                _ if reference.has(variable) => continue,
                Editor | Translator if self.is_bibtex => {
                    Some(people(&names::split_at_and(&lists::text(value.clone())).into(), style))
                }
                Editor | Translator => Some(people(value, names::Style::default())),
                Issued => issued(value).map(Content::Date),
                Status => value.as_str().and_then(standing::status_in).map(Content::Text),
                Type => {
                    kind = lists::text(value.get(0).unwrap_or(value).clone());
                    let is_term = || self.is_csl && pattern!("^[a-z_-]+$").is_match(&kind);
                    let named = types::named(&kind).filter(|_| !self.is_csl || kind != "article");
                    let csl = named.or_else(|| is_term().then_some(&kind)).or(self.is_bibtex.then_some("document"));
                    csl.map(|csl| Content::Text(csl.into()))
                }
                _ => text_of(*slot, value, &plain).map(Content::Text),
            };
            reference.fill(variable, read.filter(|content| *content != Content::Names(Vec::new())));
        }
        let piece = |wanted| {
            let columns = self.columns.iter().filter(|(slot, _)| *slot == wanted);
            columns.filter_map(|(_, column)| values.get(column)).find_map(|value| text_of(wanted, value, &plain))
        };
        self.settle(&mut reference, &kind, [Month, Day, LastPage, Institution].map(piece));
        reference.fill(Status, self.status(values).map(Content::Text));
        let has_parts = |name: &Value| name.get("family").is_some() || name.as_str().is_some_and(is_inverted);
        let is_structured =
            |list: &&Value| list.as_array().map_or_else(|| has_parts(list), |all| all.iter().any(has_parts));
        let says_more = reference.variables.iter().any(|(variable, _)| match variable {
            Issued => reference.date().len() != 1,
            Pmid | Archive | ArchiveLocation => false,
            _ => true,
        });
        let is_in_journal = self.journals.iter().any(|column| values.get(column).is_some_and(|value| !is_blank(value)));
        if says_more || authors.is_some_and(|list| is_structured(&list) || names::is_cut(list)) {
            reference.fill(Author, authors.map(|value| people(value, style)));
        } else {
            reference.variables.clear();
        }
        let marks = authors.map(|list| names::marks(list, style, &plain)).unwrap_or_default();
        Reference { is_in_journal, marks, tex_title: self.tex_title(values, &plain), ..reference }
    }

    /// People write "in press" where the year or the pages will be, or in a note.
    fn status(&self, values: &Values) -> Option<String> {
        let status_of = |column: &String| standing::status_in(&lists::text(values.get(column)?.clone()));
        let mut columns = self.columns.iter().filter(|(slot, _)| matches!(slot, Csl(Issued | Volume | Page)));
        // That a paper was submitted somewhere is for its authors to tell.
        let is_news = |status: &String| matches!(status.as_str(), "in press" | "to appear" | "forthcoming");
        columns.find_map(|(_, column)| status_of(column)).or_else(|| status_of(self.note.as_ref()?).filter(is_news))
    }

    fn tex_title(&self, values: &Values, plain: impl Fn(&str) -> String) -> Option<TexTitle> {
        let source =
            self.titles.iter().filter_map(|column| values.get(column)).find(|value| !is_blank(value))?.as_str()?;
        let has_tex = source.contains(['$', '\\']) || self.is_bibtex && source.contains('{');
        let (source, plain) = has_tex.then(|| (one_line(source).into_owned(), plain(source)))?;
        (source != plain).then_some(TexTitle { source, plain, is_bibtex: self.is_bibtex })
    }

    /// Joins what CSL has as one variable, and decides what depends on the type.
    fn settle(&self, reference: &mut Reference, kind: &str, [month, day, last, institution]: [Option<String>; 4]) {
        if let (Some(parts), Some(month)) = (reference.date_mut().filter(|parts| parts.len() == 1), month) {
            parts.extend(dates::month_and_day(&month, day.as_deref()));
        }
        if let (Some(Content::Text(first)), Some(last)) = (reference.get_mut(Page), last) {
            first.extend(["-", &last]);
        }
        let csl = reference.text(Type).unwrap_or_default().to_owned();
        let is_article = csl.starts_with("article-") || csl == "periodical" || csl.is_empty();
        let number = reference.remove(Number);
        reference.fill(if is_article && !self.is_csl { Issue } else { Number }, number);
        // Databases give an article the address of its author, and the day when it went online as its edition.
        if is_article {
            reference.variables.retain(|(variable, _)| !matches!(variable, PublisherPlace | Edition | ContainerTitle));
        } else if let Some(institution) =
            institution.filter(|_| listed("thesis report", &csl) || !reference.has(Publisher))
        {
            reference.set(Publisher, Content::Text(institution));
        }
        if let Some(genre) = types::genre(reference.text(Genre).unwrap_or(kind)) {
            reference.set(Genre, Content::Text(genre.into()));
        }
        reference.fill(Archive, reference.has(ArchiveLocation).then(|| Content::Text("arXiv".into())));
    }
}

fn is_for_journals(key: &str) -> bool {
    key.contains("journal") || key.starts_with("emtree") || key == "期刊"
}

/// Whether a text begins as "Lee, Ann; …" or "Lee, A., …" do, or is one such name.
fn is_inverted(list: &str) -> bool {
    list.contains(',') && names::has_given_first(list) == Some(false)
}

fn issued(value: &Value) -> Option<Date> {
    let text = match value.pointer("/date-parts/0").and_then(Value::as_array) {
        Some(parts) => parts.iter().cloned().map(lists::text).collect::<Vec<_>>().join("-"),
        None => lists::text(value.get("raw").unwrap_or(value).clone()),
    };
    dates::parts(&text).map(|parts| Date::Parts([parts]))
}

/// `None` for what is private, and for what a tag holds in another format: `SN` is an ISBN or an ISSN.
fn text_of(slot: Slot, value: &Value, plain: impl Fn(&str) -> String) -> Option<String> {
    let text = lists::text(value.clone());
    let text = text.trim();
    let issn = pattern!(r"^[0-9]{4}-?[0-9]{3}[0-9Xx](?:$| )");
    match slot {
        Csl(Issn) => {
            let mut all: Vec<_> = text.split([' ', ',', ';', '(']).filter(|word| issn.is_match(word)).collect();
            all.dedup();
            Some(all.join(", "))
        }
        Csl(Isbn) => Some(pattern!(r"\b(?:97[89][ -]?)?(?:[0-9][ -]?){9}[0-9Xx]\b").find(text)?.as_str().to_owned()),
        Csl(ArchiveLocation) => {
            Work::named_by(text).filter(|work| matches!(work, Work::Arxiv(_))).map(|work| work.id().into())
        }
        _ if contacts::is_private(text) => None,
        Csl(Volume | Page) if standing::status_in(text).is_some() => None,
        Csl(Issue) if issn.is_match(text) => None,
        Institution if text.contains("http") => None,
        Csl(PublisherPlace) if text.contains(|c: char| c.is_ascii_digit()) || text.len() > 80 => None,
        Csl(CitationKey) => {
            (text.contains(char::is_alphabetic) && !text.contains([' ', ',', '{', '}']) && !text.contains("://"))
                .then(|| text.into())
        }
        Csl(Page) => Some(pattern!(r" *[-‐–—]+ *").replace_all(text, "-").into_owned()),
        _ => Some(plain(text)),
    }
    .filter(|text| !text.trim().is_empty())
}
