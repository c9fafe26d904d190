//! URLs, and the persistent identifiers that resolve to one.

use crate::input::schema::words_of;
use crate::input::words::{listed, pattern};
use linkify::{LinkFinder, LinkKind};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use regex::Regex;
use std::sync::LazyLock;
use url::{ParseError, Url};

/// Old DOIs hold characters that mean something else in an address.
const NOT_IN_PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'#').add(b'?').add(b'%');
const ARXIV_ID: &str = r"([0-9]{2}(?:0[1-9]|1[0-2])\.[0-9]{4,5}|[a-z-]+(?:\.[A-Z]{2})?/[0-9]{7})(?:v[0-9]+)?";

/// A name that a paper has the world over.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Work {
    /// In lower case, since DOIs ignore case.
    Doi(String),
    Arxiv(String),
    OpenReview(String),
}

impl Work {
    /// The work that an address leads to, or that a bare DOI or arXiv id names.
    pub fn named_by(text: &str) -> Option<Self> {
        static ARXIV: LazyLock<Regex> = LazyLock::new(|| {
            let prefix = r"(?i:arxiv: ?|https?://(?:[a-z]+\.)?arxiv\.org/(?:abs|pdf)/)?";
            Regex::new(&format!(r"^{prefix}{ARXIV_ID}(?:\.pdf)?$")).unwrap()
        });
        let text = text.trim();
        if let Some(url) = Url::parse(text).ok().filter(|url| url.host_str() == Some("openreview.net")) {
            let (_, id) = url.query_pairs().find(|(name, _)| name == "id")?;
            return Self::openreview(&id).filter(|_| matches!(url.path(), "/forum" | "/pdf"));
        }
        let is_doi = text.starts_with("10.") || text.starts_with("doi:") || text.contains("doi.org/");
        if is_doi { Self::doi(text) } else { Some(Self::Arxiv(ARXIV.captures(text)?[1].to_owned())) }
    }

    /// The work whose DOI is somewhere in `text`.
    pub fn doi(text: &str) -> Option<Self> {
        Some(Self::Doi(doi_in(text)?.to_lowercase()))
    }

    pub fn openreview(id: &str) -> Option<Self> {
        let is_id = !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        is_id.then(|| Self::OpenReview(id.to_owned()))
    }

    pub fn id(&self) -> &str {
        let (Self::Doi(id) | Self::Arxiv(id) | Self::OpenReview(id)) = self;
        id
    }

    pub fn url(&self) -> String {
        match self {
            Self::Doi(doi) => doi_url(doi),
            Self::Arxiv(id) => format!("https://arxiv.org/abs/{id}"),
            Self::OpenReview(id) => format!("https://openreview.net/forum?id={id}"),
        }
    }
}

pub fn doi_url(doi: &str) -> String {
    format!("https://doi.org/{}", utf8_percent_encode(doi, NOT_IN_PATH))
}

/// The DOI in a text or an address.
pub fn doi_in(text: &str) -> Option<String> {
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    let doi = pattern!(r"\b10\.[0-9]{1,9}/[^\s&]+").find(&decoded)?.as_str();
    Some(doi.trim_end_matches(['.', ',', '}']).replace('\\', ""))
}

/// A column's value as a URL that a page may link to: on the web, or relative to the site.
///
/// It keeps its spelling, from which an id may be derived.
pub fn url(text: &str) -> Option<String> {
    let linked = (text.contains("href") || text.contains("]("))
        .then(|| pattern!(r#"<a [^<>]*href ?= ?["']?([^"' >]+)|\]\((\S+)\)"#).captures(text))
        .flatten();
    let text = linked.map_or(text, |link| link.extract::<1>().1[0]);
    let text = text.trim().trim_start_matches('<').trim_end_matches('>');
    // Reference managers put several in one cell.
    let end = [" http", ";http", "|http"].iter().filter_map(|gap| text.find(gap)).min().unwrap_or(text.len());
    let first = text[..end].trim_end_matches([';', ',', ' ']);
    let parsed = Url::parse(first);
    if parsed.as_ref().is_ok_and(is_web) {
        return Some(first.replace(' ', "%20"));
    }
    if let Some(work) = Work::named_by(text) {
        return Some(work.url());
    }
    let host = text.split(['/', '?', '#']).next().unwrap_or_default();
    if host.starts_with("www.") || [".org", ".com", ".net", ".io", ".edu"].iter().any(|end| host.ends_with(end)) {
        return (!host.contains(['@', ':', ' '])).then(|| format!("https://{text}"));
    }
    let is_relative = parsed == Err(ParseError::RelativeUrlWithoutBase) && !host.contains(':') && !text.contains('\\');
    let is_path = text.contains(['/', '.', '#', '?']) && !text.eq_ignore_ascii_case("n/a") && text != "#";
    (is_relative && is_path && !super::contacts::is_private(text)).then(|| text.to_owned())
}

pub fn is_web_address(text: &str) -> bool {
    text.starts_with("http://") || text.starts_with("https://")
}

/// OpenReview's records give a PDF by its path on that site.
pub fn on_openreview(path: &str) -> Option<String> {
    (path.starts_with("/pdf/") && pattern!(r"^/pdf/[0-9a-f]{40}\.pdf$").is_match(path))
        .then(|| format!("https://openreview.net{path}"))
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// The distinct web URLs that a text mentions.
pub fn mentioned(text: &str) -> Vec<String> {
    let mut urls = Vec::<String>::new();
    // Chinese and Japanese put no space after one, so it ends where ASCII does.
    for link in LinkFinder::new().kinds(&[LinkKind::Url]).url_can_be_iri(false).links(text).take(50) {
        // "Code.https://…" has a valid scheme, but not the one that is meant.
        let url = &link.as_str()[link.as_str().find("http").unwrap_or_default()..];
        if Url::parse(url).is_ok_and(|url| is_web(&url)) && !urls.iter().any(|other| other == url) {
            urls.push(url.to_owned());
        }
    }
    urls
}

/// Whether the text of a link only says what kind of thing it leads to.
pub fn is_label(text: &str) -> bool {
    let labels = "pdf paper link url here view read download open full text online doi arxiv abs abstract html web site \
        website page project code github video slides poster demo data dataset blog bib bibtex talk openreview preprint \
        official supp supplement click article publisher homepage model repo 论文 代码 链接";
    text.len() < 40 && words_of(text).all(|word| listed(labels, &word))
}

pub fn is_link(text: &str) -> bool {
    text.starts_with("http") || text.starts_with("www.") || text.starts_with('/')
}
