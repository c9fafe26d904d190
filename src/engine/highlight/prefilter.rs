//! Passes over the stretches of a text where no word of the query can be. Tokenising ten whole abstracts would take
//! longer than all the rest of a search.

use std::ops::Range;

/// The first two letters of what is looked for.
pub struct Prefilter {
    /// For each first byte, in either case, a bit for each second letter.
    seconds: [u32; 256],
    /// How many words a match can span.
    reach: usize,
}

impl Prefilter {
    pub fn new() -> Self {
        // Anything but ASCII may fold to anything.
        Self { seconds: std::array::from_fn(|byte| if byte < 0x80 { 0 } else { u32::MAX }), reach: 2 }
    }

    /// Lets through a folded word, or terms between spaces.
    pub fn add(&mut self, text: &[u8]) {
        let Some(first) = text.first() else { return };
        let seconds = text.get(1).map_or(u32::MAX, |second| 1 << (second % 32));
        self.seconds[usize::from(*first)] |= seconds;
        self.seconds[usize::from(first.to_ascii_uppercase())] |= seconds;
        self.reach = self.reach.max(1 + text.iter().filter(|&&byte| byte == b' ').count());
    }

    /// The stretches that may hold a match, each from a space to a space.
    #[inline(never)]
    #[cfg_attr(optimize_attribute, optimize(speed))]
    pub fn stretches(&self, text: &[u8]) -> Vec<Range<usize>> {
        let is_letter = |byte: u8| (byte | 32).wrapping_sub(b'a') < 26;
        let (mut stretches, mut before) = (Vec::<Range<usize>>::new(), b' ');
        for (at, &byte) in text.iter().enumerate() {
            let within_word = is_letter(std::mem::replace(&mut before, byte)) & is_letter(byte);
            let seconds = self.seconds[usize::from(byte)] & u32::from(within_word).wrapping_sub(1);
            if seconds == 0 || text.get(at + 1).is_some_and(|&next| is_letter(next) && seconds >> (next % 32) & 1 == 0)
            {
                continue;
            }
            let covered = stretches.last().map_or(0, |last| last.end);
            // Text without spaces is one stretch, which need not be measured again at every byte.
            if byte >= 0x80 && covered > at + 64 || covered == text.len() {
                continue;
            }
            let mut spaces = (at + 1..text.len()).filter(|&at| text[at] <= b' ' && text[at - 1] > b' ');
            let end = spaces.nth(self.reach - 1).unwrap_or(text.len());
            let start = (covered..at).rev().find(|&at| text[at] <= b' ').unwrap_or(covered);
            match stretches.last_mut() {
                Some(last) if start == covered => last.end = end.max(covered),
                _ => stretches.push(start..end),
            }
        }
        stretches
    }
}
