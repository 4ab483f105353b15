//! Holds the docs against the program, and the source against the architecture page.

mod support;

use std::path::{Path, PathBuf};

use support::{Desk, repo};

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Goes through a page in order. A block that starts with a file's name is saved under it, and
/// each `popwing` line of a shell block is run.
fn follow(page: &str) -> Desk {
    let (desk, mut commands) = (Desk::new(), 0);
    for block in read(repo(page)).split("```").skip(1).step_by(2) {
        let (language, code) = block.split_once('\n').unwrap();
        let name = code.lines().next().and_then(|line| line.strip_prefix("// ").or(line.strip_prefix("# ")));
        match (language, name) {
            ("sh", _) => {
                for line in code.lines().filter_map(|line| line.strip_prefix("popwing")) {
                    let parts = line.split(" #").next().unwrap().split('"').enumerate();
                    desk.run(
                        &parts
                            .flat_map(|(index, part)| {
                                if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
                            })
                            .collect::<Vec<_>>(),
                    )
                    .ok();
                    commands += 1;
                }
            }
            (_, Some(name)) => {
                desk.write(name, code.split_once('\n').unwrap().1);
                if language == "rhai" {
                    desk.run(&["check", name]).ok();
                    desk.run(&["test", name]).ok();
                }
            }
            _ => assert_ne!(language, "rhai", "a script on {page} has no file name"),
        }
    }
    assert!(commands > 0);
    desk
}

#[test]
fn the_tutorial_works_and_shows_the_real_error() {
    let desk = follow("docs/tutorial.md");
    desk.write("drill.rhai", desk.read("drill.rhai").replace("target.energy", "target.enrgy"));
    let error = desk.run(&["run", "birds", "--with", "drill.rhai", "--do", "drill 0"]).err;
    assert!(error.contains("enrgy") && read(repo("docs/tutorial.md")).contains(&error), "{error}");
}

#[test]
fn the_commands_on_the_other_pages_work() {
    [
        "README.md",
        "docs/drawing.md",
        "docs/performance.md",
        "docs/playing.md",
        "docs/replays.md",
        "docs/solving.md",
    ]
    .into_iter()
    .for_each(|page| drop(follow(page)));
}

#[test]
fn the_reference_and_the_picture_are_current() {
    let desk = Desk::new();
    assert!(
        desk.run(&["docs"]).ok().out == read(repo("docs/script-reference.md")),
        "run: popwing docs > docs/script-reference.md"
    );
    desk.run(&["run", "birds/shields", "--svg", "picture.svg"]).ok();
    assert!(
        desk.read("picture.svg") == read(repo("docs/birds.svg")),
        "run: popwing run birds/shields --svg docs/birds.svg"
    );
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let pages: Vec<PathBuf> =
        files_under(&repo("docs")).into_iter().filter(|page| page.extension().unwrap() == "md").collect();
    for page in pages.iter().chain([&repo("README.md")]) {
        for link in read(page)
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.contains([':', ' ']))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let is_anchor = |line: &str| {
                line.starts_with('#')
                    && line
                        .trim_start_matches(['#', ' '])
                        .to_lowercase()
                        .replace(' ', "-")
                        .replace(['`', ',', '.'], "")
                        == anchor
            };
            assert!(
                target.exists() && (anchor.is_empty() || read(&target).lines().any(is_anchor)),
                "{}: {link}",
                page.display()
            );
        }
    }
    pages.iter().for_each(|page| {
        assert!(
            read(repo("README.md")).contains(page.file_name().unwrap().to_str().unwrap()),
            "{}",
            page.display()
        )
    });
}

#[test]
fn imports_point_only_down_the_architecture_table() {
    let page = read(repo("docs/architecture.md"));
    let table = page.split("## The map").nth(1).unwrap().split("\n## ").next().unwrap();
    let layers: Vec<&str> =
        table.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    for folder in std::fs::read_dir(repo("src")).unwrap().flatten().filter(|entry| entry.path().is_dir()) {
        let level = layers
            .iter()
            .position(|layer| folder.file_name() == **layer)
            .expect("a folder is missing from the table");
        for file in files_under(&folder.path())
            .into_iter()
            .filter(|file| file.extension().is_some_and(|ending| ending == "rs"))
        {
            let text = read(&file);
            let code = text.split("#[cfg(test)]\nmod tests").next().unwrap();
            let is_test = file.file_stem().is_some_and(|name| name == "tests");
            assert!(
                is_test || !layers[..level].iter().any(|upper| code.contains(&format!("crate::{upper}"))),
                "{} imports from above",
                file.display()
            );
            assert!(layers[level] == "script" || !code.contains("rhai::"), "{} uses Rhai", file.display());
        }
    }
}
