//! The private half of an assignment, as it is kept on disk.
//!
//! It holds the game's scripts too, so that neither a later release nor the working folder can
//! change a grade.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::limits;
use crate::base::limits::{LEVEL_BYTES, SCRIPT_BYTES, STEP_WORK};
use crate::base::text::{grouped, suggest};
use crate::base::{File, Outcome, Place, Problem};
use crate::content;
use crate::disk::read_file;
use crate::script::{self, Import, Origin, Source};
use crate::sim::{Level, Program, Sim};

const FORMAT: i64 = 1;
pub const PRIVATE: &str = "private";
pub const SHEET: &str = "assignment.toml";
const SNAPSHOT: &str = "snapshot.json";
/// The line of `[points]` for the random boards, and how a faulty script's line starts.
pub const RANDOM_BOARDS: &str = "random_boards";
pub const CATCHES: &str = "catches_";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Assignment {
    pub snapshot: Snapshot,
    pub reference: String,
    /// The faulty scripts, by the name of their line in `points`.
    pub wrong: BTreeMap<String, String>,
    pub options: Options,
    pub points: Vec<(String, f64)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Snapshot {
    format: i64,
    pub game: String,
    pub kind: String,
    /// In search order, without the one that students write.
    pub scripts: Vec<Kept>,
    /// The digest of each handout file as it was written, to tell when it has been edited.
    pub handout: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Kept {
    pub kind: String,
    /// Whether it was given with `--with`.
    pub given: bool,
    pub text: String,
    pack: Option<String>,
    imports: Vec<(String, String)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Options {
    pub boards: usize,
    pub seed: u64,
    pub work: u64,
    pub hidden_tests: Visibility,
    pub autolab_problem: String,
}

/// When Gradescope shows a result.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

/// `assignment.toml`, which the instructor edits.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sheet {
    #[serde(rename = "format")]
    _format: i64,
    boards: Spanned<usize>,
    seed: u64,
    work: Spanned<u64>,
    hidden_tests: Visibility,
    autolab_problem: String,
    points: BTreeMap<Spanned<String>, Spanned<f64>>,
}

#[derive(Deserialize)]
struct Versioned {
    format: i64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            boards: 200,
            seed: 1,
            work: limits::WORK,
            hidden_tests: Visibility::AfterPublished,
            autolab_problem: "Correctness".into(),
        }
    }
}

impl Kept {
    pub fn new(source: &Source) -> Outcome<Self> {
        if let Some(fault) = &source.fault {
            return Err(fault.clone());
        }
        if source.plugin.is_some() || source.imports.iter().any(|import| import.plugin.is_some()) {
            return Err(Problem::input(format!("`{}` uses a native plugin", source.file.name))
                .fix("grading never loads native code, so an assignment can only use scripts"));
        }
        Ok(Self {
            kind: source.kind.clone(),
            given: source.origin == Origin::With,
            text: source.file.text.clone(),
            pack: source.pack.clone(),
            imports: source
                .imports
                .iter()
                .map(|import| (import.name.clone(), import.file.text.clone()))
                .collect(),
        })
    }

    fn source(&self) -> Source {
        let file = |name: &str, text: &str| File::new(format!("{name}.rhai"), text);
        let import = |(name, text): &(String, String)| Import {
            name: name.clone(),
            file: file(name, text),
            plugin: None,
        };
        let origin = if self.given { Origin::With } else { Origin::BuiltIn };
        Source {
            pack: self.pack.clone(),
            imports: self.imports.iter().map(import).collect(),
            ..Source::new(&self.kind, file(&self.kind, &self.text), origin)
        }
    }
}

impl Snapshot {
    pub fn new(game: String, kind: String, scripts: Vec<Kept>) -> Self {
        Self { format: FORMAT, game, kind, scripts, handout: BTreeMap::new() }
    }

    pub fn file_name(&self) -> String {
        format!("{}.rhai", self.kind)
    }

    /// The game with one text as the assignment's kind. It fails if that text does not load.
    pub fn start(&self, text: &str, level: Level) -> Outcome<Sim> {
        let own = Source::new(&self.kind, File::new(self.file_name(), text), Origin::With);
        let sources = std::iter::once(own).chain(self.scripts.iter().map(Kept::source)).collect();
        let mut sim = Sim::load(Arc::new(Program { game: self.game.clone(), sources, level }), 0)?;
        if let Some(aside) = sim.catalog().broken(&self.kind) {
            return Err(aside.problem.clone());
        }
        sim.set_up().map(|()| sim)
    }
}

/// The folder with `assignment.toml`, given either it or the folder above.
pub fn private_folder(folder: &Path) -> Option<PathBuf> {
    [folder.join(PRIVATE), folder.to_path_buf()].into_iter().find(|folder| folder.join(SHEET).is_file())
}

fn parse_toml<T: serde::de::DeserializeOwned>(file: &Arc<File>) -> Outcome<T> {
    toml::from_str(&file.text).map_err(|error| {
        Problem::input(format!("this assignment cannot be read: {}", error.message()))
            .at(Place::new(file, error.span().unwrap_or(0..0)))
    })
}

fn parse_json<T: serde::de::DeserializeOwned>(file: &Arc<File>) -> Outcome<T> {
    serde_json::from_str(&file.text).map_err(|error| {
        Problem::input(format!("`{}` is damaged: {error}", file.name))
            .fix("make the assignment again in a new folder")
    })
}

