//! Every script that comes with Popwing runs wholly compiled.

use std::path::{Path, PathBuf};

use crate::content::Given;
use crate::sim::Sim;
use crate::study::Selection;

fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// How many of the scripts loaded, and what is not compiled in their runs.
fn uncompiled(selection: &Selection) -> (usize, Vec<String>) {
    let mut programs: Vec<_> =
        selection.find().into_iter().flatten().filter_map(|script| script.program.ok()).collect();
    let count = programs.len();
    programs.dedup_by(|a, b| a.sources == b.sources);
    (
        count,
        programs
            .into_iter()
            .flat_map(|program| Sim::load(program, 0))
            .flat_map(|sim| sim.uncompiled())
            .collect(),
    )
}

#[test]
fn stock_games_packs_assignments_and_benchmarks() {
    for folder in ["scripts", "packs", "assignments", "benches"] {
        let given = Given::new(crate::disk::storage());
        let (count, lines) = uncompiled(&Selection { paths: vec![repo(folder)], given, game: None });
        assert!(count > 10 && lines.is_empty(), "{folder}: {count} scripts, {lines:#?}");
    }
}

#[test]
fn the_examples_in_the_docs() {
    let pages =
        repo("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([repo("README.md")]);
    let mut loaded = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|ending| ending == "md")) {
        let text = std::fs::read_to_string(&page).unwrap();
        for block in text
            .replace("```rust", if page.ends_with("plugins.md") { "" } else { "```rhai" })
            .split("```rhai")
            .skip(1)
        {
            let code = block.split_once('\n').unwrap().1.split("```").next().unwrap();
            let given =
                Given::project("example", [("example.rhai".to_string(), code.into())].into()).unwrap();
            let (count, mut lines) =
                uncompiled(&Selection { game: Some("birds".into()), ..Selection::whole(&given) });
            // A part of a file may use a setting from another part.
            lines.retain(|line| !line.contains("there is no variable"));
            assert!(lines.is_empty(), "{}: {lines:#?}", page.display());
            loaded += count;
        }
    }
    assert!(loaded > 10, "{loaded}");
}

#[test]
fn a_function_that_is_not_compiled_is_named_with_the_reason() {
    let code = "fn launch() {\n    is_def_var(\"a\");\n}";
    let given = Given::project("example", [("drill.rhai".to_string(), code.into())].into()).unwrap();
    let (_, lines) = uncompiled(&Selection::whole(&given));
    assert!(
        matches!(&lines[..], [line] if line.ends_with("drill.rhai:2 launch: it uses `is_def_var`")),
        "{lines:?}"
    );
}
