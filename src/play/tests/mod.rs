//! Whole live games, played against a made-up clock.

mod bots;
mod stepping;

use std::sync::Arc;

use super::log::LOG_LINES;
use super::*;
use crate::base::File;
use crate::content::{Given, Request};
use crate::script::{Origin, Source};
use crate::sim::{Button, Event, Program, Step, fingerprint};
use crate::study::replay::format;
use crate::world::{Board, Layout, Status};

const FRAME: f64 = 0.01;

fn stock(level: &str) -> Program {
    Program::clone(&Request::new(level, Given::built_in()).load().unwrap())
}

fn with(level: &str, kind: &str, script: &str) -> Program {
    let mut program = stock(level);
    program.sources.insert(0, Source::new(kind, File::new(format!("{kind}.rhai"), script), Origin::With));
    program
}

struct Seat {
    player: Player,
    now: f64,
}

impl Seat {
    fn at(program: Program) -> Self {
        Self::of(Session::start(Arc::new(program), 1).unwrap())
    }

    fn of(session: Session) -> Self {
        Self { player: Player::new(session, 0.0), now: 0.0 }
    }

    fn give(&mut self, input: Input) -> &mut Self {
        self.player.input(input, self.now);
        self
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.give(Input::Act(action))
    }

    fn enter(&mut self, line: &str) -> &mut Self {
        self.act(Action::Console(line.into()))
    }

    /// Presses keys, given by name.
    fn keys(&mut self, names: &str) -> &mut Self {
        names.split(' ').fold(self, |seat, name| seat.give(Input::Press(Key::named(name).unwrap())))
    }

    fn point(&mut self, phase: Phase, x: f64, y: f64) -> &mut Self {
        self.give(Input::Pointer(Pointer { phase, point: (x, y), scrolls: false }))
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / FRAME).round() as usize {
            self.now += FRAME;
            self.player.update(self.now);
        }
        self
    }

    /// Holds a key as a terminal without releases shows it.
    fn repeat(&mut self, name: &str, times: usize) -> &mut Self {
        (0..times).fold(self, |seat, _| seat.keys(name).wait(0.03))
    }

    fn tick(&self) -> u64 {
        self.player.session.sim().tick()
    }

    fn commands(&self) -> Vec<String> {
        let command = |event: &Event| match event {
            Event::Step(Step::Command(command)) => Some(command.clone()),
            _ => None,
        };
        self.player.session.timeline.past().filter_map(command).collect()
    }

    fn count(&self, command: &str) -> usize {
        self.commands().iter().filter(|played| *played == command).count()
    }

    fn message(&self) -> String {
        self.player.hud(80).message.1
    }

    fn panels(&self) -> String {
        let panels = self.player.hud(80).panels;
        panels.iter().map(|panel| format!("{}\n{}\n", panel.title, panel.lines.join("\n"))).collect()
    }

    fn recording(&self) -> String {
        self.player.session.recording.as_ref().unwrap().text()
    }
}

#[test]
fn ticks_come_at_the_games_rate_and_a_stall_is_not_caught_up() {
    let mut seat = Seat::at(stock("asteroids"));
    let rate = u64::from(seat.player.session.sim().rules().ticks_per_second.unwrap());
    assert_eq!(seat.wait(2.01).tick(), 2 * rate);
    seat.now += 60.0;
    assert_eq!(seat.wait(FRAME).tick(), 2 * rate + 1);
    assert_eq!(seat.keys("p").wait(3.0).tick(), 2 * rate + 1);
    assert_eq!(seat.player.next_update(), None);
    assert_eq!(seat.keys(". . ,").tick(), 2 * rate + 2);
}

#[test]
fn a_turn_goes_on_while_firing_with_no_key_releases() {
    let mut seat = Seat::at(stock("asteroids"));
    let commands = seat.repeat("left", 8).repeat("space", 16).wait(0.2).commands();
    assert!(
        commands.windows(6).any(|run| run == ["left", "fire", "left", "fire", "left", "fire"]),
        "{commands:?}"
    );
    assert_eq!(seat.wait(1.0).commands(), commands);
}

