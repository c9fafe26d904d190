//! What a text is, told from the text alone. Each test errs on single values, and is meant for the share of a column.

use super::{dates, names};
use crate::input::words::{list, listed, pattern};

pub fn is_title(text: &str) -> bool {
    let is_phrase = text.split(' ').nth(2).is_some() || text.chars().filter(|&c| c > '\u{e00}').count() > 5;
    (15..300).contains(&text.len()) && is_phrase && !text.contains("://") && people_in(text) < 2 && !is_date(text)
}

/// How many people a text names, if that is all that it does.
pub fn people_in(text: &str) -> usize {
    let is_person =
        |name: &&String| match name.split(' ').filter(|word| !names::is_particle(word)).collect::<Vec<_>>()[..] {
            _ if name.contains(|c: char| c.is_ascii_digit() || ":/?".contains(c)) => false,
            [word] => word.starts_with(|c| c > '\u{2e80}') && (2..=4).contains(&word.chars().count()),
            ref words => {
                (2..=5).contains(&words.len())
                    && !words.iter().any(|word| word.starts_with(char::is_lowercase))
                    && !names::is_body(name)
                    && !is_venue(name)
            }
        };
    let all = if text.len() < 2000 {
        names::authors(text.into(), names::Style::default(), str::to_owned)
    } else {
        Vec::new()
    };
    let people = all.iter().filter(is_person).count();
    if people * 4 >= all.len() * 3 { people } else { 0 }
}

/// It has a word of journals and meetings and says more than its type, or is like "ICLR 2026".
pub fn is_venue(text: &str) -> bool {
    let lower = text.to_lowercase();
    let words = || lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_sign =
        |sign: &str| words().any(|word| word == sign) || !sign.is_ascii() && lower.contains(sign) && lower != sign;
    text.len() < 300
        && !words().all(|word| listed(list("types"), word))
        && (list("in-venues").split(' ').any(is_sign)
            || pattern!(r"^[A-Z][A-Za-z]*[A-Z] ?['’]?(?:[12][09])?[0-9]{2}\b").is_match(text))
}

/// A year of our times, alone or in a date.
pub fn is_date(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let is_plain = text.len() == 4
        || dates::parts(text).is_some_and(|parts| parts.len() > 1)
        || letters == 0 && text.matches(['/', '.', '-']).count() == 2;
    text.len() < 36 && letters < 16 && dates::year_in(text).is_some_and(|year| (1900..2060).contains(&year)) && is_plain
}

/// The year of a date, or the one that a citation gives among its volume and pages.
pub fn year_of(text: &str) -> Option<i64> {
    let numbers = pattern!(r"[0-9]+(?:[-–.:]+[0-9]+)*").find_iter(text).filter(|number| number.len() == 4);
    let years =
        numbers.filter_map(|number| Some((text[number.end()..].starts_with(')'), dates::year_in(number.as_str())?)));
    let cited = years.filter(|(_, year)| (1900..2060).contains(year)).max_by_key(|year| year.0).map(|year| year.1);
    cited.or_else(|| dates::year_in(text).filter(|_| is_date(text)))
}

/// Whether an address leads to code, a video or a picture.
pub fn is_extra(url: &str) -> bool {
    pattern!(r"(?i-u)//(?:www\.)?(?:github\.com|gitlab\.com|youtu\.?be|vimeo|twitter|x\.com|huggingface\.co/[a-oq-z])|\.(?:png|jpe?g|gif|svg|webp|mp4|zip|bib|pptx?)$").is_match(url)
}
