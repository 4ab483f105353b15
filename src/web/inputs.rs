//! Turns the page's events into a live game's.

use super::args::Args;
use crate::base::{Outcome, Problem};
use crate::play::{Action, Input, Key, Phase, Pointer};
use crate::sim::Button;

pub const BUTTONS: [(&str, Button); 3] =
    [("left", Button::Left), ("right", Button::Right), ("middle", Button::Middle)];

/// An event that means nothing to a game gives none.
pub fn read(event: Args, is_pointer_down: &mut bool) -> Outcome<Option<Input>> {
    let action = match event.text("type")? {
        "key" => {
            let make = if event.flag("isDown") { Input::Press } else { Input::Release };
            return Ok(Key::named(event.text("key")?).map(make));
        }
        "pointer" => return pointer(event, is_pointer_down),
        "blur" => return Ok(Some(Input::Blur)),
        "choose" => Action::Choose(event.index("index")?),
        "seek" => Action::Seek(event.whole("tick")?),
        "console" => Action::Console(event.text("line")?.to_string()),
        "point" => Action::PointAt(event.text("command")?.to_string()),
        _ => match event.text("action")? {
            "undo" => Action::Undo,
            "restart" => Action::Restart,
            "rerun" => Action::Rerun,
            "pause" => Action::Pause,
            "resume" => Action::Resume,
            "back" => Action::Back,
            "forward" => Action::Forward,
            "next" => Action::Next,
            "skip" => Action::Skip,
            other => return Err(Problem::input(format!("there is no action `{other}`"))),
        },
    };
    Ok(Some(Input::Act(action)))
}

fn pointer(event: Args, is_down: &mut bool) -> Outcome<Option<Input>> {
    let phase = match event.text("phase")? {
        "down" => Phase::Press(
            BUTTONS
                .iter()
                .find(|known| Some(known.0) == event.maybe("button"))
                .map_or(Button::Left, |known| known.1),
        ),
        "move" if *is_down => Phase::Drag,
        "move" => Phase::Move,
        _ => {
            *is_down = false;
            return Ok(None);
        }
    };
    *is_down = phase != Phase::Move;
    Ok(Some(Input::Pointer(Pointer {
        phase,
        point: (event.number("x")?, event.number("y")?),
        scrolls: event.flag("scrolls"),
    })))
}
