//! Stopped by: memory limit

fn look() {
    let s = "x";
    while true { s += s; }
}
