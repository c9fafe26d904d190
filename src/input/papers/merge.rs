//! Deduplication, by blocking and pairwise matching. In doubt records stay apart, since a merge loses text.

use super::ids::{normal_words, opening};
use super::{Draft, reference};
use crate::input::dialects::each;
use crate::input::programme::{self, Part, Slot, meaning};
use crate::input::report::Report;
use crate::input::values::links::Work;
use crate::input::words::counted;
use crate::paper::Paper;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::Value;
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::mem::discriminant;

/// A record is compared with this many papers for each key, so a thousand "Editorial"s cost no million comparisons.
const CANDIDATES: usize = 8;

/// The papers in the order of their first records. The first record's values win, and later ones fill its gaps.
pub fn merge(drafts: Vec<Draft>, report: &mut Report) -> Vec<Draft> {
    let keys: Vec<_> = drafts.par_iter().map(blocking_keys).collect();
    let mut papers = Vec::<Draft>::with_capacity(drafts.len());
    let mut blocks = FxHashMap::<u64, Vec<usize>>::default();
    // The file and id of the record that last joined each paper. Files come one after the other.
    let mut latest = Vec::<(usize, String)>::with_capacity(drafts.len());
    let mut further = 0;
    for (draft, keys) in drafts.into_iter().zip(keys) {
        let mut candidates = keys.iter().filter_map(|key| blocks.get(key)).flatten().copied();
        let is_same = |&index: &usize| {
            let (file, id) = &latest[index];
            let in_one_file = *file == draft.file;
            // A file that gives two ids means two papers, however alike they are.
            let told_apart = in_one_file && (differ(id, &draft.paper.id) || report.files[*file].is_site);
            !told_apart && is_same_paper(&papers[index], &draft, in_one_file)
        };
        let found = candidates.find(is_same);
        let index = found.unwrap_or(papers.len());
        for key in keys {
            let block = blocks.entry(key).or_default();
            if block.len() < CANDIDATES && !block.contains(&index) {
                block.push(index);
            }
        }
        let origin = (draft.file, draft.paper.id.clone());
        if found.is_some() {
            let line = || format!("{} = {}", papers[index].describe(&report.files), draft.origin(&report.files));
            // A further presentation is no duplicate.
            let mut more = draft.slots.iter().filter(|slot| slot.is_particular());
            let is_further = more.any(|slot| papers[index].slots.iter().all(|own| own.is_apart_from(slot)));
            report.merged.extend((!is_further).then(line));
            further += usize::from(is_further);
            latest[index] = origin;
            absorb(&mut papers[index], draft);
        } else {
            latest.push(origin);
            papers.push(draft);
        }
    }
    report.notes.extend(
        (further > 0).then(|| format!("{} gave a further slot to an earlier paper", counted(further, "record"))),
    );
    papers
}

/// Hashes of what another record of the same paper might share.
fn blocking_keys(draft: &Draft) -> Vec<u64> {
    let Paper { id, title, abstract_text, .. } = &draft.paper;
    let (title, opening) = (normal_words(title).collect::<String>(), opening(abstract_text));
    let whole = format!("{title}{abstract_text}");
    let texts = [id.as_str(), &whole, &title, &opening].into_iter().chain(draft.works.iter().map(|work| work.id()));
    texts.filter(|text| !text.is_empty()).map(|text| FxBuildHasher.hash_one(text)).collect()
}

fn differ(a: &str, b: &str) -> bool {
    !a.is_empty() && !b.is_empty() && a != b
}

fn is_same_paper(first: &Draft, second: &Draft, in_one_file: bool) -> bool {
    let (a, b) = (&first.paper, &second.paper);
    let same_id = !a.id.is_empty() && a.id == b.id && !first.id_is_local && !second.id_is_local;
    let same_work = first.works.iter().any(|work| second.works.contains(work));
    if same_id || same_work {
        // Databases spell one title in their own ways.
        let is_respelt = || overlap(&a.title, &b.title).is_some_and(|share| share >= 0.5);
        return is_version(a, b) || same_work && !in_one_file && is_respelt();
    }
    let other_work = first.works.iter().any(|x| second.works.iter().any(|y| discriminant(x) == discriminant(y)));
    // Each "Coffee break" is another.
    let is_work = !a.authors.is_empty() || !a.abstract_text.is_empty() || normal_words(&a.title).nth(2).is_some();
    let is_in_session = |slot: &Slot| slot.is_particular() && (is_work || slot.get(Part::Session).is_some());
    let are_presentations = [first, second].iter().all(|draft| draft.slots.iter().any(is_in_session));
    let is_alike = || if in_one_file && !are_presentations { is_repeat(a, b) } else { is_counterpart(a, b) };
    !other_work && is_alike() && overlap(&a.authors.join(" "), &b.authors.join(" ")) != Some(0.0)
}

/// Whether records with one identifier agree: a subtitle may have been added, or the title changed over one abstract.
fn is_version(a: &Paper, b: &Paper) -> bool {
    let has_words = |text: &str, count| normal_words(text).count() >= count;
    match overlap(&a.title, &b.title) {
        None => {
            !differ(&a.title, &b.title) && overlap(&a.abstract_text, &b.abstract_text).is_none_or(|share| share >= 0.8)
        }
        Some(share) => {
            same_text(&a.title, &b.title)
                || share == 1.0 && has_words(&a.title, 3) && has_words(&b.title, 3)
                || has_words(&a.abstract_text, 40) && same_text(&a.abstract_text, &b.abstract_text)
        }
    }
}

