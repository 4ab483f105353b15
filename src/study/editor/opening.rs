//! Finds the game and the other files that go with one file, and loads them once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Document, Purpose};
use crate::base::text::{folded, words};
use crate::base::{File, Outcome, limits};
use crate::content::{self, Given, Overlay, Pack};
use crate::script::tree::{Form, Tree};
use crate::script::{Analysis, ArtFile, GAME, Origin, Source};
use crate::sim::{Program, Sim};
use crate::study::{Selection, check};

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

impl Document {
    /// Reads `text` as the file at `path`, among the files that `given` can reach. `game` is for
    /// a file that does not tell its own.
    pub fn open(given: &Given, path: &Path, text: &str, game: Option<&str>) -> Self {
        let texts = [(path.to_path_buf(), text.to_string())].into();
        let given =
            Given { storage: Arc::new(Overlay { under: given.storage.clone(), texts }), ..given.bare() };
        let (name, label) = (content::file_name(path), path.display().to_string());
        let (purpose, limit) = match () {
            () if content::kind_of(&name).is_some() => (Purpose::Script, limits::SCRIPT_BYTES),
            () if content::level_name(&name).is_some() => (Purpose::Level, limits::LEVEL_BYTES),
            () if content::art_kind(&name).is_some() => (Purpose::Art, limits::SCRIPT_BYTES),
            () => (Purpose::Other, limits::LEVEL_BYTES),
        };
        let file = given.storage.read_file(path, limit);
        let mut document = Self {
            text: text.to_string(),
            file: file.clone().unwrap_or_else(|_| File::new(label, "")),
            purpose,
            problems: Vec::new(),
            sim: None,
            own_analysis: None,
            games: Vec::new(),
        };
        let outcome = file.and_then(|_| match purpose {
            Purpose::Script => document.load_script(&given, path, game),
            Purpose::Level => document.load_level(&given, path, game),
            Purpose::Other if content::is_manifest(&name) => {
                Pack::open(&given.storage, parent(path)).map(drop)
            }
            Purpose::Art => ArtFile::new(document.file.clone()).pictures().map(drop),
            Purpose::Other => Ok(()),
        });
        document.problems.extend(outcome.err());
        if purpose == Purpose::Script && document.sim.is_none() {
            document.own_analysis = Some(Analysis::new(None, Some(&document.file)));
        }
        document
    }

    /// The whole folder if it is a pack or a game, or else the file and those beside it that it names.
    fn companions(&self, given: &Given, path: &Path) -> Vec<PathBuf> {
        let is_side = content::SIDE_FOLDERS
            .iter()
            .any(|side| content::file_name(parent(path)).eq_ignore_ascii_case(side));
        let folder = if is_side && check::has_scripts(parent(parent(path)), given) {
            parent(parent(path))
        } else {
            parent(path)
        };
        let names = given.storage.names_in(folder);
        let is_whole = |name: &String| {
            content::is_manifest(name) || content::kind_of(name).is_some_and(|kind| kind == GAME)
        };
        if names.iter().any(is_whole) || folder != parent(path) {
            return vec![folder.to_path_buf()];
        }
        let named: BTreeSet<String> = words(&self.file.text).map(folded).collect();
        let beside =
            names.iter().filter(|name| content::kind_of(name).is_some_and(|kind| named.contains(&kind)));
        std::iter::once(path.to_path_buf()).chain(beside.map(|name| folder.join(name))).collect()
    }

    fn load_script(&mut self, given: &Given, path: &Path, game: Option<&str>) -> Outcome {
        let is_it = |source: &Source| Path::new(&source.file.name) == path;
        let find = |group: Given| {
            let side = group.packs.iter().flat_map(|pack| pack.side_sources(&group.native));
            let source = group.sources.iter().cloned().chain(side).find(is_it)?;
            Some((source, group))
        };
        let (source, group) = match given.with(&self.companions(given, path)).ok().and_then(find) {
            Some(found) => found,
            None => match find(given.with(&[path.to_path_buf()])?) {
                Some(found) => found,
                None => return Ok(()),
            },
        };
        self.file = source.file.clone();
        let is_told = group.game.is_some() || group.packs.iter().any(|pack| pack.game().is_some());
        let game = content::game_of_scripts(game.filter(|_| !is_told), &group.around(vec![source.clone()]))
            .or_else(|problem| content::game_of_scripts(None, &group).map_err(|_| problem))?;
        let load = |source: &Source| {
            let beside = group.sources.iter().map(|other| Source { origin: Origin::Level, ..other.clone() });
            let sources = std::iter::once(source.clone()).chain(beside).collect();
            Sim::load(content::blank_program(&group.around(sources), Some(&game))?, 0)
        };
        let checked = load(&source).and_then(|mut sim| Ok((check::check_script(&mut sim, &source)?, sim)));
        let problem = match checked {
            Ok((problems, sim)) => {
                (self.problems, self.sim) = (problems, Some(sim));
                return Ok(());
            }
            Err(problem) => problem,
        };
        let file = File::new(&source.file.name, outline(&source.file));
        self.sim = load(&Source { file, fault: None, ..source }).ok();
        self.own_analysis = self.sim.as_ref().map(|sim| Analysis::new(Some(sim.catalog()), Some(&self.file)));
        Err(problem)
    }

    fn load_level(&mut self, given: &Given, path: &Path, game: Option<&str>) -> Outcome {
        let folders: Vec<&Path> = path.ancestors().skip(1).take(3).collect();
        let levels = folders
            .iter()
            .take(2)
            .position(|folder| content::file_name(folder).eq_ignore_ascii_case("levels"));
        let home = folders
            .iter()
            .take(levels.map_or(1, |at| at + 2))
            .find(|folder| check::has_scripts(folder, given));
        let scripts: Vec<PathBuf> = home.map(|folder| folder.to_path_buf()).into_iter().collect();
        let load = |game: Option<&str>| {
            check::load(
                path,
                &scripts,
                &Selection { paths: Vec::new(), given: given.clone(), game: game.map(str::to_string) },
            )
        };
        let program =
            load(None).or_else(|problem| game.and_then(|game| load(Some(game)).ok()).ok_or(problem));
        if levels.is_none() && !check::reads_as_a_level(&program, &|| Ok(self.file.clone())) && game.is_none()
        {
            self.purpose = Purpose::Other;
            return Ok(());
        }
        self.games = content::games(given);
        // Half-typed TOML still names its game.
        let blank = || -> Option<Arc<Program>> {
            let named =
                self.file.text.lines().find_map(|line| words(line.trim_start().strip_prefix("game")?).next());
            content::blank_program(&given.with(&scripts).ok()?, named.or(game)).ok()
        };
        let start = |program: Arc<Program>| Sim::load(program, 0).ok();
        self.sim = program.clone().ok().and_then(start).or_else(|| start(blank()?));
        self.problems = check::check_level(program?)?;
        Ok(())
    }
}

/// A script that does not load, cut down to its declarations and to functions with nothing in them.
fn outline(file: &Arc<File>) -> String {
    let tree = Tree::new(file);
    let mut lines = Vec::new();
    for part in tree.root().parts() {
        let is_sound = || Tree::new(&File::new("", part.text())).is_whole;
        match part.form() {
            Form::Function if !part.name().is_empty() => {
                lines.push(format!("fn {} {{}}\n", part.signature()))
            }
            Form::Let | Form::Import if is_sound() => lines.push(format!("{};\n", part.text())),
            _ => {}
        }
    }
    lines.concat()
}
