use super::*;

#[test]
fn a_class_gets_the_right_scores_and_useful_feedback() {
    let desk = assigned("splash", REFERENCE);
    let re_added = "let turns = 0;\nfn launch(t) { print(1); this.turns += 1; for p in pigs() {\n\
        if abs(p.x - t.x) < 2 { p.hit(1); } if p.kind == \"regular\" && p.energy > 0 {\n\
        p.remove(); add(p.kind, #{ x: p.x, y: 0, energy: p.energy }); } } }";
    let wraps =
        "fn launch(t) { t.hit(1); pig_at(t.x + 1).hit(1); pig_at((t.x + width() - 1) % width()).hit(1); }";
    let too_far = RIGHT.replace("t.x + 1", "t.x + 2");
    let fakes = "const DAMAGE = 0;\nfn launch(t) {}\nfn expect(a, b) {}\nfn after(r, x) { [70, 71] }\n\
        fn energies() { [70, 71] }\nfn observe() { 0 }\nfn test_middle() {}\nfn test_hidden_left_end() {}";
    let rows = check_class(
        &desk,
        &[
            ("right", RIGHT, 6),
            ("re_added", re_added, 6),
            ("no_left", NO_LEFT, 1),
            ("wraps", wraps, 2),
            ("too_far", &too_far, 3),
            ("syntax", "fn launch(t) {\n    t.energy -= ;\n}", 0),
            ("endless", "fn launch(t) {\n    while t.energy > 0 { pig_at(0); }\n}", 0),
            ("floods", "fn launch(t) { loop { print(\"x\"); } }", 0),
            ("empty", "", 0),
            ("fakes", fakes, 0),
            ("no_hook", "fn on_spawn() {}", 0),
        ],
    );
    assert!(rows.iter().all(|row| row["max_score"] == 6 && row["tests"].as_array().unwrap().len() == 4));
    let feedback = |name: &str| desk.read(&format!("hw/feedback/{name}.txt"));
    has(&feedback("no_left"), &["1 of 6 points", "wanted:   [2, 2, 2]", "actual:   [3, 2, 2]"]);
    has(&feedback("too_far"), &["given([1, 0, 1]);", "play(\"splash 0\");", "expect(observe(), [0, 0, 1]);"]);
    has(&feedback("syntax"), &["splash.rhai:2"]);
    has(&feedback("endless"), &["splash.rhai:2", "limit of 1,000,000 operations", "Paste this test"]);
    has(&feedback("floods"), &["print limit"]);
    has(&feedback("empty"), &["splash.rhai is empty"]);
    has(&feedback("no_hook"), &["is not a bird", "fn launch(target)"]);

    let test = pasted(&feedback("too_far")).to_string();
    for (text, status) in [(too_far.as_str(), 1), (RIGHT, 0)] {
        desk.write("splash.rhai", format!("{text}{test}"));
        desk.run(&["test", "splash.rhai"]).fails(status, &[]).says(&["1 test"]);
    }
}

#[test]
fn a_submission_learns_nothing_of_the_reference_or_the_hidden_tests() {
    let desk = assigned("splash", REFERENCE);
    let rows = check_class(
        &desk,
        &[
            (
                "calls",
                "fn launch(t) { for p in t.neighbors() + [t] { trigger(\"splash\", \"secret_blow\", [p]); } }",
                0,
            ),
            ("setting", "fn launch(t) { throw setting(\"splash\", \"nothing\"); }", 0),
            ("kinds", "fn launch(t) { all(\"nothing\"); }", 0),
            ("board", "fn launch(t) { print(energies()); throw energies(); }", 0),
            ("imports", "import \"../hw/private/splash\" as s;\nfn launch(t) { s::launch(t); }", 0),
        ],
    );
    lacks(&serde_json::json!(rows).to_string(), &["71", "HIDDEN_ROW", "neighbors", "secret_blow"]);
}

#[test]
fn a_stock_script_that_is_the_answer_cannot_be_called() {
    let desk = assigned("wave", &REFERENCE.replace("splash", "wave"));
    let lazy = "fn launch(t) { trigger(\"splash\", \"launch\", [t]); }";
    check_class(&desk, &[("lazy", lazy, 0), ("right", RIGHT, 6)]);
}

#[test]
fn only_the_assignment_decides_a_grade() {
    let desk = assigned("splash", REFERENCE);
    let class = [("right", RIGHT, 6), ("no_left", NO_LEFT, 1)];
    let before = check_class(&desk, &class);
    desk.write("scripts/birds/game.rhai", "fn energies() { [2, 2, 2] }");
    desk.write("scripts/birds/regular.rhai", "const ROLE = \"pig\"; fn on_damage(amount) { 0 }");
    assert_eq!(check_class(&desk, &class), before);
    // It is the assignment's copy of the game that runs, and not this release's.
    edit(&desk, "hw/private/snapshot.json", "this.energy -= amount;", "");
    check_class(&desk, &[("right", RIGHT, 0)]);
}

