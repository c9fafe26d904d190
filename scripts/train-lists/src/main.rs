//! Makes up lists of papers, trains the reader's two taggers on them, and writes `src/input/lists/model.gz`.
//!
//! `train-lists PAPERS.jsonl.gz...` takes words, titles and names from the files. `--show N` prints the list with that
//! seed and trains nothing. The same files give the same model.

mod corpus;
mod crf;
mod examples;
mod generator;
mod lexicon;

/// The reader's own feature code, under the paths that it has there.
#[path = "../../../src/input"]
#[allow(dead_code, reason = "some of it is only for reading")]
mod input {
    pub mod lists {
        pub mod tagger;
    }
    pub mod words;
}

use corpus::Corpus;
use crf::Trainer;
use generator::Grammar;
use input::lists::tagger::Weights;
use std::error::Error;
use std::io::Write;

const LISTS: u64 = 80_000;
/// Lists of a few entries, for the tagger of tokens.
const SHORT_LISTS: u64 = 50_000;
/// Seeds from here on are never trained on.
const HELD_OUT: u64 = 1 << 40;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    let shown = arguments.iter().position(|argument| argument == "--show").map(|at| arguments.split_off(at));
    let (known, fresh) = Corpus::read(&arguments)?;
    let grammar = Grammar::read(concat!(env!("CARGO_MANIFEST_DIR"), "/grammar").as_ref())?;
    if let Some(seeds) = shown {
        for seed in &seeds[1..] {
            println!("{}", grammar.generate("list", &fresh, seed.parse()?).text);
        }
        return Ok(());
    }
    let mut model = lexicon::learn(&known);
    let lines = |seed| vec![examples::lines(&grammar.generate("list", &fresh, seed), &model)];
    let tokens = |seed| examples::entries(&grammar.generate("short-list", &fresh, seed), &model);
    (model.lines, model.tokens) = std::thread::scope(|scope| {
        let lines = scope.spawn(|| train("lines", LISTS, 3.0, lines));
        let tokens = train("tokens", SHORT_LISTS, 3.0, tokens);
        (lines.join().expect("the other thread does not panic"), tokens)
    });

    let mut file = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    for part in [bytes(&model.words)?, bytes(&model.trigrams)?, bytes(&model.lines)?, bytes(&model.tokens)?] {
        file.write_all(&part)?;
    }
    let file = file.finish()?;
    println!("{} words; the model has {} bytes", model.words.0.len(), file.len());
    Ok(std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/input/lists/model.gz"), file)?)
}

/// One pass: no example is seen twice, as new ones cost little.
fn train<const N: usize>(
    name: &str,
    seeds: u64,
    l1: f32,
    examples: impl Fn(u64) -> Vec<crf::Example> + Sync,
) -> Weights<N> {
    let mut trainer = Trainer::<N>::new(l1);
    let (sender, receiver) = std::sync::mpsc::sync_channel(64);
    std::thread::scope(|scope| {
        let examples = &examples;
        scope.spawn(move || (0..seeds).flat_map(examples).try_for_each(|example| sender.send(example)));
        receiver.into_iter().for_each(|example| trainer.learn(&example));
    });
    let held_out: Vec<_> = (HELD_OUT..HELD_OUT + 500).flat_map(&examples).collect();
    let right: usize = held_out.iter().map(|example| trainer.count_right(example)).sum();
    let (all, weights) = (held_out.iter().map(Vec::len).sum::<usize>(), trainer.weights());
    println!("{name}: {} features; {right} of {all} labels right in other made-up lists", weights.0.len());
    weights
}

/// As `Weights::read` takes them.
fn bytes<const N: usize>(weights: &Weights<N>) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut rows: Vec<_> = weights.0.iter().collect();
    rows.sort();
    let (mut bytes, mut last) = (u32::try_from(rows.len())?.to_le_bytes().to_vec(), 0);
    for &(&key, _) in &rows {
        bytes.extend(u16::try_from(key - std::mem::replace(&mut last, key))?.to_le_bytes());
    }
    bytes.extend(rows.iter().flat_map(|(_, row)| row.map(i8::cast_unsigned)));
    Ok(bytes)
}
