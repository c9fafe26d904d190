//! One language's stemmer as a WebAssembly module of its own, so that no other site downloads it.
//!
//! `scripts/build-engine` compiles this once for each language, and `www/client/stemmer.js` calls it.

#[path = "analysis/snowball.rs"]
mod snowball;

#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

const LANGUAGE: usize = match option_env!("PAPERSIFT_LANGUAGE") {
    Some(code) => number_of(code.as_bytes()),
    None => 0,
};

const fn number_of(code: &[u8]) -> usize {
    let mut at = 0;
    while !matches!(snowball::LANGUAGES[at].0.as_bytes(), &[first, second] if first == code[0] && second == code[1]) {
        at += 1;
    }
    at
}

/// Longer than any word or stem.
type Buffer = [u8; 256];

#[unsafe(no_mangle)]
pub extern "C" fn buffer() -> &'static mut Buffer {
    Box::leak(Box::new([0; _]))
}

/// Replaces the word in the buffer with its stem, and returns the stem's length.
#[unsafe(no_mangle)]
pub extern "C" fn stem(buffer: &mut Buffer, length: usize) -> usize {
    let stem = snowball::stem::<LANGUAGE>(str::from_utf8(&buffer[..length]).unwrap_or_default());
    buffer[..stem.len()].copy_from_slice(stem.as_bytes());
    stem.len()
}
