//! The JSON of services that nest their records, flattened to plain columns.

use super::openreview;
use crate::input::table::{Record, Table, Values, is_blank};
use serde_json::Value;

struct Dialect {
    name: &'static str,
    /// Each of these sets of paths is enough to recognise a record.
    signs: &'static [&'static str],
    /// Each column, and the paths to try in order. In a path, `*` is every item of a list.
    columns: &'static [(&'static str, &'static str)],
}

const DIALECTS: [Dialect; 6] = [
    Dialect {
        name: "a Paper Copilot list",
        signs: &["site status track author", "site status rating_avg"],
        columns: &[
            ("authors", "author"),
            ("url", "site"),
            ("decision", "status"),
            ("rating", "rating_avg/0 rating_avg"),
            ("citations", "gs_citation"),
        ],
    },
    Dialect {
        name: "OpenAlex works",
        signs: &["authorships"],
        columns: &[
            ("title", "title display_name"),
            ("abstract", "abstract abstract_inverted_index"),
            ("authors", "authorships/*/author/display_name"),
            ("keywords", "keywords/*/display_name concepts/*/display_name"),
            ("url", "doi primary_location/landing_page_url id"),
            ("area", "primary_topic/subfield/display_name"),
            ("venue", "primary_location/source/display_name host_venue/display_name"),
            ("pdf", "best_oa_location/pdf_url"),
            ("citations", "cited_by_count"),
        ],
    },
    Dialect {
        name: "Semantic Scholar papers",
        signs: &["paperId externalIds", "paperId authors/0/authorId", "corpusid externalids"],
        columns: &[
            ("doi", "externalIds/DOI externalids/DOI"),
            ("arxiv", "externalIds/ArXiv externalids/ArXiv"),
            ("venue", "venue journal/name"),
            ("area", "fieldsOfStudy/0"),
            ("pdf", "openAccessPdf/url"),
            ("tldr", "tldr/text"),
        ],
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
        ],
    },
    Dialect {
        name: "Zotero items",
        signs: &["data/itemType"],
        columns: &[
            ("id", "key"),
            ("title", "data/title"),
            ("abstract", "data/abstractNote"),
            ("authors", "data/creators"),
            ("keywords", "data/tags/*/tag"),
            ("url", "data/url"),
            ("venue", "data/publicationTitle data/proceedingsTitle"),
            ("year", "data/date"),
            ("doi", "data/DOI"),
        ],
    },
    // Crossref's works are nearly the same.
    Dialect {
        name: "CSL-JSON",
        signs: &["issued/date-parts", "issued/raw", "container-title", "type author/0/family", "type author/0/literal"],
        columns: &[
            ("keywords", "keyword subject"),
            ("venue", "container-title/0 container-title event-title event/name"),
            ("year", "issued/date-parts/0/0 issued/raw issued/literal issued"),
            ("pages", "page"),
            ("citations", "is-referenced-by-count"),
        ],
    },
];

pub fn flatten(table: &mut Table) {
    let head = &table.records[..table.records.len().min(20)];
    if head.iter().any(|record| openreview::is_note(&record.values)) {
        return flatten_notes(table);
    }
    let is_of = |dialect: &&Dialect| {
        let shows = |record: &Record, sign: &str| sign.split(' ').all(|path| select(&record.values, path).is_some());
        head.iter().any(|record| dialect.signs.iter().any(|sign| shows(record, sign)))
    };
    let Some(dialect) = DIALECTS.iter().find(is_of) else { return };
    table.format = format!("{} ({})", dialect.name, table.format).replace("CSL-JSON (JSON)", "CSL-JSON");
    table.export = true;
    table.records.iter_mut().for_each(|record| dialect.flatten(&mut record.values));
}

fn flatten_notes(table: &mut Table) {
    table.format = format!("OpenReview notes ({})", table.format);
    table.records.retain_mut(|record| {
        if openreview::is_note(&record.values) {
            match openreview::public_record(std::mem::take(&mut record.values)) {
                Ok(values) => record.values = values,
                Err(why) => {
                    table.skipped.push((record.place, why.into()));
                    return false;
                }
            }
        }
        true
    });
}

impl Dialect {
    /// What no column takes stays, so that the report can list it and the settings can keep it.
    fn flatten(&self, values: &mut Values) {
        let found =
            |paths: &str| paths.split(' ').filter_map(|path| select(values, path)).find(|value| !is_blank(value));
        let flat: Vec<_> = self.columns.iter().map(|&(column, paths)| (column, found(paths))).collect();
        let taken =
            self.columns.iter().flat_map(|(_, paths)| paths.split(' ')).filter(|path| !["id", "doi"].contains(path));
        for path in taken {
            values.shift_remove(path.split('/').next().unwrap_or(path));
        }
        for (column, value) in flat {
            let value = match (column, value) {
                ("abstract", Some(Value::Object(positions))) => uninverted(&positions).into(),
                // Paper Copilot writes -1 for an unknown count, and 0 for no rating.
                ("citations", Some(count)) if count.as_i64() == Some(-1) => Value::Null,
                ("rating", Some(rating)) if rating.as_f64() == Some(0.0) => Value::Null,
                (_, value) => value.unwrap_or_default(),
            };
            values.insert(column.into(), value);
        }
    }
}

fn select(values: &Values, path: &str) -> Option<Value> {
    fn below(value: &Value, path: &str) -> Option<Value> {
        let (step, rest) = path.split_once('/').unwrap_or((path, ""));
        match (value, step) {
            (_, "") => Some(value.clone()),
            (Value::Array(items), "*") => Some(items.iter().filter_map(|item| below(item, rest)).collect()),
            (Value::Array(items), _) => below(items.get(step.parse::<usize>().ok()?)?, rest),
            _ => below(value.get(step)?, rest),
        }
    }
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    below(values.get(first)?, rest)
}

/// OpenAlex gives an abstract as the positions of each word. The text is cut where it is far beyond any limit.
fn uninverted(positions: &Values) -> String {
    let places = |places: &Value| places.as_array().into_iter().flatten().filter_map(Value::as_u64).collect::<Vec<_>>();
    let mut words: Vec<_> =
        positions.iter().flat_map(|(word, at)| places(at).into_iter().map(move |at| (at, word))).collect();
    words.sort();
    let mut text = String::new();
    for (_, word) in words {
        if text.len() <= crate::input::limits::FIELD_BYTES {
            text.extend([word, " "]);
        }
    }
    text
}
