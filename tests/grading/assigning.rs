use super::*;

const SHEET: &str = "hw/private/assignment.toml";

#[test]
fn the_handout_works_and_gives_nothing_away() {
    let desk = assigned("splash", REFERENCE);
    let has_page = desk.path("hw/handout/splash.html").exists();
    assert_eq!(std::fs::read_dir(desk.path("hw/handout")).unwrap().count(), 3 + usize::from(has_page));
    assert_eq!(assign(&desk, &["teacher/splash.rhai"]).out.contains("no studio page"), !has_page);
    let points = ["| `test_middle` | 1 |", "| 2 tests that you cannot see | 2 |", "| **in all** | 6 |"];
    has(&desk.read("hw/handout/README.md"), &points);
    lacks(&handout_text(&desk), &["neighbors", "trick", "secret_blow", "test_hidden", "HIDDEN_ROW", "71"]);
    let starter = "hw/handout/splash.rhai";
    has(
        &desk.read(starter),
        &["//! Hits three pigs.\nconst DAMAGE = 1;", "fn launch(target) {", "fn after("],
    );
    desk.run(&["test", starter]).fails(1, &[]).says(&["test_middle", "0 passed, 1 failed"]);
    edit(&desk, starter, "// Write this.", "for x in 0..3 { pig_at(x).hit(DAMAGE); }");
    desk.run(&["test", starter]).ok();
    desk.run(&["run", "hw/handout/level.toml", "--with", starter, "--do", "splash 1"]).ok();
}

#[test]
fn a_setting_that_the_solution_works_out_is_handed_out_as_its_value() {
    let reference = REFERENCE.replace("const DAMAGE = 1;", "const DAMAGE = sum();\nfn sum() { 44 - 43 }");
    let starter = assigned("splash", &reference).read("hw/handout/splash.rhai");
    has(&starter, &["const DAMAGE = 1;"]);
    lacks(&starter, &["sum", "44"]);
}

#[test]
fn a_reference_that_fails_its_tests_is_refused_and_nothing_is_written() {
    let desk = Desk::with(&[("splash.rhai", &REFERENCE.replace("DAMAGE = 1", "DAMAGE = 2"))]);
    assign(&desk, &["splash.rhai"]).fails(1, &["FAIL test_middle", "fails 3 of its own tests"]);
    assert!(!desk.path("hw").exists());
}

#[test]
fn free_points_and_tests_that_call_the_solution_are_pointed_out() {
    let extra = "fn test_free() { expect(1, 1); }\nfn test_blow() { given([2]); secret_blow(pig_at(0)); }";
    let desk = Desk::with(&[("splash.rhai", &format!("{REFERENCE}{extra}")), ("same.rhai", RIGHT)]);
    let run = assign(&desk, &["splash.rhai", "--wrong", "same.rhai"]).ok();
    has(&run.err, &["starter passes `test_free`", "`test_blow` is hidden", "`same.rhai` passes all"]);
    lacks(&run.err, &["test_middle"]);
    lacks(&desk.read("hw/handout/splash.rhai"), &["blow"]);
}

#[test]
fn a_reference_that_draws_is_graded_by_its_tests_alone() {
    let reference = "fn launch() { pick(pigs()).hit(1); }\n\
        fn test_one() { given([2]); play(\"dice\"); expect(energies(), [1]); }";
    let desk = Desk::with(&[("dice.rhai", reference)]);
    assign(&desk, &["dice.rhai"]).ok().says(&["tests alone", "draws random numbers"]);
    check_class(&desk, &[("other", "fn launch() { shuffled(pigs()).pop().hit(1); }", 1)]);
}

