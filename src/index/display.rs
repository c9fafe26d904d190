//! Applies `[display]` to the papers, so that a page gets whole addresses and has nothing to work out.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use url::{ParseError, Position, Url};

use super::write::cells;
use crate::config::DisplayConfig;
use crate::error::Error;
use crate::paper::{Collection, Paper};

/// Fields that name a file or a page, as they do in the bibliographies of site generators.
const LINK_FIELDS: [&str; 10] = ["pdf", "slides", "poster", "supp", "code", "video", "html", "website", "blog", "data"];
/// A DOI and an old arXiv id keep their slash.
const IN_TEMPLATE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/').remove(b':');

/// Leaves `display` with no link more to apply. The papers are copied only if they change.
pub fn apply(collection: &mut Cow<Collection>, display: &mut DisplayConfig) -> Result<(), Error> {
    let (templates, base) = (std::mem::take(&mut display.templates), display.base_url.take());
    if templates.is_empty() && base.is_none() {
        return Ok(());
    }
    let papers = &mut collection.to_mut().papers;
    templates.iter().try_for_each(|(name, template)| check(name, template, base.is_some()))?;
    let base = base.as_deref().map(Base::new).transpose()?;
    let mut links = display.links.take();
    let mut found = Vec::new();
    for paper in papers {
        let filled: Vec<_> =
            templates.iter().filter_map(|(name, text)| Some((name.clone(), fill(text, paper)?.into()))).collect();
        paper.fields.extend(filled);
        paper.url.iter_mut().for_each(|url| base.iter().for_each(|base| base.resolve(url)));
        for (name, value) in &mut paper.fields {
            let is_named = templates.contains_key(name) || links.iter().flatten().any(|link| link == name);
            let items = match value {
                Value::Array(items) => &mut items[..],
                value => std::slice::from_mut(value),
            };
            for item in items {
                let Value::String(text) = item else { continue };
                if is_named || is_link(name, text) {
                    base.iter().for_each(|base| base.resolve(text));
                    found.extend((!found.contains(name)).then(|| name.clone()));
                }
            }
        }
    }
    let names = links.get_or_insert(found);
    let unlisted: Vec<_> = templates.into_keys().filter(|name| !names.contains(name)).collect();
    names.extend(unlisted);
    display.links = links;
    Ok(())
}

pub fn is_web(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

/// Whether a value is a link though no setting says so. A poster's "B12" is none, and its "b12.pdf" is one.
pub fn is_link(field: &str, text: &str) -> bool {
    let is_extension =
        |end: &str| (2..=5).contains(&end.len()) && end.starts_with(char::is_alphabetic) && !end.contains(' ');
    let is_path = text.ends_with('/') || text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end));
    is_web(text) || LINK_FIELDS.contains(&field.to_lowercase().as_str()) && is_path && !text.contains(':')
}

/// What the settings name and no paper has, which may be a slip or may be yet to come.
#[cfg(any(feature = "cli", feature = "builder"))]
pub fn warnings(papers: &[Paper], display: &DisplayConfig) -> Vec<String> {
    let is_known = |field: &&str| *field == "id" || papers.iter().any(|paper| paper.fields.contains_key(*field));
    let templates = display.templates.iter().filter_map(|(name, template)| {
        let field = DisplayConfig::placeholders(template).find(|field| !is_known(field))?;
        Some(format!(
            "[display.templates] {name} names {{{field}}}, which is not a field of any paper, so it gives no link"
        ))
    });
    templates.collect()
}

fn check(name: &str, template: &str, has_base: bool) -> Result<(), Error> {
    let cause = if DisplayConfig::placeholders(template).next().is_none() {
        "has no {field} to fill in, as \"https://arxiv.org/abs/{arxiv}\" has"
    } else if !is_web(template) && !template.starts_with('/') && (!has_base || template.contains(':')) {
        "must begin with https://, http:// or /, or be relative to base_url"
    } else if ["url", "id", "title", "abstract", "authors", "keywords"].contains(&name) {
        "has the name of a part of every paper; call it something else"
    } else {
        return Ok(());
    };
    Err(Error::Invalid(format!("[display.templates] {name} {cause}")))
}

/// `None` if the paper lacks a field. A value that is an address already is the link.
fn fill(template: &str, paper: &Paper) -> Option<String> {
    let mut address = template.to_owned();
    for field in DisplayConfig::placeholders(template) {
        let value = if field == "id" { paper.id.as_str().into() } else { cells::values(paper, field).next()? };
        if is_web(&value) {
            return Some(value.into_owned());
        }
        address = address.replace(&format!("{{{field}}}"), &utf8_percent_encode(&value, IN_TEMPLATE).to_string());
    }
    Some(address)
}

struct Base {
    folder: Url,
    /// It was given from the host's root, and the host in `folder` only stands in.
    is_path: bool,
}

impl Base {
    fn new(text: &str) -> Result<Self, Error> {
        let is_path = text.starts_with('/') && !text.starts_with("//");
        let whole = format!("{}{}/", if is_path { "https://host.invalid" } else { "" }, text.trim_end_matches('/'));
        let folder = Url::parse(&whole).ok().filter(|_| is_web(&whole));
        let cause =
            || Error::Invalid(format!("[display] base_url is {text:?}, and must begin with https://, http:// or /"));
        Ok(Self { folder: folder.ok_or_else(cause)?, is_path })
    }

    fn resolve(&self, address: &mut String) {
        if Url::parse(address) == Err(ParseError::RelativeUrlWithoutBase)
            && !address.is_empty()
            && let Ok(url) = self.folder.join(address)
        {
            let is_path = self.is_path && url.host() == self.folder.host();
            *address = url[if is_path { Position::BeforePath } else { Position::BeforeScheme }..].to_owned();
        }
    }
}
