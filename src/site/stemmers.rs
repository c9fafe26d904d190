//! Each language's stemmer module, which only a site in that language carries.

use super::ENGINE_WASM;
use crate::format::bundle;
use crate::index::Index;

macro_rules! modules {
    ($($code:literal)*) => {
        &[$(($code, include_bytes!(concat!(env!("PAPERSIFT_PKG"), "/stemmers/", $code, ".wasm")))),*]
    };
}

const MODULES: &[(&str, &[u8])] =
    modules!("ar" "da" "de" "el" "es" "fi" "fr" "hu" "it" "nl" "no" "pt" "ro" "ru" "sv" "ta" "tr");

/// The engine, with the stemmer that the index needs as a custom section.
pub fn engine_for(index: &Index) -> Vec<u8> {
    match MODULES.iter().find(|(code, _)| index.stemmer.as_deref() == Some(code)) {
        Some((_, module)) => bundle::with_section(ENGINE_WASM, "papersift-stemmer", module),
        None => ENGINE_WASM.to_vec(),
    }
}
