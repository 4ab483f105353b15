//! `popwing run`: plays commands with no screen, and prints the result.

mod running;

use std::path::PathBuf;

pub use self::running::Followed;
use self::running::Running;
use super::LevelArgs;
use crate::base::Outcome;
use crate::base::text::{counted, grouped, printable};
use crate::disk::{self, Recorder};
use crate::picture::plain;
use crate::play::Tape;
use crate::report::Reporter;
use crate::sim::{Sim, split_commands};

/// Play commands with no screen, and print the result
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing run birds --do \"red 2; blue\"\n  popwing run pigs.txt --with drill.rhai --do \"drill 2\" --json\n  popwing run balloons --frames --ticks 49"
)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The seed for random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Commands to play, separated by `;`
    #[arg(long = "do", value_name = "COMMANDS")]
    commands: Vec<String>,
    /// Then let this many ticks pass. A bot plays them, and without this plays to the end
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Print the board at the start and after each tick
    #[arg(long, group = "form")]
    frames: bool,
    /// Print the final state as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Write a picture of the final screen
    #[arg(long, value_name = "FILE", group = "form")]
    svg: Option<PathBuf>,
    /// The size of that screen, in characters
    #[arg(long, value_name = "COLUMNSxROWS", default_value = "80x24", requires = "svg")]
    size: crate::terminal::cells::SvgSize,
    /// Also save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Show the calls and time of each script function, on standard error
    #[arg(long)]
    profile: bool,
    /// Print each line of your scripts as it runs; with =all, the game's too
    #[arg(long, value_name = "FILES", num_args = 0..=1, require_equals = true, default_missing_value = "own")]
    #[arg(conflicts_with_all = ["json", "frames"])]
    trace: Option<Followed>,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let request = args.level.request()?;
    let sim = reporter.start(request.load()?, args.seed)?;
    let inputs = request.watched(&sim.program().game);
    let check_picture = |inputs: &[PathBuf]| {
        args.svg
            .iter()
            .try_for_each(|path| disk::check_output(path, "a picture", &[".svg"], &["<svg"], inputs))
    };
    check_picture(&inputs)?;
    sim.program()
        .announcements()
        .iter()
        .chain(&sim.catalog().bot_announcement())
        .for_each(|line| reporter.aside(line));
    let recorder = args.record.as_deref().map(|path| Recorder::to_file(path, &sim)).transpose()?;
    if args.profile {
        sim.start_profile();
    }
    let draws = args.frames && print_frame(&sim, reporter);
    let mut running = Running::new(sim, reporter);
    (running.recorder, running.draws) = (recorder, draws);
    args.trace.map_or(Ok(()), |followed| running.trace(followed.into()))?;
    let wait = args.ticks.map(|ticks| format!("wait {ticks}"));
    let mut commands = args.commands.iter().chain(&wait).flat_map(|text| split_commands(text));
    match commands.find_map(|command| Some((command, running.play(command).err()?))) {
        Some((command, problem)) => running.reporter.failed_command(command, &problem),
        None if wait.is_none() => {
            running.play_out().unwrap_or_else(|problem| running.reporter.error(&problem))
        }
        None => {}
    }
    running.end_trace();
    let Running { sim, recorder, .. } = running;
    recorder.map_or(Ok(()), |mut recorder| recorder.finish())?;
    if args.profile {
        reporter.aside(&profile(&sim));
    }
    if args.json {
        reporter.json(&sim);
    } else if let Some(path) = &args.svg {
        check_picture(args.record.as_slice())?;
        disk::write(path, crate::terminal::cells::svg(&sim, args.size)?)?;
    } else if !args.frames {
        reporter.lines(plain::report(&sim)?);
    }
    reporter.warnings(&sim);
    Ok(())
}

/// Returns whether the board could be drawn.
pub fn print_frame(sim: &Sim, reporter: &mut Reporter) -> bool {
    let board = plain::board(sim).map(|lines| {
        reporter.line(format!("Frame {}", sim.tick()));
        reporter.lines(lines);
        reporter.line(format!("Score: {}", sim.world().header.score));
    });
    board.map_err(|problem| reporter.error(&problem)).is_ok()
}

fn profile(sim: &Sim) -> String {
    let costs = sim.costs();
    let total: f64 = costs.iter().map(|cost| cost.time.as_secs_f64()).sum();
    let mut table = format!("{:>6} {:>10} {:>12} {:>10}  function\n", "share", "ms", "calls", "µs each");
    for cost in &costs {
        let seconds = cost.time.as_secs_f64();
        let (share, each) = (100.0 * seconds / total.max(1e-12), seconds * 1e6 / cost.calls as f64);
        let (calls, name) = (grouped(cost.calls), printable(&format!("{} {}", cost.file, cost.function)));
        table.push_str(&format!("{share:5.1}% {:10.2} {calls:>12} {each:10.1}  {name}\n", seconds * 1e3));
    }
    for line in sim.uncompiled() {
        table.push_str(&format!("not compiled, and so slower: {}\n", printable(&line)));
    }
    format!(
        "{table}{:.2} ms in {}. A row leaves out the hooks and helpers that it sets off.",
        total * 1e3,
        counted(sim.tick() as usize, "tick")
    )
}
