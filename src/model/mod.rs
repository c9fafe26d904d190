//! Papers and words to unit vectors, by a sentence-transformers model that runs on the CPU at build time.

mod cache;
mod encoder;
mod error;
mod indexing;
mod layers;
mod nearest;
mod pipeline;
mod source;
#[cfg(test)]
mod tests;
mod tokenizer;
mod weights;
mod words;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use crate::net::{hub::Hub, path_variable, variable};
use crate::paper::Paper;
use cache::Cache;
pub use error::ModelError;
pub use indexing::build;
use pipeline::Pipeline;
use source::Source;

/// The text that stands for a paper. A derived title only repeats the abstract, so it is left out.
pub fn text_of(paper: &Paper) -> String {
    let title = if paper.title_derived { "" } else { paper.title.trim() };
    let body = paper.abstract_text.trim();
    match (title, body) {
        ("", "") => paper.title.trim().to_owned(),
        ("", text) | (text, "") => text.to_owned(),
        _ if title.ends_with(['.', '?', '!']) => format!("{title} {body}"),
        _ => format!("{title}. {body}"),
    }
}

/// A model, and the cache of its vectors.
pub struct Model {
    name: String,
    pipeline: Pipeline,
    cache_file: PathBuf,
}

impl Model {
    /// The model in the folder `name`, or of that name on the Hugging Face hub. A large download is mentioned on stderr.
    pub fn load(name: &str) -> Result<Self, ModelError> {
        let caches = user_caches();
        let own_cache = path_variable(&variable, "PAPERSIFT_CACHE").unwrap_or_else(|| caches.join("papersift"));
        Self::load_with(name, Hub::from_variables(&variable, &caches), &own_cache.join("embeddings"))
    }

    fn load_with(name: &str, hub: Hub, cache_folder: &Path) -> Result<Self, ModelError> {
        let failed = |cause| ModelError::new(name, cause);
        let mut source = Source::locate(name, hub).map_err(failed)?;
        let pipeline = Pipeline::load(&mut source).map_err(failed)?;
        Ok(Self { name: name.into(), pipeline, cache_file: cache_folder.join(source.fingerprint()) })
    }

    /// One unit vector per text.
    ///
    /// Each is cached on disk as soon as it is known. `progress(done, total)` counts the texts that were not in the
    /// cache, and is not called when there are none. An unusable cache is mentioned on stderr.
    pub fn embed(
        &self,
        texts: &[String],
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Vec<Vec<f32>>, ModelError> {
        let keys: Vec<_> = texts.iter().map(cache::key_of).collect();
        let mut cache = Cache::open(&self.cache_file, self.pipeline.dimensions(), &keys);
        let mut seen = HashSet::new();
        let is_missing = |(key, _): &(cache::Key, &str)| !cache.contains(key) && seen.insert(*key);
        let missing: Vec<_> = keys.iter().copied().zip(texts.iter().map(String::as_str)).filter(is_missing).collect();
        if !missing.is_empty() {
            progress(0, missing.len());
        }

        let state = Mutex::new((&mut cache, 0));
        let embed_batch = |batch: &[(cache::Key, &str)]| {
            let (keys, texts): (Vec<_>, Vec<_>) = batch.iter().copied().unzip();
            let vectors = self.pipeline.embed(&texts)?;
            let (cache, done) = &mut *state.lock().expect("no thread has panicked");
            keys.into_iter().zip(vectors).for_each(|(key, vector)| cache.insert(key, vector));
            *done += batch.len();
            progress(*done, missing.len());
            Ok(())
        };
        // A bridge, since under `par_iter` a thread that waits inside a matrix product would start text upon text.
        let outcome = batches(&missing).par_bridge().try_for_each(embed_batch);
        outcome.map_err(|cause| ModelError::new(&self.name, cause))?;
        Ok(keys.iter().map(|key| cache.vector(key).to_vec()).collect())
    }
}

/// Runs of texts that have about 200 tokens together. With fewer, the time goes into reading the weights.
fn batches<'a>(mut texts: &'a [(cache::Key, &'a str)]) -> impl Iterator<Item = &'a [(cache::Key, &'a str)]> {
    std::iter::from_fn(move || {
        let mut tokens = 0;
        let fits = |(_, text): &&(_, &str)| {
            tokens += 2 + text.len() / 4;
            tokens <= 200
        };
        texts.split_off(..texts.iter().take_while(fits).count().max(1))
    })
}

fn user_caches() -> PathBuf {
    let home = std::env::home_dir().unwrap_or_else(std::env::temp_dir);
    path_variable(&variable, "XDG_CACHE_HOME").unwrap_or_else(|| home.join(".cache"))
}
