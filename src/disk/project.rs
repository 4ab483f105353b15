//! Gathers scripts, levels and packs into one project for the studio.

use std::path::{Path, PathBuf};

use super::{given, locate, names_in, not_found, storage};
use crate::base::{Outcome, Problem, limits};
use crate::content::page::{self, Project};
use crate::content::{self, Pack};

/// Each file keeps its bytes. The first pack, or else the first file, gives the project its name.
pub fn project_of(paths: &[PathBuf]) -> Outcome<Project> {
    let mut project = Project::default();
    let mut first_file = None;
    for path in paths {
        let path = locate(path).ok_or_else(|| not_found(path))?;
        let name = content::file_name(&path);
        if page::is_page(&name) && !path.is_dir() {
            let saved = page::open(&storage(), &path)?;
            join(&mut project, saved)?;
        } else if path.is_dir() || content::is_zip(&name) {
            let pack = Pack::open(&storage(), &path)?;
            pack.check_not_empty()?;
            join(
                &mut project,
                Project { files: pack.contents()?, game: pack.game(), name: pack.name, ..Project::default() },
            )?;
        } else {
            first_file.get_or_insert(name);
            join(&mut project, loose(&path)?)?;
        }
    }
    if project.name.is_empty() {
        project.name =
            first_file.as_deref().and_then(|name| name.split('.').next()).unwrap_or_default().to_string();
    }
    Ok(project)
}

/// A level, or a script with its art and its imports.
fn loose(path: &Path) -> Outcome<Project> {
    let (name, mut project) = (content::file_name(path), Project::default());
    if content::level_name(&name).is_some() {
        content::parse_level(&storage().read_file(path, limits::LEVEL_BYTES)?)?;
        project.files.insert(name.clone(), storage().read(path, limits::LEVEL_BYTES)?);
        return Ok(Project { level: Some(name), ..project });
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    for source in given().with_scripts(&[path.to_path_buf()])?.sources {
        source.fault.map_or(Ok(()), Err)?;
        let is_its_art = |art: &String| content::art_kind(art).as_ref() == Some(&source.kind);
        let art = names_in(folder).into_iter().filter(is_its_art).map(|art| folder.join(art));
        let imports = source.imports.iter().map(|import| PathBuf::from(&import.file.name));
        for file in art.chain(imports).chain([path.to_path_buf()]) {
            let inside = file.strip_prefix(folder).unwrap_or(&file).to_string_lossy().replace('\\', "/");
            project.files.insert(inside, storage().read(&file, limits::SCRIPT_BYTES)?);
        }
    }
    Ok(Project { open: Some(name), ..project })
}

fn join(project: &mut Project, part: Project) -> Outcome {
    for (path, bytes) in part.files {
        if project.files.get(&path).is_some_and(|known| *known != bytes) {
            return Err(Problem::input(format!("two of these hold different files called `{path}`"))
                .fix("a page holds one project: rename one file, or make a page for each"));
        }
        project.files.insert(path, bytes);
    }
    if project.name.is_empty() {
        project.name = part.name;
    }
    project.game = project.game.take().or(part.game);
    project.level = project.level.take().or(part.level);
    project.open = project.open.take().or(part.open);
    project.task = project.task.take().or(part.task);
    Ok(())
}
