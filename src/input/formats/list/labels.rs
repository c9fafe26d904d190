//! The `Label: value` lines of a text list, and its lines about people.

use crate::input::policy::concerns::{concern, is_public};
use crate::input::policy::decisions::DecisionColumn;
use crate::input::schema::has_word;
use crate::input::table::column_key;
use crate::input::values::contacts;
use crate::input::words::{listed, pattern};
use regex::Regex;
use std::collections::HashMap;

/// The headings of a structured abstract, which are part of its text.
const SECTIONS: &str = "background introduction context motivation objective objectives purpose aim aims goal method \
    methods methodology materials design setting participants patients interventions measures approach result results \
    findings discussion conclusion conclusions significance implications limitations interpretation importance \
    contribution contributions evaluation hypothesis problem availability 背景 目的 方法 结果 结论";

/// The labels that count anywhere.
fn usual() -> &'static Regex {
    pattern!(
        r"(?x)^[*_]*((?i: (?:paper\ )?(?:title|id)|abstract|summary|authors?|author\(s\)|key\ ?words?|tags|url|link|doi
            |arxiv|pdf|year|date|venue|journal|conference|(?:primary\ )?area|track|session|decision|rating|tl;?dr
            |affiliations?|e-?mails?|contact|address|标题|题目|摘要|作者|关键词|链接))
        (?:[*_]*\s*[:：][*_]*\s*|\.?[*_]*$|\.[*_]+\s+)"
    )
}

/// A few words and a colon, as a title may start too.
fn any() -> &'static Regex {
    pattern!(r"^[*_]*(\p{L}[\p{L}0-9#()/'.-]{0,24}(?: [\p{L}0-9#()/'.-]{1,24}){0,3})[*_]*(?::[*_]* +|：[*_]* *)")
}

pub fn is_usual(column: &str) -> bool {
    usual().is_match(column)
}

/// What a file shows of its other labels.
pub struct Labels {
    /// Its titles have a label, so no line is a title for its place.
    has_title_labels: bool,
    /// How often each stands inside a block.
    counts: HashMap<String, usize>,
    blocks: usize,
}

impl Labels {
    pub fn of(lines: &[&str]) -> Self {
        let mut counts = HashMap::new();
        let inner = lines.windows(2).filter(|pair| !pair[0].is_empty());
        for (pair, label) in inner.filter_map(|pair| Some((pair, any().captures(pair[1])?))) {
            // After a line that ends a sentence or has a label itself, this is no wrapped text.
            let is_apart = pair[0].ends_with(['.', '。']) || pair[0].len() < 60 && any().is_match(pair[0]);
            let is_in_head = usual().captures(pair[0]).is_some_and(|above| column(&above[1]) != "abstract");
            *counts.entry(column_key(&label[1])).or_default() +=
                1 + usize::from(is_in_head || is_apart && pair[1].len() < 60);
        }
        let has_title_labels =
            lines.iter().any(|line| usual().captures(line).is_some_and(|label| column(&label[1]) == "title"));
        Self {
            has_title_labels,
            counts,
            blocks: lines.windows(2).filter(|pair| pair[0].is_empty() && !pair[1].is_empty()).count() + 1,
        }
    }

    /// The column that a line's label stands for, and the label's length.
    pub fn find(&self, line: &str, may_be_title: bool) -> Option<(String, usize)> {
        if let Some(label) = usual().captures(line) {
            return Some((column(&label[1]), label[0].len()));
        }
        let label =
            any().captures(line).filter(|label| !has_word(&label[1], SECTIONS) || has_word(&label[1], "review"))?;
        let name = &label[1];
        let is_private =
            concern(name).is_some() || DecisionColumn::of(name).is_some() || has_word(name, "corresponding");
        let is_coined =
            name.split([' ', '-']).any(|word| word.chars().skip(1).any(char::is_uppercase) && word.len() > 3);
        let is_label = match () {
            () if name.starts_with(char::is_lowercase) && !(is_private && self.has_title_labels) => false,
            () if self.has_title_labels => {
                is_private || is_public(name) || may_be_title || self.counts.get(&column_key(name)) > Some(&1)
            }
            // "Review: Tides" may be a title, "Reviewer 2: …" hardly.
            () if may_be_title => {
                is_private
                    && (line.ends_with('.')
                        || has_word(name, "reviewer reviewers corresponding comments notes phone tel status"))
            }
            () => {
                is_private && !is_coined
                    || self.blocks > 1 && (is_public(name) || self.counts.get(&column_key(name)) > Some(&1))
            }
        };
        is_label
            .then(|| (if has_word(name, "corresponding") { "contact".into() } else { name.to_owned() }, label[0].len()))
    }
}

fn column(label: &str) -> String {
    let key = column_key(label);
    let synonyms = [
        ("title", "papertitle 标题 题目"),
        ("abstract", "summary 摘要"),
        ("authors", "author 作者"),
        ("keywords", "keyword tags 关键词"),
        ("url", "link 链接"),
        ("id", "paperid"),
    ];
    synonyms.iter().find(|(_, others)| listed(others, &key)).map_or(key, |(column, _)| (*column).to_owned())
}

pub fn is_affiliation(line: &str) -> bool {
    pattern!(
        r"Univers|Institut|College|Department|Dept\.|Laborator|School of|Academy|Hospital|Cent(?:re|er) |大学|研究所"
    )
    .is_match(line)
}

/// An abstract without its sentences that give an e-mail address or a phone number, and those.
pub fn split_contact(text: &str) -> Option<(String, String)> {
    if !contacts::has_contact(text) {
        return None;
    }
    let sentences = text.split_inclusive(". ").flat_map(|sentence| sentence.split_inclusive('。'));
    let (contact, rest): (Vec<_>, Vec<_>) = sentences.partition(|sentence| contacts::has_contact(sentence));
    (!contact.is_empty()).then(|| (rest.concat(), contact.concat()))
}
