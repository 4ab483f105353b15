//! Marks that a wrong answer must not get, and answers that must not get out.

use super::*;

const JOLT: &str = r#"//! Takes 1 from each pig in the target's column but kings, and scores 5.
fn launch(target) {
    for pig in pigs() { if pig.x == target.x && pig.kind != "king" { pig.hit(1); } }
    add_score(5);
}
fn test_a_row() { given([2]); play("jolt 0"); expect(energies(), [1]); }
"#;
const GRID_TEST: &str =
    "fn test_a_grid() { given([[2, 2], [0, 3]]); play(\"jolt 0 0\"); expect(energies(), [[1, 2], [0, 3]]); }";

/// Checks that the test in a student's feedback fails on that student's text and passes on a right one.
#[track_caller]
fn check_pasted(desk: &Desk, student: &str, file: &str, right: &str) {
    let test = pasted(&desk.read(&format!("hw/feedback/{student}.txt"))).to_string();
    for (text, failed) in [(&*desk.read(&format!("class/{student}.rhai")), 1), (right, 0)] {
        desk.write(file, format!("{}\n{test}", &text[..text.find("fn test_").unwrap_or(text.len())]));
        desk.run(&["test", file]).fails(failed, &[]).says(&[&format!("{failed} failed")]);
    }
}

#[test]
fn boards_see_kinds_and_the_score_and_use_grids_only_if_the_tests_do() {
    let (no_kings, no_score) = (JOLT.replace("\"king\"", "\"\""), JOLT.replace("add_score(5);", ""));
    let no_grid = JOLT.replace("pig.x == target.x", "pig.x == target.x && pig.y == target.y");
    let crowns = JOLT.replace("add_score(5);", "add_score(5); for k in all(\"king\") { k.remove(); add(\"regular\", #{ x: k.x, y: k.y, energy: k.energy }); }");
    let desk = assigned("jolt", JOLT);
    let class =
        [("kings", &*no_kings, 1), ("score", &no_score, 1), ("crowns", &crowns, 1), ("grid", &no_grid, 2)];
    check_class(&desk, &class);
    has(&desk.read("hw/feedback/kings.txt"), &["given([\"king\"]);"]);
    has(&desk.read("hw/feedback/score.txt"), &["expect(score(), 5);"]);
    ["kings", "score", "crowns"].iter().for_each(|student| check_pasted(&desk, student, "jolt.rhai", JOLT));
    check_class(
        &assigned("jolt", &format!("{JOLT}{GRID_TEST}")),
        &[("grid", &no_grid, 2), ("right", JOLT, 4)],
    );
}

#[test]
fn a_references_own_boards_and_observe_are_used() {
    let own = "fn random_board(kind) { [[\"column\", random(2, 5)], [\"play\", \"jolt 0 0\"]] }\n\
        fn column(energy) { given([[energy], [energy]]); }\nfn observe() { #{ rows: energies() } }";
    let desk = assigned("jolt", &format!("{JOLT}{own}"));
    let starter = desk.read("hw/handout/jolt.rhai");
    has(&starter, &["fn observe()", "fn column("]);
    lacks(&starter, &["random_board"]);
    let one = "fn launch(t) { t.hit(1); }\nfn observe() { 0 }\nfn column(e) {}";
    check_class(&desk, &[("one", one, 1), ("no_score", &JOLT.replace("add_score(5);", ""), 2)]);
    has(&desk.read("hw/feedback/one.txt"), &["column(2);", "expect(observe(), #{ rows: [[1], [1]] });"]);

    desk.write("jolt.rhai", format!("{JOLT}fn random_board(kind) {{ [[\"play\", \"jolt 9\"]] }}"));
    assign(&desk, &["jolt.rhai"]).fails(1, &["works on nothing that its own `random_board` gives"]);
}

