//! What the pages say of a paper: from its reference if it has one, and else from its fields.

use serde_json::Value;
use url::Url;

use super::{Context, page_name};
use crate::index::display::{is_link, is_web};
use crate::paper::Variable::{self, *};
use crate::paper::{NameParts, Paper, Reference};

pub struct Entry<'a> {
    pub paper: &'a Paper,
    reference: Option<&'a Reference>,
    /// The name of its page.
    pub file: String,
}

pub struct Link {
    pub field: String,
    pub label: String,
    pub url: Url,
}

/// The fields that the reference line shows, or that say the same.
const IN_LINE: [&str; 8] = ["venue", "volume", "issue", "number", "pages", "year", "date", "publisher"];

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn text_of(value: &Value) -> Option<String> {
    let scalar = |item: &Value| {
        item.as_str().map(str::to_owned).or_else(|| (item.is_number() || item.is_boolean()).then(|| item.to_string()))
    };
    Some(items(value).iter().filter_map(scalar).collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
}

fn joined<const N: usize>(parts: [String; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

fn label(field: &str, context: &Context) -> String {
    match (context.display.labels.get(field), field) {
        (Some(label), _) => label.clone(),
        (_, "pdf" | "doi" | "html" | "isbn" | "issn" | "pmid") => field.to_uppercase(),
        (_, "arxiv") => "arXiv".into(),
        (_, "tldr") => "TL;DR".into(),
        _ if field.contains(char::is_uppercase) => field.into(),
        _ => {
            field.chars().take(1).flat_map(char::to_uppercase).chain(field.replace('_', " ").chars().skip(1)).collect()
        }
    }
}

impl<'a> Entry<'a> {
    pub fn new(paper: &'a Paper, reference: Option<&'a Reference>) -> Self {
        Self { paper, reference: reference.filter(|reference| !reference.is_empty()), file: page_name(&paper.id) }
    }

    pub fn authors(&self) -> Option<&'a [NameParts]> {
        self.reference?.authors()
    }

    pub fn text(&self, variable: Variable) -> Option<String> {
        let field = match (self.reference, variable) {
            (Some(reference), _) => return reference.text(variable).map(String::from),
            (_, ContainerTitle) => "venue",
            (_, Doi) => "doi",
            _ => return None,
        };
        text_of(self.paper.fields.get(field)?)
    }

    pub fn year(&self) -> Option<i64> {
        self.paper.fields.get("year")?.as_i64()
    }

    /// As much of the year, month and day as is known.
    pub fn date(&self) -> Vec<i64> {
        self.reference.map_or_else(|| Vec::from_iter(self.year()), |reference| reference.date().to_vec())
    }

    /// Whether the input ends its authors with "and others".
    pub fn has_more_authors(&self) -> bool {
        self.authors().and_then(<[_]>::last).is_some_and(NameParts::is_others)
    }

    /// What follows the container's name in the reference line: " 12(3), 101–119, 2019". Without a container, the whole.
    ///
    /// `referenceText` in `www/common/byline.js` sets a result's line by the same rule, from the paper's fields.
    pub fn details(&self) -> String {
        let text = |variable| self.text(variable).unwrap_or_default();
        let container = text(ContainerTitle);
        let place = if container.is_empty() { joined([text(Genre), text(Publisher)]) } else { container.clone() };
        let issue = self.text(Volume).and(self.text(Issue)).map(|issue| format!("({issue})")).unwrap_or_default();
        let year = self.year().map(|year| year.to_string()).or_else(|| Some(self.reference?.status()?.into()));
        let line = joined([
            format!("{place} {}{issue}", text(Volume)).trim().into(),
            text(Page).replace('-', "–"),
            year.filter(|year| !container.contains(year)).unwrap_or_default(),
        ]);
        line.strip_prefix(&container).unwrap_or(&line).into()
    }

    /// The paper's own link and those among its fields. A relative one leads where it does from the ready page.
    pub fn links(&self, context: &Context) -> Vec<Link> {
        let values = self.paper.fields.iter().flat_map(|(field, value)| {
            items(value).iter().filter_map(Value::as_str).map(move |text| (field.as_str(), text))
        });
        let own = self.paper.url.as_deref().map(|url| ("url", url));
        let mut links = Vec::<Link>::new();
        for (field, text) in own.into_iter().chain(values.filter(|(field, text)| shows_as_link(field, text, context))) {
            let Some(url) = context.base_url.join(text).ok().filter(|url| is_web(url.as_str())) else { continue };
            let is_by_host = ["url", "links"].contains(&field) && !context.display.labels.contains_key(field);
            let host = url.host_str().filter(|_| is_by_host).map(|host| host.trim_start_matches("www.").to_owned());
            // A field's name says more than a host does.
            links.retain(|link| link.url != url || link.field != "url");
            if links.iter().all(|link| link.url != url) {
                links.push(Link { field: field.into(), label: host.unwrap_or_else(|| label(field, context)), url });
            }
        }
        links
    }

    /// Labels and values: of `[display] fields`, or else of all that the page has not shown otherwise.
    pub fn facts(&self, context: &Context) -> Vec<(String, String)> {
        let is_shown = |field: &str, value: &Value| match &context.display.fields {
            Some(fields) => fields.iter().any(|name| name == field),
            None => {
                let is_in_line =
                    IN_LINE.contains(&field) && (self.reference.is_some() || ["venue", "year"].contains(&field));
                let is_link = |text| is_web(text) || shows_as_link(field, text, context);
                !is_in_line && !items(value).iter().filter_map(Value::as_str).any(is_link)
            }
        };
        let fields = self.paper.fields.iter().filter(|(field, value)| is_shown(field, value));
        let mut facts: Vec<_> =
            fields.filter_map(|(field, value)| Some((label(field, context), text_of(value)?))).collect();
        let cited = [("Series", CollectionTitle), ("Edition", Edition), ("Publisher", Publisher), ("ISBN", Isbn)];
        for (label, variable) in cited.into_iter().filter(|_| context.display.fields.is_none()) {
            let text = self.text(variable).filter(|text| facts.iter().all(|(_, other)| other != text));
            facts.extend(
                text.filter(|text| variable != Publisher || !self.details().contains(text))
                    .map(|text| (label.into(), text)),
            );
        }
        facts
    }
}

fn shows_as_link(field: &str, text: &str, context: &Context) -> bool {
    context.display.links.as_ref().map_or_else(|| is_link(field, text), |links| links.iter().any(|link| link == field))
}
