//! Whether a file is one of a site's own pages, or is about papers. Single files mislead, so a folder takes a vote.

use super::markdown;
use crate::config::InputConfig;
use crate::input::dialects::PAGES;
use crate::input::formats::{markdown::summary, pages};
use crate::input::lists::{readings, sounds_like_list};
use crate::input::table::{Record, Values};
use crate::input::values::lists::text;
use crate::input::words::{list, listed, pattern};

/// How much of a text is tagged to tell a list from prose.
const HEAD_BYTES: usize = 16_000;

pub fn is_html(name: &str) -> bool {
    pattern!(r"(?i-u)\.x?html?$").is_match(name)
}

/// Whether its name is that of a page, in HTML or in Markdown.
pub fn may_be_page(name: &str) -> bool {
    is_html(name) || pattern!(r"(?i-u)\.(?:md|markdown|mdx|qmd)$").is_match(name)
}

/// Whether the tags or the front matter of a page are those of a paper. Posts have authors too.
pub fn is_about_paper(members: &Values) -> bool {
    members.keys().any(|name| name != "authors" && PAGES[..2].iter().any(|dialect| listed(&dialect.signs[0], name)))
}

/// Markdown with no front matter counts only if it `is_found` in a folder.
pub fn is_page(name: &str, source: &str, is_found: bool, config: &InputConfig) -> bool {
    let Ok((matter, body)) = pages::matter_and_body(source) else { return false };
    let has = |names: &str| matter.keys().any(|name| listed(names, &name.to_lowercase()));
    if is_html(name) && matter.is_empty() {
        return pages::html(source).is_err() && source.trim_start().starts_with('<');
    }
    let outline = markdown::outline(&body[..body.floor_char_boundary(HEAD_BYTES)]);
    let bytes = outline.blocks.iter().map(String::len).sum();
    let title = matter.get("title").cloned().map(text).or(outline.headings.first().cloned());
    let is_abstract = || {
        (has("authors") || !has(list("of-pages"))) && !matter.is_empty() && bytes < summary(body).len() + 200
            || outline.blocks.iter().any(|block| block.eq_ignore_ascii_case("abstract"))
    };
    (is_found || !matter.is_empty())
        && !is_about_paper(&matter)
        && title.is_some_and(|title| !sounds_like_list(&title))
        && !is_abstract()
        && !is_list(body, bytes, has("date tags categories permalink"), !matter.is_empty(), config)
}

/// Whether most of a text, which shows so many bytes, is entries for papers. A post has headings and links too.
fn is_list(body: &str, bytes: usize, is_post: bool, has_matter: bool, config: &InputConfig) -> bool {
    let Ok(readings) = readings(&body[..body.floor_char_boundary(HEAD_BYTES)], config) else { return false };
    let records: Vec<_> = readings[0].iter().flat_map(|table| &table.records).collect();
    let is_entry = |record: &&&Record| {
        let part = |name: &str| record.values.get(name).cloned().map(text).unwrap_or_default();
        let has = |names: &str| names.split(' ').any(|name| record.values.contains_key(name));
        match () {
            () if has("authors") => true,
            () if is_post => records.len() > 7 && has("url") && !has("abstract"),
            () if !has("title") => !has_matter && part("abstract").len() > 500,
            () => has("url") && !has("abstract") || has("year venue") || part("title").split(' ').count() > 4,
        }
    };
    let entries: Vec<_> = records.iter().filter(is_entry).collect();
    let values = entries.iter().flat_map(|record| record.values.values());
    entries.len() > usize::from(has_matter) && values.map(|value| text(value.clone()).len()).sum::<usize>() * 2 > bytes
}
