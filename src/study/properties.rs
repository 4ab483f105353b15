//! Seeded property tests that play the stock games in this process.

mod rules;

use std::sync::Arc;

use super::replay::format;
use super::solve::{self, Budget, Search, Start};
use crate::base::{Cause, File};
use crate::content::{self, Given, Request};
use crate::picture::Show;
use crate::sim::{Event, Program, Sim, Steps, Timeline, fingerprint};
use crate::world::{Random, Status};

pub(super) fn stock(level: &str) -> Arc<Program> {
    let (game, _) = level.split_once('/').unwrap();
    let level = Request::new(level, Given::built_in()).load().unwrap().level.clone();
    Arc::new(Program {
        game: game.to_string(),
        sources: content::sources_for(game, &Given::built_in()).unwrap(),
        level,
    })
}

pub(super) fn custom(game: &str, toml: &str) -> Arc<Program> {
    let level = content::parse_level(&File::new("level.toml", toml)).unwrap();
    Arc::new(Program {
        game: game.to_string(),
        sources: content::sources_for(game, &Given::built_in()).unwrap(),
        level,
    })
}

fn play(sim: &mut Sim, command: &str) {
    sim.play(command, |_, _, _| {}).unwrap_or_else(|problem| panic!("{problem}"));
}

fn state(sim: &Sim) -> (String, u32) {
    (serde_json::to_string(sim).unwrap(), fingerprint(&sim.world()))
}

/// The second level of each stock game. In some games the first plays itself.
pub(crate) fn a_level_of_each_game() -> Vec<Arc<Program>> {
    let games = content::games(&Given::built_in())
        .into_iter()
        .filter(|game| std::path::Path::new("scripts").join(game).is_dir());
    let levels: Vec<_> =
        games.map(|game| stock(&content::levels_of(&game, &Given::built_in())[1].full_name())).collect();
    assert_eq!(levels.len(), 7);
    levels
}

/// Plays one random legal command, or lets a tick pass. Returns what it played.
pub(crate) fn play_at_random(timeline: &mut Timeline, random: &mut Random) -> Option<Event> {
    let sim = timeline.sim();
    if sim.status() != Status::Playing {
        return None;
    }
    let legal = sim.legal_commands().unwrap().unwrap();
    let waits = legal.is_empty() || (sim.rules().ticks_per_second.is_some() && random.whole(0, 2) > 0);
    let event =
        Event::Step(Steps::of(if waits { "wait" } else { &legal[random.index(legal.len())] }).unwrap().step);
    match timeline.push(event.clone()) {
        Ok(()) => Some(event),
        Err(problem) if problem.cause == Cause::Refused => None,
        Err(problem) => panic!("{problem}"),
    }
}

#[test]
fn replaying_equals_playing_and_rewinding_equals_running() {
    for (seed, program) in a_level_of_each_game().into_iter().enumerate() {
        let (seed, mut random) = (seed as u64, Random::new(seed as u64));
        let mut timeline = Timeline::new(Sim::start(program.clone(), seed).unwrap());
        let mut text = format::opening(&program, seed, fingerprint(&timeline.sim().world()), None);
        let mut states = vec![(0, state(timeline.sim()))];
        for turn in 0..if timeline.sim().rules().ticks_per_second.is_some() { 200 } else { 25 } {
            let before = timeline.sim().program().clone();
            let event = if turn == 1 {
                let mut changed = Program::clone(&program);
                let file = &mut changed.sources[0].file;
                *file = File::new(file.name.clone(), format!("{}\n// edited \x1b\n", file.text));
                Some(Event::Reload(Arc::new(changed))).inspect(|event| timeline.push(event.clone()).unwrap())
            } else {
                play_at_random(&mut timeline, &mut random)
            };
            if let Some(event) = event {
                let sim = timeline.sim();
                text.push_str(&format::entry(&event, &before, sim.tick(), fingerprint(&sim.world())));
                states.push((sim.tick(), state(sim)));
            }
        }
        let replay = format::parse(
            &content::decode("run.replay", format!("{text}{}", format::END).as_bytes()).unwrap(),
        )
        .unwrap();
        let mut playback = replay.play().unwrap();
        assert_eq!((replay.is_whole, playback.mismatch), (true, None), "{}", program.game);
        assert_eq!(state(playback.timeline.sim()), states.last().unwrap().1, "{}", program.game);
        assert_eq!(
            playback.timeline.sim().program().sources[0].file,
            timeline.sim().program().sources[0].file
        );
        for _ in 0..4 {
            let tick = states[random.index(states.len())].0;
            for timeline in [&mut timeline, &mut playback.timeline] {
                timeline.seek(timeline.position_of(tick)).unwrap();
                assert_eq!(
                    state(timeline.sim()),
                    states.iter().find(|seen| seen.0 == tick).unwrap().1,
                    "{} at {tick}",
                    program.game
                );
            }
        }
    }
}

