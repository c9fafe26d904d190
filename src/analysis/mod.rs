//! Text to terms. Papers and queries pass through this one analyser.
//!
//! A *word* is a token as written, folded; a *term* is what the index files it under.

mod british;
pub mod distance;
pub mod english;
mod fold;
pub mod identifier;
pub mod inflection;
#[cfg(any(feature = "build", not(feature = "web")))]
pub mod languages;
pub mod names;
mod porter2;
mod scripts;
mod signs;
#[cfg(any(feature = "build", not(feature = "web")))]
mod snowball;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use scripts::script_bit;
pub(crate) use tokens::{Link, Tokens};

/// The version of the analysis that this code builds with. It rises whenever some text gets other terms, and an index
/// is asked with the version that built it.
pub const VERSION: u8 = 3;

/// Whether this code can ask an index of version 1. A site's own engine meets no such index.
pub const KNOWS_OLDER: bool = cfg!(any(feature = "build", not(feature = "web")));

pub type Stemmer = fn(&str) -> String;

#[cfg(any(feature = "build", not(feature = "web")))]
pub use languages::stemmer;

/// A site's engine has none built in.
#[cfg(not(any(feature = "build", not(feature = "web"))))]
pub fn stemmer(_language: &str) -> Option<Stemmer> {
    None
}

/// The settings under which an index was built, and under which it must be asked.
#[derive(Clone, Debug)]
pub(crate) struct Analyser {
    pub version: u8,
    pub stemming: bool,
    /// ISO 639-1, and empty for English.
    pub language: String,
    /// That language's stemmer. In a browser it is a module of its own, which only that language's sites carry.
    pub stemmer: Option<Stemmer>,
    /// That language's stop words, folded, between spaces.
    pub stop_words: String,
    /// It writes compounds as one word.
    pub compounds: bool,
    /// Traditional Chinese characters with their simplified forms, sorted: those that the collection needs.
    pub simplified: Vec<[char; 2]>,
}

/// English, with stemming.
pub(crate) static DEFAULT: Analyser = Analyser {
    version: VERSION,
    stemming: true,
    language: String::new(),
    stemmer: None,
    stop_words: String::new(),
    compounds: false,
    simplified: Vec::new(),
};

impl Default for Analyser {
    fn default() -> Self {
        DEFAULT.clone()
    }
}

impl Analyser {
    pub fn is_english(&self) -> bool {
        self.language.is_empty()
    }

    #[inline(always)]
    fn is_version_1(&self) -> bool {
        KNOWS_OLDER && self.version == 1
    }

    /// Version 3 brought signs, irregular plurals, and matching by inflection.
    pub fn is_current(&self) -> bool {
        self.version >= 3
    }

    /// Whether the words of one stem are told apart by their inflections. In other languages they all match.
    pub fn inflects(&self) -> bool {
        self.is_current() && self.stemming && self.is_english()
    }

