//! The arguments that add scripts to a game.

use std::path::PathBuf;

use crate::content::Extras;

#[derive(clap::Args, Default)]
pub struct WithArgs {
    /// Also load this script, pack (a folder or a zip) or plugin; it wins over a stock one of the same name
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// Load the native libraries in packs; they are not sandboxed, so only for packs that you trust
    #[arg(long)]
    allow_native: bool,
}

impl WithArgs {
    pub fn extras(&self) -> Extras {
        Extras { paths: self.with.clone(), allow_native: self.allow_native }
    }
}
