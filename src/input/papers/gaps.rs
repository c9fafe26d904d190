//! Gives papers the authors, abstract, year, venue and link that no column's name gave, from their other fields.
//!
//! Fields are judged by their values, at any depth. They are published already, so nothing private can come of a wrong
//! guess, and they stay as they are, so settings that name them still hold. No id is derived from what is found here.

use super::Draft;
use super::ids::normal_words;
use crate::input::markup::readable;
use crate::input::schema::{Role, has_word, is_cued};
use crate::input::table::{column_key, is_blank};
use crate::input::values::{dates, kinds, links, lists, names};
use crate::input::words::{list, pattern, some_of};
use crate::paper::Paper;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::{BTreeSet, HashSet};

/// How many papers are looked at to judge a field.
const SAMPLE: usize = 60;
/// How many values of one paper are.
const PLACES: usize = 200;

/// A field, or a place inside one, and some of its values as text.
struct Candidate {
    path: String,
    texts: Vec<String>,
}

impl Candidate {
    fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        self.texts.iter().filter(|text| test(text)).count() as f64 / self.texts.len() as f64
    }

    fn name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    /// Its place in a list of names, which are best first.
    fn rank_in(&self, names: &str) -> Option<usize> {
        let key = column_key(self.name().split(['(', '（']).next().unwrap_or_default());
        list(names).split(' ').position(|name| name == key)
    }
}

/// `is_wanted` says what the settings leave to be guessed. A bibliography's names mean what they say. Returns a
/// note on what was taken from where.
pub fn fill(drafts: &mut [Draft], is_bibliography: bool, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
    let sample: Vec<_> = drafts.iter().step_by(drafts.len() / SAMPLE + 1).map(|draft| &draft.paper).collect();
    let mut candidates = Vec::<Candidate>::new();
    for (path, value) in sample.iter().flat_map(|paper| places(paper)) {
        let items =
            lists::unwrapped(value).as_array().map(|items| items.iter().cloned().map(lists::text).collect::<Vec<_>>());
        let text = items.map_or_else(|| lists::text(value.clone()), |items| items.join("; "));
        match candidates.iter_mut().find(|other| other.path == path) {
            _ if text.is_empty() => {}
            Some(candidate) => candidate.texts.push(text),
            None => candidates.push(Candidate { path, texts: vec![text] }),
        }
    }
    let is_needed = |part| is_wanted(part) && drafts.iter().any(|draft| !has(&draft.paper, part));
    let ranked = |part, rank: &dyn Fn(&Candidate) -> Option<usize>| -> Vec<_> {
        let all = candidates[..if is_needed(part) { candidates.len().min(PLACES) } else { 0 }].iter();
        let ranks: BTreeSet<_> = all.enumerate().filter_map(|(at, one)| Some((rank(one)?, at))).collect();
        ranks.into_iter().map(|(_, at)| candidates[at].path.as_str()).collect()
    };
    let titles = sample.iter().map(|paper| paper.title.as_str()).collect::<Vec<_>>().join(" ");
    let has_authors = drafts.iter().any(|draft| !draft.paper.authors.is_empty());
    let has_venues =
        is_bibliography || sample.iter().filter(|paper| paper.fields.contains_key("venue")).count() * 2 > sample.len();
    let sources = [
        ("authors", ranked("authors", &|one| as_authors(one, &titles, has_authors))),
        ("abstract", ranked("abstract", &|one| one.rank_in("sure-abstract").filter(|_| one.path.contains('.')))),
        ("venue", ranked("venue", &|one| as_venue(one, has_venues))),
        ("year", ranked("year", &|one| as_year(one, sample.len()))),
    ];
    let wants_link = is_wanted("url");
    let taken: BTreeSet<_> =
        drafts.par_iter_mut().flat_map_iter(|draft| fill_one(draft, &sources, wants_link)).collect();
    (!taken.is_empty()).then(|| format!("where missing: {}", some_of(&Vec::from_iter(taken), ", ")))
}

