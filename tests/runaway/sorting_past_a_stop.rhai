//! Stopped by: work limit
fn launch() {
    let a = [];
    a.pad(500_000, 0);
    a.sort(|x, y| { while true { } });
}
