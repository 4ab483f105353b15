//! The help page.

use crate::sim::Sim;

const HOST_KEYS: [&str; 10] = [
    "p        pause or go on",
    ", .      one tick back or forward; [ ] a longer way. Play on from anywhere.",
    "u        undo, in a turn-based game",
    "h        a hint, in a turn-based game",
    "r        restart; R plays your commands again under the newest scripts",
    "i        why: pick an entity, and see its fields and what changed them",
    "s S      step through the last command or tick, or an error, line by line",
    ":        console: run a line of Rhai, or a command, on the live board",
    "l        show more or less of what scripts have printed",
    "q        quit. `popwing play --resume` comes back to this run.",
];

/// A line for each of the game's commands, with or without its keys.
pub fn command_lines(sim: &Sim, with_keys: bool) -> Vec<String> {
    let commands = sim.commands();
    let line = |command: &crate::sim::Command| {
        let (usage, bindings) = (command.usage(sim.world().board()), command.bindings());
        let keys = if with_keys && !bindings.is_empty() {
            format!(" ({})", bindings.join(", "))
        } else {
            String::new()
        };
        let colon = if command.help.is_empty() { "" } else { ": " };
        format!("{usage}{keys}{colon}{}", command.help)
    };
    commands.iter().filter(|command| !command.hidden).map(line).collect()
}

pub fn page(sim: &Sim) -> Vec<String> {
    let catalog = sim.catalog();
    let paragraphs = catalog.scripts[catalog.game].help();
    let about = paragraphs.split(|line| line.is_empty()).map(|lines| lines.join(" ")).collect();
    [about, command_lines(sim, true), HOST_KEYS.map(String::from).to_vec()].join(&String::new())
}
