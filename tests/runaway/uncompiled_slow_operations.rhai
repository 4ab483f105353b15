//! Stopped by: time limit
fn launch() {
    is_def_var("this keeps the function from being compiled");
    let s = "x"; for i in 0..24 { s += s; }
    while true { s.contains("xy"); }
}
