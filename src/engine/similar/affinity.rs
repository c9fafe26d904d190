//! How near each paper of the collection is to each work of a library, from the chosen terms' lists.

use super::library::{Library, Work};
use super::terms::{is_pair, rarity};
use crate::engine::query::lists::find;
use crate::engine::search::top::Top;
use crate::engine::store::{Halt, Store};
use crate::format::DocId;
use crate::format::part::Kind;
use crate::format::postings::FULL_IMPACT;

/// What an impact counts for where the title has the term, and where only the paper's neighbours do.
const IN_TITLE: f32 = 1.1;
const BORROWED: f32 = 0.5;
/// What a work's nearest stored neighbour gains. The one of rank `HALF_AT` gains half as much.
const NEIGHBOUR: f32 = 0.5;
const HALF_AT: f32 = 7.0;
/// The stored neighbours were compared by all their words, and by the model. For one paper alone, they lead.
const NEIGHBOUR_OF_ONE: f32 = 1000.0;
/// How far a paper falls that is near a dismissed one.
const AVERSION: f32 = 4.0;

/// A work as a query. Its fifth best paper gets about 1, and less if the lists tell little of the work.
pub struct Query {
    /// For each list.
    weights: Vec<f32>,
    gains: Vec<(DocId, f32)>,
}

pub struct Affinities {
    /// For each chosen term, its papers in order with their strengths.
    lists: Vec<Vec<(DocId, f32)>>,
    /// One for each work.
    pub queries: Vec<Query>,
    /// What each paper's score is multiplied by. It is 0 for one that has nothing in common with any work.
    pub factors: Vec<f32>,
}

impl Affinities {
    pub fn of(store: &mut Store, library: &Library) -> Result<Self, Halt> {
        let table = |key: &str| if is_pair(key) { Kind::Pairs } else { Kind::Words };
        let keys = library.chosen.iter().map(|&term| &library.terms.list[term].key);
        let terms: Vec<_> = keys.map(|key| find(store, table(key), key)).collect();
        store.ready()?;

        let papers = store.head.papers;
        let mut all = Self { lists: Vec::new(), queries: Vec::new(), factors: vec![0.0; papers as usize] };
        let mut rarities = Vec::new();
        for (term, number) in terms.iter().zip(&library.chosen) {
            let is_liked = library.works.iter().flat_map(Work::terms).any(|entry| entry.0 == *number);
            let mut list = Vec::new();
            if let Some(term) = term {
                term.postings().for_each(|doc, posting| {
                    let Some(factor) = all.factors.get_mut(doc).filter(|_| posting.impact() > 0) else { return };
                    *factor = factor.max(f32::from(u8::from(is_liked && posting.matches())));
                    let share = if posting.in_title() { IN_TITLE } else { 1.0 };
                    let share = if posting.matches() { share } else { BORROWED };
                    let strength = share * f32::from(posting.impact()) / f32::from(FULL_IMPACT);
                    // A hub is near many papers, and so says less of each.
                    let hub = f32::from(library.terms.lexicon.in_degrees.get(doc).copied().unwrap_or(0)) + 10.0;
                    list.push((doc as DocId, strength * (strength / hub.sqrt()).sqrt().sqrt()));
                });
            }
            rarities.push(term.as_ref().map_or(0.0, |term| rarity(term.doc_freq(), papers)));
            all.lists.push(list);
        }
        for &doc in library.works.iter().flat_map(|work| &work.neighbours) {
            all.factors.get_mut(doc as usize).into_iter().for_each(|factor| *factor = 1.0);
        }
        let is_one = library.works.len() == 1 && library.dismissed.is_empty();
        let gain = if is_one { NEIGHBOUR_OF_ONE } else { NEIGHBOUR };
        let typical = Weights::typical(library, &rarities, papers);
        let query = |all: &Self, work: &Work| {
            let weights =
                Weights::of(library, work, &rarities, papers).unwrap_or_else(|| typical.for_unread(all, work));
            all.query(weights, work, gain, &library.known)
        };
        all.queries = library.works.iter().map(|work| query(&all, work)).collect();
        for work in &library.dismissed {
            let scores = all.scores(&[query(&all, work)], &[1.0]);
            for (factor, near) in all.factors.iter_mut().zip(scores.into_iter().map(|score| score.min(1.0))) {
                // Adds to the reciprocal, so that many dismissals do not compound.
                *factor /= 1.0 + *factor * AVERSION * near * near;
            }
        }
        Ok(all)
    }

