//! Gives each paper an id that survives reordering and small edits, since reading lists refer to it.

use super::Draft;
use crate::input::column::text_of;
use crate::input::error::InputError;
use crate::input::report::{FileReport, Report};
use crate::input::words::counted;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use sha2::{Digest, Sha256};
use std::mem::take;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What an id can be derived from, in order. Ids are for ever: changing a source's text changes users' ids.
const SOURCES: [fn(&Draft) -> Option<String>; 6] = [
    |draft| Some(draft.works.first()?.id().to_owned()),
    |draft| {
        let url = draft.paper.url.as_ref()?;
        digest(url.split_once("://").map_or(url.as_str(), |(_, rest)| rest).trim_end_matches('/'))
    },
    |draft| digest(&normal_words(&draft.paper.title).collect::<String>()),
    |draft| digest(&opening(&draft.paper.abstract_text)),
    |draft| digest(&format!("{}\n{}", draft.paper.title, draft.paper.abstract_text)),
    |draft| {
        let mut given = draft.paper.clone();
        given.fields.retain(|name, _| !draft.guessed.contains(&name.as_str()));
        given.authors.retain(|_| !draft.guessed.contains(&"authors"));
        digest(&serde_json::to_string(&given).ok()?)
    },
];

/// Papers that would share a derived id all pass on to their next source, so that their order does not matter.
pub fn assign(drafts: &mut [Draft], report: &mut Report) -> Result<(), InputError> {
    tell_years_apart(drafts, report);
    let mut taken = own_ids(drafts, report)?;
    let local = drafts.iter_mut().map(|draft| draft.id_is_local.then(|| take(&mut draft.paper.id))).collect();
    let refused = grant(drafts, local, &mut taken);
    if refused > 0 {
        report.notes.push(format!("{} share a record number, so their ids are derived", counted(refused, "paper")));
    }
    for source in SOURCES {
        let wishes = drafts.par_iter().map(|draft| draft.paper.id.is_empty().then(|| source(draft))?).collect();
        grant(drafts, wishes, &mut taken);
    }
    let mut spare = (1..).map(|number| format!("paper-{number}")).filter(|id| !taken.contains(id));
    for draft in drafts.iter_mut().filter(|draft| draft.paper.id.is_empty()) {
        draft.paper.id = spare.next().unwrap_or_default();
    }
    Ok(())
}

/// Each year of a meeting may number its papers from 1. What `[input.files]` calls a file then stands before such ids.
fn tell_years_apart(drafts: &mut [Draft], report: &mut Report) {
    let label = |file: &FileReport| {
        let given = ["venue", "year"].iter().filter_map(|name| file.set.get(*name)).map(text_of);
        Vec::from_iter(given.filter(|text| !text.is_empty())).join("-").replace(' ', "-")
    };
    let labels = Vec::from_iter(report.files.iter().map(label));
    if labels.iter().all(String::is_empty) {
        return;
    }
    let mut users = FxHashMap::<String, FxHashSet<&str>>::default();
    for draft in drafts.iter().filter(|draft| !draft.paper.id.is_empty() && !draft.id_is_local) {
        users.entry(draft.paper.id.clone()).or_default().insert(&labels[draft.file]);
    }
    let mut changed = Vec::new();
    for Draft { paper, file, .. } in drafts.iter_mut().filter(|draft| !labels[draft.file].is_empty()) {
        if users.get(&paper.id).is_some_and(|labels| labels.len() > 1) {
            paper.id = format!("{}-{}", labels[*file], paper.id);
            changed.push(paper.id.clone());
        }
    }
    let note = |id| {
        format!(
            "{} share an id with one in another file, and get ids such as \"{id}\"",
            counted(changed.len(), "paper")
        )
    };
    report.notes.extend(changed.first().map(note));
}

/// Papers that share a key lose it, so that no reading list finds the wrong one under it.
fn own_ids(drafts: &mut [Draft], report: &mut Report) -> Result<FxHashSet<String>, InputError> {
    let (mut owners, mut shared) = (FxHashMap::default(), FxHashSet::default());
    for draft in drafts.iter().filter(|draft| !draft.paper.id.is_empty() && !draft.id_is_local) {
        if let Some(other) = owners.insert(draft.paper.id.clone(), draft) {
            let (id, [first, second]) =
                (draft.paper.id.clone(), [other, draft].map(|draft| draft.describe(&report.files)));
            if !draft.id_is_key || !other.id_is_key {
                return Err(InputError::SharedId { id, first, second });
            }
            report.warnings.push(format!(
                "{first} and {second} share the key \"{id}\", so their ids are derived. Change one of the keys"
            ));
            shared.insert(id);
        }
    }
    let taken = owners.into_keys().collect();
    drafts.iter_mut().filter(|draft| shared.contains(&draft.paper.id)).for_each(|draft| draft.paper.id.clear());
    Ok(taken)
}

/// Gives each paper the id that it wishes for, if it alone does. Returns how many were refused.
fn grant(drafts: &mut [Draft], wishes: Vec<Option<String>>, taken: &mut FxHashSet<String>) -> usize {
    let mut demand = FxHashMap::<&str, usize>::default();
    wishes.iter().flatten().for_each(|wish| *demand.entry(wish).or_default() += 1);
    let mut refused = 0;
    for (draft, wish) in drafts.iter_mut().zip(&wishes) {
        match wish.as_deref() {
            None | Some("") => {}
            Some(wish) if demand[wish] == 1 && taken.insert(wish.to_owned()) => draft.paper.id = wish.to_owned(),
            Some(_) => refused += 1,
        }
    }
    refused
}

/// 48 bits: short in a link, and the rare collision only sends both papers on to their next source.
fn digest(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| Sha256::digest(text)[..6].iter().map(|byte| format!("{byte:02x}")).collect())
}

/// The words of a text without case, accents and punctuation.
pub fn normal_words(text: &str) -> impl Iterator<Item = String> {
    let is_gap = |c: char| !(c.is_alphanumeric() || is_combining_mark(c) || c == '+' || c == '#');
    text.split(is_gap).filter(|word| !word.is_empty()).map(|word| {
        if word.is_ascii() {
            word.to_ascii_lowercase()
        } else {
            word.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
        }
    })
}

/// The first words of an abstract, or the first characters where the script has no spaces.
pub fn opening(abstract_text: &str) -> String {
    normal_words(abstract_text).take(10).collect::<String>().chars().take(60).collect()
}
