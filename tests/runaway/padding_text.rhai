//! Stopped by: memory limit
fn launch() {
    let s = "";
    s.pad(9_000_000_000, "ab");
}
