//! Reads a reference with its game and its faulty scripts, and checks that it passes its own tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Commission;
use crate::base::limits::SCRIPT_BYTES;
use crate::base::{Outcome, Problem};
use crate::content::{self, Given};
use crate::disk;
use crate::grade::assignment::{Assignment, Bundle, CATCHES, Kept, Texts, WRONG};
use crate::grade::class::files::file_name;
use crate::report::Reporter;
use crate::script::{self, GAME, Source, TEST_FILE, import_name};
use crate::sim::Level;
use crate::study::test;

pub fn is_word(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
}

pub fn gather(commission: &Commission, reporter: &mut Reporter) -> Outcome<(Given, Assignment)> {
    let path = &commission.reference;
    let given = disk::given().with_scripts(&[std::slice::from_ref(path), &commission.with].concat())?;
    let (name, sources) = if path.is_dir() { project(path, &given)? } else { one_script(path, &given)? };
    let mut reference = Texts::new();
    for source in &sources {
        script::outline(source)?;
        reference.insert(source.kind.clone(), Kept::new(source)?.text);
        reference.extend(
            source
                .imports
                .iter()
                .map(|import| (import_name(&source.kind, &import.name), import.file.text.clone())),
        );
    }
    let program = match content::blank_program(&given, commission.game.as_deref()) {
        // Plain functions run in any game.
        Err(problem) if commission.game.is_none() && problem.message.starts_with("nothing in") => {
            content::blank_program(&given, content::games(&given).first().map(String::as_str))?
        }
        program => program?,
    };
    let is_ours = |source: &&Source| {
        reference.contains_key(&source.kind) || sources.iter().any(|own| own.file == source.file)
    };
    let others: Vec<&Source> = program.sources.iter().filter(|source| !is_ours(source)).collect();
    let imports_ours = |source: &&&Source| {
        source.imports.iter().any(|import| reference.values().any(|text| *text == import.file.text))
    };
    if let Some(source) = others.iter().find(imports_ours).filter(|_| !path.is_dir()) {
        return Err(Problem::input(format!(
            "`{}` imports the reference, so it would run your answer for every student",
            source.file.name
        ))
        .fix("put both in a folder, start that file with `// GIVEN FILE`, and assign the folder"));
    }
    let scripts = others.into_iter().map(Kept::new).collect::<Outcome<_>>()?;
    let project = if path.is_dir() { reference.keys().cloned().collect() } else { Vec::new() };
    let mut bundle = Bundle::new(program.game.clone(), name, project, scripts);
    if let Some(readme) = disk::locate(&path.join("README.md")).filter(|_| path.is_dir()) {
        bundle.task = disk::read_file(&readme, SCRIPT_BYTES)?.text.trim().to_string();
    }
    check_tests(&bundle, &reference, reporter)?;
    let mut assignment = Assignment { bundle, reference, wrong: BTreeMap::new(), sheet: Default::default() };
    let mut paths = commission.wrong.clone();
    if path.is_dir() {
        paths.extend(
            scripts_in(&path.join(WRONG))
                .into_iter()
                .filter(|own| !commission.wrong.iter().any(|named| disk::is_same_file(named, own))),
        );
    }
    paths.iter().try_for_each(|path| add_faulty(&mut assignment, path))?;
    Ok((given, assignment))
}

fn one_script(path: &Path, given: &Given) -> Outcome<(String, Vec<Source>)> {
    let name = path.display();
    let is_ours = |source: &&Source| Some(&source.kind) == content::kind_of(&file_name(path)).as_ref();
    let reference =
        given.sources.first().filter(is_ours).filter(|source| is_word(&source.kind) && source.kind != GAME);
    let reference = reference.ok_or_else(|| {
        Problem::input(format!("`{name}` cannot be a reference"))
            .fix("give a folder, or one script other than game.rhai, named with letters, digits, `_` and `-` as students' files will be")
    })?;
    if !reference.imports.is_empty() {
        return Err(Problem::input(format!("`{name}` imports another file"))
            .fix("put them in a folder, and assign that as a project"));
    }
    Ok((reference.kind.clone(), vec![reference.clone()]))
}

fn project(path: &Path, given: &Given) -> Outcome<(String, Vec<Source>)> {
    let has_scripts = !scripts_in(path).is_empty();
    let pack = given.packs.first().filter(|_| has_scripts).ok_or_else(|| {
        Problem::input(format!("`{}` is neither a project nor an assignment", path.display()))
            .fix("a project has its `.rhai` files at the top of its folder")
    })?;
    let kinds = given.sources.iter().filter(|source| source.pack.as_ref() == Some(&pack.name));
    let sources: Vec<Source> = kinds.cloned().chain(pack.side_sources(&given.native)).collect();
    match sources.iter().find(|source| source.kind != TEST_FILE && !source.kind.split('/').all(is_word)) {
        Some(odd) => Err(Problem::input(format!("`{}` cannot be part of a project", odd.file.name))
            .fix("name it with letters, digits, `_` and `-`, as students' files will be")),
        None => Ok((pack.name.clone(), sources)),
    }
}

fn scripts_in(folder: &Path) -> Vec<PathBuf> {
    disk::names_in(folder)
        .iter()
        .filter(|name| content::kind_of(name).is_some())
        .map(|name| folder.join(name))
        .collect()
}

fn check_tests(bundle: &Bundle, reference: &Texts, reporter: &mut Reporter) -> Outcome {
    let mut failed = 0;
    for name in reference.keys() {
        let program = bundle.start(reference, name, Level::blank())?.program().clone();
        for result in test::run_kind(program, name)? {
            if let Some(failure) = result.failure {
                reporter.aside(&format!("FAIL {}\n{}\n", result.name, failure.lines().join("\n")));
                failed += 1;
            }
        }
    }
    match failed {
        0 => Ok(()),
        _ => Err(Problem::script(format!("the reference fails {failed} of its own tests"))
            .fix("nothing was written")),
    }
}

fn add_faulty(assignment: &mut Assignment, path: &Path) -> Outcome {
    let (stem, file) = (content::kind_of(&file_name(path)), disk::read_file(path, SCRIPT_BYTES)?);
    let refused =
        |fix: &str| Problem::input(format!("`{}` cannot be a faulty script", path.display())).fix(fix);
    let stem = stem.filter(|stem| is_word(stem));
    let stem =
        stem.ok_or_else(|| refused("name it with letters, digits, `_` and `-`, and end it in `.rhai`"))?;
    let line = format!("{CATCHES}{stem}");
    let kind = assignment.replaced_by(&line).ok_or_else(|| {
        refused("start its name with that of the script which it stands in for, such as `NAME_1.rhai`")
    })?;
    let mut texts = assignment.reference.clone();
    texts.insert(kind.clone(), file.text.clone());
    let loaded = assignment.bundle.start(&texts, kind, Level::blank());
    loaded.map_err(|problem| problem.note(format!("in the faulty script `{}`.", path.display())))?;
    let mut names = std::iter::once(line.clone()).chain((2..).map(|times| format!("{line}_{times}")));
    let name = names.find(|name| !assignment.wrong.contains_key(name)).unwrap_or_default();
    assignment.wrong.insert(name, file.text.clone());
    Ok(())
}
