use super::*;

fn words(text: &str) -> String {
    DEFAULT.tokens(text).words().collect::<Vec<_>>().join(" ")
}

fn term(word: &str) -> String {
    DEFAULT.term(word)
}

#[test]
fn case_accents_and_compatibility_forms_are_folded() {
    assert_eq!(words("Łódź SØREN Straße Schro\u{308}der İzmir"), "lodz soren strasse schroder izmir");
    assert_eq!(words("ﬁne ＧＰＵ 𝒪(n) ℓ₂ K² soft\u{AD}ware Привет"), "fine gpu o n l2 k2 software привет");
}

#[test]
fn a_lone_greek_letter_is_spelt_out_and_a_greek_word_is_not() {
    assert_eq!(words("β-VAE TNFα µP Λόγος"), "beta vae tnf alpha mu p λογοσ");
}

#[test]
fn names_keep_their_symbols_and_versions() {
    assert_eq!(
        words("C++ C# PointNet++ Otter3.5 4D v1.2. i.i.d. 12,000 1,2"),
        "c++ c# pointnet ++ otter 3.5 4d v1.2 iid 12000 1 2"
    );
}

#[test]
fn links_tell_compounds_from_neighbours_and_sentences() {
    let links: Vec<Link> = DEFAULT.tokens("SE(3)–net wins. Few - shot").list.iter().map(|token| token.link).collect();
    assert_eq!(links, [Link::Broken, Link::Glued, Link::Glued, Link::Spaced, Link::Broken, Link::Broken]);
}

#[test]
fn possessives_are_dropped_whatever_the_apostrophe() {
    assert_eq!(words("Gauss's Bayes’ Ito´s d’Alembert"), "gauss bayes ito d alembert");
}

#[test]
fn british_and_american_spellings_share_a_term() {
    let pairs = "optimisation optimization colours colors behavioural behavioral centre center analysed analyzed \
                 modelling modeling tumour tumor haemoglobin hemoglobin dialogue dialog fibres fibers grey gray";
    for pair in pairs.split(' ').collect::<Vec<_>>().chunks(2) {
        assert_eq!(term(pair[0]), term(pair[1]));
    }
}

#[test]
fn respelling_keeps_words_with_their_kin_and_apart_from_others() {
    for (one, other) in [("supervised", "supervision"), ("precise", "precision"), ("gnns", "gnn"), ("gpus", "gpu")] {
        assert_eq!(term(one), term(other));
    }
    assert_ne!(term("four"), term("for"));
    assert_ne!(term("ones"), term("on"));
    let unstemmed = |version| Analyser { version, stemming: false, ..Analyser::default() }.term("colours");
    assert_eq!([unstemmed(1), unstemmed(VERSION)], ["colors", "colours"]);
}

#[test]
fn spans_lie_in_order_on_character_boundaries_in_any_text() {
    let alphabet: Vec<char> = "aZ9 .,-+#'’s(βς学ßﬁ²\u{301}\u{AD}𝒪😀".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let text: String = (0..random.usize(..30)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        let tokens = DEFAULT.tokens(&text);
        let mut end = 0;
        for (token, word) in tokens.list.iter().zip(tokens.words()) {
            assert!(token.span.start >= end && text.get(token.span.clone()).is_some() && !word.is_empty(), "{text:?}");
            end = token.span.end;
        }
    }
}

#[cfg(feature = "build")]
#[test]
fn the_english_stemmer_gives_the_stems_that_snowball_gives() {
    let snowball = rust_stemmers::Stemmer::create(rust_stemmers::Algorithm::English);
    let pieces: Vec<&str> =
        listed("a e i o u y s t l n b d g w x ed ing ly ies at iz al ion ful ness er ic gener").collect();
    let mut random = fastrand::Rng::with_seed(1);
    let made_up =
        (0..30_000).map(|_| (0..random.usize(1..6)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>());
    for word in crate::index::english::WORDS.iter().step_by(3).map(|word| word.to_string()).chain(made_up) {
        assert_eq!(porter2::stem(&word), snowball.stem(&word), "{word}");
    }
}
