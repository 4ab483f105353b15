//! The private half of an assignment, as it is kept on disk.

mod bundle;
mod sheet;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use bundle::{Bundle, Kept};
use serde::{Deserialize, Serialize};
pub use sheet::{HandItem, Sheet, Visibility};

use super::reference::anatomy::RANDOM_ARGUMENTS;
use crate::base::limits::{LEVEL_BYTES, SCRIPT_BYTES};
use crate::base::{File, Outcome, Problem};
use crate::content;
use crate::disk::{self, read_file};
use crate::script::{self, Origin, Source};

pub const PRIVATE: &str = "private";
pub const SHEET: &str = "assignment.toml";
const BUNDLE: &str = "snapshot.json";
pub const WRONG: &str = "wrong";
/// The line of `[points]` for the random boards, and how a faulty script's line starts.
pub const RANDOM_BOARDS: &str = "random_boards";
pub const CATCHES: &str = "catches_";

/// Scripts by their paths, without `.rhai`.
pub type Texts = BTreeMap<String, String>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Assignment {
    pub bundle: Bundle,
    pub reference: Texts,
    /// The faulty scripts, by the name of their line in `points`.
    pub wrong: BTreeMap<String, String>,
    pub sheet: Sheet,
}

#[derive(Deserialize)]
struct Versioned {
    format: i64,
}

/// The folder with `assignment.toml`, given either it or the folder above.
pub fn private_folder(folder: &Path) -> Option<PathBuf> {
    [folder.join(PRIVATE), folder.to_path_buf()].into_iter().find(|folder| folder.join(SHEET).is_file())
}

pub fn bundle_path(folder: &Path) -> PathBuf {
    private_folder(folder).unwrap_or_default().join(BUNDLE)
}

/// The problem that gets Autolab's score, even where the rest of an assignment cannot be read.
pub fn autolab_problem(folder: &Path) -> String {
    let sheet = private_folder(folder).and_then(|private| read_file(&private.join(SHEET), SCRIPT_BYTES).ok());
    let named =
        |line: &str| Some(line.parse::<toml::Table>().ok()?.get("autolab_problem")?.as_str()?.to_string());
    sheet
        .and_then(|sheet| sheet.text.lines().find_map(named))
        .unwrap_or_else(|| Sheet::default().autolab_problem)
}

fn parse_json<T: serde::de::DeserializeOwned>(file: &Arc<File>) -> Outcome<T> {
    serde_json::from_str(&file.text).map_err(|error| {
        Problem::input(format!("`{}` is damaged: {error}", file.name))
            .fix("make the assignment again in a new folder")
    })
}

fn check_format(file: &File, Versioned { format }: Versioned, newest: i64) -> Outcome {
    match (1..=newest).contains(&format) {
        true => Ok(()),
        false => Err(Problem::input(format!(
            "`{}` is in format {format}, and this Popwing reads up to format {newest}",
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
        let sheet = read_file(&private.join(SHEET), SCRIPT_BYTES)?;
        Sheet::check_format(&sheet)?;
        let bundle = read_file(&private.join(BUNDLE), LEVEL_BYTES)?;
        check_format(&bundle, parse_json(&bundle)?, bundle::FORMAT)?;
        let mut assignment = Self {
            bundle: parse_json(&bundle)?,
            reference: Texts::new(),
            wrong: BTreeMap::new(),
            sheet: Sheet::default(),
        };
        let mut known = Vec::new();
        for name in assignment.bundle.names().to_vec() {
            let file = read_file(&private.join(format!("{name}.rhai")), SCRIPT_BYTES)?;
            let outline = script::outline(&Source::new("", file.clone(), Origin::With))?;
            let tests = outline.functions.iter().filter(|function| function.is_test());
            let checks = tests.map(|test| test.name.as_str()).chain([RANDOM_BOARDS, RANDOM_ARGUMENTS]);
            known.extend(checks.map(|check| assignment.check_name(&name, check)));
            assignment.reference.insert(name, file.text.clone());
        }
        for name in disk::names_in(&private.join(WRONG)) {
            if let Some(kind) = content::kind_of(&name) {
                let text = read_file(&private.join(WRONG).join(name), SCRIPT_BYTES)?.text.clone();
                assignment.wrong.insert(format!("{CATCHES}{kind}"), text);
            }
        }
        known.extend(assignment.wrong.keys().cloned());
        Ok(Self { sheet: Sheet::read(&sheet, &known)?, ..assignment })
    }

    /// The line of `[points]` for a test or the boards of one script.
    pub fn check_name(&self, file: &str, check: &str) -> String {
        if self.bundle.is_project() { format!("{file}/{check}") } else { check.to_string() }
    }

    /// The script that a faulty one stands in for. In a project, its name starts with that script's.
    pub fn replaced_by(&self, line: &str) -> Option<&String> {
        let stem = line.strip_prefix(CATCHES)?;
        let fits = |name: &&String| {
            let rest = stem.strip_prefix(name.rsplit('/').next().unwrap_or(name));
            !self.bundle.is_project() || rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
        };
        self.bundle.names().iter().filter(fits).max_by_key(|name| name.len())
    }

    /// The path and text of each file in the private folder.
    pub fn files(&self) -> Vec<(String, String)> {
        let wrong = self.wrong.iter().map(|(name, text)| (wrong_path(name), text.clone()));
        let own = self.reference.iter().map(|(name, text)| (format!("{name}.rhai"), text.clone()));
        let rest = [
            (BUNDLE.to_string(), self.bundle.text()),
            (SHEET.to_string(), self.sheet.text(&self.bundle.title())),
        ];
        wrong.chain(own).chain(rest).collect()
    }
}

pub fn wrong_path(line: &str) -> String {
    format!("{WRONG}/{}.rhai", line.strip_prefix(CATCHES).unwrap_or(line))
}
