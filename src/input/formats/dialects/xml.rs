//! The XML of feeds, databases and reference managers. The signs are the root elements, then the records' elements.

use super::{Dialect, PLAIN, amend_arxiv, rewrite, skip, skip_notes, text};
use crate::input::table::Table;
use crate::input::words::listed;

const DIALECTS: &[Dialect] = &[
    Dialect {
        name: "an Atom feed",
        signs: &["feed", "entry"],
        columns: &[
            ("title", "title"),
            ("abstract", "summary content"),
            ("authors", "author/name creator"),
            ("keywords", "category/@term"),
            ("url", "link[@rel=|alternate]/@href id"),
            ("pdf", "link[@title=pdf]/@href"),
            ("arxiv", "id"),
            ("area", "primary_category/@term"),
            ("venue", "journal_ref"),
            ("year", "published updated"),
            ("doi", "doi"),
            ("comment", "comment"),
        ],
        amend: |table| {
            without_notice(table);
            rewrite(table, "arxiv", |id| id.split_once("arxiv.org/abs/").map(|(_, id)| id).into());
            if let Some(error) = table.records.iter().find(|record| text(&record.values, "url").contains("/api/errors"))
            {
                let answer = format!("arXiv answered: {}", text(&error.values, "abstract"));
                skip(table, &answer, |_| true);
            }
        },
    },
    Dialect {
        name: "an RSS feed",
        signs: &["rss RDF", "item"],
        columns: &[
            ("title", "title"),
            ("abstract", "description"),
            ("encoded", "encoded"),
            ("authors", "creator author"),
            ("keywords", "category subject"),
            ("url", "link guid"),
            ("venue", "publicationName"),
            ("year", "pubDate date publicationDate"),
            ("doi", "doi identifier"),
        ],
        amend: |table| {
            // Beside `content:encoded`, the description is a teaser or a citation.
            for record in &mut table.records {
                let whole = record.values.shift_remove("encoded");
                if let Some(whole) =
                    whole.filter(|whole| whole.as_str().map(str::len) > Some(text(&record.values, "abstract").len()))
                {
                    record.values.insert("abstract".into(), whole);
                    record.renamed.push(("abstract", "content:encoded/encoded"));
                }
            }
            without_notice(table);
        },
    },
    Dialect {
        name: "Zotero RDF",
        signs: &[
            "RDF",
            "Article Book BookSection Description Document Thesis Report Manuscript Data Patent ConferenceProceedings Letter Recording Image",
        ],
        columns: &[
            ("title", "title"),
            ("abstract", "abstract"),
            ("authors", "authors/Seq/li/Person presenters/Seq/li/Person creator"),
            ("editor", "editors/Seq/li/Person"),
            ("keywords", "subject"),
            ("url", "identifier/URI/value"),
            ("venue", "isPartOf/*/title presentedAt/*/title"),
            ("year", "date"),
            ("doi", "identifier isPartOf/*/identifier"),
            ("type", "itemType"),
            ("volume", "isPartOf/*/volume"),
            ("issue", "isPartOf/*/number"),
            ("pages", "pages"),
        ],
        amend: skip_notes,
    },
    Dialect {
        name: "PubMed XML",
        signs: &["PubmedArticleSet PubmedBookArticleSet", "PubmedArticle PubmedBookArticle"],
        columns: &[
            ("title", "**/ArticleTitle **/VernacularTitle **/BookTitle"),
            ("abstract", "**/Abstract/AbstractText **/OtherAbstract/0/AbstractText"),
            ("authors", "**/AuthorList[@Type!=editors]/Author[@ValidYN!=N]"),
            ("editor", "**/AuthorList[@Type=editors]/Author"),
            ("keywords", "**/Keyword **/DescriptorName"),
            ("venue", "**/Journal/Title **/BookTitle"),
            ("year", "**/PubDate/Year **/PubDate/MedlineDate"),
            ("doi", "**/ELocationID[@EIdType=doi] **/ArticleId[@IdType=doi]"),
            ("month", "**/PubDate/Month"),
            ("day", "**/PubDate/Day"),
            ("issn", "**/ISSN"),
            ("pmid", "**/PMID"),
            ("volume", "**/Volume"),
            ("issue", "**/Issue"),
            ("pages", "**/MedlinePgn"),
        ],
        ..PLAIN
    },
    Dialect {
        name: "EndNote XML",
        signs: &["xml", "record"],
        columns: &[
            ("title", "titles/title title"),
            ("abstract", "abstract"),
            ("authors", "**/authors/author"),
            ("keywords", "**/keyword"),
            ("url", "**/related-urls/url **/web-urls/url"),
            ("venue", "**/secondary-title **/full-title"),
            ("year", "**/year"),
            ("doi", "electronic-resource-num"),
            ("type", "ref-type/@name"),
            ("editor", "**/secondary-authors/author"),
            ("month", "**/pub-dates/date"),
            ("issue", "number"),
            ("publisher", "publisher"),
            ("place", "pub-location"),
            ("sn", "isbn"),
            ("volume", "volume"),
            ("pages", "pages"),
        ],
        ..PLAIN
    },
    Dialect {
        name: "DBLP XML",
        signs: &[
            "dblp dblpperson bht result",
            "article inproceedings proceedings incollection book phdthesis mastersthesis data info",
        ],
        columns: &[
            ("title", "title"),
            ("authors", "author authors/author"),
            ("url", "ee"),
            ("venue", "journal booktitle venue school"),
            ("year", "year"),
            ("type", "type #name"),
            ("dblp", "@key key"),
            ("issue", "number"),
            ("publisher", "publisher"),
            ("volume", "volume"),
            ("pages", "pages"),
        ],
        amend: without_editors,
    },
    Dialect {
        name: "ACL Anthology XML",
        signs: &["collection volume", "paper"],
        columns: &[
            ("title", "title"),
            ("abstract", "abstract"),
            ("authors", "author"),
            ("page", "url"),
            ("venue", "#meta/booktitle"),
            ("year", "year #meta/year"),
            ("doi", "doi"),
            ("pages", "pages"),
            ("award", "award"),
        ],
        amend: |table| {
            for record in &mut table.records {
                let page = record.values.shift_remove("page");
                let url = |page: &str| {
                    if page.contains("://") { page.to_owned() } else { format!("https://aclanthology.org/{page}/") }
                };
                record.values.extend(page.and_then(|page| Some(("url".into(), url(page.as_str()?.trim()).into()))));
            }
        },
    },
    // Dublin Core, and arXiv's two formats of its own.
    Dialect {
        name: "an OAI-PMH harvest",
        signs: &["OAI-PMH", "record"],
        columns: &[
            ("title", "metadata/*/title"),
            ("abstract", "metadata/*/abstract metadata/*/description/0"),
            ("authors", "metadata/*/authors/author metadata/*/authors metadata/*/creator"),
            ("keywords", "metadata/*/subject"),
            ("url", "metadata/*/identifier"),
            ("arxiv", "metadata/*/id"),
            ("area", "metadata/*/categories"),
            ("venue", "metadata/*/journal-ref"),
            ("year", "metadata/*/created metadata/*/version/0/date metadata/*/date"),
            ("doi", "metadata/*/doi metadata/*/identifier"),
            ("status", "header/@status"),
        ],
        amend: |table| {
            skip(table, "deleted from its repository", |values| text(values, "status") == "deleted");
            for record in &mut table.records {
                let categories = record.values.get("area").cloned();
                record.values.extend(categories.map(|categories| ("keywords".into(), categories)));
            }
            if table.records.iter().any(|record| record.values.contains_key("area")) {
                amend_arxiv(table);
            }
        },
    },
    Dialect {
        name: "JATS",
        signs: &["article pmc-articleset", "front"],
        columns: &[
            ("title", "article-meta/title-group/article-title"),
            ("subtitle", "article-meta/title-group/subtitle"),
            ("abstract", "article-meta/abstract/0"),
            ("authors", "article-meta/contrib-group/contrib[@contrib-type=|author]/name"),
            ("keywords", "article-meta/kwd-group/kwd"),
            ("venue", "journal-meta/**/journal-title"),
            ("year", "article-meta/pub-date/year"),
            ("doi", "article-meta/article-id[@pub-id-type=doi]"),
        ],
        ..PLAIN
    },
    Dialect {
        name: "a pretalx schedule",
        signs: &["schedule", "event"],
        columns: &[
            ("id", "@id"),
            ("title", "title"),
            ("abstract", "abstract description"),
            ("authors", "persons/person"),
            ("url", "url"),
            ("track", "track"),
            ("type", "type"),
            ("room", "room"),
            ("year", "date"),
            ("start", "date"),
        ],
        ..PLAIN
    },
];

