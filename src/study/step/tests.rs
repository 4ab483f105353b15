use super::text::PRINTED_ENTITIES;
use super::*;
use crate::content::{Given, Request};
use crate::script::{Origin, Source};
use crate::sim::fingerprint;

const DRILL: &str = "fn launch(target) {
    let damage = double(1);
    print(damage);
    target.energy -= damage;
    target.energy += 5;
}

fn double(number) {
    number * 2
}

fn test_it() {
    let wanted = 3;
    expect(double(1), wanted);
}";

fn with(level: &str, script: &str) -> Arc<Program> {
    let mut program = Program::clone(&Request::new(level, Given::built_in()).load().unwrap());
    program.sources.insert(0, Source::new("drill", File::new("drill.rhai", script), Origin::With));
    Arc::new(program)
}

fn launch(script: &str, scope: Scope) -> Trace {
    let sim = Sim::start(with("birds", script), 0).unwrap();
    Trace::of_steps(&sim, vec![Step::Command("drill 3".into())], scope).unwrap()
}

fn numbers(trace: &Trace) -> Vec<usize> {
    trace.halts.iter().filter(|halt| !halt.is_end).map(|halt| halt.line).collect()
}

fn value<'a>(halt: &'a Halt, name: &str) -> &'a str {
    &halt.variables().iter().find(|binding| binding.name == name).unwrap().value
}

#[test]
fn each_line_has_its_variables_calls_prints_and_board() {
    let mut trace = launch(DRILL, Scope::Own);
    assert_eq!(numbers(&trace), [2, 9, 3, 4, 5]);
    let inner: Vec<String> = trace.halts[1].calls.iter().rev().take(2).map(Activation::heading).collect();
    assert_eq!(inner, ["double (drill.rhai:9)", "launch (drill.rhai:2)"]);
    assert_eq!((value(&trace.halts[1], "number"), value(&trace.halts[2], "damage")), ("1", "2"));
    assert_eq!(trace.halts[3].printed, ["2"]);
    assert!(value(&trace.halts[4], "target").contains("moustache: x 3, y 0, energy 1"));
    // In any order, and up to the end.
    for (index, label) in [(5, "♥6"), (0, "♥3"), (4, "♥1"), (3, "♥3")] {
        assert_eq!(trace.scene(index).figures[3].label.as_deref(), Some(label), "{index}");
    }
}

#[test]
fn stock_lines_are_passed_over_unless_asked_for() {
    let mut trace = launch(DRILL, Scope::All);
    assert!(trace.halts.iter().any(|halt| halt.file.ends_with("game.rhai")));
    trace.set_scope(Scope::Own);
    assert_eq!(numbers(&trace), [2, 9, 3, 4, 5]);
}

#[test]
fn a_failed_step_or_test_ends_at_the_line_that_failed() {
    let mut trace =
        launch("fn launch(target) {\n    target.energy = 9;\n    target.enrgy = 1;\n}", Scope::Own);
    assert_eq!((numbers(&trace), trace.halts.len()), (vec![2, 3], 2));
    assert!(trace.failure.as_ref().unwrap().message.contains("enrgy"));
    assert_eq!(trace.scene(1).figures[3].label.as_deref(), Some("♥9"));

    let trace = Trace::of_test(&with("birds", DRILL), "drill", "test_it", Scope::Own).unwrap();
    assert_eq!(numbers(&trace), [13, 14, 9]);
    assert!(trace.failure.unwrap().message.contains("wanted 3"));
}

#[test]
fn any_past_tick_ends_on_the_board_that_the_run_had() {
    let mut timeline = Timeline::new(Sim::start(with("asteroids", "fn on_spawn() { score(); }"), 3).unwrap());
    let mut hashes = Vec::new();
    for _ in 0..70 {
        timeline.push(Event::Step(Step::Command("left".into()))).unwrap();
        timeline.push(Event::Step(Step::Tick)).unwrap();
        hashes.push(fingerprint(&timeline.sim().world()));
    }
    for tick in [1, 32, 33, 70] {
        let mut trace = Trace::of_tick(&timeline, tick, Scope::Own).unwrap();
        assert_eq!((trace.title.clone(), trace.halts.len()), (format!("tick {tick}"), 2));
        assert_eq!(trace.with_board(1, |sim| fingerprint(&sim.world())), hashes[tick as usize - 1]);
    }
    assert_eq!(Trace::of_tick(&timeline, 0, Scope::All).unwrap().title, "setting up the level");
}

#[test]
fn a_trace_stops_one_line_past_its_limit_and_says_so() {
    for (lines, is_cut) in [(TRACE_LINES, false), (TRACE_LINES + 1, true)] {
        let trace = launch(&format!("fn launch(target) {{\n{}}}", "score();\n".repeat(lines)), Scope::Own);
        assert_eq!((trace.line_count(), trace.note().is_some(), trace.failure), (TRACE_LINES, is_cut, None));
    }
}

#[test]
fn a_function_that_cannot_be_stepped_is_named() {
    let trace = launch("fn launch(target) {\n    is_def_var(\"x\");\n}", Scope::Own);
    let note = trace.note().unwrap();
    assert!(note.contains("cannot be stepped") && note.contains("launch"), "{note}");
}

#[test]
fn calls_are_shown_up_to_their_limit() {
    let trace =
        launch("fn launch(target) { down(30); }\nfn down(n) {\n if n > 0 { down(n - 1); }\n}", Scope::Own);
    let depths: Vec<(usize, usize)> =
        trace.halts.iter().map(|halt| (halt.calls.len(), halt.more_calls)).collect();
    assert!(depths.contains(&(TRACE_CALLS, 0)) && depths.contains(&(TRACE_CALLS, 1)));
    assert!(depths.iter().all(|depth| depth.0 <= TRACE_CALLS));
}

#[test]
fn a_trace_of_many_long_variables_stops_at_its_bytes() {
    let lets: String = (0..200).map(|index| format!("let v{index} = \"{}\";\n", "x".repeat(150))).collect();
    let trace = launch(&format!("fn launch(target) {{\n{lets}{}}}", "score();\n".repeat(300)), Scope::Own);
    let bytes: usize = trace.halts.iter().map(Halt::bytes).sum();
    assert!(trace.is_cut && trace.failure.is_none());
    assert!((TRACE_BYTES - 100_000..=TRACE_BYTES).contains(&bytes), "{bytes}");
}

#[test]
fn text_has_boards_up_to_a_number_of_entities() {
    for (entities, is_left_out) in [(PRINTED_ENTITIES, false), (PRINTED_ENTITIES + 1, true)] {
        let mut program = Program::clone(&with("birds", "fn launch(target) { score(); }"));
        program.level =
            crate::content::parse_level(&File::new("row.txt", "regular\n".repeat(entities))).unwrap();
        let sim = Sim::start(Arc::new(program), 0).unwrap();
        let lines =
            Trace::of_steps(&sim, vec![Step::Command("drill 0".into())], Scope::Own).unwrap().lines(9);
        assert_eq!(lines.iter().any(|line| line.contains("left out")), is_left_out);
    }
}
