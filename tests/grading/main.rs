//! `assign` and `grade`, from a reference to a graded class.

mod assigning;
mod downloads;
mod fairness;
mod gradebooks;
mod marking;
mod projects;
mod ready;
mod safety;
mod services;
#[path = "../support/mod.rs"]
mod support;

use std::io::{Cursor, Write};

use serde_json::Value as Json;
use support::{Desk, Run};

/// Its three tests and the boards are worth 6.
const REFERENCE: &str = r#"//! Hits three pigs.
const DAMAGE = 1;
const HIDDEN_ROW = [71, 72];

fn launch(target) {
    // The trick is a loop.
    for pig in target.neighbors() + [target] {
        secret_blow(pig);
    }
}

fn secret_blow(pig) {
    pig.energy -= DAMAGE;
}

fn after(row, x) {
    given(row);
    play(`splash ${x}`);
    energies()
}

fn test_middle() {
    expect(after([3, 3, 3], 1), [3 - DAMAGE, 2, 2]);
}

fn test_hidden_left_end() {
    expect(after(HIDDEN_ROW, 0), [70, 71]);
}

fn test_hidden_right_end() {
    expect(after(HIDDEN_ROW, 1), [70, 71]);
}
"#;

const RIGHT: &str = "fn launch(t) { for x in t.x - 1..=t.x + 1 { pig_at(x).hit(1); } }\n";
/// It passes only the test at the left end.
const NO_LEFT: &str = "fn launch(t) { for x in t.x..=t.x + 1 { pig_at(x).hit(1); } }\n";

/// The header of a program, to stand for the binary, because the real one is slow to zip.
fn stub(desk: &Desk) -> &'static str {
    let mut stub = [&b"\x7fELF\x02\x01"[..], &[0; 58], b"grade-worker"].concat();
    stub[18] = 62;
    desk.write(".stub", stub);
    ".stub"
}

fn assign(desk: &Desk, args: &[&str]) -> Run {
    desk.run(&[&["assign", "-o", "hw", "--no-audit", "--binary", stub(desk)], args].concat())
}

/// The names and texts of all that students get. Of a studio page, that is its project.
fn handout_text(desk: &Desk) -> String {
    let (mut all, mut waiting) = (String::new(), vec![desk.path("hw/handout")]);
    while let Some(path) = waiting.pop() {
        all += path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            waiting.extend(std::fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        all += match path.extension().is_some_and(|ending| ending == "html") {
            true => text.split_once("{\"version\":1,\"name\"").unwrap().1.split_once("</script").unwrap().0,
            false => &text,
        };
    }
    all
}

fn assigned(kind: &str, reference: &str) -> Desk {
    let (desk, file) = (Desk::new(), format!("teacher/{kind}.rhai"));
    desk.write(&file, reference);
    assign(&desk, &[&file]).ok();
    desk
}

/// For tests that are not about the boards, which take most of the time.
fn with_few_boards() -> Desk {
    let desk = assigned("splash", REFERENCE);
    edit(&desk, "hw/private/assignment.toml", "boards = 200", "boards = 15");
    desk
}

fn edit(desk: &Desk, file: &str, from: &str, to: &str) {
    assert!(desk.read(file).contains(from), "no `{from}` in {file}");
    desk.write(file, desk.read(file).replace(from, to));
}

fn grade(desk: &Desk, args: &[&str]) -> Vec<Json> {
    let report = desk.run(&[&["grade", "hw", "--json"], args].concat()).ok().json();
    assert_eq!(report["format"], 1);
    report["submissions"].as_array().unwrap().clone()
}

/// Grades a folder of loose scripts, and checks each score.
#[track_caller]
fn check_class(desk: &Desk, class: &[(&str, &str, i64)]) -> Vec<Json> {
    let paths: Vec<String> = class.iter().map(|(name, ..)| format!("class/{name}.rhai")).collect();
    paths.iter().zip(class).for_each(|(path, (_, text, _))| desk.write(path, text));
    let rows = grade(desk, &paths.iter().map(String::as_str).collect::<Vec<_>>());
    let wanted: Vec<String> = class.iter().map(|(name, _, score)| format!("{name} {score} graded")).collect();
    assert_eq!(summary(&rows), wanted);
    rows
}

fn summary(rows: &[Json]) -> Vec<String> {
    let text = |value: &Json| value.as_str().unwrap().to_string();
    rows.iter()
        .map(|row| format!("{} {} {}", text(&row["name"]), row["score"], text(&row["status"])))
        .collect()
}

#[track_caller]
fn has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

#[track_caller]
fn lacks(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(!text.contains(part), "`{part}` is in:\n{text}"));
}

/// The test that a feedback file asks its student to paste.
fn pasted(feedback: &str) -> &str {
    let test = &feedback[feedback.find("fn test_a_board").expect(feedback)..];
    &test[..test.find("\n     }").unwrap() + 7]
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
