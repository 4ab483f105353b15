//! Each script in this folder would run or grow for ever. Its first line names what stops it.

#[path = "../support/mod.rs"]
mod support;

use support::{Desk, repo};

fn run_each(is_wanted: impl Fn(&str) -> bool, level: &str, args: &[&str]) {
    let names = repo("tests/runaway")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| name.ends_with(".rhai") && is_wanted(name)).collect();
    assert!(!names.is_empty());
    for name in names {
        let script = std::fs::read_to_string(repo("tests/runaway").join(&name)).unwrap();
        let limit = script.lines().next().unwrap().strip_prefix("//! Stopped by: ").unwrap();
        let desk = Desk::with(&[("drill.rhai", &script), ("level.toml", level)]);
        let mut command = desk.command(&[&["run", "level.toml", "--with", "drill.rhai"], args].concat());
        // The clock runs only for the script that no counted limit would stop for hours.
        let run =
            command.env("POPWING_CLOCK", if limit == "time limit" { "on" } else { "off" }).output().unwrap();
        let error = String::from_utf8_lossy(&run.stderr);
        assert_ne!(limit, "limit", "{name} must say which");
        let is_named = error.contains(limit) && error.contains(".rhai:");
        assert!(run.status.code() == Some(1) && is_named, "{name}: {}\n{error}", run.status);
    }
}

const ROW: &str = "game = 'birds'\nrows = ['king']";

#[test]
fn a_launch_is_stopped() {
    run_each(|name| !name.starts_with("pig_") && !name.starts_with("drawn_"), ROW, &["--do", "drill"]);
}

#[test]
fn hooks_and_growth_over_ticks_are_stopped() {
    let level = "game = 'birds'\nrows = ['drill']";
    run_each(|name| name.starts_with("pig_"), level, &["--ticks", "40"]);
}

#[test]
fn growth_while_drawing_is_stopped() {
    let level = "game = 'balloons'\nspawn = []\n[[entity]]\nkind = 'drill'";
    run_each(|name| name.starts_with("drawn_"), level, &["--frames", "--ticks", "20"]);
}

#[test]
fn long_chains_and_long_files_are_refused() {
    let chains = [
        ("1", "+1"),
        ("true", "&&true"),
        ("\"a\"", ".len()"),
        ("[0]", "[0]"),
        ("", "!"),
        ("", "|| "),
        ("", "`${"),
        ("", "if false {} else "),
    ];
    let scripts = chains
        .map(|(start, link)| (format!("fn launch() {{ {start}{} }}", link.repeat(15_000)), "nesting limit"));
    let long = (format!("{}fn launch() {{ }}", "\n".repeat(70_000)), "50,000 lines");
    for (script, limit) in scripts.into_iter().chain([long]) {
        Desk::with(&[("drill.rhai", &script)])
            .run(&["run", "birds", "--with", "drill.rhai"])
            .fails(1, &[limit, "drill.rhai:"]);
    }
}

#[test]
fn oversized_files_are_refused() {
    const MB: usize = 1024 * 1024;
    let desk = Desk::with(&[("drill.rhai", &" ".repeat(MB + 1)), ("pigs.txt", &" ".repeat(32 * MB + 1))]);
    desk.run(&["run", "pigs.txt"]).fails(2, &["pigs.txt", "file size limit of 32 MB"]);
    desk.run(&["check", "drill.rhai"]).fails(2, &["drill.rhai", "file size limit of 1 MB"]);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let game = r#"//! ESC
        const BAD = "\x1b[2J\x07\u009b\u202e\r";
        let note = BAD;
        fn on_start() { print(BAD); debug(BAD); }
        fn commands() { ["deny", "fail"].map(|name| #{ name: name, help: BAD }) }
        fn on_command(name, args) { if name == "deny" { refuse(BAD); } throw BAD; /* ESC */ }
        fn status() { [BAD] }
        fn describe() { [BAD] }
        fn never() { all("ESC"); }
        fn test_it() { print(BAD); expect(BAD, [BAD]); }"#;
    let dot = r#"let note = "\x1b\u009b"; fn look() { #{ label: this.note } }"#;
    let level = "title = \"\\u001b[2J\"\nabout = \"\\u009b\"\nrows = ['dot']";
    let raw = "\x1b[2J\u{9b}";
    let desk = Desk::with(&[
        ("g/game.rhai", &game.replace("ESC", raw)),
        ("g/dot.rhai", dot),
        ("g/levels/a.toml", level),
        ("bad.txt", &format!("dot {raw}")),
    ]);
    let runs = ["", "--json", "--frames", "--do deny", "--do fail"]
        .map(|form| format!("run g/levels/a.toml --with g {form}"));
    let others =
        ["run bad.txt --with g", "test g", "test g --json", "check g bad.txt", "check g bad.txt --json"];
    for command in runs.iter().map(String::as_str).chain(others) {
        let run = desk.run(&command.split_whitespace().collect::<Vec<_>>());
        let all = run.out + &run.err;
        assert!(all.contains("[2J"), "{command}: {all}");
        assert!(
            !all.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{command}: {all:?}"
        );
    }
}

#[test]
fn the_replaced_functions_still_do_their_job() {
    let script = r#"fn launch() { }
        fn test_them() {
            let pairs = [[2, "a"], [1, "b"], [2, "c"], [1, "d"]];
            expect(pairs.order(|a, b| a[0] < b[0]).map(|pair| pair[1]), ["b", "d", "a", "c"]);
            pairs.sort(|a, b| b[0] - a[0]);
            expect(pairs.map(|pair| pair[1]), ["a", "c", "b", "d"]);
            expect(parse_json(#{ a: [1, 2.5, (), "x"] }.to_json()), #{ a: [1, 2.5, (), "x"] });
            let text = "abcdef";
            text.crop(1..5);
            expect([text, text.sub_string(1, 2)], ["bcde", "cd"]);
        }"#;
    Desk::with(&[("drill.rhai", script)]).run(&["test", "drill.rhai"]).ok().says(&["1 passed"]);
}
