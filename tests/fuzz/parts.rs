//! A damaged index gives errors or wrong answers, never a panic or a huge allocation.
//!
//! The input is a list of edits to a sound index, since random bytes would hardly get past its head. Under
//! `cfg(fuzzing)` parts have no checksum and are not compressed, so each edit reaches a reader.
#![no_main]

use papersift::{Engine, Filter, Request, Sort, Step};
use papersift_fuzz::INDEX;

/// Which part, where in it, and what to write there. Nothing to write cuts the part short.
type Edit = (u8, u16, Vec<u8>);

libfuzzer_sys::fuzz_target!(|edits: Vec<Edit>| {
    let mut index = INDEX.clone();
    for (part, place, new) in edits {
        let count = index.parts.len();
        let bytes = &mut index.parts[usize::from(part) % count].bytes;
        let start = usize::from(place) % (bytes.len() + 1);
        let end = if new.is_empty() { bytes.len() } else { bytes.len().min(start + new.len()) };
        bytes.splice(start..end, new);
    }
    let Ok(mut engine) = Engine::open(&index.bundle()) else { return };
    for query in ["", "modle lear", "\"of the\" -graph author:author", "a|the area:graph keyword:models"] {
        let mut request = Request::new(query);
        request.limit = 2;
        request.facets = vec!["area".into(), "year".into()];
        if query.is_empty() {
            request.filters.push(Filter { field: "year".into(), min: Some(2025.0), ..Filter::default() });
            request.sort = Some(Sort { by: "rating".into(), descending: true });
        }
        if let Ok(Step::Done(answer)) = engine.search(&request) {
            answer.to_json();
        }
    }
    let ids = ["sample-01".to_owned(), "sample-12".to_owned()];
    let _ = (engine.get(&ids), engine.similar(&ids, 2, 0), engine.identify(&ids), engine.map());
});
