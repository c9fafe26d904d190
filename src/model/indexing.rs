//! Builds an index with a model.

use super::{Model, nearest, text_of, words};
use crate::error::Error;
use crate::index::language_model::{LanguageModel, Nearest, WordLists};
use crate::index::{BuildOptions, Index, build_with};
use crate::paper::Collection;

/// Takes what is being embedded, "papers" or "words", how many are done, and of how many.
type Progress<'a> = &'a (dyn Fn(&str, usize, usize) + Sync);

struct Indexer<'a> {
    model: &'a Model,
    /// What goes before a query, and before a paper.
    prompts: [&'static str; 2],
    pieces: Vec<(String, bool)>,
    languages: Vec<String>,
    progress: Progress<'a>,
}

/// Compiles a collection, with the model's vectors for its papers and for words.
pub fn build(
    model: &Model,
    collection: &Collection,
    mut options: BuildOptions,
    progress: Progress,
) -> Result<Index, Error> {
    let (pieces, search) = (model.pipeline.tokenizer.pieces(), &options.config.search);
    // A wrong setting is told before the long wait.
    let languages = words::languages(&pieces, &search.language, search.query_languages.as_deref())?;
    // The E5 models were trained with prompts that their files do not name.
    let name = std::path::Path::new(&model.name).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let prompts = if name.split(['-', '_']).any(|part| part == "e5") { ["query: ", "passage: "] } else { [""; 2] };
    let indexer = Indexer { model, prompts, pieces, languages, progress };
    options.embeddings = Some(indexer.embed("papers", prompts[1], collection.papers.iter().map(text_of))?);
    build_with(collection, &options, Some(&indexer))
}

impl Indexer<'_> {
    fn embed(&self, what: &str, prompt: &str, texts: impl Iterator<Item = String>) -> Result<Vec<Vec<f32>>, Error> {
        let texts: Vec<String> = texts.map(|text| [prompt, &text].concat()).collect();
        let outcome = self.model.embed(&texts, &|done, total| (self.progress)(what, done, total));
        outcome.map_err(|error| Error::Invalid(error.to_string()))
    }
}

impl LanguageModel for Indexer<'_> {
    fn embed_queries(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Error> {
        self.embed("words", self.prompts[0], texts.iter().cloned())
    }

    fn word_lists(&self) -> WordLists {
        words::lists(&self.pieces, &self.languages)
    }

    fn nearest(&self, rows: &[&[f32]], columns: &[&[f32]], biases: &[f32], count: usize) -> Vec<Nearest> {
        nearest::nearest(rows, columns, biases, count)
    }
}
