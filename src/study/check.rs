//! Looks for mistakes in scripts and levels without playing them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::targets::{Target, Targets};
use crate::base::text::counted;
use crate::base::{Outcome, Problem, limits};
use crate::content::{self, Request};
use crate::picture::plain;
use crate::report::Reporter;
use crate::sim::{Contents, Program, Sim};

#[derive(Debug, Default)]
pub struct Findings {
    /// The names of the files that were checked.
    pub files: Vec<String>,
    pub problems: Vec<Problem>,
}

impl Findings {
    fn add(&mut self, file: String, problems: Outcome<Vec<Problem>>) {
        for problem in problems.unwrap_or_else(|problem| vec![problem]) {
            let is_named = problem.place.is_some() || problem.message.contains(&file);
            let problem = if is_named { problem } else { problem.note(format!("while checking {file}.")) };
            // A broken game or kind is met by every file that needs it.
            if !self
                .problems
                .iter()
                .any(|told| (&told.place, &told.message) == (&problem.place, &problem.message))
            {
                self.problems.push(problem);
            }
        }
        self.files.push(file);
    }
}

/// Checks every script and level under the paths. It fails only if a path cannot be read.
pub fn run(targets: &Targets) -> Outcome<Findings> {
    let (levels, paths): (Vec<PathBuf>, Vec<PathBuf>) =
        targets.paths.iter().cloned().partition(|path| is_level_name(path) && !path.is_dir());
    let scripts = Targets { paths, ..targets.clone() };
    let mut findings = Findings::default();
    for Target { source, program } in scripts.find()? {
        findings
            .add(source.file.name.clone(), program.and_then(|program| check_script(program, &source.kind)));
    }
    for level in levels {
        let level = content::locate(&level).unwrap_or(level);
        content::read_file(&level, limits::LEVEL_BYTES)?;
        findings
            .add(level.display().to_string(), load(&level, &scripts.paths, targets).and_then(check_level));
    }
    for folder in scripts.paths.iter().filter(|path| path.is_dir()) {
        check_levels_in(folder, None, targets, &mut findings);
    }
    Ok(findings)
}

fn check_script(program: Arc<Program>, kind: &str) -> Outcome<Vec<Problem>> {
    let mut sim = Sim::load(program, 0)?;
    let mistakes = sim.mistakes(sim.catalog().kind(kind)?);
    if mistakes.is_empty() {
        // This reads the game's commands, which a script can get wrong too.
        sim.set_up()?;
    }
    Ok(mistakes)
}

fn load(level: &Path, scripts: &[PathBuf], targets: &Targets) -> Outcome<Arc<Program>> {
    let mut with = targets.with.clone();
    with.paths.extend(scripts.iter().filter(|path| !path.is_dir() || has_scripts(path)).cloned());
    Request { level: level.display().to_string(), with, game: targets.game.clone() }.load()
}

fn check_level(program: Arc<Program>) -> Outcome<Vec<Problem>> {
    plain::report(&Sim::start(program, 0)?).map(|_| Vec::new())
}

fn has_scripts(folder: &Path) -> bool {
    content::names_in(folder)
        .iter()
        .any(|name| content::kind_of(name).is_some() || content::is_manifest(name))
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_level_name(path: &Path) -> bool {
    let name = lower_name(path);
    (name.ends_with(".toml") || name.ends_with(".txt")) && content::kind_of(&name).is_none()
}

/// A level is checked with the scripts of the nearest folder around it that has any.
fn check_levels_in(folder: &Path, scripts: Option<&Path>, targets: &Targets, findings: &mut Findings) {
    let scripts = if has_scripts(folder) { Some(folder) } else { scripts };
    let full = folder.canonicalize().unwrap_or_default();
    let is_for_levels = full.ancestors().take(2).any(|folder| lower_name(folder) == "levels");
    for path in content::names_in(folder)
        .iter()
        .filter(|name| !name.starts_with(['.', '~']))
        .map(|name| folder.join(name))
    {
        let name = lower_name(&path);
        if path.is_dir() {
            if !path.is_symlink()
                && !["target", "__macosx", content::templates::FOLDER].contains(&name.as_str())
            {
                check_levels_in(&path, scripts, targets, findings);
            }
        } else if path.is_file()
            && is_level_name(&path)
            && !["pack.toml", "readme.txt", "license.txt"].contains(&name.as_str())
        {
            let program = load(&path, scripts.map(Path::to_path_buf).as_slice(), targets);
            if is_for_levels || reads_as_a_level(&path, &program) {
                findings.add(path.display().to_string(), program.and_then(check_level));
            }
        }
    }
}

/// Tells a level from the notes and other TOML files that lie beside scripts.
fn reads_as_a_level(path: &Path, program: &Outcome<Arc<Program>>) -> bool {
    const SAMPLE: usize = 50;
    if let Ok(program) = program
        && let Contents::Lines(rows) = &program.level.contents
    {
        let words: Vec<String> =
            rows.iter().flat_map(|row| row.words()).take(SAMPLE).map(|word| word.1.to_lowercase()).collect();
        let kinds = words
            .iter()
            .filter(|word| *word == "." || program.sources.iter().any(|source| source.kind == **word));
        return kinds.count() * 2 >= words.len();
    }
    let has_level_key = |line: &str| {
        line.split_once('=')
            .is_some_and(|(key, _)| ["game", "rows", "kind"].contains(&key.trim().to_lowercase().as_str()))
    };
    content::read_file(path, limits::LEVEL_BYTES)
        .is_ok_and(|file| file.text.lines().take(SAMPLE).any(has_level_key))
}

pub fn report(findings: &Findings, as_json: bool, reporter: &mut Reporter) -> Outcome {
    let Findings { files, problems } = findings;
    if as_json {
        let problems: Vec<_> = problems.iter().map(Problem::to_json).collect();
        reporter.json(&json!({ "format": 1, "files": files, "problems": problems }));
    } else if !files.is_empty() {
        reporter.lines(problems.iter().map(|problem| format!("{problem}\n")));
        let found = if problems.is_empty() {
            "no mistakes found".to_string()
        } else {
            counted(problems.len(), "mistake")
        };
        reporter.line(format!("{} checked: {found}", counted(files.len(), "file")));
    }
    if !problems.is_empty() {
        reporter.fail(1);
    }
    match files.is_empty() {
        true => Err(Problem::script("there is nothing to check")
            .fix("name a `.rhai` script, a level, or a folder that holds some")),
        false => Ok(()),
    }
}
