//! The pair table: adjacent terms, for ranking and for words typed as one. Pairs are as many as words, so most are left out.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Link, is_ideograph};
use crate::format::forms::{self, FormSet, IMPLIED, USUAL_FORM};
use crate::format::postings::Posting;
use crate::format::table::Entry;
use crate::format::term::{self, Note};
use crate::format::{DocId, keys};
use crate::index::corpus::acronyms::Use;
use crate::index::corpus::{Field, TermId};
use crate::index::ranking::{Analysis, bm25};

/// Up to this many papers, every pair is kept. Beyond, a pair must be in one more paper for each step, and one with a
/// stop word is dropped. A pair of a title, a keyword, a compound or an acronym is always kept.
const STEPS: [usize; 4] = [200, 2000, 20_000, 100_000];
/// Only some of a stop word's pairs are kept, which makes them look rarer than they are.
const STOP_WORD_SHARE: f32 = 0.3;
/// What an occurrence counts for that only an acronym implies, and one that ends a longer phrase of a title: a paper on
/// "Offline Reinforcement Learning" is less about "reinforcement learning" than one that stops there.
const IMPLIED_SHARE: f32 = 0.3;
const INNER_SHARE: f32 = 0.6;
const IMPACT_STEP: u8 = 2;
/// A pair names this many of the acronyms that imply it, for highlighting.
const MOST_NOTES: usize = 12;

/// Two adjacent terms, and the joint between them if they are the ends of three: "image-to-text".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Pair(TermId, Option<TermId>, TermId);

struct Found {
    pair: Pair,
    doc: DocId,
    posting: Posting,
    /// The forms of its last term, in the paper and in the title.
    forms: [FormSet; 2],
    essential: bool,
}

/// One place of a pair in a paper.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    pair: Pair,
    at: usize,
    is_implied: bool,
    essential: bool,
}

struct Pairs<'a> {
    analysis: &'a Analysis,
    /// For each term, the one that it is filed as at the start of a pair, and as a joint if it can be one.
    as_first: Vec<TermId>,
    as_joint: Vec<Option<TermId>>,
    /// The acronyms that imply a pair.
    shorts: FxHashMap<Pair, Vec<TermId>>,
    /// Those that some paper writes as one word. A query that does so too relies on their lists being whole.
    compounds: FxHashSet<Pair>,
}

pub fn entries(analysis: &Analysis, doc_freqs: &[u32]) -> Vec<Entry> {
    let (corpus, pairs) = (&analysis.corpus, Pairs::new(analysis));
    let mut found: Vec<Found> =
        (0..corpus.papers.len()).into_par_iter().flat_map_iter(|doc| pairs.in_paper(doc)).collect();
    found.par_sort_unstable_by_key(|found| (found.pair, found.doc));
    let least = 1 + STEPS.partition_point(|&step| step < corpus.papers.len());
    let entry = |same: &[Found]| {
        let pair @ Pair(first, joint, last) = same[0].pair;
        let mut shorts = pairs.shorts.get(&pair).cloned().unwrap_or_default();
        shorts.sort_by_key(|&short| std::cmp::Reverse(doc_freqs[short as usize]));
        let notes: Vec<_> =
            shorts.iter().take(MOST_NOTES).map(|&short| (Note::OtherForm, corpus.key(short).to_string())).collect();
        let has_sets = pairs.compounds.contains(&pair) && pairs.has_other_lexemes(last, same);
        let is_variant =
            |found: &Found| if has_sets { found.forms[0] != USUAL_FORM } else { found.forms[0] & IMPLIED != 0 };
        let postings: Vec<_> =
            same.iter().map(|found| (found.doc, found.posting.as_variant(is_variant(found)))).collect();
        let sets = same
            .iter()
            .filter(|found| is_variant(found))
            .flat_map(|found| &found.forms[..1 + usize::from(found.posting.in_title())]);
        let share = if corpus.is_stop_word(first) || corpus.is_stop_word(last) { STOP_WORD_SHARE } else { 1.0 };
        let weight =
            bm25::stored_weight(analysis.lengths.weights().pair * share * bm25::idf(corpus.papers.len(), same.len()));
        let first = corpus.analyser.numeral(corpus.key(first));
        let head = joint.map_or_else(|| keys::pair(first, ""), |joint| keys::joined(first, corpus.key(joint)));
        let entry = term::write(head + corpus.key(last), weight, &notes, &postings);
        has_sets.then(|| forms::write(&entry.key, &[], &sets.copied().collect::<Vec<_>>())).into_iter().chain([entry])
    };
    let kept = |same: &&[Found]| same.len() >= least || same.iter().any(|found| found.essential);
    found.par_chunk_by(|one, other| one.pair == other.pair).filter(kept).flat_map_iter(entry).collect()
}

