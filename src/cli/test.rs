//! `popwing test`: runs the `test_*` functions of scripts.

use std::path::PathBuf;

use super::WithArgs;
use crate::base::Outcome;
use crate::report::Reporter;
use crate::study::targets::Targets;
use crate::study::test;

/// Run the test_* functions in scripts
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  popwing test drill.rhai\n  popwing test my-birds --watch")]
pub struct Args {
    /// Scripts, or folders of them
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
    let targets = Targets { paths: args.paths, with: args.with.extras(), game: args.game };
    match args.watch {
        true => test::watch(&targets, args.json, reporter),
        false => test::report(&test::run(&targets)?, args.json, reporter),
    }
}
