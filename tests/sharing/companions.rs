//! Two packs that both have a bird and the pig that it leaves behind.

use crate::energies;
use crate::support::Desk;

const LAYER: &str = r#"const EGG = "egg";
fn launch(target) {
    let x = target.x;
    target.remove();
    let laid = add(EGG, #{ x: x });
    if laid.kind == "egg" { laid.energy += 10 * count("egg"); }
}"#;

fn egg(energy: i64) -> String {
    format!("const ROLE = \"pig\";\nlet energy = {energy};")
}

fn class() -> Desk {
    Desk::with(&[
        ("class/a/hen.rhai", LAYER),
        ("class/a/egg.rhai", &egg(1)),
        ("class/b/hen.rhai", LAYER),
        ("class/b/egg.rhai", &egg(2)),
    ])
}

#[test]
fn a_renamed_script_keeps_its_own_companion_also_in_a_replay() {
    let desk = class();
    let given = desk.launch("a/hen 0; b/hen 1", &["--with", "class", "--record", "run.replay"]).ok();
    assert_eq!(energies(&given), [5, 11, 12]);
    assert_eq!(desk.run(&["replay", "run.replay", "--json"]).ok().json(), given.json());
    desk.run(&["install", "class/a", "class/b"]).ok();
    assert_eq!(energies(&desk.launch("hen 0; b/hen 1", &[]).ok()), [5, 11, 12]);
}

#[test]
fn a_loose_file_or_a_pack_that_requires_it_still_replaces_a_companion() {
    let desk = class();
    desk.write("egg.rhai", egg(3));
    desk.write("more/egg.rhai", egg(4));
    desk.write("more/pack.toml", "[requires]\nb = \"*\"");
    for (first, energy) in [("egg.rhai", 13), ("more", 14), ("class/a/egg.rhai", 11)] {
        assert_eq!(
            energies(&desk.launch("hen 0", &["--with", first, "--with", "class/b"]).ok()),
            [5, 5, energy]
        );
    }
}
