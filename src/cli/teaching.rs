//! Commands for instructors.

use std::path::PathBuf;

use crate::base::{Outcome, Problem};
use crate::grade::{self, Outputs, Request};
use crate::report::Reporter;

#[derive(clap::Subcommand)]
pub enum Command {
    Assign(AssignArgs),
    Grade(GradeArgs),
    #[command(name = grade::WORKER, hide = true)]
    Worker,
}

/// Make a handout and an autograder from one script with tests
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing assign drill.rhai -o hw1\n  popwing assign drill.rhai -o hw1 --wrong too_deep.rhai\n  popwing assign hw1"
)]
pub struct AssignArgs {
    /// A right answer with its tests; or an assignment that you have edited, to update its zip
    reference: PathBuf,
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// A faulty script that students' own tests should catch
    #[arg(long, value_name = "FILE", requires = "output")]
    wrong: Vec<PathBuf>,
    /// A script or a pack that the assignment needs besides the game's own
    #[arg(long, value_name = "PATH", requires = "output")]
    with: Vec<PathBuf>,
    /// The game, when the reference does not tell
    #[arg(long, value_name = "NAME", requires = "output")]
    game: Option<String>,
    /// The level for the handout
    #[arg(long, value_name = "FILE", requires = "output")]
    level: Option<PathBuf>,
    /// A Popwing for x86-64 Linux to put in the Gradescope zip, when this one does not fit
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

/// Grade submissions to an assignment
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing grade hw1 submissions.zip --csv grades.csv\n  popwing grade hw1 drill.rhai --json"
)]
pub struct GradeArgs {
    /// The folder that `assign` wrote
    #[arg(value_name = "DIR")]
    assignment: PathBuf,
    /// Scripts, folders, zips, or a download from Moodle or Canvas
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Write the grades for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the grades as JSON
    #[arg(long)]
    json: bool,
    /// The folder for each student's feedback [default: DIR/feedback]
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Grade one student, and write Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// Grade one student, and end with Autolab's line of scores
    #[arg(long, conflicts_with = "json")]
    autolab: bool,
}

pub fn main(command: Command, reporter: &mut Reporter) -> Outcome {
    match command {
        Command::Assign(AssignArgs { reference, output, wrong, with, game, level, binary }) => match output {
            Some(folder) => {
                grade::assign(&Request { reference, folder, wrong, with, game, level, binary }, reporter)
            }
            None if reference.is_dir() => grade::repack(&reference, binary.as_deref(), reporter),
            None => Err(Problem::input("`assign` needs a folder to write").fix("add, for example, `-o hw1`")),
        },
        Command::Grade(GradeArgs { assignment, submissions, csv, json, feedback, gradescope, autolab }) => {
            grade::grade(
                &assignment,
                &submissions,
                &Outputs { csv, json, feedback, gradescope, autolab },
                reporter,
            )
        }
        Command::Worker => grade::work(),
    }
}
