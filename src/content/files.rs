//! The files of a pack as a whole: their paths, and the limits on them.

use std::collections::{BTreeMap, BTreeSet};

use super::names::is_junk;
use crate::base::limits::MB;
use crate::base::text::{composed, grouped};
use crate::base::{Outcome, Problem};

/// Bytes in all the files of a pack, unpacked.
pub const PACK_BYTES: usize = 64 * MB;
/// Files in a pack.
pub const PACK_FILES: usize = 5_000;
/// Bytes in the path of a file in a pack.
pub const PATH_BYTES: usize = 1_000;
/// Bytes in a zip or a page: a full pack that does not compress, and room for names and junk.
pub const PACKED_BYTES: usize = PACK_BYTES + 16 * MB;

/// A pack's files by their paths from its top, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Counts a pack's files against its limits, and lets each path in once.
#[derive(Default)]
pub struct PackTally {
    paths: BTreeSet<String>,
    bytes: u64,
}

impl PackTally {
    pub fn add(&mut self, pack: &str, path: &str, bytes: u64) -> Outcome {
        self.bytes = self.bytes.saturating_add(bytes);
        if !self.paths.insert(path.to_lowercase()) {
            Err(named_twice(pack, path)
                .fix("rename one: letter case does not tell files apart on every computer"))
        } else if path.len() > PATH_BYTES {
            Err(too_long(pack, path))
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

pub fn named_twice(pack: &str, path: &str) -> Problem {
    Problem::input(format!("`{pack}` has two files called `{path}`"))
}

fn too_long(pack: &str, path: &str) -> Problem {
    let (most, start) = (grouped(PATH_BYTES as u64), path.chars().take(40).collect::<String>());
    Problem::input(format!("`{pack}` has a path past the limit of {most} bytes: `{start}…`"))
}

/// A file's path, however a program wrote it, in the form that `Files` has. A folder and junk have none.
pub fn clean_path(pack: &str, written: &str) -> Outcome<Option<String>> {
    let has_drive = matches!(written.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let parts = || written.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    if written.len() > PATH_BYTES {
        return if parts().take(PATH_BYTES).any(is_junk) { Ok(None) } else { Err(too_long(pack, written)) };
    } else if has_drive || written.starts_with(['/', '\\']) || parts().any(|part| part == "..") {
        return Err(Problem::input(format!("`{pack}` has a path that leaves the pack: `{written}`")));
    }
    let is_file = !written.ends_with(['/', '\\']) && parts().next().is_some() && !parts().any(is_junk);
    Ok(is_file.then(|| composed(&parts().collect::<Vec<_>>().join("/"))))
}
