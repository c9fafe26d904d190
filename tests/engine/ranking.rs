use papersift::{BuildOptions, Match, unstable};
use serde_json::json;

use crate::support::{Site, collection, done, ids};

#[test]
fn words_that_stand_together_count_for_more() {
    let mut site = Site::of(
        json!([{ "abstract": "Trees hide a random cat; forest." }, { "abstract": "Trees hide a cat; random forest." }]),
    );
    assert_eq!(site.order("random forest"), "ba");
}

#[test]
fn exact_outranks_prefix_even_in_a_title() {
    let mut site = Site::of(json!([
        { "title": "Cartography", "abstract": "Cartography draws." },
        { "title": "Wheels", "abstract": "A cart rolls." },
        { "title": "Hills", "abstract": "Nothing rolls." },
    ]));
    assert!(site.order("cart").starts_with("ba"));
}

#[test]
fn a_pasted_title_comes_before_papers_that_repeat_it() {
    let mut site = Site::of(json!([
        { "title": "Moss is all you need, again", "abstract": "Moss is all you need. Moss is all you need." },
        { "title": "Moss Is All You Need", "abstract": "A very long and quite unrelated account of stones and rivers." },
    ]));
    assert_eq!(site.order("Moss is all you need"), "ba");
}

#[test]
fn every_sample_paper_is_first_for_its_title_and_for_its_abstract() {
    let sample = unstable::sample();
    let mut site = Site::with(&sample, &BuildOptions::default());
    for paper in &sample.papers {
        for text in [&paper.title, &paper.abstract_text] {
            assert_eq!(site.search(text).hits[0].paper.id(), paper.id, "{text}");
        }
    }
}

fn two_topics() -> serde_json::Value {
    json!([
        { "title": "Glacier melt and crevasse depth" },
        { "title": "Glacier melt and crevasse width in Greenland" },
        { "title": "Greenland glacier melt" },
        { "title": "Violin bow and string tension" },
        { "title": "Violin string resonance" },
    ])
}

#[test]
fn a_paper_near_those_that_hold_the_word_follows_them_as_related() {
    let answer = Site::of(two_topics()).search("greenland");
    assert_eq!((answer.total, answer.hits.len()), (2, 3));
    assert_eq!((answer.hits[2].paper.id(), answer.hits[2].matched), ("a", Match::Related));
}

#[test]
fn a_model_decides_between_papers_that_words_cannot_tell_apart() {
    let papers = collection(
        json!([{ "title": "Bank notes" }, { "title": "Bank loans" }, { "title": "Bank reeds" }, { "title": "Other" }]),
    );
    let nearest = |third: [f32; 2], second: [f32; 2]| {
        let mut options = BuildOptions::default();
        options.embeddings = Some([[1.0, 0.0], second, third, [0.0, -1.0]].map(Vec::from).into());
        ids(&done(Site::with(&papers, &options).embedded.similar(&["a".into()], 1, 0)))
    };
    assert_eq!(nearest([0.0, 1.0], [1.0, 0.0]), "b");
    assert_eq!(nearest([1.0, 0.0], [0.0, 1.0]), "c");
}
