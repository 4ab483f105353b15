//! `popwing solve`: a shortest win, or proof that there is none.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::LevelArgs;
use crate::base::Outcome;
use crate::base::text::{counted, grouped};
use crate::report::Reporter;
use crate::study::solve::{self, Progress, Solution, Start};

/// Find a shortest win, or prove that there is none
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing solve birds/parade\n  popwing solve pigs.txt --with drill.rhai --json"
)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The seed for random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many commands to try before giving up
    #[arg(long, value_name = "N", default_value_t = solve::DEFAULT_BUDGET)]
    budget: u64,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let start = Start::at(&reporter.start(args.level.request()?.load()?, args.seed)?)?;
    let solution = with_progress_bar(args.budget, |progress| solve::solve(&start, args.budget, progress))?;
    if let Some(error) = &solution.error {
        reporter.error(&error.clone().note("the search counted each command that failed as not allowed."));
    }
    if args.json {
        let par = solution.commands.as_ref().filter(|_| solution.winnable == Some(true)).map(Vec::len);
        reporter.json(&serde_json::json!({
            "format": 1,
            "winnable": solution.winnable,
            "par": par,
            "commands": solution.commands,
            "proven": solution.winnable.is_some(),
            "tried": solution.tried,
        }));
    } else {
        reporter.lines(solution.commands.iter().map(|commands| commands.join("; ")));
        reporter.aside(&verdict(&solution));
    }
    Ok(())
}

fn verdict(solution: &Solution) -> String {
    let tried = grouped(solution.tried);
    let ran_out = format!(
        "The budget ran out after {tried} tries. No win takes fewer than {}",
        counted(solution.ruled_out + 1, "command")
    );
    match (solution.winnable, &solution.commands) {
        (Some(_), Some(commands)) => {
            format!("Par {}: no win is shorter. Tried {tried} commands.", commands.len())
        }
        (Some(_), None) => {
            format!("This level cannot be won. Tried {tried} commands, which is all that there are.")
        }
        (None, Some(commands)) => {
            format!("{ran_out}. This one takes {}, and is not proven shortest.", commands.len())
        }
        (None, None) => format!("{ran_out}, and none was found. Try a larger --budget."),
    }
}

fn with_progress_bar<T>(budget: u64, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    let (done, finished) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let bar = ProgressBar::new(budget);
            bar.set_style(
                ProgressStyle::with_template("{msg} {wide_bar} {human_pos} tried")
                    .unwrap_or_else(|_| ProgressStyle::default_bar()),
            );
            while finished.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(format!("Depth {}", progress.depth.load(Ordering::Relaxed)));
                bar.set_position(progress.tried.load(Ordering::Relaxed));
            }
            bar.finish_and_clear();
        });
        let answer = work(progress);
        drop(done);
        answer
    })
}
