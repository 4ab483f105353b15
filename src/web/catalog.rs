//! What there is to play, read and make.

use serde_json::{Value as Json, json};

use super::answers;
use super::args::Args;
use super::project::OpenProject;
use crate::base::text::printable;
use crate::base::{Ordered, Outcome, Problem};
use crate::content::{self, Given, Request, templates};
use crate::play::Achievements;
use crate::script::GAME;
use crate::study::docs::Reference;
use crate::study::new;

/// The game with the most levels comes first.
pub fn games(project: &OpenProject) -> Json {
    let given = project.given_or_built_in();
    let game_of =
        |path: &String| Request::new(path, given.clone()).game().or_else(|_| project.game(None)).ok();
    let loose: Vec<(&String, Option<String>)> =
        project.loose_levels().map(|path| (path, game_of(path))).collect();
    let mut games: Vec<Json> =
        content::games(&given).iter().map(|game| entry(game, project, &given, &loose)).collect();
    games.order_by_key(|game| (game["isStock"] == true, std::cmp::Reverse(stock_levels(game))));
    games.into()
}

fn stock_levels(game: &Json) -> usize {
    Args(game).list("levels").iter().filter(|level| level["path"].is_null()).count()
}

fn entry(game: &str, project: &OpenProject, given: &Given, loose: &[(&String, Option<String>)]) -> Json {
    let listed = content::levels_of(game, given).into_iter().map(|level| {
        let title = level
            .open()
            .ok()
            .and_then(|level| level.title)
            .map_or(level.name.clone(), |title| printable(&title));
        let path = Some(level.label()).filter(|path| project.files.contains_key(path));
        json!({ "name": level.full_name(), "title": title, "path": path })
    });
    let loose = loose.iter().filter(|level| level.1.as_deref() == Some(game));
    let mut levels: Vec<Json> =
        listed.chain(loose.map(|(path, _)| json!({ "name": path, "title": path, "path": path }))).collect();
    if levels.is_empty() {
        levels.push(json!({ "name": game, "title": "play", "path": null }));
    }
    let own = if given.game.as_deref() == Some(game) { given.clone() } else { given.bare() };
    let rules = content::sources_for(game, &own).into_iter().flatten().find(|source| source.kind == GAME);
    let mut made: Vec<String> =
        templates::of_game(game, given).into_iter().flatten().map(|template| template.what).collect();
    made.dedup();
    // A game's roles come before its levels.
    made.order_by_key(|what| what == "level");
    json!({
        "name": game,
        "about": rules.and_then(|source| source.help().into_iter().next()).unwrap_or_default(),
        "isStock": content::is_built_in(game),
        "levels": levels,
        "templates": made,
    })
}

pub fn stock_files(args: Args) -> Outcome<Json> {
    Ok(content::stock_scripts(args.text("game")?).iter().map(|file| file.name.as_str()).collect())
}

pub fn stock(project: &OpenProject, args: Args) -> Outcome<Json> {
    let path = args.text("path")?;
    let (game, given) = (path.split('/').nth(1).unwrap_or_default(), Given::built_in());
    let level = || content::levels_of(game, &given).iter().find(|level| level.label() == path)?.open().ok();
    let script = content::stock_scripts(game).into_iter().find(|file| file.name == path);
    let file = script.or_else(|| level().map(|level| level.file));
    let file = file.ok_or_else(|| Problem::input(format!("there is no built-in file `{path}`")))?;
    // Without a manifest, a copy of the rules would make the project a game of its own, with no kinds.
    let has_manifest = project.files.keys().any(|path| content::is_manifest(path));
    let manifest = (path.ends_with(&format!("/{GAME}.rhai")) && !has_manifest).then(|| {
        answers::file(content::MANIFEST, new::manifest(&content::pack_name(&project.name), game).as_bytes())
    });
    Ok(json!({ "text": file.text, "copyTo": path.rsplit('/').next(), "manifest": manifest }))
}

pub fn create(project: &OpenProject, args: Args) -> Outcome<Json> {
    let (what, name) = (args.text("what")?, new::checked_name(args.text("name")?)?);
    let is_game = what == "game";
    let given = if is_game { Given::built_in() } else { project.given_or_built_in() };
    let plan = new::plan(what, &name, args.maybe("game"), &given)?;
    let mut files: Vec<(String, String)> =
        plan.files.into_iter().map(|(path, text)| (content::file_name(&path), text)).collect();
    let level = files.iter().map(|file| file.0.clone()).find(|path| content::level_name(path).is_some());
    if is_game {
        files.push((content::MANIFEST.to_string(), new::manifest(&name, &name)));
    }
    let files: Json = files.iter().map(|(path, text)| answers::file(path, text.as_bytes())).collect();
    Ok(json!({ "files": files, "level": level.or(is_game.then_some(name)).or(args.game()) }))
}

pub fn progress(args: Args) -> Outcome<Json> {
    let mut achievements = Achievements::read(args.text("text")?)?;
    achievements.merge(&Achievements::read(args.maybe("mergeWith").unwrap_or_default())?);
    Ok(json!({ "text": achievements.text(), "levels": achievements.levels }))
}

pub fn reference(project: &OpenProject, args: Args) -> Json {
    let (given, game) = (project.given_or_built_in(), args.game());
    let reference = Reference::gather(&if given.game == game { given } else { given.bare() });
    let sections = reference
        .sections
        .iter()
        .filter(|section| section.game.is_none() || game.is_none() || section.game == game);
    let section = |section: &crate::study::docs::Section| {
        let entries = section
            .entries
            .iter()
            .map(|entry| json!({ "name": entry.name(), "usage": entry.usage, "doc": entry.doc }));
        json!({ "title": section.title, "game": section.game, "intro": section.intro, "entries": entries.collect::<Json>() })
    };
    sections.map(section).collect()
}
