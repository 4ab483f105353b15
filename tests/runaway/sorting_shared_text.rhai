//! Stopped by: memory limit
fn launch() {
    let s = "x"; for i in 0..24 { s += s; }
    let a = [];
    for i in 0..20_000 { a.push(s); }
    a.sort();
}
