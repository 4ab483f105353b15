//! What the targets in `fuzz/` call. No input may panic or hang, and no error may steer a terminal.

use std::sync::{Arc, LazyLock};

use crate::base::text::is_unsafe;
use crate::base::{Outcome, Problem};
use crate::content::{self, Given, Pack, page};
use crate::script::{self, Origin, Source};
use crate::sim::{Program, Sim};
use crate::study::replay::format;

const LEGEND: &str =
    r##"const LEGEND = #{ "#": #{ kind: "dot" }, " ": (), "+": [#{ kind: "dot" }, #{ kind: "dot" }] };"##;

/// A small game whose levels are words, and one whose levels are drawn.
static GAMES: LazyLock<[Vec<Source>; 2]> = LazyLock::new(|| {
    ["const SPEED = 1;", LEGEND].map(|rules| {
        let files = [("game.rhai", rules), ("dot.rhai", "let energy = 1;")];
        let files = files.map(|(path, text)| (path.to_string(), text.into()));
        Given::project("small", files.into()).expect("the project is sound").sources
    })
});

fn show<T>(outcome: Outcome<T>) -> Option<T> {
    let check =
        |problem: Problem| assert!(!problem.render("error", 80).contains(|c| is_unsafe(c) && c != '\n'));
    outcome.map_err(check).ok()
}

pub fn level(bytes: &[u8]) {
    let Some(level) = show(content::decode("level", bytes).and_then(|file| content::parse_level(&file)))
    else {
        return;
    };
    let sources = GAMES[bytes.len() % GAMES.len()].clone();
    show(Sim::start(Arc::new(Program { game: "small".into(), sources, level }), 0));
}

/// Read an entity at a time, it gives what it gives when read whole.
pub fn toml_level(bytes: &[u8]) {
    let Some(file) = show(content::decode("level.toml", bytes)) else { return };
    if let Some(level) = show(content::parse_level(&file)) {
        assert_eq!(content::parse_level_in_pieces(&file), Ok(level));
    } else {
        show(content::parse_level_in_pieces(&file));
    }
}

/// What is read can be written, and that reads the same.
pub fn replay(bytes: &[u8]) {
    let Some(replay) = show(content::decode("run.replay", bytes).and_then(|file| format::parse(&file)))
    else {
        return;
    };
    let written = format::opening(&replay.program, replay.seed, replay.first_hash, replay.started.as_ref());
    let again = format::parse(&crate::base::File::new("again", written)).expect("a written replay reads");
    assert_eq!((again.program, again.seed, again.started), (replay.program, replay.seed, replay.started));
}

pub fn script(bytes: &[u8]) {
    let Some(file) = show(content::decode("dot.rhai", bytes)) else { return };
    script::kind_names(&file.text, &[&file.text]);
    show(script::outline(&Source::new("dot", file, Origin::With)));
}

pub fn pack(bytes: &[u8]) {
    if let Some(project) = show(page::read("mine.html", bytes)) {
        assert_eq!(page::Project::from_json("again", &project.to_json()), Ok(project));
    }
    for name in ["mine.zip", "mine.html"] {
        if let Some(files) = show(Pack::from_bytes(name, bytes.to_vec()).and_then(|pack| pack.contents())) {
            content::zip_of("mine", &files);
        }
    }
}
