//! The commands that a game declares, and how a line of text is read as one of them.

use crate::base::text::{a, printable, suggest};
use crate::base::{Outcome, Problem, limits};
use crate::script::Catalog;
use crate::world::{Board, KindId, Value};

/// Commands that the host itself answers.
pub(super) const HOST_COMMANDS: [&str; 2] = ["wait", "eval"];
const KEY_NAMES: [&str; 8] = ["left", "right", "up", "down", "space", "enter", "tab", "backspace"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Param {
    /// `X Y`, or `X` alone on a board of one row.
    Cell,
    /// `X Y` anywhere, with decimals.
    Point,
    Number,
    Word,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Middle,
    /// No button: the pointer has moved.
    Move,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Command {
    pub name: String,
    pub help: String,
    pub takes: Vec<Param>,
    pub keys: Vec<String>,
    pub mouse: Option<Button>,
    /// Repeats on each tick while its key is down.
    pub hold: bool,
    /// Left out of the lists that a player sees.
    pub hidden: bool,
    /// Takes no tick, even in a turn-based game.
    pub free: bool,
    /// The kind of the same name, which lends its help and look.
    pub kind: Option<KindId>,
}

/// Reads the answer of the game's `commands()`.
pub(super) fn read_all(answer: &Value, catalog: &Catalog) -> Outcome<Vec<Command>> {
    let Value::Array(specs) = answer else {
        return Err(Problem::script(format!(
            "`commands` must return an array of maps, not {}",
            answer.sort()
        )));
    };
    let mut commands: Vec<Command> =
        specs.iter().map(|spec| Command::read(spec, catalog)).collect::<Outcome<_>>()?;
    commands.retain(|command| command.kind.is_none() || !HOST_COMMANDS.contains(&command.name.as_str()));
    match commands.iter().find(|command| HOST_COMMANDS.contains(&command.name.as_str())) {
        Some(command) => Err(Problem::script(format!("the command `{}` belongs to the host", command.name))
            .fix("choose another name")),
        None => Ok(commands),
    }
}

fn choose<T: Copy>(what: &str, value: &Value, choices: &[(&str, T)]) -> Outcome<T> {
    let word = value.label();
    let found = choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1);
    found.ok_or_else(|| {
        Problem::script(format!("a command's `{what}` cannot be `{word}`"))
            .fix(suggest(&word, choices.iter().map(|choice| choice.0)))
    })
}

fn key(value: &Value) -> Outcome<String> {
    let name = printable(&value.label()).to_lowercase();
    match KEY_NAMES.contains(&name.as_str()) || name.chars().count() == 1 {
        true => Ok(if name == " " { "space".to_string() } else { name }),
        false => Err(Problem::script(format!("there is no key `{name}`")).fix(suggest(&name, KEY_NAMES))),
    }
}

impl Command {
    fn read(spec: &Value, catalog: &Catalog) -> Outcome<Self> {
        const PARAMS: [(&str, Param); 4] = [
            ("cell", Param::Cell),
            ("point", Param::Point),
            ("number", Param::Number),
            ("word", Param::Word),
        ];
        const TRUTHS: [(&str, bool); 2] = [("true", true), ("false", false)];
        const BUTTONS: [(&str, Button); 4] = [
            ("left", Button::Left),
            ("right", Button::Right),
            ("middle", Button::Middle),
            ("move", Button::Move),
        ];
        let Value::Map(spec) = spec else {
            return Err(Problem::script(format!(
                "a command must be a map such as `#{{ name: \"jump\" }}`, not {}",
                spec.sort()
            )));
        };
        let mut command = Self::default();
        for (part, value) in spec.iter() {
            let items = || match value {
                Value::Array(items) => items.to_vec(),
                single => vec![single.clone()],
            };
            match part.as_str() {
                "name" => command.name = printable(&value.label()).to_lowercase(),
                "help" => command.help = printable(&value.label()),
                "takes" => {
                    command.takes =
                        items().iter().map(|item| choose(part, item, &PARAMS)).collect::<Outcome<_>>()?
                }
                "keys" => command.keys = items().iter().map(key).collect::<Outcome<_>>()?,
                "mouse" => command.mouse = Some(choose(part, value, &BUTTONS)?),
                "hold" => command.hold = choose(part, value, &TRUTHS)?,
                "free" => command.free = choose(part, value, &TRUTHS)?,
                "hidden" => command.hidden = choose(part, value, &TRUTHS)?,
                _ => {
                    let parts = ["name", "help", "takes", "keys", "mouse", "hold", "free", "hidden"];
                    return Err(
                        Problem::script(format!("a command has no `{part}`")).fix(suggest(part, parts))
                    );
                }
            }
        }
        if command.name.is_empty() || command.name.contains([' ', ';']) {
            return Err(Problem::script(format!(
                "a command's `name` must be one word, not `{}`",
                command.name
            )));
        }
        command.kind = catalog.lookup(&command.name).filter(|&kind| !catalog.kinds[kind].has_entities);
        if let Some(kind) = command.kind.filter(|_| command.help.is_empty()) {
            command.help = catalog.scripts[kind]
                .help()
                .into_iter()
                .take_while(|line| !line.is_empty())
                .collect::<Vec<_>>()
                .join(" ");
        }
        Ok(command)
    }

    /// How it is typed, as in `swap X1 Y1 X2 Y2`.
    pub fn usage(&self, board: Board) -> String {
        let numbered = self.takes.len() > 1;
        let part = |(index, param): (usize, &Param)| {
            let n = if numbered { (index + 1).to_string() } else { String::new() };
            match param {
                Param::Cell if board.height == 1 => format!(" X{n}"),
                Param::Cell | Param::Point => format!(" X{n} Y{n}"),
                Param::Number => format!(" N{n}"),
                Param::Word => format!(" WORD{n}"),
            }
        };
        format!("{}{}", self.name, self.takes.iter().enumerate().map(part).collect::<String>())
    }

    /// The arguments for `on_command`. A cell always gives two numbers.
    pub(super) fn arguments(&self, words: &[&str], board: Board) -> Outcome<Vec<Value>> {
        let size = |param: &Param| if matches!(param, Param::Cell | Param::Point) { 2 } else { 1 };
        let full: usize = self.takes.iter().map(size).sum();
        let cells = self.takes.iter().filter(|param| **param == Param::Cell).count();
        let short = board.height == 1 && words.len() == full - cells;
        let usage = || format!("write `{}`", self.usage(board));
        if words.len() != full && !short {
            let why = match self.takes.first() {
                None => "takes nothing after its name",
                Some(Param::Cell | Param::Point) if words.is_empty() => "needs a target",
                _ if words.len() < full => "needs more after its name",
                _ => "has too much after its name",
            };
            return Err(Problem::refused(format!("`{}` {why}", self.name)).fix(usage()));
        }
        let mut words = words.iter().copied();
        let mut next = || words.next().unwrap_or("");
        let not_a =
            |word: &str, sort: &str| Problem::refused(format!("`{word}` is not {}", a(sort))).fix(usage());
        let whole = |word: &str| word.parse::<i64>().map_err(|_| not_a(word, "whole number"));
        let number = |word: &str| match word.parse::<f64>() {
            Ok(number) if number.abs() <= limits::COORDINATE => {
                Ok(word.parse().map_or(Value::Float(number), Value::Int))
            }
            _ => Err(not_a(word, "number in range")),
        };
        let mut values = Vec::with_capacity(full);
        for param in &self.takes {
            match param {
                Param::Cell => {
                    let cell = (whole(next())?, if short { 0 } else { whole(next())? });
                    if !board.contains(cell) {
                        return Err(off_the_board(cell, board));
                    }
                    values.extend([Value::Int(cell.0), Value::Int(cell.1)]);
                }
                Param::Point => values.extend(
                    [number(next())?, number(next())?]
                        .map(|value| Value::Float(value.number().unwrap_or(0.0))),
                ),
                Param::Number => values.push(number(next())?),
                Param::Word => values.push(next().to_lowercase().as_str().into()),
            }
        }
        Ok(values)
    }
}

fn off_the_board((x, y): (i64, i64), board: Board) -> Problem {
    let (right, bottom) = (board.width - 1, board.height - 1);
    match (y, bottom) {
        (0, 0) => {
            Problem::refused(format!("{x} is off the row")).fix(format!("the slots go from 0 to {right}"))
        }
        _ => Problem::refused(format!("{x} {y} is off the board"))
            .fix(format!("X goes from 0 to {right}, and Y from 0 to {bottom}")),
    }
}

/// The error for a word that names none of the game's commands.
pub(super) fn unknown(name: &str, commands: &[Command], catalog: &Catalog) -> Problem {
    if let Some(aside) = catalog.broken(name) {
        return aside.problem.clone();
    }
    let problem = Problem::refused(format!("there is no command `{name}`"));
    let hooks = commands.iter().find_map(|command| catalog.role_of(command.kind?)?.hooks.first());
    match (catalog.lookup(name).filter(|&kind| catalog.kinds[kind].role.is_none()), hooks) {
        (Some(kind), Some(hook)) => problem.fix(format!(
            "{} needs `fn {}` to be one",
            catalog.scripts[kind].source.file.name, hook.signature
        )),
        _ => problem.fix(suggest(name, commands.iter().map(|command| command.name.as_str()).chain(["wait"]))),
    }
}
