//! One word of a query, and the lists of the index that stand for it: its term and its completions.

use std::ops::Range;

use super::lex::Scope;
use super::lists::{WeightedList, completions, fetch, weigh};
use crate::analysis::inflection::{root, singular};
use crate::analysis::{Link, is_acronym};
use crate::engine::store::Store;
use crate::format::forms::FormSet;
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::term::{Note, Term};

/// When a word is taken as the beginning of longer ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Complete {
    Never,
    IfUnknown,
    Always,
}

pub struct Word {
    /// Folded, and corrected if need be.
    pub text: String,
    pub link: Link,
    /// Where it stands in its clause.
    pub span: Range<usize>,
    pub stop: bool,
    /// A paper need not hold it to hold all.
    pub optional: bool,
    /// How often it counts. In prose, a word's first occurrence counts for all, and a stop word not at all.
    pub count: u32,
    /// The key of its term.
    pub key: String,
    /// The collection has it in some inflection, and some author has it in their name.
    pub is_known: bool,
    pub is_name: bool,
    pub complete: Complete,
    /// Whether `lists` include the words that begin with it.
    pub is_prefix: bool,
    /// A paper's score for the word is its best in any of these.
    pub lists: Vec<WeightedList>,
    /// How many of them, from the first, are of words that it is or begins, and not of synonyms or compounds.
    pub own_lists: usize,
    /// If it must stand right after the word before it: the lists of the papers where it does. Where there are none,
    /// only positions can tell.
    pub beside: Option<Vec<WeightedList>>,
    /// The term of what was probably meant, where the word is known but very rare.
    pub alternative: Option<String>,
}

impl Word {
    pub fn new(store: &Store, scope: Scope, text: String, link: Link) -> Self {
        let analyser = &store.head.analyser;
        let key = match scope {
            Scope::Author => [keys::AUTHOR, &text].concat(),
            Scope::Keyword => [keys::KEYWORD, &analyser.term(&text)].concat(),
            _ => analyser.term(&text),
        };
        let stop = scope != Scope::Author && analyser.is_stop_word(&text);
        Self {
            text,
            link,
            span: 0..0,
            stop,
            optional: false,
            count: 1,
            key,
            is_known: false,
            is_name: false,
            complete: Complete::Never,
            is_prefix: false,
            lists: Vec::new(),
            own_lists: 0,
            beside: None,
            alternative: None,
        }
    }

    pub fn weight(&self) -> u32 {
        self.lists.iter().map(|list| list.weight).max().unwrap_or(0)
    }

    /// A word of titles and abstracts, looked up.
    pub fn of(store: &mut Store, text: &str, complete: Complete) -> Self {
        let mut word = Self::new(store, Scope::Anywhere, text.to_string(), Link::Spaced);
        word.complete = complete;
        word.look_up(store);
        word
    }

    /// Whether any paper can hold it. If not, its lists have only other words of its stem.
    pub fn is_held(&self) -> bool {
        self.lists.iter().any(|list| list.holding != 0)
    }

    /// Its own term, if the collection has that.
    pub fn term(&self) -> Option<&Term> {
        self.lists.iter().map(|list| &list.term).find(|term| term.whole_key() == self.key)
    }

    /// Whether the clause has it in the capitals of an acronym, as some paper does.
    pub fn is_acronym(&self, clause: &str) -> bool {
        clause.get(self.span.clone()).is_some_and(is_acronym)
            && self.term().is_some_and(|term| term.notes(Note::Acronym).contains(&self.text))
    }

    /// Finds the word's own term and its completions.
    pub fn look_up(&mut self, store: &mut Store) {
        let fetched = fetch(store, Kind::Words, &self.key);
        let (is_pending, exact, inflects) =
            (fetched.is_err(), fetched.unwrap_or_default(), store.head.analyser.inflects());
        let namespace = self.key.get(..1).filter(|&first| first < " ").unwrap_or_default();
        let typed = [namespace, &self.text].concat();
        let is_written = exact.as_ref().is_some_and(|term| !inflects || term.written().contains(&typed));
        let mut own = [0; 2];
        // "aimed" may be of "aime", as "computed" is of "compute", unless papers also write the bare "aim".
        let is_other_word =
            |term: &Term| typed.strip_suffix('e').is_some_and(|bare| term.written().iter().any(|word| word == bare));
        for looseness in 0..4 {
            if let (Some(term), true, 0) = (&exact, inflects, own[0])
                && (looseness < 2 || !is_other_word(term))
            {
                own = forms(term, &|word| {
                    is_near(&self.text, word.get(namespace.len()..).unwrap_or_default(), looseness)
                });
            }
        }
        self.is_known = is_written || own[0] != 0;
        self.is_name = exact.as_ref().is_some_and(|term| !term.notes(Note::Name).is_empty());
        self.is_prefix =
            self.complete == Complete::Always || (self.complete == Complete::IfUnknown && !is_written && !is_pending);
        let longer = if self.is_prefix { completions(store, &typed) } else { Vec::new() };
        self.lists = weigh(exact, longer);
        self.own_lists = self.lists.len();
        // The ready list of a wide prefix is attached, and has no words.
        for list in self.lists.iter_mut().filter(|list| inflects && !keys::is_attached(list.term.whole_key())) {
            let begun = if self.is_prefix { forms(&list.term, &|word| word.starts_with(&typed)) } else { [0; 2] };
            if list.term.key() == self.key {
                (list.typed, list.holding) = (if is_written { own[0] } else { own[0] | begun[0] }, own[1] | begun[1]);
            } else {
                // Every paper has the venue, and "icl" is not on its way to "ICLR" for a reader who has found a word.
                (list.typed, list.holding, list.in_facets) = (begun[1], begun[1], !is_written);
            }
        }
    }
}

/// Whether a typed word is a written one of its stem, by ever looser tests. Among "aim", "aimed" and "AIME", the nearest
/// is what "aims" or "aiming" means.
fn is_near(typed: &str, written: &str, looseness: u8) -> bool {
    match looseness {
        0 => typed == written,
        1 => singular(typed) == singular(written),
        2 if !written.ends_with("ed") && !written.ends_with("ing") => false,
        _ => root(typed) == root(written),
    }
}

/// The forms of the term's words that pass the test, and all forms of their lexemes.
fn forms(term: &Term, test: &dyn Fn(&str) -> bool) -> [FormSet; 2] {
    let (forms, mut sets) = (term.forms(), [0; 2]);
    for (at, word) in term.written().iter().enumerate() {
        if test(word) {
            let inflection = forms.inflection(at);
            sets = [sets[0] | 1 << inflection.form, sets[1] | forms.of_lexeme(inflection.lexeme)];
        }
    }
    sets
}
