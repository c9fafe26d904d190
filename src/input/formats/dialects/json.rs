//! The JSON of services. A sign is a set of members that a record has: `a/b` is a member of a member.

use super::{Dialect, PLAIN, amend_arxiv, rewrite, skip_notes, text};
use crate::input::limits::FIELD_BYTES;
use crate::input::table::{Table, Values};
use serde_json::Value;
use std::collections::HashMap;

const DIALECTS: &[Dialect] = &[
    Dialect {
        name: "a Paper Copilot list",
        signs: &["site status track author", "site status rating_avg"],
        columns: &[
            ("authors", "author"),
            ("url", "site"),
            ("decision", "status"),
            ("rating", "rating_avg/0"),
            ("citations", "gs_citation"),
        ],
        amend: |table| {
            table.public = true;
            // These stand for an unknown count, and for no rating.
            let is_none = |name: &str, value: &Value| {
                matches!((name, value.as_f64()), ("citations", Some(-1.0)) | ("rating", Some(0.0)))
            };
            table.records.iter_mut().for_each(|record| record.values.retain(|name, value| !is_none(name, value)));
        },
    },
    Dialect {
        name: "OpenAlex works",
        signs: &["authorships", "abstract_inverted_index", "display_name publication_year", "display_name doi"],
        columns: &[
            ("title", "title display_name"),
            ("inverted", "abstract_inverted_index"),
            ("authors", "authorships/author/display_name authorships/raw_author_name"),
            ("keywords", "keywords/display_name concepts/display_name"),
            ("url", "doi primary_location/landing_page_url id"),
            ("area", "primary_topic/subfield/display_name"),
            ("venue", "primary_location/source/display_name host_venue/display_name"),
            ("pdf", "best_oa_location/pdf_url"),
            ("citations", "cited_by_count"),
            ("volume", "biblio/volume"),
            ("issue", "biblio/issue"),
            ("start page", "biblio/first_page"),
            ("end page", "biblio/last_page"),
        ],
        amend: uninvert,
    },
    Dialect {
        name: "Semantic Scholar papers",
        signs: &[
            "paperId externalIds",
            "paperId authors/0/authorId",
            "paperId citationCount",
            "paperId citations",
            "paperId references",
            "corpusid externalids",
        ],
        columns: &[
            ("doi", "externalIds/DOI externalids/DOI doi"),
            ("arxiv", "externalIds/ArXiv externalids/ArXiv"),
            ("venue", "venue journal/name"),
            ("area", "fieldsOfStudy/0"),
            ("pdf", "openAccessPdf/url"),
            ("tldr", "tldr/text"),
            // The member of this name lists other papers.
            ("citations", "citationCount citationcount"),
        ],
        ..PLAIN
    },
    Dialect {
        name: "DBLP hits",
        signs: &["info/title info/key", "@score info/title"],
        columns: &[
            ("id", "info/key"),
            ("title", "info/title"),
            ("authors", "info/authors/author"),
            ("url", "info/ee info/url"),
            ("venue", "info/venue"),
            ("year", "info/year"),
            ("doi", "info/doi"),
            ("type", "info/type"),
            ("volume", "info/volume"),
            ("issue", "info/number"),
            ("pages", "info/pages"),
        ],
        amend: super::xml::without_editors,
    },
    Dialect {
        name: "Zotero items",
        signs: &["data/itemType", "itemType creators"],
        columns: &[
            ("id", "key"),
            ("title", "data/title title"),
            ("abstract", "data/abstractNote abstractNote"),
            (
                "authors",
                "data/creators[creatorType=|author|presenter|inventor|programmer] creators[creatorType=|author|presenter|inventor|programmer]",
            ),
            ("keywords", "data/tags/tag tags/tag"),
            ("url", "data/url url"),
            (
                "venue",
                "data/publicationTitle data/proceedingsTitle data/bookTitle data/conferenceName publicationTitle proceedingsTitle bookTitle",
            ),
            ("year", "data/date date"),
            ("doi", "data/DOI DOI"),
            ("type", "data/itemType itemType"),
            ("volume", "data/volume volume"),
            ("pages", "data/pages pages"),
            ("issue", "data/issue issue"),
            ("editor", "data/creators[creatorType=editor] creators[creatorType=editor]"),
            ("publisher", "data/publisher data/university data/institution publisher university institution"),
            ("place", "data/place place"),
            ("isbn", "data/ISBN ISBN"),
            ("issn", "data/ISSN ISSN"),
            ("deleted", "data/deleted"),
        ],
        amend: skip_notes,
    },
    Dialect {
        name: "arXiv's metadata snapshot",
        signs: &["authors_parsed", "submitter versions categories"],
        columns: &[
            ("arxiv", "id"),
            ("keywords", "categories"),
            ("area", "categories"),
            ("venue", "journal-ref"),
            ("year", "versions/0/created update_date"),
            ("comment", "comments"),
        ],
        amend: |table| {
            amend_arxiv(table);
            // The text of `authors` holds affiliations too.
            let name = |parts: &Value| {
                Value::from_iter((0..).zip(["family", "given", "suffix"]).map(|(at, part)| (part, parts[at].clone())))
            };
            for record in &mut table.records {
                if let Some(Value::Array(parsed)) = record.values.shift_remove("authors_parsed") {
                    record.values.insert("authors".into(), parsed.iter().map(name).collect());
                    record.renamed.push(("authors", "authors_parsed"));
                }
            }
        },
    },
    Dialect {
        name: "a conference's virtual site",
        signs: &["name virtualsite_url", "name eventtype"],
        columns: &[
            ("title", "name"),
            ("url", "paper_url paper_pdf_url"),
            ("code", "url"),
            ("area", "topic"),
            ("room", "room_name"),
            ("poster", "poster_position"),
            ("year", "starttime virtualsite_url sourceurl"),
        ],
        amend: join_events,
    },
    Dialect {
        name: "a pretalx schedule",
        signs: &["title persons guid", "title persons slug", "title speakers submission_type"],
        columns: &[
            ("id", "id code"),
            ("abstract", "abstract description"),
            ("authors", "persons speakers"),
            ("decision", "state"),
            ("type", "type submission_type"),
            ("track", "track"),
            ("room", "room slot/room"),
            ("year", "date slot/start"),
            ("start", "date slot/start"),
        ],
        ..PLAIN
    },
    Dialect {
        name: "Indico contributions",
        signs: &["title primaryauthors"],
        columns: &[("abstract", "description"), ("authors", "primaryauthors speakers"), ("year", "startDate/date")],
        ..PLAIN
    },
    Dialect {
        name: "DOAJ articles",
        signs: &["bibjson/title"],
        columns: &[
            ("title", "bibjson/title"),
            ("abstract", "bibjson/abstract"),
            ("authors", "bibjson/author"),
            ("keywords", "bibjson/keywords bibjson/subject/term"),
            ("url", "bibjson/link[type=fulltext]/url bibjson/link/url"),
            ("venue", "bibjson/journal/title"),
            ("year", "bibjson/year"),
            ("doi", "bibjson/identifier[type=doi]/id"),
            ("volume", "bibjson/journal/volume"),
            ("issue", "bibjson/journal/number"),
            ("publisher", "bibjson/journal/publisher"),
        ],
        ..PLAIN
    },
    Dialect {
        name: "Europe PMC results",
        signs: &["authorString source"],
        columns: &[
            ("authors", "authorList/author authorString"),
            ("keywords", "keywordList/keyword"),
            ("venue", "journalInfo/journal/title journalTitle"),
        ],
        ..PLAIN
    },
    Dialect {
        name: "DataCite or Zenodo records",
        signs: &["attributes/titles", "metadata/creators metadata/title", "metadata/titles"],
        columns: &[
            ("title", "attributes/titles/title metadata/title metadata/titles/title"),
            ("abstract", "attributes/descriptions/0/description metadata/description metadata/abstracts/0/value"),
            ("authors", "attributes/creators/name metadata/creators/name metadata/authors/full_name"),
            ("keywords", "attributes/subjects/subject metadata/keywords"),
            ("year", "attributes/publicationYear metadata/publication_date metadata/earliest_date"),
            ("doi", "attributes/doi doi metadata/dois/value"),
        ],
        ..PLAIN
    },
    // Crossref's works are nearly the same.
    Dialect {
        name: "CSL-JSON",
        signs: &[
            "issued/date-parts",
            "issued/raw",
            "container-title",
            "type author/0/family",
            "type author/0/literal",
            "DOI title/0",
        ],
        columns: &[
            ("keywords", "keyword subject"),
            ("venue", "container-title event-title event/name"),
            (
                "year",
                "issued/date-parts/0/0 issued/raw issued/literal issued/year issued published/date-parts/0/0 year",
            ),
            ("issued", "issued published"),
            ("pages", "page"),
            ("citations", "is-referenced-by-count"),
        ],
        ..PLAIN
    },
];

