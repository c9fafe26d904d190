//! A DEFLATE decoder (RFC 1951) for whole blocks of known length. `miniz_oxide` streams, and adds 4 kB to the module.
//!
//! A code is one table, indexed by as many bits as its longest symbol has.

/// The order in which a block gives the lengths of the code that its other lengths are written in.
const LENGTH_ORDER: [u8; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const END_OF_BLOCK: usize = 256;

struct Bits {
    /// With three bytes of padding, so that four can be read anywhere.
    bytes: Vec<u8>,
    at: usize,
}

impl Bits {
    /// The next 25 bits or more, lowest first.
    #[inline(always)]
    fn peek(&self) -> Option<usize> {
        Some((u32::from_le_bytes(*self.bytes.get(self.at / 8..)?.first_chunk()?) >> (self.at % 8)) as usize)
    }

    fn take(&mut self, count: usize) -> Option<usize> {
        let bits = self.peek()? & ((1 << count) - 1);
        self.at += count;
        Some(bits)
    }

    #[inline(always)]
    fn symbol(&mut self, code: &[u16]) -> Option<usize> {
        let entry = usize::from(*code.get(self.peek()? & code.len().wrapping_sub(1))?);
        self.at += entry % 16;
        (entry != 0).then_some(entry / 16)
    }

    /// A match's length or distance, less the least. Each `2^step` symbols, one more bit follows them.
    fn extended(&mut self, symbol: usize, step: usize) -> Option<usize> {
        let Some(extra) = (symbol >> step).checked_sub(1) else { return Some(symbol) };
        Some((((1 << step) | (symbol % (1 << step))) << extra) + self.take(extra)?)
    }
}

/// The canonical Huffman code with these lengths, as `symbol * 16 + length` for each run of bits.
#[cfg_attr(optimize_attribute, optimize(speed))]
fn code(lengths: &[u8]) -> Vec<u16> {
    let longest = lengths.iter().copied().fold(1, u8::max);
    let (mut table, mut next) = (vec![0; 1 << longest], 0u32);
    for length in 1..=longest {
        for (symbol, _) in lengths.iter().enumerate().filter(|(_, own)| **own == length) {
            let mut at = (next.reverse_bits() >> (32 - length)) as usize;
            while let Some(entry) = table.get_mut(at) {
                *entry = symbol as u16 * 16 + u16::from(length);
                at += 1 << length;
            }
            next += 1;
        }
        next *= 2;
    }
    table
}

/// The code lengths of a block with codes of its own, and how many of them are for literals and lengths.
fn dynamic_lengths(bits: &mut Bits) -> Option<(Vec<u8>, usize)> {
    let (literals, distances, given) = (bits.take(5)? + 257, bits.take(5)? + 1, bits.take(4)? + 4);
    let (mut own, mut lengths) = ([0; 19], Vec::new());
    for &symbol in LENGTH_ORDER.get(..given)? {
        own[usize::from(symbol)] = bits.take(3)? as u8;
    }
    let own = code(&own);
    while lengths.len() < literals + distances {
        let (length, repeats) = match bits.symbol(&own)? {
            16 => (*lengths.last()?, 3 + bits.take(2)?),
            17 => (0, 3 + bits.take(3)?),
            18 => (0, 11 + bits.take(7)?),
            length => (length as u8, 1),
        };
        lengths.resize(lengths.len() + repeats, length);
    }
    Some((lengths, literals))
}

/// The `length` bytes that `stream` stands for, if it does. Matches may reach back into `dictionary`.
#[cfg_attr(optimize_attribute, optimize(speed))]
pub fn inflate(stream: &[u8], dictionary: &[u8], length: usize) -> Option<Vec<u8>> {
    let (mut bits, mut out, mut end) = (Bits { bytes: [stream, &[0; 3]].concat(), at: 0 }, vec![0; length], 0);
    loop {
        let (is_last, kind) = (bits.take(1)? == 1, bits.take(2)?);
        if kind == 0 {
            bits.at = bits.at.next_multiple_of(8);
            let (stored, _complement) = (bits.take(16)?, bits.take(16)?);
            out.get_mut(end..end + stored)?.copy_from_slice(stream.get(bits.at / 8..bits.at / 8 + stored)?);
            (end, bits.at) = (end + stored, bits.at + 8 * stored);
        } else {
            let (lengths, split) = match kind {
                1 => ([&[8; 144][..], &[9; 112], &[7; 24], &[8; 8], &[5; 30]].concat(), 288),
                2 => dynamic_lengths(&mut bits)?,
                _ => return None,
            };
            let (literals, distances) = (code(lengths.get(..split)?), code(lengths.get(split..)?));
            loop {
                let symbol = bits.symbol(&literals)?;
                if symbol < END_OF_BLOCK {
                    *out.get_mut(end)? = symbol as u8;
                    end += 1;
                    continue;
                }
                let count = match symbol {
                    END_OF_BLOCK => break,
                    285 => 258,
                    _ => 3 + bits.extended(symbol - 257, 2)?,
                };
                let symbol = bits.symbol(&distances).filter(|&symbol| symbol < 30)?;
                let distance = 1 + bits.extended(symbol, 1)?;
                for _ in 0..count {
                    let earlier = *match end.checked_sub(distance) {
                        Some(from) => out.get(from),
                        None => dictionary.get((dictionary.len() + end).wrapping_sub(distance)),
                    }?;
                    *out.get_mut(end)? = earlier;
                    end += 1;
                }
            }
        }
        if is_last {
            return (end == length).then_some(out);
        }
    }
}
