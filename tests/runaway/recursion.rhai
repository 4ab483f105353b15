//! Stopped by: depth limit
fn deeper(n) { deeper(n + 1) + 1 }

fn launch() {
    deeper(0);
}
