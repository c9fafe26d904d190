//! Which papers say what was typed.

use papersift::Match;
use serde_json::json;

use crate::support::Site;

#[test]
fn a_word_matches_its_inflections_and_only_ranks_the_other_words_of_its_stem() {
    let mut site = Site::of(json!([
        { "title": "Optimizers at sea" },
        { "title": "Optimization at sea", "abstract": "Our optimiser floats." },
        { "title": "Optimized at sea", "keywords": ["optimal sails"] },
        { "title": "We optimize at sea" },
    ]));
    site.assert_all(&[
        ("optimizer ", "ab"),
        ("optimizing ", "cd"),
        ("optimisations ", "b"),
        ("\"optimizer\"", "ab"),
        ("\"optimizer at sea\"", "a"),
        ("sea -optimizer", "cd"),
        ("title:optimizer", "a"),
        ("abstract:optimizer", "b"),
        ("abstract:sails", ""),
        ("keyword:optimal", "c"),
        ("keyword:optimizer", ""),
        ("optimize", "abcd"),
        ("optimiza", "b"),
        ("optim sea", "abcd"),
    ]);
    let answer = site.search("optimizer ");
    assert_eq!((answer.total, answer.hits.len(), answer.hits[2].matched), (2, 4, Match::Related));
    assert_eq!(site.marked("optimizer ", "b"), [""; 0]);
}

#[test]
fn irregular_plurals_and_words_that_the_stemmer_parts_are_inflections() {
    let pairs = "submatrix submatrices index indices hypothesis hypotheses criterion criteria minimum minima \
        stimulus stimuli formula formulae corpus corpora child children mouse mice bias biases analysis analyses \
        embed embedding add adding";
    let words: Vec<&str> = pairs.split(' ').collect();
    let mut site = Site::titled(&words);
    for (word, at) in words.iter().zip(0u8..) {
        assert_eq!(site.all(&format!("{word} ")).as_bytes(), [b'a' + at / 2 * 2, b'b' + at / 2 * 2], "{word}");
    }
}

#[test]
fn an_acronym_is_no_inflection_of_a_word() {
    Site::titled(&[
        "We aimed high",
        "Our aim",
        "Scores on AIME",
        "Two CLIP models",
        "CLIP again",
        "Clipping",
        "Good TTS",
        "A TT core",
    ])
    .assert_all(&[("AIME", "c"), ("aims ", "ab"), ("CLIP", "de"), ("clipped ", "f"), ("TTS", "g"), ("TT", "h")]);
    assert_eq!(Site::titled(&["We aimed high", "Our aim"]).all("\"AIME\""), "");
}

#[test]
fn the_last_word_is_a_beginning_unless_its_capitals_say_that_it_is_whole() {
    Site::of(json!([
        { "title": "Transport", "abstract": "We use OT and Adam on Heron3.", "authors": ["An Le"] },
        { "title": "Other adamant deep learners", "abstract": "We use Heron-30B.", "fields": { "venue": "OTTER" } },
        { "title": "Dunes", "fields": { "venue": "OTTER" } },
    ]))
    .assert_all(&[
        ("OT", "a"),
        ("ot", "ab"),
        ("ott", "bc"),
        ("OTH", "b"),
        ("Adam", "a"),
        ("adam", "ab"),
        ("Le", "a"),
        ("Deep Le", "b"),
        ("Heron3", "a"),
        ("Trans", "a"),
    ]);
}

#[test]
fn words_typed_as_one_stand_together_however_few_papers_write_them_so() {
    let abstracts = [
        "An image-to-text model.",
        "From image to text, on policy.",
        "Text-to-image and image-to-video and speech-to-text.",
        "An image2text model, on-policy.",
        "Two layers of Otter 3. A policy on moss.",
        "A 2-layer Otter-2 gains 3. Moss grows.",
    ];
    let filler = std::iter::repeat_n("Nothing.", 250);
    let papers = abstracts
        .into_iter()
        .chain(filler)
        .zip(0..)
        .map(|(text, id)| json!({ "id": id.to_string(), "abstract": text }));
    Site::of(papers.collect()).assert_all(&[
        ("image-to-text", "013"),
        ("image-to-te", "013"),
        ("image2text", "013"),
        ("text-to-image", "2"),
        ("image -image-to-text", "2"),
        ("on-policy", "13"),
        ("two-layer", "45"),
        ("2-layer", "45"),
        ("Otter3", "4"),
        ("moss-grows", "5"),
        ("grows-moss", ""),
        ("policy-on-moss", "4"),
    ]);
}

