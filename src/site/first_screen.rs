//! The first rows of the ready page as HTML, which a reader has one round trip after asking for the page.
//!
//! The documented Content Security Policy allows no style sheet, so presentational markup gives them their font and
//! their measure. `www/elements/explorer-shell.js` shows them until the explorer has its own.

use std::cmp::Reverse;

use maud::html;
use url::form_urlencoded::byte_serialize;

use crate::paper::Paper;

const ROWS: usize = 8;
const AUTHORS: usize = 6;
const OPENING_CHARACTERS: usize = 220;

/// With `by_year`, the newest come first, as the page then sorts them.
pub fn rows(papers: &[Paper], by_year: bool) -> String {
    let mut papers = Vec::from_iter(papers);
    if by_year {
        papers.sort_by_key(|paper| Reverse(paper.fields.get("year").and_then(|year| year.as_i64())));
    }
    let rows = html! {
        @for paper in papers.into_iter().take(ROWS) {
            p dir="auto" {
                a href={ "?paper=" (byte_serialize(paper.id.as_bytes()).collect::<String>()) } { strong { (paper.title) } }
                @for line in [authors(paper), opening(&paper.abstract_text)] {
                    @if !line.is_empty() { br; small { (line) } }
                }
            }
        }
    };
    rows.0
}

fn authors(paper: &Paper) -> String {
    let (shown, others) = paper.authors.split_at(paper.authors.len().min(AUTHORS));
    shown.join(", ") + if others.is_empty() { "" } else { ", …" }
}

fn opening(text: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(OPENING_CHARACTERS) else { return text.into() };
    format!("{} …", text[..end].rsplit_once(' ').map_or(&text[..end], |(words, _)| words))
}
