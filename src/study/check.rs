//! Looks for mistakes in scripts and levels without playing them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::{Selected, Selection};
use crate::base::text::nearest;
use crate::base::{File, Outcome, Problem, limits};
use crate::content::{self, Given, Request};
use crate::picture::plain;
use crate::script::Source;
use crate::sim::{Contents, Program, Sim, UNDRAWN};

#[derive(Debug, Default)]
pub struct Findings {
    /// The names of the files that were checked.
    pub files: Vec<String>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl Findings {
    pub fn to_json(&self) -> serde_json::Value {
        let problems: Vec<_> = self.problems.iter().map(Problem::to_json).collect();
        let warnings: Vec<_> = self.warnings.iter().map(Problem::to_json).collect();
        json!({ "format": 1, "files": self.files, "problems": problems, "warnings": warnings })
    }

    fn add(&mut self, file: String, problems: Outcome<Vec<Problem>>) {
        for problem in problems.unwrap_or_else(|problem| vec![problem]) {
            let is_named = problem.place.is_some() || problem.message.contains(&file);
            let problem = if is_named { problem } else { problem.note(format!("while checking {file}.")) };
            // A broken game or kind is met by every file that needs it.
            let list = if problem.warning.is_some() { &mut self.warnings } else { &mut self.problems };
            if !list.iter().any(|told| (&told.place, &told.message) == (&problem.place, &problem.message)) {
                list.push(problem);
            }
        }
        self.files.push(file);
    }
}

/// Checks every script and level under the paths. It fails only if a path cannot be read.
pub fn run(selection: &Selection) -> Outcome<Findings> {
    let storage = &selection.given.storage;
    let (levels, paths): (Vec<PathBuf>, Vec<PathBuf>) =
        selection.paths.iter().cloned().partition(|path| is_level_name(path) && !storage.is_folder(path));
    let scripts = Selection { paths, ..selection.clone() };
    let mut findings = Findings::default();
    for Selected { source, program, .. } in scripts.find()? {
        findings.add(
            source.file.name.clone(),
            program.and_then(|program| check_script(&mut Sim::load(program, 0)?, &source)),
        );
    }
    for level in levels {
        let level = storage.locate(&level).unwrap_or(level);
        storage.read_file(&level, limits::LEVEL_BYTES)?;
        findings
            .add(level.display().to_string(), load(&level, &scripts.paths, selection).and_then(check_level));
    }
    for path in &scripts.paths {
        if storage.is_folder(path) {
            check_levels_in(path, None, selection, &mut findings);
        } else if content::is_packed(&content::file_name(path)) {
            check_packed_levels(path, selection, &mut findings)?;
        }
    }
    Ok(findings)
}

/// A script's mistakes, and then its warnings.
pub(super) fn check_script(sim: &mut Sim, source: &Source) -> Outcome<Vec<Problem>> {
    let mut problems = sim.mistakes(&source.kind)?;
    if let Some(mut misfit) = super::misfit::misfit(sim, &source.kind) {
        misfit.warning = problems.is_empty().then_some("uncalled");
        return Ok(vec![misfit]);
    } else if problems.is_empty() {
        // This reads the game's commands, which a script can get wrong too.
        problems.extend(sim.set_up().err());
        // Drawing meets any art that is named and missing.
        sim.scene();
        problems.extend(sim.catalog().lookup(&source.kind).and_then(|kind| sim.taken_name(kind)));
    }
    let line =
        |problem: &Problem| problem.place.as_ref().map(|place| (place.file.name.clone(), place.line()));
    let wrong: Vec<_> = problems.iter().map(line).collect();
    let warnings = sim.warnings_for(source).into_iter().chain(sim.take_warnings());
    problems.extend(warnings.filter(|warning| !wrong.contains(&line(warning))));
    Ok(problems)
}

pub(super) fn load(level: &Path, scripts: &[PathBuf], selection: &Selection) -> Outcome<Arc<Program>> {
    let Selection { given, game, .. } = selection;
    let scripts = scripts.iter().filter(|path| !given.storage.is_folder(path) || has_scripts(path, given));
    let given = given.with(&given.paths.iter().chain(scripts).cloned().collect::<Vec<_>>())?;
    Request { level: level.display().to_string(), given, game: game.clone() }.load()
}

pub(super) fn check_level(program: Arc<Program>) -> Outcome<Vec<Problem>> {
    let sim = Sim::start(program, 0)?;
    plain::report(&sim).map(|_| sim.take_warnings())
}

pub(super) fn has_scripts(folder: &Path, given: &Given) -> bool {
    given
        .storage
        .names_in(folder)
        .iter()
        .any(|name| content::kind_of(name).is_some() || content::is_manifest(name))
}

fn lower_name(path: &Path) -> String {
    content::file_name(path).to_lowercase()
}

fn is_level_name(path: &Path) -> bool {
    let name = lower_name(path);
    (name.ends_with(".toml") || name.ends_with(".txt")) && content::kind_of(&name).is_none()
}

/// A level is checked with the scripts of the nearest folder around it that has any.
fn check_levels_in(folder: &Path, scripts: Option<&Path>, selection: &Selection, findings: &mut Findings) {
    let storage = &selection.given.storage;
    let scripts = if has_scripts(folder, &selection.given) { Some(folder) } else { scripts };
    let full = storage.real_path(folder).unwrap_or_default();
    let is_for_levels = full.ancestors().take(2).any(|folder| lower_name(folder) == "levels");
    let names = storage.names_in(folder);
    find_stray_art(&names, &|name| folder.join(name).display().to_string(), findings);
    for name in names.iter().filter(|name| !content::is_junk(name)) {
        let path = folder.join(name);
        if storage.is_folder(&path) {
            if !storage.is_link(&path) && !name.eq_ignore_ascii_case(content::TEMPLATES) {
                check_levels_in(&path, scripts, selection, findings);
            }
        } else if storage.is_file(&path) && content::level_name(name).is_some() {
            let program = load(&path, scripts.map(Path::to_path_buf).as_slice(), selection);
            if is_for_levels || reads_as_a_level(&program, &|| storage.read_file(&path, limits::LEVEL_BYTES))
            {
                findings.add(path.display().to_string(), program.and_then(check_level));
            }
        }
    }
}

/// Warns of each art file in a folder that has no script of its name.
fn find_stray_art(names: &[String], label: &dyn Fn(&str) -> String, findings: &mut Findings) {
    let kinds: BTreeSet<String> = names.iter().filter_map(|name| content::kind_of(name)).collect();
    for name in names {
        let Some(kind) = content::art_kind(name).filter(|kind| !kinds.contains(kind)) else { continue };
        let fix = match nearest(&kind, kinds.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}.art`?"),
            None => format!("put it beside `{kind}.rhai`"),
        };
        let stray = Problem::warn(UNDRAWN, format!("nothing draws `{}`", label(name))).fix(fix);
        findings.add(label(name), Ok(vec![stray]));
    }
}

/// The levels in a zip or a page.
fn check_packed_levels(path: &Path, selection: &Selection, findings: &mut Findings) -> Outcome {
    let given = selection.given.with(&[&[path.to_path_buf()], &selection.given.paths[..]].concat())?;
    let Some(pack) = given.packs.first() else { return Ok(()) };
    let names: Vec<String> = pack.contents()?.into_keys().filter(|path| !path.contains('/')).collect();
    find_stray_art(&names, &|name| pack.label(name), findings);
    for level in pack.level_files().into_iter().chain(pack.loose_level_files()) {
        let program = pack.level_program(&level, selection.game.as_deref(), &given);
        if level.contains('/') || reads_as_a_level(&program, &|| pack.level_text(&level)) {
            findings.add(pack.label(&level), program.and_then(check_level));
        }
    }
    Ok(())
}

/// Tells a level from the notes and other TOML files that lie beside scripts.
pub(super) fn reads_as_a_level(
    program: &Outcome<Arc<Program>>,
    text: &dyn Fn() -> Outcome<Arc<File>>,
) -> bool {
    const SAMPLE: usize = 50;
    if let Ok(program) = program
        && let Contents::Lines(rows) = &program.level.contents
    {
        let words: Vec<String> =
            rows.iter().flat_map(|row| row.words()).take(SAMPLE).map(|word| word.1.to_lowercase()).collect();
        let kinds = words
            .iter()
            .filter(|word| *word == "." || program.sources.iter().any(|source| source.kind == **word));
        // A level that is drawn with a `LEGEND` has no words to go by.
        return (!words.is_empty() && kinds.count() * 2 >= words.len())
            || Sim::start(program.clone(), 0).is_ok();
    }
    let has_level_key = |line: &str| {
        line.split_once('=')
            .is_some_and(|(key, _)| ["game", "rows", "kind"].contains(&key.trim().to_lowercase().as_str()))
    };
    text().is_ok_and(|file| file.text.lines().take(SAMPLE).any(has_level_key))
}
