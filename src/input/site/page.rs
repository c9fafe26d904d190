//! One page of a site, and whether it wants to be found.

use super::address::{self, Generator};
use super::{kind, markdown};
use crate::input::error::Fault;
use crate::input::formats::outline::{self, Outline};
use crate::input::formats::pages;
use crate::input::table::{Values, column_key};
use crate::input::words::{list, listed, pattern};
use serde_json::Value;

pub struct Page {
    /// Of its file, for messages.
    pub name: String,
    /// From the site's root.
    pub address: String,
    /// It is HTML as it is served, and no generator's source.
    pub is_built: bool,
    /// Its front matter, or the tags of its head.
    pub members: Values,
    pub outline: Outline,
}

impl Page {
    /// `path` starts with the name of the site's folder.
    pub fn read(name: &str, path: &str, source: &str, generator: &Generator) -> Result<Self, Fault> {
        let (matter, body) = pages::matter_and_body(source)?;
        let is_built = kind::is_html(name) && body.len() == source.len();
        let (members, address, outline) = if is_built {
            let address = address::of_file(path.split_once('/').map_or(path, |(_, below)| below));
            let mut outline = Outline::of(source, outline::slug(&address));
            (std::mem::take(&mut outline.tags), address, outline)
        } else {
            // Hugo and Pelican take `Title` for `title`.
            let plain = |name: String| if name.starts_with(char::is_uppercase) { name.to_lowercase() } else { name };
            let matter = matter.into_iter().map(|(name, value)| (plain(name), value)).collect();
            let outline = if kind::is_html(name) {
                Outline::of(&markdown::without_directives(body), "")
            } else {
                markdown::outline(body)
            };
            let address = generator.address(path, &matter);
            (matter, address, outline)
        };
        Ok(Self { name: name.to_owned(), address, is_built, members, outline })
    }

    /// Why it is left out, if it is.
    pub fn withheld(&self) -> Option<&'static str> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned).to_lowercase();
        let any = |names: &str, test: &dyn Fn(&str) -> bool| {
            self.members.iter().any(|(name, value)| listed(names, &column_key(name)) && test(&text(value)))
        };
        let is_no = |text: &str| listed("false no 0 never", text) || text.contains("\"exclude\":true");
        let is_yes = |text: &str| !is_no(text) && !listed("null []", text) && !text.is_empty();
        let is_hidden = any(list("hides-page"), &is_yes)
            || any(list("shows-page"), &is_no)
            || any("status visibility", &|text| listed("draft hidden private unlisted skip", text));
        match () {
            () if any("robots", &|text| pattern!(r"(?-u)\b(?:noindex|none)\b").is_match(text)) => {
                Some("marked noindex")
            }
            () if is_hidden && !self.is_built => Some("marked as a draft, as hidden or as not for search"),
            () if any("refresh", &|text| text.contains("url")) || any("redirectto", &is_yes) => Some("a redirect"),
            () if pattern!(r"/(?:40[34]|50[0-3])(?:\.html?|/)$|/page/?[0-9]+/$").is_match(&self.address) => {
                Some("an error page, or a further page of a list")
            }
            () => None,
        }
    }
}
