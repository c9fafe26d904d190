//! A site's own pages to a table, with one record for each.
//!
//! `kind` tells pages from papers, `page` reads one with its `outline` and `address`, and what most of them say alike
//! is taken for the theme's.

mod address;
mod kind;
mod markdown;
mod page;

use super::dialects::PAGES;
use super::formats::outline::{self, Scope};
use super::limits::{FIELD_BYTES, WORD_BYTES};
use super::schema::{OF_INTEREST, is_known_column};
use super::table::{Place, Record, Table, column_key};
use super::values::{dates, lists};
use super::words::{counted, listed, pattern, some_of};
use crate::config::InputConfig;
pub use address::Generator;
pub use kind::{is_about_paper, is_html, is_page, may_be_page};
pub use page::Page;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;
use std::collections::BTreeMap;

/// The texts that most of the pages have.
struct Theme(FxHashSet<String>);

impl Theme {
    fn of(pages: &[Page]) -> Self {
        let mut counts = FxHashMap::<&str, usize>::default();
        for Page { outline, members, .. } in pages {
            // A few pages may well say the same.
            let blocks =
                outline.blocks.iter().filter(|it| outline.scope == Scope::Body || pages.len() > 4 && it.len() < 100);
            let tags = members.values().filter_map(Value::as_str).flat_map(|text| pieces(text).chain([text]));
            let texts = FxHashSet::from_iter(blocks.chain(&outline.headings).map(String::as_str).chain(tags));
            texts.into_iter().for_each(|text| *counts.entry(text).or_default() += 1);
        }
        let shared = counts.into_iter().filter(|&(_, count)| count > 1 && count * 2 > pages.len());
        Self(shared.map(|(text, _)| text.to_owned()).collect())
    }

    /// The heading, where the head agrees with it. Else the head's title without the name of the site.
    fn title(&self, Page { members, outline, .. }: &Page) -> Option<String> {
        let named = Vec::from_iter(["#title", "og:title"].iter().filter_map(|name| members.get(*name)?.as_str()));
        let mut headings = outline.headings.iter().filter(|heading| !self.0.contains(*heading));
        let agreed = headings.clone().find(|heading| named.iter().any(|title| title.contains(heading.as_str())));
        let own = named.iter().find_map(|title| {
            let own: Vec<_> = pieces(title).filter(|piece| !self.0.contains(*piece)).collect();
            let (first, last) = (title.find(own.first()?)?, own.last()?);
            title.get(first..title.rfind(last)? + last.len())
        });
        let title = agreed.map(String::as_str).or(own).or(headings.next().map(String::as_str));
        title.or(named.first().copied()).map(str::to_owned)
    }
}

/// The parts of "Ferns | Garden notes".
fn pieces(title: &str) -> impl Iterator<Item = &str> {
    pattern!(r" (?:[-|–—·•»«/]|::) |｜").split(title).map(str::trim).filter(|piece| !piece.is_empty())
}

/// The path that built pages say they are served below.
fn base_of(pages: &[Page]) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    for page in pages.iter().filter(|page| page.is_built && page.address != "/") {
        let Some(own) = address::canonical(&page.members) else { continue };
        let base = outline::trimmed(&own).strip_suffix(outline::trimmed(&page.address));
        base.into_iter().for_each(|base| *counts.entry(base.to_owned()).or_default() += 1);
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(base, _)| base)
}

