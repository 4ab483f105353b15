//! Writes a first file, or folder of files, that already works. It never overwrites.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::base::text::{choices, suggest};
use crate::base::{Outcome, Problem};
use crate::content::templates::{self, Template};
use crate::content::{self, Given};
use crate::report::Reporter;

/// Stands for the new file's name in a template.
const PLACEHOLDER: &str = "template_name";

/// The files to write, and the commands to try next.
struct Plan {
    files: Vec<(PathBuf, String)>,
    next: Vec<(&'static str, String)>,
}

pub fn create(what: &str, name: &str, game: Option<&str>, reporter: &mut Reporter) -> Outcome {
    let name = checked_name(name)?;
    let plan = match what.to_lowercase().replace('_', "-").as_str() {
        "game" => new_game(&name)?,
        "pack" => new_pack(&name, game)?,
        "plugin" => new_plugin(&name)?,
        what => from_template(what, &name, game)?,
    };
    if let Some(taken) = plan.files.iter().find_map(|(path, _)| content::locate(path)) {
        return Err(Problem::input(format!("`{}` is already there, and is left as it is", taken.display()))
            .fix("choose another name"));
    }
    for (path, text) in &plan.files {
        write_new(path, text).map_err(|error| Problem::unwritable(path, &error))?;
        reporter.line(format!("Wrote {}", path.display()));
    }
    reporter.lines(plan.next.iter().map(|(why, command)| format!("{why}: {command}")));
    Ok(())
}

fn write_new(path: &Path, text: &str) -> std::io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
    std::fs::File::create_new(path)?.write_all(text.as_bytes())
}

/// A name has to work as a file name, as a word of a command, and unquoted in a shell.
fn checked_name(name: &str) -> Outcome<String> {
    const TAKEN: [&str; 7] = ["game", "wait", "eval", "con", "prn", "aux", "nul"];
    let lower = name.to_lowercase();
    let stem = [".rhai", ".toml"].iter().find_map(|ending| lower.strip_suffix(ending)).unwrap_or(&lower);
    let is_word = stem.starts_with(char::is_alphabetic)
        && stem.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    match (is_word, TAKEN.contains(&stem)) {
        (true, false) => Ok(stem.to_string()),
        (true, true) => {
            Err(Problem::input(format!("the name `{stem}` is reserved")).fix("choose another name"))
        }
        (false, _) => Err(Problem::input(format!("`{name}` cannot be a name"))
            .fix("start with a letter, and use only letters, digits, `_` and `-`")),
    }
}

fn new_game(name: &str) -> Outcome<Plan> {
    if content::games(&Given::default()).iter().any(|game| game == name) {
        return Err(Problem::input(format!("there is already a game `{name}`")).fix("choose another name"));
    }
    let folder = Path::new("scripts").join(name);
    let file = |template: Template| {
        (folder.join(format!("{}.{}", template.what, template.extension)), template.file.text.clone())
    };
    Ok(Plan {
        files: templates::for_new_game()?.into_iter().map(file).collect(),
        next: vec![
            ("Play it", format!("popwing play {name}")),
            ("Test it", format!("popwing test scripts/{name}")),
        ],
    })
}

/// A pack with the game's first script template and its level template.
fn new_pack(name: &str, game: Option<&str>) -> Outcome<Plan> {
    if content::pack_name(name) != name || content::games(&Given::default()).iter().any(|game| game == name) {
        return Err(Problem::input(format!("`{name}` cannot be a pack's name"))
            .fix("choose another, of up to 50 letters"));
    }
    let game = match game {
        Some(_) => content::game_of_scripts(game, &Given::default())?,
        None => main_game(),
    };
    let (folder, templates) = (Path::new(name), templates::of_game(&game)?);
    let text = |template: &Template| template.file.text.replace(PLACEHOLDER, name);
    let manifest = format!(
        "format = 1\nname = \"{name}\"\nversion = \"0.1.0\"\ndescription = \"\"\nauthors = []\ngame = {}\n\n\
         [requires]\npopwing = \">={}\"\n",
        toml::Value::from(game.as_str()),
        env!("CARGO_PKG_VERSION")
    );
    let mut plan = Plan { files: vec![(folder.join(content::MANIFEST), manifest)], next: Vec::new() };
    if let Some(script) = templates.iter().find(|template| template.extension == "rhai") {
        plan.files.push((folder.join(format!("{name}.rhai")), text(script)));
        plan.next.push(("Play it", format!("popwing play {game} --with {name}")));
        plan.next.push(("Test it", format!("popwing test {name}")));
    }
    if let Some(level) = templates.iter().find(|template| template.what == "level") {
        plan.files.push((folder.join("levels").join(format!("01-first.{}", level.extension)), text(level)));
        plan.next.push(("Play its level", format!("popwing play {name}/first --with {name}")));
    }
    plan.next.push(("Share it", format!("popwing pack {name}")));
    Ok(plan)
}

