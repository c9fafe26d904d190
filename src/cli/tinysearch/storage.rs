//! `-m search`, on a storage file of either tool.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use tinysearch::{PostId, Storage};

use super::module;
use crate::format::bundle;
use crate::{Engine, Request};

pub fn search(file: &Path, query: &str, limit: u32) -> Result<Vec<PostId>> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let search = if bytes.starts_with(module::HEADER) { search_ours } else { search_theirs };
    search(&bytes, query, limit).with_context(|| format!("cannot search {}", file.display()))
}

/// Gives what the loader, `www/tinysearch.js`, gives in a page.
fn search_ours(wasm: &[u8], query: &str, limit: u32) -> Result<Vec<PostId>> {
    let mut engine = Engine::open(bundle::section(wasm)?)?;
    if !query.contains(char::is_alphanumeric) {
        return Ok(Vec::new());
    }
    let mut request = Request::new(query);
    request.limit = limit;
    let answer = engine.search_with(&request, |part| Err(anyhow!("it lacks the part {part}")))?;
    let answer: Value = serde_json::from_str(&answer.to_json())?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let hits = answer["hits"].as_array().into_iter().flatten().filter(|hit| hit["match"] != "related");
    let post =
        |hit: &Value| PostId { title: text(&hit["title"]), url: text(&hit["url"]), meta: text(&hit["fields"]["meta"]) };
    Ok(hits.map(post).collect())
}

fn search_theirs(bytes: &[u8], query: &str, limit: u32) -> Result<Vec<PostId>> {
    // Without its magic, the crate takes a file for the older kind, which opens with the number of posts and the
    // length of the first title. It allocates whatever those say, so text given by mistake would abort the process.
    let fits = |length: &[u8; 8]| u64::from_le_bytes(*length) < bytes.len() as u64;
    ensure!(
        bytes.starts_with(b"tinysearch") || bytes.as_chunks().0.iter().take(2).all(fits),
        "it is not a storage file; make one with -m storage"
    );
    let index = Storage::from_bytes(bytes)?.filters;
    Ok(tinysearch::search(&index, query, limit as usize).into_iter().cloned().collect())
}
