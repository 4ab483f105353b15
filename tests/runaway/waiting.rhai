//! Stopped by: sandbox limit
fn launch() {
    Fn("sleep").call(60.0);
}
