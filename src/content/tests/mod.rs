//! Content that is read from memory, with no disk at all.

mod levels;
mod packed;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Files, Given, Memory, Overlay, Request, games, levels_of};
use crate::base::Outcome;
use crate::sim::Sim;

const DRILL: &str = "fn launch(target) { target.energy -= 2; }";

fn files(named: &[(&str, &str)]) -> Files {
    named.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect()
}

fn start(named: &[(&str, &str)], level: &str) -> Outcome<Sim> {
    Sim::start(Request::new(level, Given::project("mine", files(named))?).load()?, 0)
}

#[test]
fn every_built_in_level_starts_with_no_files() {
    let given = Given::built_in();
    assert_eq!(games(&given).len(), 7);
    for game in games(&given) {
        let level = levels_of(&game, &given)[0].full_name();
        let sim = Sim::start(Request::new(level, given.clone()).load().unwrap(), 0).unwrap();
        assert_eq!((&sim.program().game, sim.cautions()), (&game, Vec::new()));
    }
}

#[test]
fn a_project_is_a_pack_with_or_without_a_manifest() {
    let named = [
        ("drill.rhai", "import \"lib/sums\" as sums;\nfn launch(target) { target.energy -= sums::TWO; }"),
        ("lib/sums.rhai", "const TWO = 2;"),
        ("levels/01-pair.txt", "king\nking"),
        ("pack.toml", "game = \"birds\""),
    ];
    for count in [3, 4] {
        for level in ["mine/pair", "birds/pair", "levels/01-pair.txt"] {
            let sim = start(&named[..count], level).unwrap();
            let drill = &sim.catalog().scripts[sim.catalog().kind("mine/drill").unwrap()].source;
            assert_eq!(
                [&drill.file.name, &drill.imports[0].file.name].map(Path::new),
                ["drill.rhai", "lib/sums.rhai"].map(Path::new)
            );
            assert_eq!(sim.world().population(), 2);
        }
    }
}

#[test]
fn with_no_loader_a_plugin_needs_the_command_line_and_the_rest_plays() {
    let libraries = ["native/linux-x86_64/libcomet.so", "native/windows-x86_64/comet.dll"];
    let sim = start(&[("drill.rhai", DRILL), (libraries[0], ""), (libraries[1], "")], "birds").unwrap();
    let [aside] = &sim.catalog().set_aside[..] else { panic!("one plugin is told once") };
    assert_eq!(aside.source.kind, "comet");
    assert!(aside.problem.message.contains("needs the command line"));
    assert!(sim.catalog().lookup("drill").is_some());
}

#[test]
fn unsaved_text_hides_the_file_and_needs_none() {
    let under =
        Arc::new(Memory::new("top", files(&[("mine/drill.rhai", "saved"), ("other/drill.rhai", "other")])));
    let texts = [("/top/mine/drill.rhai", "typed"), ("/top/mine/new.rhai", "fresh")];
    let texts = texts.iter().map(|(path, text)| (PathBuf::from(path), text.to_string())).collect();
    let given =
        Given::new(Arc::new(Overlay { under, texts })).with(&["mine".into(), "other".into()]).unwrap();
    let read: Vec<&str> = given.sources.iter().map(|source| &*source.file.text).collect();
    assert_eq!(read, ["typed", "fresh", "other"]);
}

#[test]
fn a_kind_with_a_taken_name_is_told_so() {
    let cautions = start(&[("wait.rhai", DRILL)], "birds").unwrap().cautions();
    assert_eq!(cautions[0].message, "the name `wait` is taken by a command, so a bird cannot have it");
    assert_eq!(start(&[("wait.rhai", "const ROLE = \"pig\";")], "birds").unwrap().cautions(), []);
    for (text, role) in [(DRILL, "bird"), ("const ROLE = \"pig\";", "pig")] {
        let problem = start(&[("game.rhai", text)], "birds").err().unwrap();
        assert_eq!(
            problem.message,
            format!("the name `game` is taken by a game's rules, so a {role} cannot have it")
        );
    }
}

#[test]
fn a_game_with_no_size_and_no_level_says_so() {
    let cautions = |game: &str| start(&[("game.rhai", game), ("dot.rhai", "")], "mine").unwrap().cautions();
    assert!(
        cautions("fn on_start() { add(\"dot\", #{ x: 3 }); }")[0].message.contains("no size and no level")
    );
    assert_eq!(cautions("const WIDTH = 1;"), []);
}

#[test]
fn no_file_imports_itself_through_others() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/content");
    let mut texts = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_string();
        texts.extend((name != "mod").then(|| (name, std::fs::read_to_string(&path).unwrap())));
    }
    let imported = |text: &str| -> BTreeSet<String> {
        let names = text.split("super::").skip(1).flat_map(|path| match path.strip_prefix('{') {
            Some(several) => crate::base::text::words(several.split('}').next().unwrap()).collect::<Vec<_>>(),
            None => crate::base::text::words(path).take(1).collect(),
        });
        names.map(str::to_string).collect()
    };
    let mut left: BTreeMap<&String, _> = texts.iter().map(|(name, text)| (name, imported(text))).collect();
    assert!(
        left.values().flatten().all(|name| texts.contains_key(name)),
        "import from a file, not from `mod.rs`"
    );
    while let Some(leaf) =
        left.keys().copied().find(|name| left[name].iter().all(|other| !left.contains_key(other)))
    {
        left.remove(leaf);
    }
    assert!(left.is_empty(), "there is a circle among {:?}", left.keys());
}
