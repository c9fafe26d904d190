//! Tells scripts apart, and gives one form to what Arabic, Chinese, Japanese and Korean can write in several.

use super::Analyser;

const IGNORED: char = '\u{200B}';

/// One bit for each script that papers are commonly written in, and none for any other character.
pub(crate) fn script_bit(c: char) -> u32 {
    1 << match c {
        'a'..='z' | 'A'..='Z' => 0,
        'Ά'..='ώ' => 1,
        'Ѐ'..='ӿ' => 2,
        'Ա'..='և' => 3,
        'א'..='ת' => 4,
        'ء'..='ۓ' => 5,
        'ぁ'..='ヺ' => 6,
        '㐀'..='鿿' => 7,
        '가'..='힣' => 8,
        'ሀ'..='ፚ' => 9,
        'ក'..='ឳ' => 10,
        // From Devanagari to Georgian, each has a block of 128.
        '\u{900}'..='\u{10FF}' => u32::from(c) / 128 - 7,
        _ => return 0,
    }
}

/// The one form of the folded character `c`, and how many bytes of the text `after` it that takes in.
pub(super) fn unify(analyser: &Analyser, c: char, after: &str) -> (char, usize) {
    let offset = |c: char, from: char| u32::from(c) - u32::from(from);
    let plus = |c: char, steps: u32| char::from_u32(u32::from(c) + steps).unwrap_or(c);
    // Every mark and jamo below takes three bytes.
    match (c, after.chars().next().unwrap_or(' ')) {
        ('آ' | 'أ' | 'إ' | 'ٱ', _) => ('ا', 0),
        ('ؤ', _) => ('و', 0),
        ('ئ' | 'ى' | 'ی', _) => ('ي', 0),
        ('ة' | 'ۀ' | 'ە', _) => ('ه', 0),
        ('ک', _) => ('ك', 0),
        ('\u{640}' | '\u{670}', _) => (IGNORED, 0),
        ('٠'..='٩' | '۰'..='۹', _) => (plus('0', u32::from(c) % 16), 0),
        ('う' | 'ウ', '\u{3099}' | 'ﾞ') => (plus(c, offset('ヴ', 'ウ')), 3),
        ('か'..='ほ' | 'カ'..='ホ' | 'ゝ' | 'ヽ', '\u{3099}' | 'ﾞ') => (plus(c, 1), 3),
        ('は'..='ほ' | 'ハ'..='ホ', '\u{309A}' | 'ﾟ') => (plus(c, 2), 3),
        // Hangul syllables are numbered by their jamo: Unicode, section 3.12.
        ('\u{1100}'..='\u{1112}', vowel @ '\u{1161}'..='\u{1175}') => {
            let syllable = plus('가', (offset(c, '\u{1100}') * 21 + offset(vowel, '\u{1161}')) * 28);
            match after.chars().nth(1) {
                Some(last @ '\u{11A8}'..='\u{11C2}') => (plus(syllable, offset(last, '\u{11A7}')), 6),
                _ => (syllable, 3),
            }
        }
        _ => {
            let pair = analyser.simplified.get(analyser.simplified.partition_point(|pair| pair[0] < c));
            (pair.filter(|pair| pair[0] == c).map_or(c, |pair| pair[1]), 0)
        }
    }
}
