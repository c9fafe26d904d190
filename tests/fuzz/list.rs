//! Text lists, and the titles derived from their abstracts.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| papersift_fuzz::read_as("txt", bytes));
