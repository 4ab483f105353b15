//! Files that come into the page, and packs that leave it.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};

use super::answers;
use super::args::Args;
use super::project::OpenProject;
use crate::base::{Outcome, Problem, limits};
use crate::content::page::{self, Project};
use crate::content::{self, Files, Given, Memory, Pack};
use crate::study::replay::format;

fn project_json(project: &Project) -> Json {
    let files: Json = project.files.iter().map(|(path, bytes)| answers::file(path, bytes)).collect();
    let mut json = json!({ "name": project.name, "files": files });
    for (key, text) in
        [("game", &project.game), ("level", &project.level), ("open", &project.open), ("task", &project.task)]
    {
        if let Some(text) = text {
            json[key] = text.as_str().into();
        }
    }
    json
}

pub fn open(args: Args) -> Outcome<Json> {
    let (name, bytes) = (args.text("name")?, args.bytes()?);
    let project = if page::is_page(name) {
        page::read(name, &bytes)?
    } else if content::is_zip(name) {
        let pack = Pack::from_bytes(name, bytes)?;
        pack.check_not_empty()?;
        Project { files: pack.contents()?, game: pack.game(), name: pack.name, ..Project::default() }
    } else {
        return open_text(name, &bytes);
    };
    Ok(json!({ "sort": "project", "project": project_json(&project) }))
}

fn open_text(name: &str, bytes: &[u8]) -> Outcome<Json> {
    if content::is_library(name) {
        return Err(Problem::input(format!("`{name}` is a native plugin, which needs the command line")));
    }
    let file = content::decode(name, bytes)?;
    if name.to_lowercase().ends_with(".replay") || file.text.starts_with("popwing replay ") {
        format::parse(&file)?;
        return Ok(json!({ "sort": "replay", "text": file.text }));
    }
    let is_level = content::level_name(name).is_some();
    let limit = if is_level { limits::LEVEL_BYTES } else { limits::SCRIPT_BYTES };
    let is_known = is_level || content::kind_of(name).is_some() || content::is_manifest(name);
    Given::new(Arc::new(Memory::new("", Files::from([(name.to_string(), bytes.to_vec())]))))
        .storage
        .read(name.as_ref(), limit)?;
    if !is_known && content::art_kind(name).is_none() && !name.to_lowercase().ends_with(".md") {
        return Err(Problem::input(format!("`{name}` is no sort of file that Popwing reads"))
            .fix("open a `.rhai` script, a `.txt` or `.toml` level, a `.zip` pack, a page or a replay"));
    }
    Ok(json!({ "sort": "file", "path": name, "text": file.text }))
}

pub fn read_project(args: Args) -> Outcome<Json> {
    Ok(project_json(&Project::from_json(args.maybe("label").unwrap_or("this link"), args.text("json")?)?))
}

pub fn pack(project: &OpenProject, args: Args) -> Outcome<Json> {
    let pack = Pack::open(&project.given()?.storage, "".as_ref())?;
    let has_manifest = project.files.keys().any(|path| content::is_manifest(path));
    let name = if has_manifest { pack.name.clone() } else { content::pack_name(args.text("name")?) };
    let zip = content::zip_of(&name, &pack.contents()?);
    Ok(json!({ "fileName": format!("{name}.zip"), "base64": BASE64_STANDARD.encode(zip) }))
}
