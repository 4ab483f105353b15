//! Turns a file's bytes into clean text, whichever editor saved them.

use std::borrow::Cow;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::text::composed;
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

pub fn decode(name: &str, bytes: &[u8]) -> Outcome<Arc<File>> {
    let not_text = |what: &str| {
        Problem::input(format!("`{name}` is not plain text: it is {what}")).fix("save it as plain text")
    };
    if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(not_text(what));
    }
    let text = characters(bytes);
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

/// The text that some bytes stand for, with nothing tidied.
pub(super) fn characters(bytes: &[u8]) -> Cow<'_, str> {
    match (
        Encoding::for_bom(bytes).map(|found| found.0).or_else(|| unmarked_utf16(bytes)),
        std::str::from_utf8(bytes),
    ) {
        (Some(encoding), _) => encoding.decode(bytes).0,
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => WINDOWS_1252.decode(bytes).0,
    }
}

/// UTF-16 with no byte-order mark shows as a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    if !bytes.contains(&0) {
        return None;
    }
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let is_text =
        bytes.len().is_multiple_of(2) && even.max(odd) * 8 > bytes.len() && even.min(odd) * 8 < even.max(odd);
    is_text.then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// Makes every line end in `\n` and every space a plain one, drops invisible marks, and joins accents to their letters.
fn tidy(text: &str) -> String {
    if text.is_ascii() && !text.contains('\r') && !text.contains('\u{1a}') {
        return text.to_string();
    }
    let plain = |c: char| match c {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' | '\u{1a}' => None,
        c if c.is_whitespace() && !c.is_ascii() => Some(' '),
        c => Some(c),
    };
    composed(&text.replace("\r\n", "\n").chars().filter_map(plain).collect::<String>())
}
