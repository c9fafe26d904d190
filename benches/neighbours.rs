//! How often a paper's ten neighbours share its area or one of its keywords: in the index, on the map, and by plain
//! TF-IDF. Every method gets ids, titles and abstracts only.
//!
//! `cargo bench --bench neighbours -- FILE... [--field area] [--model NAME]`

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Parser;
use papersift::{BuildOptions, Collection, Config, Engine, Paper, Step, build, unstable};
use rayon::prelude::*;

const NEIGHBOURS: usize = 10;

/// For each paper, the numbers of its nearest papers.
type Lists = Vec<Vec<usize>>;

#[derive(Parser)]
struct Arguments {
    /// A list of papers with keywords or areas.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The field that holds a paper's area.
    #[arg(long, default_value = "area")]
    field: String,
    #[arg(long)]
    model: Option<String>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Compares all pairs. `closeness` gives a paper's score against every paper.
fn nearest(papers: usize, closeness: impl Fn(usize) -> Vec<f32> + Sync) -> Lists {
    let of_paper = |paper| {
        let scores = closeness(paper);
        let mut others: Vec<usize> = (0..papers).filter(|&other| other != paper).collect();
        if others.len() > NEIGHBOURS {
            others.select_nth_unstable_by(NEIGHBOURS, |&one, &other| scores[other].total_cmp(&scores[one]));
        }
        others.iter().copied().take(NEIGHBOURS).collect()
    };
    (0..papers).into_par_iter().map(of_paper).collect()
}

/// The cosine of (1 + ln tf) * ln(N / df), over words in lower case.
fn by_tf_idf(texts: &[String]) -> Lists {
    let mut counts: BTreeMap<String, BTreeMap<usize, f32>> = BTreeMap::new();
    for (paper, text) in texts.iter().enumerate() {
        for word in text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()) {
            *counts.entry(word.to_lowercase()).or_default().entry(paper).or_default() += 1.0;
        }
    }
    let weigh = |users: &BTreeMap<usize, f32>| -> Vec<(usize, f32)> {
        let idf = (texts.len() as f32 / users.len() as f32).ln();
        users.iter().map(|(&paper, count)| (paper, (1.0 + count.ln()) * idf)).collect()
    };
    let columns: Vec<_> = counts.values().map(weigh).collect();
    let mut rows = vec![Vec::new(); texts.len()];
    let mut squares = vec![f32::EPSILON; texts.len()];
    for column in &columns {
        for &(paper, weight) in column {
            rows[paper].push((column, weight));
            squares[paper] += weight * weight;
        }
    }
    nearest(texts.len(), |paper| {
        let mut products = vec![0.0; texts.len()];
        for &(column, weight) in &rows[paper] {
            column.iter().for_each(|&(other, theirs)| products[other] += weight * theirs);
        }
        products.iter().zip(&squares).map(|(product, square)| product / square.sqrt()).collect()
    })
}

/// The lists of `similar`, and those of the map.
fn by_papersift(collection: &Collection, embeddings: Option<Vec<Vec<f32>>>) -> Result<[Lists; 2]> {
    let mut options = BuildOptions::default();
    (options.embeddings, options.map) = (embeddings, true);
    let mut engine = Engine::open(&build(collection, &options)?.bundle())?;
    let numbers: HashMap<&str, usize> = collection.papers.iter().map(|paper| paper.id.as_str()).zip(0..).collect();
    let mut similar = Lists::new();
    for paper in &collection.papers {
        let Step::Done(answer) = engine.similar(std::slice::from_ref(&paper.id), NEIGHBOURS as u32, 0)? else {
            bail!("the bundle lacks a part");
        };
        similar.push(answer.hits.iter().map(|hit| numbers[hit.paper.id()]).collect());
    }
    let Step::Done(Some(map)) = engine.map()? else { bail!("the bundle lacks the map") };
    let on_map = nearest(map.x.len(), |paper| {
        let distance = |(&x, &y)| map.x[paper].abs_diff(x).pow(2) + map.y[paper].abs_diff(y).pow(2);
        map.x.iter().zip(&map.y).map(|point| -(distance(point) as f32)).collect()
    });
    Ok([similar, on_map])
}

/// The share of neighbours with a tag in common, over the papers that have tags. A short list's gaps count as misses.
fn agreement(lists: &Lists, tags: &[Vec<String>]) -> String {
    let tagged: Vec<_> = lists.iter().zip(tags).filter(|(_, own)| !own.is_empty()).collect();
    let agreeing = |(list, own): &(&Vec<usize>, &Vec<String>)| {
        list.iter().filter(|&&other| tags[other].iter().any(|tag| own.contains(tag))).count()
    };
    match tagged.len() * NEIGHBOURS {
        0 => "-".into(),
        places => format!("{:.1}%", 100.0 * tagged.iter().map(agreeing).sum::<usize>() as f64 / places as f64),
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (mut collection, _) = unstable::read(&arguments.files, &Config::default().input)?;
    let (mut areas, mut keywords, mut either) = (Vec::new(), Vec::new(), Vec::new());
    for paper in &mut collection.papers {
        let area = Vec::from_iter(paper.fields.get(&arguments.field).map(|area| format!("area: {area}")));
        let own: Vec<String> = paper.keywords.iter().map(|keyword| keyword.to_lowercase()).collect();
        either.push([area.clone(), own.clone()].concat());
        areas.push(area);
        keywords.push(own);
        *paper = Paper { authors: Vec::new(), keywords: Vec::new(), fields: Default::default(), ..paper.clone() };
    }
    let report = |method: &str, lists: &Lists| {
        println!("| {method} | {} |", [&areas, &keywords, &either].map(|tags| agreement(lists, tags)).join(" | "));
    };

    println!("| ten neighbours by | same area | a shared keyword | either |\n| --- | --- | --- | --- |");
    let texts: Vec<String> = collection.papers.iter().map(unstable::text_of).collect();
    report("plain TF-IDF, all pairs", &by_tf_idf(&texts));
    let [similar, on_map] = by_papersift(&collection, None)?;
    report("`similar`", &similar);
    report("the map", &on_map);
    if let Some(model) = &arguments.model {
        let [similar, on_map] =
            by_papersift(&collection, Some(unstable::Model::load(model)?.embed(&texts, &|_, _| ())?))?;
        report("`similar`, with the model", &similar);
        report("the map, with the model", &on_map);
    }
    Ok(())
}
