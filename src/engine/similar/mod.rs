//! Ranks the whole collection by a library: papers, and texts that it need not have. `docs/ranking.md` has the method.
//!
//! Scores here are floats. Only the operations that IEEE 754 rounds exactly are used, so every platform ranks alike.

mod affinity;
mod library;
mod reasons;
mod terms;

pub use self::library::Library;

use self::affinity::Affinities;
use super::answer::Answer;
use super::request::Request;
use super::search::fields::{self, EXCLUDED, INCLUDED, Mask};
use super::search::top::Top;
use super::store::{Halt, Store};
use crate::format::DocId;

/// So many places are shared out among the works. Each takes a pass over the lists.
const SHARED_PLACES: usize = 100;

/// `last` is the library of the call before, which the next round trip or page need not analyse again.
pub fn rank(
    store: &mut Store,
    last: &mut Option<Box<Library>>,
    ids: &[String],
    request: &Request,
) -> Result<Answer, Halt> {
    let mut mask = fields::mask(store, request)?;
    let library = match last.take().filter(|library| library.is_for(ids, request)) {
        Some(library) => last.insert(library),
        None => last.insert(Box::new(Library::read(store, ids, request)?)),
    };
    let affinities = Affinities::of(store, library)?;
    for &doc in &library.known {
        mask.get_mut(doc as usize).into_iter().for_each(|mask| *mask = EXCLUDED);
    }
    let counted: Vec<DocId> = (0..store.head.papers).filter(|&doc| affinities.factors[doc as usize] > 0.0).collect();
    let total = counted.iter().filter(|&&doc| mask[doc as usize] == INCLUDED).count() as u32;
    let page_end = request.offset.saturating_add(request.limit);
    let mut answer = Answer { total, more: total > page_end, ..Answer::default() };
    fields::tally(store, request, &counted, &mask, &mut answer);
    let page = order(&affinities, mask, page_end.min(total) as usize);
    let page = page.get(request.offset as usize..).unwrap_or_default();
    page.iter().for_each(|&(doc, _)| drop(store.record(doc)));
    store.ready()?;
    answer.hits.extend(page.iter().filter_map(|&(doc, score)| reasons::hit(store, library, &affinities, doc, score)));
    Ok(answer)
}

/// The first `count` hits with their scores, by Sainte-Laguë's rule for sharing out seats: each hit lowers the say of
/// the works that it is near. The works of one interest are served together, so none need be named or counted.
fn order(affinities: &Affinities, mut mask: Vec<Mask>, count: usize) -> Vec<(DocId, u32)> {
    let (mut hits, mut served) = (Vec::new(), vec![0.0f32; affinities.queries.len()]);
    while hits.len() < count {
        let shares: Vec<f32> = served.iter().map(|served| 1.0 / (1.0 + 2.0 * served)).collect();
        let scores = affinities.scores(&affinities.queries, &shares);
        let is_shared = hits.len() < SHARED_PLACES && served.len() > 1;
        let mut top = Top::new(if is_shared { 1 } else { count - hits.len() });
        for (doc, (score, &factor)) in scores.iter().zip(&affinities.factors).enumerate() {
            if factor > 0.0 && mask[doc] == INCLUDED {
                top.offer(key_of((score * factor).to_bits(), doc));
            }
        }
        for doc in best(top) {
            mask[doc] = EXCLUDED;
            hits.push((doc as DocId, (scores[doc] * affinities.factors[doc] * 10_000.0) as u32));
            if is_shared {
                let near = affinities.of_paper(doc as DocId);
                served.iter_mut().zip(near).for_each(|(served, near)| *served += near.min(1.0));
            }
        }
    }
    hits
}

/// Orders by `value`, which may be the bits of a float that is not negative, and among equals by the lower number.
fn key_of(value: u32, number: usize) -> u64 {
    u64::from(value) << 32 | u64::from(!(number as u32))
}

/// The numbers in the keys of [`key_of`], the best first.
fn best(top: Top) -> Vec<usize> {
    top.best().into_iter().map(|key| !(key as u32) as usize).collect()
}