fn has(paper: &Paper, part: &str) -> bool {
    match part {
        "authors" => !paper.authors.is_empty(),
        "abstract" => !paper.abstract_text.is_empty(),
        field => paper.fields.contains_key(field),
    }
}

fn fill_one(draft: &mut Draft, sources: &[(&'static str, Vec<&str>)], wants_link: bool) -> Vec<String> {
    let mut taken = Vec::new();
    for (part, paths) in sources.iter().filter(|(_, paths)| !paths.is_empty()) {
        let paper = &mut draft.paper;
        let places = if has(paper, part) { Vec::new() } else { places(paper) };
        let mut found = paths.iter().filter_map(|path| places.iter().find(|place| place.0 == *path));
        let year = |value: &Value| kinds::year_of(&lists::text(value.clone()));
        let Some((path, value)) = found.find(|(_, value)| *part != "year" || year(value).is_some()) else { continue };
        taken.push(format!("{path} → {part}"));
        let value = (*value).clone();
        draft.guessed.push(part);
        match *part {
            "authors" => paper.authors = names::authors(value, names::Style::default(), readable),
            "abstract" => paper.abstract_text = readable(&lists::text(value)),
            "year" => paper.fields.extend(year(&value).map(|year| ("year".into(), year.into()))),
            _ => drop(paper.fields.insert("venue".into(), readable(&lists::text(value)).into())),
        }
    }
    // An address on the web is better than the name of a file.
    if wants_link && draft.paper.url.is_none() && !draft.spare_url.as_ref().is_some_and(|url| url.starts_with("http")) {
        let mentioned = |url: &str| draft.paper.abstract_text.contains(url);
        let links = places(&draft.paper).into_iter().filter_map(|(path, value)| as_link(path, value.as_str()?));
        let best = links
            .filter(|(.., url)| !mentioned(url) && (draft.spare_url.is_none() || url.starts_with("http")))
            .min_by_key(|link| link.0);
        if let Some((_, path, url)) = best {
            taken.push(format!("{path} → url"));
            draft.spare_url = Some(url);
        }
    }
    taken
}

/// Every value in a paper's fields, with its path. In a list of links, each has its label in its path.
fn places(paper: &Paper) -> Vec<(String, &Value)> {
    fn add<'a>(path: String, value: &'a Value, places: &mut Vec<(String, &'a Value)>) {
        if is_blank(value) || places.len() == PLACES {
            return;
        }
        places.push((path.clone(), value));
        let is_inner = |item: &&Value| item.is_object() || item.as_str().is_some_and(links::is_web_address);
        for item in value.as_array().into_iter().flatten().take(20).filter(is_inner) {
            let label = list("link-labels").split(' ').find_map(|name| item[name].as_str());
            let is_link = ["url", "href", "link", "path"].iter().any(|name| item[name].is_string());
            add(label.filter(|_| is_link).map_or(path.clone(), |label| format!("{path}.{label}")), item, places);
        }
        for (name, member) in value.as_object().into_iter().flatten() {
            add(format!("{path}.{name}"), member, places);
        }
    }
    let mut places = Vec::new();
    paper.fields.iter().for_each(|(name, value)| add(name.clone(), value, &mut places));
    places
}

/// Topics have the shape of names too. The titles tell them apart in any language, since they seldom name authors.
fn as_authors(one: &Candidate, titles: &str, has_authors: bool) -> Option<usize> {
    let is_named = is_cued(one.name(), list("people")) || Role::Authors.is_named(one.name());
    if has_authors && one.rank_in("people").is_none() || has_word(&one.path, list("not-authors")) {
        return None;
    }
    let counts: Vec<_> = one.texts.iter().map(|text| kinds::people_in(text)).collect();
    let [people, several] =
        [1, 2].map(|least| counts.iter().filter(|&&n| n >= least).count() as f64 / counts.len() as f64);
    let is_unlike_titles = || {
        let known: HashSet<_> = normal_words(titles).collect();
        let is_known = |word: &String| {
            known.contains(word) || word.starts_with(|c| c > '\u{2e80}') && titles.contains(word.as_str())
        };
        let words: HashSet<_> =
            one.texts.iter().flat_map(|text| normal_words(text)).filter(|word| word.len() > 3).collect();
        words.iter().filter(|word| is_known(word)).count() * 10 < words.len()
    };
    let is_varied =
        one.texts.iter().collect::<HashSet<_>>().len() * 10 > one.texts.len() * if several > 0.3 { 4 } else { 7 };
    let is_likely = people > 0.7
        && is_varied
        && (several > 0.3 || one.texts.len() > 2 && one.share(|text| text.contains(',')) < 0.5)
        && !is_cued(&one.path, list("not-names"))
        && one.rank_in("venues").is_none();
    (is_named && people > 0.4 || is_likely && is_unlike_titles())
        .then_some(usize::from(!is_named) * 100 + (100.0 * (1.0 - several)) as usize)
}

/// Beside a column of venues, only its synonyms count: a book's publisher is then no venue.
fn as_venue(one: &Candidate, has_venues: bool) -> Option<usize> {
    let is_text = |text: &str| {
        text.contains(char::is_alphabetic)
            && !pattern!(r"(?i)^(?:https?:.*|true|false|yes|no)$").is_match(text)
            && text.len() < 300
    };
    let weakly = || one.rank_in("maybe-venues").map(|rank| 100 + rank);
    // A heading is more often a track or a topic.
    let is_venue = |text: &str| kinds::is_venue(text) && (one.path != "section" || dates::year_in(text).is_some());
    let is_apt = || is_cued(one.name(), list("venues")) || one.texts.len() > 1 && one.share(is_venue) > 0.4;
    let by_values = || (!has_word(&one.path, list("not-venues")) && is_apt()).then_some(200);
    let rank = one.rank_in("venues").or_else(|| if has_venues { None } else { weakly().or_else(by_values) });
    rank.filter(|_| one.share(is_text) > 0.8 && !one.path.starts_with("link"))
}

/// A column of dates, else a year in the venue or beside it.
fn as_year(one: &Candidate, papers: usize) -> Option<usize> {
    let is_prose =
        |text: &str| text.len() < 300 && (text.contains([' ', '\'']) || kinds::is_date(text)) && !text.contains("://");
    match () {
        () if has_word(&one.path, list("not-dates")) => None,
        () if is_cued(one.name(), list("dates")) => Some(one.rank_in("dates").unwrap_or(100)),
        () if one.share(kinds::is_date) > 0.8 => Some(200),
        () if one.rank_in("venues").or(one.rank_in("maybe-venues")).is_some() => Some(300),
        () if one.texts.len() * 2 < papers => None,
        () => (one.share(|text| is_prose(text) && dates::year_in(text).is_some()) > 0.6).then_some(400),
    }
}

/// Lower ranks are better: what is called the paper or lies where papers do, then any other link but one to its extras.
fn as_link(path: String, text: &str) -> Option<(u8, String, String)> {
    let url =
        (links::is_web_address(text) || text.starts_with("10.") || text.contains("href=") || text.ends_with(".pdf"))
            .then(|| links::url(text))??;
    // Links that a page shows as icons lead anywhere.
    let is_only_drawn =
        has_word(&path, "icon icons") && (links::Work::named_by(&url).is_some() || url.ends_with(".pdf"));
    let is_extra = has_word(&path, list("not-the-paper")) && !is_only_drawn || kinds::is_extra(&url);
    let rank = match () {
        () if !url.starts_with("http") => 5,
        () if links::Work::named_by(&url).is_some() => u8::from(url.contains("arxiv")),
        () if has_word(&path, list("the-paper")) => 2,
        () => 4 - u8::from(url.ends_with(".pdf")),
    };
    (!is_extra).then_some((rank, path, url))
}
