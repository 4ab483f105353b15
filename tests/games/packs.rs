//! The levels, templates and extension points of mines, sweets, gems and bubbles.

use serde_json::Value;

use crate::support::{Desk, repo};

/// Each game and its template for a script.
const GAMES: [(&str, &str); 4] =
    [("mines", "mine-layer"), ("sweets", "sweet"), ("gems", "gem"), ("bubbles", "bubble")];

fn entities(state: &Value) -> impl Iterator<Item = &Value> {
    state["entities"].as_array().unwrap().iter()
}

#[test]
fn every_script_has_tests_that_pass() {
    for (game, _) in GAMES {
        let folder = repo(&format!("scripts/{game}"));
        let run = Desk::new().run(&["test", folder.to_str().unwrap()]).ok();
        for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()) {
            let name = file.to_str().unwrap();
            // The tests of `game.rhai` are in `game.test.rhai`.
            let needs_tests = name.ends_with(".rhai") && name != "game.rhai";
            assert!(!needs_tests || run.out.contains(name), "{game}/{name} has no test");
        }
    }
}

#[test]
fn every_level_starts_and_takes_a_legal_command() {
    let desk = Desk::new();
    for (game, _) in GAMES {
        let files: Vec<_> = std::fs::read_dir(repo(&format!("levels/{game}"))).unwrap().collect();
        assert!(files.len() >= 3);
        desk.run(&["new", "level", game, "--game", game]).ok();
        let own = desk.path(&format!("{game}.toml"));
        for path in files.into_iter().map(|entry| entry.unwrap().path()).chain([own]) {
            let level = path.to_str().unwrap();
            let asked = desk.run(&["run", level, "--do", "eval print(legal_commands()[0])"]).ok();
            desk.run(&["run", level, "--do", &asked.err]).ok();
        }
    }
}

#[test]
fn each_template_passes_its_test_and_turns_up_in_play() {
    let desk = Desk::new();
    let state = |game: &str, commands: &str| {
        desk.run(&["run", game, "--with", &format!("my_{game}.rhai"), "--do", commands, "--json"]).ok().json()
    };
    for (game, template) in GAMES {
        desk.run(&["new", template, &format!("my_{game}")]).ok().says(&[&format!("popwing play {game} ")]);
        desk.run(&["test", &format!("my_{game}.rhai")]).ok().says(&["1 passed"]);
    }
    let field = state("mines", "open 4 4");
    let parity = |cell: &Value| (cell["x"].as_i64().unwrap() + cell["y"].as_i64().unwrap()) % 2;
    assert_eq!(entities(&field).filter(|cell| cell["mine"] == true).map(parity).collect::<Vec<_>>(), [0; 10]);
    assert!(entities(&state("sweets", "")).any(|sweet| sweet["special"] == "my_sweets"));
    assert!(entities(&state("gems", "")).any(|gem| gem["kind"] == "my_gems"));
    assert!(state("bubbles", "fire")["score"].as_i64().unwrap() >= 100);
}

