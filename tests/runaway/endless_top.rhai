//! Stopped by: work limit
let count = 0;
do { count += 1; } until count < 0;

fn launch() {
}
