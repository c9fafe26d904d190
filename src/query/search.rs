//! A search from request to answer: plan, bind, score, order, and show one page.

use super::answer::{Answer, Hit, Match, StoredPaper};
use super::fields::{self, ADMITTED, BARRED, Barred};
use super::highlight::Highlighter;
use super::holders;
use super::parse::Scope;
use super::passage::Passage;
use super::plan::Plan;
use super::rank::{Ranking, rank};
use super::request::Request;
use super::score::{Board, Tally};
use crate::format::DocId;
use crate::format::store::{Halt, Store};

/// `tallies` is working memory with an entry for each paper.
pub fn search(store: &mut Store, tallies: &mut [Tally], request: &Request) -> Result<Answer, Halt> {
    let plan = Plan::new(store, &request.query, request.correct)?;
    let mut barred = vec![if request.within.is_some() { BARRED } else { ADMITTED }; tallies.len()];
    for &doc in request.within.iter().flatten() {
        if let Some(barred) = barred.get_mut(doc as usize) {
            *barred = ADMITTED;
        }
    }
    for filter in &request.filters {
        fields::apply(store, filter, &mut barred)?;
    }
    let order = match &request.sort {
        Some(sort) => fields::column(store, &sort.by)?.map(|column| (column, sort.descending)),
        None => None,
    };
    // The counts come last, but their columns must be asked for with everything else.
    for field in &request.facets {
        fields::number_of(store, field).and_then(|number| store.column(number));
    }
    let board = score(store, &plan, tallies, &mut barred)?;

    let page_end = request.offset.saturating_add(request.limit) as usize;
    // Text with no word in it, unlike no text, asks for nothing.
    if plan.passages.is_empty() && !plan.text.is_empty() {
        barred.fill(BARRED);
    }
    let Ranking { page, total, listed } = rank(&board, &barred, order.as_ref(), page_end);
    let mut answer = Answer { total, more: listed > page_end, ..Answer::default() };
    let page: Vec<_> = page.into_iter().skip(request.offset as usize).map(|doc| (doc, store.record(doc))).collect();
    store.ready()?;
    let mut highlighter = Highlighter::new(store.head.analyser, &plan.passages);
    for (doc, record) in page {
        let tally = &board.tallies[doc as usize];
        let matched = match tally.held {
            held if held == board.demanded => Match::All,
            0 => Match::Related,
            _ => Match::Some,
        };
        answer
            .hits
            .extend(record.map(|record| hit(&mut highlighter, StoredPaper(record), board.score(tally), matched)));
    }
    let papers = if request.points || !request.facets.is_empty() { barred.len() } else { 0 };
    let enough = board.enough();
    let mut counted: Vec<DocId> =
        (0..papers as DocId).filter(|&doc| board.tallies[doc as usize].held >= enough).collect();
    answer.facets = request.facets.iter().map(|field| fields::count(store, field, &counted, &barred)).collect();
    counted.retain(|&doc| barred[doc as usize] == ADMITTED);
    answer.points = request.points.then_some(counted);
    answer.corrections = plan.corrections.clone();
    Ok(answer)
}

pub fn hit(highlighter: &mut Highlighter, paper: StoredPaper, score: u32, matched: Match) -> Hit {
    let (title_marks, snippet) = (highlighter.marks(&paper.0.title, true), highlighter.snippet(&paper.0.abstract_text));
    Hit { paper, score, matched, title_marks, snippet, shared: None }
}

/// Bars the papers that the syntax rules out, and scores the words.
fn score<'a>(
    store: &mut Store,
    plan: &'a Plan,
    tallies: &'a mut [Tally],
    barred: &mut [Barred],
) -> Result<Board<'a>, Halt> {
    let binds = |passage: &Passage| passage.clause.scope != Scope::Anywhere || (passage.clause.quoted && !plan.long);
    let mut alternatives = Vec::new();
    for group in plan.groups() {
        let negated = group[0].clause.negated;
        let is_binding = negated || group.iter().all(binds);
        let is_choice = !negated && group.len() > 1 && group.iter().any(|passage| !passage.words.is_empty());
        let holders = if is_binding || is_choice { holders::of_group(store, plan, group) } else { Vec::new() };
        for (barred, _) in barred.iter_mut().zip(&holders).filter(|(_, holds)| is_binding && **holds == negated) {
            *barred = BARRED;
        }
        alternatives.extend(is_choice.then_some(holders));
    }
    store.ready()?;
    let mut board = Board::new(tallies, plan.long);
    for group in plan.groups().filter(|group| !group[0].clause.negated) {
        group.iter().for_each(|passage| board.add_passage(passage, group.len() == 1));
    }
    alternatives.iter().for_each(|holders| board.demand(holders));
    Ok(board)
}
