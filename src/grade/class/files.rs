//! Lists a folder or a zip, with the zips and studio pages inside it, and reads its scripts. Nothing is unpacked to
//! disk and no link is followed, so a name in a submission can lead nowhere.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::roster::ROSTER;
use crate::base::limits::{MB, SCRIPT_BYTES};
use crate::base::{Ordered, Outcome, Problem};
use crate::content::page::{self, is_page};
use crate::content::{self, is_junk, is_zip};
use crate::grade::limits;

/// What each part of a name counts for besides its letters.
const NAME_BYTES: usize = 64;
const ZIP_MARK: &[u8] = b"PK\x03\x04";

#[derive(Debug, Clone, Default)]
pub struct Entry {
    /// A zip or a page inside is a folder on the way. A folder's own entry ends in an empty name.
    pub path: Vec<String>,
    /// The text of a file that may be a script, or why it or a zip could not be read.
    pub text: Option<Outcome<String>>,
    /// Whether it was given to `grade` by itself, and so is a script whatever its name.
    pub is_named: bool,
    /// From the name that a service gave it.
    pub attempt: u64,
    pub upload: Option<u64>,
}

impl Entry {
    pub fn new(path: Vec<String>, text: Option<Outcome<String>>) -> Self {
        Self { path, text, ..Self::default() }
    }

    pub fn script(&self) -> Option<&str> {
        self.text.as_ref()?.as_deref().ok()
    }

    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }
}

pub fn file_name(path: &Path) -> String {
    let full = path.file_name().is_none().then(|| path.canonicalize().ok()).flatten();
    full.as_deref().unwrap_or(path).file_name().unwrap_or_default().to_string_lossy().nfc().collect()
}

/// A service's name starts with an assignment's title, which may be anything.
fn is_litter(name: &str) -> bool {
    is_junk(name) && name != ".." && (name.starts_with('.') || !name.contains("_attempt_"))
}

fn unreadable(name: &str, why: impl std::fmt::Display) -> Problem {
    Problem::input(format!("cannot read `{name}`: {why}"))
}

fn too_large(name: &str, limit: usize) -> Problem {
    Problem::input(format!("`{name}` is past the size limit of {} MB", limit / MB))
}

fn read_within(name: &str, reader: Outcome<impl Read>, limit: usize) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    reader?.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, error))?;
    if bytes.len() > limit { Err(too_large(name, limit)) } else { Ok(bytes) }
}

fn read_script(name: &str, reader: Outcome<impl Read>) -> Outcome<String> {
    Ok(content::decode(name, &read_within(name, reader, SCRIPT_BYTES)?)?.text.clone())
}

fn open(path: &Path) -> Outcome<std::fs::File> {
    std::fs::File::open(path).map_err(|error| unreadable(&file_name(path), error.kind()))
}

/// Whether a path is a folder, a zip or a page. Autolab gives every upload one name, so it goes by content.
pub fn is_container(path: &Path) -> bool {
    let (name, mut start) = (file_name(path), Vec::new());
    let is_script = content::kind_of(&name).is_some() || !path.is_file();
    let _ = (!is_script).then(|| std::fs::File::open(path).map(|file| file.take(64).read_to_end(&mut start)));
    let text = String::from_utf8_lossy(&start);
    let is_markup = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with('<');
    path.is_dir() || content::is_packed(&name) || start.starts_with(ZIP_MARK) || is_markup
}

/// A file that was given by itself.
pub fn named(path: &Path) -> Entry {
    let name = file_name(path);
    Entry { is_named: true, ..Entry::new(vec![name.clone()], Some(read_script(&name, open(path)))) }
}

/// The entries of a folder, a zip or a page, sorted. `ours` are folders to leave out.
pub fn list(path: &Path, ours: &[&Path]) -> Outcome<Vec<Entry>> {
    let mut listing = Listing::new(file_name(path), limits::DOWNLOAD_BYTES, 0);
    if path.is_dir() {
        let ours: Vec<PathBuf> = ours.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        listing.folder(&path.canonicalize().unwrap_or_else(|_| path.to_path_buf()), &[], &ours)?;
    } else if path.metadata().is_ok_and(|file| file.len() > limits::DOWNLOAD_BYTES as u64) {
        // Most of so large a zip is not scripts, and need not be held.
        let archive = ZipArchive::new(std::io::BufReader::new(open(path)?));
        listing.zip(archive.map_err(|error| unreadable(&listing.name, error))?, &[])?;
    } else {
        listing.packed(read_within(&listing.name, open(path), limits::DOWNLOAD_BYTES)?, &[])?;
    }
    listing.entries.order_by(|a, b| a.path.cmp(&b.path));
    Ok(listing.entries)
}

struct Listing {
    name: String,
    entries: Vec<Entry>,
    limit: usize,
    used: usize,
    /// The zips that it is inside.
    depth: usize,
}

impl Listing {
    fn new(name: String, limit: usize, depth: usize) -> Self {
        Self { name, entries: Vec::new(), limit, used: 0, depth }
    }

