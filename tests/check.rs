//! `popwing check`. The messages themselves are under `mistakes/`.

mod support;

use serde_json::json;
use support::{Desk, repo};

const DRILL: &str = "fn launch(target) { target.energy -= 2; }\n";

#[test]
fn stock_scripts_levels_and_packs_raise_no_alarm() {
    let paths = ["scripts", "levels", "packs"].map(|folder| repo(folder).display().to_string());
    paths.iter().for_each(|path| drop(Desk::new().run(&["check", path]).ok().says(&["no mistakes found"])));
}

#[test]
fn templates_raise_no_alarm() {
    let desk = Desk::new();
    desk.run(&["new", "game", "maze"]).ok();
    for game in repo("scripts").read_dir().unwrap().map(|entry| entry.unwrap()) {
        for template in
            game.path().join("templates").read_dir().into_iter().flatten().map(|entry| entry.unwrap().path())
        {
            let (game, sort) =
                (game.file_name().into_string().unwrap(), template.file_stem().unwrap().to_str().unwrap());
            // A level that goes with a script is written with it.
            if template.extension().unwrap() == "rhai" || !template.with_extension("rhai").exists() {
                desk.run(&["new", sort, &format!("{game}_{}", sort.replace('-', "_")), "--game", &game]).ok();
            }
        }
    }
    let report = desk.run(&["check", ".", "--json"]).ok().json();
    assert!(report["files"].as_array().unwrap().len() > 8, "{report}");
}

#[test]
fn unusual_but_working_code_raises_no_alarm() {
    let script = r#"
        const COLORS = ["red"];
        let memory = #{};
        fn double(n) { n * 2 }
        fn grow() { this += 1; }
        fn launch(target) {
            let seen = #{ twice: |n| n * 2 };
            seen.energi = seen.twice(2);
            this.memory.idx = seen.energi;
            let value = 1;
            if target.x == 99 { value = "text"; value.len(); }
            let all = [1, 2].map(double);
            all.for_each(|i| this += i);
            all[0].grow();
            all[all[0] - all[0]] += this.memory.idx;
            let name = switch target.kind { "king" if value == 1 => 1, _ => 2 };
            try { throw 1; } catch (error) { print(error); }
            for (letter, i) in "ab" { print(`${letter}${i + name}` + 1); }
            print([all.len, -1.5.abs(), 2 in 0..3, 2 !in all, pig_at(9)?.energy ?? 0]);
            loop { break; }
        }"#;
    let desk = Desk::with(&[("drill.rhai", script)]);
    desk.run(&["run", "birds", "--with", "drill.rhai", "--do", "drill 1"]).ok();
    desk.run(&["check", "drill.rhai"]).ok();
}

#[test]
fn it_finds_every_mistake_in_branches_that_never_run() {
    let script = "fn launch(target) {\n  if false {\n    target.enrgy = 0;\n    pgis();\n    if target.kind == \"kign\" || 1 < target.x < 3 { }\n  }\n}\n";
    let desk = Desk::with(&[("drill.rhai", script)]);
    desk.run(&["run", "birds", "--with", "drill.rhai", "--do", "drill 1"]).ok();
    let run = desk.run(&["check", "drill.rhai", "--json"]).fails(1, &[]);
    let report = run.json();
    assert_eq!((&report["format"], &report["files"]), (&json!(1), &json!(["drill.rhai"])));
    assert_eq!(
        report["problems"][0],
        json!({ "file": "drill.rhai", "line": 3, "column": 12, "message": "a pig has no field `enrgy`", "fix": "did you mean `energy`?", "notes": [] })
    );
    run.says(&["did you mean `pigs`?", "did you mean `king`?"]);
}

#[test]
fn a_loose_file_tells_its_game_by_its_hooks() {
    let desk = Desk::with(&[("rock.rhai", "fn on_hit(bullet) { pigs(); }"), ("idle.rhai", "")]);
    desk.run(&["check", "rock.rhai"]).fails(1, &[]).says(&["no function `pigs`"]);
    desk.run(&["check", "idle.rhai"]).fails(1, &[]).says(&["--game"]);
    desk.run(&["check", "idle.rhai", "--game", "birds"]).ok();
}

#[test]
fn a_folder_s_levels_see_its_scripts_and_its_notes_are_left_alone() {
    let desk = Desk::with(&[
        ("mine/drill.rhai", DRILL),
        ("mine/boar.rhai", "const ROLE = \"pig\";"),
        ("mine/pigs.txt", "boar\nking\n"),
        ("mine/notes.txt", "The king is hard to beat.\n"),
        ("mine/levels/hard.toml", "game = 'birds'\nrows = ['boar kign']"),
    ]);
    desk.run(&["check", "mine"]).fails(1, &[]).says(&["hard.toml:2:15", "4 files checked: 1 mistake"]);
    desk.run(&["check", "mine/pigs.txt"]).fails(1, &[]).says(&["no kind `boar`"]);
    desk.run(&["check", "mine/pigs.txt", "--with", "mine/boar.rhai"]).ok().says(&["1 file checked"]);
}

#[test]
fn a_missing_path_and_an_empty_folder_fail() {
    let desk = Desk::with(&[("drill.rhai", DRILL), ("empty/photo.png", "")]);
    desk.run(&["check", "dril.rhai"]).fails(2, &["did you mean `drill.rhai`?"]);
    desk.run(&["check", "pigs.txt"]).fails(2, &["no file `pigs.txt`"]);
    desk.run(&["check", "empty"]).fails(1, &["nothing to check"]);
}
