//! Gives each region the phrase that most of its papers use, and few others.

use rustc_hash::FxHashMap;

use super::phrases::{PhraseId, Phrases};
use super::{Point, on_grid, regions};
use crate::format::map::Region;

/// Regions at each level: about as many labels as a screen holds at that zoom.
const REGIONS: [usize; 3] = [22, 80, 260];
/// The least mean number of papers in a region, at each level.
const PAPERS_PER_REGION: [usize; 3] = [7, 4, 12];
/// How many phrases a region may try before it goes without a label.
const CHOICES: usize = 12;
/// Fewer neighbours than this often share a phrase by chance.
const SIGNIFICANT: usize = 5;

/// A phrase that could name a region.
struct Choice {
    region: usize,
    phrase: PhraseId,
    score: f32,
}

pub(super) fn name_regions(points: &[Point], phrases: &Phrases) -> Vec<Region> {
    let mut labels = Vec::new();
    let mut taken: Vec<PhraseId> = Vec::new();
    let mut coarser = 0;
    for (level, (most, papers)) in (0..).zip(REGIONS.into_iter().zip(PAPERS_PER_REGION)) {
        let count = most.min(points.len().div_ceil(papers));
        if 2 * count < 3 * coarser {
            break;
        }
        coarser = count;
        let regions = regions::partition(points, count);
        let mut choices: Vec<_> =
            regions.iter().enumerate().flat_map(|(region, papers)| choices(region, papers, phrases)).collect();
        // A phrase that suits two regions goes to the one that it suits better.
        sort_best_first(&mut choices);
        let mut names = vec![None; regions.len()];
        for Choice { region, phrase, .. } in choices {
            if names[region].is_none() && !taken.iter().any(|&other| phrases.adds_nothing(phrase, other)) {
                names[region] = Some(phrase);
                taken.push(phrase);
            }
        }
        for (papers, name) in regions.iter().zip(names) {
            let Some(phrase) = name else { continue };
            let users = papers.iter().filter(|&&paper| phrases.of_paper(paper).contains(&phrase));
            let (x, y) = on_grid(regions::heart(users.map(|&paper| points[paper]).collect()));
            labels.push(Region { text: phrases.text(phrase).to_owned(), x, y, level, size: papers.len() as u32 });
        }
    }
    labels
}

fn choices(region: usize, papers: &[usize], phrases: &Phrases) -> Vec<Choice> {
    let mut users: FxHashMap<PhraseId, usize> = FxHashMap::default();
    for &phrase in papers.iter().flat_map(|&paper| phrases.of_paper(paper)) {
        *users.entry(phrase).or_default() += 1;
    }
    let shared = users.into_iter().filter(|&(_, here)| here >= 2.max(papers.len() / 12));
    // So few papers name a region only after their subject, and only if most papers with the phrase are there.
    let shared = shared.filter(|&(phrase, here)| {
        let about = || papers.iter().filter(|&&paper| phrases.is_subject(paper, phrase)).count();
        let enough = if phrases.is_specific(phrase) { 2 } else { 3 };
        here >= SIGNIFICANT || (about() >= enough && 2 * here > phrases.papers_with(phrase) as usize)
    });
    // A large region is better served by a broad name than by that of its best-defined corner.
    let strictness = if papers.len() > 100 { 0.35 } else { 0.6 };
    let mut choices: Vec<_> = shared
        .map(|(phrase, here)| {
            let coverage = here as f32 / papers.len() as f32;
            let exclusiveness = here as f32 / phrases.papers_with(phrase) as f32;
            Choice { region, phrase, score: coverage * exclusiveness.powf(strictness) * phrases.appeal(phrase) }
        })
        .collect();
    sort_best_first(&mut choices);
    choices.truncate(CHOICES);
    choices
}

fn sort_best_first(choices: &mut [Choice]) {
    choices.sort_by(|left, right| {
        right.score.total_cmp(&left.score).then((left.region, left.phrase).cmp(&(right.region, right.phrase)))
    });
}
