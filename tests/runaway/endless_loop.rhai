//! Stopped by: work limit
fn launch() {
    let n = 0;
    while n >= 0 { n += 1; }
}
