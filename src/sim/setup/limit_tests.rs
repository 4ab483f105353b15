//! Each limit at its value and one past it, and honest work that must fit inside them all.
//! The limits on a step's work, memory and time are tested in the meter.

use std::sync::Arc;

use crate::base::{File, Outcome, limits};
use crate::script::{Effect, Origin, Source};
use crate::sim::{Contents, Level, Program, Row, Sim, Step, Steps};

fn start(scripts: &[(&str, &str)], row: &str) -> Outcome<Sim> {
    let source = |&(kind, text): &(&str, &str)| Source::new(kind, File::new(kind, text), Origin::With);
    let rows = (!row.is_empty()).then(|| Row { text: row.into(), start: 0 });
    let level = Level::new(File::new("level", row), Contents::Rows(rows.into_iter().collect()));
    Sim::start(
        Arc::new(Program { game: "test".into(), sources: scripts.iter().map(source).collect(), level }),
        0,
    )
}

/// A game with this `game.rhai` and one plain kind.
fn game(code: &str) -> Outcome<Sim> {
    start(&[("game", code), ("dot", "")], "")
}

fn on_start(code: String) -> Outcome<Sim> {
    game(&format!("fn later() {{ }} fn on_start() {{ {code} }}"))
}

#[track_caller]
fn holds_to<T>(limit: usize, words: &str, attempt: impl Fn(usize) -> Outcome<T> + Sync) {
    let outcomes = || [limit, limit + 1].map(|size| attempt(size).err().map(|problem| problem.brief()));
    let [at, past] = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(limits::THREAD_STACK);
        thread.spawn_scoped(scope, outcomes).unwrap().join().unwrap()
    });
    assert_eq!(at, None);
    assert!(past.as_ref().is_some_and(|past| past.contains(words)), "{past:?}");
}

#[test]
fn limits_of_the_board() {
    holds_to(limits::ENTITIES, "entity limit", |n| start(&[("game", ""), ("dot", "")], &"dot ".repeat(n)));
    holds_to(limits::BOARD_SIZE as usize, "board size limit", |n| on_start(format!("resize_board({n}, 1);")));
    holds_to(limits::COORDINATE as usize, "coordinate limit", |n| {
        on_start(format!("add(\"dot\", #{{ x: {n} }});"))
    });
    holds_to(limits::TIMERS, "timer limit", |n| {
        on_start(format!("for i in 0..{n} {{ this.after(1, \"later\"); }}"))
    });
    holds_to(limits::WAIT_TICKS as usize, "wait limit", |n| Steps::of(&format!("wait {n}")));
    holds_to(limits::TICKS_PER_SECOND as usize, "from 1 to", |n| {
        game(&format!("const TICKS_PER_SECOND = {n};"))
    });
}

#[test]
fn limits_of_code() {
    holds_to(limits::SCRIPT_LINES, "lines", |n| game(&format!("{}let a = 1;\n", "\n".repeat(n - 1))));
    holds_to(limits::SCRIPT_NAMES, "names", |n| game(&format!("let a = 1;{}", "a;".repeat(n - 1))));
    holds_to(limits::FREE_KEYS + limits::SCRIPT_KEYS, "keys in large maps", |n| {
        let keys: Vec<String> = (0..n).map(|key| format!("\"{key}\": #{{ \"a\": `${{1}}` }}")).collect();
        game(&format!("fn table() {{ #{{ {} }} }}", keys.join(",")))
    });
    holds_to(limits::CODE_NESTING, "nesting limit", |n| {
        game(&format!("{}{}", "{".repeat(n / 2), "}".repeat(n / 2)).replacen("{}", ["{}", "{;{}}"][n % 2], 1))
    });
    holds_to(limits::CALL_DEPTH, "depth limit", |n| {
        game(&format!("fn down(n) {{ if n > 1 {{ down(n - 1) }} }} fn on_start() {{ down({n}); }}"))
    });
    holds_to(limits::CALL_DEPTH, "depth limit", |n| {
        game(&format!(
            "fn down(n) {{ if n > 1 {{ trigger(this, \"down\", [n - 1]) }} }} fn on_start() {{ this.down({n}); }}"
        ))
    });
}

