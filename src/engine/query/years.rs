//! Years of publication in plain words: "since 2020", "before 2020", "2020-2024", "between 2020 and 2024".

use std::ops::RangeInclusive;

use crate::analysis::{is_in_word, listed};

/// Takes one of the words or signs, in any case, and the spaces after it.
fn take<'a>(text: &mut &str, words: &'a str) -> Option<&'a str> {
    let word =
        listed(words).find(|word| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))?;
    *text = text[word.len()..].trim_ascii_start();
    Some(word)
}

fn take_year(text: &mut &str) -> Option<u32> {
    let (digits, rest) = text.split_at_checked(4).filter(|(_, rest)| !rest.starts_with(is_in_word))?;
    let year = digits.bytes().try_fold(0, |year, digit| Some(10 * year + char::from(digit).to_digit(10)?))?;
    *text = rest;
    (1500..2100).contains(&year).then_some(year)
}

/// The years with which `text` opens, and how many of its bytes name them. One year alone is a word.
pub fn opening(text: &str) -> Option<(RangeInclusive<u32>, usize)> {
    let mut rest = text;
    let (opener, year) = (take(&mut rest, "since after before until from between"), take_year(&mut rest)?);
    let mut further = rest.trim_ascii_start();
    let last = take(&mut further, if opener.is_some() { "- – .. to until and" } else { "- – .. to" });
    let years = match (opener, last.and_then(|_| take_year(&mut further))) {
        (_, Some(last)) if last > year => return Some((year..=last, text.len() - further.len())),
        (Some("since"), _) => year..=u32::MAX,
        (Some("after"), _) => year + 1..=u32::MAX,
        (Some("before"), _) => 0..=year - 1,
        (Some("until"), _) => 0..=year,
        _ => return None,
    };
    Some((years, text.len() - rest.len()))
}
