//! A search in two steps: `rank` finds the numbers of one page's papers, and `hydrate` reads their records.

mod causes;
mod feedback;
pub mod fields;
mod matches;
pub mod papers;
mod rank;
pub mod score;
pub mod suggest;
pub mod top;

use self::fields::{EXCLUDED, INCLUDED, Mask};
use self::rank::TopDocs;
use self::score::{Accumulator, Scorer};
use super::answer::{Answer, BindingKind, Hit, Match, Preview, PreviewHit, StoredPaper};
use super::highlight::Highlighter;
use super::query::{Plan, Unknown};
use super::request::Request;
use crate::engine::query::parse::Node;
use crate::engine::store::{Halt, Store};
use crate::format::DocId;

/// One page of a search, before its records are read.
pub struct Ranking {
    /// All but the hits.
    answer: Answer,
    page: Vec<(DocId, u32, Match)>,
    highlighter: Highlighter,
}

impl Ranking {
    /// The page's papers, best first, by their place in the input.
    pub fn papers(&self) -> impl Iterator<Item = u32> {
        self.page.iter().map(|&(doc, ..)| doc)
    }
}

/// `accumulators` is working memory with an entry for each paper.
pub fn rank(store: &mut Store, accumulators: &mut [Accumulator], request: &Request) -> Result<Ranking, Halt> {
    let plan = Plan::new(store, &request.query, if request.correct { Unknown::Correct } else { Unknown::Split })?;
    let mut mask = fields::mask(store, request)?;
    let order = match &request.sort {
        Some(sort) => fields::column(store, &sort.by)?.ok().map(|column| (column, sort.descending)),
        None => None,
    };
    // The counts come last, but their columns must be asked for with everything else.
    for field in &request.facets {
        fields::number_of(store, field).map(|number| store.column(number));
    }
    // With nothing to rank by, the page is known already, and its records can come with the columns.
    if plan.query.text.is_empty() && request.sort.is_none() && request.filters.is_empty() && store.is_waiting() {
        (request.offset..store.head.papers).take(request.limit as usize).for_each(|doc| drop(store.record(doc)));
    }
    let scorer = score(store, &plan, accumulators, &mut mask)?;

    let page_end = request.offset.saturating_add(request.limit) as usize;
    let TopDocs { page, total, listed } = rank::collect(&scorer, &mask, order.as_ref(), page_end);
    let mut answer = Answer { total, more: listed > page_end, ..Answer::default() };
    let scored = |doc: DocId| {
        let sum = &scorer.accumulators[doc as usize];
        let matched = match sum.matched {
            matched if matched == scorer.required => Match::All,
            0 => Match::Related,
            _ => Match::Some,
        };
        (doc, scorer.score(sum), matched)
    };
    let page = page.into_iter().skip(request.offset as usize).map(scored).collect();
    let papers = if request.points || !request.facets.is_empty() { mask.len() } else { 0 };
    let enough = scorer.enough();
    let mut counted: Vec<DocId> =
        (0..papers as DocId).filter(|&doc| scorer.accumulators[doc as usize].matched >= enough).collect();
    answer.facets = request.facets.iter().map(|field| fields::count(store, field, &counted, &mask)).collect();
    counted.retain(|&doc| mask[doc as usize] == INCLUDED);
    answer.points = request.points.then_some(counted);
    (answer.corrections, answer.suggestions) = (plan.spellings.corrections.clone(), plan.spellings.suggestions.clone());
    answer.prose = plan.query.is_prose;
    answer.unknown_fields = plan.query.unknown_fields.iter().map(|name| plan.query.text[name.clone()].into()).collect();
    if total == 0 {
        answer.causes = causes::of(&plan, &request.query, listed == 0);
        answer.clauses =
            answer.causes.iter().filter(|cause| cause.kind != BindingKind::UnknownField).cloned().collect();
    }
    let mut highlighter = Highlighter::new(&store.head.analyser, &plan.clauses);
    for expansions in plan.expansions() {
        answer.expansions.extend_from_slice(&expansions.changes);
        highlighter.add_terms(expansions.terms.clone());
    }
    Ok(Ranking { answer, page, highlighter })
}

/// The hits of a ranking, with their snippets.
pub fn hydrate(store: &mut Store, ranking: &mut Ranking) -> Result<Answer, Halt> {
    ranking.papers().for_each(|doc| drop(store.record(doc)));
    store.ready()?;
    let mut answer = std::mem::take(&mut ranking.answer);
    for (doc, score, matched) in ranking.page.drain(..) {
        answer
            .hits
            .extend(store.record(doc).map(|record| hit(&mut ranking.highlighter, StoredPaper(record), score, matched)));
    }
    Ok(answer)
}

/// The titles of a ranking, if all of them have arrived.
pub fn preview(store: &mut Store, ranking: &mut Ranking) -> Option<Preview> {
    let mut hits = Vec::new();
    for &(doc, _, matched) in &ranking.page {
        let (title, title_derived) = store.title(doc)?;
        hits.push(PreviewHit { title_marks: ranking.highlighter.marks(&title, true), title, title_derived, matched });
    }
    Some(Preview { answer: ranking.answer.clone(), hits })
}

pub fn hit(highlighter: &mut Highlighter, paper: StoredPaper, score: u32, matched: Match) -> Hit {
    let (title_marks, snippet) = (highlighter.marks(&paper.0.title, true), highlighter.snippet(&paper.0.abstract_text));
    Hit { paper, score, matched, title_marks, snippet, shared: None }
}

/// Masks the papers that the syntax rules out, and scores the words.
fn score<'a>(
    store: &mut Store,
    plan: &'a Plan,
    accumulators: &'a mut [Accumulator],
    mask: &mut [Mask],
) -> Result<Scorer<'a>, Halt> {
    let mut choices = Vec::new();
    for operand in plan.query.operands.iter().filter(|operand| operand.binds) {
        let docs = matches::of_node(store, plan, &operand.node);
        for (mask, _) in mask.iter_mut().zip(&docs).filter(|(_, matches)| !**matches) {
            *mask = EXCLUDED;
        }
        let has_words = plan.clauses[operand.clauses.clone()]
            .iter()
            .any(|clause| !clause.parsed.negated && !clause.words.is_empty());
        choices.extend((has_words && !matches!(operand.node, Node::Clause(_))).then_some(docs));
    }
    store.ready()?;
    let mut scorer = Scorer::new(accumulators, plan.query.is_prose);
    for operand in &plan.query.operands {
        for clause in plan.clauses[operand.clauses.clone()].iter().filter(|clause| !clause.parsed.negated) {
            scorer.add_clause(clause, matches!(operand.node, Node::Clause(_)));
        }
    }
    plan.expansions().iter().flat_map(|expansions| &expansions.lists).for_each(|lists| scorer.add_related(lists));
    choices.iter().for_each(|docs| scorer.require(docs));
    // Text with no word in it, unlike no text, asks for nothing but what it identifies.
    if plan.clauses.is_empty() && !plan.query.text.is_empty() {
        (scorer.required, scorer.topical) = (1, true);
    }
    if plan.query.is_prose {
        feedback::spread(store, &mut scorer)?;
    }
    plan.identified.iter().for_each(|papers| scorer.add_identified(papers));
    Ok(scorer)
}
