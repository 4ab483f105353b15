//! Stopped by: not JSON
fn launch() {
    parse_json(`{"a": sleep(1000)}`);
}
