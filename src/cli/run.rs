//! `popwing run`: plays commands with no screen, and prints the result.

use super::LevelArgs;
use crate::base::Outcome;
use crate::sim::{Sim, split_commands};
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
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let mut sim = reporter.start(args.level.request().load()?, args.seed)?;
    if args.frames {
        print_frame(&sim, reporter);
    }
    let wait = args.ticks.map(|ticks| format!("wait {ticks}"));
    for command in args.commands.iter().chain(&wait).flat_map(|text| split_commands(text)) {
        let mut shown = sim.tick();
        let outcome = sim.play(command, |sim, _, _| {
            reporter.prints(sim);
            if args.frames && std::mem::replace(&mut shown, sim.tick()) != sim.tick() {
                print_frame(sim, reporter);
            }
        });
        if let Err(problem) = outcome {
            reporter.failed_command(command, &problem);
            break;
        }
    }
    if args.json {
        reporter.json(&sim);
    } else if !args.frames {
        reporter.lines(plain::report(&sim)?);
    }
    Ok(())
}

fn print_frame(sim: &Sim, reporter: &mut Reporter) {
    match plain::board(sim) {
        Ok(lines) => {
            reporter.line(format!("Frame {}", sim.tick()));
            reporter.lines(lines);
            reporter.line(format!("Score: {}", sim.world().header.score));
        }
        Err(problem) => reporter.error(&problem),
    }
}
