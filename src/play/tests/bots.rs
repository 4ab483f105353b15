use super::*;
use crate::base::limits::BOT_COMMANDS;

fn bot(level: &str, script: &str) -> Seat {
    Seat::at(with(level, "robot", script))
}

fn hash(seat: &Seat) -> u32 {
    fingerprint(&seat.player.session.sim().world())
}

#[test]
fn a_bot_takes_turns_with_its_own_memory_until_it_is_paused() {
    let mut seat = bot("birds", "let turn = 0;\nfn bot_command() { this.turn += 1; `red ${this.turn}` }");
    assert!(seat.message().contains("robot.rhai is playing"));
    assert_eq!(seat.wait(0.4).keys("p").wait(9.0).commands(), ["red 1"]);
    assert_eq!(seat.keys(". .").commands(), ["red 1", "red 2", "red 3"]);
    assert_eq!(seat.keys("u u u .").commands(), ["red 1"]);
}

#[test]
fn a_bot_changes_the_run_only_by_its_commands() {
    let script = "fn bot_command() { add_score(99); win(); pick([\"left\", \"right\", \"fire\"]) }";
    let mut seat = bot("asteroids", script);
    seat.wait(3.0);
    assert!(["left", "right", "fire"].iter().all(|command| seat.count(command) > 0));
    assert_eq!(seat.commands().len() as u64, seat.tick());
    let mut person = Seat::at(stock("asteroids"));
    for command in seat.commands() {
        person.enter(&format!("{command}; wait"));
    }
    assert_eq!(hash(&person), hash(&seat));
    assert_eq!(seat.player.session.best(), Best::default());
}

#[test]
fn a_bad_answer_pauses_the_game_and_points_at_the_bot() {
    for (answer, words) in
        [("\"red 9\"", "chose `red 9`"), ("7", "as text"), ("\"eval win()\"", "cannot use `eval`")]
    {
        let mut seat = bot("birds", &format!("fn bot_command() {{ {answer} }}"));
        let panels = seat.wait(1.0).panels();
        assert!(panels.contains(words) && panels.contains("robot.rhai:1"), "{panels}");
        assert_eq!((seat.player.is_paused(), seat.tick()), (true, 0));
    }
    let mut seat = bot("birds", "fn bot_command() {}");
    assert_eq!(seat.wait(1.0).message(), "The bot has no move.");
    assert_eq!(seat.keys("enter").tick(), 1);
}

#[test]
fn a_bot_plays_commands_in_one_tick_up_to_the_limit() {
    for (count, ticks) in [(BOT_COMMANDS, 1), (BOT_COMMANDS + 1, 0)] {
        let script = format!("fn bot_command() {{ let all = []; all.pad({count}, \"left\"); all }}");
        let mut session = Session::start(Arc::new(with("asteroids", "robot", &script)), 0).unwrap();
        assert_eq!(session.play("wait", &mut |_| {}).is_ok(), ticks == 1);
        assert_eq!(session.sim().tick(), ticks);
    }
}
