//! What a page says of the one paper that it is about.

use super::{Dialect, rewrite};

/// Of Hugo Blox, academicpages, PMLR and their like. `#body` is the text below it.
pub const FRONT_MATTER: Dialect = Dialect {
    name: "Markdown with front matter",
    signs: &[
        "authors abstract venue paperurl doi publication citation journal url_pdf pdf container-title publication_types arxiv",
    ],
    columns: &[
        ("abstract", "abstract #body summary excerpt description"),
        ("authors", "authors author"),
        ("keywords", "keywords tags"),
        ("url", "paperurl paper_url link external_link links[type=source]/url url_source url permalink"),
        ("pdf", "pdf url_pdf links[type=pdf]/url links[name=pdf]/url"),
        ("code", "code url_code software links[type=code]/url"),
        ("slides", "slides_url slidesurl url_slides"),
        ("video", "video url_video"),
        ("venue", "venue publication journal container-title booktitle conference event publication_short"),
        ("year", "year issued/date-parts/0/0 date"),
        ("doi", "doi hugoblox/ids/doi"),
        ("arxiv", "arxiv hugoblox/ids/arxiv"),
        ("type", "publication_types genre"),
        ("pages", "pages page"),
    ],
    // The "In" of a citation is no part of the venue, but that of "In Vitro" is.
    amend: |table| {
        rewrite(table, "venue", |venue| {
            venue
                .strip_prefix("In ")
                .filter(|rest| !rest.starts_with("Vi") && !rest.starts_with("Si"))
                .unwrap_or(venue)
                .into()
        })
    },
};

/// The tags that Google Scholar reads, in lower case, with Dublin Core for their gaps.
pub const META_TAGS: Dialect = Dialect {
    name: "a page with citation tags",
    signs: &["citation_title bepress_citation_title eprints.title"],
    columns: &[
        ("title", "citation_title bepress_citation_title eprints.title dc.title"),
        ("abstract", "citation_abstract eprints.abstract dcterms.abstract dc.description"),
        ("description", "description og:description"),
        ("authors", "citation_author citation_authors bepress_citation_author eprints.creators_name dc.creator"),
        ("keywords", "citation_keywords citation_keyword dc.subject"),
        ("url", "citation_abstract_html_url citation_public_url citation_fulltext_html_url canonical og:url"),
        ("pdf", "citation_pdf_url bepress_citation_pdf_url"),
        (
            "venue",
            "citation_journal_title citation_conference_title citation_inbook_title citation_conference citation_book_title citation_dissertation_institution",
        ),
        (
            "year",
            "citation_publication_date citation_date citation_year citation_cover_date citation_online_date bepress_citation_date eprints.date dc.date",
        ),
        ("doi", "citation_doi dc.identifier"),
        ("arxiv", "citation_arxiv_id"),
        ("pmid", "citation_pmid"),
        ("volume", "citation_volume"),
        ("issue", "citation_issue"),
        ("pages", "citation_firstpage"),
        ("last page", "citation_lastpage"),
        ("publisher", "citation_publisher"),
    ],
    amend: |table| {
        super::tagged::join_pages(table);
        // A short description is the site's or a teaser.
        for record in &mut table.records {
            let long = record
                .values
                .shift_remove("description")
                .filter(|text| text.as_str().is_some_and(|text| text.len() > 250));
            long.into_iter().for_each(|text| _ = record.values.entry("abstract").or_insert(text));
        }
    },
};
