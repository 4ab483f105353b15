//! Commands that pack and install scripts.

use std::path::PathBuf;

use crate::base::Outcome;
use crate::report::Reporter;
use crate::study::packs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check and test a folder of scripts and levels, and write it as a zip to share
    #[command(after_help = "Examples:\n  popwing pack my-birds\n  popwing pack my-birds -o handin.zip")]
    Pack {
        /// The pack's folder
        folder: PathBuf,
        /// The zip to write; the default is the pack's name with .zip
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Load the pack's native libraries, which are not sandboxed, in order to test it
        #[arg(long)]
        allow_native: bool,
    },
    /// Install packs, so that their kinds and levels are there in every folder
    #[command(
        after_help = "Examples:\n  popwing install my-birds.zip\n  popwing install class/*.zip\n  popwing install https://example.org/my-birds.git#v1.0"
    )]
    Install {
        /// Zips, folders or git URLs; a URL may end in #BRANCH or #TAG
        #[arg(required = true, value_name = "SOURCE")]
        sources: Vec<PathBuf>,
    },
    /// Remove installed packs
    #[command(after_help = "Example:\n  popwing uninstall my-birds")]
    Uninstall {
        /// Names, as `popwing list` shows them
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
}

pub fn main(command: Command, reporter: &mut Reporter) -> Outcome {
    match command {
        Command::Pack { folder, output, allow_native } => {
            packs::pack(&folder, output, allow_native, reporter)
        }
        Command::Install { sources } => packs::install(&sources, reporter),
        Command::Uninstall { names } => packs::uninstall(&names, reporter),
    }
}
