//! An assignment's own copy of its game, so that neither a later release nor the working folder can
//! change a grade.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Texts;
use crate::base::{File, Ordered, Outcome, Problem};
use crate::script::{GAME, Import, Origin, Source, TEST_FILE, import_name, imports_of};
use crate::sim::{Level, Program, Sim};

/// Format 1 has one file, and its boards are the game's and compare only `observe()`.
pub const FORMAT: i64 = 2;
/// Files that one script may import, as anywhere else.
const IMPORTS: usize = 100;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bundle {
    format: i64,
    pub game: String,
    /// The one script's name, or the project's.
    pub kind: String,
    /// A project's scripts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub project: Vec<String>,
    /// A project's README.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub task: String,
    /// In search order, without the reference's.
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
    pub pack: Option<String>,
    pub imports: Vec<(String, String)>,
}

fn file(name: &str, text: &str) -> Arc<File> {
    File::new(format!("{name}.rhai"), text)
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
        let imports = source.imports.iter().map(|import| (import.name.clone(), import.file.text.clone()));
        Ok(Self {
            kind: source.kind.clone(),
            given: source.origin == Origin::With,
            text: source.file.text.clone(),
            pack: source.pack.clone(),
            imports: imports.collect(),
        })
    }

    fn source(&self) -> Source {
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

impl Bundle {
    pub fn new(game: String, kind: String, project: Vec<String>, scripts: Vec<Kept>) -> Self {
        Self { format: FORMAT, game, kind, project, task: String::new(), scripts, handout: BTreeMap::new() }
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default()
    }

    pub fn is_old(&self) -> bool {
        self.format < FORMAT
    }

    pub fn is_project(&self) -> bool {
        !self.project.is_empty()
    }

    /// The names of the reference's scripts.
    pub fn names(&self) -> &[String] {
        if self.is_project() { &self.project } else { std::slice::from_ref(&self.kind) }
    }

    /// What messages call the assignment.
    pub fn title(&self) -> String {
        if self.is_project() { format!("the project `{}`", self.kind) } else { format!("{}.rhai", self.kind) }
    }

    /// The game with these texts in place of the reference. As in `popwing test`, only the `lead` is
    /// given with `--with`, so no other is chosen or spawns. It fails if the lead does not load.
    pub fn start(&self, texts: &Texts, lead: &str, level: Level) -> Outcome<Sim> {
        // Whoever writes the game may add kinds to it.
        let is_added = |name: &str| {
            texts.contains_key(GAME)
                && self.project.iter().any(|own| own == GAME)
                && !name.contains('/')
                && name != TEST_FILE
                && self.scripts.iter().all(|kept| kept.kind != name)
        };
        let mut names: Vec<&String> =
            texts.keys().filter(|name| self.names().contains(name) || is_added(name)).collect();
        names.order_by_key(|name| *name != lead);
        let own = names.into_iter().map(|name| {
            let origin = if name == lead { Origin::With } else { Origin::Level };
            let mut source = Source::new(name, file(name, &texts[name]), origin);
            source.imports = imports(&source, texts);
            source
        });
        let sources = own.chain(self.scripts.iter().map(Kept::source)).collect();
        let mut sim = Sim::load(Arc::new(Program { game: self.game.clone(), sources, level }), 0)?;
        if let Some(aside) = sim.catalog().broken(lead) {
            return Err(aside.problem.clone());
        }
        sim.set_up().map(|()| sim)
    }
}

/// The texts that a script imports. Some services drop a submission's folders, so a file is also
/// found by its name alone.
fn imports(source: &Source, texts: &Texts) -> Vec<Import> {
    let mut found: Vec<Import> = Vec::new();
    let mut waiting = vec![(String::new(), source.file.clone())];
    while let Some((importer, importing)) = waiting.pop().filter(|_| texts.len() > 1) {
        for written in imports_of(&importing) {
            let name = import_name(&importer, &written.text);
            let path = import_name(&source.kind, &name);
            let is_namesake =
                |other: &(&String, &String)| other.0.rsplit('/').next() == path.rsplit('/').next();
            let text = texts.get_key_value(&path).or_else(|| texts.iter().find(is_namesake));
            let is_new = found.len() < IMPORTS && found.iter().all(|import| import.name != name);
            if let Some((path, text)) = text.filter(|_| is_new) {
                let file = file(path, text);
                waiting.push((name.clone(), file.clone()));
                found.push(Import { name, file, plugin: None });
            }
        }
    }
    found
}
