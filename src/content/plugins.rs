//! Finds native libraries, decides whether they may load, and turns them into sources.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::files::PACK_BYTES;
use super::imports;
use super::names::{NATIVE, is_library, split};
use super::tree::Tree;
use crate::base::text::{choices, folded};
use crate::base::{File, Outcome, Problem};
use crate::script::library::Library;
use crate::script::{Import, Origin, Plugin, Source, stand_ins_for};

/// How this computer loads native code.
#[derive(Debug, Clone, Copy)]
pub struct Loader {
    pub system: &'static str,
    pub processor: &'static str,
    /// Of its libraries' names, such as `.so`.
    pub ending: &'static str,
    /// Takes what messages call a library, and its bytes.
    pub load: fn(&str, &[u8]) -> Outcome<&'static Library>,
}

/// The native code that a program may use.
#[derive(Debug, Clone, Default)]
pub struct Native {
    /// With none, each library is set aside as needing the command line.
    pub loader: Option<Loader>,
    /// Whether the libraries in packs may load.
    pub allowed: bool,
    /// The functions of the libraries that were named one by one.
    pub functions: Vec<Import>,
}

/// What some libraries define.
#[derive(Debug, Default)]
pub struct Loaded {
    /// Their kinds, and a source with a fault for each library that did not load.
    pub kinds: Vec<Source>,
    /// For each library, the functions that scripts can import.
    pub functions: Vec<Import>,
}

/// The libraries at a pack's top and in `native`, after those in some of the folders in that.
fn libraries_in(tree: &Tree, platforms: &[String]) -> Vec<String> {
    let folders = platforms.iter().map(|platform| format!("{NATIVE}/{platform}"));
    let folders = folders.chain([NATIVE.to_string(), String::new()]);
    folders.flat_map(|folder| tree.files_in(&folder)).filter(|path| is_library(path)).collect()
}

pub fn has_libraries(tree: &Tree) -> bool {
    !libraries_in(tree, &[]).is_empty() || !tree.folders_in(NATIVE).is_empty()
}

impl Native {
    /// What a pack's libraries define. Its scripts can also import the functions that were named.
    pub(super) fn of_pack(&self, name: &str, tree: &Tree, origin: Origin) -> Loaded {
        let (mut loaded, others) = (Loaded::default(), tree.folders_in(NATIVE));
        let Some(loader) = self.loader else {
            // The builds of one plugin for several computers are reported once.
            let mut told = BTreeSet::new();
            for label in libraries_in(tree, &others).iter().map(|path| tree.label(path)) {
                if told.insert(likely_kinds(&label)) {
                    loaded.add(self, &label, Ok(Vec::new()), origin);
                }
            }
            return loaded;
        };
        let platform = format!("{}-{}", loader.system, loader.processor);
        let mut paths = libraries_in(tree, std::slice::from_ref(&platform));
        paths.retain(|path| path.to_lowercase().ends_with(loader.ending));
        for path in &paths {
            let label = tree.label(path);
            let bytes = if self.allowed { tree.bytes(path, PACK_BYTES) } else { Err(not_allowed(&label)) };
            loaded.add(self, &label, bytes, origin);
        }
        if paths.is_empty() && !others.is_empty() {
            let problem = Problem::input(format!("the pack `{name}` has no native library for {platform}"))
                .fix(format!("ask its authors for one, or play it on {}", choices(&others)));
            loaded.add(self, &tree.label(NATIVE), Err(problem), origin);
        }
        loaded.functions.extend_from_slice(&self.functions);
        loaded
    }

    fn load(&self, label: &str, bytes: &[u8]) -> Outcome<&'static Library> {
        let needs_command_line = || {
            Problem::input(format!("`{label}` is a native plugin, which needs the command line"))
                .fix("the rest plays without it; to use it, run the pack with `popwing` and `--allow-native`")
        };
        (self.loader.ok_or_else(needs_command_line)?.load)(label, bytes)
    }
}

fn not_allowed(label: &str) -> Problem {
    Problem::input(format!("`{label}` is native code, and was not loaded"))
        .fix("native code is not sandboxed, so it can do whatever you can: if you trust its authors, add `--allow-native`")
}

/// The latest build that loaded, by its file.
fn last_good() -> MutexGuard<'static, BTreeMap<String, &'static Library>> {
    static BUILDS: Mutex<BTreeMap<String, &'static Library>> = Mutex::new(BTreeMap::new());
    BUILDS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The names under which a library that does not load is set aside. Using such a kind then tells
/// what went wrong, and a game in play can keep its last good version.
fn likely_kinds(label: &str) -> Vec<String> {
    if let Some(library) = last_good().get(label).filter(|library| !library.kinds.is_empty()) {
        return library.kinds.iter().map(|kind| folded(&kind.name)).collect();
    }
    let file = folded(split(&label.replace('\\', "/")).1);
    let stem = file.split('.').next().unwrap_or("");
    vec![stem.strip_prefix("lib").filter(|_| !file.ends_with(".dll")).unwrap_or(stem).to_string()]
}

impl Loaded {
    pub fn add(&mut self, native: &Native, label: &str, bytes: Outcome<Vec<u8>>, origin: Origin) {
        let library = match bytes.and_then(|bytes| native.load(label, &bytes)) {
            Ok(library) => library,
            Err(problem) => {
                let faulty = |name| Source {
                    fault: Some(problem.clone()),
                    ..Source::new(name, File::new(label, ""), origin)
                };
                return self.kinds.extend(likely_kinds(label).into_iter().map(faulty));
            }
        };
        last_good().insert(label.to_string(), library);
        let plugin = Some(Plugin { name: library.name.clone(), sha256: library.sha256.clone() });
        for kind in &library.kinds {
            let text =
                format!("{}\n{}", kind.script.trim(), stand_ins_for(library, kind.hooks.clone(), true));
            let file = File::new(format!("{label}[{}]", kind.name), text.replace("\r\n", "\n"));
            self.kinds
                .push(Source { plugin: plugin.clone(), ..Source::new(folded(&kind.name), file, origin) });
        }
        let file = File::new(label, stand_ins_for(library, library.exported.clone(), false));
        self.functions.push(Import { name: folded(&library.name), file, plugin });
    }

    /// The kinds, with whatever their own Rhai imports from the top of `tree`.
    pub fn linked(mut self, tree: &Tree) -> Vec<Source> {
        for source in self.kinds.iter_mut().filter(|source| source.fault.is_none()) {
            source.fault = imports::gather(source, tree, "", &self.functions).err();
        }
        self.kinds
    }
}
