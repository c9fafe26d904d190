//! Google Scholar's inclusion guidelines: the `citation_*` tags, which reference managers read too, and what it requires.

use super::Context;
use super::entry::Entry;
use crate::paper::NameParts;
use crate::paper::Variable::*;

/// How many papers a warning names.
const NAMED: usize = 5;

/// Each tag's name without its prefix, and its content.
pub fn tags(entry: &Entry, context: &Context) -> Vec<(&'static str, String)> {
    let reference = entry.reference;
    let text = |variable| reference.text(variable).map(String::from);
    let mut tags = vec![("title", entry.paper.title.clone())];
    for (tag, variable) in [("author", Author), ("editor", Editor)] {
        tags.extend(
            reference.names(variable).iter().filter(|name| !name.is_others()).map(|name| (tag, inverted(name))),
        );
    }
    // The guidelines ask for a whole date, or else the year alone.
    tags.extend(match reference.date() {
        [year, month, day] => Some(("publication_date", format!("{year}/{month}/{day}"))),
        [year, ..] => Some(("publication_date", year.to_string())),
        [] => None,
    });
    let kind = text(Type).unwrap_or_default();
    let container = match kind.as_str() {
        "paper-conference" | "speech" => "conference_title",
        "chapter" => "inbook_title",
        // A preprint server is no journal.
        "article" => "",
        _ => "journal_title",
    };
    let publisher = match kind.as_str() {
        "thesis" => "dissertation_institution",
        "report" => "technical_report_institution",
        _ => "publisher",
    };
    let variables = [
        (container, ContainerTitle),
        (publisher, Publisher),
        ("technical_report_number", Number),
        ("volume", Volume),
        ("issue", Issue),
        ("isbn", Isbn),
        ("doi", Doi),
        ("pmid", Pmid),
        ("arxiv_id", ArchiveLocation),
    ];
    tags.extend(
        variables
            .into_iter()
            .filter(|&(tag, variable)| !tag.is_empty() && (variable != Number || kind == "report"))
            .filter_map(|(tag, variable)| Some((tag, text(variable)?))),
    );
    tags.extend(text(Issn).iter().flat_map(|all| all.split(", ")).map(|issn| ("issn", issn.into())));
    let pages = text(Page).unwrap_or_default();
    let ends = pages.split(',').next().unwrap_or_default().split('-').filter(|page| !page.is_empty());
    tags.extend(["firstpage", "lastpage"].into_iter().zip(ends.map(String::from)));
    tags.extend(entry.pdf(context).map(|url| ("pdf_url", url.into())));
    tags.extend(context.canonical(&entry.file).map(|address| ("abstract_html_url", address)));
    tags.extend((!entry.paper.keywords.is_empty()).then(|| ("keywords", entry.paper.keywords.join("; "))));
    tags
}

/// "van Berg, Jan, Jr.", which leaves no doubt where the family name begins.
fn inverted(name: &NameParts) -> String {
    let parts = [&name.family_name(), &name.given, &name.suffix];
    Vec::from_iter(parts.into_iter().map(String::as_str).filter(|part| !part.is_empty())).join(", ")
}

/// What the guidelines rule out, and the owner can mend. An edited book has no author to add, and a
/// publisher's PDF is not the owner's to move.
pub fn warnings(entries: &[Entry], context: &Context) -> Vec<String> {
    let folder = context.address_of("");
    let is_astray = |entry: &Entry| {
        let own = entry.pdf(context).filter(|url| url.origin() == context.base_url.origin());
        own.is_some_and(|url| !url.as_str().starts_with(&folder))
    };
    type Fault<'a> = (&'a dyn Fn(&Entry) -> bool, String);
    let faults: [Fault; 3] = [
        (&|entry| !entry.reference.has(Author) && !entry.reference.has(Editor), "a page that names no author".into()),
        (&|entry| entry.reference.date().is_empty(), "a page that gives no year".into()),
        (&is_astray, format!("a PDF outside the pages' folder, {folder}")),
    ];
    let warning = |(is_faulty, fault): Fault| {
        let ids: Vec<_> = entries
            .iter()
            .filter(|entry| entry.is_scholarly(context) && is_faulty(entry))
            .map(|entry| &entry.paper.id)
            .collect();
        let named = Vec::from_iter(ids.iter().take(NAMED).map(|id| format!("{id:?}"))).join(", ");
        let more = if ids.len() > NAMED { format!(" and {} more", ids.len() - NAMED) } else { String::new() };
        (!ids.is_empty()).then(|| format!("Google Scholar ignores {fault}, as with {named}{more}"))
    };
    faults.into_iter().filter_map(warning).collect()
}