#[test]
fn a_loose_special_can_also_be_earned() {
    let earn = [
        ("sweet", r#"given(["..r.", "rrgr"]); play("swap 2 0 2 1"); sweet_at(2, 1).special"#),
        (
            "gem",
            r#"given(["rrr"]); let game = state("game"); game.streak = 9; play("tap 0 0"); gems()[0].kind"#,
        ),
        (
            "bubble",
            r#"given(["grrbb"]); let game = state("game"); game.streak = 9; shoot("cherry", 92); launcher().queue[0]"#,
        ),
    ];
    for (template, code) in earn {
        let desk = Desk::new();
        desk.run(&["new", template, "extra"]).ok();
        let test = format!(
            "fn earn() {{ {code} }}
            fn test_earned() {{ let seen = []; for turn in 0..12 {{ seen.push(earn()); }} expect(\"extra\" in seen, true); }}"
        );
        desk.write("extra.rhai", desk.read("extra.rhai") + &test);
        desk.run(&["test", "extra.rhai"]).ok().says(&["2 passed"]);
    }
}

#[test]
fn every_random_board_plays_for_every_kind() {
    for (game, role) in [("mines", "layer"), ("sweets", "special"), ("gems", "gem"), ("bubbles", "bubble")] {
        let desk = Desk::new();
        let ask = format!(
            "eval for kind in kinds(\"{role}\") {{ for board in 0..10 {{ print(random_board(kind)); }} }}"
        );
        let boards = desk.run(&["run", game, "--do", &ask]).ok().err;
        let test = |(index, board): (usize, &str)| {
            let call = |call: &Vec<Value>| {
                let args: Vec<String> = call[1..].iter().map(Value::to_string).collect();
                format!("{}({});", call[0].as_str().unwrap(), args.join(", "))
            };
            let calls: String =
                serde_json::from_str::<Vec<Vec<Value>>>(board).unwrap().iter().map(call).collect();
            format!("fn test_{index}() {{ {calls} expect(observe().rows, rows()); }}\n")
        };
        desk.write("boards.rhai", boards.lines().enumerate().map(test).collect::<String>());
        desk.run(&["test", "boards.rhai", "--game", game]).ok();
    }
}

#[test]
fn a_text_field_has_its_counts_from_the_start() {
    for text in ["*...\n..*.\n", "2 4\r\n*...\r\n..*.\r\n"] {
        let state =
            Desk::with(&[("field.txt", text)]).run(&["run", "field.txt", "--game", "mines", "--json"]);
        let state = state.ok().json();
        assert_eq!(entities(&state).map(|cell| &cell["count"]).collect::<Vec<_>>(), [0, 2, 1, 1, 1, 2, 0, 1]);
    }
}

#[test]
fn an_empty_field_of_100_by_100_opens_in_one_step() {
    let desk = Desk::with(&[("field.txt", &format!("{}\n", ".".repeat(100)).repeat(100))]);
    desk.run(&["run", "field.txt", "--game", "mines", "--do", "open 50 50"])
        .ok()
        .says(&["10000", "You win!"]);
}

#[test]
fn a_refused_move_gives_its_reason_and_changes_nothing() {
    let desk = Desk::new();
    for (level, command, reason) in [
        ("mines", "chord 0 0", "needs an open number"),
        ("sweets", "swap 0 0 2 2", "not neighbours"),
        ("sweets/hourglass", "swap 0 2 1 2", "only sweets"),
        ("gems/quarry", "tap 2 2", "no gem there"),
    ] {
        let refused = desk.run(&["run", level, "--do", command, "--json"]).fails(1, &[reason]);
        assert_eq!(refused.json(), desk.run(&["run", level, "--json"]).json());
    }
}

#[test]
fn a_level_that_cannot_be_played_says_why() {
    for (game, rest, reason) in [
        ("mines", "[settings.game]\nmines = 81", "from 0 to 80"),
        ("mines", "[settings.game]\nlayer = \"vein\"", "did you mean `veins`"),
        ("sweets", "[settings.game]\ncolors = 2", "4, 5 or 6"),
        ("sweets", "rows = [\"..\", \"..\"]", "no room for a move"),
        ("gems", "rows = [\".x.\"]", "no room for a group"),
        ("gems", "[settings.game]\nwithout = [\"rubi\"]", "did you mean `ruby`"),
        ("bubbles", "rows = [\"r..\", \"..g\"]", "at 2 1 must hang"),
    ] {
        let desk = Desk::with(&[("bad.toml", &format!("game = \"{game}\"\n{rest}\n"))]);
        desk.run(&["run", "bad.toml"]).fails(2, &[reason, "bad.toml"]);
    }
}

fn example(name: &str) -> String {
    repo(&format!("packs/{name}")).display().to_string()
}

#[test]
fn the_example_games_pass_their_tests() {
    for name in ["sokoban", "breakout", "flock"] {
        Desk::new().run(&["test", &example(name)]).ok().says(&["game.test.rhai", " 0 failed"]);
    }
}

#[test]
fn a_sokoban_level_in_the_usual_form_plays_and_solves() {
    let desk = Desk::with(&[("level.txt", "; A comment\n  ####\n###  ##\n#+$   #\n#   * #\n#######\n")]);
    let pack = example("sokoban");
    let level = ["level.txt", "--with", &pack, "--game", "sokoban"];
    let line = desk.run(&[&["solve"], &level[..]].concat()).fails(0, &["Par 5: no win is shorter"]).out;
    desk.run(&[&["run"], &level[..], &["--do", &line]].concat()).ok().says(&["Every crate is home"]);
}

#[test]
fn a_weapon_and_a_hazard_join_asteroids_from_one_file_each() {
    let desk = Desk::new();
    for (template, name) in [("weapon", "laser"), ("hazard", "mine")] {
        desk.run(&["new", template, name]).ok();
        desk.run(&["test", &format!("{name}.rhai")]).ok().says(&["1 passed"]);
    }
    let level = ["run", "mine.toml", "--with", "mine.rhai", "--with", "laser.rhai"];
    desk.run(&[&level[..], &["--do", "laser; wait 120"]].concat()).ok().says(&["Lives 2"]);
}

/// The larger levels take too long in a build without optimisation.
#[test]
fn the_first_sokoban_levels_have_their_par() {
    for (level, par) in [("first-push", 11), ("doorway", 21), ("pillar", 25)] {
        let run =
            Desk::new().run(&["solve", &format!("sokoban/{level}"), "--with", &example("sokoban"), "--json"]);
        assert_eq!(run.ok().json()["par"], par);
    }
}
