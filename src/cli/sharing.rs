//! Commands that pack and install scripts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::text::counted;
use crate::base::{Outcome, Problem};
use crate::content::{self, Given, Pack};
use crate::disk;
use crate::report::{Reporter, print_tests};
use crate::sim::Sim;
use crate::study::{Selection, check, test};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check and test a folder of scripts and levels, and write it as a zip to share
    #[command(after_help = "Examples:\n  popwing pack my-birds\n  popwing pack my-birds -o handin.zip")]
    Pack {
        /// The pack's folder
        folder: PathBuf,
        /// The zip to write; the default is the pack's name with .zip
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Load the pack's native libraries, which are not sandboxed, in order to test it
        #[arg(long)]
        allow_native: bool,
    },
    /// Install packs, so that their kinds and levels are there in every folder
    #[command(
        after_help = "Examples:\n  popwing install my-birds.zip\n  popwing install class/*.zip\n  popwing install https://example.org/my-birds.git#v1.0"
    )]
    Install {
        /// Zips, saved pages, folders or git URLs; a URL may end in #BRANCH or #TAG
        #[arg(required = true, value_name = "SOURCE")]
        sources: Vec<PathBuf>,
    },
    /// Remove installed packs
    #[command(after_help = "Example:\n  popwing uninstall my-birds")]
    Uninstall {
        /// Names, as `popwing list` shows them
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
}

pub fn main(command: Command, reporter: &mut Reporter) -> Outcome {
    match command {
        Command::Pack { folder, output, allow_native } => pack(&folder, output, allow_native, reporter),
        Command::Install { sources } => install(&sources, reporter),
        Command::Uninstall { names } => uninstall(&names, reporter),
    }
}

fn pack(folder: &Path, output: Option<PathBuf>, allow_native: bool, reporter: &mut Reporter) -> Outcome {
    let folder = disk::locate(folder).filter(|path| path.is_dir()).ok_or_else(|| {
        Problem::input(format!("there is no folder `{}`", folder.display()))
            .fix("a pack is a folder of scripts, and `popwing new pack NAME` starts one")
    })?;
    let pack = Pack::open(&disk::storage(), &folder)?;
    pack.check_not_empty()?;
    let files = pack.contents()?;
    let output = output.unwrap_or_else(|| format!("{}.zip", pack.name).into());
    if !content::is_zip(&output.to_string_lossy()) {
        return Err(Problem::input(format!("`{}` does not end in `.zip`", output.display()))
            .fix(format!("write `-o {}.zip`", pack.name)));
    }
    disk::check_output(&output, "a zip", &[".zip"], &[], &[])?;
    let mut given = disk::given();
    given.native.allowed = allow_native;
    let proven = given.with(&[folder]).and_then(|given| prove(&pack, &given, reporter));
    let tests = proven.map_err(|problem| problem.note("Nothing was written."))?;
    disk::write(&output, content::zip_of(&pack.name, &files))?;
    let (files, tests) = (counted(files.len(), "file"), counted(tests, "test"));
    reporter.line(format!("Wrote {}: {}, {files}, {tests} passed", output.display(), pack.title()));
    Ok(())
}

/// Checks the scripts, starts each level and runs the tests. Returns how many tests there are.
fn prove(pack: &Pack, given: &Given, reporter: &mut Reporter) -> Outcome<usize> {
    pack.check_installable(given)?;
    let selection = Selection::whole(given);
    let mut problems = check::run(&selection)?.problems;
    if problems.is_empty() {
        let start =
            |path: &String| pack.level_program(path, None, given).and_then(|program| Sim::start(program, 0));
        problems.extend(pack.level_files().iter().filter_map(|path| start(path).err()));
    }
    if !problems.is_empty() {
        problems.iter().for_each(|problem| reporter.error(problem));
        return Err(Problem::script(format!("`{}` has {}", pack.name, counted(problems.len(), "mistake"))));
    }
    let (results, warnings) = test::run(&selection)?;
    match test::failures(&results) {
        0 => Ok(results.len()),
        failed => {
            print_tests(&results, &warnings, false, reporter)?;
            Err(Problem::script(format!("`{}` fails {}", pack.name, counted(failed, "test"))))
        }
    }
}

/// Installs each pack that can be, and reports each that cannot.
fn install(sources: &[PathBuf], reporter: &mut Reporter) -> Outcome {
    let (mut packs, mut clones) = (Vec::new(), Vec::new());
    for source in sources {
        match disk::fetch(source, &mut clones).and_then(|pack| pack.check_not_empty().map(|()| pack)) {
            Ok(pack) => packs.push(Arc::new(pack)),
            Err(problem) => reporter.error(&problem),
        }
    }
    let (given, mut done) = (disk::given(), Vec::new());
    for pack in content::installing_order(&packs, &given) {
        let before = disk::installed();
        match pack.and_then(|pack| Ok((disk::install(&pack, &given)?, pack))) {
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
    let given = disk::given();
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

/// Removes packs, each before those that it requires.
fn uninstall(names: &[String], reporter: &mut Reporter) -> Outcome {
    let mut waiting: Vec<&String> = names.iter().collect();
    loop {
        let (before, mut problems) = (waiting.len(), Vec::new());
        waiting.retain(|name| {
            let outcome = disk::uninstall(name).map(|title| reporter.line(format!("Removed {title}")));
            outcome.map_err(|problem| problems.push(problem)).is_err()
        });
        if waiting.len() == before {
            problems.iter().for_each(|problem| reporter.error(problem));
            return Ok(());
        }
    }
}
