//! Stopped by: work limit
const ROLE = "pig";

fn on_tick() {
    if now() == 1 {
        for x in 1..2_000 { add("drill", #{ x: x }); }
    }
    for i in 0..200_000 { }
}
