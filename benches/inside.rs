//! The timings that need the host's insides. `run.py` calls this as `popwing bench`, which exists
//! only with the `bench` feature.

use std::path::PathBuf;
use std::time::Instant;

use rhai::{CallFnOptions, Dynamic, Engine, Scope};
use serde_json::json;

use crate::base::Outcome;
use crate::content::Request;
use crate::picture::{Hud, Show};
use crate::report::Reporter;
use crate::sim::{Event, Sim, Step, Timeline};
use crate::terminal::{Tty, cells};
use crate::world::{Body, Random};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = ["ticks", "bare", "hour", "draw"])]
    work: String,
    level: String,
    ticks: u64,
    with: Vec<PathBuf>,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let request = Request::new(args.level, crate::disk::given().with(&args.with)?);
    let sim = Sim::start(request.load()?, 0)?;
    match args.work.as_str() {
        "ticks" => reporter.lines(ticks(sim, args.ticks)?),
        "bare" => reporter.lines(bare(&sim, args.ticks, &args.with[0])),
        "hour" => reporter.json(&hour(sim)?),
        _ => {
            let result = draw(sim, args.ticks)?;
            reporter.aside(&result.to_string());
        }
    }
    Ok(())
}

fn bodies(sim: &Sim) -> Vec<Body> {
    let world = sim.world();
    world
        .slots()
        .filter(|&slot| &*world.kind_of(slot).name != "rocket")
        .map(|slot| *world.body(slot))
        .collect()
}

/// The seconds, then the final state, as the peers print them.
fn report(seconds: f64, bodies: &[Body]) -> Vec<String> {
    let line = |body: &Body| format!("{} {} {} {} {}", body.x, body.y, body.dx, body.dy, body.radius);
    std::iter::once(seconds.to_string()).chain(bodies.iter().map(line)).collect()
}

fn ticks(mut sim: Sim, ticks: u64) -> Outcome<Vec<String>> {
    let started = Instant::now();
    (0..ticks).try_for_each(|_| sim.step(&Step::Tick))?;
    Ok(report(started.elapsed().as_secs_f64(), &bodies(&sim)))
}

/// The same `on_tick` in Rhai as it comes: no limits, no undo, and plain structs for entities.
fn bare(sim: &Sim, ticks: u64, script: &PathBuf) -> Vec<String> {
    let mut engine = Engine::new();
    macro_rules! fields {
        ($($name:ident),*) => {$(
            engine.register_get_set(stringify!($name), |body: &mut Body| body.$name, |body: &mut Body, value: f64| body.$name = value);
        )*};
    }
    fields!(x, y, dx, dy, radius);
    let ast = engine.compile(std::fs::read_to_string(script).expect("the script")).expect("valid Rhai");
    let (mut balls, mut scope): (Vec<Dynamic>, _) =
        (bodies(sim).into_iter().map(Dynamic::from).collect(), Scope::new());
    let started = Instant::now();
    for _ in 0..ticks {
        for ball in &mut balls {
            let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(ball);
            let _: Dynamic =
                engine.call_fn_with_options(options, &mut scope, &ast, "on_tick", ()).expect("a tick");
        }
    }
    report(started.elapsed().as_secs_f64(), &balls.into_iter().map(Dynamic::cast).collect::<Vec<Body>>())
}

/// An hour of turning and firing in every tick, then seeks in its first half.
fn hour(sim: Sim) -> Outcome<serde_json::Value> {
    const MINUTE: u64 = 600;
    let mut timeline = Timeline::new(sim);
    let mut minutes = Vec::new();
    for _ in 0..60 {
        let started = Instant::now();
        for _ in 0..MINUTE {
            [Step::Command("left".into()), Step::Command("fire".into()), Step::Tick]
                .into_iter()
                .try_for_each(|step| timeline.push(Event::Step(step)))?;
        }
        minutes.push(started.elapsed().as_secs_f64() / MINUTE as f64);
    }
    let (mut random, mut slowest_seek) = (Random::new(0), 0.0f64);
    for _ in 0..1000 {
        let started = Instant::now();
        timeline.seek(timeline.position_of(random.whole(0, 30 * MINUTE as i64) as u64))?;
        std::hint::black_box(timeline.sim().scene());
        slowest_seek = slowest_seek.max(started.elapsed().as_secs_f64());
    }
    Ok(json!({ "minutes": minutes, "slowest_seek": slowest_seek }))
}

/// Four frames to a tick on the real terminal. The first of each also pays for the scene.
fn draw(mut sim: Sim, ticks: u64) -> Outcome<serde_json::Value> {
    let (mut tty, mut show, mut frames) = (Tty::open()?, Show::new(sim.scene()), Vec::new());
    for frame in 0..ticks * 4 {
        let now = frame as f64 / 40.0;
        if frame % 4 == 0 {
            sim.step(&Step::Tick)?;
        }
        let started = Instant::now();
        if frame % 4 == 0 {
            show.follow(&sim, &Step::Tick, now);
        }
        let mut canvas = tty.canvas();
        cells::draw(&mut canvas, &show.picture(now), &Hud::of(&sim));
        tty.show(canvas);
        frames.push(started.elapsed().as_secs_f64());
    }
    Ok(json!({ "frames": frames }))
}
