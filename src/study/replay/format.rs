//! The replay file: a run's scripts, level, seed and steps, as lines of text.
//!
//! It is written as the run goes and read a line at a time, so a cut-off file is whole up to the
//! cut. `docs/replays.md` describes the format.

use std::fmt::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::limits::MB;
use crate::base::text::{grouped, is_unsafe};
use crate::base::{File, Outcome, Place, Problem};
use crate::content::parse_level;
use crate::script::{Import, Origin, Plugin, Source};
use crate::sim::{Contents, Event, Level, Program, Step};

const FORMAT: u32 = 1;
const MAGIC: &str = "popwing replay ";
/// What a file that a new recording may replace starts with.
pub const FIRST_LINES: [&str; 2] = ["popwing replay 1\n", "popwing replay 1\r"];
/// Bytes in a replay file. An hour of real-time play takes about 2 MB.
pub const REPLAY_BYTES: usize = 256 * MB;
pub const END: &str = "end\n";

/// How a run was started, so that resuming it can watch the same files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Started {
    pub folder: String,
    pub level: String,
    pub with: Vec<String>,
    pub game: Option<String>,
    /// Whether the player chose the seed, so that a restart uses it again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keeps_seed: bool,
}

#[derive(Debug)]
pub struct RecordedEvent {
    pub event: Event,
    /// The fingerprint of the state after it.
    pub hash: u32,
    pub place: Place,
}

#[derive(Debug)]
pub struct Replay {
    pub program: Arc<Program>,
    pub seed: u64,
    pub first_hash: u32,
    pub entries: Vec<RecordedEvent>,
    pub started: Option<Started>,
    /// False when the file stops before its `end` line.
    pub is_whole: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedPlugin {
    name: String,
    sha256: String,
}

/// The line before the text of a level, a script or an import.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Heading {
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    file: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    origin: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pack: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plugin: Option<SavedPlugin>,
    /// Why the file could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
}

fn saved(plugin: &Option<Plugin>) -> Option<SavedPlugin> {
    plugin.as_ref().map(|plugin| SavedPlugin { name: plugin.name.clone(), sha256: plugin.sha256.clone() })
}

/// JSON with every character that a text reader might change written as an escape.
fn json(value: &impl Serialize) -> String {
    let escape = |c: char| if is_fragile(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() };
    serde_json::to_string(value).unwrap_or_default().chars().map(escape).collect()
}

fn is_fragile(c: char) -> bool {
    c != '\t'
        && (is_unsafe(c)
            || (c.is_whitespace() && c != ' ')
            || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}'))
}

fn write_file(text: &mut String, word: &str, heading: Heading, file: &File) {
    let _ = writeln!(text, "{word} {}", json(&Heading { file: file.name.clone(), ..heading }));
    for line in file.text.split('\n') {
        let _ = match line {
            "" => writeln!(text, "|"),
            _ if line.contains(is_fragile) => writeln!(text, "|{}", json(&line)),
            _ => writeln!(text, "| {line}"),
        };
    }
}

/// Writes a program. What has not changed since `before` is only named.
fn write_program(text: &mut String, program: &Program, before: Option<&Program>) {
    let _ = writeln!(text, "game {}", json(&program.game));
    if before.is_none_or(|before| before.level != program.level) {
        write_file(text, "level", Heading::default(), &program.level.file);
    }
    for source in &program.sources {
        if before.is_some_and(|before| before.sources.contains(source)) {
            let _ = writeln!(text, "keep {}", json(&source.kind));
            continue;
        }
        let heading = Heading {
            name: source.kind.clone(),
            origin: source.origin.name().to_string(),
            pack: source.pack.clone(),
            plugin: saved(&source.plugin),
            fault: source.fault.as_ref().map(|fault| fault.message.clone()),
            ..Heading::default()
        };
        write_file(text, "script", heading, &source.file);
        for import in &source.imports {
            write_file(
                text,
                "import",
                Heading { name: import.name.clone(), plugin: saved(&import.plugin), ..Heading::default() },
                &import.file,
            );
        }
    }
}

