//! Atom and RSS feeds, and the XML of PubMed, EndNote, DBLP and the ACL Anthology.

use crate::input::error::Fault;
use crate::input::limits;
use crate::input::table::{Place, Record, Table, Values};
use crate::input::words::listed;
use quick_xml::events::{BytesStart, Event};
use serde_json::Value;

const MAX_DEPTH: usize = 127;

struct Dialect {
    name: &'static str,
    /// The document's outermost element.
    roots: &'static str,
    /// The elements that are papers.
    records: &'static str,
    /// Each column, and the paths to try in order. A path names descendants; `@` names an attribute.
    columns: &'static [(&'static str, &'static str)],
}

const DIALECTS: [Dialect; 6] = [
    Dialect {
        name: "an Atom feed",
        roots: "feed",
        records: "entry",
        columns: &[
            ("title", "title"),
            ("abstract", "summary content"),
            ("authors", "author/name creator"),
            ("keywords", "category/@term"),
            ("url", "link/@alternate id"),
            ("pdf", "link/@pdf"),
            ("arxiv", "id"),
            ("area", "primary_category/@term"),
            ("venue", "journal_ref"),
            ("year", "published updated"),
            ("doi", "doi"),
            ("comment", "comment"),
        ],
    },
    Dialect {
        name: "an RSS feed",
        roots: "rss RDF",
        records: "item",
        columns: &[
            ("title", "title"),
            ("abstract", "description"),
            ("authors", "creator author"),
            ("keywords", "category"),
            ("url", "link guid"),
            ("year", "pubDate date"),
        ],
    },
    Dialect {
        name: "PubMed XML",
        roots: "PubmedArticleSet",
        records: "PubmedArticle PubmedBookArticle",
        columns: &[
            ("title", "ArticleTitle BookTitle"),
            ("abstract", "Abstract/AbstractText"),
            ("authors", "AuthorList/Author"),
            ("keywords", "Keyword DescriptorName"),
            ("venue", "Journal/Title"),
            ("year", "PubDate"),
            ("doi", "ELocationID/@doi ArticleId/@doi"),
            ("pmid", "PMID"),
        ],
    },
    Dialect {
        name: "EndNote XML",
        roots: "xml records",
        records: "record",
        columns: &[
            ("title", "titles/title"),
            ("abstract", "abstract"),
            ("authors", "authors/author"),
            ("keywords", "keyword"),
            ("url", "related-urls/url web-urls/url"),
            ("venue", "secondary-title full-title"),
            ("year", "year"),
            ("doi", "electronic-resource-num"),
        ],
    },
    Dialect {
        name: "DBLP XML",
        roots: "dblp dblpperson bht result",
        records: "article inproceedings incollection book phdthesis info",
        columns: &[
            ("title", "title"),
            ("authors", "author"),
            ("url", "ee"),
            ("venue", "journal booktitle venue"),
            ("year", "year"),
        ],
    },
    // The ACL Anthology's, and any list in the same plain manner.
    Dialect {
        name: "XML",
        roots: "",
        records: "paper article publication record entry item",
        columns: &[
            ("title", "title"),
            ("abstract", "abstract summary"),
            ("authors", "author authors"),
            ("keywords", "keyword keywords"),
            ("url", "url link"),
            ("venue", "venue journal"),
            ("year", "year"),
            ("doi", "doi"),
        ],
    },
];

/// An element of a record. Its descendants follow it in the record's list.
struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    /// Its part of the record's text.
    text: std::ops::Range<usize>,
    /// The index after its last descendant.
    end: usize,
}

/// One paper's elements in document order, the record's own first, and all their text.
#[derive(Default)]
struct Tree {
    elements: Vec<Element>,
    text: String,
    open: Vec<usize>,
}

pub fn parse(text: &str) -> Result<Table, Fault> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut table = Table::default();
    let mut dialect = None;
    let (mut tree, mut depth) = (Tree::default(), 0);
    let (mut line, mut counted, mut record_line) = (1, 0, 1);
    loop {
        let event = reader.read_event();
        let position = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let fault = |cause: String| Fault::at(Place::Line(line), cause);
        match event.map_err(|error| fault(format!("invalid XML: {error}")))? {
            Event::Start(start) => {
                let name = local(start.name().0);
                if name.eq_ignore_ascii_case("html") && depth == 0 {
                    return Err(fault("it is a web page, not a list of papers; a download may have failed".into()));
                }
                depth += 1;
                if depth > MAX_DEPTH {
                    return Err(fault(format!("elements are nested deeper than the limit of {MAX_DEPTH} levels")));
                }
                let is_for_root = |dialect: &&Dialect| dialect.roots.is_empty() || listed(dialect.roots, name);
                dialect = dialect.or_else(|| DIALECTS.iter().find(is_for_root));
                if !tree.open.is_empty() || dialect.is_some_and(|dialect| listed(dialect.records, name)) {
                    record_line = if tree.open.is_empty() { line } else { record_line };
                    tree.start(&start);
                }
            }
            Event::End(_) => {
                depth -= 1;
                if let (true, Some(dialect)) = (tree.end(), dialect) {
                    let place = Place::Line(record_line);
                    table.records.push(Record { place, values: std::mem::take(&mut tree).values(dialect, place)? });
                    limits::check_papers(table.records.len())?;
                }
            }
            Event::Text(text) if !tree.open.is_empty() => tree.text.push_str(&text),
            Event::CData(text) if !tree.open.is_empty() => tree.text.push_str(&text),
            // Only HTML's entities are known. Those that a document defines are never fetched or expanded.
            Event::GeneralRef(name) if !tree.open.is_empty() => {
                tree.text.push_str(&html_escape::decode_html_entities(&format!("&{};", &*name)));
            }
            Event::Eof if depth > 0 => return Err(fault("invalid XML: it ends too soon, as if cut short".into())),
            Event::Eof => break,
            _ => {}
        }
    }
    table.format = dialect.map_or("XML", |dialect| dialect.name).into();
    Ok(table)
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