#[test]
fn a_replay_cut_anywhere_reads_as_far_as_it_is_whole() {
    let program = stock("birds/classic");
    let opening = format::opening(&program, 0, 0, None);
    let step = format::entry(&Event::Step(Steps::of("red 3").unwrap().step), &program, 1, 0);
    let text = [opening.as_str(), &step, &step].concat();
    for cut in (0..opening.len())
        .step_by(97)
        .chain(opening.len() - 3..=text.len())
        .filter(|&cut| text.is_char_boundary(cut))
    {
        let read = format::parse(&File::new("cut", &text[..cut]))
            .ok()
            .map(|replay| (replay.entries.len(), replay.is_whole));
        assert_eq!(
            read,
            cut.checked_sub(opening.len()).map(|rest| (rest / step.len(), false)),
            "cut at {cut}"
        );
    }
}

/// The length of a shortest win, by trying every sequence and merging nothing.
fn shortest_by_force(sim: &mut Sim) -> Option<usize> {
    if sim.status() != Status::Playing {
        return (sim.status() == Status::Won).then_some(0);
    }
    let (here, legal) = (sim.snapshot(), sim.legal_commands().unwrap().unwrap());
    let after = |command: String| {
        sim.restore(&here);
        play(sim, &command);
        shortest_by_force(sim)
    };
    legal.into_iter().filter_map(after).min().map(|length| length + 1)
}

fn solved(program: &Arc<Program>) -> solve::Solution {
    let mut sim = Sim::start(program.clone(), 0).unwrap();
    let solution =
        Search::new(&Start::at(&sim).unwrap(), Budget::default()).advance(u64::MAX).unwrap().unwrap();
    solution.commands.iter().flatten().for_each(|command| play(&mut sim, command));
    assert_eq!(sim.status() == Status::Won, solution.commands.is_some());
    solution
}

