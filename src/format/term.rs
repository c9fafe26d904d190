//! An entry of the word, pair or prefix table: a term's weight, notes and postings.
//!
//! The first column is `weight`, then `(kind, text front-coded on the key)` for each note.

use std::sync::Arc;

use super::bytes::{Reader, Write};
use super::forms::Forms;
use super::postings::{self, Posting, Postings};
use super::table::{Entry, Shard};
use super::{DocId, keys};

/// What a note says about its term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A word that is filed under this term. A term without such notes is written as its key.
    Written,
    /// The key is only a word; its term, in another shard, is this.
    AliasOf,
    /// An acronym's other form, a synonym or a compound that has the term, as terms between spaces. Of a person,
    /// another spelling of the name.
    OtherForm,
    /// A far more frequent word, of which this term may be a misspelling.
    Alternative,
    /// Some author has this term in their name. The text is empty.
    Name,
    /// Some paper writes this word as an acronym, and other words begin with it.
    Acronym,
    /// Papers mostly write this word with a capital, and other words begin with it.
    ProperName,
}

pub fn write(key: String, weight: u8, notes: &[(Note, String)], postings: &[(DocId, Posting)]) -> Entry {
    let [docs, postings] = postings::write(postings);
    let mut entry = Entry { key, columns: [vec![weight], docs, postings] };
    notes.iter().for_each(|(note, text)| add_note(&mut entry, *note, text));
    entry
}

pub fn add_note(entry: &mut Entry, note: Note, text: &str) {
    entry.columns[0].push(note as u8);
    entry.columns[0].text_after(keys::term_of(&entry.key), text);
}

/// An entry of a loaded shard.
#[derive(Clone)]
pub struct Term {
    pub shard: Arc<Shard>,
    pub entry: usize,
}

impl Term {
    pub fn starting_with(shard: Arc<Shard>, prefix: &str) -> impl Iterator<Item = Self> {
        let entries = (shard.lower_bound(prefix)..shard.len()).map(move |entry| Self { shard: shard.clone(), entry });
        entries.take_while(move |term| term.whole_key().starts_with(prefix))
    }

    pub fn whole_key(&self) -> &str {
        self.shard.key(self.entry)
    }

    /// Its own key, or that of the term to which it is attached.
    pub fn key(&self) -> &str {
        keys::term_of(self.whole_key())
    }

    pub fn column(&self, column: usize) -> &[u8] {
        self.shard.column(self.entry, column)
    }

    /// What one step of impact is worth: the term's rarity, and how topical it is.
    pub fn weight(&self) -> u32 {
        self.column(0).first().map_or(0, |&weight| weight.into())
    }

    pub fn postings(&self) -> Postings<'_> {
        Postings { docs: self.column(1), postings: self.column(2) }
    }

    pub fn forms(&self) -> Forms<'_> {
        let next = self.entry + 1;
        let has_forms =
            next < self.shard.len() && self.shard.key(next).strip_prefix(self.whole_key()) == Some(keys::FORMS);
        Forms::read(if has_forms { self.shard.column(next, 0) } else { &[] })
    }

    /// How many papers hold the term.
    #[cfg_attr(optimize_attribute, optimize(speed))]
    pub fn doc_freq(&self) -> u32 {
        self.column(2).iter().map(|&posting| u32::from(posting & 1)).sum()
    }

    pub fn notes(&self, kind: Note) -> Vec<String> {
        let mut reader = Reader(self.column(0).get(1..).unwrap_or_default());
        let mut notes = Vec::new();
        while let (Some(note), Some(text)) = (reader.byte(), reader.text_after(self.key())) {
            if note == kind as u8 {
                notes.push(text);
            }
        }
        notes
    }

    /// The words that are filed under this term.
    pub fn written(&self) -> Vec<String> {
        let mut words = self.notes(Note::Written);
        if words.is_empty() {
            words.push(self.key().to_string());
        }
        words
    }
}
