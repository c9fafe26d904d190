//! Pages that need no script: a list by year, a page for each paper, and a sitemap.
//!
//! ```text
//! sitemap.xml
//! papers/
//!   index.html, page-2.html, ...   the list
//!   lee2024-1c9a52f0.html          a paper, named by its id alone
//!   lee2024-1c9a52f0.htm           its twin, and so on for all but the list's first page
//!   style.css
//! ```

mod addresses;
mod entry;
mod html;
mod scholar;

pub use addresses::locate_pdfs;
use maud::html;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use url::Url;

use self::addresses::list_name;
use self::entry::{Entry, Section};
use super::wording::Wording;
use super::{NamedBytes, stamp};
use crate::config::DisplayConfig;
use crate::error::Error;
use crate::paper::{Paper, Reference, Variable};

pub const FOLDER: &str = "papers";
pub const SITEMAP: &str = "sitemap.xml";
const STYLE: &str = "style.css";
const PAPERS_PER_LIST: usize = 200;
/// The limit of the sitemap protocol.
const ADDRESSES_PER_SITEMAP: usize = 50_000;

/// What all pages of a site share.
pub struct Context<'a> {
    pub name: Option<&'a str>,
    pub lang: Option<&'a str>,
    /// The address of the site's folder, with its final slash.
    pub base_url: &'a Url,
    pub display: &'a DisplayConfig,
    /// As [`has_twins`] says.
    pub has_twins: bool,
}

impl Context<'_> {
    fn wording(&self) -> &'static Wording {
        Wording::of(self.lang)
    }

    fn name(&self) -> &str {
        self.name.unwrap_or(self.wording().publications)
    }
}

#[derive(Default)]
pub struct Pages {
    /// Stamped, in the order to publish them in.
    pub files: Vec<NamedBytes>,
    /// The HTML that the ready page shows where scripts are off.
    pub fallback: Option<String>,
    /// The papers are of more than one year, as a lab's are.
    pub spans_years: bool,
    /// They come from a bibliography, which is for looking up and not for sifting.
    pub are_cited: bool,
    pub warnings: Vec<String>,
}

fn page_count(papers: usize) -> usize {
    papers + papers.div_ceil(PAPERS_PER_LIST)
}

/// Whether the pages can be written twice, and still leave the index a fifth of `max_files`.
pub fn has_twins(papers: usize, max_files: usize) -> bool {
    const LEAST_ROOM: usize = 50;
    2 * page_count(papers) + (max_files / 5).max(LEAST_ROOM) <= max_files
}

/// How many files [`write`] makes.
pub fn file_count(papers: usize, max_files: usize) -> usize {
    let pages = page_count(papers);
    let twins = if has_twins(papers, max_files) { pages - 1 } else { 0 };
    pages + twins + 2 + if pages < ADDRESSES_PER_SITEMAP { 0 } else { pages.div_ceil(ADDRESSES_PER_SITEMAP) }
}

/// The list's path in the site.
pub fn list_path() -> String {
    format!("{FOLDER}/{}", list_name(0))
}

/// There is a whole reference for each paper.
pub fn write(papers: &[Paper], references: &[Reference], context: &Context) -> Result<Pages, Error> {
    let mut entries: Vec<_> =
        papers.iter().zip(references).map(|(paper, reference)| Entry::new(paper, reference, context)).collect();
    entries.sort_by_key(Entry::order);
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
    let with_twin = |name: &str, page: String| {
        Vec::from_iter([name].into_iter().chain(context.twin_of(name)).map(|name| in_folder(name, &page)))
    };
    files.par_extend(entries.par_iter().enumerate().flat_map_iter(|(at, entry)| {
        with_twin(&entry.file, html::paper(entry, &list_name(at / PAPERS_PER_LIST), context).0)
    }));
    let lists: Vec<_> = entries.chunks(PAPERS_PER_LIST).collect();
    files.extend((0..lists.len()).flat_map(|at| with_twin(&list_name(at), html::list(&lists, at, context).0)));

    let names = (0..lists.len()).map(list_name).chain(entries.iter().map(|entry| entry.file.clone()));
    let mut addresses: Vec<_> =
        names.map(|name| context.canonical(&name).unwrap_or_else(|| context.address_of(&name))).collect();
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
    let mut dated = entries.iter().map(Entry::section).filter(|&section| section != Section::Undated);
    Ok(Pages {
        files,
        fallback: Some(html::fallback(&lists, context).0),
        are_cited: references.iter().any(|reference| reference.has(Variable::CitationKey)),
        spans_years: dated.next().zip(dated.next_back()).is_some_and(|(newest, oldest)| newest != oldest),
        warnings: scholar::warnings(&entries, context),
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
