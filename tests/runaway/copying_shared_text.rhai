//! Stopped by: copying limit
fn launch() {
    let s = "x"; for i in 0..16 { s += s; }
    loop { let t = s; t += "y"; }
}
