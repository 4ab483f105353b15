//! Text from users, made safe to show, and the wording shared by messages.

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::limits;

/// True for characters that could steer a terminal or reorder the text around them.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// One line that is safe to show, cut to [`limits::LINE_CHARS`].
pub fn printable(text: &str) -> String {
    if text.len() <= limits::LINE_CHARS && text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.to_string();
    }
    let mut chars = text.chars();
    let mut line: String = chars.by_ref().take(limits::LINE_CHARS).map(printable_char).collect();
    if chars.next().is_some() {
        line.push('…');
    }
    line
}

pub fn printable_char(c: char) -> char {
    match c {
        '\t' | '\n' => ' ',
        c if is_unsafe(c) => '\u{fffd}',
        c => c,
    }
}

/// Text with each accent joined to its letter (NFC). macOS keeps them apart in file names.
pub fn composed(text: &str) -> String {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        text.to_string()
    } else {
        text.nfc().collect()
    }
}

/// A name in the form in which names are compared.
pub fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { composed(&name.to_lowercase()) }
}

/// The runs of letters, digits and `_` in some code.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The name that `wrong` is most likely a slip for, if any is close.
pub fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_of(wrong, &mut names.into_iter())
}

fn nearest_of<'a>(wrong: &str, names: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    let length = wrong.chars().count();
    names
        .filter(|name| name.len().abs_diff(wrong.len()) <= 16)
        .filter_map(|name| {
            let lower = name.to_lowercase();
            let distance = strsim::osa_distance(&wrong, &lower);
            let extends =
                length.min(lower.len()) >= 3 && (lower.starts_with(&wrong) || wrong.starts_with(&lower));
            let close = distance <= (length / 3).max(1) && distance < length;
            (close || extends).then_some((distance, name))
        })
        .min()
        .map(|(_, name)| name)
}

/// The fix for a wrong name: the nearest right one, or else the choices.
pub fn suggest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    suggest_from(wrong, &mut names.into_iter())
}

fn suggest_from(wrong: &str, names: &mut dyn Iterator<Item = &str>) -> String {
    let names: Vec<&str> = names.collect();
    match nearest(wrong, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if names.is_empty() => "there are none to choose from".to_string(),
        None => format!("use {}", choices(&names)),
    }
}

/// "`a`, `b` or `c`", shortened when there are many.
pub fn choices(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 16;
    let mut quoted: Vec<String> =
        names.iter().take(SHOWN).map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > SHOWN {
        quoted.push(format!("one of {} more", names.len() - SHOWN));
    }
    match quoted.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// The noun after "a" or "an".
pub fn a(noun: &str) -> String {
    let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u']);
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// "1 item" or "2 items".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_replaced() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\tb"), "a\u{fffd}[2J\u{fffd}\u{fffd} b");
    }

    #[test]
    fn a_line_is_cut_one_past_its_limit() {
        let full = "é".repeat(limits::LINE_CHARS);
        assert_eq!(printable(&full), full);
        assert_eq!(printable(&format!("{full}x")), format!("{full}…"));
    }

    #[test]
    fn only_close_names_are_suggested() {
        assert_eq!(suggest("enrgy", ["x", "energy"]), "did you mean `energy`?");
        assert_eq!(suggest("z", ["x", "y", "id"]), "use `x`, `y` or `id`");
    }
}
