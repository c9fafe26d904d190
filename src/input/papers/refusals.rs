//! A no for a paper in one table holds for that paper in all.

use super::Draft;
use super::ids::normal_words;
use crate::input::column::Column;
use crate::input::policy::RowRule;
use crate::input::report::{FileReport, UNDECIDED};
use crate::input::table::{Place, Table};
use crate::input::values::lists;
use crate::input::words::counted;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// A column whose values may number a table's rows.
struct Key {
    /// The index of the table in the report.
    table: usize,
    name: String,
    values: Vec<(Place, String)>,
}

#[derive(Default)]
pub struct Refusals {
    /// The rows that a column holds back, each with its rule and its table's name.
    held: Vec<(Draft, RowRule, String)>,
    keys: Vec<Key>,
    /// The keys of each table that has decisions and no titles, and the verdict on each of its rows.
    untitled: Vec<(Vec<Key>, Vec<Option<RowRule>>)>,
}

fn keys_of(table: &Table, columns: &[Column], index: usize) -> Vec<Key> {
    let key = |column: &Column| {
        let values = table.records.iter().map(|record| {
            let value = record
                .values
                .get(column.name)
                .filter(|it| it.is_number() || it.as_str().is_some_and(|it| it.len() < 40))?;
            Some((record.place, lists::text(value.clone()).trim().to_lowercase()))
        });
        Some(Key { table: index, name: column.key.clone(), values: values.collect::<Option<_>>()? })
    };
    columns.iter().take(3).filter_map(key).collect()
}

/// What another record of the same paper may share. Unlike a merge, this errs towards finding it.
fn marks(draft: &Draft) -> impl Iterator<Item = String> {
    let paper = &draft.paper;
    // Two lists may number their papers alike, so an id counts only with two long words of the title.
    let long: Vec<_> = normal_words(&paper.title).filter(|word| word.len() > 3 && !paper.id.is_empty()).collect();
    let numbered = Vec::from_iter(long.windows(2).map(|pair| format!("{} {}", paper.id, pair.join(" "))));
    let whole = [
        normal_words(&paper.title).collect(),
        if paper.abstract_text.len() > 200 {
            normal_words(&paper.abstract_text).take(30).collect()
        } else {
            String::new()
        },
    ];
    let works = draft.works.iter().map(|work| work.id().to_owned());
    whole.into_iter().chain(works).filter(|mark| !mark.is_empty()).chain(numbered)
}

impl Refusals {
    pub fn add_table(&mut self, table: &Table, columns: &[Column], index: usize) {
        self.keys.extend(keys_of(table, columns, index));
    }

    pub fn add_untitled(&mut self, table: &Table, columns: &[Column], index: usize, held: Vec<Option<RowRule>>) {
        let keys = keys_of(table, columns, index);
        self.untitled.extend((!keys.is_empty()).then_some((keys, held)));
    }

    pub fn has_untitled(&self, index: usize) -> bool {
        self.untitled.iter().any(|(keys, _)| keys[0].table == index)
    }

    pub fn extend(&mut self, other: Self) {
        self.held.extend(other.held);
        self.keys.extend(other.keys);
        self.untitled.extend(other.untitled);
    }

    pub fn add_row(&mut self, draft: Draft, rule: RowRule, file: &str) {
        self.held.push((draft, rule, file.to_owned()));
    }

    /// Takes out the drafts that another table holds back. Returns the tables without titles that fit another.
    pub fn apply(&self, drafts: &mut Vec<Draft>, files: &mut [FileReport]) -> Vec<usize> {
        let (mut by_place, mut joined) = (FxHashMap::default(), Vec::new());
        for (keys, held) in &self.untitled {
            let joins = self.joins(keys);
            joined.extend((!joins.is_empty()).then_some(keys[0].table));
            for (own, other) in joins {
                let verdicts: FxHashMap<_, _> = own.values.iter().map(|(_, value)| value).zip(held).collect();
                let decides = files[own.table].is_decided;
                for (place, value) in &other.values {
                    let rule =
                        verdicts.get(value).map_or(decides.then_some(RowRule::NotAccepted), |&rule| rule.clone());
                    by_place.extend(rule.map(|rule| ((other.table, *place), (rule, files[own.table].name.clone()))));
                }
                files[other.table].is_undecided &= !decides;
            }
        }
        let mut by_mark = FxHashMap::<_, Vec<_>>::default();
        self.held.iter().for_each(|row| marks(&row.0).for_each(|mark| by_mark.entry(mark).or_default().push(row)));
        let mut counts = BTreeMap::<_, usize>::new();
        drafts.retain(|draft| {
            let own = &mut files[draft.file];
            let others = (!by_mark.is_empty()).then(|| marks(draft)).into_iter().flatten();
            let mut others = others.filter_map(|mark| by_mark.get(&mark)).flatten();
            // In one table each row has its own decision, unless both have one id. A yes outweighs "undecided".
            let found = others.find(|(other, rule, _)| {
                let is_repeat = !draft.paper.id.is_empty() && draft.paper.id == other.paper.id;
                (other.file != draft.file || is_repeat) && (rule.is_a_no() || !own.is_decided)
            });
            let found = found.map(|(_, rule, file)| (rule, file));
            let by_key = by_place.get(&(draft.file, draft.place)).map(|(rule, file)| (rule, file));
            let Some((rule, file)) = found.or(by_key) else { return true };
            own.skip(draft.place, &draft.paper.title, rule.clone());
            own.papers -= 1;
            *counts.entry((draft.file, file)).or_default() += 1;
            false
        });
        for ((index, other), count) in counts {
            files[index].notes.push(format!("held back {} for what {other} says of them", counted(count, "paper")));
        }
        files.iter_mut().filter(|file| file.is_undecided).for_each(|file| file.notes.push(UNDECIDED.into()));
        joined
    }

    /// For each table of papers, the key that it shares: one of the same name, or else the first of each.
    fn joins<'a>(&'a self, keys: &'a [Key]) -> Vec<(&'a Key, &'a Key)> {
        let distinct = |key: &'a Key| {
            Some(FxHashSet::from_iter(key.values.iter().map(|(_, value)| value)))
                .filter(|set| set.len() == key.values.len())
        };
        let fits = |&(own, other): &(&'a Key, &'a Key)| {
            distinct(own).zip(distinct(other)).is_some_and(|(own, other)| !own.is_disjoint(&other))
        };
        let join = |others: &'a [Key]| {
            let pairs = keys.iter().flat_map(|own| others.iter().map(move |other| (own, other)));
            pairs.filter(|(own, other)| own.name == other.name).chain([(&keys[0], &others[0])]).find(fits)
        };
        self.keys.chunk_by(|one, other| one.table == other.table).filter_map(join).collect()
    }
}
