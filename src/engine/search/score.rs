//! Term-at-a-time scoring over quantised impacts. All of it is integer arithmetic, so every platform ranks alike.

use crate::engine::query::clause::ResolvedClause;
use crate::engine::query::lex::Scope;
use crate::engine::query::lists::WeightedList;
use crate::format::term::Term;

/// Lifts a paper above all that merely score well: for a named author, or the very word beside its correction.
const LEAD: u32 = 1 << 19;
/// The same for the exact title, or the paper of a pasted identifier.
pub const TITLE_LEAD: u32 = 4 * LEAD;

/// BM25's `k3`: how slowly a word's weight levels off as prose repeats it.
const K3: u32 = 4;
/// What "general" counts for beside "generation", which has the same stem: in a typed query, and in prose.
const OTHER_FORM_PERCENT: [u32; 2] = [65, 85];

/// One paper's partial score.
#[derive(Clone, Copy, Default)]
pub struct Accumulator {
    pub score: u32,
    /// The best that the current word has given it. A word counts once, however many of its lists have the paper.
    best: u16,
    /// The word that `best` and `seen` are about.
    word: u8,
    /// Bit 0: it holds that word. Bit 1: its title does.
    seen: u8,
    /// How many of the required words it holds, and its title holds.
    pub matched: u8,
    titled: u8,
    /// It holds a word that is not a stop word, or is near papers that do.
    pub topical: bool,
}

/// How a word takes part.
#[derive(Clone, Copy)]
struct Role {
    /// It is one of the words that a paper must hold to hold all.
    required: bool,
    topical: bool,
    in_title: bool,
    /// What the lists' weights are multiplied by, in sixteenths.
    boost: u32,
    /// What a paper that writes the word in another form than the query gets of that, in percent.
    other_form: u32,
}

pub struct Scorer<'a> {
    pub accumulators: &'a mut [Accumulator],
    /// How many words are required.
    pub required: u8,
    /// Whether any is more than a stop word.
    pub topical: bool,
    pub is_prose: bool,
    words: u8,
    /// The keys of the words added so far. A repeated word is not added again.
    keys: Vec<(&'a str, Scope)>,
}

impl<'a> Scorer<'a> {
    pub fn new(accumulators: &'a mut [Accumulator], is_prose: bool) -> Self {
        accumulators.fill(Accumulator::default());
        Self { accumulators, required: 0, topical: false, words: 0, is_prose, keys: Vec::new() }
    }

    /// Scores a clause. If it is one of several alternatives, its words are not `required` themselves.
    pub fn add_clause(&mut self, clause: &'a ResolvedClause, required: bool) {
        let in_title = clause.parsed.scope == Scope::Title;
        let other_form = OTHER_FORM_PERCENT[usize::from(self.is_prose)];
        for word in clause.words.iter().filter(|word| word.count > 0) {
            let (key, required) = ((word.key.as_str(), clause.parsed.scope), required && !word.optional);
            if !self.keys.contains(&key) {
                self.keys.extend(required.then_some(key));
                let boost = 16 * word.count * (K3 + 1) / (K3 + word.count);
                self.add(&word.lists, Role { required, topical: !word.stop, in_title, boost, other_form });
            }
        }
        for pair in &clause.pairs {
            self.add(pair, Role { required: false, topical: false, in_title, boost: 16, other_form });
        }
        // One word is more often a topic than a title.
        let lead = if clause.words.len() > 1 { TITLE_LEAD } else { 1 << 10 };
        if let Some(title) = &clause.title {
            WeightedList::new(title.clone(), 0).for_each_match(false, &mut |doc| self.raise(doc, lead));
        }
    }

    /// Scores what stands in for a word. The papers that have it become hits, but do not hold the word.
    pub fn add_related(&mut self, lists: &[WeightedList]) {
        self.add(lists, Role { required: false, topical: false, in_title: false, boost: 16, other_form: 100 });
        for list in lists {
            list.for_each_match(false, &mut |doc| {
                self.accumulators.get_mut(doc).into_iter().for_each(|sum| sum.topical = true)
            });
        }
    }

