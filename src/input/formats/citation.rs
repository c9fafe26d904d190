//! One item of a reading list, such as `**Title** (2020), A. Lee [[pdf]](…)`, to its parts.

use crate::input::table::Values;
use crate::input::values::{links, names};
use crate::input::words::pattern;

/// A run of text in one style.
#[derive(Clone, Default)]
pub struct Span {
    pub text: String,
    pub is_bold: bool,
    pub is_italic: bool,
    pub link: Option<String>,
}

impl Span {
    pub fn has_style_of(&self, other: &Self) -> bool {
        (self.is_bold, self.is_italic, &self.link) == (other.is_bold, other.is_italic, &other.link)
    }

    fn url(&self) -> Option<&str> {
        self.link.as_deref().filter(|link| !link.starts_with('#') && !link.starts_with("mailto:"))
    }

    /// A link such as "pdf" or "code", or a badge.
    fn is_button(&self) -> bool {
        self.link.is_some() && (links::is_label(&self.text) || self.text.starts_with("http"))
    }
}

pub fn text_of(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect::<String>().trim().to_owned()
}

/// "CVPR 2020", "[ICLR'24]", "(2019)".
fn is_venue_tag(text: &str) -> bool {
    pattern!(r"^\W*(?:[\w&.-]+ ){0,2}[\w-]*(?:(?:19|20)[0-9]{2}(?:\.[0-9]{2})?|['’][0-9]{2})(?: \w+)?\W*$")
        .is_match(text)
}

/// The spans that are marked as the title: by a link, else by bold type.
fn marked_title(spans: &[Span]) -> Option<std::ops::Range<usize>> {
    let marks: [fn(&Span, &Span) -> bool; 2] =
        [|a, b| a.url().is_some() && a.link == b.link, |a, b| a.is_bold && b.is_bold];
    // Each span is compared with all that stands around it.
    let spans = &spans[..spans.len().min(100)];
    let runs = marks.into_iter().flat_map(|is_marked| {
        let ranges = spans.chunk_by(is_marked).scan(0, |at, run| Some(std::mem::replace(at, *at + run.len())..*at));
        ranges.filter(move |run| is_marked(&spans[run.start], &spans[run.start]))
    });
    let is_title = |run: &std::ops::Range<usize>| {
        let text = text_of(&spans[run.clone()]);
        // People put their own name in bold, and link those of others. A short title in capitals looks the same.
        let (before, after) = (text_of(&spans[..run.start]), text_of(&spans[run.end..]));
        let has_title_later = after.contains(['"', '“'])
            || pattern!(r"\w\w\. .*\w\w\. ").is_match(&after)
            || spans[run.end..].iter().any(|span| span.url().is_some() && !span.is_button() && span.text.len() > 25);
        let is_listed = pattern!(r"^(?:\*?,|and |& )").is_match(&after)
            && (before.ends_with(['.', ',']) || spans[run.start].is_bold && has_title_later)
            || pattern!(r"(?:,|\band|&)$").is_match(&before)
                && (after.is_empty() || after.starts_with(['.', '(', ':']));
        let is_in_names = is_listed && text.split(' ').count() < 4 && names::looks_like_names(&text);
        let is_in_sentence = run.start > 0 && pattern!(r"(?:^| )\p{Ll}+ $").is_match(&spans[run.start - 1].text);
        !spans[run.start].is_button()
            && !is_venue_tag(&text)
            && !is_in_names
            && !is_in_sentence
            && !text.ends_with(':')
            && text.len() > 3
    };
    let mut titles: Vec<_> = runs.filter(is_title).collect();
    // A link far into a description is a mention.
    titles.retain(|run| text_of(&spans[..run.start]).len() < 200);
    let is_long = |run: &&std::ops::Range<usize>| text_of(&spans[(*run).clone()]).split(' ').count() > 2;
    titles.iter().filter(is_long).min_by_key(|run| run.start).or(titles.first()).cloned()
}

