//! `popwing new`: a first file to change.

use crate::base::Outcome;
use crate::report::Reporter;
use crate::study::{self};

/// Write a short file that already works, to make your own
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing new bird drill\n  popwing new spawn-rule storm --game asteroids\n  popwing new game maze\n  popwing new pack my-birds"
)]
pub struct Args {
    /// A template of one of the games (bird, pig, asteroid, spawn-rule, level, ...), or game, pack or plugin
    what: String,
    /// What to call it
    name: String,
    /// The game, when several have this template
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    study::new::create(&args.what, &args.name, args.game.as_deref(), reporter)
}
