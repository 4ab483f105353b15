//! Reads and writes packs as zip files. Nothing is ever unpacked onto the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::files::{Files, PACK_BYTES, PackTally, clean_path, link_refused, named_twice};
use super::names::{LEVELS, NATIVE};
use super::storage::past_size_limit;
use crate::base::text::grouped;
use crate::base::{Outcome, Problem};

/// Entries in a zip file, with its folders and junk.
pub const ZIP_ENTRIES: usize = 100_000;
/// What each entry of a zip's list starts with, and the length of its fixed part.
const ENTRY_MARK: &[u8] = b"PK\x01\x02";
const ENTRY_BYTES: usize = 46;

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

fn damaged(label: &str, error: impl std::fmt::Display) -> Problem {
    Problem::input(format!("`{label}` is not a zip file that can be read: {error}"))
        .fix("make or download it again")
}

/// Reads a zip's list of entries. It refuses one that is too long, or that has a file's name twice.
pub fn open_zip(label: &str, bytes: Arc<[u8]>) -> Outcome<ZipArchive<Cursor<Arc<[u8]>>>> {
    let marks = || bytes.windows(ENTRY_MARK.len()).filter(|window| *window == ENTRY_MARK);
    if bytes.len() > ZIP_ENTRIES * ENTRY_BYTES && marks().nth(ZIP_ENTRIES).is_some() {
        let most = grouped(ZIP_ENTRIES as u64);
        return Err(Problem::input(format!("`{label}` is past the limit of {most} entries in a zip")));
    }
    let zip = ZipArchive::new(Cursor::new(bytes.clone())).map_err(|error| damaged(label, error))?;
    // The zip library keeps the last entry of a name and says nothing, so the list is read here too.
    let mut rest = bytes.get(zip.central_directory_start() as usize..).unwrap_or_default();
    let mut seen = BTreeSet::new();
    while rest.starts_with(ENTRY_MARK) && rest.len() >= ENTRY_BYTES {
        let [name, extra, comment] =
            [28, 30, 32].map(|at| usize::from(rest[at]) | usize::from(rest[at + 1]) << 8);
        let Some(raw) = rest.get(ENTRY_BYTES..ENTRY_BYTES + name) else { break };
        if !seen.insert(raw)
            && let Ok(Some(path)) = clean_path(label, &String::from_utf8_lossy(raw))
        {
            return Err(named_twice(label, &path).fix("zip it again, with one of them"));
        }
        rest = rest.get(ENTRY_BYTES + name + extra + comment..).unwrap_or_default();
    }
    Ok(zip)
}

/// The folders that hold every one of the paths, with a `/` after each.
fn wrapping(paths: &[(String, usize)]) -> &str {
    let first = paths.first().map_or("", |path| &path.0);
    let mut length = 0;
    for folder in first.split_inclusive('/') {
        let is_wrapper =
            folder.strip_suffix('/').is_some_and(|name| ![LEVELS, NATIVE].contains(&&*name.to_lowercase()));
        if !is_wrapper || !paths.iter().all(|path| path.0[length..].starts_with(folder)) {
            break;
        }
        length += folder.len();
    }
    &first[..length]
}

impl Archive {
    /// Reads the list of files, and refuses one that is unsafe or too large.
    pub fn open(label: &str, bytes: Arc<[u8]>) -> Outcome<Self> {
        let zip = open_zip(label, bytes)?;
        let (mut files, mut tally) = (Vec::new(), PackTally::default());
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(|error| damaged(label, error))?;
            // Finder writes UTF-8 without marking it so.
            let name = match std::str::from_utf8(entry.name_raw()) {
                Ok(name) => name.into(),
                Err(_) => entry.name().map_err(|error| damaged(label, error))?,
            };
            let Some(path) = clean_path(label, &name)? else { continue };
            if entry.is_symlink() {
                return Err(link_refused(label, &name));
            } else if entry.encrypted() {
                return Err(
                    Problem::input(format!("`{label}` needs a password")).fix("zip it again without one")
                );
            }
            tally.add(label, &path, entry.size())?;
            files.push((path, index));
        }
        let folders = wrapping(&files);
        let wrapper = folders.rsplit('/').nth(1).map(str::to_string);
        let entries = files.iter().map(|(path, index)| (path[folders.len()..].to_string(), *index)).collect();
        Ok(Self { label: label.to_string(), wrapper, entries, zip })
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
            return Err(past_size_limit(label, limit));
        }
        let mut bytes = Vec::new();
        match entry.take(size + 1).read_to_end(&mut bytes) {
            Ok(length) if length as u64 == size => Ok(bytes),
            Ok(_) => Err(damaged(&self.label, format!("`{label}` is not the size that it claims"))),
            Err(error) => Err(damaged(&self.label, error)),
        }
    }
}

/// A zip that holds one folder, and depends on nothing but the names and contents.
pub fn zip_of(folder: &str, files: &Files) -> Vec<u8> {
    zip_with_aside(folder, files, None)
}

/// The same, with one more file beside the folder.
pub fn zip_with_aside(folder: &str, files: &Files, aside: Option<(&str, &[u8])>) -> Vec<u8> {
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let inside = files.iter().map(|(path, bytes)| (format!("{folder}/{path}"), &bytes[..]));
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in inside.chain(aside.map(|(name, bytes)| (name.to_string(), bytes))) {
            zip.start_file(name, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().expect("a pack's paths are short and distinct, and memory takes every write")
}
