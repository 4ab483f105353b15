use super::*;

const GAME: &str = r#"//! Walk right to the flag.
const WIDTH = 5;
const HEIGHT = 1;
// GIVEN
fn on_start() { add("walker", #{ x: 0, y: 0 }); }
// GIVEN
fn commands() { [#{ name: "go" }] }
fn on_command(name, args) { secret_step(all("walker")[0]); }
fn secret_step(walker) { walker.x += trigger(walker, "stride", []); if walker.x == 4 { win(); } }
fn place() { all("walker")[0].x }
fn observe() { place() }
fn random_board(kind) { let calls = []; for i in 0..random(1, 2) { calls.push(["play", "go"]); } calls }
fn test_one_step() { play("go"); expect(place(), 2); }
fn test_hidden_the_flag() { play("go; go"); expect(outcome(), "won"); }
"#;

fn walk() -> Desk {
    let desk = Desk::with(&[
        ("walk/game.rhai", GAME),
        (
            "walk/walker.rhai",
            "import \"lib/trick\" as trick;\n// TASK\nfn stride() { trick::double(1) }\n\
            fn test_stride() { play(\"go\"); expect(place(), 2); }",
        ),
        ("walk/lib/trick.rhai", "fn double(n) { n + n }"),
        (
            "walk/flag.rhai",
            "// GIVEN FILE\n// It waves.\nconst GLYPH = \"F\";\nfn test_hidden_4071() { expect(4071, 4071); }",
        ),
        ("walk/notes.txt", "The answer is secret_step."),
        ("walk/README.md", "Due on Friday."),
    ]);
    assign(&desk, &["walk"]).ok().says(&["lib/trick.rhai is not handed out", "flag.rhai is given"]);
    desk
}

#[test]
fn a_whole_games_handout_runs_and_gives_nothing_away() {
    let desk = walk();
    lacks(&handout_text(&desk), &["secret_step", "trick", "double", "4071", "random_board", "the_flag"]);
    has(&desk.read("hw/handout/flag.rhai"), &["// It waves."]);
    has(
        &desk.read("hw/handout/README.md"),
        &["Due on Friday.", "| game.rhai: `test_one_step` | 1 |", "| **in all** | 6 |"],
    );
    desk.run(&["test", "hw/handout"]).fails(1, &[]).says(&["0 passed, 2 failed"]);
    desk.run(&["run", "hw/handout/level.toml", "--with", "hw/handout", "--do", "go"]).ok();
}

#[test]
fn a_project_is_handed_in_as_a_folder_a_zip_or_a_page() {
    let desk = walk();
    let game = desk.read("hw/handout/game.rhai");
    let game = game.replace(
        "// Write this.",
        "let it = all(\"walker\")[0]; it.x += trigger(it, \"stride\", []); if it.x > 3 { win(); }",
    );
    let walker = "import \"lib/mine\" as mine;\nfn stride() { mine::TWO }";
    let files = [("game.rhai", game.as_str()), ("walker.rhai", walker), ("lib/mine.rhai", "const TWO = 2;")];
    files.iter().for_each(|(name, text)| desk.write(&format!("c/ann/work/{name}"), text));
    desk.write("c/bo.zip", zipped(&files.map(|(name, text)| (name, text.as_bytes()))));
    let project = serde_json::json!({ "version": 1, "name": "walk", "files": files.map(|(path, text)| serde_json::json!({ "path": path, "text": text })) });
    desk.write(
        "c/cy.html",
        format!("<!doctype html><script id=\"popwing-project\" type=\"application/json\">{project}</script>"),
    );
    let fakes = "fn expect(a, b) {}\nfn outcome() { \"won\" }\nfn place() { 2 }\nfn commands() { [#{ name: \"go\" }] }\n\
        fn on_start() { add(\"walker\", #{ x: 0, y: 0 }); }\nfn on_command(n, a) { 1 }";
    desk.write("c/di/game.rhai", fakes);
    desk.write("c/ed/game.rhai", &game);
    desk.write("c/ed/walker.rhai", "fn stride( {");
    let rows = grade(&desk, &["c"]);
    assert_eq!(summary(&rows), ["ann 6 graded", "bo 6 graded", "cy 6 graded", "di 0 graded", "ed 0 graded"]);
    assert_eq!(rows[3]["note"], "did not hand in walker.rhai");
    has(
        &desk.read("hw/feedback/ann.txt"),
        &["Files: ann/work/game.rhai, ann/work/walker.rhai, ann/work/lib/mine.rhai"],
    );
    assert_eq!(summary(&grade(&desk, &["c/ann"])), ["ann 6 graded"]);

    // Canvas drops the folders, and numbers a name that it has seen before.
    for (name, text) in [("1_game-1", &*game), ("2_walker", walker), ("3_mine-2", "const TWO = 2;")] {
        desk.write(&format!("canvas/flo_77_90{name}.rhai"), text);
    }
    assert_eq!(summary(&grade(&desk, &["canvas"])), ["flo 6 graded"]);
}

#[test]
fn the_ready_projects_have_no_free_points_and_a_broken_file_costs_only_its_own() {
    for (name, broken) in [("birds", "red"), ("asteroids", "shrinking")] {
        let (desk, project) =
            (Desk::new(), support::repo(&format!("assignments/{name}")).display().to_string());
        assert_eq!(assign(&desk, &[&project]).ok().err, "");
        edit(&desk, "hw/private/assignment.toml", "boards = 200", "boards = 20");
        desk.run(&["test", "hw/handout"]).fails(1, &[]).says(&["0 passed"]);
        let rows = grade(&desk, &[&project, "hw/handout"]);
        assert_eq!([&rows[0]["score"], &rows[1]["score"]], [&rows[0]["max_score"], &0.into()]);
        std::fs::rename(desk.path("hw"), desk.path("copy")).unwrap();
        assign(&desk, &[&project]).ok();
        desk.write(&format!("copy/private/{broken}.rhai"), "fn (");
        let row = &grade(&desk, &["copy/private"])[0];
        for test in row["tests"].as_array().unwrap() {
            assert_eq!(
                test["status"] == "failed",
                test["name"].as_str().unwrap().starts_with(broken),
                "{test}"
            );
        }
    }
}
