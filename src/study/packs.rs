//! Makes, installs and removes packs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

use super::targets::Targets;
use super::{check, test};
use crate::base::text::counted;
use crate::base::{Outcome, Problem};
use crate::content::{self, Extras, Given, Pack};
use crate::report::Reporter;
use crate::sim::Sim;

pub fn pack(folder: &Path, output: Option<PathBuf>, allow_native: bool, reporter: &mut Reporter) -> Outcome {
    let folder = content::locate(folder).filter(|path| path.is_dir()).ok_or_else(|| {
        Problem::input(format!("there is no folder `{}`", folder.display()))
            .fix("a pack is a folder of scripts, and `popwing new pack NAME` starts one")
    })?;
    let pack = Pack::open(&folder)?;
    pack.check_not_empty()?;
    let files = pack.contents()?;
    let output = output.unwrap_or_else(|| format!("{}.zip", pack.name).into());
    if !content::is_zip(&output.to_string_lossy()) {
        return Err(Problem::input(format!("`{}` does not end in `.zip`", output.display()))
            .fix(format!("write `-o {}.zip`", pack.name)));
    }
    let targets =
        Targets { paths: vec![folder], with: Extras { paths: Vec::new(), allow_native }, game: None };
    let tests = prove(&pack, &targets, reporter).map_err(|problem| problem.note("Nothing was written."))?;
    pack.save(&files, &output)?;
    let (files, tests) = (counted(files.len(), "file"), counted(tests, "test"));
    reporter.line(format!("Wrote {}: {}, {files}, {tests} passed", output.display(), pack.title()));
    Ok(())
}

/// Checks the scripts, starts each level and runs the tests. Returns how many tests there are.
fn prove(pack: &Pack, targets: &Targets, reporter: &mut Reporter) -> Outcome<usize> {
    let given = Extras { paths: targets.paths.clone(), ..targets.with.clone() }.read()?;
    pack.check_installable()?;
    let mut problems = check::run(targets)?.problems;
    if problems.is_empty() {
        let start = |program: Outcome<_>| program.and_then(|program| Sim::start(program, 0)).err();
        problems.extend(pack.level_programs(&given).into_iter().filter_map(start));
    }
    if !problems.is_empty() {
        problems.iter().for_each(|problem| reporter.error(problem));
        return Err(Problem::script(format!("`{}` has {}", pack.name, counted(problems.len(), "mistake"))));
    }
    let results = test::run(targets)?;
    match results.iter().filter(|result| result.failure.is_some()).count() {
        0 => Ok(results.len()),
        failed => {
            test::report(&results, false, reporter)?;
            Err(Problem::script(format!("`{}` fails {}", pack.name, counted(failed, "test"))))
        }
    }
}

/// Installs each pack that can be, and reports each that cannot.
pub fn install(sources: &[PathBuf], reporter: &mut Reporter) -> Outcome {
    let (mut packs, mut clones) = (Vec::new(), Vec::new());
    for source in sources {
        match fetch(source, &mut clones).and_then(|pack| pack.check_not_empty().map(|()| pack)) {
            Ok(pack) => packs.push(Arc::new(pack)),
            Err(problem) => reporter.error(&problem),
        }
    }
    let mut done = Vec::new();
    for pack in content::installing_order(&packs) {
        let before = content::installed();
        match pack.and_then(|pack| Ok((content::install(&pack)?, pack))) {
            Ok((games, pack)) => {
                let replaced = before.named(&pack.name).map(|old| format!(", in place of {}", old.title()));
                reporter.line(format!("Installed {}{}", pack.title(), replaced.unwrap_or_default()));
                done.push((pack, games));
            }
            Err(problem) => reporter.error(&problem),
        }
    }
    let games: std::collections::BTreeSet<&String> = done.iter().flat_map(|done| &done.1).collect();
    for game in games {
        let packs: Vec<&Pack> =
            done.iter().filter(|done| done.1.contains(game)).map(|done| &*done.0).collect();
        if let Err(problem) = describe(game, &packs, reporter) {
            reporter.warning(&problem);
        }
    }
    Ok(())
}

