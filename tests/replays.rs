//! `--record`, `replay`, `why`, `--resume` and `solve`.

mod support;

use serde_json::json;
use support::Desk;

const DRILL: &str = "fn launch(target) {\n    target.energy -= 1;\n    pig_at(target.x + 1).hit(1);\n}\n";

/// A desk with `run.replay`, and what `run --json` printed for it.
fn recorded() -> (Desk, String) {
    let desk = Desk::with(&[("pigs.txt", "king\n.\nhelmet\nregular\n"), ("drill.rhai", DRILL)]);
    let args = [
        "run",
        "pigs.txt",
        "--with",
        "drill.rhai",
        "--do",
        "red 0; drill 2; magnetic 0",
        "--json",
        "--record",
        "run.replay",
    ];
    let state = desk.run(&args).ok().out;
    (desk, state)
}

#[test]
fn a_replay_plays_elsewhere_without_its_files_whatever_its_line_endings() {
    let (desk, state) = recorded();
    let elsewhere = Desk::with(&[
        ("run.replay", &desk.read("run.replay").replace('\n', "\r\n")),
        ("scripts/birds/red.rhai", "fn launch(t) {}"),
    ]);
    let run = elsewhere.run(&["replay", "run.replay", "--json"]).ok();
    assert_eq!((run.out, run.err), (state, String::new()));
    assert_eq!(
        elsewhere.run(&["replay", "run.replay", "--tick", "1", "--json"]).ok().json()["entities"][0]["energy"],
        4
    );
}

#[test]
fn the_first_tick_that_differs_is_reported() {
    let (desk, _) = recorded();
    desk.write("run.replay", desk.read("run.replay").replace(".hit(1)", ".hit(0)"));
    desk.run(&["replay", "run.replay"]).fails(1, &["first differs", "at tick 2", "> drill 2"]);
}

#[test]
fn changed_code_shows_where_the_runs_part() {
    let (desk, _) = recorded();
    desk.write("drill.rhai", format!("let spare = 0;\n{DRILL}"));
    desk.run(&["replay", "run.replay", "--with", "drill.rhai"]).ok().says(&["the same run"]);
    desk.write("drill.rhai", "fn launch(target) { target.energy += 1; }");
    let parts = [
        "tick 2, after `drill 2`",
        "`energy` of helmet 2 was 1, and is now 3",
        "Recorded",
        "Changed",
        "2: helmet, energy 1    2: helmet, energy 3",
    ];
    desk.run(&["replay", "run.replay", "--with", "drill.rhai"]).ok().says(&parts);
}

#[test]
fn a_cut_off_damaged_or_newer_replay_says_so() {
    let (desk, _) = recorded();
    let text = desk.read("run.replay");
    desk.write("cut", &text[..text.len() - 9]);
    assert_eq!(desk.run(&["replay", "cut", "--json"]).fails(0, &["cut off", "tick 2"]).json()["tick"], 2);
    desk.write("damaged", text.replace("> red 0", "red 0"));
    desk.run(&["replay", "damaged"]).fails(2, &["damaged:", "is damaged"]);
    desk.write("newer", text.replace("popwing replay 1", "popwing replay 2"));
    desk.run(&["replay", "newer"]).fails(2, &["format 2"]);
    desk.run(&["replay", "pigs.txt"]).fails(2, &["not a replay"]);
}

#[test]
fn recording_never_replaces_another_sort_of_file() {
    let (desk, _) = recorded();
    desk.run(&["run", "birds", "--record", "drill.rhai"]).fails(2, &["left as it is"]);
    assert_eq!(desk.read("drill.rhai"), DRILL);
    desk.run(&["run", "birds", "--record", "run.replay"]).ok();
}

#[test]
fn why_names_the_line_of_each_change() {
    let (desk, _) = recorded();
    let why = |id: &str| desk.run(&["why", "run.replay", "--entity", id]);
    why("2").ok().says(&[
        "helmet 2\n",
        "tick 0  added  (the level)",
        "tick 2  energy 2 -> 1  drill.rhai:2  (drill 2)",
        "tick 3  x 2 -> 1  magnetic.rhai:",
    ]);
    why("3").ok().says(&[
        "regular 3 (gone)",
        "tick 2  energy 1 -> 0  drill.rhai:3  (drill 2)",
        "tick 2  removed  game.rhai:",
    ]);
    why("9").fails(2, &["no entity 9", "1 to 3"]);
    desk.run(&["why", "run.replay"]).ok().says(&["3: regular, first at 3 0 in tick 0, gone"]);
    let history = desk.run(&["why", "run.replay", "--entity", "2", "--json"]).ok().json();
    assert_eq!(history["history"][1]["fields"], json!({"energy": {"from": 2, "to": 1}}));
}

#[test]
fn why_tells_the_hosts_moves_as_one_line() {
    let desk = Desk::new();
    desk.run(&["run", "asteroids", "--do", "fire; wait 19", "--record", "run.replay"]).ok();
    let out = desk
        .run(&["why", "run.replay", "--entity", "2"])
        .ok()
        .says(&[
            "tick 0  added  rocket.rhai:",
            "ticks 1-",
            "y 290 -> -",
            "(move_all)",
            "removed",
            "(apply_edges)",
        ])
        .out;
    assert!(out.lines().count() <= 6, "{out}");
}

