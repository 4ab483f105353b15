//! Warnings. Each file in `warned/` holds small scripts for one game, with a blank line between them.
//!
//! A line that ends in a warning's name, as a comment, must draw that warning, and no other line may draw any.
//! A script with no `fn` is the body of a bird's `launch`.

use std::collections::BTreeSet;

use crate::support::{Desk, repo};

/// The names that docs/warnings.md explains.
fn documented() -> BTreeSet<String> {
    let page = std::fs::read_to_string(repo("docs/warnings.md")).unwrap();
    page.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split('`').next()?.to_string())).collect()
}

#[test]
fn each_line_draws_the_warning_that_it_names_and_no_other() {
    let (names, mut seen, mut wrong) = (documented(), BTreeSet::new(), Vec::new());
    for game in ["birds", "asteroids", "own"] {
        let text = std::fs::read_to_string(repo(&format!("tests/mistakes/warned/{game}.txt"))).unwrap();
        let (desk, mut cases) = (Desk::new(), Vec::new());
        for (number, case) in text.split("\n\n").enumerate() {
            let case =
                if case.contains("fn ") { case.into() } else { format!("fn launch(target) {{\n{case}\n}}") };
            let (mut script, mut wanted) = (String::new(), Vec::new());
            for (index, line) in case.lines().enumerate() {
                let mark = line.rsplit_once(" // ").filter(|mark| names.contains(mark.1));
                wanted.extend(mark.map(|mark| (index as u64 + 1, mark.1.to_string())));
                script += &format!("{}\n", mark.map_or(line, |mark| mark.0));
            }
            desk.write(
                &format!("case{number}_/{}.rhai", if game == "own" { "game" } else { "mine" }),
                &script,
            );
            cases.push((format!("case{number}_"), script, wanted));
        }
        let report =
            desk.run(&["check", ".", "--json", "--game", game][..if game == "own" { 3 } else { 5 }]).json();
        for (folder, script, wanted) in cases {
            let all = ["warnings", "problems"].into_iter().flat_map(|key| report[key].as_array().unwrap());
            let own: Vec<_> = all.filter(|found| found["file"].as_str().unwrap().contains(&folder)).collect();
            let name = |found: &serde_json::Value| found["name"].as_str().unwrap_or("error").to_string();
            let found: Vec<_> =
                own.iter().map(|found| (found["line"].as_u64().unwrap(), name(found))).collect();
            if found != wanted || own.iter().any(|found| found["fix"].as_str().is_none_or(str::is_empty)) {
                wrong.push(format!("{script}wanted {wanted:?}, but got {}", serde_json::json!(own)));
            }
            seen.extend(wanted.into_iter().map(|wanted| wanted.1));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    assert_eq!(seen, names);
}

#[test]
fn stock_scripts_packs_and_assignments_draw_none() {
    for folder in ["scripts", "packs", "assignments"].map(|folder| repo(folder).display().to_string()) {
        let report = Desk::new().run(&["check", &folder, "--json"]).json();
        let warnings = report["warnings"].as_array().unwrap().iter();
        let of_answers: Vec<_> =
            warnings.filter(|found| !found["file"].as_str().unwrap().contains("wrong")).collect();
        assert!(of_answers.is_empty() && report["files"].as_array().unwrap().len() > 3, "{of_answers:#?}");
    }
}

#[test]
fn no_example_in_the_docs_draws_one() {
    let (desk, mut examples) = (Desk::new(), 0);
    let pages =
        repo("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([repo("README.md")]);
    for page in pages.filter(|page| page.extension().is_some_and(|ending| ending == "md")) {
        for block in std::fs::read_to_string(&page).unwrap().split("```").skip(1).step_by(2) {
            let Some(code) = block.strip_prefix("rhai\n").or(block.strip_prefix("rust\n")) else { continue };
            let name = code
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("// "))
                .filter(|name| name.ends_with(".rhai"));
            examples += 1;
            let folder = page.file_stem().unwrap().display();
            desk.write(
                &name.map_or(format!("{folder}-{examples}/example.rhai"), |name| format!("{folder}/{name}")),
                code,
            );
        }
    }
    let report = desk.run(&["check", ".", "--json"]).json();
    assert!(examples > 10 && report["warnings"] == serde_json::json!([]), "{:#}", report["warnings"]);
}

#[test]
fn warnings_change_no_result_and_show_in_check_test_and_run() {
    let script = "fn launch(target) { target.energy - 1; }\nfn test_it() { expect(1, 1 + 0); }";
    let desk = Desk::with(&[("drill.rhai", script)]);
    desk.run(&["check", "drill.rhai"]).ok().says(&["warning: ", "[dropped]", "drill.rhai:1:21", "1 warning"]);
    desk.run(&["test", "drill.rhai"]).ok().says(&["[dropped]", "1 passed, 0 failed, 1 warning"]);
    assert_eq!(desk.run(&["test", "drill.rhai", "--json"]).ok().json()["warnings"][0]["name"], "dropped");
    let run = desk.run(&["run", "birds", "--with", "drill.rhai", "--do", "drill 1", "--json"]).ok();
    assert!(run.err.contains("[dropped]") && run.json()["tick"] == 1, "{}", run.err);
}

#[test]
fn a_test_with_no_expect_fails_only_if_it_ends_in_false() {
    let script = "fn launch(t) { }\nfn test_a() { 1 == 2 }\nfn test_b() { 1 < 2 }\nfn test_c() { expect(1, 1); false }";
    let run = Desk::with(&[("drill.rhai", script)]).run(&["test", "drill.rhai"]).fails(1, &[]);
    run.says(&["FAIL drill.rhai test_a", "ends in `false`", "2 passed, 1 failed"]);
}

#[test]
fn invisible_characters_are_shown_in_wanted_and_actual() {
    let script = r#"fn launch(t) { } fn test_a() { expect("1\u00a02", "1\u200d2"); }"#;
    let run = Desk::with(&[("drill.rhai", script)]).run(&["test", "drill.rhai"]).fails(1, &[]);
    run.says(&[r#"wanted:   "1\u200d2""#, r#"actual:   "1\u00a02""#]);
}

#[test]
fn a_script_in_a_pack_for_another_game_is_told_so() {
    let script =
        "fn on_hit(bullet) { this.remove(); }\nfn test_a() { shoot(given(\"rock\", #{})); expect(1, 2); }";
    let desk = Desk::with(&[("p/rock.rhai", script), ("p/pack.toml", "name = 'p'\ngame = 'birds'")]);
    for command in ["check", "test"] {
        desk.run(&[command, "p"]).fails(1, &[]).says(&["rock.rhai:1:4", "game = \"asteroids\""]);
    }
}

#[test]
fn warnings_stop_at_the_limit_on_reported_mistakes() {
    for (lines, reported) in [(50, 50), (51, 50)] {
        let script = format!("fn launch(t) {{\n{}}}", "t.energy =- 1;\n".repeat(lines));
        let report = Desk::with(&[("a.rhai", &script)]).run(&["check", "a.rhai", "--json"]).ok().json();
        assert_eq!(report["warnings"].as_array().unwrap().len(), reported);
    }
}

#[test]
fn a_stopped_loop_is_shown_at_its_head_or_its_cause() {
    let cases = [
        (
            "fn spin() {\n let n = 1;\n while n > 0 {\n n += 1;\n }\n}\nfn launch(t) {\n spin();\n}",
            "a.rhai:3:2",
        ),
        ("fn launch(t) {\n let n = 0;\n while n < 2 {\n let n = n + 1;\n }\n}", "a.rhai:4:2"),
    ];
    for (script, place) in cases {
        Desk::with(&[("a.rhai", script)])
            .run(&["run", "birds", "--with", "a.rhai", "--do", "a 1"])
            .fails(1, &["work limit", place]);
    }
}

#[test]
fn unlike_sorts_that_only_playing_shows_are_told_once() {
    let script =
        "fn launch(t) {\n for box in [#{ it: t }, #{ it: t }] {\n if box.it > 1 { t.hit(1); }\n }\n}";
    let desk = Desk::with(&[("a.rhai", script)]);
    desk.run(&["check", "a.rhai"]).ok().says(&["no mistakes found"]);
    let told = desk.run(&["run", "birds", "--with", "a.rhai", "--do", "a 1; a 1"]).ok().err;
    assert!(told.matches("[unlike]").count() == 1 && told.contains("a.rhai:3:"), "{told}");
}

#[test]
fn a_fix_names_what_this_game_has() {
    let cases = [
        ("fn on_crush(sweet) { if sweet.kind == \"blue\" { sweet.crush(); } }", "compare `.color`"),
        ("fn on_tap() { for gem in gems() { if gem.kind == \"red\" { gem.shatter(); } } }", "`ruby`"),
        ("fn on_land() { for other in this.neighbors() { other.pop(); } }", "`burst()`"),
        ("fn on_hit(bullet) { this.color = \"red\"; }", "fn look()"),
        ("fn on_hit(bullet) { score += 5; }", "add_score"),
        ("fn launch(pig) { print(this.x); }", "not on the board"),
        ("fn launch(pig) { for x in 3..0 { print(x); } }", "range(3, -1, -1)"),
        ("fn launch(pig) { pig.obliterate(); }", "`hit(amount)`"),
        ("fn launch(pig) { min(pigs(), key=|p| p.x); }", "list.reduce("),
        ("fn launch(pig) { add(\"king\", 1, 0); }", "#{ x: 3, y: 1 }"),
        ("let energy = \"3\"; fn on_damage(amount) { 1 }", "without quotes"),
    ];
    for (script, fix) in cases {
        Desk::with(&[("a.rhai", script)]).run(&["check", "a.rhai"]).says(&[fix]);
    }
}
