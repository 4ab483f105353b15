//! Stopped by: limit
fn launch() {
    let a = [[]];
    while true { a = [[a.pop()]]; }
}
