//! A reference as BibTeX, in the entry types that every style knows.
//!
//! A paper's page shows the entry. The explorer lays out the same one in `www/exchange/citations/bibtex.js`, but knows no
//! more TeX than its reserved signs, and takes each field that needs more from the [`supplement`].

mod symbols;
mod tex;
mod title;

use serde_json::{Map, Value, json};
use unicode_normalization::UnicodeNormalization;

use super::Variable::{self, *};
use super::{NameParts, Reference};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Whether to write all the TeX that pdfLaTeX needs, or only to escape.
#[derive(Clone, Copy, PartialEq)]
enum Care {
    Full,
    Escapes,
}

/// `url` serves if the reference has none.
pub fn entry(reference: &Reference, url: Option<&str>) -> String {
    let key = key(reference);
    let mut fields = fields(reference, Care::Full);
    let url = reference.text(Url).or(url).unwrap_or_default().chars();
    let url = url.map(|c| if r"{}\<> ".contains(c) { format!("%{:02X}", u32::from(c)) } else { c.into() }).collect();
    for (name, value) in [("key", tex::escaped(&key)), ("url", url)] {
        // Styles sort by the key when there is no author.
        let is_needed = name == "url" || !reference.has(Author) && entry_type(reference) != "book";
        fields.iter_mut().filter(|(own, _)| *own == name && is_needed).for_each(|field| field.1.clone_from(&value));
    }
    let preamble: String = preamble(&fields).iter().map(|code| format!("@preamble{{\"{code}\"}}\n")).collect();
    // A month is a macro, which the style spells.
    let line = |(name, value): (&str, String)| match name {
        "month" => format!("  {name} = {value}"),
        _ => format!("  {name} = {{{value}}}"),
    };
    let lines: Vec<_> = fields.into_iter().filter(|(_, value)| !value.is_empty()).map(line).collect();
    format!("{preamble}@{}{{{key},\n{}\n}}\n", entry_type(reference), lines.join(",\n"))
}

/// The fields for which escaping is not enough, and the definitions that they need.
pub fn supplement(reference: &Reference) -> Option<Value> {
    if reference.tex_title.is_none() && reference.is_ascii() {
        return None;
    }
    let pairs = fields(reference, Care::Full).into_iter().zip(fields(reference, Care::Escapes));
    let differing: Vec<_> = pairs.filter(|(full, escaped)| full != escaped).map(|(full, _)| full).collect();
    let (preamble, fields) = (preamble(&differing), differing.into_iter().map(|(name, tex)| (name.into(), tex.into())));
    let fields = Map::from_iter(fields);
    (!fields.is_empty()).then(|| json!({"bibtex": fields, "preamble": preamble}))
}

fn preamble(fields: &[(&str, String)]) -> Vec<&'static str> {
    symbols::stand_ins(&fields.iter().flat_map(|(_, tex)| [tex, " "]).collect::<String>()).collect()
}

fn entry_type(reference: &Reference) -> &'static str {
    let genre = || reference.text(Genre).unwrap_or_default().to_lowercase();
    let is_masters = |genre: String| {
        let first = genre.split(' ').next().unwrap_or_default().replace('.', "");
        genre.contains("master") || ["ms", "msc", "ma"].contains(&first.as_str())
    };
    match reference.text(Type).unwrap_or_default() {
        "book" if reference.has(Author) || reference.has(Editor) => "book",
        // Every style wants an author.
        _ if !reference.has(Author) => "misc",
        "article-journal" | "article-magazine" | "article-newspaper" => "article",
        "article" if reference.has(ContainerTitle) => "article",
        "paper-conference" => "inproceedings",
        "chapter" | "entry-encyclopedia" if reference.has(ContainerTitle) => "incollection",
        "chapter" | "entry-encyclopedia" => "inbook",
        "thesis" if is_masters(genre()) => "mastersthesis",
        "thesis" => "phdthesis",
        "report" => "techreport",
        "manuscript" => "unpublished",
        "pamphlet" => "booklet",
        _ => "misc",
    }
}

fn year(reference: &Reference) -> String {
    reference.date().first().map(i64::to_string).or(reference.undated().map(String::from)).unwrap_or_default()
}

