//! Gets a pack to install, from a path or a git repository.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::reading::{locate, not_found, storage};
use super::write::is_abandoned;
use crate::base::{Outcome, Problem};
use crate::content::{self, Pack};

const CLONE_PREFIX: &str = "popwing-clone-";
/// Locked for as long as a clone is in use.
const LOCK: &str = ".lock";

/// The folder of a clone, which goes when this does. One that a kill leaves goes at the next install.
pub struct Checkout {
    _lock: File,
    folder: TempDir,
}

impl Checkout {
    fn new() -> std::io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(CLONE_PREFIX).tempdir()?;
        let mut lock = File::create_new(folder.path().join(LOCK))?;
        let _ = lock.lock();
        lock.write_all(b"in use")?;
        Ok(Self { _lock: lock, folder })
    }

    fn sweep() {
        for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(CLONE_PREFIX)
                && entry.file_type().is_ok_and(|sort| sort.is_dir())
                && is_abandoned(&entry.path().join(LOCK))
            {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}

/// Opens a zip, a page or a folder, or a clone that lasts as long as `clones`.
pub fn fetch(source: &Path, clones: &mut Vec<Checkout>) -> Outcome<Pack> {
    Checkout::sweep();
    let text = source.to_string_lossy();
    let is_bare = |path: &PathBuf| path.join("HEAD").is_file() && path.join("objects").is_dir();
    if let Some(path) = locate(source).filter(|path| !is_bare(path)) {
        if !path.is_dir()
            && content::kind_of(&path.file_name().unwrap_or_default().to_string_lossy()).is_some()
        {
            return Err(Problem::input(format!("`{text}` is one script, not a pack"))
                .fix("put it in a folder, and install the folder"));
        }
        return Pack::open(&storage(), &path);
    }
    let (url, branch) = text.rsplit_once('#').map_or((&*text, None), |(url, branch)| (url, Some(branch)));
    let is_ssh = url.split_once(':').is_some_and(|(user, _)| user.contains('@') && !user.contains('/'));
    if !(url.contains("://") || is_ssh || is_bare(&url.into()) || Path::new(url).join(".git").exists()) {
        return Err(not_found(source));
    } else if content::is_packed(url) {
        let sort = if content::is_zip(url) { "zip" } else { "page" };
        return Err(Problem::input(format!(
            "a URL has to be a git repository's, and this one is a {sort}'s"
        ))
        .fix("download the file, and install that"));
    }
    let failed = |why: String| Problem::input(format!("cannot fetch `{url}`: {why}"));
    let clone =
        Checkout::new().map_err(|error| failed(format!("there is no temporary folder: {}", error.kind())))?;
    let name = url.trim_end_matches(['/', '\\']).rsplit(['/', '\\', ':']).next().unwrap_or("");
    let name = content::pack_name(name.strip_suffix(".git").unwrap_or(name));
    let folder = clone.folder.path().join(&name);
    let output = Command::new("git")
        .args([
            "-c",
            "protocol.ext.allow=never",
            "-c",
            "core.autocrlf=false",
            "clone",
            "--quiet",
            "--depth=1",
        ])
        .args(branch.map(|branch| format!("--branch={branch}")))
        .args(["--", url])
        .arg(&folder)
        .stdin(Stdio::null())
        .output()
        .map_err(|error| {
            failed(format!("git did not start: {}", error.kind()))
                .fix("install git, or download the pack as a zip")
        })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let why = said.lines().find_map(|line| line.strip_prefix("fatal: ")).unwrap_or(said.trim());
        return Err(failed(why.to_string()).fix("check the address, and that you can `git clone` it"));
    }
    clones.push(clone);
    Pack::open(&storage(), &folder)
}
