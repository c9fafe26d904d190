//! Parts that travel inside the `.wasm`, as a custom section named `papersift`.
//!
//! The section is `"PSFT", format version, count, (name, part)...`. The first eight bytes or so mean the same in every
//! version, so that any reader can tell which one it has met.

use super::bytes::{Reader, Write};
use super::head::HEAD;
use super::{Part, VERSION};
use crate::analysis::KNOWS_OLDER;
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

/// A part's name and bytes.
type Named<'a> = (&'a str, &'a [u8]);

/// The format's version, and the parts.
pub fn unpack(section: &[u8]) -> Result<(u32, Vec<Named<'_>>), Error> {
    let mut reader = Reader(section);
    let version = reader.array().filter(|magic| magic == MAGIC).and_then(|_| reader.number());
    if let Some(found) = version.filter(|&found| !(2 - u32::from(KNOWS_OLDER)..=VERSION).contains(&found)) {
        return Err(Error::Format { found });
    }
    let parts = reader.list(|reader| Some((reader.text()?, reader.bytes()?)));
    version.zip(parts).ok_or_else(|| Error::damaged(HEAD))
}

/// The engine with the parts appended. A custom section needs no patching of code.
pub fn attach(engine: &[u8], parts: &[Part]) -> Vec<u8> {
    with_section(engine, SECTION_NAME, &pack(parts))
}

pub fn with_section(module: &[u8], name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut content = Vec::new();
    content.text(name);
    content.extend(bytes);
    let mut wasm = module.to_vec();
    wasm.push(0);
    wasm.bytes(&content);
    wasm
}

/// Whether a module's sections end where its bytes do.
pub fn is_whole(wasm: &[u8]) -> bool {
    let Some(mut reader) = wasm.strip_prefix(b"\0asm\x01\0\0\0").map(Reader) else { return false };
    while reader.byte().and_then(|_| reader.bytes()).is_some() {
        if reader.0.is_empty() {
            return true;
        }
    }
    false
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
