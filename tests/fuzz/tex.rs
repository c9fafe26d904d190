//! TeX, Markdown and HTML become one line of text, not much longer than their source.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let readable = papersift::unstable::readable(text);
    assert!(readable.len() <= text.len() * 4 + 16);
    assert!(!readable.contains(char::is_control));
});