    /// Puts the papers of an identifier first, as if they held every word.
    pub fn add_identified(&mut self, papers: &Term) {
        WeightedList::new(papers.clone(), 0).for_each_match(false, &mut |doc| {
            self.raise(doc, TITLE_LEAD);
            if let Some(sum) = self.accumulators.get_mut(doc) {
                (sum.matched, sum.topical) = (self.required, true);
            }
        });
    }

    /// Takes one word from a paper that holds them all, but not as they were typed.
    pub fn demote(&mut self, doc: usize) {
        if let Some(sum) = self.accumulators.get_mut(doc).filter(|sum| sum.matched == self.required) {
            sum.matched = sum.matched.saturating_sub(1);
        }
    }

    /// Requires one thing more, which the marked papers hold.
    pub fn require(&mut self, docs: &[bool]) {
        self.required = self.required.saturating_add(1);
        for (sum, &matches) in self.accumulators.iter_mut().zip(docs) {
            sum.matched = sum.matched.saturating_add(matches.into());
            sum.topical |= matches;
        }
    }

    fn raise(&mut self, doc: usize, by: u32) {
        if let Some(sum) = self.accumulators.get_mut(doc) {
            sum.score = sum.score.saturating_add(by);
        }
    }

    fn add(&mut self, lists: &[WeightedList], role: Role) {
        self.words = self.words.wrapping_add(1);
        self.required = self.required.saturating_add(role.required.into());
        self.topical |= role.topical;
        for list in lists {
            add_list(self.accumulators, list, self.words, role);
        }
        // Both of a word's leading lists may have one paper, which then merely leads by more.
        let is_prose = self.is_prose;
        for list in lists.iter().filter(|list| list.leads && !is_prose) {
            list.for_each_match(role.in_title, &mut |doc| self.raise(doc, LEAD));
        }
    }

    /// How many words a paper must hold to be counted.
    pub fn enough(&self) -> u8 {
        if self.is_prose { self.required.min(1) } else { self.required }
    }

    /// The papers that hold enough words.
    pub fn counted(&self) -> Vec<u32> {
        (0..).zip(&*self.accumulators).filter(|(_, sum)| sum.matched >= self.enough()).map(|(doc, _)| doc).collect()
    }

    /// A paper's final score: a third more if its title has every word.
    #[inline(always)]
    pub fn score(&self, sum: &Accumulator) -> u32 {
        if sum.titled == self.required { sum.score.saturating_add(sum.score / 3) } else { sum.score }
    }
}

/// The engine's inner loop.
#[inline(never)]
#[cfg_attr(optimize_attribute, optimize(speed))]
fn add_list(accumulators: &mut [Accumulator], list: &WeightedList, word: u8, role: Role) {
    let (weight, counted) = ((list.weight * role.boost / 16) as u16, if role.required { 3 } else { 0 });
    let other_form = (u32::from(weight) * role.other_form / 100) as u16;
    let mut forms = list.term.forms();
    list.term.postings().for_each(|doc, posting| {
        let [anywhere, in_title] = forms.next(posting);
        let Some(sum) = accumulators.get_mut(doc).filter(|_| posting.in_title() || !role.in_title) else { return };
        let (best, seen) = if sum.word == word { (sum.best, sum.seen) } else { (0, 0) };
        let weight = if anywhere & list.typed != 0 { weight } else { other_form };
        let score = weight.wrapping_mul(posting.impact().into()).max(best);
        let new =
            (u8::from(list.is_held(posting, anywhere)) | u8::from(in_title & list.holding != 0) << 1) & !seen & counted;
        sum.score = sum.score.wrapping_add((score - best).into());
        (sum.best, sum.word, sum.seen) = (score, word, seen | new);
        sum.matched = sum.matched.wrapping_add(new & 1);
        sum.titled = sum.titled.wrapping_add(new >> 1);
        sum.topical |= role.topical;
    });
}
