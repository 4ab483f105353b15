//! What `--with` names: scripts, packs, folders of packs, and plugins.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::{PACK_BYTES, is_leftover, is_zip};
use super::decode::{locate, names_in, not_found, read_bytes, read_file};
use super::pack::{Pack, folder_name};
use super::plugins::{Loaded, is_library};
use super::scripts::{kind_of, unreadable};
use super::tree::Tree;
use super::{imports, manifest};
use crate::base::{Outcome, Problem, limits};
use crate::script::{GAME, Import, Origin, Source};

#[derive(Debug, Clone, Default)]
pub struct Given {
    pub sources: Vec<Source>,
    /// The game whose rules are among them. It has the name of their pack or folder.
    pub game: Option<String>,
    pub folders: Vec<PathBuf>,
    pub packs: Vec<Arc<Pack>>,
    /// The functions of the libraries that were named one by one.
    pub plugins: Vec<Import>,
    /// Whether the libraries in packs may load.
    pub allow_native: bool,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

impl Given {
    /// Reads scripts and packs. It never loads native code.
    pub fn read(paths: &[PathBuf]) -> Outcome<Self> {
        match paths.iter().find(|path| is_library(&file_name(path)) && !path.is_dir()) {
            Some(path) => Err(Problem::input(format!(
                "`{}` is a native library, and this needs a script",
                path.display()
            ))),
            None => Self::open(paths, false, &[]),
        }
    }

    /// Reads further paths that the user named. Their scripts can import the plugins given here.
    pub fn read_beside(&self, paths: &[PathBuf]) -> Outcome<Self> {
        Self::open(paths, self.allow_native, &self.plugins)
    }

    pub(super) fn open(paths: &[PathBuf], allow_native: bool, plugins: &[Import]) -> Outcome<Self> {
        let mut given = Self { allow_native, plugins: plugins.to_vec(), ..Self::default() };
        let mut found: Vec<(PathBuf, Option<Loaded>)> = Vec::new();
        // Libraries come first, so that any script can import their functions.
        for path in paths {
            let path = locate(path).ok_or_else(|| not_found(path))?;
            let library = (is_library(&file_name(&path)) && !path.is_dir()).then(|| {
                let (label, mut loaded) = (path.display().to_string(), Loaded::default());
                loaded.add(&label, read_bytes(&path, PACK_BYTES), Origin::With);
                given.plugins.extend_from_slice(&loaded.functions);
                loaded
            });
            found.push((path, library));
        }
        let mut seen = std::collections::BTreeSet::new();
        for (path, library) in found {
            if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                continue;
            }
            let before = given.sources.len();
            match library {
                Some(library) => given.sources.extend(library.linked(&Tree::Folder(parent(&path).into()))),
                None if path.is_dir() || is_zip(&file_name(&path)) => given.add_packs(&path)?,
                None => given.add_script(&path)?,
            }
            if given.sources[before..].iter().any(|source| source.kind == GAME) {
                given.game.get_or_insert_with(|| manifest::pack_name(&folder_name(parent(&path))));
            }
        }
        Ok(given)
    }

    fn add_script(&mut self, path: &Path) -> Outcome {
        let kind = kind_of(&file_name(path)).ok_or_else(|| {
            Problem::input(format!("`{}` is not a script", path.display()))
                .fix("a script is plain text, and its name ends in `.rhai`")
        })?;
        let mut source = Source::new(kind, read_file(path, limits::SCRIPT_BYTES)?, Origin::With);
        source.fault =
            imports::gather(&mut source, &Tree::Folder(parent(path).into()), "", &self.plugins).err();
        // Loose namesakes are told apart by their folders, as `folder/name`.
        if let Some(first) = self.sources.iter_mut().find(|first| first.kind == source.kind) {
            let pack = |path: &Path| manifest::pack_name(&folder_name(parent(path)));
            first.pack.get_or_insert_with(|| pack(Path::new(&first.file.name)));
            source.pack = Some(pack(path));
        }
        self.sources.push(source);
        Ok(())
    }

    /// Adds a pack, or else every pack in a folder that has no scripts of its own.
    fn add_packs(&mut self, path: &Path) -> Outcome {
        let pack = Pack::open(path)?;
        match path.is_dir() {
            true => self.folders.push(path.to_path_buf()),
            false => pack.check_not_empty()?,
        }
        if !pack.is_empty() {
            self.add_pack(pack);
            return Ok(());
        }
        for name in names_in(path).iter().filter(|name| !is_leftover(name)) {
            let inner = path.join(name);
            match (inner.is_dir() || is_zip(name)).then(|| Pack::open(&inner)) {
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
        self.sources.extend(pack.sources(None, Origin::With, self.allow_native, &self.plugins));
        self.packs.push(Arc::new(pack));
    }

    /// The same surroundings around other scripts.
    pub fn around(&self, sources: Vec<Source>) -> Self {
        Self {
            sources,
            game: self.game.clone(),
            folders: self.folders.clone(),
            packs: self.packs.clone(),
            plugins: self.plugins.clone(),
            allow_native: self.allow_native,
        }
    }
}
