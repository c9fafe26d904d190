//! Term-at-a-time scoring over quantised impacts. All of it is integer arithmetic, so every platform ranks alike.

use crate::engine::query::clause::ResolvedClause;
use crate::engine::query::parse::Scope;
use crate::engine::query::word::WeightedList;

/// Lifts a paper above all that merely score well: for the exact title, or the very word beside its correction.
const LEAD: u32 = 1 << 19;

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
}

pub struct Scorer<'a> {
    pub accumulators: &'a mut [Accumulator],
    /// How many words are required.
    pub required: u8,
    /// Whether any is more than a stop word.
    pub topical: bool,
    pub long: bool,
    words: u8,
    /// The keys of the words added so far. A repeated word is not added again.
    keys: Vec<(&'a str, Scope)>,
}

impl<'a> Scorer<'a> {
    pub fn new(accumulators: &'a mut [Accumulator], long: bool) -> Self {
        accumulators.fill(Accumulator::default());
        Self { accumulators, required: 0, topical: false, words: 0, long, keys: Vec::new() }
    }

    /// Scores a clause. If it is one of several alternatives, its words are not `required` themselves.
    pub fn add_clause(&mut self, clause: &'a ResolvedClause, required: bool) {
        let in_title = clause.parsed.scope == Scope::Title;
        for word in &clause.words {
            let key = (word.key.as_str(), clause.parsed.scope);
            if !self.keys.contains(&key) {
                self.keys.extend(required.then_some(key));
                self.add(&word.lists, Role { required, topical: !word.stop, in_title });
            }
        }
        for pair in &clause.pairs {
            self.add(pair, Role { required: false, topical: false, in_title });
        }
        // One word is more often a topic than a title.
        let lead = if clause.words.len() > 1 { 2 * LEAD } else { 1 << 10 };
        if let Some(title) = &clause.title {
            WeightedList::new(title.clone(), 0).for_each_match(false, &mut |doc| self.raise(doc, lead));
        }
    }

    /// Demands one thing more, which the marked papers hold.
    pub fn require(&mut self, docs: &[bool]) {
        self.required += 1;
        for (sum, &matches) in self.accumulators.iter_mut().zip(docs) {
            sum.matched += u8::from(matches);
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
        self.required += u8::from(role.required);
        self.topical |= role.topical;
        for list in lists {
            add_list(self.accumulators, list, self.words, role);
        }
        // Both of a word's leading lists may have one paper, which then merely leads by more.
        let long = self.long;
        for list in lists.iter().filter(|list| list.leads && !long) {
            list.for_each_match(role.in_title, &mut |doc| self.raise(doc, LEAD));
        }
    }

    /// How many words a paper must hold to be counted.
    pub fn enough(&self) -> u8 {
        if self.long { self.required.min(1) } else { self.required }
    }

    /// A paper's final score: a third more if its title has every word.
    #[inline(always)]
    pub fn score(&self, sum: &Accumulator) -> u32 {
        if sum.titled == self.required { sum.score.saturating_add(sum.score / 3) } else { sum.score }
    }
}

/// The engine's inner loop.
#[inline(never)]
fn add_list(accumulators: &mut [Accumulator], list: &WeightedList, word: u8, role: Role) {
    let (weight, counted) = (list.weight as u16, if role.required { 3 } else { 0 });
    list.term.postings().for_each(|doc, posting| {
        let Some(sum) = accumulators.get_mut(doc).filter(|_| posting.in_title() || !role.in_title) else { return };
        let (best, seen) = if sum.word == word { (sum.best, sum.seen) } else { (0, 0) };
        let score = weight.wrapping_mul(posting.impact().into()).max(best);
        let new = (u8::from(posting.matches()) | u8::from(posting.in_title()) << 1) & !seen & counted;
        sum.score = sum.score.wrapping_add((score - best).into());
        (sum.best, sum.word, sum.seen) = (score, word, seen | new);
        sum.matched += new & 1;
        sum.titled += new >> 1;
        sum.topical |= role.topical;
    });
}
