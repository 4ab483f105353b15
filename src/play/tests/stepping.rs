use super::*;

const DRILL: &str = "fn launch(target) {\n    let damage = one();\n    target.energy -= damage;\n    [0][target.x];\n}\nfn one() {\n    1\n}";

fn place(seat: &Seat) -> (&str, usize) {
    let stepper = seat.player.stepper().unwrap();
    (&stepper.trace.title, stepper.halt().map_or(0, |halt| halt.line))
}

#[test]
fn the_stepper_goes_both_ways_through_lines_and_commands_and_leaves_the_run_alone() {
    let mut seat = Seat::at(with("birds", "drill", DRILL));
    let recording = seat.enter("drill 0; red 2").recording();
    assert_eq!(place(seat.keys("s")), ("`red 2` after tick 1", 0));
    assert_eq!(place(seat.keys("[")), ("`drill 0` after tick 0", 2));
    let lines = ["right", "right", "left", "left", "down", "up"].map(|key| place(seat.keys(key)).1);
    assert_eq!(lines, [7, 3, 7, 2, 3, 2]);
    assert_eq!(place(seat.keys("[ [")).0, "setting up the level");
    assert_eq!(place(seat.keys("] ] ]")).0, "`red 2` after tick 1");
    assert!(seat.keys("escape").player.stepper().is_none());
    assert_eq!(seat.recording(), recording);
}

#[test]
fn the_stepper_opens_at_the_line_of_an_error() {
    let mut seat = Seat::at(with("birds", "drill", DRILL));
    assert!(seat.enter("drill 3").panels().contains("Press s"));
    assert_eq!(place(seat.keys("s")), ("`drill 3` after tick 0", 4));
    assert_eq!(seat.player.stepper().unwrap().scene.figures[3].label.as_deref(), Some("♥2"));
}

#[test]
fn a_warning_shows_and_stops_nothing() {
    let mut seat =
        Seat::at(with("birds", "drill", "fn launch(target) {\n    target.energy - 1;\n    score();\n}"));
    let panels = seat.panels();
    assert!(panels.starts_with("Warning") && panels.contains("drill.rhai:2"), "{panels}");
    assert_eq!(seat.enter("drill 0").tick(), 1);
    assert_eq!(seat.wait(5.0).keys("escape").panels().matches("Warning").count(), 0);
    seat.player.reload(Some(with("birds", "drill", "fn launch(target) { target.energy -= 1; }")), Vec::new());
    assert_eq!(seat.player.session.warnings, []);
}
