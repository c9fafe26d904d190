//! The Snowball stemmers of languages other than English. `src/stemmer.rs` makes a WebAssembly module of each.

use rust_stemmers::{Algorithm, Stemmer};

/// Each language's ISO 639-1 code and algorithm, and pairs of a folded ending and the one that the algorithm knows.
///
/// Words are stemmed without their accents, so that a reader who types none finds the same. Most algorithms do well on
/// that, and the others get the accents of their commonest endings back.
pub const LANGUAGES: [(&str, Algorithm, &str); 17] = [
    ("ar", Algorithm::Arabic, ""),
    ("da", Algorithm::Danish, ""),
    ("de", Algorithm::German, ""),
    ("el", Algorithm::Greek, ""),
    ("es", Algorithm::Spanish, "cion ción logia logía logias logías ia ía ias ías ian ían"),
    ("fi", Algorithm::Finnish, ""),
    ("fr", Algorithm::French, "ee ée ees ées ite ité ites ités iere ière ieres ières erent èrent"),
    ("hu", Algorithm::Hungarian, ""),
    ("it", Algorithm::Italian, "ita ità"),
    ("nl", Algorithm::Dutch, ""),
    ("no", Algorithm::Norwegian, ""),
    ("pt", Algorithm::Portuguese, "cao ção coes ções encia ência encias ências ancia ância avel ável ivel ível"),
    ("ro", Algorithm::Romanian, ""),
    ("ru", Algorithm::Russian, "ыи ый ои ой еи ей"),
    ("sv", Algorithm::Swedish, ""),
    ("ta", Algorithm::Tamil, ""),
    ("tr", Algorithm::Turkish, ""),
];

/// The stem of a folded word in the language numbered `LANGUAGE`. As that is a constant, no other algorithm is linked.
pub fn stem<const LANGUAGE: usize>(word: &str) -> String {
    let (_, algorithm, endings) = const { LANGUAGES[LANGUAGE] };
    let mut endings = endings.split_ascii_whitespace();
    let mut pairs = std::iter::from_fn(|| endings.next().zip(endings.next()));
    let accented = pairs.find_map(|(plain, accented)| Some([word.strip_suffix(plain)?, accented].concat()));
    let accented = accented.as_deref().unwrap_or(word);
    let stem = Stemmer::create(algorithm).stem(accented);
    // What stays of a restored ending is folded again.
    let shared = stem.chars().zip(accented.chars()).take_while(|(one, other)| one == other).count();
    word.chars().take(shared).chain(stem.chars().skip(shared)).collect()
}