#[test]
fn a_draw_by_the_game_is_not_the_references() {
    let game = "const ROLES = #{ toy: #{ hooks: [\"on_poke()\"], entities: false } };\n\
        fn poke(kind) { trigger(kind, \"on_poke\", []); if score() > 0 && width() == 1 { random(0, 9); } }\n\
        fn random_board(kind) { [[\"resize_board\", random(1, 4), 1], [\"poke\", kind]] }\n\
        fn observe() { score() }";
    let desk =
        Desk::with(&[("scripts/toys/game.rhai", game), ("top.rhai", "fn on_poke() { add_score(2); }")]);
    assign(&desk, &["top.rhai"]).ok();
    std::fs::remove_dir_all(desk.path("scripts")).unwrap();
    let poke = |points: i64| format!("fn on_poke() {{ add_score(1); add_score({points}); }}");
    check_class(&desk, &[("right", &poke(1), 1), ("greedy", &poke(2), 0)]);
}

#[test]
fn a_reference_that_works_hard_gets_the_whole_work_limit() {
    let desk = assigned(
        "splash",
        &REFERENCE.replace("fn test_middle() {", "fn test_middle() { for i in 0..2000000 {}"),
    );
    has(&desk.read(SHEET), &["work = 10000000\n"]);
}

#[test]
fn edits_count_and_survive_a_second_assign() {
    let desk = assigned("splash", REFERENCE);
    edit(&desk, SHEET, "test_hidden_left_end = 1", "test_hidden_left_end = 2.5");
    desk.write("hw/handout/README.md", "Due on Friday.");
    desk.write("a.rhai", NO_LEFT);
    has(&desk.run(&["grade", "hw", "a.rhai"]).ok().says(&["2.5 / 7.5"]).err, &["has changed since"]);
    desk.run(&["assign", "hw", "--binary", ".stub"]).ok();
    assert_eq!(desk.run(&["grade", "hw", "a.rhai"]).ok().err, "");

    edit(&desk, "teacher/splash.rhai", "test_middle", "test_centre");
    has(&assign(&desk, &["teacher/splash.rhai"]).ok().err, &["README.md` has been edited"]);
    assert_eq!(desk.read("hw/handout/README.md"), "Due on Friday.");
    has(&desk.read("hw/handout/splash.rhai"), &["test_centre"]);
    has(&desk.read(SHEET), &["test_hidden_left_end = 2.5", "test_centre = 1"]);
}

#[test]
fn a_mistake_in_the_assignment_is_shown_at_its_line() {
    let desk = assigned("splash", REFERENCE);
    let sheet = desk.read(SHEET);
    let with = |from: &str, to: &str| {
        desk.write(SHEET, sheet.replace(from, to));
        desk.run(&["grade", "hw", "teacher"])
    };
    with("test_middle", "test_midle").fails(2, &["assignment.toml:19", "did you mean `test_middle`?"]);
    with("format = 1", "format = 2\nnovel = 1").fails(2, &["format 2", "newer Popwing"]);
    with("seed", "sede").fails(2, &["assignment.toml:6", "sede"]);
    with("middle = 1", "middle = nan").fails(2, &["points must be"]);
    with("middle = 1", "middle = 1000001").fails(2, &["points must be from 0 to 1,000,000"]);
    with("middle = 1", "middle = 1000000").ok();
    with("work = 1000000", "work = 10000001").fails(2, &["from 1 to 10,000,000"]);
    with("boards = 200", "boards = 10001").fails(2, &["from 1 to 10,000"]);
    desk.write(SHEET, sheet.replace("boards = 200", "boards = 10000").replace("random_boards = 3", ""));
    desk.run(&["grade", "hw", "teacher"]).ok().says(&["3 / 3"]);
}

#[test]
fn files_in_the_way_and_a_binary_that_cannot_run_are_refused() {
    let desk = Desk::with(&[("splash.rhai", REFERENCE), ("hw/handout/notes.txt", "mine"), ("a.exe", "MZ")]);
    assign(&desk, &["splash.rhai"]).fails(2, &["already there"]);
    desk.run(&["assign", "splash.rhai", "-o", "new", "--binary", "a.exe"]).fails(2, &["not a Linux program"]);
    assert!(!desk.path("new").exists());
}
