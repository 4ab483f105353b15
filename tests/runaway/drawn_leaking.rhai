//! Stopped by: for a whole run

fn look() {
    let s = "x"; for i in 0..24 { s += s; }
    let held = [s];
    let f = || held;
    held += [f];
}
