//! Tells a typed query from prose.

use super::lex::{Lexeme, Symbol};
use crate::analysis::{Analyser, Link, is_ideograph};

/// Up to this many words are a typed query, whatever they are.
const FEW_WORDS: usize = 6;
/// Up to this many are one too if they read like keywords, and up to twice as many if they come with syntax.
const MOST_KEYWORDS: usize = 12;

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
