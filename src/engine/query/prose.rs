//! Tells a typed query from prose, and finds the filler with which a request begins.

use super::lex::{Lexeme, Symbol};
use crate::analysis::{Analyser, Link, is_ideograph, is_listed};

/// Up to this many words are a typed query, whatever they are.
const FEW_WORDS: usize = 6;
/// Up to this many are one too if they read like keywords, and up to twice as many if they come with syntax.
const MOST_KEYWORDS: usize = 12;

/// Filler is a run of these words that has a noun or a verb of asking, and ends in a connective.
const ASKING: &str = "papers paper articles article publications studies research work works literature anything \
    something everything find show looking search searching interested";
const AROUND: &str = "i im am m we are is there me us please can could you want would like need to a an the any all some \
    recent new latest good best give list get what which of on for in related";
const CONNECTIVES: &str = "about on regarding concerning discussing";

/// Where the query proper begins, after filler such as "find me work on".
pub fn filler_end(analyser: &Analyser, text: &str) -> usize {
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

/// Whether the text reads as a sentence or more, and not as a list of demands.
pub fn is_prose(analyser: &Analyser, text: &str, lexemes: &[Lexeme]) -> bool {
    // A compound counts as one word, and an ideograph as half of one.
    let (mut halves, mut function_words, mut sentences, mut depth) = (0, 0, 0, 0);
    for (at, lexeme) in lexemes.iter().enumerate() {
        depth += i32::from(lexeme.symbol == Symbol::Open) - i32::from(lexeme.symbol == Symbol::Close);
        let is_operand = lexemes
            .get(at.wrapping_sub(1))
            .is_some_and(|before| matches!(before.symbol, Symbol::And | Symbol::Or | Symbol::Bar | Symbol::Not));
        if !lexeme.is_plain() || is_operand || depth > 0 {
            continue;
        }
        let written = &text[lexeme.text.clone()];
        let tokens = analyser.tokens(written);
        for (token, word) in tokens.list.iter().zip(tokens.words()) {
            halves += if is_ideograph(word) { 1 } else { 2 * usize::from(token.link != Link::Glued) };
            function_words += usize::from(is_ideograph(word) || analyser.is_stop_word(word));
        }
        function_words += 2 * usize::from(written.ends_with(['.', ':', '?']));
        // "et al." and "vs." end no sentence.
        sentences += usize::from(written.len() > 4 && written.ends_with('.'));
    }
    let has_syntax = !lexemes.iter().all(|lexeme| matches!(lexeme.symbol, Symbol::Word));
    match halves.div_ceil(2) {
        0..=FEW_WORDS => false,
        words if has_syntax => sentences > 0 || words > 2 * MOST_KEYWORDS,
        words => function_words > 1 || words > MOST_KEYWORDS,
    }
}