#[test]
fn resume_continues_the_latest_run_without_what_was_undone() {
    let desk = Desk::with(&[("drill.rhai", DRILL)]);
    desk.run(&["play", "--resume"]).fails(2, &["no run to resume"]);
    desk.pipe(
        &["play", "birds", "--with", "drill.rhai", "--record", "run.replay"],
        "drill 2\nblue\nundo\nred 0\n",
    )
    .ok();
    assert_eq!(desk.run(&["replay", "run.replay", "--json"]).ok().json()["tick"], 2);
    // A game that is opened and left unplayed does not take its place.
    desk.run(&["play", "balloons"]).ok();
    desk.write("drill.rhai", "fn launch(target) { for pig in pigs() { pig.energy = 0; } }");
    desk.pipe(&["play", "--resume"], "drill 2\n")
        .ok()
        .says(&["3: moustache, energy 2\n4: regular, energy 1\nPigs 4, Launches 2", "You win!"]);
    desk.run(&["replay", desk.home().join("latest.replay").to_str().unwrap()]).ok().says(&["You win!"]);
}

#[test]
fn solve_prints_a_line_that_wins_and_uses_a_students_bird() {
    let desk = Desk::with(&[("nuke.rhai", "fn launch() { for pig in pigs() { pig.energy = 0; } }")]);
    let line = desk.run(&["solve", "birds/huddle"]).fails(0, &["Par 3"]).out;
    desk.run(&["run", "birds/huddle", "--do", &line]).ok().says(&["You win!"]);
    let answer = desk.run(&["solve", "birds/huddle", "--with", "nuke.rhai", "--json"]).ok().json();
    assert_eq!(
        [&answer["winnable"], &answer["par"], &answer["commands"]],
        [&json!(true), &json!(1), &json!(["nuke"])]
    );
}

#[test]
fn solve_proves_a_loss_even_with_endless_birds_and_sees_a_rule_that_reads_the_tick() {
    let desk = Desk::with(&[("a.txt", "wall\n"), ("wall.rhai", "fn on_damage(amount) { 0 }")]);
    let solve = || desk.run(&["solve", "a.txt", "--with", "wall.rhai", "--json"]).ok().json();
    assert_eq!(solve()["winnable"], false);
    desk.write("wall.rhai", "fn on_damage(amount) { if now() < 4 { 0 } }");
    assert_eq!(solve()["par"], 4);
}

#[test]
fn solve_out_of_budget_gives_an_unproven_win() {
    let desk = Desk::with(&[("a.txt", "king\nking\n.\nking\nking\nking\n.\nking\nking\nking\n")]);
    let answer = desk.run(&["solve", "a.txt", "--budget", "700", "--json"]).ok().json();
    assert_eq!(
        [&answer["winnable"], &answer["par"], &answer["proven"]],
        [&json!(null), &json!(null), &json!(false)]
    );
    let commands: Vec<&str> =
        answer["commands"].as_array().unwrap().iter().map(|command| command.as_str().unwrap()).collect();
    desk.run(&["run", "a.txt", "--do", &commands.join(";")]).ok().says(&["You win!"]);
    desk.run(&["solve", "a.txt", "--budget", "3"]).fails(0, &["budget ran out", "none was found"]);
}

#[test]
fn solve_stops_at_its_memory_budget_even_past_what_one_run_may_hold() {
    let bird = "let log = \"\";\nfn launch(pig) { let log = `${pig.x}${this.log.sub_string(0, 9)}`; \
        for round in 0..16 { log += log; } this.log = log; }";
    let desk = Desk::with(&[
        ("hoarder.rhai", bird),
        ("a.toml", "rows = ['king king king king']\n[settings.game]\nstock = { red = 1 }"),
    ]);
    let answer =
        desk.run(&["solve", "a.toml", "--with", "hoarder.rhai", "--memory", "300", "--json"]).ok().json();
    assert_eq!([&answer["stopped"], &answer["winnable"]], [&json!("memory"), &json!(null)]);
}

#[test]
fn hints_keep_to_one_win_while_they_are_followed() {
    let desk = Desk::new();
    let run = desk.pipe(&["play", "birds/huddle"], "hint\nmagnetic 0\nhint\nundo\nsplash 0\nhint\n").ok();
    run.says(&[
        "`magnetic 0`. The shortest win from here takes 3 moves",
        "`splash 1`. The shortest win from here takes 2 moves",
        "cannot be won from here",
    ]);
}

#[test]
fn a_file_that_replaces_nothing_in_a_replay_is_pointed_out() {
    let (desk, _) = recorded();
    desk.write("drill2.rhai", DRILL);
    desk.run(&["replay", "run.replay", "--with", "drill2.rhai"]).fails(0, &["`drill2.rhai` replaces none"]);
}

#[test]
fn a_replay_one_byte_past_the_size_limit_is_refused_for_its_size() {
    let desk = Desk::new();
    for (length, why) in [(256 << 20, "not plain text"), ((256 << 20) + 1, "size limit of 256 MB")] {
        let mut file = std::fs::File::create(desk.path("big")).unwrap();
        // The signature is recognised at once, which spares decoding the rest.
        std::io::Write::write_all(&mut file, b"%PDF-").unwrap();
        file.set_len(length).unwrap();
        desk.run(&["replay", "big"]).fails(2, &[why]);
    }
}
