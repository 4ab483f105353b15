//! `popwing docs`: the script reference, offline.

use std::path::{Path, PathBuf};

use super::WithArgs;
use crate::base::Outcome;
use crate::disk;
use crate::report::Reporter;
use crate::study::docs::{DEFINITIONS_MARK, Reference};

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
    let reference = Reference::gather(&args.with.read()?);
    reference.problems.iter().for_each(|problem| reporter.warning(problem));
    match (args.definitions, args.name) {
        (Some(folder), _) => write_definitions(&reference, &folder, reporter)?,
        (None, Some(name)) => reporter.lines(reference.look_up(&name)?),
        (None, None) => reporter.lines(reference.markdown()),
    }
    Ok(())
}

fn write_definitions(reference: &Reference, folder: &Path, reporter: &mut Reporter) -> Outcome {
    let files: Vec<_> =
        reference.definitions().into_iter().map(|(name, text)| (folder.join(name), text)).collect();
    for (path, _) in &files {
        disk::check_output(path, "a file that this command wrote", &[], &[DEFINITIONS_MARK], &[])
            .map_err(|problem| problem.fix("choose another folder"))?;
    }
    super::new::write_all(&files, reporter)
}
