//! An entry of the vocabulary table: a word that the collection lacks, and the collection's nearest words.
//!
//! The first column is `weight`, then `(share, text)` for each target, best first. The others are postings, as a term's.
//!
//! | entry | weight | targets | postings |
//! | --- | --- | --- | --- |
//! | an English word | as a term's | to name and to mark | the nearest papers |
//! | another language's word | its cost in segmenting | to look up; none if nothing is near | none |
//! | a traditional Chinese character | 0 | its simplified form | none |

use super::DocId;
use super::bytes::{Reader, Write};
use super::postings::{self, Posting};
use super::table::Entry;
use super::term::Term;

/// The share of a target that counts as much as if it had been typed.
pub const FULL_SHARE: u8 = 16;
/// In a script without spaces, no key has more characters.
pub const LONGEST_SEGMENT: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub share: u8,
    /// A word as the collection writes it most, but folded.
    pub text: String,
}

pub fn write(key: String, weight: u8, targets: &[Target], postings: &[(DocId, Posting)]) -> Entry {
    let ([docs, postings], mut first) = (postings::write(postings), vec![weight]);
    for target in targets {
        first.push(target.share);
        first.text(&target.text);
    }
    Entry { key, columns: [first, docs, postings] }
}

pub fn targets(entry: &Term) -> Vec<Target> {
    let mut reader = Reader(entry.column(0).get(1..).unwrap_or_default());
    std::iter::from_fn(|| Some(Target { share: reader.byte()?, text: reader.string()? })).collect()
}
