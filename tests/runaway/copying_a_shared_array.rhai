//! Stopped by: copying limit
fn launch() {
    let a = [];
    a.pad(100_000, 0);
    loop { let b = a; b[0] = 1; }
}