#[test]
fn with_releases_a_key_acts_from_its_press_to_its_release() {
    let mut seat = Seat::at(stock("asteroids"));
    seat.player.expect_releases();
    assert_eq!(seat.keys("left").wait(0.1).give(Input::Release(Key::Left)).wait(0.5).count("left"), 1);
    let (before, held) = (seat.tick(), seat.keys("left").wait(1.0).count("left"));
    assert!(held as u64 > (seat.tick() - before) / 2, "{held}");
    assert_eq!(seat.give(Input::Blur).wait(0.5).count("left"), held);
}

#[test]
fn a_still_game_has_nothing_new_to_draw() {
    let mut seat = Seat::at(stock("birds"));
    assert!(seat.player.update(0.0) && !seat.player.update(0.0));
    assert_eq!(seat.player.next_update(), None);
    assert_eq!(seat.keys("enter").player.next_update(), Some(0.0));
    assert_eq!(seat.wait(6.0).player.next_update(), None);
    assert!(!seat.player.update(9.0));
}

#[test]
fn a_key_during_an_animation_only_skips_it() {
    let mut seat = Seat::at(stock("birds"));
    assert_eq!(seat.keys("6 right right enter enter").commands(), ["red 2"]);
    assert_eq!(seat.keys("enter").commands(), ["red 2", "red 2"]);
    assert_eq!(seat.keys("u u u").message(), "There is nothing to undo.");
}

#[test]
fn a_hint_is_searched_for_during_updates_and_a_win_offers_the_next_level() {
    let mut seat = Seat::at(stock("birds"));
    seat.player.next_level = Some("birds/ration".into());
    assert_eq!(seat.act(Action::Next).player.wish, None);
    assert_eq!(seat.enter("blue").keys("h").message(), "Thinking…");
    while seat.player.next_update().is_some() {
        seat.wait(FRAME);
    }
    assert!(seat.message().starts_with("Hint: `bouncing 2`"), "{}", seat.message());
    assert_eq!(seat.keys("enter").wait(5.0).keys("enter").player.wish, Some(Wish::NextLevel));
    let left = seat.player.go_to(Session::start(Arc::new(stock("birds/ration")), 0)).unwrap();
    assert_eq!((left.best().won, left.best().stars, seat.tick()), (true, 3, 0));
}

#[test]
fn the_pointer_plays_in_board_coordinates() {
    let mut seat = Seat::at(stock("birds"));
    let click = Phase::Press(Button::Left);
    assert_eq!(
        seat.act(Action::Choose(5)).point(click, 9.0, 0.0).point(click, 3.4, -2.0).commands(),
        ["red 3"]
    );

    let mut seat = Seat::at(stock("sweets"));
    let swap = seat.player.session.sim().legal_commands().unwrap().unwrap().remove(0);
    let at: Vec<f64> = swap.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert_eq!(seat.point(click, at[0], at[1]).point(Phase::Drag, at[2], at[3]).commands(), [swap]);

    let mut seat = Seat::at(stock("asteroids"));
    assert_eq!(
        seat.point(Phase::Move, 1.0, 1.0).point(Phase::Move, 20.0, 30.0).wait(0.3).commands(),
        ["aim 20.0 30.0"]
    );
}

#[test]
fn a_point_on_a_hexagonal_grid_finds_its_cell() {
    let board = Board { layout: Layout::Hex, width: 3, height: 3 };
    let cell = |x, y| Pointer { phase: Phase::Move, point: (x, y), scrolls: false }.cell(board);
    assert!(board.cells().all(|(x, y)| cell(x as f64 + 0.4, y as f64) == Some((x, y))));
    assert_eq!([cell(0.4, 0.4), cell(-0.4, 0.6), cell(2.6, 0.0)], [Some((1, 0)), None, None]);
}

#[test]
fn every_control_of_a_game_is_listed_with_a_key_that_can_be_sent() {
    let controls = Seat::at(stock("asteroids")).player.controls();
    let fire = controls.iter().find(|control| control.name == "fire").unwrap();
    assert!(fire.is_held && !fire.is_aimed);
    assert_eq!(Seat::at(stock("asteroids")).keys(&fire.keys[0]).commands(), ["fire"]);
    assert_eq!(Seat::at(stock("birds")).player.controls(), []);
}

