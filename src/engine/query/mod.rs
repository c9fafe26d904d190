//! Query text to weighted posting lists: `parse` finds the clauses, and `word`, `clause` and `pairs` resolve them.

pub mod clause;
mod correct;
pub mod expand;
mod filler;
pub mod lex;
pub mod lists;
mod pairs;
pub mod parse;
pub mod people;
mod prose;
pub mod word;
pub mod years;

use self::clause::ResolvedClause;
use self::expand::Expansions;
use self::lex::Scope;
use self::lists::fetch;
use self::parse::Query;
use super::answer::Correction;
use super::deferred::{Extras, Vocabulary};
use super::request::Request;
use super::store::{Pending, Store};
use crate::analysis::{identifier, is_listed, is_space};
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::term::Term;

/// Words beyond these are left out. It keeps a paper's counts within a byte, and a pasted page within bounds.
const MOST_WORDS: usize = 180;
/// A longer text is no citation, and an identifier in it is a work that it mentions.
const LONGEST_CITATION: usize = 400;

/// What becomes of a word that the collection lacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    Leave,
    /// It may be a compound that the collection writes apart.
    Split,
    /// It may be that, or misspelt, or a word of the vocabulary table.
    Correct,
}

impl Unknown {
    pub fn of(request: &Request) -> Self {
        if request.correct { Self::Correct } else { Self::Split }
    }
}

/// The words that were taken for others, and those that only might be.
#[derive(Clone, Default)]
pub struct Spellings {
    pub corrections: Vec<Correction>,
    pub suggestions: Vec<Correction>,
}

pub struct Plan<'a> {
    pub query: Query<'a>,
    /// One for each clause of the query.
    pub clauses: Vec<ResolvedClause>,
    pub spellings: Spellings,
    pub expansions: Vec<Expansions>,
    /// The papers whose identifiers the text has. If it has nothing else, there are no clauses.
    pub identified: Vec<Term>,
    /// How many bytes of the text, from its first word on, are searched.
    pub searched: usize,
}

