#![forbid(unsafe_code)]

use popwing_sdk::{Host, Kind, Plugin, Result, Value};

/// The bird's help, settings, fields and tests, written as in a script.
const SCRIPT: &str = r#"
//! Hits the pig you aim at, twice as hard as red.
const COLOR = "pink";
const DAMAGE = 2;

fn test_it_hits_only_its_target() {
    given([3, 3, 3]);
    play("template_name 1");
    expect(energies(), [3, 1, 3]);
}
"#;

fn launch(host: &Host, _this: &Value, args: &[Value]) -> Result {
    let target = &args[0];
    host.method(target, "hit", &[host.setting("DAMAGE")?])
}

popwing_sdk::export!(Plugin {
    name: "template_name",
    kinds: &[Kind { name: "template_name", script: SCRIPT, hooks: &[("launch(target)", launch)] }],
    functions: &[],
});
