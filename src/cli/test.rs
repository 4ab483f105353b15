//! `popwing test`: runs the `test_*` functions of scripts.

use std::path::PathBuf;

use super::WithArgs;
use crate::base::Outcome;
use crate::disk::{POLL_EVERY, Watcher};
use crate::report::{Reporter, print_tests};
use crate::study::{Selection, test};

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
    print_tests(&test::run(&selection)?, args.json, reporter)
}