/// Whether one file has a record twice.
fn is_repeat(a: &Paper, b: &Paper) -> bool {
    a.title == b.title
        && a.abstract_text == b.abstract_text
        && (a.url.is_none() || b.url.is_none() || a.url == b.url)
        && a.fields.iter().all(|(name, value)| b.fields.get(name).is_none_or(|other| other == value))
}

/// Whether records from two files, with no identifier in common, have the text of one paper.
fn is_counterpart(a: &Paper, b: &Paper) -> bool {
    let abstracts = || overlap(&a.abstract_text, &b.abstract_text);
    let year = |paper: &Paper| paper.fields.get("year").and_then(Value::as_i64);
    match (a.title.is_empty(), b.title.is_empty()) {
        (false, false) => {
            // A preprint may be a year older than its paper.
            let same_time = || year(a).zip(year(b)).is_none_or(|(a, b)| a.abs_diff(b) <= 1);
            same_text(&a.title, &b.title) && abstracts().map_or_else(same_time, |share| share >= 0.6)
        }
        (true, true) => same_text(&a.abstract_text, &b.abstract_text),
        _ => {
            let is_revision = || a.abstract_text.len() > 200 && abstracts().is_some_and(|share| share >= 0.8);
            same_text(&a.abstract_text, &b.abstract_text) || is_revision()
        }
    }
}

/// Apart from case, accents, spacing and punctuation.
fn same_text(a: &str, b: &str) -> bool {
    let letters = |text| normal_words(text).flat_map(String::into_bytes);
    !a.is_empty() && a == b || letters(a).next().is_some() && letters(a).eq(letters(b))
}

/// The part of the shorter text's words that the other has too. `None` if either has none.
fn overlap(a: &str, b: &str) -> Option<f64> {
    let [a, b] = [a, b].map(|text| normal_words(text).collect::<HashSet<_>>());
    let fewest = a.len().min(b.len());
    (fewest > 0).then(|| a.intersection(&b).count() as f64 / fewest as f64)
}

/// Gives a paper what it lacks from the rows that are joined to it. Where they differ, a field lists their values.
pub fn absorb_rows(draft: &mut Draft, rows: &[&Draft]) {
    let mut all = Paper::default();
    for Draft { paper, spare_url, works, .. } in rows {
        paper
            .fields
            .iter()
            .for_each(|(name, value)| unite(all.fields.entry(name).or_insert(Value::Null), value.clone()));
        for (list, more) in [(&mut all.authors, &paper.authors), (&mut all.keywords, &paper.keywords)] {
            list.extend(Vec::from_iter(more.iter().filter(|item| !list.contains(item)).cloned()));
        }
        // No id is derived from a joined table, so that adding one changes none.
        let url = paper.url.clone().or(spare_url.clone()).or(works.first().map(Work::url));
        draft.spare_url = draft.spare_url.take().or(url);
    }
    all.fields.retain(|name, value| name != "year" || !value.is_array());
    fill(&mut draft.paper, all, true);
}

/// Adds a value to a field, which becomes a list if they differ.
fn unite(field: &mut Value, more: Value) {
    let mut items = Vec::from_iter(each(Some(field)).filter(|item| !item.is_null()).cloned());
    items.extend(Vec::from_iter(each(Some(&more)).filter(|item| !items.contains(item)).cloned()));
    *field = if items.len() == 1 && !more.is_array() && !field.is_array() { items.remove(0) } else { items.into() };
}

/// A paper that `is_presented` twice has the sessions and the rooms of both, so that choosing either finds it.
fn fill(paper: &mut Paper, other: Paper, is_presented: bool) {
    for (text, other) in [(&mut paper.title, other.title), (&mut paper.abstract_text, other.abstract_text)] {
        if text.is_empty() {
            *text = other;
        }
    }
    for (list, other) in [(&mut paper.authors, other.authors), (&mut paper.keywords, other.keywords)] {
        if list.is_empty() {
            *list = other;
        }
    }
    paper.url = paper.url.take().or(other.url);
    for (name, value) in other.fields {
        let is_place = || meaning(&name).is_some_and(|it| matches!(it.part, Part::Session | Part::Room));
        match paper.fields.get_mut(&name) {
            Some(own) if is_presented && *own != value && is_place() => unite(own, value),
            Some(_) => {}
            None => drop(paper.fields.insert(name, value)),
        }
    }
}

fn absorb(first: &mut Draft, second: Draft) {
    let (paper, mut other) = (&mut first.paper, second.paper);
    if paper.id.is_empty() || first.id_is_local && !second.id_is_local && !other.id.is_empty() {
        (paper.id, first.id_is_local) = (std::mem::take(&mut other.id), second.id_is_local);
    }
    fill(paper, other, first.slots.iter().chain(&second.slots).any(Slot::is_particular));
    programme::combine(&mut first.slots, second.slots);
    reference::absorb(&mut first.reference, second.reference);
    first.also_in.push(second.file);
    first.spare_url = first.spare_url.take().or(second.spare_url);
    first.works.extend(second.works);
    first.works.sort();
    first.works.dedup();
}
