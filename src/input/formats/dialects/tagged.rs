//! Formats with a tag on each line. The signs are patterns: for the line that starts a record, and for a tag.
//!
//! Tags that no column takes are columns under their own names.

use super::{Dialect, each, rewrite};
use crate::input::table::Table;
use crate::input::words::listed;
use serde_json::Value;

pub const DIALECTS: [&Dialect; 8] = [&RIS, &MEDLINE, &ERIC, &OVID, &OVID_LABELS, &WEB_OF_SCIENCE, &REFWORKS, &ENDNOTE];

pub const RIS: Dialect = Dialect {
    name: "RIS",
    signs: &[r"TY\s{1,3}[-–]", r"([A-Z][A-Z0-9])\s{1,3}[-–]\s?"],
    columns: &[
        ("reference id", "ID"),
        ("title", "TI T1 CT BT"),
        ("abstract", "AB N2"),
        ("authors", "AU A1"),
        ("keywords", "KW K1"),
        ("editor", "ED A2"),
        ("url", "UR LK L2"),
        ("venue", "T2 JF JO BT C3 JA J2"),
        ("year", "PY Y1 DA"),
        ("issued", "DA Y1"),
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
    amend,
};

pub const MEDLINE: Dialect = Dialect {
    name: "PubMed's format",
    signs: &["PMID- ", r"([A-Z]{2,4}) {0,2}- "],
    columns: &[
        ("title", "TI TT BTI"),
        ("abstract", "AB OAB"),
        ("authors", "FAU AU CN"),
        ("keywords", "OT MH"),
        ("url", "LID"),
        ("venue", "JT TA BTI"),
        ("year", "DP"),
        ("doi", "AID LID"),
        ("pmid", "PMID"),
        ("volume", "VI"),
        ("issue", "IP"),
        ("pages", "PG"),
        ("language", "LA"),
        ("address", "AD"),
    ],
    amend,
};

pub const WEB_OF_SCIENCE: Dialect = Dialect {
    name: "Web of Science's format",
    signs: &[r"PT [A-Z]$", r"([A-Z][A-Z0-9])(?: |$)"],
    columns: &[
        ("title", "TI"),
        ("abstract", "AB"),
        ("authors", "AF AU"),
        ("keywords", "DE ID"),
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
    amend,
};

const ENDNOTE: Dialect = Dialect {
    name: "EndNote's format",
    signs: &["%0 ", r"(%[!-~])(?: |$)"],
    columns: &[
        ("title", "%T"),
        ("abstract", "%X"),
        ("authors", "%A"),
        ("keywords", "%K"),
        ("url", "%U"),
        ("venue", "%J %B %S"),
        ("year", "%D"),
        ("editor", "%E"),
        ("month", "%8"),
        ("edition", "%7"),
        ("sn", "%@"),
        ("doi", "%R"),
        ("type", "%0"),
        ("volume", "%V"),
        ("issue", "%N"),
        ("pages", "%P"),
        ("publisher", "%I"),
        ("address", "%+ %C"),
    ],
    amend,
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

const ERIC: Dialect = Dialect { name: "ERIC's format", signs: &["OWN - ERIC", r"([A-Z]{2,4}) {0,2}- "], ..MEDLINE };

const OVID: Dialect = Dialect {
    name: "Ovid's format",
    signs: &[r"<[0-9]+\.? ?>$", r"([A-Z][A-Z0-9]{1,3}) {0,2}- "],
    columns: &[
        ("title", "TI"),
        ("abstract", "AB"),
        ("authors", "FA AU"),
        ("keywords", "KW KF ID MH SH DE"),
        ("url", "UR XL"),
        ("venue", "JN SO"),
        ("year", "YR DP SO"),
        ("doi", "DO DI"),
        ("type", "PT"),
        ("language", "LG"),
        ("address", "IN AD"),
    ],
    amend: amend_ovid,
};

/// Each label has a line of its own, and its value is indented below.
pub const OVID_LABELS: Dialect = Dialect {
    name: "Ovid's format with long labels",
    signs: &[r"<[0-9]+\.? ?>$", r"([A-Z][A-Za-z /&-]{1,40})$"],
    columns: &[
        ("title", "Title"),
        ("abstract", "Abstract"),
        ("authors", "Authors_Full_Name Authors Author"),
        ("keywords", "Keyword_Heading Keyword Key_Concepts MeSH_Subject_Headings Subject_Headings"),
        ("url", "URL"),
        ("venue", "Source"),
        ("year", "Year_of_Publication Publication_Year Source"),
        ("doi", "Digital_Object_Identifier DOI"),
        ("type", "Publication_Type"),
        ("address", "Institution"),
    ],
    amend: amend_ovid,
};

const REFWORKS: Dialect = Dialect {
    name: "RefWorks's format",
    signs: &["RT [A-Z][a-z]", r"([A-Z][A-Z0-9])(?: |$)"],
    columns: &[
        ("title", "T1"),
        ("abstract", "AB"),
        ("authors", "A1"),
        ("keywords", "K1"),
        ("url", "UL LK"),
        ("venue", "JF T2 JO"),
        ("year", "YR FD"),
        ("doi", "DO"),
        ("type", "RT"),
        ("volume", "VO"),
        ("pages", "SP"),
        ("last page", "OP"),
        ("address", "AD"),
    ],
    amend,
};

fn amend(table: &mut Table) {
    join_pages(table);
    rewrite(table, "type", |code| {
        TYPES.iter().find(|(codes, _)| listed(codes, code)).map_or(code, |(_, name)| name).into()
    });
    for (column, value) in table.records.iter_mut().flat_map(|record| &mut record.values) {
        // A line may itself hold several items.
        let items = || each(Some(value)).filter_map(Value::as_str).collect::<Vec<_>>();
        if column == "keywords" {
            // MeSH marks a paper's main topics with a star.
            let items: Vec<_> =
                items().iter().map(|item| item.replace("/*", "/").trim_start_matches('*').to_owned()).collect();
            *value = (items.join("; ") + if items.len() > 1 { ";" } else { "" }).into();
        } else if column == "authors" || column == "editor" {
            *value = items().join("; ").into();
        }
    }
}

/// Ovid gives a journal with its volume, pages and year: "Coast. 8(1):10-19, 2016."
fn amend_ovid(table: &mut Table) {
    amend(table);
    rewrite(table, "venue", |source| source.split(". ").next().into());
}

pub fn join_pages(table: &mut Table) {
    for record in &mut table.records {
        if let (Some(Value::String(last)), Some(Value::String(first))) =
            (record.values.shift_remove("last page"), record.values.get_mut("pages"))
        {
            first.extend(["–", &last]);
        }
    }
}
