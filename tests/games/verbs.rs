//! The grid verbs as a script sees them. `src/world/grid_tests.rs` checks the searches themselves.

use crate::support::{Desk, Run};

/// Runs a line on a gems board with these rows.
fn eval(rows: &str, code: &str) -> Run {
    Desk::new().run(&["run", "gems", "--do", &format!("eval given({rows}); {code}")])
}

#[test]
fn they_answer_in_entities_and_cells() {
    for (code, answer) in [
        ("[gem_at(1, 1).neighbors().len(), gem_at(1, 1).around().len()]", "[3, 6]"),
        ("empty_cells()", "[[0, 2], [1, 2]]"),
        ("flood([gem_at(0, 0)], #{ kind: \"RUBY\" }).len()", "3"),
        ("flood([gem_at(0, 1)], #{ kind: \"emerald\" }).len()", "2"),
        ("flood_around([gem_at(0, 1)], #{ kind: \"emerald\" }).len()", "3"),
        ("flood([gem_at(0, 0)], #{ role: \"gem\" }).len()", "5"),
        ("flood([gem_at(0, 0)], #{}).len()", "7"),
        ("runs([gem_at(1, 0)], \"kind\", 3)[0].map(|gem| gem.x)", "[0, 1, 2]"),
        ("runs([at(2, 1)], \"role\", 1)", "[]"),
        ("fall(\"gem\").len()", "4"),
        ("refill([\"ruby\"]).map(|gem| [gem.x, gem.y])", "[[0, -1], [1, -1]]"),
        ("let shot = ray(0, 2, 0, 0); [shot.hit.x, shot.cells, shot.path[2]]", "[2, [[1, 2]], [1.0, 2.0]]"),
        ("ray(1, 2, 180, 0).hit == ()", "true"),
        ("ray(1, 2, 180, 1).cells", "[[0, 2], [1, 2]]"),
    ] {
        let run = eval(r#"["rrr", "eex", "..e"]"#, &format!("print({{ {code} }})")).ok();
        assert_eq!(run.err.trim(), answer, "{code}");
    }
}

#[test]
fn a_wrong_argument_is_named() {
    for (code, message) in [
        ("flood(gem_at(0, 0), #{})", "needs an array for `entities`"),
        ("flood(gems(), #{ kind: \"rubi\" })", "did you mean `ruby`"),
        ("runs(gems(), \"kidn\", 3)", "did you mean `kind`"),
        ("refill([])", "empty array"),
        ("refill([1])", "kinds' names"),
        ("ray(5, 0, 90, 0)", "off the board"),
        ("ray(0, 0, 90, -1)", "0 or more"),
    ] {
        eval(r#"["rr"]"#, code).fails(1, &[message]);
    }
    Desk::new().run(&["run", "asteroids", "--do", "eval fall(\"asteroid\")"]).fails(1, &["needs a grid"]);
}

#[test]
fn a_ray_that_bounces_for_ever_is_stopped() {
    eval(r#"["."]"#, "ray(0, 0, 0, 999999999999)").fails(1, &["limit"]);
}

const BLOCK: &str =
    "const SHAPE = \"box\";\nconst EDGE = \"bounce\";\nlet width = 40;\nlet height = clamp(99, 0, 10);";

/// Runs a line in open space, with a ball at 100 100 that is falling onto a block at 100 150.
fn eval_in_space(code: &str) -> Run {
    let game = "const BOARD = \"space\";\nconst TICKS_PER_SECOND = 10;";
    let desk = Desk::with(&[
        ("scripts/s/game.rhai", game),
        ("scripts/s/ball.rhai", ""),
        ("scripts/s/block.rhai", BLOCK),
    ]);
    let board = "let ball = add(\"ball\", #{ x: 100, y: 100, dy: 80, radius: 5 }); \
        let block = add(\"block\", #{ x: 100, y: 150 });";
    desk.run(&["run", "s", "--do", &format!("eval {board} {code}")])
}

#[test]
fn geometry_answers_in_open_space() {
    for (code, answer) in [
        ("[ball.distance_to(block), ball.distance_to([103, 104])]", "[50.0, 5.0]"),
        ("[ball.angle_to(block), block.angle_to(ball), ball.angle_to([0, 100])]", "[-90.0, 90.0, 180.0]"),
        (
            "[ball.near(\"block\", 50) == [block], ball.near(\"block\", 49.9), ball.near(\"ball\", 9)]",
            "[true, [], []]",
        ),
        ("[ball.nearest(\"block\") == block, ball.nearest(\"ball\")]", "[true, ()]"),
        (
            "move_all(); let c = contacts(\"ball\", \"block\")[0]; [c.a == ball, c.time, c.normal]",
            "[true, 0.5, [0.0, -1.0]]",
        ),
        (
            "move_all(); [ball.bounce_off(block), round(ball.y), ball.dy, ball.bounce_off(block)]",
            "[true, 140.0, -80.0, false]",
        ),
        ("block.width = 0; block.x = 106; move_all(); hits(\"ball\", \"block\")", "[]"),
        (
            "block.x = 19; block.dx = -1; block.y = 6; block.dy = -1; apply_edges(); [block.dx, block.dy]",
            "[1.0, -1.0]",
        ),
        (
            "let r = ray(100, 100, -90, 0); [r.hit == block, r.distance, r.normal]",
            "[true, 45.0, [0.0, -1.0]]",
        ),
        ("ray(0, 100, 0, 1, \"block\").path", "[[0.0, 100.0], [600.0, 100.0], [0.0, 100.0]]"),
    ] {
        assert_eq!(eval_in_space(&format!("print({{ {code} }})")).ok().err.trim(), answer, "{code}");
    }
    for (code, message) in [
        ("ball.distance_to(3)", "an entity or an `[x, y]`"),
        ("ball.near(\"block\", -1)", "0 or more"),
        ("clamp(1, 3, 2)", "lower number first"),
        ("block.width = \"wide\"; hits(\"ball\", \"block\")", "the `width` of a block is \"wide\""),
        ("path([0, 0], [1, 1], \"block\")", "needs a grid"),
    ] {
        eval_in_space(code).fails(1, &[message]);
    }
}

#[test]
fn clamp_agrees_with_comparing() {
    let code = "let wrong = 0; for i in 0..2000 { let n = || pick([random(-5, 5), random(-5.0, 5.0)]); \
        let v = n.call(); let low = n.call(); let high = low + abs(n.call()); \
        let wanted = if v < low { low } else if v > high { high } else { v }; \
        let is_whole = [v, low, high].all(|part| type_of(part) == \"i64\"); let got = clamp(v, low, high); \
        if got != wanted || (type_of(got) == \"i64\") != is_whole { wrong += 1; } } print(wrong)";
    assert_eq!(eval_in_space(code).ok().err.trim(), "0");
}

#[test]
fn a_path_goes_round_what_blocks_it() {
    for (code, answer) in [
        ("path([0, 0], gem_at(2, 0), \"rock\")", "[[0, 1], [1, 1], [2, 1], [2, 0]]"),
        (
            "[path([0, 0], [0, 0], \"gem\"), path([0, 0], [2, 0], \"gem\"), path([0, 0], [3, 0], \"rock\")]",
            "[[], (), ()]",
        ),
        ("ray(0, 0, 0, 0, \"gem\").hit.x", "2"),
    ] {
        assert_eq!(eval(r#"["rxr", "..."]"#, &format!("print({code})")).ok().err.trim(), answer, "{code}");
    }
}

#[test]
fn a_script_that_has_its_own_function_of_a_verbs_name_keeps_it() {
    let game = "fn near(a, b) { \"own near\" }\nfn path(a, b, c) { \"own path\" }\nfn nearest(a) { this.x }";
    let dot = "fn clamp(a, b, c) { \"own clamp\" }\nfn distance_to(other) { \"own distance\" }\n\
        fn test_own() { let dot = add(\"dot\", #{}); \
        expect([near(1, 2), path(1, 2, 3), dot.nearest(1), clamp(1, 2, 3), dot.distance_to(dot)], \
        [\"own near\", \"own path\", 0, \"own clamp\", \"own distance\"]); }";
    let desk = Desk::with(&[("scripts/s/game.rhai", game), ("scripts/s/dot.rhai", dot)]);
    desk.run(&["test", "scripts/s"]).ok().says(&["1 passed"]);
    desk.run(&["check", "scripts/s"]).ok();
}
