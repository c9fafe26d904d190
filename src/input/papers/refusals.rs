//! A no for a paper in one table holds for that paper in all.

use super::Draft;
use super::ids::normal_words;
use crate::input::policy::RowRule;
use crate::input::report::FileReport;
use crate::input::words::counted;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Refusals {
    /// The rows that are held back, each with its rule and the index of the table that says so.
    held: Vec<(Draft, RowRule, usize)>,
    /// How many papers of one table another holds back.
    counts: BTreeMap<(usize, usize), usize>,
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
    /// A row that its own table holds back.
    pub fn add(&mut self, draft: Draft, rule: RowRule) {
        let file = draft.file;
        self.held.push((draft, rule, file));
    }

    /// A paper that a row of the joined table `by` holds back.
    pub fn hold(&mut self, draft: Draft, rule: RowRule, by: usize, files: &mut [FileReport]) {
        skip(&draft, &rule, files);
        *self.counts.entry((draft.file, by)).or_default() += 1;
        self.held.extend((rule != RowRule::NotChosen).then_some((draft, rule, by)));
    }

    /// Takes out the drafts that another table holds back.
    pub fn apply(mut self, drafts: &mut Vec<Draft>, files: &mut [FileReport]) {
        let mut by_mark = FxHashMap::<_, Vec<_>>::default();
        self.held.iter().for_each(|row| marks(&row.0).for_each(|mark| by_mark.entry(mark).or_default().push(row)));
        drafts.retain(|draft| {
            let others = (!by_mark.is_empty()).then(|| marks(draft)).into_iter().flatten();
            let mut others = others.filter_map(|mark| by_mark.get(&mark)).flatten();
            // In one table each row has its own decision, unless both have one id. A yes outweighs "undecided".
            let found = others.find(|(other, rule, _)| {
                let is_repeat = !draft.paper.id.is_empty() && draft.paper.id == other.paper.id;
                (other.file != draft.file || is_repeat) && (rule.is_a_no() || !files[draft.file].is_decided)
            });
            let Some((_, rule, by)) = found else { return true };
            skip(draft, rule, files);
            *self.counts.entry((draft.file, *by)).or_default() += 1;
            false
        });
        for ((index, by), count) in self.counts {
            let note = format!("held back {} for what {} says of them", counted(count, "paper"), files[by].name);
            files[index].notes.push(note);
        }
    }
}

fn skip(draft: &Draft, rule: &RowRule, files: &mut [FileReport]) {
    files[draft.file].skip(draft.place, &draft.paper.title, rule.clone());
    files[draft.file].papers -= 1;
}