    /// The term under which a pair that begins with `term` is filed: "2-layer" is "two-layer".
    pub fn numeral<'a>(&self, term: &'a str) -> &'a str {
        match term.as_bytes() {
            [digit @ b'0'..=b'9'] if self.inflects() => {
                listed(english::NUMERALS).nth(usize::from(digit - b'0')).unwrap_or(term)
            }
            _ => term,
        }
    }

    /// Whether a word only joins the two around it in a compound: "image-to-text", "sim2real".
    pub fn is_joint(&self, word: &str) -> bool {
        word == "2" || self.is_stop_word(word)
    }

    pub fn tokens(&self, text: &str) -> Tokens {
        let mut tokens = Tokens::default();
        tokens.read(self, text);
        tokens
    }

    /// The folded words of a text, run together: what two copies of a title have in common.
    pub fn letters(&self, text: &str) -> String {
        self.tokens(text).words().fold(String::new(), |letters, word| letters + word)
    }

    /// The term of a folded word.
    pub fn term(&self, word: &str) -> String {
        let mut term = word.to_string();
        if word.len() < 3 || !(self.stemming || self.is_version_1()) {
            return term;
        }
        let stem = match self.stemmer {
            Some(stem) if is_alphabetic(word) => stem(word),
            None if self.is_english() && word.bytes().all(|byte| byte.is_ascii_lowercase()) => {
                if self.is_current() {
                    inflection::regularise(&mut term);
                }
                british::americanise(&mut term);
                if !self.stemming {
                    return term;
                }
                match &*term {
                    // Porter2 parts these from their other inflections.
                    "embed" | "embeds" if self.is_current() => "embed".into(),
                    "added" | "adding" if self.is_current() => "add".into(),
                    _ => english::stem(&term),
                }
            }
            _ => return term,
        };
        // "ones" must not vanish among the "on"s.
        if stem.is_empty() || self.is_stop_word(word) || self.is_stop_word(&stem) { term } else { stem }
    }

    /// Stop words are searchable, but weigh almost nothing, are not required, and are never corrected to.
    pub fn is_stop_word(&self, word: &str) -> bool {
        if self.is_english() {
            word.len() <= 6 && is_listed(english::STOP_WORDS, word)
        } else {
            is_listed(&self.stop_words, word)
        }
    }
}

/// The words of a list that has one space between them. For words this short it is several times faster than `split`.
pub(crate) fn listed(mut list: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || next_listed(&mut list))
}

#[inline(never)]
#[cfg_attr(optimize_attribute, optimize(speed))]
fn next_listed<'a>(list: &mut &'a str) -> Option<&'a str> {
    let end = list.bytes().position(|byte| byte == b' ').unwrap_or(list.len());
    let word = list.get(..end).filter(|word| !word.is_empty());
    *list = list.get(end + 1..).unwrap_or_default();
    word
}

#[inline(never)]
pub(crate) fn is_listed(list: &str, word: &str) -> bool {
    listed(list).any(|listed| listed == word)
}

/// Where `part` first stands in `text`. Texts are short, and `str::find` costs 2 kB of WebAssembly.
#[inline(never)]
#[cfg_attr(optimize_attribute, optimize(speed))]
pub(crate) fn find(text: &str, part: &str) -> Option<usize> {
    let part = part.as_bytes();
    text.as_bytes().windows(part.len()).position(|window| window[0] == part[0] && window == part)
}

/// The length of UTF-8 text as JavaScript counts it: each character is one unit, and two if it takes four bytes.
pub(crate) fn utf16_length(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)).sum()
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '«' | '»' | '「' | '」' | '＂')
}

pub(crate) fn is_space(c: char) -> bool {
    matches!(c, '\0'..=' ' | '\u{A0}' | '\u{3000}')
}

/// Whether `word` is a character of a script without spaces. Those are searched as overlapping pairs.
pub(crate) fn is_ideograph(word: &str) -> bool {
    word.chars().next().is_some_and(|first| fold::class(first) == fold::Class::Ideograph)
}

/// Whether `word` is made of letters, and so can be misspelt.
pub(crate) fn is_alphabetic(word: &str) -> bool {
    word.chars().all(|c| matches!(fold::class(c), fold::Class::Letter | fold::Class::Greek))
}

/// Whether a word, as it is written, has the capitals of an acronym: "OT", "LoRA", "T5".
pub(crate) fn is_acronym(written: &str) -> bool {
    let capitals = written.bytes().filter(u8::is_ascii_uppercase).count();
    capitals > 1 || (capitals > 0 && written.bytes().any(|byte| byte.is_ascii_digit()))
}

/// Whether `c` can be part of a word.
pub(crate) fn is_in_word(c: char) -> bool {
    matches!(
        fold::class(fold::fold(c).0),
        fold::Class::Letter | fold::Class::Digit | fold::Class::Greek | fold::Class::Ideograph
    )
}

/// The two words written as one, unless that would make one number of two.
pub(crate) fn closed_form(first: &str, second: &str) -> Option<String> {
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    (!(is_digit(first.as_bytes().last()) && is_digit(second.as_bytes().first()))).then(|| [first, second].concat())
}