pub fn starts_with_title(spans: &[Span]) -> bool {
    marked_title(spans).is_some_and(|run| text_of(&spans[..run.start]).len() < 25 && text_of(&spans[run]).contains(' '))
}

/// Whether an item is surely a paper: it has a link or a year.
pub fn is_cited(values: &Values) -> bool {
    ["url", "year", "code"].iter().any(|name| values.contains_key(*name))
}

/// Whether a paragraph is one too: it starts with a title, and has a link such as "pdf".
pub fn is_entry(spans: &[Span]) -> bool {
    spans.iter().any(|span| span.is_button() && !span.text.starts_with("http"))
        && text_of(spans).len() < 600
        && starts_with_title(spans)
}

/// `None` unless the item has a title.
pub fn parse(spans: &[Span]) -> Option<Values> {
    let plain = |spans: &[Span]| -> String {
        let text = |span: &Span| match span {
            _ if span.is_button() && !span.text.starts_with("http") => "\n".to_owned(),
            _ => span.text.clone(),
        };
        spans.iter().map(text).collect()
    };
    let whole = plain(spans);
    let quoted = pattern!(r#"^([^"“]{0,200})["“]([^"“”]{8,300}?)[.,]?["”]"#).captures(&whole);
    let marked = marked_title(spans);
    // Quotes in a sentence, or after a title, are only quotes.
    let is_cited_in_quotes = |found: &regex::Captures| {
        let is_before_mark = marked.as_ref().is_none_or(|run| found[1].len() <= plain(&spans[..run.start]).len());
        is_before_mark && whole.len() < 500 && !pattern!(r"(?:^| )\p{Ll}+ $").is_match(&found[1])
    };
    let mut values = Values::new();
    let (title, rest) = match (quoted, &marked) {
        (Some(found), _) if is_cited_in_quotes(&found) => {
            (Some(found[2].to_owned()), format!("{}\n{}", &found[1], &whole[found[0].len()..]))
        }
        (_, Some(run)) => (
            Some(text_of(&spans[run.clone()])),
            format!("{}\n{}", plain(&spans[..run.start]), plain(&spans[run.end..])),
        ),
        _ if whole.len() < 400 => (None, whole.clone()),
        _ => return None,
    };
    values.extend(title.map(|title| ("title".into(), title.trim_end_matches(['.', ',']).into())));
    let described = describe(&rest, &mut values);

    let buttons = || spans.iter().filter(|span| span.is_button() && !(described && span.text.starts_with("http")));
    let kind_of = |span: &Span| {
        let label = span.text.to_lowercase();
        let is_code = label.contains("github")
            || span.url().is_some_and(|url| url.contains("//github.com/") && !url.ends_with(".pdf"));
        ["code", "video", "slides", "project"]
            .into_iter()
            .find(|kind| label.contains(kind))
            .or(is_code.then_some("code"))
    };
    let own = marked.and_then(|run| spans[run].iter().find_map(Span::url));
    let is_paper = |span: &&Span| kind_of(span).is_none() && !span.text.to_lowercase().contains("bib");
    let url = own.or_else(|| buttons().filter(is_paper).find_map(Span::url));
    let bare = links::mentioned(&whole).into_iter().next().filter(|_| !described);
    values.extend(url.map(str::to_owned).or(bare).map(|url| ("url".into(), url.into())));
    for (kind, url) in buttons().filter_map(|span| Some((kind_of(span)?, span.url()?))) {
        values.entry(kind).or_insert(url.into());
    }
    values.contains_key("title").then_some(values)
}

/// Reads what stands around the title, and the title too if none was marked. Says whether it describes the paper.
fn describe(rest: &str, values: &mut Values) -> bool {
    let is_sentence = |text: &str| {
        text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() > 3
            && !names::looks_like_names(text)
    };
    // Not after an initial.
    let ends = pattern!(r"(\w\w[.?]|\)\.) +|\n| [-–—|] | ?(\((?:19|20)[0-9]{2}[a-z]?\)|^\([^()]{3,30}\))|\] ");
    let (mut start, mut description) = (0, String::new());
    let cuts = ends.captures_iter(rest).map(|end| {
        (end.get(1).or(end.get(2)).map_or(end.get_match().start(), |kept| kept.end()), end.get_match().end())
    });
    for (end, next) in cuts.chain([(rest.len(), rest.len())]) {
        let (whole, from) = (&rest[start..end], std::mem::replace(&mut start, next));
        let part = whole.trim_matches(|c: char| " ,:;-–—[]|".contains(c)).trim_start_matches(['.', ' ']);
        let year = pattern!(r"(?:^|[ (\[])((?:19|20)[0-9]{2})(?:[a-z]|[./-][0-9]{2})?[)\].]*(?:$|[,;] ?[0-9p])")
            .captures(part);
        let is_proceedings = pattern!(r"^(?:In:? )?(?:Proc|Journal|Advances in|IEEE|ACM|arXiv)").is_match(part);
        if values.contains_key("title") && is_sentence(part) && !is_proceedings && (year.is_none() || part.len() > 100)
        {
            let line = rest[from..].split_inclusive('\n').filter(|line| line.contains(char::is_alphabetic));
            description = line
                .collect::<String>()
                .trim_start_matches(|c: char| " .,:;-–—".contains(c))
                .trim_end_matches([' ', '\n', '['])
                .into();
            break;
        }
        let before = year.as_ref().map_or(part, |year| &part[..year.get_match().start()]);
        let text = pattern!(r"^(?:by|In:?|Authors?:) |https?://\S+").replace_all(before, "");
        let text = text.trim_matches(|c: char| " ,[]".contains(c)).trim_start_matches('(');
        let text = if pattern!(r"(?:\w\w|\))\.$").is_match(text) { &text[..text.len() - 1] } else { text };
        let is_names = |text: &str| text.contains(" et al") || names::looks_like_names(text) && !is_proceedings;
        // "Ann Lee, Bo Chen, ICLR 2022"
        let people_and_venue = text.rsplit_once(", ").filter(|(people, last)| {
            values.contains_key("title")
                && is_names(people)
                && (year.as_ref().is_some_and(|year| !year[0].starts_with('('))
                    && !before.ends_with(',')
                    && !last.contains('.')
                    || !last.contains(' ') && last.chars().filter(char::is_ascii_uppercase).count() > 2)
        });
        values.extend(
            people_and_venue
                .filter(|_| !values.contains_key("authors"))
                .map(|(people, _)| ("authors".into(), people.into())),
        );
        let text = people_and_venue.map_or(text, |(_, venue)| venue);
        // Without a mark, a title in capitals looks like a name, so only a list or an initial shows people.
        let is_people =
            is_names(text) && (values.contains_key("title") || pattern!(r", | and |\b\p{Lu}\.| et al").is_match(text));
        let column = match () {
            () if !text.contains(char::is_alphabetic) => None,
            () if is_people
                && !values.contains_key("authors")
                && !(year.is_some() && is_venue_tag(part) && !text.contains('.')) =>
            {
                Some("authors")
            }
            () if !values.contains_key("title") && !is_venue_tag(part) => Some("title"),
            () => Some("venue"),
        };
        if let Some(column) = column {
            let pages = pattern!(r", (?:vol\. |pp\. )?[0-9].*").find(text).filter(|_| column == "venue");
            values.entry(column).or_insert(text[..pages.map_or(text.len(), |pages| pages.start())].into());
        }
        if let Some(year) = year {
            values.entry("year").or_insert(year[1].into());
        }
    }
    let is_described = !description.is_empty();
    values.extend(is_described.then(|| ("abstract".into(), description.into())));
    is_described
}
