//! With a model that knows a few concepts, each of which is one axis.

use serde_json::json;

use crate::error::Error;
use crate::index::language_model::{GeneralWord, LanguageModel, Nearest, WordLists};
use crate::index::ranking::vectors::{dot, normalise};
use crate::index::{BuildOptions, Index, build_with};
use crate::paper::Collection;
use crate::{Answer, Engine, Match, Request, Step};

const CONCEPTS: [&[&str]; 10] = [
    &["permafrost", "tundra", "冻土"],
    &["thaw", "融化"],
    &["electrocardiogram", "heartbeat", "心电图", "herzschlag"],
    &["signal", "信号"],
    &["electricity", "电"],
    &["graph", "picture", "图"],
    &["network", "网络"],
    &["gallery", "的"],
    &["feline", "cat"],
    &["sleep"],
];
const TITLES: [&str; 8] = [
    "Permafrost thaw",
    "Electrocardiogram signal",
    "Electricity",
    "Graph network",
    "Picture gallery",
    "Feline sleep",
    "Gallery picture",
    "Sleep signal",
];

struct Concepts;

/// All other texts share the last axis.
fn embed(text: &str) -> Vec<f32> {
    let has = |words: &&[&str]| f32::from(text.split(' ').any(|word| words.contains(&word)));
    let mut vector: Vec<f32> = CONCEPTS.iter().map(has).collect();
    vector.push(f32::from(!vector.contains(&1.0)));
    normalise(&mut vector);
    vector
}

impl LanguageModel for Concepts {
    fn embed_queries(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Error> {
        Ok(texts.iter().map(|text| embed(text)).collect())
    }

    fn word_lists(&self) -> WordLists {
        let foreign = "冻土 融化 心电图 信号 电 图 网络 心 香蕉 的 电话 图书 herzschlag".split(' ');
        WordLists {
            english: vec!["cat".into()],
            foreign: foreign.map(|text| GeneralWord { text: text.into(), cost: 12 }).collect(),
        }
    }

    fn nearest(&self, rows: &[&[f32]], columns: &[&[f32]], biases: &[f32], count: usize) -> Vec<Nearest> {
        let of_row = |row: &&[f32]| {
            let sum = |(at, column): (usize, &&[f32])| (at as u32, dot(row, column) + biases.get(at).unwrap_or(&0.0));
            let mut sums: Vec<_> = columns.iter().enumerate().map(sum).collect();
            sums.sort_by(|one, other| other.1.total_cmp(&one.1));
            sums.truncate(count);
            sums
        };
        rows.iter().map(of_row).collect()
    }
}

fn index() -> &'static Index {
    static INDEX: std::sync::LazyLock<Index> = std::sync::LazyLock::new(|| {
        let papers = TITLES.iter().map(|title| json!({"id": title, "title": title})).collect();
        let collection = Collection { name: None, papers: serde_json::from_value(papers).unwrap() };
        let embeddings = Some(TITLES.iter().map(|title| embed(&title.to_lowercase())).collect());
        build_with(&collection, &BuildOptions { embeddings, ..BuildOptions::default() }, Some(&Concepts)).unwrap()
    });
    &INDEX
}

/// The answer of a split index, and the letters of the parts of each round trip.
fn ask(request: &Request) -> (Answer, Vec<String>) {
    let head = Index { parts: index().parts[..1].to_vec(), ..index().clone() };
    let (mut engine, mut trips) = (Engine::open(&head.bundle()).unwrap(), Vec::new());
    loop {
        match engine.search(request).unwrap() {
            Step::Done(answer) => return (answer, trips),
            Step::Needs(names) => {
                trips.push(names.iter().map(|name| &name[..1]).collect());
                for part in index().parts.iter().filter(|part| names.contains(&part.name)) {
                    engine.load(&part.name, &part.bytes).unwrap();
                }
            }
        }
    }
}

/// What was taken for what, and the first hit.
fn outcome(query: &str) -> (String, String) {
    let (answer, _) = ask(&Request::new(query));
    let changes: Vec<_> = answer.expansions.iter().map(|change| format!("{}={}", change.from, change.to)).collect();
    (changes.join(" "), answer.hits.first().map_or("", |hit| hit.paper.title()).to_string())
}

#[track_caller]
fn assert_outcomes(cases: &[(&str, &str, &str)]) {
    for &(query, changes, first) in cases {
        assert_eq!(outcome(query), (changes.into(), first.into()), "{query}");
    }
}

#[test]
fn a_word_that_no_paper_has_finds_related_ones() {
    assert_outcomes(&[
        ("tundra", "tundra=permafrost", "Permafrost thaw"),
        ("Heartbeats", "heartbeats=electrocardiogram", "Electrocardiogram signal"),
        ("cats ", "cats=feline", "Feline sleep"),
        ("heartbeat signal", "heartbeat=electrocardiogram", "Electrocardiogram signal"),
        ("cat sleep", "cat=feline", "Feline sleep"),
    ]);
    let (answer, _) = ask(&Request::new("tundra"));
    assert_eq!((answer.total, answer.hits[0].matched), (0, Match::Related));
    assert_eq!(answer.hits[0].title_marks, [[0, 10]]);
}

#[test]
fn nonsense_far_words_and_exact_requests_find_nothing() {
    for query in ["xqzzyv", "violin", "香蕉", "\"tundra\"", "title:tundra", "tundra OR heartbeat"] {
        assert_outcomes(&[(query, "", "")]);
    }
    let mut exact = Request::new("tundra");
    exact.correct = false;
    assert!(ask(&exact).0.hits.is_empty());
    assert_outcomes(&[("thaw -tundra", "", "Permafrost thaw")]);
}

#[test]
fn known_words_need_no_vocabulary_and_typos_are_still_corrected() {
    for query in ["permafrost thaw", "perm"] {
        assert!(!ask(&Request::new(query)).1.concat().contains('v'), "{query}");
    }
    let (answer, trips) = ask(&Request::new("permafrsot"));
    assert_eq!((answer.corrections[0].to.as_str(), answer.expansions.len()), ("permafrost", 0));
    assert!(ask(&Request::new("tundra")).1.len() <= trips.len());
}

#[test]
fn chinese_is_cut_into_words_in_either_script() {
    assert_outcomes(&[
        ("冻土的融化", "冻土=permafrost 融化=thaw", "Permafrost thaw"),
        ("心电图", "心电图=electrocardiogram", "Electrocardiogram signal"),
        ("心電圖信號", "心電圖=electrocardiogram 信號=signal", "Electrocardiogram signal"),
        ("冻土 thaw", "冻土=permafrost", "Permafrost thaw"),
        // A telephone is no electricity, though its word begins with that one.
        ("电话", "", ""),
    ]);
}

#[test]
fn a_neighbouring_word_chooses_among_translations() {
    assert_outcomes(&[("图", "图=picture", "Picture gallery"), ("图网络", "图=graph 网络=network", "Graph network")]);
}

#[test]
fn a_foreign_word_is_found_without_its_ending() {
    assert_outcomes(&[("Herzschlägen", "herzschlagen=electrocardiogram", "Electrocardiogram signal")]);
}
