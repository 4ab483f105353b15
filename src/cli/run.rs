//! `popwing run`: plays commands with no screen, and prints the result.

use std::path::PathBuf;

use super::LevelArgs;
use crate::base::{Outcome, Problem};
use crate::sim::{Event, Sim, split_commands};
use crate::tools::replay::Recorder;
use crate::tools::report::Reporter;
use crate::view::plain;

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
    /// Then let this many ticks pass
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
    /// Also save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let mut sim = reporter.start(args.level.request().load()?, args.seed)?;
    sim.program().announcements().iter().for_each(|line| reporter.aside(line));
    let mut recorder = args.record.as_deref().map(|path| Recorder::to_file(path, &sim)).transpose()?;
    if args.frames {
        print_frame(&sim, reporter);
    }
    let wait = args.ticks.map(|ticks| format!("wait {ticks}"));
    for command in args.commands.iter().chain(&wait).flat_map(|text| split_commands(text)) {
        let mut shown = sim.tick();
        let outcome = sim.play(command, |sim, step, was_taken| {
            reporter.prints(sim);
            let added = recorder
                .as_mut()
                .filter(|_| was_taken)
                .map(|recorder| recorder.add(&Event::Step(step.clone()), sim));
            if let Some(Err(problem)) = added {
                reporter.error(&problem);
                recorder = None;
            }
            if args.frames && std::mem::replace(&mut shown, sim.tick()) != sim.tick() {
                print_frame(sim, reporter);
            }
        });
        if let Err(problem) = outcome {
            reporter.failed_command(command, &problem);
            break;
        }
    }
    recorder.map_or(Ok(()), Recorder::finish)?;
    if args.json {
        reporter.json(&sim);
    } else if let Some(path) = &args.svg {
        let written = std::fs::write(path, crate::view::svg(&sim)?);
        written.map_err(|error| {
            Problem::input(format!("cannot write `{}`: {}", path.display(), error.kind()))
        })?;
    } else if !args.frames {
        reporter.lines(plain::report(&sim)?);
    }
    Ok(())
}

pub fn print_frame(sim: &Sim, reporter: &mut Reporter) {
    match plain::board(sim) {
        Ok(lines) => {
            reporter.line(format!("Frame {}", sim.tick()));
            reporter.lines(lines);
            reporter.line(format!("Score: {}", sim.world().header.score));
        }
        Err(problem) => reporter.error(&problem),
    }
}
