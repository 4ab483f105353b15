//! The arguments that add scripts to a game.

use std::path::PathBuf;

use crate::content::Extras;

#[derive(clap::Args, Default)]
pub struct WithArgs {
    /// Also load this script or folder of scripts; it wins over a stock one of the same name
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
}

impl WithArgs {
    pub fn extras(&self) -> Extras {
        Extras { paths: self.with.clone() }
    }
}
