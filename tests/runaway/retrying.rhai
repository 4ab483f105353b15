//! Stopped by: work limit
fn launch() {
    while true {
        try { while true { } } catch (error) { }
    }
}
