//! The game's controls as data, for a front end that shows them as buttons.

use super::Player;
use crate::sim::{Button, Command};

/// A command with a key or a pointer button of its own. The others are in the menu.
#[derive(Debug, Clone, PartialEq)]
pub struct Control {
    pub name: String,
    pub help: String,
    /// As [`super::Key::named`] reads them.
    pub keys: Vec<String>,
    /// Whether it acts in each tick while its key is down.
    pub is_held: bool,
    /// Whether it acts at the cursor.
    pub is_aimed: bool,
    pub button: Option<Button>,
}

impl Player {
    pub fn controls(&self) -> Vec<Control> {
        let control = |command: &Command| Control {
            name: command.name.clone(),
            help: command.help.clone(),
            keys: command.keys.clone(),
            is_held: command.hold && self.is_real_time(),
            is_aimed: command.uses_cursor(),
            button: command.mouse,
        };
        let is_bound =
            |command: &&Command| !command.hidden && !command.is_in_menu() && !self.session.is_replay();
        self.session.sim().commands().iter().filter(is_bound).map(control).collect()
    }
}
