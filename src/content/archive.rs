//! Reads and writes packs as zip files. Nothing is ever unpacked onto the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::decode::read_bytes;
use super::pack::{LEVELS, NATIVE};
use crate::base::limits::MB;
use crate::base::text::grouped;
use crate::base::{Outcome, Problem};

/// Bytes in all the files of a pack, unpacked.
pub const PACK_BYTES: usize = 64 * MB;
/// Files in a pack.
pub const PACK_FILES: usize = 5_000;
/// Bytes in a zip file: a full pack that does not compress, and room for names and leftovers.
const ZIP_BYTES: usize = PACK_BYTES + 16 * MB;

/// A pack's files by their paths from its top, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Debug, Clone)]
pub struct Archive {
    /// What messages call it.
    pub label: String,
    /// The folder that holds everything, if there is one.
    pub wrapper: Option<String>,
    /// Each file's place in the zip, by its path below the wrapper.
    entries: BTreeMap<String, usize>,
    zip: ZipArchive<Cursor<Arc<[u8]>>>,
}

/// A file or folder that editors, file managers and build tools leave behind.
pub fn is_leftover(name: &str) -> bool {
    let lower = name.to_lowercase();
    name.starts_with(['.', '~', '#'])
        || name.ends_with('~')
        || ["__macosx", "thumbs.db", "desktop.ini", "target"].contains(&lower.as_str())
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// Counts a pack's files against its limits, and lets each path in once.
#[derive(Default)]
pub struct Tally {
    paths: BTreeSet<String>,
    bytes: u64,
}

impl Tally {
    pub fn add(&mut self, pack: &str, path: &str, bytes: u64) -> Outcome {
        self.bytes = self.bytes.saturating_add(bytes);
        if !self.paths.insert(path.to_lowercase()) {
            Err(Problem::input(format!("`{pack}` has two files called `{path}`"))
                .fix("rename one: letter case does not tell files apart on every computer"))
        } else if self.paths.len() > PACK_FILES {
            Err(Problem::input(format!(
                "`{pack}` is past the limit of {} files in a pack",
                grouped(PACK_FILES as u64)
            )))
        } else if self.bytes > PACK_BYTES as u64 {
            Err(Problem::input(format!(
                "`{pack}` is past the size limit of {} MB for a pack, unpacked",
                PACK_BYTES / MB
            )))
        } else {
            Ok(())
        }
    }
}

pub fn link_refused(pack: &str, path: &str) -> Problem {
    Problem::input(format!("`{pack}` has a link, `{path}`, and a pack cannot hold links"))
        .fix("put a copy of the file in its place")
}

/// The parts of a path as any zip program wrote it, unless it leads out of the pack.
fn parts_of(name: &str) -> Option<Vec<String>> {
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    let parts: Vec<String> = parts.map(|part| part.nfc().collect()).collect();
    let leaves = has_drive || name.starts_with(['/', '\\']) || parts.iter().any(|part| part == "..");
    (!leaves).then_some(parts)
}

fn damaged(label: &str, error: impl std::fmt::Display) -> Problem {
    Problem::input(format!("`{label}` is not a zip file that can be read: {error}"))
        .fix("make or download it again")
}

impl Archive {
    /// Reads the list of files, and refuses one that is unsafe or too large.
    pub fn open(path: &Path) -> Outcome<Self> {
        let label = path.display().to_string();
        let bytes: Arc<[u8]> = read_bytes(path, ZIP_BYTES)?.into();
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&label, error))?;
        let (mut files, mut tally) = (Vec::new(), Tally::default());
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(|error| damaged(&label, error))?;
            // Finder writes UTF-8 without marking it so.
            let name = match std::str::from_utf8(entry.name_raw()) {
                Ok(name) => name.into(),
                Err(_) => entry.name().map_err(|error| damaged(&label, error))?,
            };
            let parts = parts_of(&name).ok_or_else(|| {
                Problem::input(format!("`{label}` has a path that leaves the pack: `{name}`"))
            })?;
            if name.ends_with(['/', '\\']) || parts.is_empty() || parts.iter().any(|part| is_leftover(part)) {
                continue;
            } else if entry.is_symlink() {
                return Err(link_refused(&label, &name));
            } else if entry.encrypted() {
                return Err(
                    Problem::input(format!("`{label}` needs a password")).fix("zip it again without one")
                );
            }
            tally.add(&label, &parts.join("/"), entry.size())?;
            files.push((parts, index));
        }
        let first = files.first().map_or(&[][..], |file| &file.0[..]);
        let wraps = |&depth: &usize| {
            files.iter().all(|(parts, _)| parts.len() > depth + 1 && parts[depth] == first[depth])
                && ![LEVELS, NATIVE].contains(&first[depth].to_lowercase().as_str())
        };
        let depth = (0..first.len()).take_while(wraps).count();
        let wrapper = first[..depth].last().cloned();
        let entries = files.iter().map(|(parts, index)| (parts[depth..].join("/"), *index)).collect();
        Ok(Self { label, wrapper, entries, zip })
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    pub fn read(&self, path: &str, limit: usize) -> Outcome<Vec<u8>> {
        self.read_entry(self.entries.get(path).copied(), &format!("{}/{path}", self.label), limit)
    }

    /// Reads a file that is no part of the pack, by its exact name in the zip.
    pub fn read_aside(&self, name: &str) -> Outcome<Vec<u8>> {
        self.read_entry(self.zip.index_for_name(name), &self.label, PACK_BYTES)
    }

    fn read_entry(&self, index: Option<usize>, label: &str, limit: usize) -> Outcome<Vec<u8>> {
        let mut zip = self.zip.clone();
        let entry = zip.by_index(index.unwrap_or(usize::MAX)).map_err(|error| damaged(&self.label, error))?;
        let size = entry.size();
        if size > limit as u64 {
            return Err(Problem::input(format!(
                "`{label}` is past the file size limit of {} MB",
                limit / MB
            )));
        }
        let mut bytes = Vec::new();
        match entry.take(size + 1).read_to_end(&mut bytes) {
            Ok(length) if length as u64 == size => Ok(bytes),
            Ok(_) => Err(damaged(&self.label, format!("`{label}` is not the size that it claims"))),
            Err(error) => Err(damaged(&self.label, error)),
        }
    }
}

/// Writes a zip that depends on nothing but the names and contents. `path` is replaced in one
/// move, so it is never seen half written.
pub fn write_zip<'a>(path: &Path, files: impl Iterator<Item = (String, &'a [u8])>) -> Outcome {
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let write = || -> std::io::Result<()> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, options)?;
            zip.write_all(bytes)?;
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Made as an ordinary file, so that others may read it as they may read the user's own.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(zip.finish()?.get_ref())?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Problem::unwritable(path, &error))
}
