//! `popwing list`: the games, and each one's levels and kinds.

use super::WithArgs;
use crate::base::Outcome;
use crate::report::Reporter;
use crate::study::{self};

/// List the games and installed packs, or one game's levels and kinds
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  popwing list\n  popwing list birds --with drill.rhai")]
pub struct Args {
    /// Show only this game
    game: Option<String>,
    #[command(flatten)]
    with: WithArgs,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    study::list::print(args.game.as_deref(), &args.with.extras().read()?, reporter)
}
