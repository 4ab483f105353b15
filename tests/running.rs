//! `run`, `list`, `new`, `docs` and plain play, and the rules that hold for every script.

mod support;

use serde_json::json;
use support::{Desk, repo};

const DRILL: &str = "fn launch(target) { target.energy -= 2; }";

fn energies(state: &serde_json::Value) -> Vec<i64> {
    state["entities"].as_array().unwrap().iter().map(|pig| pig["energy"].as_i64().unwrap()).collect()
}

#[test]
fn the_stock_scripts_pass_their_tests_and_each_has_some() {
    let report = Desk::new().run(&["test", repo("scripts").to_str().unwrap(), "--json"]).ok().json();
    let tested: Vec<&str> =
        report["tests"].as_array().unwrap().iter().map(|test| test["file"].as_str().unwrap()).collect();
    for game in
        std::fs::read_dir(repo("scripts")).unwrap().flatten().filter(|game| game.file_name() != "templates")
    {
        for script in std::fs::read_dir(game.path()).unwrap().flatten().map(|script| script.path()) {
            let is_script = script.extension().is_some_and(|ending| ending == "rhai");
            let script =
                if script.ends_with("game.rhai") { script.with_extension("test.rhai") } else { script };
            assert!(
                !is_script || tested.iter().any(|file| script.ends_with(file)),
                "{} has no test",
                script.display()
            );
        }
    }
}

#[test]
fn a_loose_bird_plays_a_text_level() {
    let desk = Desk::with(&[("pigs.txt", "regular\n.\nMustache\n"), ("drill.rhai", DRILL)]);
    let state =
        desk.run(&["run", "pigs.txt", "--with", "drill.rhai", "--do", "drill 2", "--json"]).ok().json();
    let wanted = json!({
        "format": 1, "game": "birds", "tick": 1, "score": 0, "status": "playing",
        "board": {"width": 3, "height": 1}, "state": {"game": {"stock": {}}},
        "entities": [
            {"id": 1, "kind": "regular", "role": "pig", "x": 0, "y": 0, "energy": 1},
            {"id": 2, "kind": "moustache", "role": "pig", "x": 2, "y": 0, "energy": 1},
        ],
    });
    assert_eq!(state, wanted);
}

#[test]
fn a_failed_launch_is_undone_and_the_last_good_state_is_printed() {
    let desk = Desk::with(&[
        ("stack.rhai", "fn launch(target) { target.energy -= 1; target.x += 1; }"),
        ("shove.rhai", "fn launch(target) { target.x = 9; }"),
    ]);
    for (bird, why) in [("stack", "two pigs in one slot"), ("shove", "a pig off the board")] {
        let file = format!("{bird}.rhai");
        let run =
            desk.run(&["run", "birds", "--with", &file, "--do", &format!("red 3; {bird} 2; blue"), "--json"]);
        assert_eq!(energies(&run.fails(1, &[why, &format!("{file}:1"), "undone"]).json()), [1, 1, 2, 2, 1]);
    }
}

#[test]
fn a_stock_limits_the_birds_but_not_one_given_with_with() {
    let desk = Desk::with(&[
        ("drill.rhai", DRILL),
        ("a.toml", "rows = ['king']\n[settings.game]\nstock = { Red = 2 }"),
    ]);
    desk.run(&["run", "a.toml", "--do", "blue"]).fails(1, &["no blue bird left"]);
    desk.run(&["run", "a.toml", "--do", "red 0; red 0"]).ok().says(&["You lose."]);
    desk.run(&["run", "a.toml", "--with", "drill.rhai", "--do", "red 0; red 0; drill 0; drill 0"])
        .ok()
        .says(&["You win!"]);
}

