//! The files that a build may have put into this binary. `build/main.rs` leaves the others empty.

use std::io::Read;

const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/page.html"));
const LINUX_BINARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/linux.gz"));

/// The studio with no project in it, if it was built from the same sources as this binary.
pub fn studio_page() -> Option<String> {
    PAGE.starts_with('<').then(|| PAGE.to_string())
}

/// The Linux binary that a download for another system carries for autograders.
pub fn linux_binary() -> Option<Vec<u8>> {
    let mut binary = Vec::new();
    flate2::read::GzDecoder::new(LINUX_BINARY).read_to_end(&mut binary).ok()?;
    (!binary.is_empty()).then_some(binary)
}
