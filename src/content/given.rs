//! Everything besides the built-in games: where files are, what is installed, and what `--with` names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::{Files, PACK_BYTES};
use super::imports::{self, unreadable};
use super::installed::Installed;
use super::memory::Memory;
use super::names::{file_name, is_junk, is_library, is_packed, kind_of, pack_name};
use super::pack::Pack;
use super::page;
use super::plugins::{Loaded, Native};
use super::storage::Storage;
use super::tree::Tree;
use crate::base::{Outcome, Problem, limits};
use crate::script::{GAME, Origin, Plugin, Source, library};

#[derive(Debug, Clone)]
pub struct Given {
    pub storage: Arc<dyn Storage>,
    /// Says what is installed now.
    pub installed: fn() -> Arc<Installed>,
    pub native: Native,
    /// What the user named. The fields below were read from these.
    pub paths: Vec<PathBuf>,
    pub sources: Vec<Source>,
    /// The game whose rules are among them. It has the name of their pack or folder.
    pub game: Option<String>,
    pub packs: Vec<Arc<Pack>>,
    /// The game for scripts that do not tell theirs, such as the one on screen.
    pub usual_game: Option<String>,
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

impl Given {
    /// Nothing named, nothing installed, and no way to load native code.
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self {
            storage,
            installed: Arc::default,
            native: Native::default(),
            paths: Vec::new(),
            sources: Vec::new(),
            game: None,
            packs: Vec::new(),
            usual_game: None,
        }
    }

    /// The built-in games alone.
    pub fn built_in() -> Self {
        Self::new(Arc::new(Memory::new("", Files::new())))
    }

    /// A pack in memory, which is also the working folder.
    pub fn project(name: &str, files: Files) -> Outcome<Self> {
        Self::new(Arc::new(Memory::new(name, files))).with(&[PathBuf::new()])
    }

    /// The same computer with nothing named or allowed.
    pub fn bare(&self) -> Self {
        let native = Native { loader: self.native.loader, ..Native::default() };
        Self {
            installed: self.installed,
            native,
            usual_game: self.usual_game.clone(),
            ..Self::new(self.storage.clone())
        }
    }

    /// Reads these paths in the place of its own. A library that is named by itself is loaded.
    pub fn with(&self, paths: &[PathBuf]) -> Outcome<Self> {
        self.open(paths, Native { functions: Vec::new(), ..self.native.clone() })
    }

    /// The same, but it never loads native code.
    pub fn with_scripts(&self, paths: &[PathBuf]) -> Outcome<Self> {
        match paths.iter().find(|path| self.names_a_library(path)) {
            Some(path) => Err(Problem::input(format!(
                "`{}` is a native library, and this needs a script",
                path.display()
            ))),
            None => self.bare().with(paths),
        }
    }

    /// Reads further paths that the user named. Their scripts can import the plugins given here.
    pub fn read_beside(&self, paths: &[PathBuf]) -> Outcome<Self> {
        self.open(paths, self.native.clone())
    }

    /// Reads its paths as they are now. A file that was deleted takes its kind with it.
    pub fn read_again(&self) -> Outcome<Self> {
        let mut paths = self.paths.clone();
        paths.retain(|path| self.storage.locate(path).is_some());
        Ok(Self { paths: self.paths.clone(), ..self.with(&paths)? })
    }

    fn names_a_library(&self, path: &Path) -> bool {
        is_library(&file_name(path)) && !self.storage.is_folder(path)
    }

    /// The folder that a loose file is in.
    fn beside(&self, path: &Path) -> Tree {
        Tree::Folder(self.storage.clone(), parent(path).into())
    }

    fn open(&self, paths: &[PathBuf], native: Native) -> Outcome<Self> {
        let (storage, mut given) = (&self.storage, Self { native, paths: paths.to_vec(), ..self.bare() });
        let mut found: Vec<(PathBuf, Option<Loaded>)> = Vec::new();
        // Libraries come first, so that any script can import their functions.
        for path in paths {
            let path = storage.locate(path).ok_or_else(|| storage.not_found(path))?;
            let library = self.names_a_library(&path).then(|| {
                let (label, mut loaded) = (path.display().to_string(), Loaded::default());
                loaded.add(&given.native, &label, storage.read(&path, PACK_BYTES), Origin::With);
                given.native.functions.extend_from_slice(&loaded.functions);
                loaded
            });
            found.push((path, library));
        }
        let mut seen = BTreeSet::new();
        for (path, library) in found {
            if !seen.insert(storage.real_path(&path).unwrap_or_else(|| path.clone())) {
                continue;
            }
            let before = given.sources.len();
            match library {
                Some(library) => given.sources.extend(library.linked(&self.beside(&path))),
                None if storage.is_folder(&path) || is_packed(&file_name(&path)) => given.add_packs(&path)?,
                None => given.add_script(&path)?,
            }
            if given.sources[before..].iter().any(|source| source.kind == GAME) {
                given.game.get_or_insert_with(|| pack_name(&storage.folder_name(parent(&path))));
            }
        }
        Ok(given)
    }

