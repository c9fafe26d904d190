//! Tags the tokens of entries, lets the entries vote on their shared shape, and reads their parts off the tags.

use super::chain::{BANNED, Chain, MODEL, votes};
use super::tagger::lines::Line;
use super::tagger::text::{Kind, Link, MARKED, Text, Token};
use super::tagger::{Content, Part, Tag, features};
use crate::input::table::Values;
use crate::input::values::{dates, links};
use crate::input::words::contains_any;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::LazyLock;

/// So many entries in a row vote on their shape, which may change in a long list.
pub const VOTERS: usize = 200;

/// The phases let an entry have one title and one run of authors: 0 is neither yet, 1 a title, 2 authors, 3 a title
/// and then authors, 4 authors and then a title.
static CHAIN: LazyLock<Chain<{ Tag::COUNT }>> = LazyLock::new(|| {
    Chain::new(&MODEL.tokens, 5, |phase, from, to| match (Tag::at(from), Tag::at(to)) {
        (from, to) if !from.ends || !to.starts => (!from.ends && !to.starts && from.part == to.part).then_some(phase),
        (from, to) => match (from.part, to.part) {
            (_, Part::Title) => [Some(1), None, Some(4), None, None][phase],
            (Part::Name | Part::Joint, Part::Name | Part::Joint) => Some(phase),
            (_, Part::Name | Part::Joint) => [Some(2), Some(3), None, None, None][phase],
            _ => Some(phase),
        },
    })
});

pub struct Citation<'a> {
    text: Text<'a>,
    scores: Vec<[i32; Tag::COUNT]>,
    /// What it costs to find no title.
    untitled: i32,
    tags: Vec<Tag>,
    phase: usize,
    /// Next to no other entry marks off its title in the same way.
    is_odd: bool,
}

/// What the entries vote on: the gaps around the title, the order of title and authors, and the parts that they lack.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Choice {
    Before(u32),
    After(u32),
    Phase(usize),
    Lacks(Part),
}

type Ballot = FxHashMap<Choice, usize>;

