//! Papers to unit vectors, by a sentence-transformers model that runs on the CPU at build time.

mod cache;
mod encoder;
mod error;
mod layers;
mod pipeline;
mod source;
#[cfg(test)]
mod tests;
mod tokenizer;
mod weights;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use crate::net::{hub::Hub, path_variable, variable};
use crate::paper::Paper;
use cache::Cache;
pub use error::ModelError;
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

/// One unit vector per text, from the model in the folder `model`, or of that name on the Hugging Face hub.
///
/// Each vector is cached on disk as soon as it is known. `progress(done, total)` counts the texts that were not in the
/// cache, and is not called when there are none. A large download and an unusable cache are mentioned on stderr.
pub fn embed(
    model: &str,
    texts: &[String],
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<Vec<f32>>, ModelError> {
    let caches = user_caches();
    let own_cache = path_variable(&variable, "PAPERSIFT_CACHE").unwrap_or_else(|| caches.join("papersift"));
    embed_with(model, Hub::from_variables(&variable, &caches), &own_cache.join("embeddings"), texts, progress)
}

fn user_caches() -> PathBuf {
    let home = std::env::home_dir().unwrap_or_else(std::env::temp_dir);
    path_variable(&variable, "XDG_CACHE_HOME").unwrap_or_else(|| home.join(".cache"))
}

fn embed_with(
    model: &str,
    hub: Hub,
    cache_folder: &Path,
    texts: &[String],
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<Vec<f32>>, ModelError> {
    let failed = |cause| ModelError::new(model, cause);
    let mut source = Source::locate(model, hub).map_err(failed)?;
    let pipeline = Pipeline::load(&mut source).map_err(failed)?;

    let keys: Vec<_> = texts.iter().map(cache::key_of).collect();
    let mut cache = Cache::open(cache_folder, &source.fingerprint(), pipeline.dimensions(), &keys);
    let mut seen = HashSet::new();
    let missing: Vec<_> = keys.iter().zip(texts).filter(|(key, _)| !cache.contains(key) && seen.insert(*key)).collect();
    if !missing.is_empty() {
        progress(0, missing.len());
    }

    let state = Mutex::new((&mut cache, 0));
    let embed_one = |&(key, text): &(&cache::Key, &String)| {
        let vector = pipeline.embed(text)?;
        let (cache, done) = &mut *state.lock().expect("no thread has panicked");
        cache.insert(*key, vector);
        *done += 1;
        progress(*done, missing.len());
        Ok(())
    };
    // A bridge, since under `par_iter` a thread that waits inside a matrix product would start text upon text.
    missing.iter().par_bridge().try_for_each(embed_one).map_err(failed)?;
    Ok(keys.iter().map(|key| cache.vector(key).to_vec()).collect())
}
