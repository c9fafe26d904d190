//! The templates. Every value is escaped, and every address is a web address or one of the site's own.

use maud::{DOCTYPE, Markup, html};
use url::form_urlencoded::byte_serialize;

use super::entry::Entry;
use super::{Context, STYLE, list_name, scholar};
use crate::paper::Variable::ContainerTitle;

/// A list names this many of a paper's authors, and any further ones who are set in bold.
const LISTED_AUTHORS: usize = 12;
const DESCRIPTION_CHARACTERS: usize = 200;

fn page(title: &str, file: &str, head: Markup, body: Markup, context: &Context) -> Markup {
    html! {
        (DOCTYPE)
        html lang=(context.lang) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { (title) }
                link rel="icon" href="data:,";
                link rel="stylesheet" href=(STYLE);
                link rel="canonical" href=(context.address_of(file));
                (head)
            }
            body { (body) }
        }
    }
}

fn heading(entry: &Entry) -> String {
    entry.year().map_or("Undated".into(), |year| year.to_string())
}

fn by_year<'a>(entries: &'a [Entry<'a>]) -> impl Iterator<Item = &'a [Entry<'a>]> {
    entries.chunk_by(|one, other| one.year() == other.year())
}

/// One of the `lists`, with links to all the others, so that a crawler reaches any paper in two steps.
pub fn list(lists: &[&[Entry]], number: usize, context: &Context) -> Markup {
    let mut years: Vec<_> =
        (0..).zip(lists).flat_map(|(at, list)| by_year(list).map(move |run| (heading(&run[0]), at))).collect();
    years.dedup_by(|later, first| later.0 == first.0);
    let is_dated = lists[0][0].year().is_some();
    let count: usize = lists.iter().map(|list| list.len()).sum();
    let pager = html! {
        @if lists.len() > 1 {
            nav.chips aria-label="Pages" {
                span.muted { "Page" }
                @for at in 0..lists.len() { a href=(list_name(at)) aria-current=[(at == number).then_some("page")] { (at + 1) } }
            }
        }
    };
    let body = html! {
        header {
            h1 { (context.name) }
            p.muted { (count) @if count == 1 { " paper" } @else { " papers" } " · " a href="../" { "Search" } }
            @if years.len() > 1 {
                nav.chips aria-label="Years" { @for (year, at) in &years { a href={ (list_name(*at)) "#" (year) } { (year) } } }
            }
        }
        main {
            @for run in by_year(lists[number]) {
                @if is_dated { h2 id=(heading(&run[0])) { (heading(&run[0])) } } @else { h2 { "Papers" } }
                ul {
                    @for entry in run {
                        li {
                            h3 dir="auto" { a href=(entry.file) { (entry.paper.title) } }
                            (authors(entry, LISTED_AUTHORS, context))
                            p.meta { (reference_line(entry)) (links(entry, context)) }
                        }
                        "\n"
                    }
                }
            }
        }
        (pager)
    };
    let title = if number == 0 { context.name.into() } else { format!("{}, page {}", context.name, number + 1) };
    page(&title, &list_name(number), html! {}, body, context)
}

/// `list` is the file that lists it.
pub fn paper(entry: &Entry, list: &str, context: &Context) -> Markup {
    let paper = entry.paper;
    let description: String = paper.abstract_text.chars().take(DESCRIPTION_CHARACTERS).collect();
    let head = html! {
        @if !description.is_empty() { meta name="description" content=(description); }
        @for (name, content) in scholar::tags(entry, context) { "\n" meta name={ "citation_" (name) } content=(content); }
    };
    let facts = entry.facts(context);
    let body = html! {
        nav.trail aria-label="Site" {
            a href={ (list) @if let Some(year) = entry.year() { "#" (year) } } { "← " (context.name) }
            a href={ "../?paper=" (byte_serialize(paper.id.as_bytes()).collect::<String>()) } { "Open in search" }
        }
        main.paper {
            h1 dir="auto" { (paper.title) }
            (authors(entry, usize::MAX, context))
            p.meta { (reference_line(entry)) }
            p.buttons { (links(entry, context)) }
            @if !paper.abstract_text.is_empty() { h2 { "Abstract" } p.abstract dir="auto" { (paper.abstract_text) } }
            @if !paper.keywords.is_empty() { p.chips { @for keyword in &paper.keywords { span { (keyword) } " " } } }
            @if !facts.is_empty() { dl { @for (label, text) in &facts { dt { (label) } dd { (text) } } } }
        }
    };
    page(&paper.title, &entry.file, head, body, context)
}

fn authors(entry: &Entry, most: usize, context: &Context) -> Markup {
    let (all, is_bold) = (&entry.paper.authors, |name| context.display.bold.contains(name));
    let shown: Vec<_> = all.iter().enumerate().filter(|&(at, name)| at < most || is_bold(name)).collect();
    html! {
        @if let Some((last, _)) = shown.last() {
            p.authors {
                @for (place, &(at, name)) in shown.iter().enumerate() {
                    @if place > 0 { @if shown[place - 1].0 + 1 < at { ", … " } @else { ", " } }
                    @if is_bold(name) { b { (name) } } @else { (name) }
                }
                @if last + 1 < all.len() || entry.has_more_authors() { " et al." }
            }
        }
    }
}

fn reference_line(entry: &Entry) -> Markup {
    let (container, details) = (entry.text(ContainerTitle), entry.details());
    html! {
        @if container.is_some() || !details.is_empty() {
            span { @if let Some(container) = container { cite { (container) } } (details) }
        }
    }
}

fn links(entry: &Entry, context: &Context) -> Markup {
    html! { @for link in entry.links(context) { " " a href=(link.url.as_str()) { (link.label) } } }
}