const SUM: &str = "//! Write total(rows).\n/// Adds up every number.\nfn total(rows) { secret(rows) }\n\
    fn secret(rows) { let sum = 0; for row in rows { sum += row_sum(row); } sum }\n\
    // GIVEN\nfn row_sum(row) { row.reduce(|sum, n| sum + n, 0) }\n\
    fn check(rows, wanted) { expect(total(rows), wanted); }\n\
    fn test_two_rows() { check([[1, 2], [3]], 6); }\nfn test_Hidden_x() { check([[4071]], 4071); }\n";

#[test]
fn a_plain_function_is_the_students_to_write() {
    let generator = "fn random_arguments() { [[[random(1, 9)], [random(1, 9), random(1, 9)], [1]]] }";
    let desk = assigned("sums", &format!("{SUM}{generator}"));
    let starter = desk.read("hw/handout/sums.rhai");
    has(
        &starter,
        &["/// Adds up every number.\nfn total(rows) {\n    // Write this.", "row.reduce(", "fn check("],
    );
    lacks(&handout_text(&desk), &["secret", "4071", "Hidden", "random_arguments"]);
    let right = "fn total(rows) { let n = 0; for row in rows { for x in row { n += x; } } n }";
    let rows = check_class(
        &desk,
        &[
            ("right", right, 4),
            ("two", &right.replace("in rows", "in rows.extract(0, 2)"), 2),
            ("six", "fn total(r) { 6 }", 1),
        ],
    );
    lacks(&serde_json::json!(rows).to_string(), &["4071", "secret"]);
    has(&desk.read("hw/feedback/two.txt"), &["expect(total([[1], [1], [1]]), 3);"]);
}

#[test]
fn a_function_that_a_given_hook_calls_is_not_handed_out() {
    let reference = "// GIVEN\nfn launch(target) { target.hit(blow(target.energy)); }\nfn blow(energy) { (energy + 1) / 2 }\n\
        fn test_half() { given([5]); play(\"half 0\"); expect(energies(), [2]); }";
    let desk = assigned("half", reference);
    let starter = desk.read("hw/handout/half.rhai");
    has(&starter, &["target.hit(blow(", "fn blow(energy) {\n    // Write this."]);
    let answer = |body: &str| starter.replace("// Write this.", body);
    check_class(&desk, &[("right", &answer("energy - energy / 2"), 2), ("three", &answer("3"), 1)]);
}

#[test]
fn a_script_that_comes_with_the_handout_loses_its_hidden_tests_and_a_rule_needs_a_hook() {
    let rule = "const ROLE = \"rule\";\nfn rise(y) { y - 1 }\nfn test_up() { expect(rise(5), 4); }";
    let glue = "fn on_frame() { for b in all(\"balloon\") { b.y = trigger(\"up\", \"rise\", [b.y]); } }\n\
        // About 4071.\nfn test_hidden_far() { expect(trigger(\"up\", \"rise\", [4071]), 4070); }";
    let desk = Desk::with(&[("up.rhai", rule), ("glue.rhai", glue)]);
    assign(&desk, &["up.rhai", "--with", "glue.rhai"]).ok();
    has(&desk.read("hw/handout/glue.rhai"), &["fn on_frame"]);
    lacks(&handout_text(&desk), &["4071", "y - 1"]);
    check_class(&desk, &[("right", rule, 2), ("four", &rule.replace("y - 1", "4"), 1)]);
    let alone = desk.run(&["run", "balloons", "--with", "up.rhai", "--do", "wait"]);
    alone.fails(1, &["`up` is a rule, but has none of its hooks", "add `fn on_frame()`"]);
}

