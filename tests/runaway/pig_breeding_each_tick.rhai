//! Stopped by: entity limit
const ROLE = "pig";

fn on_tick() {
    for i in 0..9 { add("drill", #{}); }
}
