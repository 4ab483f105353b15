//! What the machine promises beyond agreeing with Rhai.

use std::cell::RefCell;
use std::rc::Rc;

use crate::base::{File, Outcome, gauges, limits};
use crate::script::diagnose::names::is_language_function;
use crate::script::{Datum, Origin, Runtime, Source, verbs};

/// A game, and a kind named `dot`.
fn load(game: &str, dot: &str) -> Rc<Runtime> {
    let source =
        |kind: &str, text: &str| Source::new(kind, File::new(format!("{kind}.rhai"), text), Origin::Local);
    let runtime = Runtime::load(&[source("game", game), source("dot", dot)], &[], &[], Rc::new(())).unwrap();
    assert!(runtime.catalog().set_aside.is_empty());
    runtime
}

fn call(runtime: &Runtime, name: &str, number: usize) -> Outcome<String> {
    let args = [crate::world::Value::Int(number as i64)];
    runtime
        .step(|| runtime.hook(runtime.game(), name, &args))
        .map(|value| value.as_ref().map_or(String::new(), Datum::show))
}

fn on_a_small_stack(work: fn()) {
    std::thread::Builder::new().stack_size(512 * 1024).spawn(work).unwrap().join().unwrap();
}

#[test]
fn recursion_reaches_its_limit_without_the_native_stack() {
    on_a_small_stack(|| {
        let game = "fn plain(n) { if n > 0 { plain(n - 1) + 1 } else { 0 } }
            fn through_map(n) { if n > 0 { [n - 2].map(|left| through_map(left))[0] + 2 } else { 0 } }
            fn through_sort(n) { if n > 0 { [1, 2].sort(|a, b| through_sort(n - 2)); } n }
            fn through_call(n) { if n > 0 { (|left| through_call(left)).call(n - 2) + 2 } else { 0 } }
            fn through_helper(n) { trigger(add(\"dot\", #{}), \"ask\", [n]) }";
        let runtime = load(game, "fn ask(n) { plain(n) }");
        for name in ["plain", "through_map", "through_sort", "through_call", "through_helper"] {
            assert_eq!(
                call(&runtime, name, limits::CALL_DEPTH),
                Ok(limits::CALL_DEPTH.to_string()),
                "{name}"
            );
            let problem = call(&runtime, name, limits::CALL_DEPTH + 1).unwrap_err();
            assert!(problem.message.contains("depth limit of 1,000 calls"), "{name}: {problem}");
        }
    });
}

#[test]
fn deep_values_are_compared_and_dropped_without_the_native_stack() {
    on_a_small_stack(|| {
        let game = "fn nest(n) {
            let a = []; let m = #{}; let last = || 0;
            for i in 0..n { a = [a]; m = #{ inside: m }; let before = last; last = || before.call(); }
            a == [a[0]] && m == m
        }";
        assert_eq!(call(&load(game, ""), "nest", 50_000), Ok("true".into()));
    });
}

#[test]
fn a_value_for_rhais_library_is_refused_one_past_the_nesting_limit() {
    let work = || {
        let runtime = load("fn nest(n) { let a = []; for i in 1..n { a = [a]; } a.dedup(); }", "");
        assert!(call(&runtime, "nest", limits::LIBRARY_NESTING).is_ok());
        assert!(
            call(&runtime, "nest", limits::LIBRARY_NESTING + 1)
                .unwrap_err()
                .message
                .contains("nesting limit of 5,000")
        );
    };
    std::thread::Builder::new().stack_size(limits::THREAD_STACK).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_browser_stops_hooks_inside_each_other_one_past_its_room() {
    let work = || {
        let game = "fn again(n) { if n > 1 { trigger(\"game\", \"again\", [n - 1]); } }
            fn uncompiled(n) { if n > 1 && is_def_var(\"n\") { trigger(\"game\", \"uncompiled\", [n - 1]); } }";
        let runtime = load(game, "");
        runtime.native_room.set(limits::BROWSER_DEPTH);
        for (name, most) in [
            ("again", limits::BROWSER_DEPTH),
            ("uncompiled", limits::BROWSER_DEPTH / (1 + limits::UNCOMPILED_SHARE)),
        ] {
            assert!(
                call(&runtime, name, most + 1).unwrap_err().message.contains("that a browser has room for")
            );
            assert_eq!(call(&runtime, name, most), Ok("()".into()));
        }
    };
    std::thread::Builder::new().stack_size(limits::THREAD_STACK).spawn(work).unwrap().join().unwrap();
}

#[test]
fn one_item_costs_the_same_however_large_its_holder() {
    let game = "const TABLE = { let items = []; items.pad(50_000, 1); items };
        let list = []; let rows = []; let names = #{};
        fn fill(n) { this.list = TABLE; for i in 0..5_000 { this.rows.push([i]); this.names[`n${i}`] = i; } }
        fn second(items) { items[1] }
        fn touch(n) {
            this.list[n] += TABLE[n] + second(this.list); this.list.push(1); this.list.pop();
            this.rows[n].push(2); this.rows[n][0] = 7; this.names.n4 = 0; this.names.remove(\"n5\"); this.names.n5 = 1;
            if n == 9 { throw \"undone\"; }
        }";
    let runtime = load(game, "");
    call(&runtime, "fill", 0).unwrap();
    // The first change parts the list from the setting, and compiles the function.
    call(&runtime, "touch", 2).unwrap();
    let written = || format!("{:?}", runtime.world.borrow().state(0));
    for (n, is_kept) in [(3, true), (9, false)] {
        let (before, mut bytes) = (written(), 0);
        let outcome = runtime.step(|| {
            let allocated = gauges::allocated();
            let outcome = runtime.tell(runtime.game(), "touch", &[crate::world::Value::Int(n)]);
            bytes = gauges::allocated() - allocated;
            outcome
        });
        assert!(outcome.is_ok() == is_kept && bytes < 10_000, "{bytes} bytes for {n}");
        assert_eq!(written() != before, is_kept);
    }
}

#[test]
fn a_field_that_grows_by_items_stops_one_past_the_size_limit() {
    let runtime =
        load("let list = []; fn grow(n) { this.list = []; for i in 0..n { this.list.push(i); } }", "");
    let most = limits::VALUE_BYTES / crate::world::ITEM_BYTES;
    assert!(call(&runtime, "grow", most).is_ok());
    assert!(call(&runtime, "grow", most + 1).unwrap_err().message.contains("size limit"));
}

#[test]
fn undo_keeps_little_however_often_a_step_writes() {
    let game = "let a = 0; let b = 0; let list = { let items = []; items.pad(1_000, 0); items };
        fn churn(n) { for i in 0..n { this.a += 1; this.b += 1; this.list[i % 1_000] += 1; } }";
    let (runtime, allocated) = (load(game, ""), gauges::allocated());
    call(&runtime, "churn", 50_000).unwrap();
    assert!(gauges::allocated() - allocated < limits::MB / 4);
}

#[test]
fn each_line_is_heard_with_its_calls_and_variables() {
    let game = "fn start(n) {\nlet dot = add(\"dot\", #{ x: n });\n}\nfn double(n) {\nn * 2\n}";
    let runtime =
        load(game, "let size = 1;\nfn on_add() {\nfor i in 0..1 {\nthis.size = double(i + 4);\n}\n}");
    let heard = Rc::new(RefCell::new(Vec::new()));
    let ear = heard.clone();
    runtime.trace_lines(Box::new(move |_, line| {
        let call = |call: &super::Call| {
            let variables = call.variables.iter().map(|it| format!(" {}={}", it.name, it.text));
            format!("{}:{}{}", call.function, call.line, variables.collect::<String>())
        };
        ear.borrow_mut().push((line.number(), line.stack(9).iter().map(call).collect::<Vec<_>>()));
    }));
    call(&runtime, "start", 3).unwrap();
    let heard = heard.borrow();
    assert_eq!(heard.iter().map(|line| line.0).collect::<Vec<_>>(), [2, 3, 4, 5, 3]);
    let wanted = [
        "start:2 this=state (game) n=3",
        "on_add:4 this=entity 1 (dot: x 3, y 0, size 1) i=0",
        "double:5 n=4",
    ];
    assert_eq!(heard[3].1, wanted);
}

#[test]
fn unlike_types_are_told_of_once_for_each_line() {
    let game = "fn id(it) { it }\nfn meet(n) { for i in 0..3 {\nid(n) == id(\"1\");\nid(n) == () || id(n) < 2.5;\nswitch id(n) { \"a\" => 1, _ => 2 }\n} }";
    let runtime = load(game, "");
    call(&runtime, "meet", 1).unwrap();
    let lines: Vec<usize> =
        runtime.take_warnings().iter().map(|warning| warning.place.as_ref().unwrap().line()).collect();
    assert_eq!(lines, [3, 5]);
}

#[test]
fn a_comment_changes_no_work() {
    let left = |comment: &str| {
        let runtime =
            load(&format!("// {comment}\nfn sum(n) {{ is_def_var(\"n\"); for i in 0..n {{ i + 1; }} }}"), "");
        call(&runtime, "sum", 100).unwrap();
        runtime.meter.work_left()
    };
    assert_eq!(left("**global::x**"), left(""));
}

#[test]
fn functions_are_listed_by_name() {
    let game = "fn names(n) { get_fn_metadata_list().map(|it| it.name).filter(|name| name.len() == 1) }
        fn c() {} fn e() {} fn a() {} fn d() {} fn b() {}";
    assert_eq!(call(&load(game, ""), "names", 0), Ok(r#"["a", "b", "c", "d", "e"]"#.into()));
}

/// The compiler takes such a name for the verb, where Rhai would go by the types of the arguments.
#[test]
fn no_verb_has_the_name_and_the_parameters_of_one_of_rhais_functions() {
    let runtime = load("", "");
    let callables = runtime.callables(&runtime.catalog().scripts[0]);
    for verb in verbs::all(&[]).filter(|verb| is_language_function(verb.name())) {
        let call = crate::script::diagnose::names::Call {
            name: verb.name(),
            count: verb.params().count(),
            is_method: false,
        };
        let rivals = callables
            .iter()
            .filter(|other| other.name == call.name && other.written.is_none() && other.fits(&call));
        assert_eq!(rivals.count(), 0, "{}", verb.signature);
    }
}

#[test]
fn a_loop_compiles_to_a_few_instructions() {
    let runtime =
        load("fn sum(n) { let total = 0; for i in 0..n { if i < 9 { total += i * 2; } } total }", "");
    let code = runtime.catalog().scripts[0].home(&runtime).code(&runtime, 0, false).unwrap();
    let names: Vec<String> =
        code.ops.iter().map(|op| format!("{op:?}").split('(').next().unwrap().to_string()).collect();
    assert_eq!(names.join(" "), "Whole Whole Move Count JumpIfWhole MulK Add Next Return");
}
