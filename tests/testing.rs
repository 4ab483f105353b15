//! `popwing test`.

mod support;

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;
use support::Desk;

fn drill(wanted: &str) -> String {
    format!(
        "fn launch(target) {{ target.energy -= 2; }}\nfn test_it() {{\n    given([3, 3]);\n    play(\"drill 1\");\n    expect(energies(), {wanted});\n}}\n"
    )
}

#[test]
fn a_failure_shows_the_board_the_commands_and_the_first_difference() {
    let run = Desk::with(&[("drill.rhai", &drill("[3, 2]"))]).run(&["test", "drill.rhai"]).fails(1, &[]);
    run.says(&[
        "FAIL drill.rhai test_it",
        "drill.rhai:5:5",
        "before:   0: regular, energy 3",
        "commands: drill 1\n  wanted:   [3, 2]\n  actual:   [3, 1]\n                ^ first difference",
        "1 test: 0 passed, 1 failed",
    ]);
}

#[test]
fn each_test_has_a_fresh_board() {
    let script = drill("[3, 1]") + "fn test_fresh() { expect([pigs(), now()], [[], 0]); }";
    Desk::with(&[("drill.rhai", &script)]).run(&["test", "."]).ok().says(&["2 tests: 2 passed"]);
}

#[test]
fn json_has_each_result() {
    let desk = Desk::with(&[("drill.rhai", &drill("[3, 2]")), ("torn.rhai", "fn launch( {")]);
    let report = desk.run(&["test", "drill.rhai", "torn.rhai", "--json"]).fails(1, &[]).json();
    assert_eq!([&report["format"], &report["passed"], &report["failed"]], [1, 0, 2]);
    let test = &report["tests"][0];
    assert_eq!(
        [&test["wanted"], &test["actual"], &test["commands"]],
        [&json!([3, 2]), &json!([3, 1]), &json!(["drill 1"])]
    );
    assert_eq!(report["tests"][1]["error"]["file"], "torn.rhai");
}

#[test]
fn finding_no_tests_is_a_failure() {
    let desk = Desk::with(&[("drill.rhai", "fn launch() { }")]);
    desk.run(&["test", "drill.rhai"]).fails(1, &["no tests were found", "test_"]);
    assert_eq!(desk.run(&["test", "drill.rhai", "--json"]).fails(1, &[]).json()["tests"], json!([]));
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn watch_runs_again_after_each_save() {
    let desk = Desk::with(&[("drill.rhai", &drill("[3, 1]"))]);
    let mut command = desk.command(&["test", "drill.rhai", "--watch"]);
    let mut child = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let (out, (sender, lines)) = (child.0.stdout.take().unwrap(), mpsc::channel());
    std::thread::spawn(move || {
        BufReader::new(out).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let wait_for = |text: &str| while !lines.recv_timeout(Duration::from_secs(60)).unwrap().contains(text) {};
    wait_for("1 passed");
    desk.write("drill.rhai", drill("[3, 1"));
    wait_for("is never closed");
    desk.write("saved.tmp", drill("[3, 1]"));
    std::fs::rename(desk.path("saved.tmp"), desk.path("drill.rhai")).unwrap();
    wait_for("1 passed");
}

const OWN_RULES: &str = "const GOAL = 3;\nlet turns = 0;\nprivate fn twice(n) { 2 * n }\nfn common() { 1 }";

#[test]
fn a_test_file_sees_all_of_the_game_and_lends_its_helpers_to_kinds() {
    let tests = "const EXTRA = GOAL + 1;\nfn common() { 2 }\nfn aim() { twice(EXTRA) }\nfn bump() { this.x += 1; }\n\
        fn test_own() { expect([aim(), this.turns], [8, 0]); }";
    let dot = "fn test_lent() { let dot = add(\"dot\", #{}); dot.bump(); \
        expect([aim(), common(), dot.x, trigger(\"game\", \"aim\", [])], [8, 1, 1, 8]); }";
    let desk = Desk::with(&[
        ("scripts/own/game.rhai", OWN_RULES),
        ("scripts/own/game.test.rhai", tests),
        ("scripts/own/dot.rhai", dot),
    ]);
    desk.run(&["test", "scripts/own"]).ok().says(&["game.test.rhai test_own", "2 passed"]);
    desk.run(&["check", "scripts/own"]).ok();
}

#[test]
fn a_test_file_is_not_parsed_until_it_is_needed() {
    let torn = "fn aim() {\n    1 +\n}";
    let desk = Desk::with(&[("scripts/own/game.rhai", OWN_RULES), ("scripts/own/game.test.rhai", torn)]);
    assert!(!desk.run(&["run", "own", "--do", "wait"]).ok().err.contains("game.test.rhai"));
    desk.run(&["run", "own", "--do", "eval aim()"]).fails(1, &["game.test.rhai:"]);
    desk.run(&["check", "scripts/own"]).fails(1, &[]).says(&["game.test.rhai:"]);
}

#[test]
fn a_kind_with_the_test_files_name_is_still_a_kind() {
    let bird = drill("[3, 1]").replace("drill", "game.test");
    let desk = Desk::with(&[("scripts/birds/game.test.rhai", &bird)]);
    desk.run(&["test", "scripts/birds"]).ok().says(&["1 passed"]);
    desk.run(&["run", "birds", "--do", "game.test 3"]).ok().says(&["moustache, energy 1"]);
}

#[test]
fn in_a_large_folder_a_script_sees_only_those_that_it_needs() {
    let own = "fn launch() {}\nfn test_it() { given([\"boar\", 1]); print(kinds(\"bird\").len()); expect(energies(), [7, 1]); \
        play(\"red 0\"); expect(energies(), [2, 1]); }";
    let desk = Desk::with(&[
        ("own.rhai", own),
        ("hog.rhai", "const ROLE = \"pig\";\nconst ALIASES = [\"boar\"];\nlet energy = 7;"),
        ("red.rhai", "fn launch(target) { target.energy -= 5; }"),
    ]);
    let birds_seen = |files: usize| {
        (3..files).for_each(|index| desk.write(&format!("b{index}.rhai"), "fn launch() {}"));
        let run = desk.run(&["test", ".", "--game", "birds"]).ok();
        run.err.trim().parse::<usize>().unwrap()
    };
    assert_eq!(birds_seen(100) - birds_seen(101), 97);
}
