//! What the pages are called, and where they are on the web.
//!
//! Cloudflare Pages redirects `x.html` to `x`, which most other hosts do not have. Every host serves `x.htm` as it is. So
//! each page is written under both names: the first is what links have always named, and its twin is canonical. A folder
//! for each paper would do as well, but Google Scholar would then want each PDF in that folder.

use serde_json::Value;
use url::Url;

use super::{Context, FOLDER};
use crate::format::bytes::{HASH_START, hash};
use crate::index::display::is_link;
use crate::paper::Paper;

pub fn list_name(number: usize) -> String {
    if number == 0 { "index.html".into() } else { format!("page-{}.html", number + 1) }
}

/// A name that every file system takes, also one that ignores case. Links on the web depend on it, and the explorer
/// works it out in the same way.
pub fn page_name(id: &str) -> String {
    let words = id.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.map(|word| word.to_ascii_lowercase() + "-").collect();
    format!("{slug:.60}{:x}.html", hash(HASH_START, id.as_bytes()))
}

impl Context<'_> {
    pub(super) fn address_of(&self, file: &str) -> String {
        format!("{}{FOLDER}/{file}", self.base_url)
    }

    /// The list's first page needs none, as the folder's address is its own.
    pub(super) fn twin_of<'a>(&self, page: &'a str) -> Option<&'a str> {
        page.strip_suffix('l').filter(|_| self.has_twins && page != list_name(0))
    }

    /// The address of a page that no host redirects, if it has one.
    pub(super) fn canonical(&self, page: &str) -> Option<String> {
        self.twin_of(page).or((page == list_name(0)).then_some("")).map(|file| self.address_of(file))
    }
}

/// Has a `pdf` that is a bare file name lead into the pages' folder, where Google Scholar wants it, unless the site has
/// that file `at_top`.
pub fn locate_pdfs(papers: &mut [Paper], base_url: &Url, at_top: &[String]) {
    for paper in papers {
        let Some(Value::String(name)) = paper.fields.get_mut("pdf") else { continue };
        let is_bare = is_link("pdf", name) && !name.contains(['/', '\\']) && !at_top.contains(name);
        if let Some(url) = base_url.join(&format!("{FOLDER}/{name}")).ok().filter(|_| is_bare) {
            paper.url.iter_mut().filter(|own| *own == name).for_each(|own| *own = url.to_string());
            *name = url.into();
        }
    }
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