/// Everything before the first step.
pub fn opening(program: &Program, seed: u64, hash: u32, started: Option<&Started>) -> String {
    let mut text = format!("{MAGIC}{FORMAT}\nseed {seed}\n");
    text.extend(started.map(|started| format!("started {}\n", json(started))));
    write_program(&mut text, program, None);
    let _ = writeln!(text, "0 {hash:08x} start");
    text
}

/// The lines for one event. `before` is the program that it happened under.
pub fn entry(event: &Event, before: &Program, tick: u64, hash: u32) -> String {
    let mut text = String::new();
    let what = match event {
        Event::Step(Step::Tick) => "wait".to_string(),
        Event::Step(Step::Command(command)) if command.contains(is_fragile) || command.starts_with('"') => {
            format!("> {}", json(command))
        }
        Event::Step(Step::Command(command)) => format!("> {command}"),
        Event::Reload(program) => {
            write_program(&mut text, program, Some(before));
            "reload".to_string()
        }
    };
    let _ = writeln!(text, "{tick} {hash:08x} {what}");
    text
}

struct Lines<'a> {
    file: &'a Arc<File>,
    /// Where the last line taken starts, and where the next does.
    start: usize,
    next: usize,
}

impl<'a> Lines<'a> {
    /// A line with no line ending was cut off, and is left out.
    fn peek(&self) -> Option<&'a str> {
        self.file.text[self.next..].split_once('\n').map(|(line, _)| line)
    }

    fn take(&mut self) -> Option<&'a str> {
        let line = self.peek()?;
        (self.start, self.next) = (self.next, self.next + line.len() + 1);
        Some(line)
    }

    fn place(&self) -> Place {
        Place::new(self.file, self.start..self.next.saturating_sub(1))
    }

    fn damaged(&self) -> Problem {
        Problem::input("this line of the replay is damaged")
            .at(self.place())
            .fix("delete from here on to play what comes before")
    }

    fn json<T: serde::de::DeserializeOwned>(&self, text: &str) -> Outcome<T> {
        serde_json::from_str(text).map_err(|_| self.damaged())
    }

    /// The file under a heading.
    fn file(&mut self, heading: &str) -> Outcome<(Heading, Arc<File>, Option<Plugin>)> {
        let mut heading: Heading = self.json(heading)?;
        let mut lines: Vec<String> = Vec::new();
        while let Some(line) = self.peek().and_then(|line| line.strip_prefix('|')) {
            self.take();
            lines.push(if line.starts_with('"') {
                self.json(line)?
            } else {
                line.strip_prefix(' ').unwrap_or(line).to_string()
            });
        }
        let plugin = heading.plugin.take().map(|plugin| Plugin { name: plugin.name, sha256: plugin.sha256 });
        let file = File::new(heading.file.clone(), lines.join("\n"));
        Ok((heading, file, plugin))
    }
}

/// A program whose lines are still being read.
#[derive(Default)]
struct PartialProgram {
    game: Option<String>,
    level: Option<Arc<File>>,
    sources: Vec<Source>,
}

impl PartialProgram {
    fn add(&mut self, word: &str, rest: &str, lines: &mut Lines, before: Option<&Program>) -> Outcome {
        match word {
            "game" => self.game = Some(lines.json(rest)?),
            "level" => self.level = Some(lines.file(rest)?.1),
            "keep" => {
                let kind: String = lines.json(rest)?;
                let kept = before.and_then(|before| before.sources.iter().find(|source| source.kind == kind));
                self.sources.push(kept.ok_or_else(|| lines.damaged())?.clone());
            }
            "script" => {
                let damaged = lines.damaged();
                let (heading, file, plugin) = lines.file(rest)?;
                let origins =
                    [Origin::With, Origin::Level, Origin::Local, Origin::BuiltIn, Origin::Installed];
                let origin =
                    origins.into_iter().find(|origin| origin.name() == heading.origin).ok_or(damaged)?;
                let fault = heading.fault.map(Problem::script);
                self.sources.push(Source {
                    pack: heading.pack,
                    plugin,
                    fault,
                    ..Source::new(heading.name, file, origin)
                });
            }
            "import" => {
                let source = self.sources.last_mut().ok_or_else(|| lines.damaged())?;
                let (heading, file, plugin) = lines.file(rest)?;
                source.imports.push(Import { name: heading.name, file, plugin });
            }
            _ => return Err(lines.damaged()),
        }
        Ok(())
    }

