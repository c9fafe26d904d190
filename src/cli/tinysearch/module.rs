//! The `.wasm` that takes the place of tinysearch's.
//!
//! The real engine needs imports that only its loader has, so a page that instantiates it by hand would get an error
//! about those. It therefore travels as a custom section of a tiny module that has tinysearch's raw exports, and whose
//! `search` gives one result: what to change.

use crate::Part;
use crate::format::bundle;
use crate::format::bytes::Write;
use crate::site::engines::{ENGINE_WASM, EXTRAS, with_modules};

/// The magic and version with which a module starts, and which alone are an empty one.
pub const HEADER: &[u8] = b"\0asm\x01\0\0\0";

const ADVICE: &str = "[{\"title\":\"This search was built by papersift, which does not support tinysearch's raw wasm \
    exports. Load it with init_tinysearch() from the .js file that papersift wrote.\",\"url\":\"\",\"meta\":\"\"}]\0";

/// The index alone.
pub fn storage(parts: &[Part]) -> Vec<u8> {
    bundle::attach(HEADER, parts)
}

/// The index and the engine, for `www/tinysearch.js`.
pub fn with_engine(parts: &[Part]) -> Vec<u8> {
    let sections = [
        // Types: (i32, i32) -> i32, and (i32) -> ().
        (1, b"\x02\x60\x02\x7f\x7f\x01\x7f\x60\x01\x7f\x00".to_vec()),
        // Functions: one of each type.
        (3, b"\x02\x00\x01".to_vec()),
        // Memory: one page or more.
        (5, b"\x01\x00\x01".to_vec()),
        // Exports.
        (7, b"\x03\x06memory\x02\x00\x06search\x00\x00\x12free_search_result\x00\x01".to_vec()),
        // Code: the first function returns the address 8, and the second does nothing.
        (10, b"\x02\x04\x00\x41\x08\x0b\x02\x00\x0b".to_vec()),
        // Data: the advice, at that address.
        (11, [b"\x01\x00\x41\x08\x0b".as_slice(), &sized(ADVICE.as_bytes())].concat()),
        (0, [&sized(b"papersift-engine"), ENGINE_WASM].concat()),
    ];
    let mut module = HEADER.to_vec();
    for (id, content) in sections {
        module.push(id);
        module.extend(sized(&content));
    }
    bundle::attach(&with_modules(module, &[EXTRAS]), parts)
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    let mut sized = Vec::new();
    sized.bytes(bytes);
    sized
}
