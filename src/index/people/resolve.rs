//! Which spellings are one person. Two are if they fit each other, and neither also fits two that do not.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::analysis::names::{self, is_initial, is_same_person, transliterate};
use crate::analysis::{DEFAULT, listed};
use crate::error::Error;

pub struct Name<'a> {
    pub text: &'a str,
    /// The lists of authors or editors that have it, by number and in order.
    lists: Vec<usize>,
    /// With the family name last: as written, and with `oe` for `ö` if that differs.
    forms: Vec<Vec<String>>,
    /// Such as "jr", which its bearer writes to be told from the same name without.
    suffix: Option<String>,
    /// The group of `[search] people` that has it, and whether that group takes no one else.
    group: Option<(usize, bool)>,
}

impl<'a> Name<'a> {
    pub fn new(text: &'a str, lists: Vec<usize>) -> Self {
        let turned = text.split_once(',').filter(|(_, given)| !names::is_suffix(&DEFAULT.letters(given)));
        let spoken = turned.map_or(text.to_string(), |(family, given)| format!("{given} {family}"));
        // "M.-Y." is one given name, where "M. Y." is two.
        let spoken = spoken.replace(".-", "-");
        let mut forms = Vec::from([&spoken, &transliterate(&spoken)].map(|name| names::parts(&DEFAULT, name, false)));
        forms.dedup();
        let suffix = DEFAULT.tokens(&spoken).words().skip(1).find(|word| names::is_suffix(word)).map(String::from);
        Self { text, lists, forms, suffix, group: None }
    }

    pub fn in_group(self, group: usize, is_closed: bool) -> Self {
        Self { group: Some((group, is_closed)), ..self }
    }

    pub fn is_grouped(&self) -> bool {
        self.group.is_some()
    }

    pub fn is_signed(&self) -> bool {
        !self.lists.is_empty()
    }

    pub fn family(&self) -> String {
        self.forms[0].last().cloned().unwrap_or_default()
    }

    /// Greatest for the spelling to show: the commonest that has a given name, and then the fullest.
    pub fn merit(&self) -> impl Ord + use<'a> {
        let has_given_name = self.forms[0].first().is_some_and(|first| !is_initial(first));
        (has_given_name, self.text.contains(char::is_lowercase), self.lists.len(), self.text.len(), Reverse(self.text))
    }

    /// Equal for spellings that differ only in case, accents, full stops and hyphens.
    fn key(&self) -> String {
        let Some((family, given)) = self.forms[0].split_last() else { return self.text.to_string() };
        // "J. O. Lee" is not Jo Lee.
        let part = |part: &String| if is_initial(part) { part.replace(' ', ".") + "." } else { part.replace(' ', "") };
        format!("{} {family} {}", given.iter().map(part).collect::<String>(), self.suffix.as_deref().unwrap_or(""))
    }

    /// Names that fit have one of these in common: the family name's last word, and the first initial.
    fn blocks(&self) -> impl Iterator<Item = (&str, char)> {
        self.forms.iter().filter_map(|parts| match &parts[..] {
            [first, .., family] => listed(family).last().zip(first.chars().next()),
            _ => None,
        })
    }

    fn fits(&self, other: &Self) -> bool {
        let are_coauthors = || self.lists.iter().any(|list| other.lists.binary_search(list).is_ok());
        let fit =
            |one: &[String], other: &[String]| may_fit(one, other) && may_fit(other, one) && is_same_person(one, other);
        self.forms.iter().any(|one| other.forms.iter().any(|other| fit(one, other)))
            && self.suffix == other.suffix
            && !are_coauthors()
    }
}

/// What a search forgives and a merger must not: "M.-Y." is not Marit.
fn may_fit(one: &[String], other: &[String]) -> bool {
    let ([first, ..], [other_given @ .., _]) = (one, other) else { return false };
    if !is_initial(first) {
        // Most of a common family's names part here, cheaply.
        return other_given.first().is_some_and(|other| is_initial(other) || other.get(..2) == first.get(..2));
    }
    let mut letters = other_given.iter().flat_map(|part| part.chars());
    matches!(other_given, [only] if only.chars().count() == 1)
        || first.chars().filter(|&c| c != ' ').all(|initial| letters.any(|letter| letter == initial))
}

/// Disjoint sets of names, each known by its first.
struct Sets(Vec<usize>);

impl Sets {
    fn find(&self, mut name: usize) -> usize {
        while self.0[name] != name {
            name = self.0[name];
        }
        name
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other);
    }
}

/// For each name a number, which is the same for those of one person.
pub fn persons(names: &[Name]) -> Result<Vec<usize>, Error> {
    let keys: Vec<String> = names.par_iter().map(Name::key).collect();
    let mut sets = Sets((0..names.len()).collect());
    // The owner may tell apart two spellings that differ only in an accent, so their very letters come first.
    let (mut by_text, mut by_key, mut by_group) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for (at, name) in names.iter().enumerate() {
        let Some((group, _)) = name.group else { continue };
        if names[*by_text.entry(name.text).or_insert(at)].group != name.group {
            return Err(Error::Invalid(format!(
                "[search] people has {:?} in two groups; a name is one person's",
                name.text
            )));
        }
        by_key.entry(&keys[at]).or_insert(at);
        sets.join(at, *by_group.entry(group).or_insert(at));
    }
    for (at, name) in names.iter().enumerate() {
        sets.join(at, by_text.get(name.text).copied().unwrap_or_else(|| *by_key.entry(&keys[at]).or_insert(at)));
    }
    let groups: BTreeMap<usize, (usize, bool)> =
        names.iter().enumerate().filter_map(|(at, name)| Some((sets.find(at), name.group?))).collect();

    let mut blocks: BTreeMap<(&str, char), BTreeMap<usize, Vec<&Name>>> = BTreeMap::new();
    for (at, name) in names.iter().enumerate() {
        name.blocks().for_each(|block| blocks.entry(block).or_default().entry(sets.find(at)).or_default().push(name));
    }
    let fitting = |(_, block): (_, &BTreeMap<usize, Vec<&Name>>)| {
        let mut pairs = Vec::new();
        for (&one, own) in block {
            for (&other, theirs) in block.range(..one) {
                let are_apart = groups.contains_key(&one) && groups.contains_key(&other);
                if own.iter().all(|name| theirs.iter().all(|their| name.fits(their))) && !are_apart {
                    pairs.extend([(one, other), (other, one)]);
                }
            }
        }
        pairs
    };
    let mut fits: Vec<(usize, usize)> = blocks.par_iter().flat_map_iter(fitting).collect();
    fits.sort_unstable();
    fits.dedup();

    let is_clear = |others: &&[(usize, usize)]| {
        let agree =
            |&(_, one): &_| others.iter().all(|&(_, other)| one == other || fits.binary_search(&(one, other)).is_ok());
        others.iter().all(agree) && groups.get(&others[0].0).is_none_or(|&(_, is_closed)| !is_closed)
    };
    let clear: Vec<usize> =
        fits.chunk_by(|one, other| one.0 == other.0).filter(is_clear).map(|others| others[0].0).collect();
    for &(one, other) in
        fits.iter().filter(|pair| [pair.0, pair.1].iter().all(|name| clear.binary_search(name).is_ok()))
    {
        sets.join(one, other);
    }
    Ok((0..names.len()).map(|name| sets.find(name)).collect())
}
