//! People's names, and when two spellings are one person.

use super::{Analyser, Link, is_alphabetic, is_listed, listed};

pub fn is_suffix(word: &str) -> bool {
    is_listed("jr sr ii iii iv", word)
}

/// The text with `oe` for `ö`, and so on, as a passport or an English keyboard has it.
pub fn transliterate(text: &str) -> String {
    let mut plain = String::new();
    for c in text.chars() {
        match c {
            'ä' | 'Ä' => plain.push_str("ae"),
            'ö' | 'Ö' | 'ø' | 'Ø' => plain.push_str("oe"),
            'ü' | 'Ü' => plain.push_str("ue"),
            'å' | 'Å' => plain.push_str("aa"),
            '\u{308}' => plain.push('e'),
            _ => plain.push(c),
        }
    }
    plain
}

/// The folded parts of a name, in the order written and without a suffix. "Mei-Yu" is one part, with a space in it.
///
/// "M.A." is two initials. So is the "MA" of "Holloway MA" with `capitals_are_initials`, and a name without.
pub fn parts(analyser: &Analyser, name: &str, capitals_are_initials: bool) -> Vec<String> {
    let (tokens, mut parts) = (analyser.tokens(name), Vec::<String>::new());
    for (token, word) in tokens.list.iter().zip(tokens.words()) {
        let word = word.strip_suffix('*').unwrap_or(word);
        let written = name.as_bytes().get(token.span.clone()).unwrap_or_default();
        let is_capitals = capitals_are_initials && word.len() <= 3 && written.iter().all(u8::is_ascii_uppercase);
        match parts.last_mut() {
            Some(last) if token.link == Link::Glued => last.extend([" ", word]),
            Some(_) if is_suffix(word) => {}
            _ if is_capitals || written.contains(&b'.') => parts.extend(word.chars().map(String::from)),
            _ => parts.push(word.to_string()),
        }
    }
    parts
}

/// The letters of some parts, however they are hyphenated or spaced.
fn letters(parts: &[String]) -> String {
    parts.iter().flat_map(|part| part.chars()).filter(|&c| c != ' ').collect()
}

pub fn is_initial(part: &str) -> bool {
    // "J-P" is the initials of "Jean-Pierre".
    listed(part).all(|piece| piece.chars().count() == 1 && is_alphabetic(piece))
}

fn is_compatible(one: &String, other: &String) -> bool {
    let abbreviates = |initial: &str, name: &str| is_initial(initial) && initial.chars().next() == name.chars().next();
    letters(std::slice::from_ref(one)) == letters(std::slice::from_ref(other))
        || abbreviates(one, other)
        || abbreviates(other, one)
}

/// Whether two names, each with its family name last, can be one person's: a given name may be an initial, and middle
/// names may be missing from one of them.
pub fn is_same_person(one: &[String], other: &[String]) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    let ([first, middle @ .., family], [other_first, other_middle @ .., _]) = (short, long) else {
        return false;
    };
    let mut rest = other_middle.iter();
    letters(one) == letters(other)
        || ((1..long.len()).any(|at| letters(&long[at..]) == letters(std::slice::from_ref(family)))
            && is_compatible(first, other_first)
            && middle.iter().all(|name| rest.any(|other| is_compatible(name, other))))
}
