//! Stopped by: cannot be stored
fn launch() {
    let m = #{};
    let f = || m;
    m.f = f;
    #{ f: f }.to_json();
}
