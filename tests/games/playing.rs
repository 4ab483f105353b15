//! Bots, endings, remembered results, traces and plain play, through the real binary.

use crate::support::Desk;

const BOT: &str = "fn bot_command() { print(\"thinking\"); pick(legal_commands()) }";
const DRILL: &str = "fn launch(target) {\n    let damage = 2;\n    target.energy -= damage;\n}\n\
    fn test_it() {\n    let wanted = 1;\n    expect(2, wanted);\n}\n";

#[test]
fn one_bot_plays_every_game_and_its_replay_never_asks_it() {
    let desk = Desk::with(&[("bot.rhai", BOT)]);
    for game in ["asteroids", "balloons/arcade", "birds", "bubbles", "gems", "mines", "sweets"] {
        let run =
            desk.run(&["run", game, "--with", "bot.rhai", "--ticks", "3", "--record", "run", "--json"]).ok();
        assert!(run.err.contains("thinking") && run.json()["tick"] != 0, "{game}: {}", run.err);
        let again = desk.run(&["replay", "run", "--json"]).ok();
        assert_eq!((again.json(), again.err.as_str()), (run.json(), ""), "{game}");
    }
}

#[test]
fn a_bot_plays_to_the_end_or_to_its_limit() {
    let game = "const WIDTH = 1; const HEIGHT = 1; const TICKS_PER_SECOND = 10; const END = 0;\n\
        fn on_tick() { if now() == END { win(); } }";
    let desk = Desk::with(&[("idle.rhai", "fn bot_command() {}"), ("scripts/long/game.rhai", game)]);
    for (end, status) in [(10_000, "won"), (10_001, "playing")] {
        desk.write("level.toml", format!("game = 'long'\n[settings.game]\nend = {end}"));
        let run = desk.run(&["run", "level.toml", "--with", "idle.rhai", "--json"]).ok();
        assert_eq!((&run.json()["tick"], &run.json()["status"]), (&10_000.into(), &status.into()));
        assert_eq!(run.err.contains("stopped after 10,000 ticks"), status == "playing");
    }
}

#[test]
fn a_game_words_its_own_ending_and_the_first_stands() {
    let desk = Desk::new();
    let end =
        |code: &str| desk.run(&["run", "birds", "--do", &format!("eval {code}"), "--record", "run"]).ok().out;
    let last_hash = || desk.read("run").lines().rev().nth(1).unwrap().split(' ').nth(1).unwrap().to_string();
    assert!(end("lose(\"Left\\x1b wins\"); win(\"No\")").ends_with(" wins\n"));
    let worded = last_hash();
    assert!(end("lose()").ends_with("You lose.\n"));
    assert_eq!(worded, last_hash());
    let json = desk.run(&["run", "birds", "--do", "eval win(\"Bravo\")", "--json"]).ok().json();
    assert_eq!((&json["status"], &json["ending"]), (&"won".into(), &"Bravo".into()));
}

#[test]
fn results_are_remembered_and_a_damaged_file_is_only_lost() {
    let desk = Desk::with(&[("bot.rhai", "fn bot_command() { \"blue; bouncing 2\" }")]);
    let menu = || desk.pipe(&[], "").ok().out;
    desk.pipe(&["play", "birds", "--with", "bot.rhai"], "wait 2\n").ok().says(&["You win!"]);
    assert!(!menu().contains("won"));
    for damage in [None, Some("\0\u{1}{{")] {
        damage
            .into_iter()
            .for_each(|text| std::fs::write(desk.home().join("achievements.json"), text).unwrap());
        assert!(!menu().contains("won"));
        desk.pipe(&["play", "birds"], "blue; bouncing 2\nrestart\n").ok();
        assert!(menu().contains("classic (won, 3 stars)"), "{}", menu());
    }
    std::fs::write(desk.home().join("achievements.json"), "{\"format\": 99}").unwrap();
    assert!(desk.pipe(&["play", "birds"], "blue; bouncing 2\n").ok().err.contains("newer Popwing"));
    assert_eq!(std::fs::read_to_string(desk.home().join("achievements.json")).unwrap(), "{\"format\": 99}");
}

#[test]
fn plain_play_passes_on_every_print_and_shows_the_aim() {
    let desk = Desk::new();
    let run = desk.pipe(&["play", "birds"], "eval for n in 0..1000 { print(n); }\n").ok();
    assert!(run.err.lines().map(|line| line.parse().ok()).eq((0..1000).map(Some)));
    desk.pipe(&["play", "bubbles"], "").ok().says(&["•"]);
}

#[test]
fn a_run_and_a_failed_test_are_traced_as_text() {
    let desk = Desk::with(&[("drill.rhai", DRILL), ("pigs.txt", "king\n")]);
    let run =
        |flag: &str| desk.run(&["run", "pigs.txt", "--with", "drill.rhai", "--do", "drill 0", flag]).ok();
    let wanted = "drill.rhai:2  let damage = 2;\n    damage = 2\ndrill.rhai:3  target.energy -= damage;\n";
    let own = run("--trace").says(&[wanted, "| 0: king, energy 5", "| 0: king, energy 3"]);
    let stepped = |text: &str| text.lines().any(|line| line.starts_with("game.rhai:"));
    assert_eq!([stepped(&own.out), stepped(&run("--trace=all").out)], [false, true]);
    let test = desk.run(&["test", "drill.rhai", "--step"]).fails(1, &[]);
    test.says(&["Trace of test_it", "    wanted = 1\ndrill.rhai:7  expect(2, wanted);"]);
}

#[test]
fn the_trace_of_a_run_is_bounded_over_all_its_steps() {
    let desk = Desk::with(&[("rule.rhai", "fn on_spawn() {\n    score();\n    score();\n}")]);
    desk.write("scripts/long/game.rhai", "const WIDTH = 1; const HEIGHT = 1; const TICKS_PER_SECOND = 10;");
    for (ticks, is_cut) in [("1000", false), ("1001", true)] {
        let run = desk.run(&["run", "long", "--with", "rule.rhai", "--ticks", ticks, "--trace"]).ok();
        assert_eq!(run.out.lines().filter(|line| line.starts_with("rule.rhai:")).count(), 2000);
        assert_eq!(run.out.contains("stops after 2,000 lines"), is_cut);
    }
}
