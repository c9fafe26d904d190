//! Ranking quality (nDCG@10) beside plain BM25 and the `tinysearch` crate, without a browser.
//!
//! `cargo bench --bench relevance -- DATA [--sets a,b] [--model NAME] [--alone]`
//!
//! `DATA/judged/SET.json` is `{corpus, queries: [{text, relevant: {id: grade}}]}`, and `DATA/corpus/CORPUS.jsonl.gz` its
//! papers. Every engine gets ids, titles and abstracts only.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use clap::Parser;
use papersift::{BuildOptions, Collection, Engine, Paper, Request, Step, build, unstable};
use rust_stemmers::{Algorithm, Stemmer};
use serde::Deserialize;
use tinysearch::{BasicPost, TinySearch};

type Search<'a> = Box<dyn FnMut(&str) -> Vec<String> + 'a>;

#[derive(Parser)]
struct Arguments {
    /// The folder with `judged/` and `corpus/`.
    data: PathBuf,
    #[arg(long, value_delimiter = ',')]
    sets: Vec<String>,
    #[arg(long)]
    model: Option<String>,
    /// Leave the baselines out.
    #[arg(long)]
    alone: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Deserialize)]
struct Judged {
    corpus: String,
    queries: Vec<Query>,
}

#[derive(Deserialize)]
struct Query {
    text: String,
    relevant: HashMap<String, f64>,
}

fn ndcg(ids: &[String], relevant: &HashMap<String, f64>) -> f64 {
    let dcg =
        |grades: Vec<f64>| grades.iter().zip(2..12).map(|(grade, rank)| grade / f64::from(rank).log2()).sum::<f64>();
    let mut ideal: Vec<f64> = relevant.values().copied().collect();
    ideal.sort_by(|one, other| other.total_cmp(one));
    dcg(ids.iter().map(|id| relevant.get(id).copied().unwrap_or(0.0)).collect()) / dcg(ideal)
}

fn papersift(collection: &Collection, model: Option<&str>) -> Result<Search<'static>, Box<dyn Error>> {
    let options = BuildOptions::default();
    let index = match model {
        Some(name) => unstable::build_with_model(&unstable::Model::load(name)?, collection, options, &|_, _, _| ())?,
        None => build(collection, &options)?,
    };
    let mut engine = Engine::open(&index.bundle())?;
    Ok(Box::new(move |text| match engine.search(&Request::new(text)) {
        Ok(Step::Done(answer)) => answer.hits.iter().map(|hit| hit.paper.id().to_string()).collect(),
        other => panic!("{text:?} gave {other:?}"),
    }))
}

/// Stemmed words, k1 1.2 and b 0.75, and nothing else.
fn bm25(papers: &[Paper]) -> Search<'_> {
    let stemmer = Stemmer::create(Algorithm::English);
    let terms = move |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(|word| stemmer.stem(&word.to_lowercase()).into_owned()).collect()
    };
    let (mut postings, mut lengths) = (HashMap::<String, BTreeMap<usize, f64>>::new(), Vec::new());
    for (doc, paper) in papers.iter().enumerate() {
        let own = terms(&unstable::text_of(paper));
        lengths.push(own.len() as f64);
        own.into_iter().for_each(|term| *postings.entry(term).or_default().entry(doc).or_default() += 1.0);
    }
    let (count, mean) = (papers.len() as f64, lengths.iter().sum::<f64>() / papers.len() as f64);
    Box::new(move |text| {
        let mut scores = BTreeMap::<usize, f64>::new();
        for list in terms(text).iter().filter_map(|term| postings.get(term)) {
            let idf = (1.0 + (count - list.len() as f64 + 0.5) / (list.len() as f64 + 0.5)).ln();
            for (&doc, frequency) in list {
                *scores.entry(doc).or_default() +=
                    idf * frequency / (frequency + 1.2 * (0.25 + 0.75 * lengths[doc] / mean));
            }
        }
        let mut ranked = Vec::from_iter(scores);
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        ranked.iter().take(10).map(|&(doc, _)| papers[doc].id.clone()).collect()
    })
}

fn tinysearch(papers: &[Paper]) -> Result<Search<'static>, Box<dyn Error>> {
    let post = |paper: &Paper| BasicPost {
        title: paper.title.clone(),
        url: paper.id.clone(),
        body: Some(paper.abstract_text.clone()),
        meta: HashMap::new(),
    };
    let engine = TinySearch::new();
    let index = engine.build_index(&papers.iter().map(post).collect::<Vec<_>>())?;
    Ok(Box::new(move |text| engine.search(&index, text, 10).iter().map(|post| post.url.clone()).collect()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let mut by_corpus = BTreeMap::<String, BTreeMap<String, Vec<Query>>>::new();
    for file in fs::read_dir(arguments.data.join("judged"))? {
        let path = file?.path();
        let set = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if arguments.sets.is_empty() || arguments.sets.contains(&set) {
            let judged: Judged = serde_json::from_slice(&fs::read(path)?)?;
            by_corpus.entry(judged.corpus).or_default().insert(set, judged.queries);
        }
    }
    println!("{:20}{:>11}{}", "", "papersift", if arguments.alone { "" } else { "       BM25 tinysearch" });
    for (corpus, sets) in by_corpus {
        let file = arguments.data.join("corpus").join(format!("{corpus}.jsonl.gz"));
        let (mut collection, _) = unstable::read(&[file], &papersift::Config::default().input)?;
        for paper in &mut collection.papers {
            (paper.authors, paper.keywords, paper.fields) = Default::default();
        }
        let mut engines = vec![papersift(&collection, arguments.model.as_deref())?];
        if !arguments.alone {
            engines.extend([bm25(&collection.papers), tinysearch(&collection.papers)?]);
        }
        for (set, queries) in sets {
            print!("{set:20}");
            for search in &mut engines {
                let sum: f64 = queries.iter().map(|query| ndcg(&search(&query.text), &query.relevant)).sum();
                print!("{:11.4}", sum / queries.len() as f64);
            }
            println!();
        }
    }
    Ok(())
}
