//! `popwing solve`: a shortest win, or proof that there is none.

mod threads;

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use self::threads::Threads;
use super::LevelArgs;
use crate::base::Outcome;
use crate::base::limits::MB;
use crate::report::Reporter;
use crate::study::solve::{Budget, Search, Solution, Start};

/// About how often the progress bar moves. A search that ends sooner shows none.
const BAR_TIME: Duration = Duration::from_millis(200);
const FIRST_SLICE: u64 = 256;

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
    #[arg(long, value_name = "N", default_value_t = Budget::default().tries)]
    budget: u64,
    /// How many megabytes of states to hold before giving up
    #[arg(long, value_name = "MB", default_value_t = Budget::default().memory / MB)]
    memory: usize,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let start = Start::at(&reporter.start(args.level.request()?.load()?, args.seed)?)?;
    let solution = solve(&start, Budget { tries: args.budget, memory: args.memory.saturating_mul(MB) })?;
    if let Some(error) = &solution.error {
        reporter.error(&error.clone().note("the search counted each command that failed as not allowed."));
    }
    if args.json {
        reporter.json(&solution.to_json());
    } else {
        reporter.lines(solution.commands.iter().map(|commands| commands.join("; ")));
        reporter.aside(&solution.verdict());
    }
    Ok(())
}

fn solve(start: &Start, budget: Budget) -> Outcome<Solution> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut threads = (cores > 1).then(|| Threads::start(start, cores)).transpose()?;
    let (mut search, began, bar) =
        (Search::new(start, budget), Instant::now(), ProgressBar::new(budget.tries));
    let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos} tried");
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mut slice = FIRST_SLICE;
    loop {
        let slice_began = Instant::now();
        let answer = match &mut threads {
            Some(threads) => search.advance_with(threads, slice),
            None => search.advance(slice),
        };
        if let Some(answer) = answer.transpose() {
            bar.finish_and_clear();
            return answer;
        } else if began.elapsed() > BAR_TIME {
            bar.set_message(format!("Depth {}", search.depth()));
            bar.set_position(search.tried());
        }
        if slice_began.elapsed() < BAR_TIME / 2 {
            slice = slice.saturating_mul(2);
        }
    }
}