#[test]
fn a_level_overrides_a_setting_in_any_letter_case() {
    let level = "game = 'asteroids'\nspawn = []\n[settings.shrinking]\nshrink_amount = 20\n[[entity]]\nkind = 'shrinking'\nx = 300\ny = 100\nradius = 40";
    let state = Desk::with(&[("a.toml", level)])
        .run(&["run", "a.toml", "--do", "fire", "--ticks", "10", "--json"])
        .ok()
        .json();
    assert_eq!(state["entities"][0]["radius"], json!(20.0));
}

#[test]
fn frames_are_the_board_between_a_heading_and_the_score() {
    let out = Desk::new().run(&["run", "balloons", "--frames", "--ticks", "49"]).ok().out;
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!(lines.len(), 50 * 12);
    for (number, frame) in lines.chunks(12).enumerate() {
        assert_eq!(
            [frame[0], frame[1], frame[10]],
            [&format!("Frame {number}"), &"#".repeat(20), &"#".repeat(20)]
        );
        assert!(
            frame[2..10].iter().all(|row| row.len() == 20 && row.starts_with('#') && row.ends_with('#'))
                && frame[11].starts_with("Score: ")
        );
    }
    assert!(["p", "|", "*"].iter().all(|glyph| out.contains(glyph)));
}

#[test]
fn files_on_disk_win_over_the_built_in_ones() {
    let desk = Desk::with(&[("scripts/birds/red.rhai", DRILL), ("levels/birds/classic.txt", "king\n")]);
    assert_eq!(energies(&desk.run(&["run", "birds", "--do", "red 0", "--json"]).ok().json()), [3]);
    desk.run(&["list", "birds"]).ok().says(&["birds/classic", "red.rhai", "Hits every pig."]);
}

#[test]
fn an_entity_is_readable_until_its_step_ends_and_an_error_after() {
    let keeper = "let kept = ();\nfn launch() {\n    if this.kept == () { this.kept = pig_at(3); this.kept.remove(); this.kept.remove(); }\n    print(this.kept.exists());\n    print(this.kept.energy);\n}";
    let run = Desk::with(&[("keeper.rhai", keeper)]).run(&[
        "run",
        "birds",
        "--with",
        "keeper.rhai",
        "--do",
        "keeper; keeper",
    ]);
    run.fails(1, &["false\n3\nfalse\n", "entity 4 was removed in an earlier step", "keeper.rhai:5"]);
}

#[test]
fn a_files_own_names_win_only_inside_it() {
    let bird = "const LIST = [2];\nfn all(x) { [] }\nfn width() { 9 }\nfn launch() { print([all(0), pigs().len(), width(), [1].map(|i| LIST[0] + i), 2.0 ** 0.5, sqrt(4)]); }";
    let run =
        Desk::with(&[("own.rhai", bird)]).run(&["run", "birds", "--with", "own.rhai", "--do", "own"]).ok();
    assert_eq!(run.err, "[[], 5, 9, [3], 1.4142135623730951, 2.0]\n");
}

#[test]
fn a_failed_step_gives_back_its_random_numbers() {
    let desk = Desk::new();
    let draw = "eval print(random(0, 1000000))";
    let after = |first: &str| {
        desk.pipe(&["play", "birds", "--seed", "5"], &format!("{first}\n{draw}\n"))
            .err
            .lines()
            .last()
            .unwrap()
            .to_string()
    };
    assert_eq!(after("eval random(0, 9); throw \"no\""), after("help"));
    assert_ne!(after("eval random(0, 9);"), after("help"));
}

#[test]
fn plain_play_asks_for_a_target_until_it_gets_one() {
    let run = Desk::new()
        .pipe(&["play", "birds"], "blue\nred\n0\nnine\n3\ndodo\nundo\nhint\nbouncing 2\nnext\nquit\nblue\n")
        .ok();
    assert_eq!(run.out.matches("Target for red (X)? ").count(), 3);
    let run = run.says(&["3: moustache, energy 1", "Hint: `bouncing 2`", "You win!", "birds ration"]);
    assert!(run.out.ends_with("> quit\n"));
    run.fails(0, &["no pig in that slot", "`nine` is not a whole number", "no command `dodo`"]);
}

