//! Stopped by: cannot fill
fn launch() {
    let s = "";
    s.pad(9, "");
}
