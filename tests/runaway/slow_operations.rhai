//! Stopped by: work limit
fn launch() {
    let s = "x"; for i in 0..24 { s += s; }
    while true { s.contains("y"); }
}
