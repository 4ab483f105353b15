//! Stopped by: entity limit
fn launch() {
    for x in 0..1_000_000_000 { add("king", #{ x: x }); }
}
