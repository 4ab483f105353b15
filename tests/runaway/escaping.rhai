//! Stopped by: memory limit
fn launch() {
    let s = "x"; for i in 0..24 { s += s; }
    to_debug(s);
}