    fn add_script(&mut self, path: &Path) -> Outcome {
        let kind = kind_of(&file_name(path)).ok_or_else(|| {
            Problem::input(format!("`{}` is not a script", path.display()))
                .fix("a script is plain text, and its name ends in `.rhai`")
        })?;
        let mut source = Source::new(kind, self.storage.read_file(path, limits::SCRIPT_BYTES)?, Origin::With);
        source.fault = imports::gather(&mut source, &self.beside(path), "", &self.native.functions).err();
        source.art = super::art::ArtFolder::of(&self.beside(path)).read(&source.kind);
        // Loose namesakes are told apart by their folders, as `folder/name`.
        if let Some(first) = self.sources.iter_mut().find(|first| first.kind == source.kind) {
            let pack = |path: &Path| pack_name(&self.storage.folder_name(parent(path)));
            first.pack.get_or_insert_with(|| pack(Path::new(&first.file.name)));
            source.pack = Some(pack(path));
        }
        self.sources.push(source);
        Ok(())
    }

    /// Adds a pack, or else every pack in a folder that has no scripts of its own.
    fn add_packs(&mut self, path: &Path) -> Outcome {
        let pack = Pack::open(&self.storage, path)?;
        if pack.is_packed() {
            pack.check_not_empty()?;
        }
        if !pack.is_empty() {
            self.add_pack(pack);
            return Ok(());
        }
        for name in self.storage.names_in(path).iter().filter(|name| !is_junk(name)) {
            let inner = path.join(name);
            let is_pack = self.storage.is_folder(&inner) || (is_packed(name) && self.storage.is_file(&inner));
            match is_pack.then(|| Pack::open(&self.storage, &inner)) {
                // A class's folder may well hold other web pages, such as the students' comments.
                Some(Err(problem)) if page::holds_no_project(&problem) => {}
                Some(Ok(pack)) if !pack.is_empty() => self.add_pack(pack),
                Some(Err(problem)) => self.sources.push(unreadable(name, Origin::With, problem)),
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn add_pack(&mut self, mut pack: Pack) {
        let name = pack.name.clone();
        for copy in 2.. {
            if self.packs.iter().all(|other| other.name != pack.name) {
                break;
            }
            pack.name = format!("{name}-{copy}");
        }
        self.game = self.game.take().or(pack.rules_of());
        self.sources.extend(pack.sources(None, Origin::With, &self.native));
        self.packs.push(Arc::new(pack));
    }

    /// The same surroundings around other scripts.
    pub fn around(&self, sources: Vec<Source>) -> Self {
        let (native, paths) = (self.native.clone(), self.paths.clone());
        Self { native, paths, sources, game: self.game.clone(), packs: self.packs.clone(), ..self.bare() }
    }

    /// Makes sure of one exact build of a plugin, for a program that was saved with it. It has to be among
    /// the libraries that were named or, where that is allowed, those of the given and installed packs.
    pub fn load_plugin(&self, plugin: &Plugin) -> Outcome {
        let is_loaded = || library::loaded(&plugin.sha256).is_some();
        for pack in (self.installed)().packs.iter().take_while(|_| self.native.allowed && !is_loaded()) {
            self.native.of_pack(&pack.name, &pack.tree, Origin::Installed);
        }
        if is_loaded() {
            return Ok(());
        }
        let Plugin { name, sha256 } = plugin;
        let problem = match self.native.functions.iter().find(|other| other.name == *name) {
            Some(other) => {
                Problem::input(format!("`{}` is another build of the plugin `{name}`", other.file.name))
                    .fix("give the very file that it was played with")
            }
            None if self.native.loader.is_none() => {
                Problem::input(format!("this needs the native plugin `{name}`, and so the command line"))
            }
            None => Problem::input(format!("this needs the native plugin `{name}`")).fix(
                "give its library with `--with`, or add `--allow-native` if it is in a pack that you trust",
            ),
        };
        let faults = self.sources.iter().filter_map(|source| source.fault.as_ref());
        Err(faults.fold(problem.note(format!("its SHA-256 is {sha256}")), |problem, fault| {
            problem.note(&fault.message)
        }))
    }
}
