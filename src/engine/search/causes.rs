//! The pieces of a query that may be why it counts no paper, each with the edit that lifts it.

use std::ops::Range;

use super::matches;
use crate::analysis::{is_space, script_bit, utf16_length};
use crate::engine::answer::{Answer, Binding, BindingKind};
use crate::engine::query::Plan;
use crate::engine::query::clause::ResolvedClause;
use crate::engine::query::lex::Scope;
use crate::engine::query::parse::Node;
use crate::engine::store::Store;

/// `typed` is the text as it was given, with any space before it.
pub fn name(store: &mut Store, plan: &Plan, typed: &str, answer: &mut Answer) {
    let text = plan.query.text;
    let place = |at: usize| utf16_length(&typed.as_bytes()[..typed.len() - typed.trim_ascii_start().len() + at]);
    let mut add = |kind, shown: &Range<usize>, cut: Range<usize>, instead: &str| {
        let is_syntax = matches!(kind, BindingKind::Phrase | BindingKind::Exclusion | BindingKind::Field);
        for list in [&mut answer.causes, &mut answer.clauses].into_iter().take(1 + usize::from(is_syntax)) {
            let (start, end) = (place(cut.start), place(cut.end));
            list.push(Binding { text: text[shown.clone()].into(), kind, start, end, instead: instead.into() });
        }
    };
    // A lone Greek letter is a symbol.
    let absent_scripts = store.head.absent_scripts;
    let is_foreign = |span: &Range<usize>| {
        let scripts = text[span.clone()].chars().fold(0, |scripts, c| scripts | script_bit(c));
        span.len() > 2 && scripts != 0 && scripts & !absent_scripts == 0
    };
    for name in &plan.query.unknown_fields {
        add(BindingKind::UnknownField, name, name.start..name.end + 1, "");
    }
    for operand in plan.query.operands.iter() {
        let (first, span) = (&plan.query.clauses[operand.clauses.start], &operand.span);
        match operand.node {
            Node::Not(_) => add(BindingKind::Exclusion, span, operand.joined.clone(), ""),
            _ if first.scope != Scope::Anywhere => add(BindingKind::Field, span, operand.joined.clone(), ""),
            Node::Clause(_) if first.quoted => add(BindingKind::Phrase, span, span.clone(), &text[first.text.clone()]),
            Node::Clause(_) if plan.query.is_prose && is_foreign(span) => {
                add(BindingKind::Script, span, operand.joined.clone(), "");
            }
            Node::Clause(_) if plan.query.is_prose => {}
            Node::Clause(number) => {
                let clause = &plan.clauses[number];
                for (piece, words) in pieces(clause) {
                    let piece = first.text.start + piece.start..first.text.start + piece.end;
                    if plan.query.unknown_fields.iter().all(|name| name.start != piece.start) {
                        let is_said = matches::of_words(store, clause, words).contains(&true);
                        let cut = if piece == *span { operand.joined.clone() } else { piece.clone() };
                        let absent = if is_foreign(&piece) { BindingKind::Script } else { BindingKind::AbsentWord };
                        add(if is_said { BindingKind::Word } else { absent }, &piece, cut, "");
                    }
                }
            }
            _ => add(BindingKind::Word, span, operand.joined.clone(), ""),
        }
    }
}

/// The stretches between a clause's spaces that have a required word, each with the numbers of its words.
fn pieces(clause: &ResolvedClause) -> Vec<(Range<usize>, Range<usize>)> {
    let (mut pieces, mut start, mut first) = (Vec::new(), 0, 0);
    for (at, c) in clause.written.char_indices().chain([(clause.written.len(), ' ')]).filter(|&(_, c)| is_space(c)) {
        let words = first..first + clause.words[first..].iter().take_while(|word| word.span.start < at).count();
        first = words.end;
        if clause.words[words.clone()].iter().any(|word| !word.optional) {
            pieces.push((start..at, words));
        }
        start = at + c.len_utf8();
    }
    pieces
}