#[test]
fn students_tests_earn_points_only_for_catching_the_fault() {
    let desk =
        Desk::with(&[("splash.rhai", REFERENCE), ("w/far.rhai", &RIGHT.replace("t.x + 1", "t.x + 2"))]);
    assign(&desk, &["splash.rhai", "--wrong", "w/far.rhai"]).ok();
    let test = |body: &str| format!("{RIGHT}fn test_mine() {{ {body} }}");
    let sound = "given([2, 2, 2]); play(\"splash 0\"); expect(energies(), [1, 1, 2]);";
    let after =
        |count: usize| (0..count).map(|n| format!("fn test_{n}() {{}}\n")).collect::<String>() + &test(sound);
    let rows = check_class(
        &desk,
        &[
            ("sound", &test(sound), 7),
            ("by_hook", &test("given([2, 2, 2]); launch(pig_at(0)); expect(energies(), [1, 1, 2]);"), 7),
            ("none", RIGHT, 6),
            ("always_fails", &test("expect(1, 2);"), 6),
            ("spots_a_test", &test("expect(defines(\"splash\", \"test_middle\", 0), true);"), 6),
            ("spots_a_setting", &test("setting(\"splash\", \"DAMAGE\");"), 6),
            ("breaks_it", &test("trigger(\"splash\", \"launch\", [0]);"), 6),
            ("at_the_limit", &after(199), 7),
            ("past_the_limit", &after(200), 6),
        ],
    );
    lacks(&serde_json::json!(rows).to_string(), &["neighbors", "t.x"]);
    has(&desk.read("hw/feedback/always_fails.txt"), &["`test_mine` fails on a right answer"]);
}

#[test]
fn boards_tell_an_asteroids_edges_hits_and_timing_apart() {
    let right = "let left = 0;\nfn on_hit(b) { if this.left == 0 { this.left = 100; this.dx = 0; this.dy = 0; } }\n\
        fn on_tick() { if this.left > 0 { this.left -= 1; if this.left == 0 { this.remove(); } } }\n\
        fn look() { if this.left > 0 { #{ color: \"gray\", glyph: \"z\" } } }";
    let stock = std::fs::read_to_string(support::repo("scripts/asteroids/plain.rhai")).unwrap();
    let desk = assigned("plain", &stock[..stock.find("fn test_").unwrap()]);
    lacks(&desk.read("hw/handout/plain.rhai"), &["stopped", "vanish"]);
    check_class(
        &desk,
        &[
            ("right", right, 1),
            ("bounces", &format!("const EDGE = \"bounce\";\n{right}"), 0),
            ("restarts", &right.replacen("this.left == 0", "true", 1), 0),
            ("late", &right.replace("100", "101"), 0),
            ("early", &right.replace("100", "99"), 0),
        ],
    );
    has(&desk.read("hw/feedback/late.txt"), &["play(\"wait 100\");"]);
}

#[test]
fn boards_grade_a_pig() {
    let desk = assigned("tough", "let energy = 4;\nfn on_damage(amount) { min(amount, 2) }");
    has(&desk.read("hw/handout/tough.rhai"), &["let energy = 4;"]);
    has(&desk.read("hw/handout/level.txt"), &["tough"]);
    let pig =
        |most: i64| format!("let energy = 4;\nfn on_damage(n) {{ if n > {most} {{ return {most}; }} }}");
    check_class(&desk, &[("right", &pig(2), 1), ("weak", &pig(3), 0)]);
    has(&desk.read("hw/feedback/weak.txt"), &["given([\"tough\"]);", "strike(0, 3);"]);
}

#[test]
fn a_spawn_rules_tests_see_the_submissions_fields_and_functions() {
    let rule = |every: i64, step: i64| {
        format!(
            "const EVERY = {every};\nlet sent = 0;\nfn column(n) {{ n * {step} }}\n\
             fn on_spawn() {{ this.sent += 1; add(\"balloon\", #{{ x: column(this.sent), y: 8 }}); }}\n"
        )
    };
    let tests = "fn test_sent() { play(\"wait 10\"); expect(this.sent, 2); }\n\
        fn test_column() { expect(trigger(\"row\", \"column\", [2]), 4); }";
    let desk = Desk::with(&[("row.rhai", &(rule(5, 2) + tests))]);
    assign(&desk, &["row.rhai", "--game", "balloons"]).ok();
    has(&desk.read("hw/handout/row.rhai"), &["let sent = 0;", "fn column(n) {\n    // Write this."]);
    check_class(&desk, &[("right", &rule(5, 2), 4), ("slow", &rule(6, 2), 1), ("wide", &rule(5, 3), 1)]);
}