    fn finish(self, lines: &Lines, before: Option<&Program>) -> Outcome<Arc<Program>> {
        let level = match self.level {
            // A game that has no levels is played on an empty one.
            Some(file) if file.text.is_empty() => Level::new(file, Contents::Entities(Vec::new())),
            Some(file) => parse_level(&file)?,
            None => before.ok_or_else(|| lines.damaged())?.level.clone(),
        };
        let (game, mut sources) = (self.game.ok_or_else(|| lines.damaged())?, self.sources);
        crate::content::lend_stock_art(&game, &mut sources);
        Ok(Arc::new(Program { game, sources, level }))
    }
}

pub fn parse(file: &Arc<File>) -> Outcome<Replay> {
    let mut lines = Lines { file, start: 0, next: 0 };
    match lines
        .take()
        .and_then(|line| line.strip_prefix(MAGIC))
        .and_then(|format| format.trim().parse::<u32>().ok())
    {
        Some(1..=FORMAT) => {}
        Some(format @ 1..) => {
            let message =
                format!("this replay is in format {format}, and this Popwing reads up to format {FORMAT}");
            return Err(Problem::input(message).at(lines.place()).fix("install a newer Popwing"));
        }
        _ => {
            return Err(Problem::input(format!("`{}` is not a replay", file.name))
                .fix("make one with `--record FILE`"));
        }
    }
    let (mut seed, mut started, mut draft) = (0, None, PartialProgram::default());
    let mut first: Option<(Arc<Program>, u32)> = None;
    let mut program: Option<Arc<Program>> = None;
    let (mut entries, mut is_whole) = (Vec::new(), false);
    while let Some(line) = lines.take() {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word {
            "" if rest.trim().is_empty() => {}
            "end" => is_whole = true,
            "seed" => seed = lines.json(rest)?,
            "started" => started = Some(lines.json(rest)?),
            _ if word.parse::<u64>().is_err() => draft.add(word, rest, &mut lines, program.as_deref())?,
            _ => {
                let (hash, what) = rest.split_once(' ').ok_or_else(|| lines.damaged())?;
                let hash = u32::from_str_radix(hash, 16).map_err(|_| lines.damaged())?;
                let event = match (what.trim_end(), what.strip_prefix("> ")) {
                    ("start", _) if first.is_none() => {
                        program = Some(std::mem::take(&mut draft).finish(&lines, None)?);
                        first = program.clone().map(|program| (program, hash));
                        continue;
                    }
                    _ if first.is_none() => return Err(lines.damaged()),
                    ("wait", _) => Event::Step(Step::Tick),
                    ("reload", _) => {
                        let next = std::mem::take(&mut draft).finish(&lines, program.as_deref())?;
                        Event::Reload(program.insert(next).clone())
                    }
                    (_, Some(command)) if command.starts_with('"') => {
                        Event::Step(Step::Command(lines.json(command)?))
                    }
                    (_, Some(command)) => Event::Step(Step::Command(command.to_string())),
                    _ => return Err(lines.damaged()),
                };
                entries.push(RecordedEvent { event, hash, place: lines.place() });
            }
        }
    }
    let (program, first_hash) = first.ok_or_else(|| {
        Problem::input(format!(
            "`{}` is cut off before its first step, after {} bytes",
            file.name,
            grouped(file.text.len() as u64)
        ))
    })?;
    Ok(Replay {
        program,
        seed,
        first_hash,
        entries,
        started,
        is_whole: is_whole || file.text[lines.next..].trim() == "end",
    })
}
