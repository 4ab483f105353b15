//! Stopped by: memory limit
fn launch() {
    let s = "x"; for i in 0..19 { s += s; }
    let m = #{};
    for i in 0..20_000 { m[`f${i}`] = s; }
    add("king", m);
}