/// A Rust project that carries its own copy of the SDK, so that it builds with no network.
fn new_plugin(name: &str) -> Outcome<Plan> {
    use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
    const FILES: [(&str, &str); 6] = [
        ("Cargo.toml", include_str!("../../plugins/template/project.toml")),
        ("src/lib.rs", include_str!("../../plugins/template/lib.rs")),
        (".gitignore", "/target\n"),
        ("sdk/Cargo.toml", include_str!("../../plugins/template/sdk.toml")),
        ("sdk/popwing.rs", include_str!("../../plugins/popwing.rs")),
        ("sdk/popwing.h", include_str!("../../plugins/popwing.h")),
    ];
    const TEMPLATE_GAME: &str = include_str!("../../plugins/template/game.txt");
    if !name.is_ascii() {
        return Err(
            Problem::input(format!("`{name}` cannot name a Rust library")).fix("use only the letters a to z")
        );
    }
    // The ending keeps it clear of Rust's keywords and own crates.
    let library = Path::new(name).join("target").join("debug");
    let library = library.join(format!("{DLL_PREFIX}{}_plugin{DLL_SUFFIX}", name.replace('-', "_")));
    let game = TEMPLATE_GAME.trim();
    Ok(Plan {
        files: FILES.map(|(path, text)| (Path::new(name).join(path), text.replace(PLACEHOLDER, name))).into(),
        next: vec![
            ("Build it", format!("cargo build --manifest-path {name}/Cargo.toml")),
            ("Play it", format!("popwing play {game} --with {}", library.display())),
            ("Test it", format!("popwing test {}", library.display())),
        ],
    })
}

fn main_game() -> String {
    content::games(&Given::default()).into_iter().min_by_key(|game| rank(game)).unwrap_or_default()
}

/// Puts the main game first, which is taken to be the built-in one with the most scripts.
fn rank(game: &str) -> std::cmp::Reverse<(bool, usize)> {
    let size = content::sources_for(game, &Given::default()).map_or(0, |sources| sources.len());
    std::cmp::Reverse((content::is_built_in(game), size))
}

/// The game whose template is used when several have one and the user names none.
fn pick_game(what: &str, games: Vec<(String, Vec<Template>)>) -> Outcome<(String, Vec<Template>)> {
    let mut known: Vec<String> = games
        .iter()
        .flat_map(|game| game.1.iter().map(|template| template.what.clone()))
        .chain(["game", "pack", "plugin"].map(String::from))
        .collect();
    known.sort();
    known.dedup();
    let having = games.into_iter().filter(|game| game.1.iter().any(|template| template.what == what));
    having.min_by_key(|game| rank(&game.0)).ok_or_else(|| {
        Problem::input(format!("there is no template for `{what}`"))
            .fix(suggest(what, known.iter().map(String::as_str)))
    })
}

fn from_template(what: &str, name: &str, game: Option<&str>) -> Outcome<Plan> {
    let games = match game {
        Some(_) => vec![content::game_of_scripts(game, &Given::default())?],
        None => content::games(&Given::default()),
    };
    let games: Vec<(String, Vec<Template>)> = games
        .into_iter()
        .map(|game| templates::of_game(&game).map(|found| (game, found)))
        .collect::<Outcome<_>>()?;
    let mut others: Vec<String> = games
        .iter()
        .filter(|game| game.1.iter().any(|template| template.what == what))
        .map(|game| game.0.clone())
        .collect();
    let (game, mut parts) = pick_game(what, games)?;
    others.retain(|other| *other != game);
    parts.retain(|template| template.what == what);
    let files: Vec<(PathBuf, String)> = parts
        .iter()
        .map(|part| (format!("{name}.{}", part.extension).into(), part.file.text.replace(PLACEHOLDER, name)))
        .collect();
    let level = parts
        .iter()
        .find(|part| part.extension != "rhai")
        .map_or(game.clone(), |part| format!("{name}.{}", part.extension));
    let mut next = match parts.iter().any(|part| part.extension == "rhai") {
        true => vec![
            ("Play it", format!("popwing play {level} --with {name}.rhai")),
            ("Test it", format!("popwing test {name}.rhai")),
        ],
        false => vec![("Play it", format!("popwing play {level}"))],
    };
    next.extend(
        (!others.is_empty()).then(|| ("For another game", format!("add --game with {}", choices(&others)))),
    );
    Ok(Plan { files, next })
}
