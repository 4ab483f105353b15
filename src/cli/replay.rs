//! `popwing replay` and `popwing why`: looking into a recorded run.

use std::path::PathBuf;

use super::WithArgs;
use super::run::print_frame;
use crate::base::{Outcome, Problem};
use crate::disk;
use crate::picture::plain;
use crate::play::Session;
use crate::report::Reporter;
use crate::sim::Timeline;
use crate::study::{replay, why};
use crate::terminal::{self, Opened};

/// Watch a recorded run, or try it under changed scripts
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing replay run.replay\n  popwing replay run.replay --json\n  popwing replay run.replay --with splash.rhai"
)]
pub struct Args {
    /// A file written by --record
    file: PathBuf,
    #[command(flatten)]
    with: WithArgs,
    /// Stop at this tick
    #[arg(long, value_name = "N")]
    tick: Option<u64>,
    /// Print the final board as text
    #[arg(long, group = "form")]
    plain: bool,
    /// Print the board at the start and after each tick
    #[arg(long, group = "form")]
    frames: bool,
    /// Print the final state as JSON
    #[arg(long, group = "form")]
    json: bool,
}

/// Show what changed an entity in a recorded run, and from which line
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  popwing why run.replay\n  popwing why run.replay --entity 3")]
pub struct WhyArgs {
    /// A file written by --record
    file: PathBuf,
    /// The entity's id; without it, the entities are listed
    #[arg(long, value_name = "ID")]
    entity: Option<u64>,
    #[command(flatten)]
    with: WithArgs,
    /// Print the history as JSON
    #[arg(long, requires = "entity")]
    json: bool,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let recorded = disk::read_replay(&args.file)?;
    let changes = replay::load_plugins(&recorded, &args.with.read()?)?;
    let mut timeline = if changes.is_empty() {
        let playback = recorded.play()?;
        playback.mismatch.iter().for_each(|problem| reporter.error(problem));
        playback.timeline
    } else {
        let comparison = replay::compare(&recorded, &changes)?;
        for file in &comparison.added {
            reporter.warning(
                &Problem::input(format!("`{file}` replaces none of the recorded scripts, and is only added"))
                    .fix("to replace one, give it the same name"),
            );
        }
        let same = format!(
            "The changed scripts give the same run, up to its end at tick {}.",
            comparison.changed.last_tick()
        );
        let report = comparison.parting.map_or(same, |lines| lines.join("\n"));
        if args.json || args.frames || args.tick.is_some() {
            reporter.aside(&report);
        } else {
            reporter.line(report);
            recorded
                .cut_off(comparison.changed.last_tick())
                .iter()
                .for_each(|problem| reporter.warning(problem));
            return Ok(());
        }
        comparison.changed
    };
    let cut_off = recorded.cut_off(timeline.last_tick());
    cut_off.iter().for_each(|problem| reporter.warning(problem));
    let stop = args.tick.map_or(timeline.end(), |tick| timeline.position_of(tick));
    if args.frames {
        return print_frames(&mut timeline, stop, reporter);
    } else if args.json || args.plain || !terminal::is_interactive() {
        timeline.seek(stop)?;
        match args.json {
            true => reporter.json(timeline.sim()),
            false => reporter.lines(plain::report(timeline.sim())?),
        }
        return Ok(());
    }
    timeline.seek(args.tick.map_or(0, |_| stop))?;
    let mut session = Session::watching(timeline);
    session.notices.extend(cut_off);
    terminal::play(Opened::replay(session), reporter)
}

fn print_frames(timeline: &mut Timeline, stop: usize, reporter: &mut Reporter) -> Outcome {
    let mut shown = None;
    for position in 0..=stop {
        timeline.seek(position)?;
        if shown.replace(timeline.sim().tick()) != Some(timeline.sim().tick())
            && !print_frame(timeline.sim(), reporter)
        {
            break;
        }
    }
    Ok(())
}

pub fn why(args: WhyArgs, reporter: &mut Reporter) -> Outcome {
    let recorded = disk::read_replay(&args.file)?;
    replay::load_plugins(&recorded, &args.with.read()?)?;
    let playback = recorded.play()?;
    playback.mismatch.iter().for_each(|problem| reporter.error(problem));
    recorded.cut_off(playback.timeline.last_tick()).iter().for_each(|problem| reporter.warning(problem));
    let Some(id) = args.entity else {
        reporter.lines(why::cast(&playback.timeline)?.into_iter().map(|(_, line)| line));
        return Ok(());
    };
    let history = why::history(&playback.timeline, id)?;
    if args.json {
        reporter.json(&history.to_json());
    } else {
        reporter.lines([history.heading(), history.fields_line()].into_iter().chain(history.lines()));
    }
    Ok(())
}
