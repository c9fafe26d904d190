//! The engine for a site: with a language's stemmer, or the code that reads a vocabulary table, only if it needs them.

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

/// The second engine, which answers `similar` and `identify`, and its file in a build's folder.
pub const SIMILAR_WASM: &[u8] = include_bytes!(concat!(env!("PAPERSIFT_PKG"), "/similar.wasm"));
pub const SIMILAR: &str = "similar.wasm";

/// Both engines in one module, for a single file and for a site that may have no more files.
pub fn engines_for(index: &Index) -> Vec<u8> {
    bundle::with_section(&engine_for(index), "papersift-similar", SIMILAR_WASM)
}

/// The engine, with the stemmer that the index needs as a custom section.
pub fn engine_for(index: &Index) -> Vec<u8> {
    #[cfg(feature = "model")]
    let engine = if index.parts.iter().any(|part| part.is_of(crate::format::part::Kind::Vocabulary)) {
        include_bytes!(concat!(env!("PAPERSIFT_PKG"), "/engine-vocabulary.wasm"))
    } else {
        ENGINE_WASM
    };
    #[cfg(not(feature = "model"))]
    let engine = ENGINE_WASM;
    match MODULES.iter().find(|(code, _)| index.stemmer.as_deref() == Some(code)) {
        Some((_, module)) => bundle::with_section(engine, "papersift-stemmer", module),
        None => engine.to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Part;

    #[test]
    fn only_a_site_with_a_vocabulary_pays_for_reading_one() {
        let engine = |part: &str| {
            let parts = vec![Part { name: part.into(), bytes: Vec::new() }];
            engine_for(&Index { id: String::new(), parts, stemmer: None })
        };
        let writes_expansions = |wasm: Vec<u8>| wasm.windows(12).any(|bytes| bytes == b"\"expansions\"");
        assert!(writes_expansions(engine("v0.bin")));
        assert!(!writes_expansions(engine("w0.bin")));
    }
}
