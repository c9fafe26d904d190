//! The engine for a site, and its deferred modules. A stemmer, and the code that reads a vocabulary table, go only to a
//! site that needs them.

use crate::engine::deferred::FILES;
use crate::format::bundle;
use crate::format::part::Kind;
use crate::index::Index;

macro_rules! stemmers {
    ($($code:literal)*) => {
        &[$(($code, include_bytes!(concat!(env!("PAPERSIFT_PKG"), "/stemmers/", $code, ".wasm")))),*]
    };
}

const STEMMERS: &[(&str, &[u8])] =
    stemmers!("ar" "da" "de" "el" "es" "fi" "fr" "hu" "it" "nl" "no" "pt" "ro" "ru" "sv" "ta" "tr");

/// A file's name and bytes.
pub type Module = (&'static str, &'static [u8]);

macro_rules! module {
    ($file:literal) => {
        ($file, include_bytes!(concat!(env!("PAPERSIFT_PKG"), "/", $file)))
    };
}

pub const ENGINE_WASM: &[u8] = module!("engine.wasm").1;
pub const EXTRAS: Module = module!("extras.wasm");
const VOCABULARY: Module = module!("vocabulary.wasm");
const MODULES: [Module; FILES.len()] =
    [EXTRAS, module!("fields.wasm"), module!("suggest.wasm"), module!("similar.wasm"), VOCABULARY];

/// The modules that searching an index can need.
pub fn modules_for(index: &Index) -> Vec<Module> {
    let has_vocabulary = index.parts.iter().any(|part| part.is_of(Kind::Vocabulary));
    MODULES.into_iter().filter(|(file, _)| has_vocabulary || *file != VOCABULARY.0).collect()
}

/// A module with others in it as custom sections, where the worker looks before it fetches one.
pub fn with_modules(wasm: Vec<u8>, modules: &[Module]) -> Vec<u8> {
    modules.iter().fold(wasm, |wasm, (file, code)| bundle::with_section(&wasm, &format!("papersift-{file}"), code))
}

/// The engine, with the stemmer that the index needs as a custom section.
pub fn engine_for(index: &Index) -> Vec<u8> {
    match STEMMERS.iter().find(|(code, _)| index.stemmer.as_deref() == Some(code)) {
        Some((_, module)) => bundle::with_section(ENGINE_WASM, "papersift-stemmer", module),
        None => ENGINE_WASM.to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Part;

    #[test]
    fn only_a_site_with_a_vocabulary_has_the_code_that_reads_one() {
        let files = |part: &str| {
            let parts = vec![Part { name: part.into(), bytes: Vec::new() }];
            let modules = modules_for(&Index { id: String::new(), parts, stemmer: None });
            modules.into_iter().map(|(file, _)| file).collect::<Vec<_>>()
        };
        assert_eq!(files("v0.bin"), FILES);
        assert_eq!(files("w0.bin"), FILES[..4]);
    }
}
