//! Stopped by: memory limit
fn launch() {
    let a = [[]];
    while true { a = [[a.pop()]]; }
}
