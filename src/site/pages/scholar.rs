//! The `citation_*` tags of Google Scholar's inclusion guidelines, which reference managers read too.

use super::Context;
use super::entry::Entry;
use crate::paper::NameParts;
use crate::paper::Variable::*;

/// Each tag's name without its prefix, and its content.
pub fn tags(entry: &Entry, context: &Context) -> Vec<(&'static str, String)> {
    let mut tags = vec![("title", entry.paper.title.clone())];
    let authors = match entry.authors() {
        Some(names) => names.iter().filter(|name| !name.is_others()).map(inverted).collect(),
        None => entry.paper.authors.clone(),
    };
    tags.extend(authors.into_iter().map(|name| ("author", name)));
    // The guidelines ask for a whole date, or else the year alone.
    tags.extend(match entry.date()[..] {
        [year, month, day] => Some(("publication_date", format!("{year}/{month}/{day}"))),
        [year, ..] => Some(("publication_date", year.to_string())),
        [] => None,
    });
    let kind = entry.text(Type).unwrap_or_default();
    let container = match kind.as_str() {
        "paper-conference" | "speech" | "" => "conference_title",
        "chapter" => "inbook_title",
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
            .filter(|&(_, variable)| variable != Number || kind == "report")
            .filter_map(|(tag, variable)| Some((tag, entry.text(variable)?))),
    );
    tags.extend(entry.text(Issn).iter().flat_map(|all| all.split(", ")).map(|issn| ("issn", issn.into())));
    let pages = entry.text(Page).unwrap_or_default();
    let ends = pages.split(',').next().unwrap_or_default().split('-').filter(|page| !page.is_empty());
    tags.extend(["firstpage", "lastpage"].into_iter().zip(ends.map(String::from)));
    let pdf = entry.links(context).into_iter().find(|link| {
        link.field.eq_ignore_ascii_case("pdf") || link.field == "url" && link.url.path().ends_with(".pdf")
    });
    tags.extend(pdf.map(|link| ("pdf_url", link.url.into())));
    tags.push(("abstract_html_url", context.address_of(&entry.file)));
    tags.extend((!entry.paper.keywords.is_empty()).then(|| ("keywords", entry.paper.keywords.join("; "))));
    tags
}

/// "van Berg, Jan, Jr.", which leaves no doubt where the family name begins.
fn inverted(name: &NameParts) -> String {
    let joined = |parts: &[&String], between| {
        parts.iter().map(|part| part.as_str()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
    };
    let family = joined(&[&name.literal, &name.dropping_particle, &name.non_dropping_particle, &name.family], " ");
    joined(&[&family, &name.given, &name.suffix], ", ")
}
