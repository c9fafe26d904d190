//! Papers by id, identifier or title.

use crate::analysis::{identifier, is_space};
use crate::engine::answer::{MarkedPaper, StoredPaper};
use crate::engine::highlight::Highlighter;
use crate::engine::query::lex::Scope;
use crate::engine::query::{Plan, Unknown};
use crate::engine::store::{Halt, Store};
use crate::format::bytes::Reader;
use crate::format::part::Kind;
use crate::format::{DocId, REFERENCES_PER_BLOCK, keys};

pub fn doc_of(store: &mut Store, id: &str) -> Option<DocId> {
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

pub fn get(store: &mut Store, ids: &[String]) -> Result<Vec<Option<StoredPaper>>, Halt> {
    let papers =
        ids.iter().map(|id| doc_of(store, id).and_then(|doc| store.record(doc).ok()).map(StoredPaper)).collect();
    store.ready().map(|()| papers)
}

pub fn get_marked(store: &mut Store, ids: &[String], query: &str) -> Result<Vec<Option<MarkedPaper>>, Halt> {
    let plan = Plan::new(store, query, Unknown::Correct);
    let (papers, mut highlighter) = (get(store, ids)?, Highlighter::new(&store.head.analyser, &plan.clauses));
    let mut mark = |paper: StoredPaper| MarkedPaper {
        title_marks: highlighter.marks(&paper.0.title, Scope::Title),
        abstract_marks: highlighter.marks(&paper.0.abstract_text, Scope::Abstract),
        paper,
    };
    Ok(papers.into_iter().map(|paper| paper.map(&mut mark)).collect())
}

/// The id of the paper that has each text for its identifier, or else for its title.
pub fn identify(store: &mut Store, texts: &[String]) -> Result<Vec<Option<String>>, Halt> {
    let analyser = store.head.analyser.clone();
    let mut id = |text: &String| {
        let (identifier, is_shaped) = identifier::normalise(text);
        if is_shaped && !text.trim_ascii().contains(is_space) {
            let mut first = None;
            let papers = store.find(Kind::Identifiers, &keys::identifier(&identifier)).ok()??;
            papers.postings().for_each(|doc, _| first = first.or(Some(doc as DocId)));
            return Some(store.record(first?).ok()?.id.clone());
        }
        let letters = Some(analyser.letters(text)).filter(|letters| !letters.is_empty())?;
        let doc = Reader(store.find(Kind::WholeTitles, &keys::identifier(&letters)).ok()??.column(0)).number()?;
        // The table has only hashes.
        store
            .record(doc)
            .ok()
            .filter(|record| analyser.letters(&record.title) == letters)
            .map(|record| record.id.clone())
    };
    let ids = texts.iter().map(&mut id).collect();
    store.ready().map(|()| ids)
}
