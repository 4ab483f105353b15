//! Stopped by: work limit
fn launch() {
    let a = [0];
    for i in 0..60 { a = [a, a]; }
    a == a;
}
