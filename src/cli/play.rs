//! `popwing play`, and the menu.

use super::LevelArgs;
use crate::base::Outcome;
use crate::tools::report::Reporter;

/// Play a level
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
}

pub fn main(_: Args, _: &mut Reporter) -> Outcome {
    Ok(())
}

pub fn menu(_: &mut Reporter) -> Outcome {
    Ok(())
}