fn check_format(file: &File, Versioned { format }: Versioned) -> Outcome {
    match format {
        FORMAT => Ok(()),
        _ => Err(Problem::input(format!(
            "`{}` is in format {format}, and this Popwing reads format {FORMAT}",
            file.name
        ))
        .fix("install a newer Popwing")),
    }
}

impl Assignment {
    pub fn read(folder: &Path) -> Outcome<Self> {
        let private = private_folder(folder).ok_or_else(|| {
            Problem::input(format!("`{}` is not an assignment", folder.display()))
                .fix("name the folder that `popwing assign REFERENCE.rhai -o FOLDER` wrote")
        })?;
        let file = read_file(&private.join(SHEET), SCRIPT_BYTES)?;
        check_format(&file, parse_toml(&file)?)?;
        let sheet: Sheet = parse_toml(&file)?;
        let snapshot = read_file(&private.join(SNAPSHOT), LEVEL_BYTES)?;
        check_format(&snapshot, parse_json(&snapshot)?)?;
        let snapshot: Snapshot = parse_json(&snapshot)?;
        let reference = read_file(&private.join(snapshot.file_name()), SCRIPT_BYTES)?;
        let mut wrong = BTreeMap::new();
        for name in crate::disk::names_in(&private.join("wrong")) {
            if let Some(kind) = content::kind_of(&name) {
                let text = read_file(&private.join("wrong").join(name), SCRIPT_BYTES)?.text.clone();
                wrong.insert(format!("{CATCHES}{kind}"), text);
            }
        }

        let here = |span, message: String| Problem::input(message).at(Place::new(&file, span));
        if !(1..=limits::BOARDS).contains(sheet.boards.get_ref()) {
            let most = grouped(limits::BOARDS as u64);
            return Err(here(sheet.boards.span(), format!("`boards` must be from 1 to {most}")));
        }
        if !(1..=STEP_WORK).contains(sheet.work.get_ref()) {
            return Err(here(sheet.work.span(), format!("`work` must be from 1 to {}", grouped(STEP_WORK))));
        }
        let outline = script::outline(&Source::new("", reference.clone(), Origin::With))?;
        let tests =
            outline.functions.iter().filter(|function| function.is_test()).map(|test| test.name.as_str());
        let known: Vec<&str> = tests.chain(wrong.keys().map(String::as_str)).chain([RANDOM_BOARDS]).collect();
        let mut lines: Vec<_> = sheet.points.into_iter().collect();
        lines.sort_by_key(|(name, _)| name.span().start);
        for (name, points) in &lines {
            if !known.contains(&name.get_ref().as_str()) {
                return Err(here(
                    name.span(),
                    format!("the assignment has nothing called `{}`", name.get_ref()),
                )
                .fix(suggest(name.get_ref(), known)));
            }
            if !(0.0..=limits::POINTS).contains(points.get_ref()) {
                let most = grouped(limits::POINTS as u64);
                return Err(here(points.span(), format!("points must be from 0 to {most}")));
            }
        }
        let Sheet { seed, hidden_tests, autolab_problem, .. } = sheet;
        Ok(Self {
            snapshot,
            reference: reference.text.clone(),
            wrong,
            options: Options {
                boards: sheet.boards.into_inner(),
                seed,
                work: sheet.work.into_inner(),
                hidden_tests,
                autolab_problem,
            },
            points: lines
                .into_iter()
                .map(|(name, points)| (name.into_inner(), points.into_inner()))
                .collect(),
        })
    }

    /// The path and text of each file in the private folder.
    pub fn files(&self) -> Vec<(String, String)> {
        let snapshot = serde_json::to_string_pretty(&self.snapshot).unwrap_or_default();
        let wrong = self.wrong.iter().map(|(name, text)| (wrong_path(name), text.clone()));
        let own = [(SNAPSHOT.to_string(), snapshot), (self.snapshot.file_name(), self.reference.clone())];
        wrong.chain(own).chain([(SHEET.to_string(), self.sheet())]).collect()
    }

    pub fn sheet(&self) -> String {
        let Options { boards, seed, work, hidden_tests, autolab_problem } = &self.options;
        let (hidden_tests, autolab_problem) =
            (serde_json::json!(hidden_tests), serde_json::json!(autolab_problem));
        let mut text = format!(
            "# How {} is graded. After a change, `popwing assign FOLDER` updates autograder.zip.\n\
             format = {FORMAT}\n\n\
             # How many random boards are compared with the reference, and which.\n\
             boards = {boards}\nseed = {seed}\n\n\
             # The operations that a script may use on one test or board.\n\
             work = {work}\n\n\
             # When Gradescope shows hidden tests: visible, after_due_date, after_published or hidden.\n\
             hidden_tests = {hidden_tests}\n\n\
             # The problem in Autolab that gets the score.\n\
             autolab_problem = {autolab_problem}\n\n\
             # Each line is all or nothing. Decimals are allowed, and a line that you delete is not run.\n\
             [points]\n",
            self.snapshot.file_name()
        );
        for (name, points) in &self.points {
            let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
            let key = if is_bare { name.clone() } else { serde_json::json!(name).to_string() };
            let _ = writeln!(text, "{key} = {points}");
        }
        text
    }
}

pub fn wrong_path(line: &str) -> String {
    format!("wrong/{}.rhai", line.strip_prefix(CATCHES).unwrap_or(line))
}
