//! The signs beside names that tell of an equal contribution, a corresponding author or a speaker.
//!
//! Splitting a list removes them, in many steps. So they are found afresh, by walking the list's words beside its names.

use super::{Style, authors};
use crate::input::values::lists::text;
use crate::input::words::pattern;
use serde_json::Value;

/// The authors who have marks, each with them. `plain` turns markup into plain text.
pub fn marks(list: &Value, style: Style, plain: impl Fn(&str) -> String) -> Vec<(String, String)> {
    let items: Vec<_> = list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice).to_vec();
    let items: Vec<_> = items.into_iter().map(text).collect();
    if !items.iter().any(|item| pattern!(r"[*∗⋆★☆†‡§¶✉#]|[\\&](?:text)?(?:[dD]?[dD]ag|ast|star)").is_match(item))
    {
        return Vec::new();
    }
    let names = authors(list.clone(), style, &plain);
    let tokens = pattern!(r"(?<word>[\p{L}--\p{Lm}]+)|[*∗⋆★☆†‡§¶✉#]+");
    let words_of = |at: usize| -> Vec<_> {
        names.get(at).iter().flat_map(|name| tokens.find_iter(name)).map(|word| word.as_str()).collect()
    };
    let whole = Vec::from_iter(items.iter().map(|item| plain(item))).join("; ");
    let mut marks = vec![String::new(); names.len()];
    // The current name, its words that are yet to come, and whether the last word was one of them.
    let (mut at, mut unseen, mut is_in_name) = (0, words_of(0), false);
    let mut leading = "";
    for token in tokens.captures_iter(&whole) {
        let found = token.get_match();
        let mark = if token.name("word").is_some() {
            let word = found.as_str();
            if !unseen.contains(&word) && words_of(at + 1).contains(&word) {
                (at, unseen) = (at + 1, words_of(at + 1));
            }
            let place = unseen.iter().position(|own| *own == word);
            // One letter more is an affiliation's.
            is_in_name = place.map(|place| unseen.remove(place)).is_some() || is_in_name && word.len() == 1;
            std::mem::take(&mut leading)
        } else if whole[found.end()..].starts_with(char::is_alphabetic) {
            leading = found.as_str();
            continue;
        } else {
            found.as_str()
        };
        if is_in_name && !marks[at].contains(mark) {
            marks[at] += mark;
        }
    }
    names.iter().cloned().zip(marks).filter(|(_, marks)| !marks.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::markup::readable;
    use serde_json::json;

    #[test]
    fn a_mark_stays_with_its_name_however_the_list_is_written() {
        let lists = [
            json!("Ann Lee*, Ann Chen, Bö Lee*†"),
            json!("Lee*, Ann; Chen, Ann; Lee, Bö*†"),
            json!("*Ann Lee (MIT), Ann Chen (MIT) and *†Bö Lee (MIT)"),
            json!("Ann Lee<sup>1,*</sup>, **Ann Chen**, Bö Lee<sup>*†</sup>"),
            json!([r"Lee$^\ast$, Ann", r"\textbf{Chen, Ann}", r#"B\"{o} Lee$^{a*\dagger}$"#]),
        ];
        for list in lists {
            let expected = [("Ann Lee", "*"), ("Bö Lee", "*†")].map(|(name, marks)| (name.into(), marks.into()));
            assert_eq!(marks(&list, Style::default(), readable), expected, "{list}");
        }
    }
}
