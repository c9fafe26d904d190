//! Parts that travel inside the `.wasm`, as a custom section named `papersift`.
//!
//! The section is `"PSFT", format version, count, (name, part)...`. The first eight bytes or so mean the same in every
//! version, so that any reader can tell which one it has met.

use std::ops::Range;

use super::bytes::{Reader, Write};
use super::head::HEAD;
use super::{Part, VERSION};
use crate::error::Error;

const MAGIC: &[u8; 4] = b"PSFT";
const SECTION_NAME: &str = "papersift";

/// The section's bytes alone.
pub fn pack(parts: &[Part]) -> Vec<u8> {
    let mut section = MAGIC.to_vec();
    section.number(VERSION);
    section.count(parts.len());
    for part in parts {
        section.text(&part.name);
        section.bytes(&part.bytes);
    }
    section
}

/// Each part's name and place in the section.
pub fn unpack(section: &[u8]) -> Result<Vec<(&str, Range<usize>)>, Error> {
    let mut reader = Reader(section);
    let version = reader.array().filter(|magic| magic == MAGIC).and_then(|_| reader.number());
    if let Some(found) = version.filter(|&found| found != VERSION) {
        return Err(Error::Format { found });
    }
    let parts = version.and_then(|_| {
        reader.list(|reader| {
            let (name, length) = (reader.text()?, reader.bytes()?.len());
            let end = section.len() - reader.0.len();
            Some((name, end - length..end))
        })
    });
    parts.ok_or_else(|| Error::damaged(HEAD))
}

/// The engine with the parts appended. A custom section needs no patching of code.
pub fn attach(engine: &[u8], parts: &[Part]) -> Vec<u8> {
    let mut content = Vec::new();
    content.text(SECTION_NAME);
    content.extend(pack(parts));
    let mut wasm = engine.to_vec();
    wasm.push(0);
    wasm.bytes(&content);
    wasm
}

/// The section that [`attach`] appended.
pub fn section(wasm: &[u8]) -> Result<&[u8], Error> {
    let find = || {
        let mut reader = Reader(wasm.strip_prefix(b"\0asm")?.get(4..)?);
        loop {
            let (id, mut content) = (reader.byte()?, Reader(reader.bytes()?));
            if id == 0 && content.text() == Some(SECTION_NAME) {
                return Some(content.0);
            }
        }
    };
    find().ok_or_else(|| Error::damaged(HEAD))
}
