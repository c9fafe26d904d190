//! A reader's papers and texts, each as a Rocchio query, and the few terms whose lists are worth fetching for them all.

use super::terms::{self, Fields, Terms, Vector};
use super::{best, key_of};
use crate::engine::answer::Near;
use crate::engine::request::Request;
use crate::engine::search::papers::doc_of;
use crate::engine::search::top::Top;
use crate::engine::store::{Halt, Store};
use crate::format::DocId;
use crate::format::bytes::{HASH_START, hash};
use crate::format::lexicon::Lexicon;
use crate::format::part::Kind;

/// So many papers count, and so many texts. Of more, a sample does.
const MOST_WORKS: usize = 256;
/// A record is a request, so only this many of the papers are read. The others count by the lists that those lead to.
const MOST_READ: usize = 64;
const MOST_DISMISSED: usize = 24;
/// Each list is a request of about 4 kB. So many are fetched for one work, for several, and for the dismissed papers.
const MOST_TERMS: [usize; 3] = [24, 40, 10];
/// A work's terms are voted on by this many of the others, those most like it.
const FELLOWS: usize = 6;
/// Up to here the lexicon's counts are exact.
const EXACT_COUNTS: u32 = 7;

/// One paper or text.
pub struct Work {
    pub source: Near,
    pub doc: Option<DocId>,
    /// Without the terms' rarities. A paper that is not read has none.
    pub vector: Option<Vector>,
    pub neighbours: Vec<DocId>,
}

pub struct Library {
    /// The ids, texts and dismissed ids that it was made from.
    asked: [Vec<String>; 3],
    pub terms: Terms,
    pub works: Vec<Work>,
    pub dismissed: Vec<Work>,
    /// The papers that the reader knows, liked or not.
    pub known: Vec<DocId>,
    /// The terms to rank by.
    pub chosen: Vec<usize>,
}

impl Library {
    pub fn is_for(&self, ids: &[String], request: &Request) -> bool {
        self.asked[0] == ids && self.asked[1] == request.texts && self.asked[2] == request.unlike
    }

    pub fn read(store: &mut Store, ids: &[String], request: &Request) -> Result<Self, Halt> {
        let lexicon = store.shard(Kind::Lexicon, 0).unwrap_or_default();
        let mut known = Vec::new();
        // A paper that is in both lists is dismissed.
        let [unlike, liked] = [&request.unlike[..], ids].map(|ids| papers(store, ids, &mut known));
        store.ready()?;
        let read = liked.iter().take(MOST_READ).chain(unlike.iter().take(MOST_DISMISSED));
        read.for_each(|&(_, doc)| drop(store.record(doc)));
        store.ready()?;

        let lexicon = lexicon.and_then(|shard| Lexicon::read(&shard)).unwrap_or_default();
        let (mut terms, analyser) = (Terms::new(lexicon, store.head.papers), store.head.analyser.clone());
        let mut vector = |fields: Fields| terms.vector(&analyser, &fields);
        let mut work = |(at, &(id, doc)): (usize, &(&String, DocId))| {
            let record = (at < MOST_READ).then(|| store.record(doc).ok()).flatten();
            Work {
                source: Near::Paper(id.clone()),
                doc: Some(doc),
                vector: record.as_ref().map(|record| vector(terms::fields_of_paper(record))),
                neighbours: record.map(|record| record.neighbours.clone()).unwrap_or_default(),
            }
        };
        let mut works: Vec<Work> = liked.iter().take(MOST_WORKS).enumerate().map(&mut work).collect();
        let mut dismissed: Vec<Work> = unlike.iter().take(MOST_DISMISSED).enumerate().map(&mut work).collect();
        for at in shuffled(&request.texts).into_iter().take(MOST_WORKS) {
            let vector = Some(vector(terms::fields_of_text(&request.texts[at])));
            works.push(Work { source: Near::Text(at as u32), doc: None, vector, neighbours: Vec::new() });
        }

        drop_own_terms(&mut terms, &works, &dismissed);
        set_apart(&mut dismissed, &works, terms.list.len());
        vote(&mut works, &terms, store.head.papers);
        let mut chosen = Vec::new();
        choose(&works, &terms, MOST_TERMS[usize::from(works.len() > 1)], &mut chosen);
        choose(&dismissed, &terms, if works.is_empty() { 0 } else { MOST_TERMS[2] }, &mut chosen);
        let asked = [ids.to_vec(), request.texts.clone(), request.unlike.clone()];
        Ok(Self { asked, terms, works, dismissed, known, chosen })
    }
}

impl Work {
    pub fn terms(&self) -> &[(usize, f32)] {
        self.vector.as_deref().unwrap_or_default()
    }
}

/// The places of the texts in the order of their hashes. So a sample hardly changes when one more is added.
fn shuffled(texts: &[String]) -> Vec<usize> {
    let mut top = Top::new(texts.len());
    for (at, text) in texts.iter().enumerate() {
        top.offer(key_of(hash(HASH_START, text.as_bytes()).wrapping_mul(0x9E37_79B1), at));
    }
    best(top)
}

