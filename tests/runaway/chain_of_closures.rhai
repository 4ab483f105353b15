//! Stopped by: memory limit
fn launch() {
    let last = || 0;
    while true { let before = last; last = || before.call(); }
}