#[test]
fn the_bare_command_offers_the_games_through_a_pipe() {
    Desk::new()
        .pipe(&[], "bird\nbirds/huddle\n")
        .ok()
        .says(&["asteroids: classic, survival", "birds huddle"])
        .fails(0, &["did you mean `birds`?"]);
}

#[test]
fn play_goes_on_when_its_data_folder_cannot_be_written() {
    let desk = Desk::new();
    std::fs::write(desk.home(), "a file where the folder should be").unwrap();
    desk.pipe(&["play", "birds"], "blue\nbouncing 2\n").says(&["You win!"]).fails(0, &["not being saved"]);
}

#[test]
fn a_line_of_input_has_a_limit() {
    let line = |bytes: usize| format!("{}blue\n", " ".repeat(bytes - 4));
    Desk::new().pipe(&["play", "birds"], &line(1 << 20)).ok().says(&["Launches 1"]);
    Desk::new().pipe(&["play", "birds"], &line((1 << 20) + 1)).fails(2, &["past the limit of 1 MB"]);
}

#[test]
fn text_stays_text_in_an_svg() {
    let desk = Desk::with(&[("a.toml", "rows = ['king']\nabout = \"<script>&\\u001b\\uFFFF\"")]);
    desk.run(&["run", "a.toml", "--svg", "a.svg"]).ok();
    assert!(
        desk.read("a.svg").contains("&lt;script&gt;&amp;<")
            && !desk.read("a.svg").contains(['\x1b', '\u{ffff}'])
    );
}

#[test]
fn every_help_has_an_example() {
    let desk = Desk::new();
    let help = desk.run(&["--help"]).ok().says(&["Examples:"]).out;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.len() >= 15, "{commands:?}");
    commands.iter().for_each(|name| {
        drop(desk.run(&[name, "--help"]).ok().says(&["Example", &format!("popwing {name}")]))
    });
}

#[test]
fn each_template_passes_its_test_plays_and_never_overwrites() {
    let mut wanted = vec![("game".to_string(), "birds".to_string())];
    for game in std::fs::read_dir(repo("scripts")).unwrap().flatten() {
        for template in std::fs::read_dir(game.path().join("templates")).into_iter().flatten().flatten() {
            wanted.push((
                template.path().file_stem().unwrap().to_str().unwrap().to_string(),
                game.file_name().into_string().unwrap(),
            ));
        }
    }
    for (what, game) in wanted {
        let desk = Desk::new();
        let new = ["new", &what, "mine", "--game", &game];
        let out = desk.run(&new).ok().says(&["Play it: popwing play"]).out;
        for command in out.lines().filter_map(|line| line.split_once(": popwing ")) {
            desk.run(&command.1.split(' ').collect::<Vec<_>>()).ok();
        }
        let first = out.lines().next().unwrap().strip_prefix("Wrote ").unwrap();
        desk.write(first, "my own work");
        desk.run(&new).fails(2, &["already"]);
        assert_eq!(desk.read(first), "my own work");
    }
}

#[test]
fn docs_shows_one_entry_and_writes_definitions() {
    let desk = Desk::new();
    desk.run(&["docs", "hit"]).ok().says(&["entity.hit(amount)   (in birds)", "does nothing on a gap"]);
    desk.run(&["docs", "neighbours"]).fails(2, &["did you mean `neighbors`?"]);
    desk.run(&["docs", "--definitions", "defs"]).ok();
    assert!(desk.read("defs/popwing.d.rhai").contains("fn add(kind: ?, fields: ?) -> ?;"));
    assert!(desk.read("defs/birds.d.rhai").contains("fn pig_at(x: ?, y: ?) -> ?;"));
}

