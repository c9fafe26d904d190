//! Pages that need no script: a list by year, a page for each paper, and a sitemap.
//!
//! ```text
//! sitemap.xml
//! papers/
//!   index.html, page-2.html, ...   the list
//!   lee2024-1c9a52f0.html          a paper, named by its id alone
//!   style.css
//! ```

mod entry;
mod html;
mod scholar;

use std::cmp::Reverse;

use maud::html;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use url::Url;

use self::entry::Entry;
use super::{NamedBytes, stamp};
use crate::config::DisplayConfig;
use crate::error::Error;
use crate::format::bytes::{HASH_START, hash};
use crate::paper::{Paper, Reference, Variable};

pub const FOLDER: &str = "papers";
pub const SITEMAP: &str = "sitemap.xml";
const STYLE: &str = "style.css";
const PAPERS_PER_LIST: usize = 200;
/// The limit of the sitemap protocol.
const ADDRESSES_PER_SITEMAP: usize = 50_000;

/// What all pages of a site share.
pub struct Context<'a> {
    pub name: &'a str,
    pub lang: &'a str,
    /// The address of the site's folder, with its final slash.
    pub base_url: &'a Url,
    pub display: &'a DisplayConfig,
}

impl Context<'_> {
    fn address_of(&self, file: &str) -> String {
        format!("{}{FOLDER}/{file}", self.base_url)
    }
}

/// The files, stamped, in the order to publish them in.
#[derive(Default)]
pub struct Pages {
    pub files: Vec<NamedBytes>,
    /// The papers are of more than one year, as a lab's are.
    pub spans_years: bool,
    /// They come from a bibliography, which is for looking up and not for sifting.
    pub are_cited: bool,
}

/// How many files [`write`] makes.
pub fn file_count(papers: usize) -> usize {
    let pages = papers + papers.div_ceil(PAPERS_PER_LIST);
    pages + 2 + if pages < ADDRESSES_PER_SITEMAP { 0 } else { pages.div_ceil(ADDRESSES_PER_SITEMAP) }
}

/// The list's path in the site.
pub fn list_path() -> String {
    format!("{FOLDER}/{}", list_name(0))
}

fn list_name(number: usize) -> String {
    if number == 0 { "index.html".into() } else { format!("page-{}.html", number + 1) }
}

/// A name that every file system takes, also one that ignores case. Links on the web depend on it, and the explorer
/// works it out in the same way.
fn page_name(id: &str) -> String {
    let words = id.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.map(|word| word.to_ascii_lowercase() + "-").collect();
    format!("{slug:.60}{:x}.html", hash(HASH_START, id.as_bytes()))
}

pub fn write(papers: &[Paper], references: &[Reference], context: &Context) -> Result<Pages, Error> {
    let mut entries: Vec<_> =
        papers.iter().enumerate().map(|(doc, paper)| Entry::new(paper, references.get(doc))).collect();
    entries.sort_by_cached_key(|entry| Reverse(entry.date()));
    let mut owners = FxHashMap::default();
    for Entry { file, paper, .. } in &entries {
        if let Some(other) = owners.insert(file, &paper.id) {
            return Err(Error::Invalid(format!(
                "the ids {other:?} and {:?} would share the page {file}; change one",
                paper.id
            )));
        }
    }
    let in_folder = |name: &str, text: &str| stamp::stamped(&format!("{FOLDER}/{name}"), text);
    let mut files =
        vec![in_folder(STYLE, concat!(include_str!("../../../www/palette.css"), include_str!("style.css")))];
    files.par_extend(
        entries.par_iter().enumerate().map(|(at, entry)| {
            in_folder(&entry.file, &html::paper(entry, &list_name(at / PAPERS_PER_LIST), context).0)
        }),
    );
    let lists: Vec<_> = entries.chunks(PAPERS_PER_LIST).collect();
    files.extend((0..lists.len()).map(|number| in_folder(&list_name(number), &html::list(&lists, number, context).0)));

    let names = (0..lists.len()).map(list_name).chain(entries.iter().map(|entry| entry.file.clone()));
    let mut addresses: Vec<_> = names.map(|name| context.address_of(&name)).collect();
    let top = if addresses.len() < ADDRESSES_PER_SITEMAP {
        addresses.insert(0, context.base_url.to_string());
        sitemap(&addresses, false)
    } else {
        let mut parts = Vec::new();
        for (number, addresses) in (1..).zip(addresses.chunks(ADDRESSES_PER_SITEMAP)) {
            let name = format!("sitemap-{number}.xml");
            files.push(in_folder(&name, &sitemap(addresses, false)));
            parts.push(context.address_of(&name));
        }
        sitemap(&parts, true)
    };
    files.push(stamp::stamped(SITEMAP, &top));
    let mut years = entries.iter().filter_map(Entry::year);
    let are_cited = references.iter().any(|reference| reference.has(Variable::CitationKey));
    Ok(Pages {
        files,
        are_cited,
        spans_years: years.next().zip(years.next_back()).is_some_and(|(last, first)| first < last),
    })
}

fn sitemap(addresses: &[String], is_index: bool) -> String {
    const NAMESPACE: &str = "http://www.sitemaps.org/schemas/sitemap/0.9";
    let body = html! {
        @if is_index {
            sitemapindex xmlns=(NAMESPACE) { @for address in addresses { sitemap { loc { (address) } } "\n" } }
        } @else {
            urlset xmlns=(NAMESPACE) { @for address in addresses { url { loc { (address) } } "\n" } }
        }
    };
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", body.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_named_by_the_words_and_the_hash_of_its_id() {
        // The hashes are FNV-1a's published test vectors.
        assert_eq!([page_name("a"), page_name("foobar")], ["a-e40c292c.html", "foobar-bf9cf968.html"]);
        assert!(page_name("../Lee:2024/é").starts_with("lee-2024-"));
        assert_ne!(page_name("Lee"), page_name("lee"));
        assert!(page_name(&"long ".repeat(100)).len() < 80);
    }
}
