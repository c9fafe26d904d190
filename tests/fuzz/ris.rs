//! RIS and the other tagged formats.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| papersift_fuzz::read_as("ris", bytes));