#[test]
fn the_profile_counts_calls_and_a_kind_with_no_on_tick_costs_none() {
    let desk = Desk::with(&[
        ("a.txt", "busy\nbusy\nking\n"),
        ("busy.rhai", "const ROLE = \"pig\";\nfn on_tick() {}"),
    ]);
    let table = desk.run(&["run", "a.txt", "--with", "busy.rhai", "--ticks", "7", "--profile"]).ok().err;
    let calls = |name: &str| {
        table.lines().find(|line| line.ends_with(name)).map(|line| line.split_whitespace().nth(2).unwrap())
    };
    assert_eq!([calls("busy.rhai on_tick"), calls("game.rhai on_tick")], [Some("14"), Some("7")]);
    assert!(!table.contains("king"), "{table}");
}

#[test]
fn a_console_line_takes_a_turn_only_if_it_changes_something() {
    let state = |line: &str| Desk::new().run(&["run", "birds", "--do", line, "--json"]).ok().json();
    assert_eq!(state("eval energies()")["tick"], 0);
    let changed = state("eval pig_at(0).hit(1)");
    assert_eq!((energies(&changed), &changed["tick"]), (vec![1, 2, 3, 1], &json!(1)));
}

#[test]
fn mistakes_with_grids_timers_and_kinds_say_what_to_write() {
    for (code, fix) in [
        ("pig_at(0)", "write `pig_at(x, y)`"),
        ("this.after(1, boom)", "name in quotes"),
        ("this.after(1, \"boom\")", "a timer passes no arguments"),
        ("pigs()[0].after(1, \"boom\")", "write `this.after`"),
        ("this.after(1, \"late\")", "called by a timer"),
    ] {
        let desk = Desk::with(&[(
            "b.rhai",
            &format!("fn launch() {{ {code}; }}\nfn boom(pig) {{}}\nfn late() {{ 1 / 0 }}"),
        )]);
        desk.run(&["run", "birds/courtyard", "--with", "b.rhai", "--do", "b; wait"])
            .fails(1, &[fix, "b.rhai:"]);
    }
    let run = Desk::with(&[("b.rhai", "fn launch() { add(\"red\", #{}); }")]).run(&["check", "b.rhai"]);
    run.says(&["cannot stand on the board", "`helmet`"]).fails(1, &[]);
}

#[test]
fn a_level_read_in_batches_keeps_its_order_settings_and_lines() {
    let pigs = |from: usize, to: usize| {
        (from..to).map(|x| format!("[[entity]]\nkind = 'king'\nx = {x}\n")).collect::<String>()
    };
    let level = format!("game = 'birds'\n{}[settings.king]\nenergy = 7\n{}", pigs(0, 600), pigs(600, 1300));
    let desk = Desk::with(&[
        ("a.toml", &level),
        ("b.toml", &level.replace("x = 900\n", "z = 900\n")),
        ("c.toml", &level.replace("x = 900\n", "x = \n")),
    ]);
    let state = desk.run(&["run", "a.toml", "--json"]).ok().json();
    assert_eq!(energies(&state), [7; 1300]);
    assert!(state["entities"].as_array().unwrap().iter().enumerate().all(|(x, pig)| pig["x"] == x));
    desk.run(&["run", "b.toml"]).fails(2, &["b.toml:2706:1", "no field `z`"]);
    desk.run(&["run", "c.toml"]).fails(2, &["c.toml:2706:"]);
}

#[test]
fn two_loose_files_of_one_name_both_play() {
    let desk = Desk::with(&[
        ("one/drill.rhai", DRILL),
        ("two/drill.rhai", "fn launch(target) { target.energy += 4; }"),
    ]);
    let run = desk.run(&[
        "run",
        "birds",
        "--with",
        "one/drill.rhai",
        "--with",
        "two/drill.rhai",
        "--do",
        "one/drill 3; two/drill 0",
        "--json",
    ]);
    assert_eq!(energies(&run.ok().json()), [5, 1, 2, 1, 1]);
}
