//! A page saved from the studio, in the place of a pack.

use crate::support::Desk;
use crate::{bird, energies};

fn page(name: &str, files: &[(&str, &str)]) -> String {
    let files: Vec<_> =
        files.iter().map(|(path, text)| serde_json::json!({ "path": path, "text": text })).collect();
    let project = serde_json::json!({ "version": 1, "name": name, "files": files, "game": "birds" });
    format!("<!doctype html><script type=\"application/json\" id=\"popwing-project\">{project}</script>")
}

#[test]
fn a_page_plays_tests_checks_and_installs() {
    let drill = bird("drill", 2);
    let files = [
        ("drill.rhai", &*drill),
        ("pair.txt", "king\nking"),
        ("levels/01-one.txt", "king"),
        ("notes.txt", "To do"),
    ];
    let desk = Desk::with(&[("hand in.html", &page("Mine", &files))]);
    assert_eq!(energies(&desk.launch("drill 0", &["--with", "hand in.html"]).ok()), [3, 5, 5]);
    assert_eq!(energies(&desk.run(&["run", "pair.txt", "--with", "hand in.html", "--json"]).ok()), [5, 5]);
    desk.run(&["test", "hand in.html"]).ok().says(&["ok   hand in.html/drill.rhai test_it"]);
    desk.run(&["check", "hand in.html"]).ok().says(&["3 files checked: no mistakes"]);
    desk.run(&["run", "hand in.html"]).fails(2, &["is a pack, not a level"]);
    desk.run(&["install", "hand in.html"]).ok().says(&["mine adds to birds: drill"]);
    assert_eq!(energies(&desk.run(&["run", "mine/one", "--do", "drill 0", "--json"]).ok()), [3]);
}

#[test]
fn a_mistake_in_a_page_names_its_file_and_line() {
    let desk = Desk::with(&[(
        "a.html",
        &page("a", &[("drill.rhai", "\nlet x = ;"), ("levels/one.txt", "king\nkign")]),
    )]);
    let run = desk.run(&["check", "a.html"]).says(&["a.html/drill.rhai:2", "a.html/levels/one.txt:2"]);
    assert_eq!(run.status, 1);
}

#[test]
fn a_class_may_hand_in_pages_among_other_web_pages() {
    let [a, b] =
        [("a", 1), ("b", 2)].map(|(name, damage)| page(name, &[("drill.rhai", &bird("drill", damage))]));
    let desk = Desk::with(&[("class/a.html", &a), ("class/b.html", &b), ("class/comments.html", "<p>Late")]);
    assert_eq!(energies(&desk.launch("a/drill 0; b/drill 1", &["--with", "class"]).ok()), [4, 3, 5]);
}
