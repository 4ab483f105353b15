//! Stopped by: limit
fn launch() {
    trigger("drill", "launch", []);
}