#[test]
fn a_reload_keeps_the_run_and_the_last_good_version_of_a_broken_file() {
    let drill =
        |damage: &str| with("birds", "drill", &format!("fn launch(target) {{ target.energy -= {damage}; }}"));
    let energy = |seat: &mut Seat| seat.enter("energies()[3]").player.session.log.last(1).remove(0);
    let mut seat = Seat::at(drill("0"));
    seat.enter("drill 3").player.reload(Some(drill("1")), Vec::new());
    assert!(seat.message().starts_with("Reloaded drill.rhai."));
    seat.player.reload(Some(drill("(")), Vec::new());
    assert!(seat.panels().contains("Broken file"));
    assert_eq!(energy(seat.enter("drill 3")), "2");
    assert_eq!(energy(seat.keys("R")), "1");
}

#[test]
fn a_recording_follows_undo_and_rebuilds_the_run() {
    let mut seat = Seat::at(stock("birds"));
    let mut copy = String::new();
    for keys in ["enter", "u", "6 enter", "x right enter", ",", "right enter", "r", "enter"] {
        let recording = seat.keys(keys).player.session.recording.as_mut().unwrap();
        if let Some((kept, added)) = recording.take_changes() {
            copy.truncate(kept.len());
            copy.push_str(added);
        }
        assert_eq!(format!("{copy}end\n"), seat.recording());
    }
    let rebuilt = Seat::of(Session::resume(&format::parse(&File::new("run", copy)).unwrap()).unwrap());
    assert_eq!((rebuilt.tick(), rebuilt.recording()), (1, seat.recording()));
    assert_eq!(
        fingerprint(&rebuilt.player.session.sim().world()),
        fingerprint(&seat.player.session.sim().world())
    );
}

#[test]
fn a_replay_plays_by_itself_and_takes_no_commands() {
    let text = Seat::at(stock("birds")).enter("blue; bouncing 2").recording();
    let mut timeline = format::parse(&File::new("run", text)).unwrap().play().unwrap().timeline;
    timeline.seek(0).unwrap();
    let mut seat = Seat::of(Session::watching(timeline));
    assert_eq!(seat.enter("red 1").keys("enter u").tick(), 0);
    assert_eq!([seat.wait(1.3).tick(), seat.wait(1.2).tick(), seat.keys("left").wait(5.0).tick()], [1, 2, 1]);
    assert_eq!(seat.player.session.best(), Best::default());
}

#[test]
fn a_restart_keeps_the_seed_unless_seeds_vary() {
    let mut seat = Seat::at(stock("birds"));
    assert_eq!(seat.keys("r").player.session.sim().seed(), 1);
    seat.player.vary_seeds(7);
    assert_ne!(seat.keys("r").player.session.sim().seed(), 1);
}

#[test]
fn the_log_keeps_lines_up_to_its_limit_and_hands_on_all() {
    for (printed, first) in [(LOG_LINES, "0"), (LOG_LINES + 1, "1")] {
        let mut session = Session::start(Arc::new(stock("birds")), 0).unwrap();
        session.play(&format!("eval for n in 0..{printed} {{ print(n); }}"), &mut |_| {}).unwrap();
        let kept = session.log.last(usize::MAX);
        assert_eq!((kept.len(), kept[0].as_str()), (LOG_LINES, first));
        assert_eq!([session.log.take_new().len(), session.log.take_new().len()], [printed, 0]);
    }
}

#[test]
fn a_win_counts_unless_the_console_ran_rhai() {
    let mut seat = Seat::at(stock("birds"));
    assert_eq!(seat.enter("win()").player.session.sim().status(), Status::Won);
    assert!(!seat.player.session.best().won);
    assert!(seat.keys("r").enter("blue; bouncing 2").keys("r").player.session.best().won);
}

#[test]
fn achievements_merge_in_any_order_and_outlive_damage() {
    let of = |won, stars, score| {
        let mut achievements = Achievements::default();
        assert!(achievements.note("a/b", Best { won, stars, score }));
        achievements
    };
    let (mut first, mut second) = (of(true, 2, 5), of(false, 0, 9));
    first.merge(&of(false, 0, 9));
    second.merge(&of(true, 2, 5));
    assert_eq!([&first, &second], [&of(true, 2, 9); 2]);
    assert!(!first.note("a/b", Best { won: true, stars: 1, score: 1 }));
    assert_eq!(Achievements::read(&first.text()), Ok(first));
    assert_eq!(Achievements::read("{\"levels\": [3"), Ok(Achievements::default()));
    assert!(Achievements::read("{\"format\": 2}").is_err());
}
