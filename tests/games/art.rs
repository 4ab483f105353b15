//! Art files, wherever a script can come from.

use crate::support::Desk;

const PIG: &str = "//! A pig.\nconst ROLE = \"pig\";\n";
const ART: &str = "popwing art 1\r\na = #123456\r\n[main]\r\naaaaaaaa\r\n";

fn shows_art(desk: &Desk, with: &[&str]) -> bool {
    desk.write("pigs.txt", "hog");
    desk.run(&[&["run", "pigs.txt", "--game", "birds", "--svg", "out.svg"], with].concat()).ok();
    desk.read("out.svg").contains("#123456")
}

#[test]
fn art_is_found_beside_a_loose_script_and_in_a_pack() {
    let desk = Desk::with(&[("farm/hog.rhai", PIG)]);
    assert!(!shows_art(&desk, &["--with", "farm/hog.rhai"]));
    desk.write("farm/Hog.ART", ART);
    desk.write("farm/pack.toml", "name = \"farm\"\nversion = \"1.0.0\"\ngame = \"birds\"\n");
    desk.run(&["pack", "farm"]).ok();
    for with in ["farm/hog.rhai", "farm", "farm.zip"] {
        assert!(shows_art(&desk, &["--with", with]), "{with}");
    }
}

#[test]
fn art_changes_no_replay() {
    let desk = Desk::with(&[("hog.rhai", PIG), ("pigs.txt", "hog")]);
    let replay = |name: &str| {
        desk.run(&["run", "pigs.txt", "--with", "hog.rhai", "--do", "red 0", "--record", name]).ok();
        desk.read(name)
    };
    let without = replay("one.replay");
    desk.write("hog.art", ART);
    assert_eq!(replay("two.replay"), without);
}

#[test]
fn art_that_is_damaged_stray_or_missing_stops_nothing_and_says_so() {
    let sow = format!("{PIG}fn look() {{ #{{ art: \"asleep\" }} }}");
    let desk = Desk::with(&[
        ("farm/hog.rhai", PIG),
        ("farm/hog.art", &ART.replace("aaaaaaaa", "aaaaaaaz")),
        ("farm/hogg.art", ART),
        ("farm/sow.rhai", &sow),
        ("farm/levels/sty.txt", "sow"),
    ]);
    assert!(!shows_art(&desk, &["--with", "farm"]));
    let said = [
        "`z` has no colour",
        "hog.art:4:8",
        "hogg.art",
        "did you mean `hog.art`?",
        "there is no art `asleep`",
    ];
    desk.run(&["check", "farm"]).ok().says(&said);
}
