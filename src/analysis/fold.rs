//! One character at a time: its plain lower-case form, and its part in a word.

include!(concat!(env!("OUT_DIR"), "/fold.rs"));

/// What a character is to the tokeniser.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Letter,
    Digit,
    Greek,
    /// A character of a script that is written without spaces.
    Ideograph,
    /// Accents and invisible characters: they neither count nor end a word.
    Ignored,
    Apostrophe,
    Hyphen,
    Space,
    Punctuation,
}

/// `c` without case, accents or compatibility form, and any further letters that it stands for ("ß" is "s" and "s").
pub(super) fn fold(c: char) -> (char, &'static str) {
    if c.is_ascii() {
        return (c.to_ascii_lowercase(), "");
    }
    let before = BLOCKS.iter().find_map(|(first, block)| block.get(..=u32::from(c).checked_sub(*first)? as usize));
    // `build.rs` says how the values are coded.
    let run = before.unwrap_or_default().iter().rev().enumerate().find(|(_, value)| **value != 1);
    match run.map_or(0, |(steps, &value)| if value == 2 { c as usize + 1 } else { usize::from(value) + steps }) {
        0 => (c, ""),
        value if value < FIRST_EXPANSION => (char::from_u32(value as u32).unwrap_or(c), ""),
        value => {
            let mut letters = super::listed(EXPANSIONS).nth(value - FIRST_EXPANSION).unwrap_or_default().chars();
            (letters.next().unwrap_or(c), letters.as_str())
        }
    }
}

/// The class of a folded character. The ranges are our own, so that no compiler's Unicode version can change them.
pub(super) fn class(c: char) -> Class {
    match c {
        'a'..='z' => Class::Letter,
        '0'..='9' => Class::Digit,
        ' ' | '\t' | '\n' | '\r' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Class::Space,
        '-' | '_' | '\u{2010}'..='\u{2013}' | '\u{2212}' | '\u{FE63}' => Class::Hyphen,
        '\'' | '`' | '´' | '\u{2B9}' | '\u{2BB}' | '\u{2BC}' | '‘' | '’' | '‛' | '′' => Class::Apostrophe,
        '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{20D0}'..='\u{20FF}' => {
            Class::Ignored
        }
        '\u{591}'..='\u{5BD}' | '\u{64B}'..='\u{65F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' => Class::Ignored,
        'α'..='ω' => Class::Greek,
        '\0'..='\u{BF}' | '×' | '÷' | '\u{2C2}'..='\u{2FF}' | '،' | '؛' | '؟' | '।' | '・' => {
            Class::Punctuation
        }
        '\u{E00}'..='\u{EFF}' | '々' | '\u{3040}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' => Class::Ideograph,
        '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}' => Class::Ideograph,
        '\u{2000}'..='\u{303F}' | '\u{E000}'..='\u{F8FF}' | '\u{FE10}'..='\u{FE6F}' | '\u{FF00}'.. => {
            Class::Punctuation
        }
        _ => Class::Letter,
    }
}

pub(super) const GREEK_NAMES: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron \
    pi rho sigma sigma tau upsilon phi chi psi omega";

/// The English name of a lower-case Greek letter.
pub(super) fn greek_name(letter: char) -> &'static str {
    super::listed(GREEK_NAMES).nth((letter as usize).wrapping_sub('α' as usize)).unwrap_or_default()
}
