#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| popwing::fuzzing::toml_level(bytes));
