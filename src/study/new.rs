//! A first file, or folder of files, that already works.

use std::path::{Path, PathBuf};

use crate::base::text::{choices, suggest};
use crate::base::{Outcome, Problem};
use crate::content::templates::{self, Template};
use crate::content::{self, Given};

/// Stands for the new file's name in a template.
pub const PLACEHOLDER: &str = "template_name";

/// The files to write, and what to try next, with the command for it.
pub struct Plan {
    pub files: Vec<(PathBuf, String)>,
    pub next: Vec<(&'static str, String)>,
}

/// `what` is a template's name, `game` or `pack`. None of the files is there yet.
pub fn plan(what: &str, name: &str, game: Option<&str>, given: &Given) -> Outcome<Plan> {
    let name = checked_name(name)?;
    let plan = match what.to_lowercase().replace('_', "-").as_str() {
        "game" => new_game(&name, given)?,
        "pack" => new_pack(&name, game, given)?,
        what => from_template(what, &name, game, given)?,
    };
    plan.unless_taken(given)
}

impl Plan {
    pub fn unless_taken(self, given: &Given) -> Outcome<Self> {
        match self.files.iter().find_map(|(path, _)| given.storage.locate(path)) {
            Some(taken) => {
                Err(Problem::input(format!("`{}` is already there, and is left as it is", taken.display()))
                    .fix("choose another name"))
            }
            None => Ok(self),
        }
    }
}

/// A name has to work as a file name, as a word of a command, and unquoted in a shell.
pub fn checked_name(name: &str) -> Outcome<String> {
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

fn new_game(name: &str, given: &Given) -> Outcome<Plan> {
    if content::games(given).iter().any(|game| game == name) {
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
fn new_pack(name: &str, game: Option<&str>, given: &Given) -> Outcome<Plan> {
    if content::pack_name(name) != name || content::games(given).iter().any(|game| game == name) {
        return Err(Problem::input(format!("`{name}` cannot be a pack's name"))
            .fix("choose another, of up to 50 letters"));
    }
    let game = match game {
        Some(_) => content::game_of_scripts(game, given)?,
        None => main_game(given),
    };
    let (folder, templates) = (Path::new(name), templates::of_game(&game, given)?);
    let text = |template: &Template| template.file.text.replace(PLACEHOLDER, name);
    let manifest = manifest(name, &game);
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

/// The `pack.toml` of a new pack.
pub fn manifest(name: &str, game: &str) -> String {
    format!(
        "format = 1\nname = \"{name}\"\nversion = \"0.1.0\"\ndescription = \"\"\nauthors = []\ngame = {}\n\n\
         [requires]\npopwing = \">={}\"\n",
        toml::Value::from(game),
        env!("CARGO_PKG_VERSION")
    )
}

pub fn main_game(given: &Given) -> String {
    content::games(given).into_iter().min_by_key(|game| rank(game, given)).unwrap_or_default()
}

/// Puts the main game first, which is taken to be the built-in one with the most scripts.
fn rank(game: &str, given: &Given) -> std::cmp::Reverse<(bool, usize)> {
    let size = content::sources_for(game, given).map_or(0, |sources| sources.len());
    std::cmp::Reverse((content::is_built_in(game), size))
}

/// The game whose template is used when several have one and the user names none.
fn pick_game(
    what: &str,
    games: Vec<(String, Vec<Template>)>,
    given: &Given,
) -> Outcome<(String, Vec<Template>)> {
    let mut known: Vec<String> = games
        .iter()
        .flat_map(|game| game.1.iter().map(|template| template.what.clone()))
        .chain(["game", "pack", "plugin"].map(String::from))
        .collect();
    known.sort();
    known.dedup();
    let having = games.into_iter().filter(|game| game.1.iter().any(|template| template.what == what));
    having.min_by_key(|game| rank(&game.0, given)).ok_or_else(|| {
        Problem::input(format!("there is no template for `{what}`"))
            .fix(suggest(what, known.iter().map(String::as_str)))
    })
}

fn from_template(what: &str, name: &str, game: Option<&str>, given: &Given) -> Outcome<Plan> {
    let games = match game {
        Some(_) => vec![content::game_of_scripts(game, given)?],
        None => content::games(given),
    };
    let games: Vec<(String, Vec<Template>)> = games
        .into_iter()
        .map(|game| templates::of_game(&game, given).map(|found| (game, found)))
        .collect::<Outcome<_>>()?;
    let mut others: Vec<String> = games
        .iter()
        .filter(|game| game.1.iter().any(|template| template.what == what))
        .map(|game| game.0.clone())
        .collect();
    let (game, mut parts) = pick_game(what, games, given)?;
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
