//! Stopped by: limit
const ROLE = "pig";

fn on_tick() { add("drill", #{}); }
