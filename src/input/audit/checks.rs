//! Titles that are not titles, names that are not names, broken links, and entries unlike the rest.

use super::{Entry, Finding, Kind};
use crate::input::words::pattern;
use rustc_hash::FxHashMap;

pub fn odd_parts(entries: &[Entry]) -> Vec<Finding> {
    let mut repeats = FxHashMap::<&str, usize>::default();
    entries.iter().for_each(|entry| *repeats.entry(&entry.paper.title).or_default() += 1);
    let is_short = |title: &str| title.is_ascii() && !title.contains(' ');
    // One word is a title where few are, or where all are, as in a list of tools.
    let short = entries.iter().filter(|entry| is_short(&entry.paper.title)).count();
    let are_cut = entries.len() > 8 && (entries.len() / 4 + 1..entries.len() * 9 / 10).contains(&short);
    let is_single = |name: &str| name.is_ascii() && !name.contains([' ', '.']);
    let names = entries.iter().flat_map(|entry| &entry.paper.authors);
    // Some lists give family names alone.
    let are_full = names.clone().filter(|name| is_single(name)).count() * 4 < names.count();
    let is_cut = |name: &str| are_full && is_single(name);
    let mut found = Vec::new();
    for Entry { paper, place, .. } in entries {
        let title = paper.title.as_str();
        let is_odd = is_no_title(title) || repeats[title] > 3 && title.len() < 30 || are_cut && is_short(title);
        let odd = [
            (Kind::Titles, Some(title).filter(|_| !title.is_empty() && is_odd)),
            (Kind::Abstracts, Some(&*paper.abstract_text).filter(|text| title.is_empty() && !is_prose(text))),
            (
                Kind::Names,
                paper
                    .authors
                    .iter()
                    .map(String::as_str)
                    .find(|name| is_no_name(name) || paper.authors.len() > 1 && is_cut(name)),
            ),
            (Kind::Links, paper.url.as_deref().filter(|url| is_broken(url))),
        ];
        found.extend(odd.into_iter().filter_map(|(kind, text)| Some(Finding::new(kind, *place, text?))));
    }
    found
}

/// Markup, an address, a label, the rest of a citation, or people.
fn is_no_title(title: &str) -> bool {
    let remains = pattern!(
        r#"(?x) https?:// | \]\( | </?[a-z]+[\ >] .* = | \*\* | (?-u:\b)et\ al(?-u:\b)\.?[,\ ]*(?:\(?[0-9]|$) | (?-u:\b)pp?\.\ ?[0-9] | (?-u:\b)[Vv]ol\.\ ?[0-9] | arXiv[:\ ]+[0-9] | (?-u:\b)doi:
        | [(\[] [A-Z][A-Za-z]*[A-Z] [\ '-]* (?:19|20)?[0-9]{2} [)\]] $ | \[(?i:pdf|paper|code|link)\] | ^(?:In\ )?Proceedings\ of | ^[,.;:)\]] | [:,(]$
        | ^[A-Z][a-z]+,\ [A-Z]\.[,\ ] | ^(?:[A-Z]\.\ ?)+[A-Z][a-z]+(?:,|\ and\ |$)"#
    );
    let is_people = || {
        let pieces: Vec<_> = title.split([',', ';']).flat_map(|piece| piece.split(" and ")).map(str::trim).collect();
        let is_name = |piece: &&str| {
            (2..=3).contains(&piece.split(' ').count())
                && piece.split(' ').all(|word| word.starts_with(char::is_uppercase))
        };
        pieces.len() > 2 && !title.contains(':') && pieces.iter().filter(|piece| !piece.is_empty()).all(is_name)
    };
    !title.contains(char::is_alphabetic) || title.chars().count() > 350 || remains.is_match(title) || is_people()
}

/// In a script with case, most words of a sentence begin in lower case.
fn is_prose(text: &str) -> bool {
    let count = |test: fn(char) -> bool| text.split(' ').take(400).filter(|word| word.starts_with(test)).count();
    let is_caseless = text.chars().take(400).filter(|&c| c > '\u{590}').count() > 20;
    is_caseless || count(char::is_lowercase) >= 2 * count(char::is_uppercase).saturating_sub(2)
}

fn is_no_name(name: &str) -> bool {
    let is_body = pattern!(
        r"(?i-u)\b(?:consortium|collaboration|group|team|network|committee|investigators|project|initiative)\b"
    );
    let lower = name.split(' ').filter(|word| word.len() > 3 && word.starts_with(|c: char| c.is_ascii_lowercase()));
    let is_sentence = name.split(' ').count() > 6 || lower.count() > 2;
    // "Moss FR 3rd" has a suffix, and "Author D4" a label in place of a name.
    let bare = pattern!(r" (?:2nd|3rd|[A-Z]?[0-9]{1,4})$").replace(name, "");
    let has_signs = bare.contains(|c: char| c.is_ascii_digit() || "<>[]{}\\=/:;@_|".contains(c));
    let is_unpaired = name.contains('(') != name.contains(')');
    let is_initial = name.len() < 4 && name.is_ascii() && name.ends_with('.');
    let is_other = pattern!(
        r"(?-u)\b(?:Universit|Institut|Journal|Proceedings|Conference|Transactions|Workshop|Symposium|arXiv)|^admin$"
    );
    (is_sentence || has_signs || is_unpaired || is_initial || is_other.is_match(name)) && !is_body.is_match(name)
}

fn is_broken(url: &str) -> bool {
    pattern!(
        r"(?i)%22|%3C(?:/|%2F)?a(?-u:\b)|%7B%7B|[\]D]\(https?:|^https?://[^./]*(?:/|$)|^https?://[^/?]*/https?:|[,;]%20|%20http"
    )
    .is_match(url)
}

/// Those that have none of the parts that are usual in their list.
pub fn unlike_the_rest(entries: &[Entry]) -> Vec<Finding> {
    let parts = |Entry { paper, has_link, .. }: &Entry| {
        [!paper.authors.is_empty(), !paper.abstract_text.is_empty(), *has_link, paper.fields.contains_key("venue")]
    };
    let counts = [0, 1, 2, 3].map(|at| entries.iter().filter(|entry| parts(entry)[at]).count());
    let is_usual = counts.map(|count| count * 2 > entries.len());
    let is_bare = |entry: &&Entry| !parts(entry).iter().zip(is_usual).any(|(&has, is_usual)| has && is_usual);
    let bare = entries.iter().filter(is_bare).filter(|_| is_usual.contains(&true));
    bare.map(|entry| Finding::new(Kind::UnlikeTheRest, entry.place, &entry.paper.title)).collect()
}
