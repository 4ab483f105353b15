//! The names in a course service's download, one on each line, and the list of who handed them in.

#![no_main]
#![allow(dead_code)]

#[path = "../../src/grade/class/naming.rs"]
mod naming;
#[path = "../../src/grade/class/roster.rs"]
mod roster;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let names: Vec<&str> = text.lines().collect();
    assert_eq!(naming::read_all(&names).len(), names.len());
    roster::read(text);
});
