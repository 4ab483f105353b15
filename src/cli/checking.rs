//! Commands that look for mistakes in scripts.

use crate::base::Outcome;
use crate::tools::report::Reporter;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn main(command: Command, _: &mut Reporter) -> Outcome {
    match command {}
}
