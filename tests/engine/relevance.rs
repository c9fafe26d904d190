//! A floor under the ranking's quality, on the bundled sample of fictional papers.
//!
//! The queries and their grades are model-labelled. `benches/relevance.rs` measures on real collections.

use papersift::{BuildOptions, unstable};

use crate::support::Site;

/// Each query with the numbers of the sample's papers on its topic, and of those that only touch it.
const JUDGED: [(&str, &[u32], &[u32]); 16] = [
    ("graph neural networks", &[9, 12, 14, 24, 45, 59], &[1]),
    ("gnn", &[9, 12, 14, 24, 45, 59], &[1]),
    ("reinforcement learning", &[3, 8, 23, 40, 49], &[32, 25]),
    ("protein structure", &[27, 44, 5], &[31, 38, 41]),
    ("diffusion mod", &[34, 48, 52, 10], &[46, 58, 17]),
    ("robot manipulaton", &[13, 19], &[32]),
    ("satellite", &[2, 4, 43], &[]),
    ("climate and weather forecasts", &[55, 57, 15], &[20, 2]),
    ("privacy", &[50, 21, 28], &[]),
    ("gradient descent", &[26, 30, 36], &[29]),
    ("drug discovery", &[42, 38], &[44, 41]),
    ("tokenizers", &[47, 51], &[]),
    ("adversarial attacks", &[11, 18], &[56, 7, 28]),
    (
        "I would like to read about making large language models faster at inference, or spend fewer tokens.",
        &[53, 39],
        &[22, 16],
    ),
    ("How can floods be predicted? We care about floods on small rivers, and about rain in valleys.", &[20, 57], &[55]),
    (
        "Are there methods that design new proteins, such as enzymes or antibodies, with a language model?",
        &[31, 44],
        &[5, 27],
    ),
];

fn dcg(grades: impl Iterator<Item = f64>) -> f64 {
    grades.zip(2..12).map(|(grade, rank)| grade / f64::from(rank).log2()).sum()
}

#[test]
fn ndcg_on_the_sample_stays_above_its_floor() {
    let mut sample = unstable::sample();
    for paper in &mut sample.papers {
        (paper.keywords, paper.fields) = Default::default();
    }
    let mut site = Site::with(&sample, &BuildOptions::default());
    let mut ndcg = |&(query, on_topic, near): &(&str, &[u32], &[u32])| {
        let grade = |id: &str| {
            let number = id.trim_start_matches("sample-").parse().unwrap();
            f64::from(2 * u8::from(on_topic.contains(&number)) + u8::from(near.contains(&number)))
        };
        let ideal = on_topic.iter().map(|_| 2.0).chain(near.iter().map(|_| 1.0));
        dcg(site.search(query).hits.iter().map(|hit| grade(hit.paper.id()))) / dcg(ideal)
    };
    let mean = JUDGED.iter().map(&mut ndcg).sum::<f64>() / JUDGED.len() as f64;
    assert!(mean >= 0.96, "nDCG@10 is {mean:.3}");
}
