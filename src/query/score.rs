//! Adds up impacts. All of it is integer arithmetic, so every platform ranks alike.

use super::parse::Scope;
use super::passage::Passage;
use super::word::Source;

/// Lifts a paper above all that merely score well: for the exact title, or the very word beside its correction.
const LEAD: u32 = 1 << 19;

/// One paper's standing.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub score: u32,
    /// The best that the current word has given it. A word counts once, however many of its lists have the paper.
    best: u16,
    /// The word that `best` and `seen` are about.
    word: u8,
    /// Bit 0: it holds that word. Bit 1: its title does.
    seen: u8,
    /// How many of the demanded words it holds, and its title holds.
    pub held: u8,
    titled: u8,
    /// It holds a word that is not a small one, or is near papers that do.
    pub topical: bool,
}

/// How a word takes part.
#[derive(Clone, Copy)]
struct Role {
    /// It is one of the words that a paper must hold to hold all.
    demanded: bool,
    topical: bool,
    in_title: bool,
}

pub struct Board<'a> {
    pub tallies: &'a mut [Tally],
    /// How many words are demanded.
    pub demanded: u8,
    /// Whether any is more than a small word.
    pub topical: bool,
    pub long: bool,
    words: u8,
    /// The keys of the words added so far. A repeated word is not added again.
    keys: Vec<(&'a str, Scope)>,
}

impl<'a> Board<'a> {
    pub fn new(tallies: &'a mut [Tally], long: bool) -> Self {
        tallies.fill(Tally::default());
        Self { tallies, demanded: 0, topical: false, words: 0, long, keys: Vec::new() }
    }

    /// Scores a passage. If it is one of several alternatives, its words are not `demanded` themselves.
    pub fn add_passage(&mut self, passage: &'a Passage, demanded: bool) {
        let in_title = passage.clause.scope == Scope::Title;
        for word in &passage.words {
            let key = (word.key.as_str(), passage.clause.scope);
            if !self.keys.contains(&key) {
                self.keys.extend(demanded.then_some(key));
                self.add(&word.sources, Role { demanded, topical: !word.small, in_title });
            }
        }
        for pair in &passage.pairs {
            self.add(pair, Role { demanded: false, topical: false, in_title });
        }
        // One word is more often a topic than a title.
        let lead = if passage.words.len() > 1 { 2 * LEAD } else { 1 << 10 };
        if let Some(title) = &passage.title {
            Source::new(title.clone(), 0).for_each_holder(false, &mut |doc| self.raise(doc, lead));
        }
    }

    /// Demands one thing more, which the marked papers hold.
    pub fn demand(&mut self, holders: &[bool]) {
        self.demanded += 1;
        for (tally, &holds) in self.tallies.iter_mut().zip(holders) {
            tally.held += u8::from(holds);
            tally.topical |= holds;
        }
    }

    fn raise(&mut self, doc: usize, by: u32) {
        if let Some(tally) = self.tallies.get_mut(doc) {
            tally.score = tally.score.saturating_add(by);
        }
    }

    fn add(&mut self, sources: &[Source], role: Role) {
        self.words = self.words.wrapping_add(1);
        self.demanded += u8::from(role.demanded);
        self.topical |= role.topical;
        for source in sources {
            add_list(self.tallies, source, self.words, role);
        }
        // Both of a word's leading lists may have one paper, which then merely leads by more.
        let long = self.long;
        for source in sources.iter().filter(|source| source.leads && !long) {
            source.for_each_holder(role.in_title, &mut |doc| self.raise(doc, LEAD));
        }
    }

    /// How many words a paper must hold to be counted.
    pub fn enough(&self) -> u8 {
        if self.long { self.demanded.min(1) } else { self.demanded }
    }

    /// A paper's final score: a third more if its title has every word.
    #[inline(always)]
    pub fn score(&self, tally: &Tally) -> u32 {
        if tally.titled == self.demanded { tally.score.saturating_add(tally.score / 3) } else { tally.score }
    }
}

/// The engine's inner loop.
#[inline(never)]
fn add_list(tallies: &mut [Tally], source: &Source, word: u8, role: Role) {
    let (weight, counted) = (source.weight as u16, if role.demanded { 3 } else { 0 });
    source.term.postings().for_each(|doc, posting| {
        let Some(tally) = tallies.get_mut(doc).filter(|_| posting.in_title() || !role.in_title) else { return };
        let (best, seen) = if tally.word == word { (tally.best, tally.seen) } else { (0, 0) };
        let score = weight.wrapping_mul(posting.impact().into()).max(best);
        let new = (u8::from(posting.holds()) | u8::from(posting.in_title()) << 1) & !seen & counted;
        tally.score = tally.score.wrapping_add((score - best).into());
        (tally.best, tally.word, tally.seen) = (score, word, seen | new);
        tally.held += new & 1;
        tally.titled += new >> 1;
        tally.topical |= role.topical;
    });
}