/// The owner's, less what would end it or break `\cite`; or else one like "lovelace2026notes".
fn key(reference: &Reference) -> String {
    let own = reference.text(CitationKey).unwrap_or_default();
    let own = own.replace(|c: char| c.is_whitespace() || ",{}\\%#~\"".contains(c), "");
    if !own.is_empty() {
        return own;
    }
    let words = reference.text(Title).unwrap_or_default().split(|c: char| !c.is_ascii_alphanumeric());
    let mut words = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
    let (word, year) = (words.find(|word| word.len() > 3).unwrap_or("paper"), year(reference));
    let whole = match reference.names(Author).iter().chain(reference.names(Editor)).next() {
        Some(first) => format!("{}{year}{word}", first.family_name()),
        None => format!("{word}{year}"),
    };
    whole.nfd().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// In the order of an export. `key` and `url` are left empty.
fn fields(reference: &Reference, care: Care) -> Vec<(&'static str, String)> {
    let encode = if care == Care::Full { tex::text } else { tex::escaped };
    let raw = |variable: Variable| reference.text(variable).unwrap_or_default();
    let text = |variable| encode(raw(variable));
    // Styles print these through `\url` or as links, where a backslash would stay.
    let verbatim = |variable| raw(variable).replace(|c: char| c.is_whitespace() || r"{}\".contains(c), "");
    let people =
        |variable| Vec::from_iter(reference.names(variable).iter().map(|name| person(name, care))).join(" and ");
    let (container, publisher) = match entry_type(reference) {
        "article" => ("journal", "publisher"),
        "inproceedings" | "incollection" => ("booktitle", "publisher"),
        "phdthesis" | "mastersthesis" => ("howpublished", "school"),
        "techreport" => ("howpublished", "institution"),
        _ => ("howpublished", "publisher"),
    };
    let own_title = reference.tex_title.as_ref().filter(|_| care == Care::Full).and_then(|own| {
        // A subtitle may have been added.
        let added = encode(raw(Title).strip_prefix(&own.plain)?);
        Some(title::own(&own.source, &own.plain, own.is_bibtex && added.is_empty())? + &added)
    });
    // The entry type says as much as these.
    let genre = raw(Genre).to_lowercase().replace(['.', ' ', '\'', '’'], "");
    let has_genre = !["", "phdthesis", "mastersthesis"].contains(&genre.as_str());
    let date = reference.date();
    let month = date.get(1).and_then(|&month| MONTHS.get(usize::try_from(month - 1).ok()?));
    vec![
        ("author", people(Author)),
        ("editor", people(Editor)),
        ("translator", people(Translator)),
        ("key", String::new()),
        ("title", own_title.unwrap_or_else(|| title::protected(&text(Title)))),
        (container, text(ContainerTitle)),
        ("series", text(CollectionTitle)),
        ("edition", text(Edition)),
        ("volume", text(Volume)),
        ("number", text(if reference.has(Issue) { Issue } else { Number })),
        ("chapter", text(ChapterNumber)),
        ("pages", encode(&reference.pages("--"))),
        ("type", if has_genre { title::protected(&text(Genre)) } else { String::new() }),
        (publisher, text(Publisher)),
        ("address", text(PublisherPlace)),
        ("year", year(reference)),
        ("month", month.copied().unwrap_or_default().into()),
        // BibTeX has no day, and biblatex reads this.
        ("date", if let [year, month, day] = date { format!("{year}-{month:02}-{day:02}") } else { String::new() }),
        ("doi", verbatim(Doi)),
        ("isbn", text(Isbn)),
        ("issn", text(Issn)),
        ("pmid", verbatim(Pmid)),
        ("eprint", verbatim(ArchiveLocation)),
        ("archiveprefix", text(Archive)),
        ("url", String::new()),
        ("note", text(if reference.has(Note) || date.is_empty() { Note } else { Status })),
    ]
}

/// As "von Last, Jr, First". Braces keep whole what BibTeX would split.
fn person(name: &NameParts, care: Care) -> String {
    let encode = if care == Care::Full { tex::name } else { tex::escaped };
    let part = |part: &str| {
        let splits = part.contains(',') || part.split(' ').any(|word| word.eq_ignore_ascii_case("and"));
        if splits { format!("{{{}}}", encode(part)) } else { encode(part) }
    };
    if name.is_others() {
        "others".into()
    } else if name.family.is_empty() || name.given.is_empty() {
        format!("{{{}}}", encode(&name.spoken()))
    } else {
        let parts = [&name.family_name(), &name.suffix, &name.given];
        Vec::from_iter(parts.into_iter().filter(|text| !text.is_empty()).map(|text| part(text))).join(", ")
    }
}
