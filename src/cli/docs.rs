//! `popwing docs`: the script reference, offline.

use std::path::PathBuf;

use super::WithArgs;
use crate::base::Outcome;
use crate::report::Reporter;
use crate::study::docs::Reference;

/// Show the script reference, or one entry of it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing docs birds\n  popwing docs neighbors\n  popwing docs --definitions .rhai-definitions"
)]
pub struct Args {
    /// A game, function, hook, role or setting
    name: Option<String>,
    #[command(flatten)]
    with: WithArgs,
    /// Write .d.rhai files for an editor into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "name")]
    definitions: Option<PathBuf>,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let reference = Reference::gather(&args.with.extras().read()?, reporter);
    match (args.definitions, args.name) {
        (Some(folder), _) => reporter.lines(
            reference.write_definitions(&folder)?.iter().map(|path| format!("Wrote {}", path.display())),
        ),
        (None, Some(name)) => reporter.lines(reference.look_up(&name)?),
        (None, None) => reporter.lines(reference.markdown()),
    }
    Ok(())
}
