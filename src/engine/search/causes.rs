//! The pieces of a query that may be why it counts no paper, each with the edit that lifts it.

use std::ops::Range;

use crate::analysis::{is_quote, utf16_length};
use crate::engine::answer::{Binding, BindingKind};
use crate::engine::query::Plan;
use crate::engine::query::lex::Scope;
use crate::engine::query::parse::Node;

/// `typed` is the text as it was given, with any space before it.
pub fn of(plan: &Plan, typed: &str, with_syntax: bool) -> Vec<Binding> {
    let (text, mut causes) = (plan.query.text, Vec::new());
    let place = |at: usize| utf16_length(&typed.as_bytes()[..typed.len() - typed.trim_ascii_start().len() + at]);
    let mut add = |kind, shown: &Range<usize>, cut: Range<usize>, instead: String| {
        causes.push(Binding {
            text: text[shown.clone()].into(),
            kind,
            start: place(cut.start),
            end: place(cut.end),
            instead,
        });
    };
    for name in &plan.query.unknown_fields {
        add(BindingKind::UnknownField, name, name.start..name.end + 1, String::new());
    }
    for operand in plan.query.operands.iter().filter(|_| with_syntax) {
        let (first, span) = (&plan.query.clauses[operand.clauses.start], &operand.span);
        match operand.node {
            Node::Not(_) => add(BindingKind::Exclusion, span, operand.joined.clone(), String::new()),
            _ if first.scope != Scope::Anywhere => add(BindingKind::Field, span, operand.joined.clone(), String::new()),
            Node::Clause(_) if first.quoted => add(
                BindingKind::Phrase,
                span,
                span.clone(),
                text[span.clone()].chars().filter(|&c| !is_quote(c)).collect(),
            ),
            _ => {}
        }
    }
    causes
}