    fn query(&self, Weights { of_lists, whole }: Weights, work: &Work, gain: f32, known: &[DocId]) -> Query {
        let covered: f32 = of_lists.iter().sum();
        let mut query = Query { weights: of_lists, gains: Vec::new() };
        let (mut scores, mut top) = (self.scores(std::slice::from_ref(&query), &[1.0]), Top::new(5));
        known.iter().for_each(|&doc| scores.get_mut(doc as usize).into_iter().for_each(|score| *score = 0.0));
        scores.iter().for_each(|score| top.offer(score.to_bits().into()));
        let best = top.best();
        let nth = |at: usize| best.get(at).map_or(0.0, |&bits| f32::from_bits(bits as u32));
        // In a small collection the fifth is a stray, and in any the first may be the text's own paper.
        let unit = nth(4).max(0.6 * nth(1)).max(if nth(1) > 0.0 { 0.4 } else { 1.0 } * nth(0));
        let trust = if unit > 0.0 { (covered / whole.max(covered)).sqrt() } else { 1.0 };
        query.weights.iter_mut().for_each(|weight| *weight *= if unit > 0.0 { trust / unit } else { 0.0 });
        let gains = (0..).map(|rank| trust * gain * HALF_AT / (HALF_AT + rank as f32));
        query.gains = work.neighbours.iter().copied().zip(gains).collect();
        query
    }

    /// For each paper, the sum of its affinities to the queries, each times its share.
    #[inline(never)]
    #[cfg_attr(optimize_attribute, optimize(speed))]
    pub fn scores(&self, queries: &[Query], shares: &[f32]) -> Vec<f32> {
        let mut scores = vec![0.0; self.factors.len()];
        let mut add = |list: &[(DocId, f32)], weight: f32| {
            for &(doc, strength) in if weight > 0.0 { list } else { &[] } {
                if let Some(score) = scores.get_mut(doc as usize) {
                    *score += weight * strength;
                }
            }
        };
        for (at, list) in self.lists.iter().enumerate() {
            add(list, queries.iter().zip(shares).map(|(query, share)| query.weights[at] * share).sum());
        }
        queries.iter().zip(shares).for_each(|(query, &share)| add(&query.gains, share));
        scores
    }

    /// A paper's strength in each list.
    fn strengths(&self, doc: DocId) -> Vec<f32> {
        let strength = |list: &Vec<(DocId, f32)>| {
            list.get(list.partition_point(|entry| entry.0 < doc))
                .filter(|entry| entry.0 == doc)
                .map_or(0.0, |entry| entry.1)
        };
        self.lists.iter().map(strength).collect()
    }

    /// A paper's affinity to each work.
    pub fn of_paper(&self, doc: DocId) -> Vec<f32> {
        let strengths = self.strengths(doc);
        let affinity = |query: &Query| {
            let gain = query.gains.iter().find(|gain| gain.0 == doc).map_or(0.0, |gain| gain.1);
            query.weights.iter().zip(&strengths).fold(gain, |sum, (weight, strength)| sum + weight * strength)
        };
        self.queries.iter().map(affinity).collect()
    }
}

impl Query {
    /// The weight of each chosen term.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }
}

/// What a work's terms are worth.
struct Weights {
    of_lists: Vec<f32>,
    /// With the terms that were not chosen.
    whole: f32,
}

impl Weights {
    fn of(library: &Library, work: &Work, rarities: &[f32], papers: u32) -> Option<Self> {
        let (mut of_lists, mut whole) = (vec![0.0; rarities.len()], 0.0);
        for &(number, weight) in work.vector.as_ref()? {
            let (term, at) = (&library.terms.list[number], library.chosen.iter().position(|&term| term == number));
            let known = at.map_or(term.rarity, |at| rarities[at]);
            at.into_iter().for_each(|at| of_lists[at] = weight * known);
            // A text on a subject that the collection lacks must not get a share for the common words that it has.
            let is_foreign = work.doc.is_none() && term.papers.is_none() && library.terms.lexicon.rarest > 0;
            whole += weight * if is_foreign { rarity(library.terms.lexicon.rarest, papers) } else { known };
        }
        Some(Self { of_lists, whole })
    }

    /// The means among the papers that were read; for a list, among those that have its term.
    fn typical(library: &Library, rarities: &[f32], papers: u32) -> Self {
        let works = library.works.iter().filter(|work| work.doc.is_some());
        let read: Vec<Self> = works.filter_map(|work| Self::of(library, work, rarities, papers)).collect();
        let mean = |value: &dyn Fn(&Self) -> f32| {
            read.iter().map(value).sum::<f32>() / read.iter().filter(|one| value(one) > 0.0).count().max(1) as f32
        };
        Self {
            of_lists: (0..rarities.len()).map(|at| mean(&|one| one.of_lists[at])).collect(),
            whole: mean(&|one| one.whole),
        }
    }

    /// The lists tell which of the chosen terms a paper has, and how strongly.
    fn for_unread(&self, all: &Affinities, work: &Work) -> Self {
        /// The strength of a term that a paper is about.
        const USUAL: f32 = 0.3;
        let strengths = all.strengths(work.doc.unwrap_or_default());
        let of_lists = self.of_lists.iter().zip(strengths).map(|(weight, strength)| weight * strength / USUAL);
        Self { of_lists: of_lists.collect(), whole: self.whole }
    }
}
