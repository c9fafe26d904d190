//! The names that columns usually have, written as `column_key` leaves them.

use crate::input::table::column_key;
use crate::input::words::{list, listed, pattern};

/// The parts of a paper that a column can supply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Id,
    Title,
    Abstract,
    Authors,
    Keywords,
    Url,
}

impl Role {
    pub const ALL: [Self; 6] = [Self::Id, Self::Title, Self::Abstract, Self::Authors, Self::Keywords, Self::Url];

    pub fn name(self) -> &'static str {
        ["id", "title", "abstract", "authors", "keywords", "url"][self as usize]
    }

    /// Names that can mean nothing else, best first. Each stands in where the better ones are empty.
    pub fn sure_names(self) -> &'static str {
        list(["sure-id", "sure-title", "sure-abstract", "sure-authors", "sure-keywords", "sure-url"][self as usize])
    }

    /// Names that are taken only if no sure one is there.
    pub fn likely_names(self) -> &'static str {
        list(
            ["likely-id", "likely-title", "likely-abstract", "likely-authors", "likely-keywords", "likely-url"]
                [self as usize],
        )
    }

    /// Words that mark the role in a longer name, such as "Title of your talk".
    pub fn cue_words(self) -> &'static str {
        match self {
            Self::Id | Self::Url => "",
            _ => list(["cue-title", "cue-abstract", "cue-authors", "cue-keywords"][self as usize - 1]),
        }
    }

    /// Whether a name is a sure one, or has a cue and nothing that misleads.
    pub fn is_named(self, name: &str) -> bool {
        listed(self.sure_names(), &column_key(name))
            || is_cued(name, self.cue_words()) && !has_word(name, list("misleading"))
    }
}

/// As [`has_word`], also in scripts that put no spaces between words.
pub fn is_cued(name: &str, cues: &str) -> bool {
    has_word(name, cues)
        || !name.is_ascii() && cues.split(' ').any(|cue| cue.starts_with(|c| c > '\u{2e80}') && name.contains(cue))
}

/// The fields that get a plain name, and the names that they have elsewhere, best first.
pub const PLAIN_FIELDS: [(&str, &str); 6] = [
    ("area", "area primaryarea subjectarea primarysubjectarea researcharea primarycategory 领域"),
    (
        "decision",
        "decision finaldecision acceptancetype presentationtype status paperstatus submissionstatus acceptancestatus proposalstate",
    ),
    (
        "venue",
        "venue journal journaltitle journalname journalbook sourcetitle publicationtitle containertitle booktitle \
         secondarytitle fulljournalname journalfull conference conferencename 期刊 会议",
    ),
    ("year", "year publicationyear pubyear yearpublished yearofpublication py jahr année año ano 年份"),
    ("doi", "doi itemdoi articledoi di"),
    ("pdf", "pdf pdfurl pdflink urlpdf"),
];

/// Columns that give the year where none is called so.
pub const DATES: &str = "publicationdate dateofpublication pubdate published datepublished publisheddate publishedon issued coverdate \
    issuedate date presentationdate sessiondate eventdate datum fecha 日期 发表日期 发表时间";
pub const ARXIV_IDS: &str = "arxiv arxivid eprint";
pub const OPENREVIEW_IDS: &str = "openreview openreviewid forum forumid";
pub const PUBMED_IDS: &str = "pmid pubmedid medlinepmid";
/// Text fields that hold the same markup as abstracts do.
pub const PROSE_FIELDS: &str = "area venue decision tldr summary";

/// Any one of these shows that a bibliographic database wrote the table.
pub const EXPORT_SIGNS: &str = "typeofreference eid utuniquewosid openurllink emtreemedicalindexterms \
    embaseaccessionid abstractnote nihmsid ieeeterms documentidentifier lensid itemdoi ut \
    authorshipsauthorid authorshipsauthorposition authorshipsrawauthorname primarylocationsourceid";
/// What a reader wants of an export, besides the plain fields.
pub const OF_INTEREST: &str = "type documenttype itemtype publicationtype contenttype language publisher volume issue \
    number pages editors citations citedby citationcount articlecitationcount timescitedalldatabases arxiv arxivid \
    pmid pubmedid tldr fieldsofstudy researchareas categories comment institution track session rating \
    github project code video slides poster room start slots topic award section dblp links";
/// What programs note for themselves, in any table.
pub const BOOKKEEPING: &str = "authorids authorsid venueid bibtex paperhash bibsource biburl timestamp owner urldate \
    dateadded datemodified creationdate modificationdate accessdate groups mendeleytags mendeleygroups \
    archiveprefix eprinttype langid shorttitle bdskurl1 bdskurl2 acmid numpages issuedate copyright titlederived";
/// Names for the text of a paper that cannot mean a review of it, as "summary" and "text" can.
pub const NEVER_REVIEWS: &str = "description synopsis";

/// Whether a cell of a table could be the name of a title or abstract column.
pub fn names_text(name: &str) -> bool {
    let key = column_key(name);
    [Role::Title, Role::Abstract].iter().any(|role| {
        let is_longer_name = name.len() < 60 && is_cued(name, role.cue_words());
        listed(role.sure_names(), &key) || listed(role.likely_names(), &key) || is_longer_name
    })
}

/// Whether a name is a usual one for any part of a paper.
pub fn is_known_column(name: &str) -> bool {
    let key = column_key(name);
    Role::ALL.iter().any(|role| listed(role.sure_names(), &key) || listed(role.likely_names(), &key))
        || PLAIN_FIELDS.iter().any(|(_, names)| listed(names, &key))
}

/// The words of a name in lower case, also where only case or a digit parts them.
pub fn words_of(name: &str) -> impl Iterator<Item = String> {
    pattern!(r"\p{Lu}*[\p{Alphabetic}--\p{Lu}]+|\p{Lu}+|[0-9]+")
        .find_iter(name)
        .map(|word| word.as_str().to_lowercase())
}

pub fn has_word(name: &str, words: &str) -> bool {
    words_of(name).any(|word| listed(words, &word))
}

/// For a column such as "Author 2" or "Last name", the person's number and the part of the name, as CSL calls it.
pub fn name_part(key: &str) -> Option<(&str, &'static str)> {
    let person = pattern!(r"^(?:co|presenting)?(author|presenter|speaker)?([0-9]*)([a-zé]*)([0-9]*)$").captures(key)?;
    let [before, part, after] = [2, 3, 4].map(|group| person.get(group).map_or("", |found| found.as_str()));
    let number = if before.is_empty() { after } else { before };
    match part {
        "firstname" | "givenname" | "forename" | "vorname" | "prénom" => Some((number, "given")),
        "lastname" | "familyname" | "surname" | "nachname" => Some((number, "family")),
        "" | "name" | "fullname" if person.get(1).is_some() && !number.is_empty() => Some((number, "literal")),
        _ => None,
    }
}
