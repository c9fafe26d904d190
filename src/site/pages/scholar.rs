//! The `citation_*` tags of Google Scholar's inclusion guidelines, which reference managers read too.

use serde_json::Value;

use super::Context;
use super::entry::Entry;

/// Each tag's name without its prefix, and its content.
pub fn tags(entry: &Entry, context: &Context) -> Vec<(&'static str, String)> {
    let mut tags = vec![("title", entry.paper.title.clone())];
    let authors = match entry.variable("author").and_then(Value::as_array) {
        Some(names) => names.iter().filter(|name| name["literal"] != "others").map(inverted).collect(),
        None => entry.paper.authors.clone(),
    };
    tags.extend(authors.into_iter().map(|name| ("author", name)));
    // The guidelines ask for a whole date, or else the year alone.
    tags.extend(match entry.date()[..] {
        [year, month, day] => Some(("publication_date", format!("{year}/{month}/{day}"))),
        [year, ..] => Some(("publication_date", year.to_string())),
        [] => None,
    });
    let kind = entry.text("type").unwrap_or_default();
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
        (container, "container-title"),
        (publisher, "publisher"),
        ("technical_report_number", if kind == "report" { "number" } else { "" }),
        ("volume", "volume"),
        ("issue", "issue"),
        ("isbn", "ISBN"),
        ("doi", "DOI"),
        ("pmid", "PMID"),
        ("arxiv_id", "archive_location"),
    ];
    tags.extend(variables.into_iter().filter_map(|(tag, variable)| Some((tag, entry.text(variable)?))));
    tags.extend(entry.text("ISSN").iter().flat_map(|all| all.split(", ")).map(|issn| ("issn", issn.into())));
    let pages = entry.text("page").unwrap_or_default();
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
fn inverted(name: &Value) -> String {
    let joined = |parts: &[&str]| parts.iter().filter_map(|part| name[part].as_str()).collect::<Vec<_>>().join(" ");
    let groups = [&["literal", "dropping-particle", "non-dropping-particle", "family"][..], &["given"], &["suffix"]];
    groups.map(joined).into_iter().filter(|group| !group.is_empty()).collect::<Vec<_>>().join(", ")
}
