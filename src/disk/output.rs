//! Keeps a slip in an output's name from destroying someone's work.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::write::target_of;
use crate::base::{Outcome, Problem};
use crate::content::kind_of;

/// Bytes at the start of a file that tell what it is.
const OPENING_BYTES: u64 = 1024;

/// Refuses an output that would replace an input, a script, a level or any other sort of file.
/// Call it before the work starts.
///
/// `what` is the sort, such as "a replay". A file that is already there may be replaced if it is empty,
/// if its name has one of the `endings`, such as `.csv`, or if its text starts with one of the `openings`.
pub fn check_output(
    path: &Path,
    what: &str,
    endings: &[&str],
    openings: &[&str],
    inputs: &[PathBuf],
) -> Outcome {
    let unwritable = |error: std::io::Error| Problem::unwritable(path, &error);
    let Some(target) = target_of(path).map_err(unwritable)?.filter(|target| target.exists()) else {
        return Ok(());
    };
    let kept = |why: &str| {
        Problem::input(format!("`{}` is {why}, and is left as it is", path.display()))
            .fix("choose another name")
    };
    let name = target.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut start = Vec::new();
    let read = std::fs::File::open(&target).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut start));
    let is_replaceable = read.map_err(unwritable)? == 0
        || endings.iter().any(|ending| name.ends_with(ending))
        || openings.iter().any(|opening| without_mark(&start).starts_with(without_mark(opening.as_bytes())));
    if kind_of(&name).is_some() {
        Err(kept(&format!("a script, not {what}")))
    } else if !is_replaceable {
        Err(kept(&format!("not {what}")))
    } else if inputs.iter().any(|input| is_same_file(input, &target)) {
        Err(kept("one of this command's inputs"))
    } else {
        Ok(())
    }
}

/// Without the byte-order mark that Windows puts first.
fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().ok().map(|metadata| (metadata.dev(), metadata.ino()))
    };
    #[cfg(not(unix))]
    let identity = |path: &Path| path.canonicalize().ok();
    identity(one).is_some_and(|one| Some(one) == identity(other))
}