/// Tells what new packs bring to a game, under the names that it now goes by.
fn describe(game: &str, packs: &[&Pack], reporter: &mut Reporter) -> Outcome {
    let given = Given::default();
    let sim = Sim::load(content::offered_program(&given, game)?, 0)?;
    let (catalog, levels) = (sim.catalog(), content::levels_of(game, &given));
    for pack in packs {
        let is_its = |name: Option<&str>| name == Some(&pack.name);
        let sources = catalog.scripts.iter().skip(1).map(|script| &script.source);
        let kinds: Vec<&str> =
            sources.filter(|source| is_its(source.pack.as_deref())).map(|source| &*source.kind).collect();
        let levels: Vec<String> =
            levels.iter().filter(|level| is_its(level.pack())).map(|level| level.full_name()).collect();
        if !kinds.is_empty() {
            reporter.line(format!("{} adds to {game}: {}", pack.name, kinds.join(", ")));
        }
        if !levels.is_empty() {
            reporter.line(format!("{} adds levels: {}", pack.name, levels.join(", ")));
        }
        let broken = catalog.set_aside.iter().filter(|aside| is_its(aside.source.pack.as_deref()));
        broken.for_each(|aside| reporter.warning(&aside.problem));
    }
    Ok(())
}

/// Opens a zip or a folder, or a clone that lasts as long as `clones`.
fn fetch(source: &Path, clones: &mut Vec<TempDir>) -> Outcome<Pack> {
    let text = source.to_string_lossy();
    let is_bare = |path: &PathBuf| path.join("HEAD").is_file() && path.join("objects").is_dir();
    if let Some(path) = content::locate(source).filter(|path| !is_bare(path)) {
        if !path.is_dir()
            && content::kind_of(&path.file_name().unwrap_or_default().to_string_lossy()).is_some()
        {
            return Err(Problem::input(format!("`{text}` is one script, not a pack"))
                .fix("put it in a folder, and install the folder"));
        }
        return Pack::open(&path);
    }
    let (url, branch) = text.rsplit_once('#').map_or((&*text, None), |(url, branch)| (url, Some(branch)));
    let is_ssh = url.split_once(':').is_some_and(|(user, _)| user.contains('@') && !user.contains('/'));
    if !(url.contains("://") || is_ssh || is_bare(&url.into()) || Path::new(url).join(".git").exists()) {
        return Err(content::not_found(source));
    } else if content::is_zip(url) {
        return Err(Problem::input("a URL has to be a git repository's, and this one is a zip's")
            .fix("download the file, and install that"));
    }
    let failed = |why: String| Problem::input(format!("cannot fetch `{url}`: {why}"));
    let clone =
        TempDir::new().map_err(|error| failed(format!("there is no temporary folder: {}", error.kind())))?;
    let name = url.trim_end_matches(['/', '\\']).rsplit(['/', '\\', ':']).next().unwrap_or("");
    let name = content::pack_name(name.strip_suffix(".git").unwrap_or(name));
    let folder = clone.path().join(&name);
    let output = Command::new("git")
        .args([
            "-c",
            "protocol.ext.allow=never",
            "-c",
            "core.autocrlf=false",
            "clone",
            "--quiet",
            "--depth=1",
        ])
        .args(branch.map(|branch| format!("--branch={branch}")))
        .args(["--", url])
        .arg(&folder)
        .stdin(Stdio::null())
        .output()
        .map_err(|error| {
            failed(format!("git did not start: {}", error.kind()))
                .fix("install git, or download the pack as a zip")
        })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let why = said.lines().find_map(|line| line.strip_prefix("fatal: ")).unwrap_or(said.trim());
        return Err(failed(why.to_string()).fix("check the address, and that you can `git clone` it"));
    }
    clones.push(clone);
    Pack::open(&folder)
}

/// Removes packs, each before those that it requires.
pub fn uninstall(names: &[String], reporter: &mut Reporter) -> Outcome {
    let mut waiting: Vec<&String> = names.iter().collect();
    loop {
        let (before, mut problems) = (waiting.len(), Vec::new());
        waiting.retain(|name| {
            let outcome = content::uninstall(name).map(|title| reporter.line(format!("Removed {title}")));
            outcome.map_err(|problem| problems.push(problem)).is_err()
        });
        if waiting.len() == before {
            problems.iter().for_each(|problem| reporter.error(problem));
            return Ok(());
        }
    }
}
