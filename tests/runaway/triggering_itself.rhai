//! Stopped by: depth limit
fn launch() {
    trigger("drill", "launch", []);
}
