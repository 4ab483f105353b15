//! A pack: scripts, levels and tests that travel together, as a folder, a zip or a page.

use std::path::Path;
use std::sync::Arc;

use super::archive::Archive;
use super::files::{Files, PACKED_BYTES};
use super::imports::{read_script, read_scripts};
use super::level_file::parse_level;
use super::manifest::{self, Manifest};
use super::names::{LEVELS, SIDE_FOLDERS, is_manifest, is_page, kind_of, level_name, pack_name, split};
use super::page;
use super::plugins::{self, Native};
use super::record::{RECORD, Record};
use super::storage::{Storage, past_size_limit};
use super::tree::Tree;
use crate::base::text::folded;
use crate::base::{File, Outcome, Place, Problem, limits};
use crate::script::{GAME, Origin, Source, Word};
use crate::sim::Level;

#[derive(Debug, Clone)]
pub struct Pack {
    pub name: String,
    pub manifest: Manifest,
    /// Whether it has a `game.rhai`.
    has_rules: bool,
    /// The game that a page was saved on, which settles it when the files do not.
    pub(super) opens_on: Option<String>,
    pub(super) tree: Tree,
    /// Only an installed pack has one.
    pub(super) record: Option<Record>,
}

impl Pack {
    /// Opens a folder, a zip or a page. It runs nothing.
    pub fn open(storage: &Arc<dyn Storage>, path: &Path) -> Outcome<Self> {
        match storage.is_folder(path) {
            true => Self::of(Tree::Folder(storage.clone(), path.to_path_buf()), &storage.folder_name(path)),
            false => Self::from_bytes(&path.display().to_string(), storage.read(path, PACKED_BYTES)?),
        }
    }

    /// Opens a zip, or a page if its name says so.
    pub fn from_bytes(file_name: &str, bytes: Vec<u8>) -> Outcome<Self> {
        let stem = Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy();
        if bytes.len() > PACKED_BYTES {
            return Err(past_size_limit(file_name, PACKED_BYTES));
        } else if is_page(file_name) {
            let project = page::read(file_name, &bytes)?;
            let name = if project.name.trim().is_empty() { &*stem } else { &project.name };
            let pack = Self::of(Tree::Page(file_name.to_string(), Arc::new(project.files)), name)?;
            return Ok(Self { opens_on: project.game, ..pack });
        }
        let archive = Archive::open(file_name, bytes.into())?;
        let name = archive.wrapper.clone().unwrap_or_else(|| stem.into_owned());
        Self::of(Tree::Zip(archive), &name)
    }

    /// Opens the zip that installing wrote.
    pub fn open_installed(storage: &Arc<dyn Storage>, path: &Path, name: &str) -> Outcome<Self> {
        let label = path.display().to_string();
        let mut archive = Archive::open(&label, storage.read(path, PACKED_BYTES)?.into())?;
        let record = archive.read_aside(RECORD).ok().and_then(|bytes| Record::parse(&bytes));
        let record = record.ok_or_else(|| {
            Problem::input(format!("`{label}` was not installed by this release of Popwing"))
        })?;
        archive.label = format!("installed/{name}");
        Ok(Self { name: name.to_string(), record: Some(record), ..Self::of(Tree::Zip(archive), name)? })
    }

    /// `name` is used if the manifest gives none.
    fn of(tree: Tree, name: &str) -> Outcome<Self> {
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
            opens_on: None,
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
        plugins::has_libraries(&self.tree)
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

    pub fn level_files(&self) -> Vec<String> {
        self.named_like_levels(LEVELS)
    }

    /// The files beside its scripts that may be levels, if it is a zip or a page.
    pub fn loose_level_files(&self) -> Vec<String> {
        if self.is_packed() { self.named_like_levels("") } else { Vec::new() }
    }

    pub fn is_packed(&self) -> bool {
        !matches!(self.tree, Tree::Folder(..))
    }

    /// What messages call one of its files.
    pub fn label(&self, path: &str) -> String {
        self.tree.label(path)
    }

    pub fn level_text(&self, path: &str) -> Outcome<Arc<File>> {
        self.tree.file(path, limits::LEVEL_BYTES)
    }

    fn named_like_levels(&self, folder: &str) -> Vec<String> {
        let mut files = self.tree.files_in(folder);
        files.retain(|path| level_name(split(path).1).is_some());
        files
    }

    pub(super) fn level(&self, path: &str) -> Outcome<Level> {
        Ok(self.claim(parse_level(&self.level_text(path)?)?))
    }

    /// A pack's level names that pack without saying so.
    pub(super) fn claim(&self, mut level: Level) -> Level {
        level.packs.insert(0, Word { text: self.name.clone(), place: Place::new(&level.file, 0..0) });
        level
    }

    /// Its kinds. An installed pack gives those of one game.
    pub(super) fn sources(&self, game: Option<&str>, origin: Origin, native: &Native) -> Vec<Source> {
        let record = self.record.as_ref().zip(game);
        if record.is_some_and(|(record, game)| !record.games.contains(game)) {
            return Vec::new();
        }
        let loaded = native.of_pack(&self.name, &self.tree, origin);
        let is_wanted = |path: &str| record.is_none_or(|(record, game)| record.is_for(path, game));
        let mut sources = read_scripts(&self.tree, origin, &loaded.functions, &is_wanted);
        sources.extend(loaded.linked(&self.tree));
        sources.into_iter().map(|source| Source { pack: Some(self.name.clone()), ..source }).collect()
    }

    /// The scripts in `lib` and `tests`, each under a name such as `tests/edges`.
    pub fn side_sources(&self, native: &Native) -> Vec<Source> {
        let functions = native.of_pack(&self.name, &self.tree, Origin::With).functions;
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
}
