//! Addresses, and the public identifiers that stand for one.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use regex::Regex;
use std::sync::LazyLock;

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
        if let Some((_, page)) = text.split_once("://openreview.net/") {
            let id = page.strip_prefix("forum?id=").or(page.strip_prefix("pdf?id="))?;
            return Self::openreview(id.split(['&', '#']).next()?);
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
    static DOI: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b10\.[0-9]{1,9}/[^\s&]+").unwrap());
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    Some(DOI.find(&decoded)?.as_str().trim_end_matches(['.', ',']).replace('\\', ""))
}

/// A column's value as an address that a page may link to: on the web, or relative to the site.
pub fn url(text: &str) -> Option<String> {
    let text = text.trim().trim_start_matches('<').trim_end_matches('>');
    let has_scheme = |scheme: &str| text.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    if has_scheme("http://") || has_scheme("https://") {
        // Reference managers put several addresses in one cell.
        let end = [" http", ";http", "|http"].iter().filter_map(|gap| text.find(gap)).min().unwrap_or(text.len());
        return Some(text[..end].trim_end_matches([';', ',', ' ']).replace(' ', "%20"));
    }
    if let Some(work) = Work::named_by(text) {
        return Some(work.url());
    }
    let first = text.split(['/', '?', '#']).next().unwrap_or_default();
    if first.starts_with("www.") || [".org", ".com", ".net", ".io", ".edu"].iter().any(|end| first.ends_with(end)) {
        return (!first.contains(['@', ':', ' '])).then(|| format!("https://{text}"));
    }
    let is_relative = !first.contains(':') && !text.contains('\\') && !text.eq_ignore_ascii_case("n/a");
    (is_relative && text.contains(['/', '.', '#', '?']) && !super::privacy::is_private(text)).then(|| text.to_owned())
}

/// The distinct web addresses that a text mentions.
pub fn mentioned(text: &str) -> Vec<String> {
    static URL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"https?://[[:alnum:]][[!-~]&&[^<>"{}|\\^`\[\]]]+"#).unwrap());
    let mut urls = Vec::<String>::new();
    for found in URL.find_iter(text).take(50) {
        let mut url = found.as_str();
        let mut unopened = url.matches(')').count().saturating_sub(url.matches('(').count());
        while url.ends_with(['.', ',', ';', ':', '!', '?', '\'', '*']) || unopened > 0 && url.ends_with(')') {
            unopened -= usize::from(url.ends_with(')'));
            url = &url[..url.len() - 1];
        }
        if !urls.iter().any(|other| other == url) {
            urls.push(url.to_owned());
        }
    }
    urls
}