#[test]
fn a_catch_needs_a_failed_expectation_about_behaviour() {
    let slow = "let turns = 0;\nconst EXTRA = 1;\nconst COLOR = \"red\";\n\
        fn launch(t) { for i in 0..40000 { t.x; } for x in t.x - 1..=t.x + 2 { pig_at(x).hit(1); } }";
    let desk =
        Desk::with(&[("splash.rhai", &format!("const COLOR = \"blue\";\n{REFERENCE}")), ("slow.rhai", slow)]);
    assign(&desk, &["splash.rhai", "--wrong", "slow.rhai"]).ok();
    edit(&desk, "hw/private/assignment.toml", "boards = 200", "boards = 5");
    let test = |body: &str| format!("{RIGHT}fn test_mine() {{ {body} }}");
    let asks = "Fn(\"def\" + \"ines\").call(\"splash\", \"secret_blow\", 1)";
    check_class(
        &desk,
        &[
            ("sound", &test("given([2, 2, 2]); play(\"splash 0\"); expect(energies(), [1, 1, 2]);"), 7),
            (
                "burns",
                &test("given([900]); for i in 0..200 { play(\"splash 0\"); } expect(energies(), [700]);"),
                6,
            ),
            ("defines", &test("expect(defines(\"splash\", \"secret_blow\", 1), true);"), 6),
            ("sly", &test(&format!("expect({asks}, true);")), 6),
            (
                "triggers",
                &test(
                    "given([2]); trigger(\"splash\", \"secret_blow\", [pig_at(0)]); expect(energies(), [1]);",
                ),
                6,
            ),
            (
                "setting",
                &test("let n = 0; try { n = setting(\"splash\", \"EXTRA\"); } catch {} expect(n, 0);"),
                6,
            ),
            ("field", &test("let n = 7; try { n = this.turns; } catch {} expect(n, 7);"), 6),
            ("color", &test("expect(setting(\"splash\", \"COLOR\"), \"blue\");"), 6),
        ],
    );
    has(&desk.read("hw/feedback/burns.txt"), &["went past a limit, which is no catch"]);
}

const EMBER: &str = r#"let hits = 0;
fn on_hit(bullet) { this.hits += 1; this.dy *= -1; }
fn look() { if this.hits > 0 { #{ color: "red" } } }
fn test_it_stays() { let rock = given("ember", #{ x: 90, y: 90, dy: 1, radius: 20 }); shoot(rock); expect(rock.dy, -1); }
"#;

#[test]
fn a_script_is_drawn_and_a_shrunk_board_stays_a_real_one() {
    let crashes = EMBER.replace("\"red\" } }", "\"red\" } } else { #{ color: \"skyblue\" } }");
    let (blue, same) =
        (EMBER.replace("red", "blue"), EMBER.replace("\"red\" } }", "\"RED\" } } else { #{} }"));
    let desk = assigned("ember", EMBER);
    let rows = check_class(&desk, &[("crashes", &crashes, 1), ("blue", &blue, 1), ("same", &same, 2)]);
    assert_eq!(rows[0]["note"], "ember.rhai fails when it is drawn");
    has(&desk.read("hw/feedback/blue.txt"), &["radius: 5,", "?.color, \"red\");"]);
    check_pasted(&desk, "blue", "ember.rhai", EMBER);
    edit(&desk, "hw/private/assignment.toml", "random_boards = 1", "");
    check_class(&desk, &[("crashes", &crashes, 0), ("blue", &blue, 1)]);

    desk.write("ember.rhai", crashes);
    assign(&desk, &["ember.rhai"]).fails(1, &["skyblue", "does not get full marks"]);
}

#[test]
fn the_audit_finds_what_no_check_sees_and_what_no_visible_test_says() {
    let reference = "fn launch() {\n let best = pigs()[0];\n for p in pigs() { if p.energy > best.energy { best = p; } }\n \
        if width() > 50 { return; }\n best.energy = 0;\n}\n\
        fn test_top() { given([2, 5, 1]); play(\"top\"); expect(energies(), [2, 0, 1]); }";
    let desk = Desk::with(&[("top.rhai", reference)]);
    let out = desk.run(&["assign", "top.rhai", "-o", "hw", "--binary", stub(&desk)]).ok().out;
    let (kept, unstated) =
        out.split_once("kept full marks").unwrap().1.split_once("still lost marks").unwrap();
    has(kept, &["top.rhai:4: `51` for `50`", "top.rhai:4: without `return;`"]);
    lacks(kept, &["top.rhai:3", "top.rhai:5"]);
    has(
        unstated,
        &["top.rhai:3: `>=` for `>`", "fails given([1, 1]); play(\"top\"); expect(observe(), [0, 1]);"],
    );
    lacks(unstated, &["top.rhai:5"]);
}
