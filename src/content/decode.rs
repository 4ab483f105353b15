//! Turns a file's bytes into clean text, whichever editor saved them.

use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::limits::MB;
use crate::base::text::{composed, folded, nearest};
use crate::base::{File, Outcome, Place, Problem};

/// How the files that are mistaken for text begin.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"{\\rtf", "rich text (in TextEdit, choose Format, then Make Plain Text)"),
    (b"PK\x03\x04", "a zip archive or an office document"),
    (b"%PDF-", "a PDF"),
    (b"\xd0\xcf\x11\xe0", "an office document"),
    (b"<!DOCTYPE", "a web page"),
    (b"<!doctype", "a web page"),
];

pub fn read_file(path: &Path, limit: usize) -> Outcome<Arc<File>> {
    decode(&path.display().to_string(), &read_bytes(path, limit)?)
}

pub fn read_bytes(path: &Path, limit: usize) -> Outcome<Vec<u8>> {
    let name = path.display();
    if path.is_dir() {
        return Err(Problem::input(format!("`{name}` is a folder, not a file")));
    }
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    match read {
        Ok(length) if length > limit => {
            Err(Problem::input(format!("`{name}` is past the file size limit of {} MB", limit / MB)))
        }
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(not_found(path)),
        Err(error) => Err(Problem::input(format!("cannot read `{name}`: {}", error.kind()))),
    }
}

/// The names in a folder, sorted. A folder that cannot be read has none.
pub fn names_in(folder: &Path) -> Vec<String> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

/// The file that a path means: itself, or the same name in another letter case or form of accents, or with the
/// `.txt` that Notepad adds and Explorer hides.
pub fn locate(path: &Path) -> Option<std::path::PathBuf> {
    if path.exists() {
        return Some(path.to_path_buf());
    }
    let (folder, wanted) = (path.parent()?, folded(&path.file_name()?.to_string_lossy()));
    let folder = if folder.as_os_str().is_empty() { folder.to_path_buf() } else { locate(folder)? };
    let names = names_in(&folder);
    let named = |wanted: String| names.iter().find(|name| folded(name) == wanted);
    let with_txt = || path.extension().and_then(|_| named(format!("{wanted}.txt")));
    named(wanted.clone()).or_else(with_txt).map(|name| folder.join(name))
}

pub fn not_found(path: &Path) -> Problem {
    let problem = Problem::input(format!("there is no file `{}`", path.display()));
    let folder = path.parent().unwrap_or(Path::new(""));
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    match nearest(&wanted, names_in(folder).iter().map(String::as_str)) {
        Some(near) => problem.fix(format!("did you mean `{}`?", folder.join(near).display())),
        None => problem,
    }
}

pub fn decode(name: &str, bytes: &[u8]) -> Outcome<Arc<File>> {
    let not_text = |what: &str| {
        Problem::input(format!("`{name}` is not plain text: it is {what}")).fix("save it as plain text")
    };
    if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(not_text(what));
    }
    let text = match (
        Encoding::for_bom(bytes).map(|found| found.0).or_else(|| unmarked_utf16(bytes)),
        std::str::from_utf8(bytes),
    ) {
        (Some(encoding), _) => encoding.decode(bytes).0,
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => WINDOWS_1252.decode(bytes).0,
    };
    if text.contains('\0') {
        return Err(not_text("binary data"));
    }
    let file = File::new(name, tidy(&text));
    if file.text.starts_with("```") {
        let problem = Problem::input("this line is a Markdown code fence").at(Place::new(&file, 0..3));
        return Err(problem.fix("delete it, and the one at the end of the file"));
    }
    Ok(file)
}

/// UTF-16 with no byte-order mark shows as a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let is_text =
        bytes.len().is_multiple_of(2) && even.max(odd) * 8 > bytes.len() && even.min(odd) * 8 < even.max(odd);
    is_text.then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// Makes every line end in `\n` and every space a plain one, drops invisible marks, and joins accents to their letters.
fn tidy(text: &str) -> String {
    let plain = |c: char| match c {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' | '\u{1a}' => None,
        c if c.is_whitespace() && !c.is_ascii() => Some(' '),
        c => Some(c),
    };
    composed(&text.replace("\r\n", "\n").chars().filter_map(plain).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits;

    #[test]
    fn a_file_is_refused_one_byte_past_its_limit() {
        for limit in [limits::SCRIPT_BYTES, limits::LEVEL_BYTES] {
            let file = tempfile::NamedTempFile::new().unwrap();
            file.as_file().set_len(limit as u64).unwrap();
            assert_eq!(read_bytes(file.path(), limit).unwrap().len(), limit);
            file.as_file().set_len(limit as u64 + 1).unwrap();
            assert!(read_bytes(file.path(), limit).unwrap_err().message.contains("file size limit"));
        }
    }
}
