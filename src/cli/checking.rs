//! Commands that look for mistakes in scripts.

use std::path::PathBuf;

use super::WithArgs;
use crate::base::Outcome;
use crate::report::{Reporter, print_findings};
use crate::study::{Selection, check};

#[derive(clap::Subcommand)]
pub enum Command {
    Check(CheckArgs),
}

/// Find mistakes in scripts and levels without playing
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  popwing check drill.rhai\n  popwing check my-birds pigs.txt --json")]
pub struct CheckArgs {
    /// Scripts, levels, folders of them, zips or saved pages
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
            let selection = Selection { paths: args.paths, given: args.with.read()?, game: args.game };
            print_findings(&check::run(&selection)?, args.json, reporter)
        }
    }
}
