//! From `[search] language` to an analyser.

use super::Stemmer;
use super::snowball::{LANGUAGES, stem};

const STEMMERS: [Stemmer; LANGUAGES.len()] = [
    stem::<0>, stem::<1>, stem::<2>, stem::<3>, stem::<4>, stem::<5>, stem::<6>, stem::<7>, stem::<8>, stem::<9>,
    stem::<10>, stem::<11>, stem::<12>, stem::<13>, stem::<14>, stem::<15>, stem::<16>,
];

pub fn stemmer(language: &str) -> Option<Stemmer> {
    LANGUAGES.iter().position(|(code, ..)| *code == language).map(|at| STEMMERS[at])
}

#[cfg(feature = "model")]
pub use settings::code;
#[cfg(feature = "build")]
pub use settings::{analyser, simplified};

#[cfg(feature = "build")]
mod settings {
    use super::super::{Analyser, DEFAULT, is_listed};
    use super::{LANGUAGES, stemmer};

    /// These need no stemmer of their own, and what they write in Latin letters is mostly English.
    const ANALYSED_AS_ENGLISH: &str = "en ja ko th zh";
    const COMPOUNDING: &str = "da de fi hu nl no sv";
    /// From OpenCC: each traditional character, and then its simplified form.
    const SIMPLIFIED: &str = include_str!(concat!(env!("OUT_DIR"), "/simplified.txt"));

    pub fn simplified() -> Vec<[char; 2]> {
        SIMPLIFIED.chars().collect::<Vec<_>>().as_chunks().0.to_vec()
    }

    /// The ISO 639-1 code in a language tag such as `de` or `pt-BR`.
    pub fn code(tag: &str) -> String {
        let code = tag.trim().split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase();
        if is_listed("nb nn", &code) { "no".into() } else { code }
    }

    /// The analyser for a language tag, for a collection that has these characters.
    pub fn analyser(tag: &str, stemming: bool, has: impl Fn(char) -> bool) -> Result<Analyser, String> {
        let (code, pairs) = (&*code(tag), simplified());
        let needed: Vec<char> = pairs.iter().filter(|pair| pair.iter().any(|&c| has(c))).map(|pair| pair[1]).collect();
        let simplified = pairs.iter().filter(|pair| needed.contains(&pair[1])).copied().collect();
        let english = Analyser { stemming, simplified, ..Analyser::default() };
        if is_listed(ANALYSED_AS_ENGLISH, code) {
            return Ok(english);
        }
        let stemmer = stemmer(code);
        if code.len() != 2 || (stemming && stemmer.is_none()) {
            let known: Vec<&str> = LANGUAGES.iter().map(|(code, ..)| *code).collect();
            return Err(format!(
                "[search] language is {tag:?}, for which there is no stemmer. Give one of {} {ANALYSED_AS_ENGLISH}, \
                 or another two-letter code with stemming = false",
                known.join(" ")
            ));
        }
        let listed = stop_words::lookup(code).unwrap_or_default().join(" ");
        let tokens = DEFAULT.tokens(&listed);
        let mut stop_words: Vec<&str> = tokens.words().collect();
        stop_words.sort_unstable();
        stop_words.dedup();
        Ok(Analyser {
            language: code.to_string(),
            stemmer,
            stop_words: stop_words.join(" "),
            compounds: is_listed(COMPOUNDING, code),
            ..english
        })
    }
}
