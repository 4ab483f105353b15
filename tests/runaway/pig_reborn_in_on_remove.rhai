//! Stopped by: work limit
const ROLE = "pig";

fn on_tick() { this.energy = 0; }

fn on_remove() { add("drill", #{ energy: 0 }); }
