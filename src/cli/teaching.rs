//! Commands for instructors.

use std::path::PathBuf;

use crate::base::{Outcome, Problem};
use crate::disk;
use crate::grade::{self, Commission, Outputs};
use crate::report::Reporter;

#[derive(clap::Subcommand)]
pub enum Command {
    Assign(AssignArgs),
    Grade(GradeArgs),
    #[command(name = grade::WORKER, hide = true)]
    Worker,
}

/// Make a handout and an autograder from a script with tests, or a folder of them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing assign drill.rhai -o hw1\n  popwing assign drill.rhai -o hw1 --wrong too_deep.rhai\n  popwing assign my_project -o hw2\n  popwing assign hw1"
)]
pub struct AssignArgs {
    /// A right answer with its tests, or a project's folder; or an assignment that you have edited, to update it
    reference: PathBuf,
    /// The folder to write [default for a project: NAME-assignment]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// A faulty script that students' own tests should catch
    #[arg(long, value_name = "FILE")]
    wrong: Vec<PathBuf>,
    /// A script or a pack that the assignment needs besides the game's own
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// The game, when the reference does not tell
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// The level for the handout
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// A Popwing for x86-64 Linux to put in the autograders, when this one does not fit
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Do not grade wrong variants of the reference
    #[arg(long)]
    no_audit: bool,
}

/// Grade submissions to an assignment
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing grade hw1 submissions.zip --csv grades.csv\n  popwing grade hw1 submissions.zip --gradebook export.csv --csv import.csv\n  popwing grade hw1 drill.rhai --json"
)]
pub struct GradeArgs {
    /// The folder that `assign` wrote
    #[arg(value_name = "DIR")]
    assignment: PathBuf,
    /// Scripts, folders, zips, studio pages, or a download from a course service
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Write the grades for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// A Canvas gradebook export or a Moodle grading worksheet, to write to --csv with the scores filled in
    #[arg(long, value_name = "FILE", requires = "csv", conflicts_with_all = ["gradescope", "autolab"])]
    gradebook: Option<PathBuf>,
    /// The gradebook's column, when its title does not tell
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    column: Option<String>,
    /// Scale the scores to the gradebook's maximum
    #[arg(long, requires = "gradebook")]
    scale: bool,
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

fn assign(args: AssignArgs, reporter: &mut Reporter) -> Outcome {
    let AssignArgs { reference, output, wrong, with, game, level, binary, no_audit } = args;
    let has_inputs = !wrong.is_empty() || !with.is_empty() || game.is_some() || level.is_some();
    let folder = match output {
        None if grade::is_assignment(&reference) && !has_inputs => {
            return grade::repack(&reference, binary.as_deref(), reporter);
        }
        _ if grade::is_assignment(&reference) => {
            return Err(Problem::input(format!(
                "`{}` is an assignment, not a reference",
                reference.display()
            ))
            .fix("give it alone to update it, or give the reference with `-o` and this folder"));
        }
        Some(folder) => folder,
        None if reference.is_dir() => {
            format!("{}-assignment", disk::storage().folder_name(&reference)).into()
        }
        None => {
            return Err(Problem::input("`assign` needs a folder to write").fix("add, for example, `-o hw1`"));
        }
    };
    grade::assign(
        &Commission { reference, folder, wrong, with, game, level, binary, audit: !no_audit },
        reporter,
    )
}

pub fn main(command: Command, reporter: &mut Reporter) -> Outcome {
    match command {
        Command::Assign(args) => assign(args, reporter),
        Command::Grade(args) => {
            let GradeArgs {
                assignment,
                submissions,
                csv,
                gradebook,
                column,
                scale,
                json,
                feedback,
                gradescope,
                autolab,
            } = args;
            let outputs = Outputs { csv, gradebook, column, scale, json, feedback, gradescope, autolab };
            grade::grade(&assignment, &submissions, &outputs, reporter)
        }
        Command::Worker => grade::work(),
    }
}
