//! A search in two steps: `rank` finds the numbers of one page's papers, and `hydrate` reads their records.

pub mod fields;
mod matches;
pub mod papers;
mod rank;
pub mod score;
mod top;

use self::fields::{EXCLUDED, INCLUDED, Mask};
use self::rank::TopDocs;
use self::score::{Accumulator, Scorer};
use super::answer::{Answer, Hit, Match, StoredPaper};
use super::highlight::Highlighter;
use super::query::Plan;
use super::query::clause::ResolvedClause;
use super::query::parse::Scope;
use super::request::Request;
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
    let plan = Plan::new(store, &request.query, request.correct)?;
    let mut mask = vec![if request.within.is_some() { EXCLUDED } else { INCLUDED }; accumulators.len()];
    for &doc in request.within.iter().flatten() {
        if let Some(mask) = mask.get_mut(doc as usize) {
            *mask = INCLUDED;
        }
    }
    for filter in &request.filters {
        fields::apply(store, filter, &mut mask)?;
    }
    let order = match &request.sort {
        Some(sort) => fields::column(store, &sort.by)?.map(|column| (column, sort.descending)),
        None => None,
    };
    // The counts come last, but their columns must be asked for with everything else.
    for field in &request.facets {
        fields::number_of(store, field).and_then(|number| store.column(number));
    }
    let scorer = score(store, &plan, accumulators, &mut mask)?;

    let page_end = request.offset.saturating_add(request.limit) as usize;
    // Text with no word in it, unlike no text, asks for nothing.
    if plan.clauses.is_empty() && !plan.text.is_empty() {
        mask.fill(EXCLUDED);
    }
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
    answer.corrections = plan.corrections.clone();
    Ok(Ranking { answer, page, highlighter: Highlighter::new(store.head.analyser, &plan.clauses) })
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
    let binds =
        |clause: &ResolvedClause| clause.parsed.scope != Scope::Anywhere || (clause.parsed.quoted && !plan.long);
    let mut alternatives = Vec::new();
    for group in plan.groups() {
        let negated = group[0].parsed.negated;
        let is_binding = negated || group.iter().all(binds);
        let is_choice = !negated && group.len() > 1 && group.iter().any(|clause| !clause.words.is_empty());
        let docs = if is_binding || is_choice { matches::of_group(store, plan, group) } else { Vec::new() };
        for (mask, _) in mask.iter_mut().zip(&docs).filter(|(_, matches)| is_binding && **matches == negated) {
            *mask = EXCLUDED;
        }
        alternatives.extend(is_choice.then_some(docs));
    }
    store.ready()?;
    let mut scorer = Scorer::new(accumulators, plan.long);
    for group in plan.groups().filter(|group| !group[0].parsed.negated) {
        group.iter().for_each(|clause| scorer.add_clause(clause, group.len() == 1));
    }
    alternatives.iter().for_each(|docs| scorer.require(docs));
    Ok(scorer)
}
