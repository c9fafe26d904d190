//! A search in two steps: `rank` finds the numbers of one page's papers, and `hydrate` reads their records.

mod causes;
mod feedback;
pub mod fields;
mod matches;
pub mod papers;
mod phrase;
mod rank;
pub mod score;
pub mod suggest;
pub mod top;

use self::fields::{EXCLUDED, Mask};
use self::rank::TopDocs;
use self::score::{Accumulator, Scorer};
use super::answer::{Answer, Match, PreviewHit, StoredPaper};
use super::deferred::{Extras, Fields};
use super::highlight::Highlighter;
use super::query::lex::Scope;
use super::query::{Plan, Spellings, Unknown};
use super::request::Request;
use crate::engine::query::parse::Node;
use crate::engine::store::{Halt, Store};
use crate::format::DocId;

/// One page of a search, before its records are read.
pub struct Ranking {
    /// All but the hits.
    pub(crate) answer: Answer,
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
    let mut plan = Plan::new(store, &request.query, Unknown::of(request));
    let Spellings { corrections, suggestions } = std::mem::take(&mut plan.spellings);
    let mut mask = fields::mask(store, request)?;
    let mut order = None;
    if let Some(sort) = &request.sort
        && let Ok(code) = store.code::<Fields>()
    {
        order = code.run(|| fields::column(store, &sort.by))?.ok().map(|column| (column, sort.descending));
    }
    // With nothing to rank by, the page is known already, and its records can come with the columns.
    if plan.query.text.is_empty()
        && request.sort.is_none()
        && request.filters.is_empty()
        && request.among.is_none()
        && store.is_waiting()
    {
        (request.offset..store.head.papers).take(request.limit as usize).for_each(|doc| drop(store.record(doc)));
    }
    let scorer = score(store, &plan, accumulators, &mut mask)?;

    let page_end = request.offset.saturating_add(request.limit) as usize;
    // Nearly every paper has some word of prose. In any order but relevance, those would bury the ones that matter.
    let code = plan.query.is_prose.then(|| store.code::<Extras>().ok()).flatten();
    let relevant = code.map(|code| code.run(|| rank::relevant(&scorer, &mask)));
    let sorted = relevant.as_ref().filter(|_| order.is_some()).map(|(docs, _)| fields::only(store, docs));
    let TopDocs { page, total, listed } =
        rank::collect(&scorer, sorted.as_ref().unwrap_or(&mask), order.as_ref(), page_end);
    let (total, relevant) = relevant.map_or((total, None), |(docs, total)| (total, Some(docs.len() as u32)));
    let mut answer = Answer { total, relevant, corrections, suggestions, more: listed > page_end, ..Answer::default() };
    let scored = |doc: DocId| {
        let sum = &scorer.accumulators[doc as usize];
        let matched = match sum.matched {
            matched if matched == scorer.required => Match::All,
            0 => Match::Related,
            _ => Match::Some,
        };
        (doc, scorer.score(sum), matched)
    };
    let mut hits = Vec::new();
    page.iter().skip(request.offset as usize).for_each(|&doc| hits.push(scored(doc)));
    if (request.points || !request.facets.is_empty())
        && let Ok(code) = store.code::<Fields>()
    {
        code.run(|| fields::tally(store, request, &scorer.counted(), &mask, &mut answer));
    }
    plan.clauses.iter().for_each(|clause| answer.omitted += &clause.omitted);
    answer.omitted += request.query.trim_ascii_start().get(plan.searched..).unwrap_or_default().trim_ascii_start();
    answer.omitted.truncate(answer.omitted.trim_ascii_end().len());
    answer.prose = plan.query.is_prose;
    plan.query.unknown_fields.iter().for_each(|name| answer.unknown_fields.push(plan.query.text[name.clone()].into()));
    if total == 0
        && let Ok(code) = store.code::<Extras>()
    {
        code.run(|| causes::name(store, &plan, &request.query, &mut answer));
    }
    store.ready()?;
    let mut highlighter = Highlighter::new(&store.head.analyser, &plan.clauses);
    for expansions in &plan.expansions {
        answer.expansions.extend_from_slice(&expansions.changes);
        highlighter.add_terms(expansions.terms.clone());
    }
    Ok(Ranking { answer, page: hits, highlighter })
}

/// The hits of a ranking, with their snippets.
pub fn hydrate(store: &mut Store, ranking: &mut Ranking) -> Result<Answer, Halt> {
    ranking.papers().for_each(|doc| drop(store.record(doc)));
    store.ready()?;
    let mut answer = std::mem::take(&mut ranking.answer);
    for (doc, score, matched) in ranking.page.drain(..) {
        answer
            .hits
            .extend(store.record(doc).map(|record| ranking.highlighter.hit(StoredPaper(record), score, matched)));
    }
    Ok(answer)
}

/// The titles of a ranking, if all of them have arrived.
pub fn titles(store: &mut Store, ranking: &mut Ranking) -> Option<Vec<PreviewHit>> {
    let mut hits = Vec::new();
    for &(doc, _, matched) in &ranking.page {
        let (title, title_derived) = store.title(doc)?;
        hits.push(PreviewHit {
            title_marks: ranking.highlighter.marks(&title, Scope::Title),
            title,
            title_derived,
            matched,
        });
    }
    Some(hits)
}

/// Masks the papers that the syntax rules out, and scores the words.
fn score<'a>(
    store: &mut Store,
    plan: &'a Plan,
    accumulators: &'a mut [Accumulator],
    mask: &mut [Mask],
) -> Result<Scorer<'a>, Halt> {
    let mut choices = Vec::new();
    if plan.query.operands.iter().any(|operand| operand.binds)
        && let Ok(code) = store.code::<Extras>()
    {
        choices = code.run(|| bind(store, plan, mask));
    }
    let mut apart = Vec::new();
    for operand in plan.query.operands.iter().filter(|operand| !operand.binds) {
        matches::find_apart(store, &plan.clauses[operand.clauses.start], &mut |doc| apart.push(doc));
    }
    store.ready()?;
    let mut scorer = Scorer::new(accumulators, plan.query.is_prose);
    for operand in &plan.query.operands {
        for clause in plan.clauses[operand.clauses.clone()].iter().filter(|clause| !clause.parsed.negated) {
            scorer.add_clause(clause, matches!(operand.node, Node::Clause(_)));
        }
    }
    plan.expansions.iter().flat_map(|expansions| &expansions.lists).for_each(|lists| scorer.add_related(lists));
    choices.iter().for_each(|docs| scorer.require(docs));
    apart.into_iter().for_each(|doc| scorer.demote(doc));
    // Text with no word in it, unlike no text, asks for nothing but what it identifies.
    if plan.clauses.is_empty() && !plan.query.text.is_empty() {
        (scorer.required, scorer.topical) = (1, true);
    }
    if (plan.query.is_prose || !plan.identified.is_empty())
        && let Ok(code) = store.code::<Extras>()
    {
        code.run(|| {
            if plan.query.is_prose {
                feedback::spread(store, &mut scorer);
            }
            plan.identified.iter().for_each(|papers| scorer.add_identified(papers));
        });
    }
    store.ready().map(|()| scorer)
}

/// Masks the papers that fail an operand that binds. For each that is a choice of words, gives the papers that pass.
fn bind(store: &mut Store, plan: &Plan, mask: &mut [Mask]) -> Vec<Vec<bool>> {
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
    choices
}
