//! Finds native libraries, decides whether they may load, and turns them into sources.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, DLL_EXTENSION, OS};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::archive::PACK_BYTES;
use super::installed::installed;
use super::pack::{NATIVE, Pack};
use super::tree::{Tree, folded, split};
use super::{Extras, home, imports};
use crate::base::text::choices;
use crate::base::{File, Outcome, Problem};
use crate::native::{self, Library};
use crate::script::{Import, Origin, Plugin, Source, stand_ins_for};

/// What some libraries define.
#[derive(Debug, Default)]
pub struct Loaded {
    /// Their kinds, and a source with a fault for each library that did not load.
    pub kinds: Vec<Source>,
    /// For each library, the functions that scripts can import.
    pub functions: Vec<Import>,
}

pub fn is_library(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| ["so", "dylib", "dll"].contains(&ending.to_lowercase().as_str()))
}

fn platform() -> String {
    format!("{OS}-{ARCH}")
}

/// The libraries that a pack has for this computer.
pub fn libraries_in(tree: &Tree) -> Vec<String> {
    let folders = [format!("{NATIVE}/{}", platform()), NATIVE.to_string(), String::new()];
    let is_ours = |path: &String| path.to_lowercase().ends_with(&format!(".{DLL_EXTENSION}"));
    folders.iter().flat_map(|folder| tree.files_in(folder)).filter(is_ours).collect()
}

pub fn of_pack(pack: &Pack, origin: Origin, allow_native: bool) -> Loaded {
    let (mut loaded, paths) = (Loaded::default(), libraries_in(&pack.tree));
    for path in &paths {
        let label = pack.tree.label(path);
        let bytes = if allow_native { pack.tree.bytes(path, PACK_BYTES) } else { Err(not_allowed(&label)) };
        loaded.add(&label, bytes, origin);
    }
    let others = pack.tree.folders_in(NATIVE);
    if paths.is_empty() && !others.is_empty() {
        let problem =
            Problem::input(format!("the pack `{}` has no native library for {}", pack.name, platform()))
                .fix(format!("ask its authors for one, or play it on {}", choices(&others)));
        loaded.add(&pack.tree.label(NATIVE), Err(problem), origin);
    }
    loaded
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
    pub fn add(&mut self, label: &str, bytes: Outcome<Vec<u8>>, origin: Origin) {
        let folders: Vec<_> = std::iter::once(std::env::temp_dir()).chain(home()).collect();
        let library = match bytes.and_then(|bytes| native::load(label, &bytes, &folders)) {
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

/// Loads one exact build of a plugin, for a program that was saved with it. It has to be among the
/// libraries that `extras` names or, with `--allow-native`, those of the given and installed packs.
pub fn load_plugin(extras: &Extras, plugin: &Plugin) -> Outcome {
    let given = extras.read()?;
    let is_loaded = || native::loaded(&plugin.sha256).is_some();
    for pack in installed().packs.iter().take_while(|_| extras.allow_native && !is_loaded()) {
        of_pack(pack, Origin::Installed, true);
    }
    if is_loaded() {
        return Ok(());
    }
    let Plugin { name, sha256 } = plugin;
    let problem = match given.plugins.iter().find(|other| other.name == *name) {
        Some(other) => {
            Problem::input(format!("`{}` is another build of the plugin `{name}`", other.file.name))
                .fix("give the very file that it was played with")
        }
        None => Problem::input(format!("this needs the native plugin `{name}`"))
            .fix("give its library with `--with`, or add `--allow-native` if it is in a pack that you trust"),
    };
    let faults = given.sources.iter().filter_map(|source| source.fault.as_ref());
    Err(faults.fold(problem.note(format!("its SHA-256 is {sha256}")), |problem, fault| {
        problem.note(&fault.message)
    }))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::content::Request;

    #[test]
    fn a_program_knows_the_exact_build_of_its_plugin() {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("libcomet.so");
        let build = |flag: &str| {
            let mut cc = std::process::Command::new("cc");
            cc.args(["-shared", "-fPIC", "-Iplugins", "plugins/comet/comet.c", flag, "-o"]).arg(&library);
            assert!(cc.status().unwrap().success());
        };
        let with = Extras { paths: vec![library.clone()], allow_native: false };
        let request = Request { level: "asteroids".to_string(), with: with.clone(), game: None };
        build("-O0");
        let first = request.load().unwrap();
        assert_eq!(request.load().unwrap(), first);

        build("-O2");
        let sha256 =
            format!("{:x}", <sha2::Sha256 as sha2::Digest>::digest(std::fs::read(&library).unwrap()));
        let second = Plugin { name: "comet".to_string(), sha256 };
        assert!(
            load_plugin(&Extras::default(), &second).unwrap_err().message.contains("needs the native plugin")
        );
        load_plugin(&with, &second).unwrap();
        assert_eq!(request.load().unwrap().plugins(), [&second]);
        assert_ne!(first.plugins(), [&second]);

        let other = Plugin { sha256: "0".repeat(64), ..second };
        assert!(load_plugin(&with, &other).unwrap_err().message.contains("another build"));
    }
}
