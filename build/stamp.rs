//! Tells whether the built page is made from today's sources. `build/main.rs` and `xtask` share it.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

pub const PAGE: &str = "target/dist/popwing.html";
/// Holds the stamp of the sources that the page was built from.
pub const STAMP: &str = "target/studio/stamp";

/// Everything that goes into the page.
pub const SOURCES: [&str; 12] = [
    "Cargo.lock",
    "Cargo.toml",
    "docs/tutorial.md",
    "docs/rhai-for-python.md",
    "levels",
    "packs",
    "scripts",
    "src",
    "studio/build.mjs",
    "studio/package-lock.json",
    "studio/src",
    "xtask/src/studio.rs",
];

pub fn stamp_of_sources(root: &Path) -> String {
    let mut hasher = DefaultHasher::new();
    for source in SOURCES {
        add(&root.join(source), &mut hasher);
    }
    format!("{:016x}", hasher.finish())
}

pub fn is_page_fresh(root: &Path) -> bool {
    root.join(PAGE).is_file()
        && std::fs::read_to_string(root.join(STAMP)).is_ok_and(|stamp| stamp == stamp_of_sources(root))
}

fn add(path: &Path, hasher: &mut DefaultHasher) {
    let bytes = std::fs::read(path).unwrap_or_default();
    hasher.write(path.file_name().unwrap_or_default().as_encoded_bytes());
    hasher.write_usize(bytes.len());
    hasher.write(&bytes);
    let mut inside: Vec<_> =
        std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    inside.sort();
    hasher.write_usize(inside.len());
    inside.iter().for_each(|path| add(path, hasher));
}
