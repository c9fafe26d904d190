use papersift::BuildOptions;
use serde_json::json;

use crate::support::{Site, collection, marked};

#[test]
fn open_hyphenated_and_closed_compounds_find_each_other() {
    let mut site = Site::titled(&["Fine-tuning owls", "Finetuned crows", "On fine tuning", "Tuning forks"]);
    for query in ["fine-tuning", "fine tuning", "finetuning", "fine‑tuned", "fine-tun"] {
        assert_eq!(site.all(query), "abc", "{query}");
    }
    assert_eq!(site.marked("finetuning", "a"), ["Fine", "tuning"]);
    assert_eq!(site.marked("fine tuning", "b"), ["Finetuned"]);
}

#[test]
fn a_compound_is_found_in_a_form_that_no_paper_has() {
    let mut site = Site::titled(&["Zero-shot herding", "Multimodal herding", "Zero herding"]);
    assert_eq!(site.all("zeroshot"), "a");
    assert_eq!(site.all("multi-modal herding"), "b");
    assert!(site.search("multi-modal").corrections.is_empty());
}

#[test]
fn names_with_digits_and_signs_are_told_apart() {
    let mut site =
        Site::titled(&["SE(3)-invariant nets", "Heron-2.5 in C#", "Heron 5.2 in C++", "Heron2 and SE(2)", "3-D nets"]);
    for (query, all) in [
        ("se3", "a"),
        ("SE(3)", "a"),
        ("heron2.5", "b"),
        ("heron 5.2", "c"),
        ("c#", "b"),
        ("c++", "c"),
        ("3d", "e"),
        ("heron ", "bcd"),
    ] {
        assert_eq!(site.all(query), all, "{query}");
    }
}

#[test]
fn ideographs_match_in_their_order_and_are_marked_as_one() {
    let mut site = Site::titled(&["图神经网络的研究", "网上的神经", "グラフとGNN"]);
    for (query, all) in
        [("神经网络", "a"), ("神经", "ab"), ("网", "ab"), ("经神", ""), ("グラフ gnn", "c"), ("\"的神经\"", "b")]
    {
        assert_eq!(site.all(query), all, "{query}");
    }
    assert_eq!(site.marked("神经网络", "a"), ["神经网络"]);
}

#[test]
fn the_last_word_matches_every_beginning_of_a_word_as_written() {
    let mut site = Site::titled(&["Colourisation studies", "Other things"]);
    for word in ["colourisation", "studies"] {
        (1..=word.len()).for_each(|end| assert_eq!(site.all(&word[..end]), "a", "{}", &word[..end]));
    }
    assert_eq!(site.all("stud things"), "");
}

#[test]
fn an_index_without_stemming_is_asked_without_it() {
    let mut options = BuildOptions::default();
    options.config.search.stemming = false;
    let papers = collection(json!([{ "title": "Running dogs" }, { "title": "Runs dogs" }]));
    assert_eq!(Site::with(&papers, &options).all("running dogs"), "a");
    assert_eq!(Site::with(&papers, &BuildOptions::default()).all("running dogs"), "ab");
}

#[test]
fn a_defined_acronym_holds_its_long_form_and_the_other_way_round() {
    let mut site =
        Site::titled(&["Mixture of Experts (MoE) at sea", "Small MoEs", "A mixture-of-experts", "Experts on mixture"]);
    assert_eq!(site.all("moe"), "abc");
    assert_eq!(site.all("mixture of experts"), "abcd");
    assert_eq!(site.all("experts"), "acd");
    assert_eq!(site.all("\"moe\""), "ab");
    assert_eq!(site.marked("moe", "c"), ["mixture", "of", "experts"]);
    assert_eq!(site.marked("mixture of experts", "b"), ["MoEs"]);
}

#[test]
fn an_ambiguous_acronym_stands_for_neither_meaning() {
    let mut site =
        Site::titled(&["Tide gauge (TG) data", "Text game (TG) play", "A tide gauge", "A text game", "Our TG"]);
    assert_eq!(site.all("tg"), "abe");
    assert_eq!(site.all("tide gauge"), "ac");
}

#[test]
fn one_papers_name_for_a_common_phrase_does_not_flood() {
    let mut titles = vec!["Training data (TD) matters"];
    titles.extend(["More training data"; 40]);
    assert_eq!(Site::titled(&titles).all("td"), "a");
}

#[test]
fn a_snippet_shows_the_words_together_and_says_where_it_is_cut() {
    let filler = "Nothing much happens in this sentence at all. ".repeat(8);
    let mut site = Site::of(json!([{ "abstract": format!("Ice is cold. {filler}Then 𝒪(n) sea ice melts. {filler}") }]));
    let snippet = site.search("sea ice").hits.remove(0).snippet;
    assert!(snippet.text.starts_with("Then 𝒪(n) sea ice") && snippet.text.ends_with('…'), "{}", snippet.text);
    assert_eq!(marked(&snippet.text, &snippet.marks), ["sea", "ice"]);
}

#[test]
fn any_query_on_any_text_answers_in_json_with_marks_on_character_boundaries() {
    let pieces = [
        "ab", "abc", "İ", "ß", "𝒪", "学", "习", "é", "\u{301}", "😀", " ", " ", "-", "\"", "|", ":", "title:", "year:",
        "\\", "\n", "3", ".", "abcdef",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let mut text = |most| (0..random.usize(..most)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
    let mut site = Site::of(
        (0..30).map(|_| json!({ "title": text(12), "abstract": text(400), "fields": { "year": 3 } })).collect(),
    );
    let mut marks = 0;
    for _ in 0..500 {
        let answer = site.search(&text(14));
        serde_json::from_str::<serde_json::Value>(&answer.to_json()).unwrap();
        for hit in answer.hits {
            marks +=
                marked(hit.paper.title(), &hit.title_marks).len() + marked(&hit.snippet.text, &hit.snippet.marks).len();
        }
    }
    assert!(marks > 1000);
}