impl Tree {
    fn start(&mut self, start: &BytesStart) {
        let attributes = start.attributes().flatten().take(32);
        let attributes =
            attributes.map(|found| (found.key.0.into(), html_escape::decode_html_entities(&found.value).into()));
        let element = Element {
            name: local(start.name().0).into(),
            attributes: attributes.collect(),
            text: self.text.len()..0,
            end: 0,
        };
        // PubMed's structured abstracts have their headings in attributes.
        self.text.extend(element.attribute("Label").map(|label| format!("{label}: ")));
        self.text.extend(element.script_tag(""));
        self.open.push(self.elements.len());
        self.elements.push(element);
    }

    /// Whether that ended the record.
    fn end(&mut self) -> bool {
        let Some(index) = self.open.pop() else { return false };
        let end = self.elements.len();
        let element = &mut self.elements[index];
        self.text.extend(element.script_tag("/"));
        (element.text.end, element.end) = (self.text.len(), end);
        if listed("p Year Month Day", &element.name) {
            self.text.push(' ');
        }
        self.open.is_empty()
    }

    /// The text of what `path` names below an element.
    fn select(&self, parent: usize, path: &str) -> Vec<&str> {
        let element = &self.elements[parent];
        if let Some(name) = path.strip_prefix('@') {
            // `@pdf` also means the element that some attribute marks as "pdf": its address, else its text.
            let is_marked = element.attributes.iter().any(|(_, value)| value == name)
                || name == "alternate" && element.attribute("rel").is_none();
            let marked = is_marked.then(|| element.attribute("href").unwrap_or(&self.text[element.text.clone()]));
            return element.attribute(name).or(marked).into_iter().collect();
        }
        if path.is_empty() {
            return vec![&self.text[element.text.clone()]];
        }
        let (name, rest) = path.split_once('/').unwrap_or((path, ""));
        self.named(parent, name).flat_map(|index| self.select(index, rest)).collect()
    }

    /// The outermost descendants that have a name, apart from those in lists of other works.
    fn named(&self, parent: usize, name: &str) -> impl Iterator<Item = usize> {
        let mut next = parent + 1;
        std::iter::from_fn(move || {
            while next < self.elements[parent].end {
                let (index, element) = (next, &self.elements[next]);
                let is_foreign = listed("ReferenceList CommentsCorrectionsList source", &element.name);
                next = if element.name == name || is_foreign { element.end } else { index + 1 };
                if element.name == name {
                    return Some(index);
                }
            }
            None
        })
    }

    /// Authors whose names come in parts, without the affiliations that stand beside them.
    fn people(&self) -> Vec<String> {
        let parts = |index| {
            ["ForeName", "LastName", "CollectiveName", "first", "last"].map(|part| self.select(index, part).concat())
        };
        let authors = self.named(0, "Author").chain(self.named(0, "author"));
        authors.map(|index| parts(index).join(" ").trim().to_owned()).filter(|name| !name.is_empty()).collect()
    }

    fn values(self, dialect: &Dialect, place: Place) -> Result<Values, Fault> {
        limits::check_record(place, self.text.len())?;
        let mut values = Values::new();
        for (column, paths) in dialect.columns {
            let Some(found) = paths.split(' ').map(|path| self.select(0, path)).find(|found| !found.is_empty()) else {
                continue;
            };
            let value: Value = match (*column, &found[..]) {
                ("authors", _) if !self.people().is_empty() => self.people().into(),
                ("authors" | "keywords", [_, _, ..]) => found.into(),
                // arXiv's feeds put a notice before the abstract.
                ("abstract", [text]) if text.trim_start().starts_with("arXiv:") => {
                    text.split_once("Abstract: ").map_or(*text, |(_, rest)| rest).into()
                }
                ("abstract", _) => found.join(" ").into(),
                ("title", [text, ..])
                    if dialect.roots == "feed" && self.select(0, "id").concat().contains("/api/errors") =>
                {
                    return Err(Fault::at(
                        place,
                        format!("arXiv answered: {text}: {}", self.select(0, "summary").concat()),
                    ));
                }
                ("arxiv", [id, ..]) => id.split_once("arxiv.org/abs/").map(|(_, id)| id).into(),
                _ => found[0].into(),
            };
            values.insert((*column).into(), value);
        }
        Ok(values)
    }
}

impl Element {
    fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Super- and subscripts keep their tags, which the text's later reading turns into small characters.
    fn script_tag(&self, slash: &str) -> Option<String> {
        listed("sup sub", &self.name).then(|| format!("<{slash}{}>", self.name))
    }
}
