//! Stopped by: timer limit
fn later() { }

fn launch() {
    while true { this.after(9, "later"); }
}
