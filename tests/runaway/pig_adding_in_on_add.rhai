//! Stopped by: depth limit
const ROLE = "pig";

fn on_tick() { add("drill", #{}); }

fn on_add() {
    if now() > 0 { add("drill", #{}); }
}