    fn keep(&mut self, entry: Entry) -> Outcome {
        self.used += entry.path.iter().map(|name| name.len() + NAME_BYTES).sum::<usize>();
        self.used += entry.text.iter().flatten().map(String::len).sum::<usize>();
        self.entries.push(entry);
        if self.used > self.limit { Err(too_large(&self.name, self.limit)) } else { Ok(()) }
    }

    fn folder(&mut self, folder: &Path, above: &[String], ours: &[PathBuf]) -> Outcome {
        let inside = match std::fs::read_dir(folder) {
            Ok(inside) => inside,
            Err(error) => {
                let problem = unreadable(&file_name(folder), error.kind());
                return self.keep(Entry::new([above, &[String::new()]].concat(), Some(Err(problem))));
            }
        };
        for found in inside.flatten().map(|entry| entry.path()) {
            let name = file_name(&found);
            if is_litter(&name) || ours.contains(&found) {
                continue;
            }
            let path = [above, std::slice::from_ref(&name)].concat();
            if found.is_symlink() || !(found.is_dir() || found.is_file()) {
                self.file(path, Err::<std::io::Empty, _>(unreadable(&name, "it is a link, not a file")))?;
            } else if found.is_dir() {
                self.keep(Entry::new([&path[..], &[String::new()]].concat(), None))?;
                self.folder(&found, &path, ours)?;
            } else {
                self.file(path, open(&found))?;
            }
        }
        Ok(())
    }

    fn packed(&mut self, bytes: Vec<u8>, above: &[String]) -> Outcome {
        if bytes.starts_with(ZIP_MARK) || is_zip(&self.name) {
            let archive = content::open_zip(&self.name, bytes.into());
            return self.zip(archive.map_err(|problem| unreadable(&self.name, &problem.message))?, above);
        }
        for (path, bytes) in page::read(&self.name, &bytes)?.files {
            let path: Vec<String> =
                above.iter().cloned().chain(path.split('/').map(str::to_string)).collect();
            let name = &path[path.len() - 1];
            let text = content::kind_of(name).map(|_| read_script(name, Ok(&bytes[..])));
            self.keep(Entry::new(path, text))?;
        }
        Ok(())
    }

    fn zip(&mut self, mut archive: ZipArchive<impl Read + Seek>, above: &[String]) -> Outcome {
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(|error| unreadable(&self.name, error))?;
            // Some programs write UTF-8 without marking it so.
            let full = std::str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name());
            let full: String = full.unwrap_or_default().nfc().collect();
            let mut names: Vec<String> = full
                .split(['/', '\\'])
                .filter(|name| !["", "."].contains(name))
                .map(str::to_string)
                .collect();
            let Some(name) = names.last().cloned().filter(|_| !names.iter().any(|name| is_litter(name)))
            else {
                continue;
            };
            names.extend(full.ends_with(['/', '\\']).then(String::new));
            self.file(
                [above, &names].concat(),
                archive.by_index(index).map_err(|error| unreadable(&name, error)),
            )?;
        }
        Ok(())
    }

    fn file(&mut self, path: Vec<String>, reader: Outcome<impl Read>) -> Outcome {
        let name = path.last().cloned().unwrap_or_default();
        if name == ROSTER && self.depth == 0 {
            let bytes = read_within(&name, reader, limits::DOWNLOAD_BYTES);
            return self.keep(Entry::new(
                path,
                Some(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned())),
            ));
        } else if !content::is_packed(&name) {
            let is_text = [".rhai", ".txt"].iter().any(|ending| name.to_lowercase().ends_with(ending));
            return self.keep(Entry::new(path, is_text.then(|| read_script(&name, reader))));
        }
        // It has a budget of its own, so a student's zip can only spoil that student's row.
        let mut inner = Listing::new(name.clone(), limits::INNER_ZIP_BYTES, self.depth + 1);
        let opened = match inner.depth > limits::ZIP_NESTING && !is_page(&name) {
            true => Err(Problem::input(format!(
                "`{name}` is past the limit of {} zips inside each other",
                limits::ZIP_NESTING
            ))),
            false => read_within(&name, reader, limits::INNER_ZIP_BYTES)
                .and_then(|bytes| inner.packed(bytes, &path)),
        };
        if opened.as_ref().is_err_and(page::holds_no_project) {
            return self.keep(Entry::new(path, None));
        } else if opened.is_ok() {
            inner.entries.into_iter().try_for_each(|entry| self.keep(entry))?;
        } else if self.depth > 0 {
            // What was read in vain counts too, or many such zips in one could go on for ever.
            self.used += inner.used;
        }
        self.keep(Entry::new([path, vec![String::new()]].concat(), opened.err().map(Err)))
    }
}

#[test]
fn a_listing_may_reach_its_limit() {
    for limit in [limits::INNER_ZIP_BYTES, limits::DOWNLOAD_BYTES] {
        let keep = |length: usize| {
            let mut listing =
                Listing { used: limit - NAME_BYTES - 10, ..Listing::new(String::new(), limit, 0) };
            listing.keep(Entry::new(vec!["a".to_string()], Some(Ok(" ".repeat(length)))))
        };
        assert!(keep(9).is_ok() && keep(10).is_err());
    }
}
