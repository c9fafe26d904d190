//! Whether the papers that the engine counts are those that say what was typed.
//!
//! `cargo bench --bench matching -- PAPERS [--queries 500] [--seed 1] [--list]`
//!
//! The queries are drawn from the papers themselves: as many words, acronyms, hyphenated terms and names. A query agrees
//! if the papers that only the engine or only a plain scan finds are at most a tenth of the scan's.

mod scan;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use papersift::{BuildOptions, Config, Engine, Paper, Request, Step, build, unstable};
use regex::Regex;

use self::scan::Scan;

/// Each kind, and what finds one in a paper. All but the acronyms are asked with a space after them, since a last word is
/// otherwise also the beginning of others.
const KINDS: [(&str, &str); 4] = [
    ("words", r" ([a-z]{4,})[ ,.]"),
    ("acronyms", r"[ (]([A-Z][a-z]?[A-Z]+[a-z]?[A-Z]*)[ ,.)]"),
    ("hyphenated", r" ([A-Za-z]+(?:-[A-Za-z]+)+)[ ,.]"),
    ("names", r"[a-z,] ([A-Z][A-Za-z]{2,}-?\d+(?:\.\d)?|[A-Z][a-z]{2,})(?:[ ,]|$)"),
];

#[derive(Parser)]
struct Arguments {
    papers: PathBuf,
    #[arg(long, default_value_t = 500)]
    queries: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print each query that disagrees.
    #[arg(long)]
    list: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Distinct matches, each from a paper picked at random. So common ones are likelier, as they are among readers.
fn draw(papers: &[Paper], pattern: &Regex, count: usize, random: &mut fastrand::Rng) -> BTreeSet<String> {
    let mut drawn = BTreeSet::new();
    for _ in 0..100 * count {
        let texts = scan::texts(&papers[random.usize(..papers.len())]).skip(1);
        let found: Vec<String> =
            texts.flat_map(|text| pattern.captures_iter(text)).map(|found| found[1].into()).collect();
        drawn.extend(random.choice(found).filter(|_| drawn.len() < count));
    }
    drawn
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let (collection, _) = unstable::read(&[arguments.papers], &Config::default().input)?;
    let mut engine = Engine::open(&build(&collection, &BuildOptions::default())?.bundle())?;
    let (scan, mut random) = (Scan::new(&collection.papers), fastrand::Rng::with_seed(arguments.seed));
    let mut sums = [0; 3];
    println!("{:12}{:>9}{:>9}{:>24}", "", "queries", "agree", "with no acronym read");
    for (kind, pattern) in KINDS {
        let mut counts = [0; 3];
        for query in draw(&collection.papers, &Regex::new(pattern)?, arguments.queries / KINDS.len(), &mut random) {
            let mut request = Request::new(&if kind == "acronyms" { query.clone() } else { format!("{query} ") });
            (request.limit, request.points) = (0, true);
            let Step::Done(answer) = engine.search(&request)? else { return Err("a part is missing".into()) };
            let found = BTreeSet::from_iter(answer.points.unwrap_or_default());
            let agrees = |scanned: &BTreeSet<u32>| 10 * found.symmetric_difference(scanned).count() <= scanned.len();
            let [written, meant] = scan.papers(&query);
            if arguments.list && !agrees(&meant) {
                println!(
                    "  {query}: the engine has {}, the scan {}, of which {} write it",
                    found.len(),
                    meant.len(),
                    written.len()
                );
            }
            for (count, is_counted) in counts.iter_mut().zip([true, agrees(&meant), agrees(&written)]) {
                *count += usize::from(is_counted);
            }
        }
        println!("{kind:12}{:9}{:9}{:24}", counts[0], counts[1], counts[2]);
        sums = std::array::from_fn(|at| sums[at] + counts[at]);
    }
    let percent = |count: usize| 100.0 * count as f64 / sums[0] as f64;
    println!("{:12}{:9}{:8.1}%{:23.1}%", "all", sums[0], percent(sums[1]), percent(sums[2]));
    Ok(())
}
