//! A pack: scripts, levels and tests that travel together, as a folder or a zip.

use std::path::Path;

use super::archive::{Archive, Files, write_zip};
use super::given::Given;
use super::installed::Record;
use super::manifest::{self, MANIFEST, Manifest, pack_name};
use super::plugins;
use super::scripts::{kind_of, read_script, read_scripts};
use super::tree::{Tree, folded, split};
use crate::base::{Outcome, Problem, limits};
use crate::script::{GAME, Import, LIBRARY_FOLDER, Origin, Source};

pub const LEVELS: &str = "levels";
pub const NATIVE: &str = "native";
/// Folders of scripts that are not kinds: files to import, and files of tests.
pub const SIDE_FOLDERS: [&str; 2] = [LIBRARY_FOLDER, "tests"];

#[derive(Debug, Clone)]
pub struct Pack {
    pub name: String,
    pub manifest: Manifest,
    /// Whether it has a `game.rhai`.
    has_rules: bool,
    pub(super) tree: Tree,
    /// Only an installed pack has one.
    pub(super) record: Option<Record>,
}

pub fn folder_name(folder: &Path) -> String {
    let full = Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.to_path_buf());
    full.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn is_manifest(name: &str) -> bool {
    let name = name.to_lowercase();
    name.strip_suffix(".txt").unwrap_or(&name) == MANIFEST
}

impl Pack {
    /// Opens a folder or a zip. It runs nothing.
    pub fn open(path: &Path) -> Outcome<Self> {
        if path.is_dir() {
            return Self::of(Tree::Folder(path.to_path_buf()), &folder_name(path));
        }
        let archive = Archive::open(path)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = archive.wrapper.clone().unwrap_or(stem);
        Self::of(Tree::Zip(archive), &name)
    }

    /// `name` is used if the manifest gives none.
    pub(super) fn of(tree: Tree, name: &str) -> Outcome<Self> {
        let files = tree.files_in("");
        let manifest = match files.iter().find(|file| is_manifest(file)) {
            Some(path) => manifest::parse(&tree.file(path, limits::SCRIPT_BYTES)?)?,
            None => Manifest::default(),
        };
        Ok(Self {
            name: manifest.name.clone().unwrap_or_else(|| pack_name(name)),
            has_rules: files.iter().any(|file| kind_of(file).as_deref() == Some(GAME)),
            manifest,
            tree,
            record: None,
        })
    }

    /// Its name, and its version if it has one.
    pub fn title(&self) -> String {
        match self.manifest.version == Manifest::default().version {
            true => self.name.clone(),
            false => format!("{} {}", self.name, self.manifest.version),
        }
    }

    /// The game that it says it is for, or that it is.
    pub fn game(&self) -> Option<String> {
        let named = self.manifest.game.as_ref().map(|game| folded(&game.text));
        named.or_else(|| self.has_rules.then(|| self.name.clone()))
    }

    /// The game whose rules it holds.
    pub fn rules_of(&self) -> Option<String> {
        self.game().filter(|_| self.has_rules)
    }

    pub fn has_libraries(&self) -> bool {
        !plugins::libraries_in(&self.tree).is_empty() || !self.tree.folders_in(NATIVE).is_empty()
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.tree.files_in("").iter().any(|file| kind_of(file).is_some())
            && self.level_files().is_empty()
            && !self.has_libraries()
            && self.manifest.requires.is_empty()
    }

    pub fn check_not_empty(&self) -> Outcome {
        match self.is_empty() {
            true => Err(Problem::input(format!("`{}` has no scripts and no levels", self.tree.label("")))
                .fix("a pack has its `.rhai` files at the top, and its levels in a folder `levels`")),
            false => Ok(()),
        }
    }

    pub(super) fn level_files(&self) -> Vec<String> {
        let mut files = self.tree.files_in(LEVELS);
        files.retain(|path| super::levels::level_name(split(path).1).is_some());
        files
    }

    /// Its kinds. An installed pack gives those of one game. `plugins` are further ones to import.
    pub(super) fn sources(
        &self,
        game: Option<&str>,
        origin: Origin,
        allow_native: bool,
        plugins: &[Import],
    ) -> Vec<Source> {
        let record = self.record.as_ref().zip(game);
        if record.is_some_and(|(record, game)| !record.games.contains(game)) {
            return Vec::new();
        }
        let mut native = plugins::of_pack(self, origin, allow_native);
        native.functions.extend_from_slice(plugins);
        let is_wanted = |path: &str| record.is_none_or(|(record, game)| record.is_for(path, game));
        let mut sources = read_scripts(&self.tree, origin, &native.functions, is_wanted);
        sources.extend(native.linked(&self.tree));
        sources.into_iter().map(|source| Source { pack: Some(self.name.clone()), ..source }).collect()
    }

    /// The scripts in `lib` and `tests`, each under a name such as `tests/edges`.
    pub fn side_sources(&self, given: &Given) -> Vec<Source> {
        let mut functions = plugins::of_pack(self, Origin::With, given.allow_native).functions;
        functions.extend_from_slice(&given.plugins);
        let read = |folder: &str, path: String| {
            let kind = format!("{folder}/{}", kind_of(split(&path).1)?);
            let source = read_script(&self.tree, &path, kind, Origin::With, &functions);
            Some(Source { pack: Some(self.name.clone()), ..source })
        };
        let of_folder =
            |folder| self.tree.files_in(folder).into_iter().filter_map(move |path| read(folder, path));
        SIDE_FOLDERS.into_iter().flat_map(of_folder).collect()
    }

    /// Reads every file, and refuses links and a pack past the limits.
    pub fn contents(&self) -> Outcome<Files> {
        self.tree.read_all()
    }

    /// Writes `files` as a zip that holds one folder with the pack's name.
    pub fn save(&self, files: &Files, path: &Path) -> Outcome {
        write_zip(path, self.wrapped(files))
    }

    pub(super) fn wrapped<'a>(&self, files: &'a Files) -> impl Iterator<Item = (String, &'a [u8])> {
        files.iter().map(|(path, bytes)| (format!("{}/{path}", self.name), &bytes[..]))
    }
}
