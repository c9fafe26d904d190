//! The templates. Every value is escaped, and every address is a web address or one of the site's own.

use maud::{DOCTYPE, Markup, html};
use url::form_urlencoded::byte_serialize;

use super::addresses::list_name;
use super::entry::{Entry, Section};
use super::{Context, FOLDER, STYLE, scholar};
use crate::paper::Variable::{ContainerTitle, Doi};
use crate::paper::bibtex;

/// A list names this many of a paper's authors, and any further ones who are set in bold.
const LISTED_AUTHORS: usize = 12;
const DESCRIPTION_CHARACTERS: usize = 200;

fn page(title: &str, file: &str, head: Markup, body: Markup, context: &Context) -> Markup {
    html! {
        (DOCTYPE)
        html lang=(context.lang.unwrap_or("en")) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { (title) }
                link rel="icon" href="data:,";
                link rel="stylesheet" href=(STYLE);
                @if let Some(address) = context.canonical(file) { link rel="canonical" href=(address); }
                (head)
            }
            body { (body) }
        }
    }
}

fn sections<'a>(entries: &'a [Entry<'a>]) -> impl Iterator<Item = &'a [Entry<'a>]> {
    entries.chunk_by(|one, other| one.section() == other.section())
}

/// One of the `lists`, with links to all the others, so that a crawler reaches any paper in two steps.
pub fn list(lists: &[&[Entry]], number: usize, context: &Context) -> Markup {
    let later = context.wording().later_page.replace("{}", &(number + 1).to_string());
    let title = format!("{}{}", context.name(), if number == 0 { "" } else { &later });
    let search = html! { a href="../" { (context.wording().search) } };
    page(
        &title,
        &list_name(number),
        html! {},
        html! { main { (listing(lists, number, "", search, context)) } },
        context,
    )
}

/// The first of the `lists`, for the ready page to show where scripts are off.
pub fn fallback(lists: &[&[Entry]], context: &Context) -> Markup {
    let folder = format!("{FOLDER}/");
    html! {
        link rel="stylesheet" href={ (folder) (STYLE) };
        (listing(lists, 0, &folder, html! { (context.wording().needs_script) }, context))
    }
}

/// `folder` leads to the pages from the one that this is for.
fn listing(lists: &[&[Entry]], number: usize, folder: &str, search: Markup, context: &Context) -> Markup {
    let wording = context.wording();
    let mut starts: Vec<_> =
        (0..).zip(lists).flat_map(|(at, list)| sections(list).map(move |run| (run[0].section(), at))).collect();
    starts.dedup_by_key(|(section, _)| *section);
    let is_dated = starts[0].0 != Section::Undated;
    let count: usize = lists.iter().map(|list| list.len()).sum();
    let (one, many) = context.display.nouns().unwrap_or((wording.nouns.0.into(), wording.nouns.1));
    let path = |at| if at == number { String::new() } else { format!("{folder}{}", list_name(at)) };
    html! {
        header {
            h1 { (context.name()) }
            p.muted { ((wording.count)(count, (&one, many))) " · " (search) }
            @if starts.len() > 1 {
                nav.chips aria-label=(wording.years) {
                    @for (section, at) in &starts { a href={ (path(*at)) "#" (section.id()) } { (section.heading(context)) } }
                }
            }
        }
        @for run in sections(lists[number]) {
            @let section = run[0].section();
            h2 id=(section.id()) { @if is_dated { (section.heading(context)) } @else { (many) } }
            ul {
                @for entry in run {
                    li {
                        h3 dir="auto" { a href={ (folder) (entry.file) } { (entry.paper.title) } }
                        @if let Some(names) = names(entry, LISTED_AUTHORS, context) { p.authors { (names) } }
                        p.meta { (reference_line(entry)) (links(entry, context)) }
                    }
                    "\n"
                }
            }
        }
        @if lists.len() > 1 {
            nav.chips aria-label=(wording.pages) {
                span.muted { (wording.page) }
                @for at in 0..lists.len() {
                    a href={ (folder) (list_name(at)) } aria-current=[(at == number).then_some("page")] { (at + 1) }
                }
            }
        }
    }
}

/// `list` is the file that lists it.
pub fn paper(entry: &Entry, list: &str, context: &Context) -> Markup {
    let (paper, wording) = (entry.paper, context.wording());
    let description: String = paper.abstract_text.chars().take(DESCRIPTION_CHARACTERS).collect();
    let head = html! {
        @if !description.is_empty() { meta name="description" content=(description); }
        @for (name, content) in scholar::tags(entry, context) { "\n" meta name={ "citation_" (name) } content=(content); }
    };
    let facts = entry.facts(context);
    let body = html! {
        nav.trail aria-label=(wording.site) {
            a href={ (list) "#" (entry.section().id()) } { "← " (context.name()) }
            a href={ "../?paper=" (byte_serialize(paper.id.as_bytes()).collect::<String>()) } { (wording.open_in_search) }
        }
        main.paper {
            h1 dir="auto" { (paper.title) }
            @if let Some(names) = names(entry, usize::MAX, context) { p.authors { (names) } }
            p.meta { (reference_line(entry)) }
            p.buttons { (links(entry, context)) }
            @if !paper.abstract_text.is_empty() {
                h2 { (wording.abstract_heading) }
                p.abstract dir="auto" { (paper.abstract_text) }
            }
            @if !paper.keywords.is_empty() { p.chips { @for keyword in &paper.keywords { span { (keyword) } " " } } }
            @if !facts.is_empty() { dl { @for (label, text) in &facts { dt { (label) } dd { (text) } } } }
            @if context.display.cite.unwrap_or(entry.is_scholarly(context)) { (citation(entry, context)) }
        }
    };
    page(&paper.title, &entry.file, head, body, context)
}

/// A line of text and a BibTeX entry. A click selects either whole, since copying would take a script.
fn citation(entry: &Entry, context: &Context) -> Markup {
    let Entry { paper, reference, byline, .. } = entry;
    let url = paper.url.as_ref().and_then(|url| context.base_url.join(url).ok());
    let url = url.as_ref().filter(|url| url.scheme().starts_with("http")).map(url::Url::as_str);
    let names = byline.names.as_ref().unwrap_or(&paper.authors).join(", ") + &byline.end;
    let doi = reference.text(Doi).filter(|doi| doi.starts_with("10.")).map(|doi| format!("https://doi.org/{doi}"));
    html! {
        h2 #cite { (context.wording().cite) }
        p.citation {
            @for sentence in [&names, &paper.title, &byline.line].into_iter().filter(|text| !text.is_empty()) {
                (sentence) @if sentence.ends_with(['.', '?', '!', '。', '？', '！']) { " " } @else { ". " }
            }
            (doi.as_deref().or(url).unwrap_or_default())
        }
        pre.citation { (bibtex::entry(reference, url)) }
    }
}

/// The first few, and any later ones in bold, with "…" for each gap.
fn names(entry: &Entry, most: usize, context: &Context) -> Option<Markup> {
    let byline = &entry.byline;
    let (all, is_bold) =
        (byline.names.as_ref().unwrap_or(&entry.paper.authors), |name| context.display.bold.contains(name));
    let is_shown = |at: usize| at < most || is_bold(&all[at]);
    (!all.is_empty()).then(|| {
        html! {
            @for (at, name) in all.iter().enumerate() {
                @if is_shown(at) {
                    @if at > 0 { ", " }
                    @if is_bold(name) { b { (name) } } @else { (name) }
                    @if let Some(marks) = byline.marks.get(at) { (marks) }
                } @else if is_shown(at - 1) { ", …" }
            }
            (byline.end)
        }
    })
}

fn reference_line(entry: &Entry) -> Markup {
    let line = &entry.byline.line;
    let (container, rest) =
        line.split_at(entry.reference.text(ContainerTitle).filter(|name| line.starts_with(name)).map_or(0, str::len));
    html! { @if !line.is_empty() { span { @if !container.is_empty() { cite { (container) } } (rest) } } }
}

fn links(entry: &Entry, context: &Context) -> Markup {
    html! { @for link in entry.links(context) { " " a href=(link.url.as_str()) { (link.label) } } }
}
