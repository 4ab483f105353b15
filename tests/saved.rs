//! Files saved by a release build, which every later build has to open whole.
//!
//! Never write them again. A new format version adds new files beside them.

mod support;

use support::{Desk, repo};

fn saved(name: &str) -> String {
    repo("tests/saved").join(name).to_str().unwrap().to_string()
}

/// Each step's hash is checked, so this also holds a debug build to a release build's arithmetic.
#[test]
fn replays_play_hash_for_hash() {
    for game in ["asteroids", "balloons", "birds", "bubbles", "gems", "mines", "sweets"] {
        let (desk, replay) = (Desk::new(), saved(&format!("{game}.replay")));
        let run = desk.run(&["replay", &replay, "--json"]).ok();
        assert_eq!((run.json()["game"].as_str(), run.err.as_str()), (Some(game), ""));
        let by_rhai =
            desk.command(&["replay", &replay, "--json"]).env("POPWING_COMPILER", "off").output().unwrap();
        assert_eq!((by_rhai.stdout, by_rhai.stderr), (run.out.into_bytes(), Vec::new()), "{game}");
    }
}

#[test]
fn a_pack_installs_and_its_levels_play() {
    let desk = Desk::new();
    desk.run(&["install", &saved("aviary.zip")]).ok();
    assert_eq!(desk.run(&["solve", "birds/topple", "--json"]).ok().json()["winnable"], true);
}

#[test]
fn achievements_show_in_the_menu() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.home()).unwrap();
    std::fs::copy(saved("achievements.json"), desk.home().join("achievements.json")).unwrap();
    desk.pipe(&[], "").ok().says(&["classic (won, 3 stars)", "(best score "]);
}

#[test]
fn an_assignment_gives_its_reference_full_marks() {
    let report = Desk::new()
        .run(&["grade", &saved("assignment"), &saved("assignment/private/splash.rhai"), "--json"])
        .ok()
        .json();
    let row = &report["submissions"][0];
    assert_eq!([row["score"].as_f64(), row["max_score"].as_f64()], [Some(10.0); 2]);
}

#[test]
fn a_page_gives_its_script_and_its_level() {
    let (desk, page) = (Desk::new(), saved("project.html"));
    desk.run(&["test", &page]).ok().says(&["1 passed"]);
    let run = desk.run(&["run", "drills/one", "--with", &page, "--do", "drill 0", "--json"]).ok();
    assert_eq!(run.json()["entities"][0]["energy"], 3);
}

#[test]
fn a_project_keeps_its_points_its_boards_and_what_was_filled_in_by_hand() {
    let desk = Desk::with(&[("bo/nudge.rhai", "fn launch(t) { t.hit(1); }")]);
    let run = desk.run(&[
        "grade",
        &saved("project"),
        &saved("project/private"),
        "bo",
        "--feedback",
        "out",
        "--json",
    ]);
    let rows = &run.ok().json()["submissions"];
    let scores = [&rows[0]["score"], &rows[0]["max_score"], &rows[1]["score"]];
    assert_eq!(scores.map(|score| score.as_f64().unwrap()), [9.5, 9.0, 2.33]);
}

#[test]
fn art_gives_each_sort_of_colour() {
    let desk =
        Desk::with(&[("flag.rhai", "const ROLE = \"pig\"; const COLOR = \"#ff0000\";"), ("one.txt", "flag")]);
    desk.write("flag.art", std::fs::read(saved("flag.art")).unwrap());
    assert_eq!(
        desk.run(&["run", "one.txt", "--with", "flag.rhai", "--game", "birds", "--svg", "out.svg"])
            .ok()
            .err
            .matches("warning")
            .count(),
        0
    );
    let picture = desk.read("out.svg");
    for color in ["#123456", "#abcdef", "#990000", "#fa9632", "#ff0000"] {
        assert!(picture.contains(color), "{color}");
    }
}
