//! Random collections and queries, answered by the engine in both layouts and by a scan of every paper.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use papersift::{BuildOptions, Collection, Filter, Match, Request};
use serde_json::json;

use crate::support::{Site, collection};

struct Doc {
    title: Vec<String>,
    body: Vec<String>,
    area: u8,
    year: u32,
}

pub struct Model(Vec<Doc>);

/// Four letters, so that none is corrected or stemmed and no two make a compound. Early letters are commoner.
fn word(random: &mut Rng) -> String {
    let mut letter = |letters: &[u8]| char::from(letters[(random.f32().powi(3) * letters.len() as f32) as usize]);
    [letter(b"bdkmpz"), letter(b"aoui"), letter(b"bdkmpzvx"), letter(b"bkmpzvx")].iter().collect()
}

impl Doc {
    fn has(&self, test: impl Fn(&[String]) -> bool) -> bool {
        test(&self.title) || test(&self.body)
    }
}

impl Model {
    pub fn random(seed: u64, papers: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut doc = |_| {
            let mut words = |most| (0..random.usize(2..most)).map(|_| word(&mut random)).collect();
            Doc { title: words(7), body: words(120), area: random.u8(..5), year: random.u32(2020..2027) }
        };
        Self((0..papers).map(&mut doc).collect())
    }

    pub fn collection(&self) -> Collection {
        let paper = |(id, doc): (usize, &Doc)| {
            let fields = json!({ "area": format!("area {}", doc.area), "year": doc.year });
            json!({ "id": id.to_string(), "title": doc.title.join(" "), "abstract": doc.body.join(" "), "fields": fields })
        };
        collection(self.0.iter().enumerate().map(paper).collect())
    }

    /// Textbook BM25F of one word in every paper, less the rarity that all of them share.
    fn scores(&self, word: &str) -> Vec<f32> {
        let length = |doc: &Doc| (doc.title.len() + doc.body.len()) as f32;
        let mean = self.0.iter().map(length).sum::<f32>() / self.0.len() as f32;
        let count = |words: &[String]| words.iter().filter(|own| *own == word).count() as f32;
        let frequency = |doc: &Doc| 2.5 * count(&doc.title) + count(&doc.body) / (0.3 + 0.7 * length(doc) / mean);
        self.0.iter().map(frequency).map(|frequency| frequency / (frequency + 1.6)).collect()
    }
}

#[test]
fn both_layouts_find_and_count_what_a_scan_does() {
    for (seed, papers) in [(1, 40), (2, 3000)] {
        let model = Model::random(seed, papers);
        let mut site = Site::with(&model.collection(), &BuildOptions::default());
        assert!(
            papers < 100 || site.index.parts.iter().any(|part| part.name == "w12.bin"),
            "the words must fill many shards"
        );
        let (mut random, mut found) = (Rng::with_seed(seed), 0);
        for _ in 0..150 {
            let [plain, not, either, or, first, second, last] = [0; 7].map(|_| word(&mut random));
            let (prefix, year) = (&last[..random.usize(1..=4)], random.u32(2018..2026));
            let holds = |doc: &Doc, word: &String| doc.has(|words| words.contains(word));
            let (shape, phrase) = (random.usize(..5), [first, second]);
            let before = [
                String::new(),
                format!("{plain} ."),
                format!("-{not}"),
                format!("{either}|{or}"),
                format!("\"{}\"", phrase.join(" ")),
            ];
            let matches = |doc: &Doc| {
                let has_phrase = doc.has(|words| words.windows(2).any(|two| two == phrase));
                [true, holds(doc, &plain), !holds(doc, &not), holds(doc, &either) || holds(doc, &or), has_phrase][shape]
                    && doc.has(|words| words.iter().any(|word| word.starts_with(prefix)))
                    && doc.year >= year
            };
            let expected: BTreeSet<usize> = (0..papers).filter(|&doc| matches(&model.0[doc])).collect();
            let mut areas = BTreeMap::new();
            expected.iter().for_each(|&doc| *areas.entry(format!("area {}", model.0[doc].area)).or_insert(0) += 1);

            let mut request = Request::new(&format!("{} {prefix}", before[shape]));
            request.filters = vec![Filter { field: "year".into(), min: Some(year.into()), ..Filter::default() }];
            (request.facets, request.limit) = (vec!["area".into()], 30);
            let answer = site.ask(&request);
            let all: Vec<usize> = answer
                .hits
                .iter()
                .take_while(|hit| hit.matched == Match::All)
                .map(|hit| hit.paper.id().parse().unwrap())
                .collect();
            assert_eq!(answer.total as usize, expected.len(), "{:?}", request.query);
            assert!(
                all.len() == expected.len().min(30) && all.iter().all(|doc| expected.contains(doc)),
                "{:?}",
                request.query
            );
            assert_eq!(BTreeMap::from_iter(answer.facets[0].counts.clone()), areas, "{:?}", request.query);
            found += expected.len();
        }
        assert!(found > papers);
    }
}

/// Smoothing and rounding move a score a little, so only clear differences must agree.
#[test]
fn both_layouts_rank_as_a_naive_scorer_does_wherever_it_sees_a_clear_difference() {
    let model = Model::random(3, 300);
    let (mut site, mut random, mut compared) =
        (Site::with(&model.collection(), &BuildOptions::default()), Rng::with_seed(3), 0);
    for _ in 0..60 {
        let word = word(&mut random);
        let scores = model.scores(&word);
        let hits = site.search(&word).hits;
        let naive: Vec<f32> = hits.iter().map(|hit| scores[hit.paper.id().parse::<usize>().unwrap()]).collect();
        assert_eq!(
            naive.iter().filter(|&&score| score > 0.0).count(),
            scores.iter().filter(|&&score| score > 0.0).count()
        );
        for (rank, score) in naive.iter().enumerate() {
            assert!(naive[rank..].iter().all(|later| *later < score + 0.3), "{word} at rank {rank}");
            compared += naive[rank..].iter().filter(|&later| later + 0.3 <= *score).count();
        }
    }
    assert!(compared > 1000);
}
