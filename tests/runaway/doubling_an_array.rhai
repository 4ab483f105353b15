//! Stopped by: memory limit
fn launch() {
    let a = [0];
    while true { a += a; }
}