impl<'a> Citation<'a> {
    /// Each line comes with what it seems to hold. `has_title` is `None` where nothing tells.
    pub fn new(lines: &[(&Line<'a>, Option<Content>)], has_title: Option<bool>) -> Self {
        let text = features::entry(&lines.iter().map(|line| line.0).collect::<Vec<_>>(), &MODEL);
        let mut scores = features::of_tokens(&text, |keys| MODEL.tokens.score(keys));
        for (token, scores) in text.tokens.iter().zip(&mut scores) {
            let line = lines
                .iter()
                .take(50)
                .find(|(line, _)| line.text.as_bytes().as_ptr_range().contains(&token.rest.as_ptr()));
            let doubt = |part| match (line.and_then(|line| line.1), part) {
                (_, Part::Title | Part::Name | Part::Venue) if token.kind == Kind::Address => 100,
                (Some(Content::Abstract), Part::Title | Part::Name | Part::Joint) => -BANNED,
                (Some(Content::Authors | Content::Details), Part::Title)
                | (Some(Content::Title | Content::Details), Part::Name) => 8,
                _ => 0,
            };
            let in_word =
                |tag: Tag| if tag.part == Part::Title && tag.starts && token.gap.marks == 0 { 100 } else { 0 };
            *scores = std::array::from_fn(|label| scores[label] - doubt(Tag::at(label).part) - in_word(Tag::at(label)));
        }
        let untitled = has_title.map_or(0, |has_title| if has_title { -160 } else { -BANNED });
        let mut citation = Self { text, scores, untitled, tags: Vec::new(), phase: 0, is_odd: false };
        if !citation.scores.is_empty() {
            citation.decode(&Ballot::default(), 0);
        }
        if let Some(repeat) = citation.repeated_title() {
            for (label, score) in citation.scores[repeat].iter_mut().flat_map(|scores| scores.iter_mut().enumerate()) {
                *score -= if Tag::at(label).part == Part::Other { 0 } else { 100 };
            }
            citation.decode(&Ballot::default(), 0);
        }
        citation
    }

    /// Where the title stands again, as in a citation below its heading.
    fn repeated_title(&self) -> Option<Range<usize>> {
        fn word<'t>(token: &'t Token) -> Option<&'t str> {
            token.rest.get(..token.span.len())
        }
        let title = self.spans(Part::Title).next().filter(|title| title.len() > 2)?;
        let own = &self.text.tokens[title.clone()];
        let is_same = |(one, other)| word(one).zip(word(other)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
        let mut runs = self.text.tokens.windows(own.len()).enumerate();
        let (start, _) =
            runs.find(|(at, run)| at.abs_diff(title.start) >= own.len() && run.iter().zip(own).all(is_same))?;
        Some(start..start + own.len())
    }

    /// Of one line that stands alone.
    pub fn of(text: &'a str, has_title: Option<bool>) -> Self {
        Self::new(&[(&Line { text, ..Line::default() }, None)], has_title)
    }

    fn gap(&self, at: usize) -> u32 {
        self.text.tokens.get(at).map_or(self.text.end, |token| token.gap).id()
    }

    fn shape(&self) -> Vec<Choice> {
        let Some(title) = self.spans(Part::Title).next() else { return Vec::new() };
        let lacked =
            [Part::Name, Part::Venue, Part::Abstract].into_iter().filter(|&part| self.spans(part).next().is_none());
        let own =
            [Choice::Before(self.gap(title.start)), Choice::After(self.gap(title.end)), Choice::Phase(self.phase)];
        own.into_iter().chain(lacked.map(Choice::Lacks)).collect()
    }

    fn decode(&mut self, ballot: &Ballot, voters: usize) {
        let (own, doubters) = (self.shape(), 2 + voters / 30);
        let others = |choice| ballot.get(&choice).map_or(0, |count| count - usize::from(own.contains(&choice)));
        let bonus = |choice| votes(others(choice) + doubters) - votes(doubters);
        let rarity = |part| others(Choice::Lacks(part));
        let rarity = |tag: Tag| {
            i32::from(tag.starts) * (votes(rarity(tag.part)) - votes(voters - rarity(tag.part) + doubters)).max(0) / 2
        };
        let rarities: [_; Tag::COUNT] = std::array::from_fn(|label| rarity(Tag::at(label)));
        let scores = self.scores.iter().enumerate().map(|(at, scores)| {
            let (before, after) = (bonus(Choice::Before(self.gap(at))), bonus(Choice::After(self.gap(at + 1))));
            let edges = |tag: Tag| {
                i32::from(tag.part == Part::Title) * (i32::from(tag.starts) * before + i32::from(tag.ends) * after)
            };
            std::array::from_fn(|label| scores[label] + edges(Tag::at(label)) - rarities[label])
        });
        let endings = [0, 1, 2, 3, 4]
            .map(|phase| if phase == 0 || phase == 2 { self.untitled } else { bonus(Choice::Phase(phase)) });
        let (tags, phase) = CHAIN.decode(scores, &endings);
        (self.tags, self.phase) = (tags.into_iter().map(Tag::at).collect(), phase);
        self.is_odd =
            voters > 9 && self.shape().into_iter().take(3).filter(|&choice| others(choice) < doubters).count() > 1;
    }

    pub fn vote(citations: &mut [Self]) {
        for _ in 0..2 {
            let mut ballot = Ballot::default();
            citations.iter().flat_map(Self::shape).for_each(|choice| *ballot.entry(choice).or_default() += 1);
            let voters = citations.iter().filter(|citation| !citation.tags.is_empty()).count();
            citations
                .iter_mut()
                .filter(|citation| !citation.tags.is_empty())
                .for_each(|citation| citation.decode(&ballot, voters));
        }
    }

    /// Whether it is unlike the others, or has a long run of names that no part took. A book's editors are none.
    pub fn is_doubtful(&self) -> bool {
        let is_unread = |(token, tag): &(&Token, &Tag)| {
            tag.part == Part::Other && token.style & MARKED == 0 && !matches!(token.kind, Kind::Number | Kind::Address)
        };
        let is_no_editor = |(token, _): &(&Token, &Tag)| !token.rest.starts_with("edited by");
        let tagged: Vec<_> = self.text.tokens.iter().zip(&self.tags).take_while(is_no_editor).collect();
        self.is_odd
            || tagged
                .split(|pair| !is_unread(pair))
                .any(|run| run.iter().filter(|(token, _)| token.kind == Kind::Name).count() > 3)
    }

    /// The runs of tokens that are a part.
    fn spans(&self, part: Part) -> impl Iterator<Item = Range<usize>> {
        let starts = (0..self.tags.len()).filter(move |&at| self.tags[at].part == part && self.tags[at].starts);
        starts.map(|at| at..at + 1 + self.tags[at..].iter().take_while(|tag| !tag.ends).count())
    }

    /// Some tokens with the marks that cling to them, such as a question mark or a closing bracket.
    fn phrase(&self, span: Range<usize>) -> String {
        let (text, tokens) = (&self.text, &self.text.tokens);
        let (start, end) = (tokens[span.start].span.start, tokens[span.end - 1].span.end);
        let before = text.plain(tokens[..span.start].last().map_or(0, |token| token.span.end)..start);
        let after = text.plain(end..tokens.get(span.end).map_or(usize::MAX, |token| token.span.start));
        let before = &before[before.trim_end_matches(|c| "([{$\\\"“‘'¿#《".contains(c)).len()..];
        let after = &after[..after.len() - after.trim_start_matches(|c| ")]}$\"”’'?？!+%#°》.,".contains(c)).len()];
        unwrapped(&[before, &text.plain(start..end), after].concat()).to_owned()
    }

    pub fn authors(&self) -> Vec<String> {
        let tokens = &self.text.tokens;
        let name = |span: Range<usize>| {
            let (last, start) = (&tokens[span.end - 1], tokens[span.start].span.start);
            let mut name = self.text.plain(start..last.span.end).replace('*', "");
            // A bracket that opens in a name and closes after it holds an affiliation.
            let open = name.rfind('(').filter(|&at| !name[at..].contains(')'));
            name.truncate(open.map_or(name.len(), |at| name[..at].trim_end().len()));
            let after = &last.rest[last.span.len().min(last.rest.len())..];
            let has_stop = last.kind == Kind::Initial
                && after.starts_with('.')
                && (name.contains(['.', ',']) || after.starts_with(".,"));
            name + if has_stop { "." } else { "" }
        };
        let is_cut = tokens
            .iter()
            .zip(&self.tags)
            .any(|(token, tag)| tag.part == Part::Joint && token.rest.starts_with("et al"));
        let names = self.spans(Part::Name).map(name);
        names.chain(is_cut.then(|| "et al.".into())).collect()
    }

    fn year(&self) -> Option<i64> {
        let tokens = || self.text.tokens.iter().zip(&self.tags);
        let is_free = |tag: &Tag| matches!(tag.part, Part::Venue | Part::Other);
        let tagged = tokens().filter(|(_, tag)| tag.part == Part::Year);
        // "arXiv 1712" is a month.
        let tagged =
            tagged.filter(|(token, _)| token.kind == Kind::Year || token.span.len() == 2 || token.gap.has("(,"));
        let mut years = tagged
            .chain(tokens().filter(|(token, tag)| token.kind == Kind::Year && is_free(tag) && !token.gap.has("-/")));
        years.find_map(|(token, _)| {
            dates::year_of(&self.text.plain(token.span.clone())).filter(|_| token.span.len() < 5)
        })
    }

    /// The source of what describes the paper, with its links.
    pub fn description(&self) -> Vec<&'a str> {
        let tagged: Vec<_> = self.text.tokens.iter().zip(&self.tags).collect();
        let end = |token: &Token| token.rest.as_bytes().as_ptr_range().end;
        let lines = tagged.chunk_by(|a, b| end(a.0) == end(b.0));
        let part = |line: &[(&Token<'a>, &Tag)]| {
            let first = line.iter().position(|token| token.1.part == Part::Abstract)?;
            let after = &line[line.iter().rposition(|token| token.1.part == Part::Abstract)? + 1..];
            // Small words that no part took are a last sentence, and no row of links.
            let is_word = |(token, tag): &&(&Token, &Tag)| {
                tag.part == Part::Other
                    && token.style & MARKED == 0
                    && token.kind != Kind::Address
                    && token.rest.starts_with(char::is_lowercase)
            };
            let next = after.first().filter(|_| after.iter().filter(is_word).count() < 2);
            let text = line[first].0.rest;
            let text = &text[..text.len() - next.map_or(0, |next| next.0.rest.len())];
            Some(text.trim_end_matches([' ', '[', '(', '*', '_', '\\', '|']))
        };
        lines.filter_map(part).collect()
    }

    /// All but the description.
    pub fn values(&self) -> Values {
        let mut values = Values::new();
        let (title, authors) = (self.spans(Part::Title).next(), self.authors());
        values.extend(title.clone().map(|span| ("title".into(), self.phrase(span).into())));
        values.extend((!authors.is_empty()).then(|| ("authors".into(), authors.into())));
        values.extend(self.spans(Part::Venue).next().map(|span| ("venue".into(), self.phrase(span).into())));
        values.extend(self.year().map(|year| ("year".into(), year.into())));
        let is_mention = |link: &&Link| matches!(self.tags[link.tokens.start].part, Part::Name | Part::Abstract);
        let is_own = |link: &&Link| {
            title.as_ref().is_some_and(|title| link.tokens.start < title.end && title.start < link.tokens.end)
        };
        let (own, others): (Vec<_>, Vec<_>) =
            self.text.links.iter().filter(|link| is_own(link) || !is_mention(link)).partition(is_own);
        add_links(&mut values, own.first().copied(), &others);
        values
    }
}

/// Sorts an entry's links by what they lead to. The title's `own` is the paper's address.
pub fn add_links(values: &mut Values, own: Option<&Link>, others: &[&Link]) {
    let kinds = [
        ("code", "code github torch tensorflow 代码"),
        ("video", "video youtube talk"),
        ("slides", "slide"),
        ("project", "project home website demo 项目"),
        ("", "bib cit star"),
    ];
    let kind_of = |link: &Link| {
        let label = link.label.split("](").next().unwrap_or_default().to_lowercase();
        let is_code = link.url.contains("//github.com/") && !link.url.ends_with(".pdf");
        let label = label.split("http").next().filter(|label| label.len() < 40).unwrap_or_default();
        kinds.iter().find(|(_, words)| contains_any(label, words)).map(|kind| kind.0).or(is_code.then_some("code"))
    };
    let mut others = others.to_vec();
    others.sort_by_key(|link| !links::is_label(link.label));
    let all =
        own.map(|link| (None, link.url)).into_iter().chain(others.into_iter().map(|link| (kind_of(link), link.url)));
    let mut rest = Vec::new();
    for (kind, url) in
        all.filter(|(kind, url)| *kind != Some("") && !url.starts_with(['#', '{']) && links::url(url).is_some())
    {
        if let Some(doi) =
            links::doi_in(url).filter(|_| kind.is_none() && (url.starts_with("10.") || url.contains("doi.org/")))
        {
            values.entry("doi").or_insert(doi.into());
        }
        if values.entry(kind.unwrap_or("url")).or_insert(url.into()) != url
            && url.starts_with("http")
            && !url.contains("doi.org/")
        {
            rest.push(url);
        }
    }
    values.extend((!rest.is_empty()).then(|| ("links".into(), rest.into())));
}

/// A text without the stops at its end, and the quotes or brackets that enclose it or have no partner.
pub fn unwrapped(text: &str) -> &str {
    let text = text.trim().trim_end_matches(['.', ',', '。']);
    let (mut open, mut first_end, mut is_last_closer) = (Vec::new(), None, false);
    for (at, c) in text.char_indices() {
        let is_straight = matches!(c, '"' | '\'');
        is_last_closer = false;
        if "([“‘《".contains(c)
            || is_straight
                && text[..at].chars().next_back().is_none_or(|before| " ([\"".contains(before) && at + 1 < text.len())
        {
            open.push(at);
        } else if (is_straight || ")]”’》".contains(c))
            && !("'’".contains(c) && text[at + c.len_utf8()..].starts_with(char::is_alphabetic))
        {
            let start = open.pop();
            is_last_closer = start.is_none();
            first_end = first_end.or((start == Some(0)).then_some(at + c.len_utf8()));
        }
    }
    let mut inner = text.chars();
    let cut_start = (open.first() == Some(&0) || first_end == Some(text.len())).then(|| inner.next());
    let cut_end = (is_last_closer || first_end == Some(text.len())).then(|| inner.next_back());
    if cut_start.or(cut_end).is_some() && text.len() < 2000 { unwrapped(inner.as_str()) } else { text }
}
