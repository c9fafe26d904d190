//! The types of works, as CSL calls them.

use crate::input::table::column_key;
use crate::input::words::{listed, pattern};

/// CSL's name, the reader's, and the keys that BibTeX, RIS and the databases use.
const TYPES: [(&str, &str, &str); 18] = [
    (
        "article-journal",
        "Journal article",
        "article journalarticle journalarticles jour ejour jfull j electronicarticle review articleinpress editorial \
         letter erratum researcharticle reviewarticle articleearlyaccess",
    ),
    (
        "paper-conference",
        "Conference paper",
        "inproceedings conference conferencepaper conferenceproceedings proceedingsarticle proceedingspaper conf \
         cpaper conferenceandworkshoppapers",
    ),
    ("book", "Book", "ebook edbook editedbook mvbook collection mvcollection proceedings mvproceedings monograph"),
    ("chapter", "Book chapter", "incollection inbook bookinbook inreference bookchapter booksection chap echap"),
    ("thesis", "Thesis", "phdthesis mastersthesis masterthesis dissertation thes"),
    ("report", "Report", "techreport technicalreport rprt manual workingpaper"),
    ("article", "Preprint", "preprint postedcontent"),
    ("article-magazine", "Magazine article", "magazinearticle mgzn"),
    ("article-newspaper", "Newspaper article", "newspaperarticle news"),
    ("manuscript", "Manuscript", "unpublished unpublishedwork unpb manscpt"),
    ("webpage", "Web page", "online electronic www elec web"),
    ("dataset", "Dataset", "data"),
    ("software", "Software", "computerprogram comp"),
    ("patent", "Patent", "pat"),
    ("periodical", "Periodical", ""),
    ("pamphlet", "Booklet", "booklet pamp"),
    ("speech", "Talk", "slide"),
    ("document", "Other", "misc gen generic"),
];

pub fn named(name: &str) -> Option<&'static str> {
    let key = column_key(name);
    TYPES.iter().find(|(csl, _, keys)| listed(keys, &key) || csl.replace('-', "") == key).map(|(csl, ..)| *csl)
}

pub fn label(csl: &str) -> Option<&'static str> {
    TYPES.iter().find(|(name, ..)| *name == csl).map(|(_, label, _)| *label)
}

/// What a type's name says that CSL's does not.
pub fn genre(name: &str) -> Option<&'static str> {
    match name {
        "phdthesis" | "phd" => Some("PhD thesis"),
        "mastersthesis" | "masterthesis" | "mathesis" => Some("Master's thesis"),
        _ => None,
    }
}

/// The type of a work whose record names none.
pub fn guess(venue: Option<&str>, is_in_journal: bool) -> &'static str {
    let is_meeting =
        |venue| pattern!(r"(?i)\b(?:conf(?:erence|\.)|workshop|symposium|congress|meeting)").is_match(venue);
    let is_journal = |venue| pattern!(r"(?i)\b(?:journal|transactions|letters|annals)\b").is_match(venue);
    match venue {
        Some(venue) if (is_in_journal || is_journal(venue)) && !is_meeting(venue) => "article-journal",
        Some(_) => "paper-conference",
        None => "document",
    }
}