#[test]
fn the_solver_agrees_with_trying_everything() {
    let (mut random, mut winnable) = (Random::new(6), 0);
    for _ in 0..24 {
        let mut pick = |names: &[&'static str]| names[random.index(names.len())];
        let row = [(); 3].map(|()| pick(&["regular", "helmet", "moustache", "shielded", "."])).join(" ");
        let stock =
            [pick(&["red", "blue"]), pick(&["purple", "orange", "magnetic"]), pick(&["splash", "bouncing"])]
                .join(" = 1, ");
        let program =
            custom("birds", &format!("rows = ['{row} regular']\n[settings.game]\nstock = {{ {stock} = 1 }}"));
        let shortest = shortest_by_force(&mut Sim::start(program.clone(), 0).unwrap());
        let solution = solved(&program);
        assert_eq!(
            (solution.winnable, solution.commands.map(|commands| commands.len())),
            (Some(shortest.is_some()), shortest),
            "{row}: {stock}"
        );
        winnable += usize::from(shortest.is_some());
    }
    assert!((4..=20).contains(&winnable), "{winnable}");
}

#[test]
fn every_stock_birds_level_can_be_won_at_its_par_and_no_faster() {
    let levels = content::levels_of("birds", &Given::built_in());
    let pars: Vec<usize> = (levels.iter().map(|level| stock(&level.full_name())))
        .map(|program| {
            let solution = solved(&program);
            let par = program.level.par.unwrap() as usize;
            assert_eq!(
                (solution.winnable, solution.commands.unwrap().len()),
                (Some(true), par),
                "{}",
                program.level_name()
            );
            par
        })
        .collect();
    assert!(pars.len() >= 8 && pars.is_sorted(), "{pars:?}");
}

#[test]
fn some_levels_need_the_magnet() {
    for level in ["birds/huddle", "birds/courtyard"] {
        let without = stock(level).level.file.text.replace("magnetic = 1, ", "");
        assert_eq!(solved(&custom("birds", &without)).winnable, Some(false), "{level}");
    }
}

#[test]
fn an_entitys_history_ends_as_the_entity_is() {
    for program in a_level_of_each_game() {
        let (mut timeline, mut random) = (Timeline::new(Sim::start(program, 2).unwrap()), Random::new(2));
        let turns = if timeline.sim().rules().ticks_per_second.is_some() { 150 } else { 8 };
        (0..turns).for_each(|_| drop(play_at_random(&mut timeline, &mut random)));
        let world = timeline.sim().world();
        for id in [1, world.newest_id() / 2 + 1, world.newest_id()] {
            let history = super::why::history(&timeline, id).unwrap();
            let fields = world.find(id, 0).map(|slot| {
                crate::sim::named_fields(
                    &world,
                    world.entity(slot).kind,
                    world.body(slot),
                    &world.entity(slot).fields,
                )
            });
            assert_eq!(Some(history.fields).filter(|_| history.exists), fields);
            assert_eq!(history.changes[0].what, super::why::What::Added);
            assert!(history.changes[1..].iter().all(|change| change.site.is_some()), "{:?}", history.changes);
        }
    }
}

#[test]
fn motion_is_drawn_between_ticks_and_a_launch_flies_until_it_is_skipped() {
    let level = "spawn = []\n[[entity]]\nkind = 'plain'\nx = 600\ny = 9\ndx = 20\nradius = 30";
    let mut sim = Sim::start(custom("asteroids", level), 0).unwrap();
    let mut show = Show::new(sim.scene());
    let halfway = [0.0, 0.1].map(|now| {
        sim.play("wait", |sim, step, _| show.follow(sim, step, now)).unwrap();
        show.picture(now + 0.05).figures().next().unwrap().1.x.round()
    });
    // In the second tick it wraps, and comes in from the left, not back across the board.
    assert_eq!(halfway, [610.0, -30.0]);

    let mut sim = Sim::start(stock("birds/classic"), 0).unwrap();
    let mut show = Show::new(sim.scene());
    sim.play("red 0", |sim, step, _| show.follow(sim, step, 0.0)).unwrap();
    let seen = |show: &Show| {
        let moment = show.picture(0.2);
        (
            moment.flight.is_some(),
            moment.scene.figures.len(),
            moment.sparks.iter().find_map(|spark| spark.0.text.clone()),
        )
    };
    assert_eq!(seen(&show), (true, 5, None));
    show.skip(0.2);
    assert_eq!(seen(&show), (false, 4, Some("-1".to_string())));
}

#[test]
fn seeking_is_right_after_checkpoints_have_been_thinned_out() {
    // 20,000 entities pass the million that checkpoints may hold after about 3,200 steps.
    let level = format!("rows = ['{}']", "regular ".repeat(20_000));
    let mut timeline = Timeline::new(Sim::start(custom("birds", &level), 0).unwrap());
    for tick in 0..3_400 {
        let command = if tick % 500 == 0 { format!("red {tick}") } else { "wait".to_string() };
        timeline.push(Event::Step(Steps::of(&command).unwrap().step)).unwrap();
    }
    for tick in [3_001, 0, 64, 3_400, 500, 501] {
        timeline.seek(timeline.position_of(tick)).unwrap();
        let sim = timeline.sim();
        assert_eq!((sim.tick(), sim.world().population() as u64), (tick, 20_000 - tick.div_ceil(500)));
    }
}
