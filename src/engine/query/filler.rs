//! The words of a request that are not its subject.

use super::word::Word;
use crate::analysis::{Analyser, Link, is_listed};

/// Filler is a run of these words that has a noun or a verb of asking, and ends in a connective.
const ASKING: &str = "papers paper articles article publications studies research work works literature anything \
    something everything find show looking search searching interested";
const AROUND: &str = "i im am m we are is there me us please can could you want would like need to a an the any all some \
    recent new newest latest good best give list get what which of on for in related";
const CONNECTIVES: &str = "about on regarding concerning discussing";

/// Where the query proper begins, after filler such as "find me work on".
pub fn end(analyser: &Analyser, text: &str) -> usize {
    let tokens = analyser.tokens(&text[..text.floor_char_boundary(120)]);
    let (mut end, mut asks, mut before) = (0, false, "");
    for (at, word) in tokens.words().enumerate() {
        let follows = |words| is_listed(words, before);
        let connects = is_listed(CONNECTIVES, word)
            || (word == "for" && follows("looking search searching papers"))
            || (word == "to" && follows("related"))
            || (word == "in" && follows("interested"))
            || (is_listed("that which", word) && follows("papers articles"));
        // "on" before a hyphen opens a compound: "work on-device".
        let Some(next) = tokens.list.get(at + 1).filter(|next| next.link != Link::Glued || word == "i") else { break };
        if connects && asks {
            end = tokens.list[at].span.end.min(next.span.start);
        }
        asks |= is_listed(ASKING, word);
        if !connects && !is_listed(ASKING, word) && !is_listed(AROUND, word) {
            break;
        }
        before = word;
    }
    end
}

/// Leaves out "vs", "et al." and the filler around a subject, as in "latest graph pruning papers".
pub fn pass_over(words: &mut [Word]) {
    let is = |at: usize, list| {
        let is_apart = |at: usize| words.get(at).is_none_or(|word| word.link != Link::Glued);
        words.get(at).is_some_and(|word| is_listed(list, &word.text)) && is_apart(at) && is_apart(at + 1)
    };
    let last = words.len().wrapping_sub(1);
    let ends_in_noun = is(last, "papers articles publications literature");
    let opening = (0..last).take_while(|&at| is(at, AROUND) || is(at, "find show")).count();
    let is_request = ends_in_noun || (0..opening).any(|at| is(at, "recent newest latest me please"));
    let is_filler = |at: usize| {
        (is_request && at < opening)
            || (ends_in_noun && at == last)
            || is(at, "vs versus")
            || (is(at, "et") && is(at + 1, "al a"))
            || (is(at, "al") && is(at.wrapping_sub(1), "et"))
    };
    let filler: Vec<bool> = (0..words.len()).map(is_filler).collect();
    if words.iter().zip(&filler).any(|(word, is_filler)| !word.optional && !is_filler) {
        for (word, _) in words.iter_mut().zip(filler).filter(|(_, is_filler)| *is_filler) {
            (word.optional, word.count) = (true, 0);
        }
    }
}
