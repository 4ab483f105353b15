//! Each file in these folders is a bird with one mistake, and below it the message that it gets.
//!
//! `check` must find those in `checked/` too. Run with `POPWING_BLESS=1` to write the messages anew.

mod editors;
#[path = "../support/mod.rs"]
mod support;
mod warnings;

use support::{Desk, repo};

const MARK: &str = "//= ";

/// Drops a line number in a stock script, which moves whenever that script is edited.
fn without_stock_line(line: &str) -> &str {
    line.rsplit_once(':').filter(|_| line.contains("at built-in/")).map_or(line, |parts| parts.0)
}

/// What is wrong with the messages for the files of one folder.
fn wrong_messages(folder: &str, check_finds_them: bool) -> Vec<String> {
    let paths: Vec<_> =
        repo("tests/mistakes").join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    let mut wrong = Vec::new();
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let script = text.split(&format!("\n{MARK}")).next().unwrap();
        let desk = Desk::with(&[("drill.rhai", script)]);
        let played =
            desk.run(&["run", "birds", "--with", "drill.rhai", "--do", "drill 2"]).fails(1, &["^"]).err;
        let message: String =
            played.lines().map(without_stock_line).map(|line| format!("{MARK}{line}\n")).collect();
        if std::env::var_os("POPWING_BLESS").is_some() {
            std::fs::write(&path, format!("{script}\n{message}")).unwrap();
        } else if text != format!("{script}\n{message}") {
            wrong.push(format!("{} now gives:\n{played}", path.display()));
        }
        let has_fix = played.lines().any(|line| line.contains("^ "));
        if !has_fix
            || ["i64", "f64", "Dynamic", "ImmutableString", "Handle", "::"]
                .iter()
                .any(|name| played.contains(name))
        {
            wrong.push(format!("{} has no fix, or names a Rust type:\n{played}", path.display()));
        }
        if check_finds_them {
            let checked = desk.run(&["check", "drill.rhai", "--game", "birds"]);
            let place = played.lines().nth(1).unwrap();
            if checked.status != 1 || checked.out.lines().nth(1) != Some(place) || !checked.out.contains("^ ")
            {
                wrong.push(format!(
                    "for {}, playing says:\n{played}but check says:\n{}",
                    path.display(),
                    checked.out
                ));
            }
        }
    }
    wrong
}

#[test]
fn mistakes_that_check_finds_too() {
    let wrong = wrong_messages("checked", true);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn mistakes_that_only_playing_finds() {
    let wrong = wrong_messages("played", false);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
