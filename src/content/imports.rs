//! Reads scripts, with the files that they import. None of them may lie outside its pack.

use super::art::ArtFolder;
use super::names::{join, kind_of, split};
use super::tree::Tree;
use crate::base::text::{folded, nearest};
use crate::base::{File, Outcome, Problem, limits};
use crate::script::{Import, Origin, Source, Word, import_name, imports_of};

/// Files that one script may import, directly or through others.
const IMPORTS: usize = 100;

/// Stands for something that could not be read, so that it is reported and the rest still play.
pub fn unreadable(name: &str, origin: Origin, problem: Problem) -> Source {
    Source { fault: Some(problem), ..Source::new(folded(name), File::new(name, ""), origin) }
}

pub fn read_script(tree: &Tree, path: &str, kind: String, origin: Origin, plugins: &[Import]) -> Source {
    match tree.file(path, limits::SCRIPT_BYTES) {
        Ok(file) => {
            let mut source = Source::new(kind, file, origin);
            source.fault = gather(&mut source, tree, path, plugins).err();
            source
        }
        Err(problem) => Source { kind, ..unreadable(&tree.label(path), origin, problem) },
    }
}

/// The scripts at the top of a tree.
pub fn read_scripts(
    tree: &Tree,
    origin: Origin,
    plugins: &[Import],
    is_wanted: &dyn Fn(&str) -> bool,
) -> Vec<Source> {
    let paths = tree.files_in("").into_iter().filter(|path| is_wanted(path));
    let art = ArtFolder::of(tree);
    let read = |path: String| {
        let kind = kind_of(&path)?;
        Some(Source { art: art.read(&kind), ..read_script(tree, &path, kind, origin, plugins) })
    };
    paths.filter_map(read).collect()
}

/// Fills in the imports of the script at `path`. A name that no file has may be one of `plugins`.
pub fn gather(source: &mut Source, tree: &Tree, path: &str, plugins: &[Import]) -> Outcome {
    let mut waiting = vec![(String::new(), source.file.clone())];
    while let Some((importer, file)) = waiting.pop() {
        for written in imports_of(&file) {
            let name = import_name(&importer, &written.text);
            let here = |problem: Problem| problem.at(written.place.clone());
            if written.text.trim().starts_with(['/', '\\', '~']) || written.text.contains(':') {
                return Err(here(outside(&written)));
            } else if source.imports.iter().any(|import| import.name == name) {
                continue;
            } else if source.imports.len() == IMPORTS {
                return Err(here(Problem::limit(format!(
                    "this is past the limit of {IMPORTS} imported files"
                ))));
            }
            let import = read(tree, &import_name(&folded(path), &name), &written, plugins).map_err(here)?;
            waiting.push((name.clone(), import.file.clone()));
            source.imports.push(Import { name, ..import });
        }
    }
    Ok(())
}

fn outside(written: &Word) -> Problem {
    Problem::script(format!("`{}` is outside this script's pack, where `import` cannot go", written.text))
        .fix("copy the file into the script's folder")
}

/// `wanted` is a path from the top of the pack.
fn read(tree: &Tree, wanted: &str, written: &Word, plugins: &[Import]) -> Outcome<Import> {
    if wanted.split('/').next() == Some("..") {
        return Err(outside(written));
    }
    let wanted = folded(wanted);
    let (folder, name) = split(&wanted);
    let files = tree.files_in(folder);
    let scripts: Vec<(String, &String)> =
        files.iter().filter_map(|path| Some((kind_of(split(path).1)?, path))).collect();
    let kind = kind_of(&format!("{name}.rhai"));
    if let Some((_, path)) = scripts.iter().find(|script| Some(&script.0) == kind.as_ref()) {
        return match tree.holds(path) {
            true => Ok(Import {
                name: wanted.clone(),
                file: tree.file(path, limits::SCRIPT_BYTES)?,
                plugin: None,
            }),
            false => Err(outside(written)),
        };
    }
    plugins.iter().find(|plugin| plugin.name == name).cloned().ok_or_else(|| {
        let known =
            scripts.iter().map(|script| script.0.as_str()).chain(plugins.iter().map(|plugin| &*plugin.name));
        let fix = match nearest(name, known) {
            Some(near) => format!("did you mean `{}`?", join(split(&written.text).0, near)),
            None => format!("make the file {}.rhai, or give its plugin with `--with`", tree.label(&wanted)),
        };
        Problem::script(format!("there is no `{}` to import", written.text)).fix(fix)
    })
}