#[test]
fn limits_of_values_and_looks() {
    holds_to(limits::VALUE_BYTES, "size limit", |n| {
        game(&format!("const A = {{ let s = \"\"; s.pad({n}, 'x'); s }};"))
    });
    holds_to(limits::VALUE_NESTING, "nesting limit", |n| {
        game(&format!("const A = {{ let a = 0; for i in 0..{n} {{ a = [a]; }} a }};"))
    });
    holds_to(limits::PRINTED_LINES, "print limit", |n| on_start(format!("for i in 0..{n} {{ print(i); }}")));
    holds_to(limits::SPRITE_SIDE, "pixels", |n| game(&format!("const SPRITE = [\"{}\"];", "#".repeat(n))));
    holds_to(limits::SHAPE_CORNERS, "corners", |n| {
        game(&format!("const SHAPE = [{}];", "[0, 1],".repeat(n)))
    });
}

#[test]
fn what_is_past_a_limit_on_showing_is_left_out() {
    for past in [0, 1] {
        let bursts = format!("for i in 0..{} {{ show_burst(0, 0, \"red\"); }}", limits::EFFECTS + past);
        assert_eq!(on_start(bursts).unwrap().output().effects.len(), limits::EFFECTS);

        let row = "dot ".repeat(limits::PICTURED_ENTITIES + past);
        let sim = start(&[("game", "fn on_start() { show_step(); }"), ("dot", "")], &row).unwrap();
        assert_eq!(matches!(sim.output().effects[..], [Effect::Picture(_)]), past == 0);

        let typos = format!("fn never() {{ {} }}", "oops;".repeat(limits::REPORTED_MISTAKES + past));
        assert_eq!(game(&typos).unwrap().mistakes("game").unwrap().len(), limits::REPORTED_MISTAKES);
    }
}

#[test]
fn a_level_of_very_large_entities_is_refused() {
    let fields: String = (0..5_000).map(|n| format!("let f{n} = 0;")).collect();
    let problem = start(&[("game", ""), ("dot", &fields)], &"dot ".repeat(10_000)).err().unwrap();
    assert!(problem.message.contains("memory limit"), "{problem}");
}

#[test]
fn a_hundred_thousand_entities_can_each_have_a_tick() {
    let dot = "let age = 0; fn on_tick() { this.age += 1; if this.age == 1 { add_score(1); } }";
    let mut sim = start(&[("game", ""), ("dot", dot)], &"dot ".repeat(100_000)).unwrap();
    sim.step(&Step::Tick).unwrap();
    assert_eq!(sim.world().header.score, 100_000);
}

#[test]
fn blue_can_hit_a_hundred_thousand_pigs() {
    let scripts = [
        ("game", include_str!("../../../scripts/birds/game.rhai")),
        ("blue", include_str!("../../../scripts/birds/blue.rhai")),
        ("regular", include_str!("../../../scripts/birds/regular.rhai")),
    ];
    let mut sim = start(&scripts, &"regular ".repeat(100_000)).unwrap();
    sim.step(&Step::Command("blue".into())).unwrap();
    assert_eq!(sim.world().population(), 0);
}

#[test]
fn a_hundred_thousand_items_can_be_pushed_and_sorted() {
    let code = "let a = []; for i in 0..100_000 { a.push(i * 7919 % 100_000); } a.sort(); add_score(a[-1]);";
    assert_eq!(on_start(code.into()).unwrap().world().header.score, 99_999);
}

#[test]
fn text_can_be_built_from_a_hundred_thousand_pieces() {
    let code = "let text = \"\"; for i in 0..100_000 { text += \"ab\"; } add_score(text.len());";
    assert_eq!(on_start(code.into()).unwrap().world().header.score, 200_000);
}