impl<'a> Pairs<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        let Analysis { corpus, acronyms, .. } = analysis;
        let (terms, analyser) = (|| corpus.terms.list.iter().zip(0..), &corpus.analyser);
        let joint = |(key, term): (&String, TermId)| match &**key {
            "2" => corpus.terms.find("to").or(Some(term)),
            _ => corpus.is_stop_word(term).then_some(term),
        };
        let mut pairs = Self {
            analysis,
            as_first: terms().map(|(key, term)| corpus.terms.find(analyser.numeral(key)).unwrap_or(term)).collect(),
            as_joint: terms().map(joint).collect(),
            shorts: FxHashMap::default(),
            compounds: FxHashSet::default(),
        };
        for acronym in acronyms.list.iter().filter(|acronym| acronym.expands) {
            for pair in pairs.of(&acronym.long).filter(|pair| pair.1.is_none()).collect::<Vec<_>>() {
                pairs.shorts.entry(pair).or_default().push(acronym.short);
            }
        }
        for words in corpus
            .papers
            .iter()
            .flat_map(|paper| paper.chunk_by(|_, next| next.link == Link::Glued))
            .filter(|words| words.len() > 1)
        {
            let terms: Vec<TermId> = words.iter().map(|word| corpus.term_of(word.word)).collect();
            let is_joint = |at: usize| at > 0 && at + 1 < terms.len() && pairs.as_joint[terms[at] as usize].is_some();
            let binding = (1..terms.len()).filter_map(|at| match is_joint(at - 1) {
                true => pairs.three(&terms[at - 2..]),
                false => (!is_joint(at)).then(|| pairs.two(&terms[at - 1..]))?,
            });
            let binding: Vec<Pair> = binding.collect();
            pairs.compounds.extend(binding);
        }
        pairs
    }

    /// The pair with which the terms begin.
    fn two(&self, terms: &[TermId]) -> Option<Pair> {
        let &[first, last] = terms.first_chunk()?;
        Some(Pair(self.as_first[first as usize], None, last))
    }

    fn three(&self, terms: &[TermId]) -> Option<Pair> {
        let &[first, joint, last] = terms.first_chunk()?;
        Some(Pair(self.as_first[first as usize], Some(self.as_joint[joint as usize]?), last))
    }

    /// All pairs of a long form.
    fn of(&self, terms: &[TermId]) -> impl Iterator<Item = Pair> {
        let three = |at| self.three(&terms[at..]).filter(|three| self.compounds.contains(three));
        (0..terms.len()).flat_map(move |at| [self.two(&terms[at..]), three(at)]).flatten()
    }

    /// Whether the papers write the pair's last term in more than one lexeme.
    fn has_other_lexemes(&self, last: TermId, same: &[Found]) -> bool {
        let (lexemes, written) = (&self.analysis.lexemes, same.iter().fold(0, |set, found| set | found.forms[0]));
        let inflections = lexemes.words[last as usize].iter().map(|&word| lexemes.inflection(word));
        let used: FxHashSet<u8> =
            inflections.filter(|word| written >> word.form & 1 != 0).map(|word| word.lexeme).collect();
        used.len() > 1
    }

    fn places(&self, doc: usize) -> Vec<Place> {
        let Analysis { corpus, acronyms, .. } = self.analysis;
        let (paper, mut places) = (&corpus.papers[doc], Vec::new());
        let terms: Vec<TermId> = paper.iter().map(|word| corpus.term_of(word.word)).collect();
        for (at, [first, second]) in paper.array_windows().enumerate() {
            let is_glued = second.link == Link::Glued;
            let Some(pair) = self.two(&terms[at..]) else { continue };
            if second.link == Link::Broken
                || second.field == Field::Scoped
                || (is_glued && is_ideograph(corpus.word(second.word)))
            {
                continue;
            }
            let three = self
                .three(&terms[at..])
                .filter(|three| paper[at + 2].link != Link::Broken && self.compounds.contains(three));
            places.extend(three.map(|pair| Place { pair, at, is_implied: false, essential: true }));
            let essential =
                is_glued || matches!(first.field, Field::Title | Field::Keyword) || corpus.papers.len() <= STEPS[0];
            let is_weak = corpus.is_stop_word(terms[at]) || corpus.is_stop_word(terms[at + 1]);
            let is_wanted = || essential || !is_weak || self.shorts.contains_key(&pair);
            if (second.field != Field::Facet && is_wanted()) || self.compounds.contains(&pair) {
                places.push(Place { pair, at, is_implied: false, essential });
            }
        }
        for (at, used) in acronyms.uses(corpus, doc) {
            if let Use::Short(acronym) = used {
                places.extend(self.of(&acronym.long).map(|pair| Place { pair, at, is_implied: true, essential: true }));
            }
        }
        places.sort_unstable();
        places
    }

    fn in_paper(&self, doc: usize) -> Vec<Found> {
        let Analysis { corpus, lengths, lexemes, .. } = self.analysis;
        let (paper, weight) = (&corpus.papers[doc], lengths.weight(&corpus.papers[doc]));
        let frequency = |&Place { at, is_implied, .. }: &Place| {
            let is_inner = paper[at].field == Field::Title
                && paper[at].link != Link::Broken
                && !corpus.is_stop_word(corpus.term_of(paper[at - 1].word));
            weight.frequency(at)
                * if is_implied { IMPLIED_SHARE } else { 1.0 }
                * if is_inner { INNER_SHARE } else { 1.0 }
        };
        let found = |same: &[Place]| {
            let frequency: f32 = same.iter().map(frequency).sum();
            let impact =
                bm25::impact(weight.saturate(frequency), IMPACT_STEP).max(IMPACT_STEP * u8::from(frequency > 0.0));
            let posting = Posting::new(impact, paper[same[0].at].field == Field::Title, true);
            let form = |place: &Place| match place.is_implied {
                true => IMPLIED,
                false => 1 << lexemes.inflection(paper[place.at + 1 + usize::from(place.pair.1.is_some())].word).form,
            };
            let forms = [false, true].map(|in_title| {
                let counted = same.iter().filter(|place| !in_title || paper[place.at].field == Field::Title);
                counted.fold(0, |set, place| set | form(place))
            });
            Found {
                pair: same[0].pair,
                doc: doc as DocId,
                posting,
                forms,
                essential: same.iter().any(|place| place.essential),
            }
        };
        self.places(doc).chunk_by(|one, other| one.pair == other.pair).map(found).collect()
    }
}