#[test]
fn a_phrase_takes_compounds_and_signs_as_words_do_and_stops_at_a_full_stop() {
    Site::of(json!([
        { "abstract": "Pre-training data on salt marsh birds & bees." },
        { "abstract": "Pretraining data needs salt. Marsh plants and E. coli die." },
    ]))
    .assert_all(&[
        ("\"pre-training data\"", "ab"),
        ("\"pretraining data\"", "ab"),
        ("\"salt marsh\"", "a"),
        ("\"salt. Marsh\"", "ab"),
        ("\"e coli\"", "b"),
        ("\"birds and bees\"", "a"),
        ("\"plants & e. coli\"", "b"),
    ]);
}

#[test]
fn signs_are_found_by_their_names_and_their_tex() {
    Site::titled(&["The ℓ₁-norm", "The ℓ∞ norm", "√T regret", "T regret in 𝒪(n)", "A* search", "A search of β-attics"])
        .assert_all(&[
            ("$\\ell_1$-norm", "a"),
            ("\\ell_{1}", "a"),
            ("\\ell_\\infty", "b"),
            ("\\sqrt{T} regret", "c"),
            ("sqrt(T) regret", "c"),
            ("$\\mathcal{O}(n)$", "d"),
            ("A* search", "e"),
            ("\\beta", "f"),
            ("n* ℓ₁", "a"),
        ]);
}

#[test]
fn a_later_part_of_a_name_ranks_and_is_counted_only_where_no_paper_says_it() {
    let mut site = Site::titled(&["TideBERT", "KelpNet", "A net"]);
    site.assert_all(&[("BERT", "a"), ("net ", "c")]);
    assert_eq!((site.order("net "), site.marked("BERT", "a")), ("cb".into(), vec!["TideBERT".to_string()]));
}

fn eels() -> Site {
    Site::of(json!([
        { "title": "Eel ladders", "authors": ["Una O'Farrel", "Rogier van der Weyde"], "fields": { "year": 2015, "pmid": "31234567" } },
        { "title": "Eel traps and ladders", "authors": ["Marit Holloway"], "fields": { "year": 2021 } },
        { "title": "Eel counts, 1990-1995", "authors": ["Marit Holloway"], "fields": { "year": 2023 } },
    ]))
}

#[test]
fn years_in_plain_words_bind_unless_a_paper_says_them() {
    eels().assert_all(&[
        ("eel since 2021", "bc"),
        ("after 2021 eel", "c"),
        ("eel before 2021", "a"),
        ("eel 2015–2021", "ab"),
        ("eel papers between 2020 and 2022", "b"),
        ("eel from 2020 to 2024 -traps", "c"),
        ("year:2020-2022", "b"),
        ("eel 1990-1995", "c"),
    ]);
}

#[test]
fn the_ways_in_which_people_cite_and_ask_are_understood() {
    eels().assert_all(&[
        ("(Holloway et al., 2021)", "b"),
        ("traps vs. ladders", "b"),
        ("show me recent ladder papers", "ab"),
        ("title: traps", "b"),
        ("author: \"Marit Holloway\"", "bc"),
        ("eel NOT(traps OR counts)", "a"),
        ("(traps)OR(counts)", "bc"),
        ("PMID 31234567", "a"),
        ("author:ofarrel", "a"),
        ("author:\"U. OFarrel\"", "a"),
        ("vanderweyde", "a"),
    ]);
}

#[test]
fn an_area_lends_a_paper_only_the_words_that_few_papers_say() {
    let mut papers = vec![json!({ "title": "Generative kites" }); 20];
    papers.push(json!({ "title": "Paper kites", "fields": { "area": "generative origami" } }));
    Site::of(papers.into()).assert_all(&[("kites -generative", "u"), ("origami", "u"), ("area:generative", "u")]);
}