impl<'a> Plan<'a> {
    /// The plan stands only if the store is ready afterwards.
    pub fn new(store: &mut Store, text: &'a str, unknown: Unknown) -> Self {
        let analyser = store.head.analyser.clone();
        let mut query = Query::parse(&analyser, text, &store.head.columns, false);
        if is_title(store, &query) {
            query = Query::parse(&analyser, text, &[], true);
        }
        if query.has_syntax || query.is_prose {
            // Scoring will need it, and so it comes with the words.
            store.code::<Extras>().ok();
        }
        let (identified, is_all) = identified(store, &query);
        let searched = query.text.len();
        let mut plan = Self {
            searched,
            query,
            clauses: Vec::new(),
            spellings: Spellings::default(),
            expansions: Vec::new(),
            identified,
        };
        if is_all {
            plan.query = Query { text, ..Query::default() };
            // An identifier's part is asked for alone: its pieces are no words, and nobody types one key by key.
            return plan;
        }
        let (Query { text, clauses, is_prose, .. }, mut room) = (&plan.query, MOST_WORDS);
        for clause in clauses {
            let is_open = clause.text.end == text.len()
                && !clause.negated
                && !text.ends_with(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
            let clause = ResolvedClause::new(store, clause.clone(), text, *is_prose, is_open, room);
            plan.searched = plan.searched.min(clause.cut);
            room -= clause.words.iter().filter(|word| word.count > 0).count();
            plan.clauses.push(clause);
        }
        // Only once a word's shard is here is it known to be unknown. Until then, go on to ask for the pairs.
        let are_known = !store.is_waiting() && unknown != Unknown::Leave;
        let has_vocabulary = store.head.layout(Kind::Vocabulary).blocks > 0;
        for (at, clause) in plan.clauses.iter_mut().enumerate() {
            people::resolve(store, clause);
            if clause.is_text() {
                clause.add_synonyms(store);
                let is_loose = !clause.parsed.quoted && clause.people.is_empty();
                let corrects = unknown == Unknown::Correct && !clause.parsed.negated;
                // What stands in for a word does not hold it, and so cannot satisfy an operator, a field or a phrase.
                let expands = has_vocabulary
                    && is_loose
                    && corrects
                    && !plan.query.operands.iter().any(|operand| operand.binds && operand.clauses.contains(&at));
                let expands = expands && clause.words.iter().any(expand::is_unknown);
                if expands && let Ok(code) = store.code::<Vocabulary>() {
                    code.run(|| expand::ask_ahead(store, clause, are_known));
                }
                if are_known && is_loose {
                    correct::resolve_unknown(store, clause, corrects, &mut plan.spellings);
                }
                // A clause that waits does not hold up the next, so that all of them ask in the same round trip.
                let is_settled = are_known && !store.is_waiting();
                clause.relate(store);
                if expands
                    && is_settled
                    && let Ok(code) = store.code::<Vocabulary>()
                {
                    code.run(|| plan.expansions.push(expand::expand(store, clause)));
                }
            }
        }
        // A bare id that is made of the collection's words, such as "resnet50", is a query for those too.
        if !plan.identified.is_empty()
            && !text.trim_ascii().contains(is_space)
            && plan.clauses.iter().flat_map(|clause| &clause.words).any(|word| !word.is_known)
        {
            (plan.query, plan.clauses, plan.spellings) =
                (Query { text, ..Query::default() }, Vec::new(), Spellings::default());
            plan.expansions.clear();
        }
        plan
    }
}

/// Whether what looks like syntax or filler is part of a pasted title.
fn is_title(store: &mut Store, query: &Query) -> bool {
    // A title may be pasted in capitals, and then its "AND" is no operator.
    let is_literal = query.has_operators && query.text.bytes().any(|byte| byte.is_ascii_lowercase());
    let is_one_scope = matches!(&query.clauses[..], [only] if only.scope != Scope::Anywhere && only.quoted);
    (query.has_syntax || query.has_filler) && !is_one_scope && {
        let analyser = &store.head.analyser;
        let terms: Vec<String> = analyser.tokens(query.text).words().map(|word| analyser.term(word)).collect();
        pairs::title(store, &terms, is_literal.then_some(query.text)).is_some()
    }
}

/// The papers whose identifiers the text has, and whether there is nothing else to look for.
fn identified(store: &mut Store, query: &Query) -> (Vec<Term>, bool) {
    let text = query.text.trim_ascii();
    let may_be_shaped = identifier::may_be_shaped(text);
    match (may_be_shaped || identifier::may_be_bare(text)).then(|| store.code::<Extras>()) {
        Some(Ok(code)) => code.run(|| identifiers(store, query)),
        _ => (Vec::new(), may_be_shaped && !text.contains(is_space)),
    }
}

fn identifiers(store: &mut Store, query: &Query) -> (Vec<Term>, bool) {
    let mut text = query.text.trim_ascii();
    // "PMID: 31234567"
    let (label, value) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let (label, bare) = (label.to_ascii_lowercase(), value.strip_prefix(':').unwrap_or(value).trim_ascii_start());
    let is_labelled = (label.ends_with("id") || is_listed("doi arxiv isbn", &label))
        && bare.len() < value.len()
        && !bare.contains(is_space);
    if is_labelled {
        text = bare;
    }
    let (mut papers, mut others, mut has_shape, mut is_pending) = (Vec::new(), 0, is_labelled, false);
    for word in text.split(is_space).filter(|_| !query.has_syntax || query.is_prose || !text.contains(is_space)) {
        let (identifier, is_shaped) = identifier::normalise(word);
        if is_shaped || (word == text && identifier::may_be_bare(word)) {
            match fetch(store, Kind::Identifiers, &keys::identifier(&identifier)) {
                Ok(found) => papers.extend(found.filter(|_| !word.starts_with('-'))),
                Err(Pending) => is_pending = true,
            }
        }
        has_shape |= is_shaped;
        others += usize::from(!is_shaped && !is_labelled && !matches!(&*identifier, "" | "arxiv" | "doi"));
    }
    if others > 0 && text.len() > LONGEST_CITATION {
        papers.clear();
    }
    let is_all = has_shape && others == 0 && (!papers.is_empty() || is_pending);
    (papers, is_all)
}
