//! Finds the authors whom a clause names.

use super::clause::ResolvedClause;
use super::lex::Scope;
use super::lists::WeightedList;
use crate::analysis::find;
use crate::analysis::names::{self, is_initial, is_same_person, transliterate};
use crate::engine::deferred::Extras;
use crate::engine::store::Store;
use crate::format::part::Kind;
use crate::format::term::{Note, Term};

/// No name has more parts.
const MOST_PARTS: usize = 5;

/// If the clause is a person's name, that person's papers hold all its words and come first.
pub fn resolve(store: &mut Store, clause: &mut ResolvedClause) {
    let [first, .., last] = &clause.words[..] else { return };
    let is_name = match clause.parsed.scope {
        Scope::Author => true,
        // A letter that has only just been typed is no initial yet.
        Scope::Anywhere => {
            let mut ends = [first, last].into_iter();
            (first.is_name || last.is_name)
                && ends.all(|word| word.is_name || (word.text.len() <= 2 && !word.is_prefix))
        }
        _ => false,
    };
    if is_name
        && clause.words.len() <= 2 * MOST_PARTS
        && let Ok(code) = store.code::<Extras>()
    {
        code.run(|| add_people(store, clause));
    }
}

fn add_people(store: &mut Store, clause: &mut ResolvedClause) {
    clause.people = named(store, &clause.written);
    for word in &mut clause.words {
        word.lists.extend(
            clause.people.iter().map(|person| WeightedList { leads: true, ..WeightedList::new(person.clone(), 0) }),
        );
    }
}

/// The name under which the person is filed, if `name` can mean one and no other.
pub fn only_one(store: &mut Store, name: &str) -> Option<String> {
    let people = named(store, name);
    let first = people.first()?.written();
    people.iter().all(|person| person.written() == first).then(|| first.concat())
}

/// The name table's entries for the people that `name` can mean, in the first order of its parts that names anyone.
fn named(store: &mut Store, name: &str) -> Vec<Term> {
    let (analyser, mut people) = (store.head.analyser.clone(), Vec::new());
    let authors = store.head.columns.iter().position(|column| column == "authors");
    let family_first = find(name, ",").map_or(0, |comma| names::parts(&analyser, &name[..comma], false).len());
    for capitals_are_initials in [false, true] {
        let spellings =
            [name.to_string(), transliterate(name)].map(|name| names::parts(&analyser, &name, capitals_are_initials));
        let (count, before) = (spellings[0].len(), people.len());
        for turn in (0..count).filter(|_| count <= MOST_PARTS) {
            let is_settled = people.len() > before;
            for parts in &spellings {
                let (family, given) = parts.split_at((family_first + turn) % parts.len().max(1));
                let parts = [given, family].concat();
                let [first, .., family] = &parts[..] else { continue };
                if is_initial(family) || is_settled {
                    continue;
                }
                let prefix = [family, " ", &first[..first.ceil_char_boundary(1)]].concat();
                for entry in store.starting_with(Kind::Names, &prefix) {
                    // That Ann Lee also signs "A. Lee" does not make her Adam Lee.
                    let has = |note| {
                        let is_same = |name: &str| {
                            let own = names::parts(&analyser, name, false);
                            is_same_person(&parts, &own)
                                && (note == Note::Written || !is_initial(&own[0]) || own == parts)
                        };
                        entry.notes(note).iter().any(|name| is_same(name) || is_same(&transliterate(name)))
                    };
                    if Some(entry.weight() as usize) == authors && (has(Note::Written) || has(Note::OtherForm)) {
                        people.push(entry);
                    }
                }
            }
        }
    }
    people
}
