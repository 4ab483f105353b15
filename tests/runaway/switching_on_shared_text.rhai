//! Stopped by: work limit
fn launch() {
    let s = "x"; for i in 0..23 { s += s; }
    let a = [];
    a.pad(400_000, s);
    loop { switch a { [1] => 1, _ => 2 }; }
}