/// Any other list. Its other elements stay, since one may hold a decision.
pub const GENERIC: Dialect = Dialect {
    name: "XML",
    signs: &["", "paper article publication record entry item submission talk contribution row"],
    columns: &[
        ("title", "title titles/title"),
        ("authors", "author authors/author authors/Author Authors/Author"),
        ("keywords", "keyword keywords/keyword Keywords/Keyword"),
        ("url", "url link link/@href"),
    ],
    // Such ids are often numbers within a part of the list.
    amend: |table| {
        table.records.iter_mut().for_each(|record| record.values.retain(|name, _| !listed("id @id #name #meta", name)))
    },
};

/// The dialect in which `element` is a record of a document with this root.
pub fn dialect_of(root: &str, element: &str) -> Option<&'static Dialect> {
    let mut known = DIALECTS.iter().filter(|dialect| listed(dialect.signs[0], root)).peekable();
    // These roots are also plain words, which any list may use.
    let is_open = known.peek().is_none() && root != "Workbook"
        || listed("xml collection volume result article schedule", root) && element != root;
    let generic = (is_open && listed(GENERIC.signs[1], &element.to_lowercase())).then_some(&GENERIC);
    known.find(|dialect| listed(dialect.signs[1], element)).or(generic)
}

/// arXiv's feeds put a notice before the abstract.
fn without_notice(table: &mut Table) {
    rewrite(table, "abstract", |text| {
        text.split_once("Abstract: ")
            .filter(|_| text.trim_start().starts_with("arXiv:"))
            .map_or(text, |(_, rest)| rest)
            .into()
    });
}

/// DBLP's search lists the editors of a volume as its authors.
pub fn without_editors(table: &mut Table) {
    for record in table.records.iter_mut().filter(|record| text(&record.values, "type") == "Editorship") {
        let editors = record.values.shift_remove("authors");
        record.values.extend(editors.map(|editors| ("editor".into(), editors)));
    }
}
