//! Damerau-Levenshtein distance (optimal string alignment) over a sorted word list. Words that share a prefix share the
//! rows of the table, and a prefix that is already too far away is passed over with all its words.

use super::is_alphabetic;

/// How many edits a word of this many letters may be from what was meant.
pub fn edits_allowed(letters: usize) -> u8 {
    u8::from(letters >= 5) + u8::from(letters >= 9)
}

/// Longer words are names or noise.
const LONGEST: usize = 31;

/// Edit distance, with transpositions, from the typed word to a candidate that changes at its end.
pub struct Distance {
    typed: Vec<char>,
    allowed: u8,
    letters: Vec<char>,
    /// One for each beginning of the candidate, with the least distance of the typed word to any beginning so far.
    rows: Vec<([u8; LONGEST + 1], u8)>,
    /// The candidate's length in bytes when it became hopeless.
    bytes: usize,
}

impl Distance {
    pub fn from(word: &str) -> Option<Self> {
        let typed: Vec<char> = word.chars().collect();
        let allowed = edits_allowed(typed.len());
        let rows = vec![(std::array::from_fn(|at| at as u8), u8::MAX)];
        (allowed > 0 && typed.len() <= LONGEST && is_alphabetic(word)).then_some(Self {
            typed,
            allowed,
            letters: Vec::new(),
            rows,
            bytes: 0,
        })
    }

    fn last(&self) -> &([u8; LONGEST + 1], u8) {
        &self.rows[self.letters.len()]
    }

    fn is_hopeless(&self) -> bool {
        self.last().0[..=self.typed.len()].iter().all(|&edits| edits > self.allowed)
    }

    /// Keeps `shared` bytes of the candidate and adds `added`, as far as there is hope.
    #[cfg_attr(optimize_attribute, optimize(speed))]
    pub fn change(&mut self, shared: usize, added: &str) {
        if shared > self.bytes {
            return;
        }
        while self.bytes > shared {
            self.bytes -= self.letters.pop().map_or(self.bytes, char::len_utf8);
        }
        self.rows.truncate(self.letters.len() + 1);
        for letter in added.chars() {
            if self.is_hopeless() {
                return;
            }
            let (above, nearest) = *self.last();
            let mut row = [above[0] + 1; LONGEST + 1];
            for (at, &typed) in self.typed.iter().enumerate() {
                row[at + 1] = (above[at] + u8::from(typed != letter)).min(above[at + 1] + 1).min(row[at] + 1);
                if at > 0 && self.typed[at - 1] == letter && self.letters.last() == Some(&typed) {
                    row[at + 1] = row[at + 1].min(self.rows[self.letters.len() - 1].0[at - 1] + 1);
                }
            }
            self.rows.push((row, nearest.min(row[self.typed.len()])));
            self.letters.push(letter);
            self.bytes += letter.len_utf8();
        }
    }

    /// How far the candidate is, in half edits: being only the beginning of it counts as half of one.
    pub fn half_edits(&self, is_prefix: bool) -> Option<u8> {
        let &(row, nearest) = self.last();
        let whole = row[self.typed.len()];
        let edits = if is_prefix { nearest } else { whole };
        (edits <= self.allowed).then(|| 2 * edits + u8::from(whole > edits))
    }
}

/// Whether `typed` is within its allowed edits of `word`, or of a beginning of it.
pub fn is_near(typed: &str, word: &str, is_prefix: bool) -> bool {
    Distance::from(typed).is_some_and(|mut distance| {
        distance.change(0, word);
        distance.half_edits(is_prefix).is_some()
    })
}