/// The papers with these ids that are not `known` yet, and now are.
fn papers<'a>(store: &mut Store, ids: &'a [String], known: &mut Vec<DocId>) -> Vec<(&'a String, DocId)> {
    let mut papers = Vec::new();
    for id in shuffled(ids).into_iter().map(|at| &ids[at]) {
        if let Some(doc) = doc_of(store, id).filter(|doc| !known.contains(doc)) {
            known.push(doc);
            papers.push((id, doc));
        }
    }
    papers
}

/// For each term, how many of the works have it.
fn holders(works: &mut dyn Iterator<Item = &Work>, terms: usize) -> Vec<u32> {
    let mut counts = vec![0; terms];
    works.flat_map(Work::terms).for_each(|&(term, _)| counts[term] += 1);
    counts
}

/// A term that only the reader's own papers have finds no other.
fn drop_own_terms(terms: &mut Terms, works: &[Work], dismissed: &[Work]) {
    let own = holders(&mut works.iter().chain(dismissed).filter(|work| work.doc.is_some()), terms.list.len());
    for (term, own) in terms.list.iter_mut().zip(own) {
        if term.papers.is_some_and(|papers| papers <= own.min(EXACT_COUNTS)) {
            term.rarity = 0.0;
        }
    }
}

/// Leaves a dismissed paper only what sets it apart. It was suggested for its topic, which the reader still wants.
fn set_apart(dismissed: &mut [Work], works: &[Work], terms: usize) {
    let liked = holders(&mut works.iter(), terms);
    let many = (works.iter().filter(|work| work.vector.is_some()).count() / 4).clamp(1, FELLOWS) as f32;
    for (term, weight) in dismissed.iter_mut().flat_map(|work| work.vector.iter_mut().flatten()) {
        *weight *= (1.0 - liked[*term] as f32 / many).max(0.0);
    }
}

/// Raises the terms that a work's fellows have too, more than chance would give them: those name its topic. A vote of
/// the whole library would elect its largest interest, and words that all papers use.
fn vote(works: &mut [Work], terms: &Terms, papers: u32) {
    let length = |work: &Work| {
        work.terms().iter().map(|&(term, weight)| weight * weight * terms.list[term].rarity).sum::<f32>().sqrt()
    };
    let (lengths, mut voted): (Vec<f32>, _) = (works.iter().map(length).collect(), Vec::new());
    for (at, work) in works.iter().enumerate() {
        let (mut own, mut top) = (vec![0.0; terms.list.len()], Top::new(FELLOWS));
        work.terms().iter().for_each(|&(term, weight)| own[term] = weight * terms.list[term].rarity);
        for (other, fellow) in works.iter().enumerate().filter(|&(other, _)| other != at) {
            let product: f32 = fellow.terms().iter().map(|&(term, weight)| own[term] * weight).sum();
            if product > 0.0 {
                top.offer(key_of((product / lengths[other]).to_bits(), other));
            }
        }
        let fellows = best(top);
        let votes = holders(&mut fellows.iter().map(|&other| &works[other]), terms.list.len());
        let weigh = |&(term, weight): &(usize, f32)| {
            let by_chance = fellows.len() as f32 * terms.list[term].papers.unwrap_or(0) as f32 / (papers as f32 + 1.0);
            let votes = (1.0 + votes[term] as f32 - by_chance).max(0.1);
            (term, weight * votes * votes.sqrt())
        };
        voted.push(work.vector.as_ref().map(|vector| vector.iter().map(weigh).collect()));
    }
    works.iter_mut().zip(voted).for_each(|(work, vector)| work.vector = vector);
}

/// Adds up to `count` terms, each time the one that does most for the works that have least so far.
fn choose(works: &[Work], terms: &Terms, count: usize, chosen: &mut Vec<usize>) {
    // A work is served once by as much as its three best terms are worth.
    let shares = |work: &Work| -> Vector {
        let worth = work.terms().iter().map(|&(term, weight)| (term, weight * terms.list[term].rarity));
        let mut top = Top::new(3);
        worth.clone().for_each(|(_, worth)| top.offer(worth.to_bits().into()));
        let unit: f32 = top.best().into_iter().map(|bits| f32::from_bits(bits as u32)).sum();
        worth.filter(|&(_, worth)| worth > 0.0).map(|(term, worth)| (term, worth / unit)).collect()
    };
    let shares: Vec<Vector> = works.iter().map(shares).collect();
    let mut is_chosen = vec![false; terms.list.len()];
    for _ in 0..count {
        chosen.iter().for_each(|&term| is_chosen[term] = true);
        let (mut gains, mut top) = (vec![0.0f32; terms.list.len()], Top::new(1));
        for shares in &shares {
            let served: f32 = shares.iter().filter(|share| is_chosen[share.0]).map(|share| share.1).sum();
            shares.iter().for_each(|&(term, share)| gains[term] += share / (1.0 + 2.0 * served));
        }
        for (term, gain) in gains.into_iter().enumerate().filter(|&(term, gain)| gain > 0.0 && !is_chosen[term]) {
            top.offer(key_of(gain.to_bits(), term));
        }
        chosen.extend(best(top));
    }
}
