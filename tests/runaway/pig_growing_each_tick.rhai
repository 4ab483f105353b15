//! Stopped by: for a whole run
const ROLE = "pig";
let load = "";

fn on_tick() {
    if this.load == "" {
        let s = "x"; for i in 0..19 { s += s; }
        for i in 0..40 { add("drill", #{ load: s }); }
    }
}
