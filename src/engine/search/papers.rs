//! Papers by id, and the papers most like them.

use std::sync::Arc;

use super::fields::{self, INCLUDED};
use super::top::Top;
use crate::engine::answer::{Answer, MarkedPaper, Match, StoredPaper};
use crate::engine::highlight::Highlighter;
use crate::engine::query::lex::Scope;
use crate::engine::query::{Plan, Unknown};
use crate::engine::request::Request;
use crate::engine::store::{Halt, Store};
use crate::format::bytes::Reader;
use crate::format::part::Kind;
use crate::format::record::Record;
use crate::format::{DocId, REFERENCES_PER_BLOCK};

/// A paper's first neighbour is worth this much, and each further one less by one.
const NEAREST: u32 = 20;
/// How many words are given as the reason for a similar paper.
const MOST_SHARED: usize = 4;
/// The reason is drawn from at most this many of the papers that it is near.
const MOST_REASONS: usize = 3;

type Numbered = (DocId, Arc<Record>);

fn doc_of(store: &mut Store, id: &str) -> Option<DocId> {
    Reader(store.find(Kind::Ids, id).ok()??.column(0)).number()
}

/// A JSON array of the papers' CSL items.
pub fn references(store: &mut Store, ids: &[String]) -> Result<String, Halt> {
    let mut json = String::from("[");
    for id in ids {
        let shard = doc_of(store, id)
            .and_then(|doc| store.shard(Kind::References, doc as usize / REFERENCES_PER_BLOCK).ok()?);
        let item = shard.as_ref().and_then(|shard| str::from_utf8(shard.column(shard.find(id)?, 0)).ok());
        json += if json.len() > 1 { "," } else { "" };
        json += item.unwrap_or("null");
    }
    store.ready().map(|()| json + "]")
}

fn by_id(store: &mut Store, ids: &[String]) -> Result<Vec<Option<Numbered>>, Halt> {
    let mut find = |id: &String| {
        let doc = doc_of(store, id)?;
        Some((doc, store.record(doc).ok()?))
    };
    let papers = ids.iter().map(&mut find).collect();
    store.ready()?;
    Ok(papers)
}

pub fn get(store: &mut Store, ids: &[String]) -> Result<Vec<Option<StoredPaper>>, Halt> {
    Ok(by_id(store, ids)?.into_iter().map(|paper| Some(StoredPaper(paper?.1))).collect())
}

pub fn get_marked(store: &mut Store, ids: &[String], query: &str) -> Result<Vec<Option<MarkedPaper>>, Halt> {
    let plan = Plan::new(store, query, Unknown::Correct)?;
    let (papers, mut highlighter) = (get(store, ids)?, Highlighter::new(&store.head.analyser, &plan.clauses));
    let mut mark = |paper: StoredPaper| MarkedPaper {
        title_marks: highlighter.marks(&paper.0.title, Scope::Title),
        abstract_marks: highlighter.marks(&paper.0.abstract_text, Scope::Abstract),
        paper,
    };
    Ok(papers.into_iter().map(|paper| paper.map(&mut mark)).collect())
}

/// The neighbours of the given papers. One that is near several of them comes first.
pub fn similar(store: &mut Store, ids: &[String], request: &Request) -> Result<Answer, Halt> {
    let (mask, Request { limit, offset, .. }) = (fields::mask(store, request)?, request);
    let seeds: Vec<Numbered> = by_id(store, ids)?.into_iter().flatten().collect();
    let mut scores = vec![0u32; store.head.papers as usize];
    for (_, seed) in &seeds {
        for (&doc, worth) in seed.neighbours.iter().zip((1..=NEAREST).rev()) {
            if let Some(score) = scores.get_mut(doc as usize) {
                *score += worth;
            }
        }
    }
    for (doc, _) in &seeds {
        if let Some(score) = scores.get_mut(*doc as usize) {
            *score = 0;
        }
    }
    let page_end = offset.saturating_add(*limit);
    let (mut top, mut answer) = (Top::new(page_end as usize), Answer::default());
    for (doc, &score) in scores.iter().enumerate().filter(|&(doc, score)| *score > 0 && mask[doc] == INCLUDED) {
        top.offer(u64::from(score) << 32 | u64::from(!(doc as DocId)));
        answer.total += 1;
    }
    answer.more = answer.total > page_end;
    for doc in top.best().into_iter().skip(*offset as usize).map(|key| !(key as DocId)) {
        let Ok(record) = store.record(doc) else { continue };
        let near = seeds.iter().filter(|(_, seed)| seed.neighbours.contains(&doc)).take(MOST_REASONS);
        let (terms, words) = shared(store, &record, &near.map(|(_, seed)| &**seed).collect::<Vec<_>>());
        let mut highlighter = Highlighter::of_terms(&store.head.analyser, terms);
        let mut hit = highlighter.hit(StoredPaper(record), scores[doc as usize], Match::Related);
        hit.shared = Some(words);
        answer.hits.push(hit);
    }
    store.ready()?;
    Ok(answer)
}

fn text_of(record: &Record) -> String {
    [&record.title, "\n", &record.abstract_text].concat()
}

/// The terms and words that are top TF-IDF terms of one side and occur on the other.
fn shared(store: &Store, paper: &Record, seeds: &[&Record]) -> (Vec<String>, Vec<String>) {
    let (mut terms, mut words) = (Vec::new(), Vec::new());
    for (one, other) in seeds.iter().flat_map(|&seed| [(paper, seed), (seed, paper)]) {
        let (text, other) = (text_of(one), text_of(other));
        let tokens = store.head.analyser.tokens(&text);
        let top_terms: Vec<String> =
            one.top_terms.iter().map(|&at| store.head.analyser.term(tokens.word(at as usize))).collect();
        let found = Highlighter::of_terms(&store.head.analyser, top_terms.clone()).find(&other, Scope::Abstract);
        for (rank, (term, &at)) in top_terms.into_iter().zip(&one.top_terms).enumerate() {
            let is_shared = found.iter().any(|found| usize::from(found.word) == rank);
            if let Some(token) = tokens
                .list
                .get(at as usize)
                .filter(|_| is_shared && terms.len() < MOST_SHARED && !terms.contains(&term))
            {
                terms.push(term);
                words.push(text[token.span.clone()].to_string());
            }
        }
    }
    (terms, words)
}
