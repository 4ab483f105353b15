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
