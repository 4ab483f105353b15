//! Stopped by: print limit
fn launch() {
    for n in 0..1_000_000 { print(n); }
}
