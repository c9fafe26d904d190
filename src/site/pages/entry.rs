//! What the pages say of a paper.

use std::cmp::Reverse;

use serde_json::Value;
use url::Url;

use super::{Context, addresses};
use crate::index::display::{is_link, is_web};
use crate::paper::Variable::*;
use crate::paper::{Paper, Reference};
use crate::site::byline::{self, Byline, STAGES};

pub struct Entry<'a> {
    pub paper: &'a Paper,
    pub reference: &'a Reference,
    pub byline: Byline,
    /// The name of its page.
    pub file: String,
}

/// What a paper is listed under, in the order of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    /// A place in [`STAGES`].
    Pending(usize),
    Year(Reverse<i64>),
    Undated,
}

impl Section {
    /// In English, which is also its id in every language.
    fn name(self) -> String {
        match self {
            Self::Pending(stage) => STAGES[stage].into(),
            Self::Year(Reverse(year)) => year.to_string(),
            Self::Undated => "Undated".into(),
        }
    }

    pub fn id(self) -> String {
        self.name().replace(' ', "-")
    }

    pub fn heading(self, context: &Context) -> String {
        context.wording().term(&self.name()).into()
    }
}

pub struct Link {
    pub field: String,
    pub label: String,
    pub url: Url,
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn text_of(value: &Value) -> Option<String> {
    let scalar = |item: &Value| {
        item.as_str().map(str::to_owned).or_else(|| (item.is_number() || item.is_boolean()).then(|| item.to_string()))
    };
    Some(items(value).iter().filter_map(scalar).collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
}

fn label(field: &str, context: &Context) -> String {
    match (context.display.labels.get(field), field) {
        (Some(label), _) => label.clone(),
        (_, "pdf" | "doi" | "html" | "isbn" | "issn" | "pmid") => field.to_uppercase(),
        (_, "arxiv") => "arXiv".into(),
        (_, "tldr") => "TL;DR".into(),
        _ if field.contains(char::is_uppercase) => field.into(),
        _ => {
            let spaced = field.replace('_', " ");
            let english: String =
                field.chars().take(1).flat_map(char::to_uppercase).chain(spaced.chars().skip(1)).collect();
            context.wording().term(&english).into()
        }
    }
}

impl<'a> Entry<'a> {
    pub fn new(paper: &'a Paper, reference: &'a Reference, context: &Context) -> Self {
        let byline = Byline::new(paper, reference, context.wording());
        Self { paper, reference, byline, file: addresses::page_name(&paper.id) }
    }

    pub fn section(&self) -> Section {
        let pending = self.reference.undated().map(|status| Section::Pending(byline::stage(status)));
        self.reference.date().first().map(|&year| Section::Year(Reverse(year))).or(pending).unwrap_or(Section::Undated)
    }

    /// The newest come first, and in each year those that are not out yet.
    pub fn order(&self) -> impl Ord + use<'a> {
        (self.section(), !self.reference.has(Status), Reverse(self.reference.date()))
    }

    /// What the owner calls by another name than papers, such as posts, is scholarly only if it has appeared somewhere.
    pub fn is_scholarly(&self, context: &Context) -> bool {
        context.display.noun.is_none()
            || [ContainerTitle, Doi, CitationKey].into_iter().any(|it| self.reference.has(it))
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

    pub fn pdf(&self, context: &Context) -> Option<Url> {
        let (named, others): (Vec<_>, _) =
            self.links(context).into_iter().partition(|link| link.field.eq_ignore_ascii_case("pdf"));
        let own = others.into_iter().filter(|link| link.field == "url" && link.url.path().ends_with(".pdf"));
        named.into_iter().chain(own).next().map(|link| link.url)
    }

    /// Labels and values: of `[display] fields`, or else of all that the page has not shown otherwise.
    pub fn facts(&self, context: &Context) -> Vec<(String, String)> {
        let (line, wording) = (&self.byline.line, context.wording());
        let is_shown = |field: &str, value: &Value| match &context.display.fields {
            Some(fields) => fields.iter().any(|name| name == field),
            None => {
                let is_in_line = ["venue", "year", "date"].contains(&field) || self.byline.said.contains(&field);
                let is_link = |text| is_web(text) || shows_as_link(field, text, context);
                !is_in_line && !items(value).iter().filter_map(Value::as_str).any(is_link)
            }
        };
        let text = |field: &str, value| {
            text_of(value).map(|text| if field == "type" { wording.term(&text).into() } else { text })
        };
        let fields = self.paper.fields.iter().filter(|(field, value)| is_shown(field, value));
        let mut facts: Vec<_> =
            fields.filter_map(|(field, value)| Some((label(field, context), text(field, value)?))).collect();
        let editors = Some(byline::editors(self.reference).join(", ")).filter(|_| self.byline.names.is_none());
        let cited = [("Series", CollectionTitle), ("Edition", Edition), ("Publisher", Publisher), ("ISBN", Isbn)];
        let cited = cited.map(|(label, variable)| {
            let text = self.reference.text(variable).filter(|text| variable == Edition || !line.contains(text));
            (label, text.map(String::from))
        });
        for (label, text) in [("Editors", editors)].into_iter().chain(cited) {
            let is_new = |text: &String| !text.is_empty() && facts.iter().all(|(_, other)| other != text);
            let text = text.filter(|text| context.display.fields.is_none() && is_new(text));
            facts.extend(text.map(|text| (wording.term(label).into(), text)));
        }
        facts
    }
}

fn shows_as_link(field: &str, text: &str, context: &Context) -> bool {
    context.display.links.as_ref().map_or_else(|| is_link(field, text), |links| links.iter().any(|link| link == field))
}