pub fn dialect_of(record: &Values) -> Option<&'static Dialect> {
    let has = |path: &str| {
        let mut steps = path.split('/');
        let first = record.get(steps.next()?)?;
        steps.try_fold(first, |value, step| if step == "0" { value.get(0) } else { value.get(step) })
    };
    DIALECTS.iter().find(|dialect| dialect.signs.iter().any(|sign| sign.split(' ').all(|path| has(path).is_some())))
}

/// OpenAlex gives an abstract as the positions of each word. The text is cut where it is far beyond any limit.
fn uninvert(table: &mut Table) {
    for record in &mut table.records {
        let Some(Value::Object(index)) = record.values.shift_remove("inverted") else { continue };
        let mut words: Vec<_> =
            index.iter().flat_map(|(word, at)| super::each(Some(at)).map(move |at| (at.as_u64(), word))).collect();
        words.sort();
        let mut text = String::new();
        for (_, word) in words {
            if text.len() <= FIELD_BYTES {
                text.extend([word, " "]);
            }
        }
        record.values.insert("abstract".into(), text.into());
        record.renamed.push(("abstract", "abstract_inverted_index"));
    }
}

/// A paper with a talk is listed twice. With the id of its poster, the talk is merged as a duplicate.
fn join_events(table: &mut Table) {
    rewrite(table, "area", |topic| topic.replace("->", " → ").into());
    let mut ids = HashMap::<String, Value>::new();
    for record in table.records.iter().filter(|record| text(&record.values, "eventtype") == "Poster") {
        ids.entry(text(&record.values, "title").to_owned()).or_insert(record.values.get("id").cloned().into());
    }
    for record in &mut table.records {
        let id = ids.get(text(&record.values, "title")).cloned();
        record.values.extend(id.map(|id| ("id".into(), id)));
    }
}
