//! `popwing test`: runs the `test_*` functions of scripts.

use std::path::PathBuf;

use super::WithArgs;
use super::run::Followed;
use crate::base::Outcome;
use crate::disk::{POLL_EVERY, Watcher};
use crate::report::{Reporter, print_tests};
use crate::study::step::{Scope, TRACE_LINES, Trace};
use crate::study::{Selection, test};
use crate::terminal;

/// Run the test_* functions in scripts
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  popwing test drill.rhai\n  popwing test my-birds --watch")]
pub struct Args {
    /// Scripts, folders of them, zips or saved pages
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    with: WithArgs,
    /// The game, when the scripts do not tell
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Run again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Step through the first test that fails; with =all, also through the game's lines
    #[arg(long, value_name = "FILES", num_args = 0..=1, require_equals = true, default_missing_value = "own")]
    #[arg(conflicts_with_all = ["json", "watch"])]
    step: Option<Followed>,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    if !args.watch {
        return run_once(&args, reporter);
    }
    let watched = [args.paths.clone(), args.with.unread().paths, vec!["scripts".into()]];
    let mut watcher = Watcher::new(watched.concat());
    loop {
        reporter.forget();
        if let Err(problem) = run_once(&args, reporter) {
            reporter.error(&problem);
        }
        reporter.aside("Waiting for a save. Ctrl-C stops.\n");
        while !watcher.has_changed() {
            std::thread::sleep(POLL_EVERY);
        }
    }
}

fn run_once(args: &Args, reporter: &mut Reporter) -> Outcome {
    let selection =
        Selection { paths: args.paths.clone(), given: args.with.read()?, game: args.game.clone() };
    let (results, warnings) = test::run(&selection)?;
    print_tests(&results, &warnings, args.json, reporter)?;
    args.step.map_or(Ok(()), |followed| step_through_failure(&selection, followed.into(), reporter))
}

fn step_through_failure(selection: &Selection, scope: Scope, reporter: &mut Reporter) -> Outcome {
    for selected in selection.find()? {
        let failed = test::run_selected(&selected, &mut Vec::new())
            .into_iter()
            .find(|result| result.failure.is_some() && !result.name.is_empty());
        let Some((failed, program)) = failed.zip(selected.program.ok()) else { continue };
        let mut trace = Trace::of_test(&program, &selected.source.kind, &failed.name, scope)?;
        if terminal::is_interactive() {
            return terminal::step_through(trace, reporter);
        }
        reporter.lines([String::new()].into_iter().chain(trace.lines(TRACE_LINES)).chain(trace.note()));
        return Ok(());
    }
    reporter.aside("No test ran and failed, so there is none to step through.");
    Ok(())
}