pub fn table(mut pages: Vec<Page>, generator: &Generator, config: &InputConfig) -> Table {
    let mut table = Table { is_site: true, ..Table::new("the pages of a site", Vec::new()) };
    let (theme, told) = (Theme::of(&pages), base_of(&pages));
    let mut withheld = BTreeMap::<_, Vec<_>>::new();
    pages.retain(|page| page.withheld().map(|why| withheld.entry(why).or_default().push(page.name.clone())).is_none());
    let base = config.base_url.as_ref().or(told.as_ref()).unwrap_or(&generator.base).trim_end_matches('/');
    for (number, page) in (1..).zip(&pages) {
        table.records.push(record(number, page, &theme, &mut table.notes));
    }
    let named = config.keep.iter().chain(&config.shown).chain(config.columns.values()).chain(config.rows.keys());
    let named = FxHashSet::from_iter(named.map(|name| column_key(name)));
    PAGES[2].apply(&mut table, true);
    for (record, page) in table.records.iter_mut().zip(&pages) {
        // The rest of front matter and of a head is for the theme, and `hide: [toc]` is no word on publishing.
        let is_column = |name: &str| PAGES[2].columns().any(|(column, _)| column == name);
        let is_apt = |name: &str| !page.is_built && (is_known_column(name) || listed(OF_INTEREST, name));
        record.values.retain(|name, _| is_column(name) || is_apt(name) || named.contains(&column_key(name)));
        // `rel=author` and `article:author` lead to a page about someone.
        record.values.retain(|name, value| name != "authors" || !lists::text(value.clone()).contains('/'));
        add_addresses(record, page, base);
    }
    for (why, names) in withheld {
        table.notes.push(format!("left out {} ({}): {why}", counted(names.len(), "page"), some_of(&names, ", ")));
    }
    if let Some(Page { name, address, .. }) = pages.iter().rfind(|page| !page.is_built) {
        table.notes.push(format!(
            "addresses follow the names of the files, as {base}{address} does {name}. If the site has others, give its \
             built pages instead"
        ));
    }
    table
}

fn record(number: usize, page: &Page, theme: &Theme, notes: &mut Vec<String>) -> Record {
    let Page { outline, name, .. } = page;
    let mut values = page.members.clone();
    let is_themes = |name: &str, value: &Value| {
        name.ends_with("description") && value.as_str().is_some_and(|text| theme.0.contains(text))
    };
    values.retain(|name, value| !(is_themes(name, value) || page.is_built && listed("title url", name)));
    let title = values.get("title").cloned().map(lists::text).or_else(|| theme.title(page));
    let title = title
        .filter(|title| !title.is_empty())
        .unwrap_or_else(|| outline::slug(&page.address).replace(['-', '_'], " "));
    let blocks = outline.blocks.iter().filter(|block| **block != title && !theme.0.contains(*block));
    let words = blocks.flat_map(|block| block.split(' ')).filter(|word| word.len() < WORD_BYTES);
    let mut text = Vec::from_iter(words).join(" ");
    if text.len() > FIELD_BYTES {
        text.truncate(text.floor_char_boundary(FIELD_BYTES));
        notes.push(format!("only the first MiB of the text of {name} is read"));
    }
    let named_date =
        pattern!(r"(?:^|[/\\])([0-9]{4}-[0-9]{2}-[0-9]{2})-").captures(name).map(|date| date[1].to_owned());
    let found = [("#title", Some(title)), ("#text", Some(text)), ("#time", outline.time.clone().or(named_date))];
    values.extend(found.into_iter().map(|(name, text)| (name.to_owned(), text.into())));
    Record::new(Place::Record(number), values)
}

/// Gives a record its address and that of its picture, and its date in one layout.
fn add_addresses(Record { values, linked, .. }: &mut Record, page: &Page, base: &str) {
    let mut take = |name: &str| values.shift_remove(name).map(lists::text);
    let (given, image, date) = (take("url").filter(|url| !url.contains("/:")), take("image"), take("date"));
    let in_site = |address: &str| match address.contains("//") {
        true => address.to_owned(),
        false => format!("{base}/{}", address.trim_start_matches('/')),
    };
    let url = in_site(given.as_ref().unwrap_or(&page.address));
    // A generator takes a picture from beside the page's source, and one in front matter from the site's root.
    let is_folder = page.is_built || pattern!(r"(?i-u)(?:index|readme)\.\w+$").is_match(&page.name);
    let is_from_root = |source: &str| {
        !page.is_built && (source.starts_with('/') || image.is_some() && !is_folder && !source.starts_with('.'))
    };
    let image = image.as_ref().or(page.outline.image.as_ref()).and_then(|source| match is_from_root(source) {
        true => address::resolve("", &in_site(source)),
        false => address::resolve(if is_folder { &url } else { url.trim_end_matches('/') }, source),
    });
    let parts = date.and_then(|date| dates::parts(&date)).unwrap_or_default();
    let date = Vec::from_iter(parts.iter().map(|part| format!("{part:02}"))).join("-");
    // No id is derived from an address that is only likely.
    linked.extend((!page.is_built && given.is_none()).then(|| "url".into()));
    values.extend([("url".into(), url.into()), ("image".into(), image.into()), ("date".into(), date.into())]);
}
