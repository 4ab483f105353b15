//! The arguments that add scripts to a game.

use std::path::PathBuf;

use crate::base::Outcome;
use crate::content::Given;
use crate::disk;

#[derive(clap::Args, Default)]
pub struct WithArgs {
    /// Also load this script, pack (a folder, a zip or a saved page) or plugin; it wins over a stock one of the same name
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// Load the native libraries in packs; they are not sandboxed, so only for packs that you trust
    #[arg(long)]
    allow_native: bool,
}

impl WithArgs {
    pub fn read(&self) -> Outcome<Given> {
        self.unread().with(&self.with)
    }

    /// The paths and the permission, with nothing read or loaded yet.
    pub fn unread(&self) -> Given {
        let mut given = Given { paths: self.with.clone(), ..disk::given() };
        given.native.allowed = self.allow_native;
        given
    }
}
