//! Commands that look for mistakes in scripts.

use std::path::PathBuf;

use super::WithArgs;
use crate::base::Outcome;
use crate::report::Reporter;
use crate::study::check;
use crate::study::targets::Targets;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(CheckArgs),
}

/// Find mistakes in scripts and levels without playing
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  popwing check drill.rhai\n  popwing check my-birds pigs.txt --json")]
pub struct CheckArgs {
    /// Scripts, levels, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    with: WithArgs,
    /// The game, when the files do not tell
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Print the mistakes as JSON
    #[arg(long)]
    json: bool,
}

pub fn main(command: Command, reporter: &mut Reporter) -> Outcome {
    match command {
        Command::Check(args) => {
            let targets = Targets { paths: args.paths, with: args.with.extras(), game: args.game };
            check::report(&check::run(&targets)?, args.json, reporter)
        }
    }
}
