//! `popwing play`: live play, on a screen or a line at a time.

use std::path::PathBuf;

use super::WithArgs;
use crate::base::Outcome;
use crate::content::Request;
use crate::report::Reporter;
use crate::terminal::{self, Opened};

/// Play a level. Saved scripts take effect at once
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing play birds\n  popwing play asteroids/survival\n  popwing play pigs.txt --with drill.rhai\n  popwing play --resume"
)]
pub struct Args {
    /// A level file, a built-in level such as birds/classic, or a game
    #[arg(required_unless_present = "resume")]
    level: Option<String>,
    #[command(flatten)]
    with: WithArgs,
    /// The game, when the level does not tell
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// The seed for random numbers; without it, one is picked and shown
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Read commands a line at a time, and print the board as text
    #[arg(long)]
    plain: bool,
    /// Also save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Continue the latest run
    #[arg(long, conflicts_with_all = ["level", "game", "seed"])]
    resume: bool,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let record = args.record.as_deref();
    let opened = match args.level {
        Some(level) => {
            Opened::start(Request { level, given: args.with.read()?, game: args.game }, args.seed, record)?
        }
        None => Opened::resume(args.with.unread(), record)?,
    };
    match args.plain || !terminal::is_interactive() {
        true => terminal::plain::play(opened, reporter),
        false => terminal::play(opened, reporter),
    }
}
