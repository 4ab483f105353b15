//! The one error type: a sentence, where it happened and what to do about it.

use std::fmt;
use std::ops::{Deref, DerefMut, Range};
use std::sync::{Arc, OnceLock};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::text::{printable, printable_char};

pub type Outcome<T = ()> = Result<T, Problem>;

/// Decoded text with `\n` line endings, under the name that messages show for it.
#[derive(Debug, Eq)]
pub struct File {
    pub name: String,
    pub text: String,
    /// Where each line starts. A script is asked for a line once for each of its functions.
    line_starts: OnceLock<Vec<usize>>,
}

impl File {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), line_starts: OnceLock::new() })
    }

    /// A line that counts from 1, without its end. One past the last is empty.
    fn line(&self, line: usize) -> Range<usize> {
        let after_ends = || self.text.match_indices('\n').map(|(at, _)| at + 1);
        let starts = self.line_starts.get_or_init(|| std::iter::once(0).chain(after_ends()).collect());
        let start = starts.get(line.saturating_sub(1)).copied().unwrap_or(self.text.len());
        start..starts.get(line.max(1)).map_or(self.text.len(), |next| next - 1)
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.text == other.text
    }
}

/// A range of bytes in a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub file: Arc<File>,
    pub span: Range<usize>,
}

impl Place {
    pub fn new(file: &Arc<File>, span: Range<usize>) -> Self {
        let boundary = |mut at: usize| {
            at = at.min(file.text.len());
            while !file.text.is_char_boundary(at) {
                at -= 1;
            }
            at
        };
        let start = boundary(span.start);
        Self { file: file.clone(), span: start..boundary(span.end).max(start) }
    }

    /// The word, quoted text or operator at a line and column that count from 1.
    pub fn at(file: &Arc<File>, line: usize, column: usize) -> Self {
        let span = file.line(line);
        let (line_start, text) = (span.start, &file.text[span]);
        let offset = text.char_indices().nth(column.saturating_sub(1)).map_or(text.len(), |c| c.0);
        let rest = &text[offset..];
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.find('"')).map_or(0, |end| end + 2);
        let operator =
            rest.len() - rest.trim_start_matches(['+', '-', '*', '/', '%', '<', '>', '=', '!']).len();
        let length = word.max(quoted).max(operator).max(rest.chars().next().map_or(0, char::len_utf8));
        Self::new(file, line_start + offset..line_start + offset + length)
    }

    pub fn text(&self) -> &str {
        &self.file.text[self.span.clone()]
    }

    pub fn line(&self) -> usize {
        self.file.text[..self.span.start].matches('\n').count() + 1
    }

    pub fn column(&self) -> usize {
        self.file.text[self.line_span().start..self.span.start].chars().count() + 1
    }

    pub fn line_span(&self) -> Range<usize> {
        let (before, after) = self.file.text.split_at(self.span.start);
        before.rfind('\n').map_or(0, |at| at + 1)..before.len() + after.find('\n').unwrap_or(after.len())
    }

    /// Moves to the next `word` on this line, if there is one.
    pub fn narrow(self, word: &str) -> Self {
        let start = self.span.start;
        match self.file.text[start..self.line_span().end].find(word) {
            Some(at) if !word.is_empty() => Self::new(&self.file, start + at..start + at + word.len()),
            _ => self,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// Bad arguments, or a file that cannot be read as what it should be.
    Input,
    Script,
    /// The game does not allow the command.
    Refused,
    /// A counted limit, which falls at the same point however fast the machine is.
    Limit,
    /// The backstop clock, which does not.
    Clock,
}

/// New text for a range of bytes in the file of a problem's place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Details {
    pub cause: Cause,
    pub message: String,
    pub place: Option<Place>,
    pub fix: Option<String>,
    pub notes: Vec<String>,
    /// The fix as a change to the text, where it is certain.
    pub edit: Option<Edit>,
    /// For a warning, the name by which a comment silences it. A warning stops nothing.
    pub warning: Option<&'static str>,
}

/// Boxed, so that the `Ok` path of every `Outcome` stays small.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem(Box<Details>);

impl Deref for Problem {
    type Target = Details;
    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

// Many places make a problem, and inlining these there slows the build.
impl Problem {
    #[cold]
    #[inline(never)]
    pub fn new(cause: Cause, message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref());
        let (fix, notes) = (None, Vec::new());
        Self(Box::new(Details { cause, message, place: None, fix, notes, edit: None, warning: None }))
    }

    #[cold]
    #[inline(never)]
    pub fn warn(name: &'static str, message: impl AsRef<str>) -> Self {
        let mut problem = Self::script(message);
        problem.warning = Some(name);
        problem
    }

    #[cold]
    #[inline(never)]
    pub fn input(message: impl AsRef<str>) -> Self {
        Self::new(Cause::Input, message)
    }

    pub fn unwritable(path: &std::path::Path, error: &std::io::Error) -> Self {
        Self::input(format!("cannot write `{}`: {}", path.display(), error.kind()))
    }

    #[cold]
    #[inline(never)]
    pub fn script(message: impl AsRef<str>) -> Self {
        Self::new(Cause::Script, message)
    }

    #[cold]
    #[inline(never)]
    pub fn refused(message: impl AsRef<str>) -> Self {
        Self::new(Cause::Refused, message)
    }

    #[cold]
    #[inline(never)]
    pub fn limit(message: impl AsRef<str>) -> Self {
        Self::new(Cause::Limit, message)
    }

    /// Says where it happened, unless that is already known.
    #[cold]
    #[inline(never)]
    pub fn at(mut self, place: impl Into<Option<Place>>) -> Self {
        self.place = self.place.take().or(place.into());
        self
    }

    #[cold]
    #[inline(never)]
    pub fn fix(mut self, fix: impl AsRef<str>) -> Self {
        self.fix = Some(printable(fix.as_ref()));
        self
    }

    pub fn replacing(mut self, span: Range<usize>, text: &str) -> Self {
        self.edit = Some(Edit { span, text: text.to_string() });
        self
    }

    #[cold]
    #[inline(never)]
    pub fn note(mut self, note: impl AsRef<str>) -> Self {
        self.notes.push(printable(note.as_ref()));
        self
    }

    pub fn because(mut self, cause: Cause) -> Self {
        self.cause = cause;
        self
    }

    pub fn exit_status(&self) -> u8 {
        if self.cause == Cause::Input { 2 } else { 1 }
    }

    pub fn heading(&self) -> &'static str {
        if self.warning.is_some() { "warning" } else { "error" }
    }

    /// The message and its fix on one line.
    pub fn brief(&self) -> String {
        match &self.fix {
            Some(fix) => format!("{}: {fix}", self.message),
            None => self.message.clone(),
        }
    }

    /// The whole report under a heading such as `error`, fitted to `width` where it can be.
    pub fn render(&self, heading: &str, width: usize) -> String {
        let name = self.warning.map_or(String::new(), |name| format!(" [{name}]"));
        let mut lines = vec![format!("{heading}: {}{name}", self.message)];
        let mut indent = 1;
        if let Some(place) = &self.place {
            indent = place.line().to_string().len();
            let name = printable(&place.file.name);
            lines.push(format!("{:indent$}--> {name}:{}:{}", "", place.line(), place.column()));
            lines.extend(excerpt(place, self.fix.as_deref(), width));
        }
        let loose_fix = self.fix.iter().filter(|_| self.place.is_none());
        lines.extend(loose_fix.chain(&self.notes).map(|note| format!("{:indent$} = {note}", "")));
        lines.join("\n")
    }

    pub fn to_json(&self) -> serde_json::Value {
        let place = self.place.as_ref();
        let mut json = serde_json::json!({
            "file": place.map(|place| printable(&place.file.name)),
            "line": place.map(Place::line),
            "column": place.map(Place::column),
            "message": self.message,
            "fix": self.fix,
            "notes": self.notes,
        });
        if let Some(name) = self.warning {
            json["name"] = name.into();
        }
        json
    }
}

/// The line with a caret under the place.
fn excerpt(place: &Place, label: Option<&str>, width: usize) -> Vec<String> {
    /// Bytes kept at each end of a part of the line. It is more than any screen shows.
    const ENDS: usize = 2_000;
    let line = place.line_span();
    let clean = |range: Range<usize>| -> String {
        let text = &place.file.text[range];
        let boundary =
            |from: usize| (from..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
        let head = boundary(ENDS);
        let kept = [&text[..head], &text[boundary(text.len().saturating_sub(ENDS)).max(head)..]].concat();
        kept.replace('\t', "    ").chars().map(printable_char).collect()
    };
    let end = place.span.end.min(line.end);
    let (before, marked) = (clean(line.start..place.span.start), clean(place.span.start..end));
    let span = before.len()..before.len() + marked.len();
    let source = format!("{before}{marked}{} ", clean(end..line.end));
    let snippet = Snippet::source(&source)
        .line_start(place.line())
        .annotation(AnnotationKind::Primary.span(span).label(label));
    let report = [Group::with_level(Level::ERROR).element(snippet)];
    let rendered = Renderer::plain().term_width(width.max(40)).render(&report);
    rendered.lines().map(|line| line.trim_end().to_string()).collect()
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(self.heading(), 140))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_very_long_line_is_shown_as_a_long_one_is() {
        let shown = |count: usize| {
            let side = "é, ".repeat(count);
            let file = File::new("level.txt", format!("{side}pig{side}"));
            excerpt(&Place::new(&file, side.len()..side.len() + 3), Some("here"), 80)
        };
        assert!(shown(100).concat().contains("é, pigé, "));
        for count in [499, 500, 501, 1_000, 1_001, 100_000] {
            assert_eq!(shown(count), shown(100), "{count}");
        }
    }

    #[test]
    fn a_report_has_the_line_a_caret_and_the_fix() {
        let file = File::new("drill.rhai", "fn launch(target) {\n\ttarget.enrgy -= 2;\n}");
        let problem = Problem::script("no field `enrgy`")
            .at(Place::at(&file, 2, 9))
            .fix("did you mean `energy`?")
            .note("It was undone.");
        let wanted = "error: no field `enrgy`\n --> drill.rhai:2:9\n  |\n2 |     target.enrgy -= 2;\n  |            ^^^^^ did you mean `energy`?\n  = It was undone.";
        assert_eq!(problem.to_string(), wanted);
    }

    #[test]
    fn any_place_in_awkward_text_renders_without_control_characters() {
        let text = format!("é\x1b[2J\n\n{}\u{301}\t\n", "日本 a\u{200d}".repeat(40));
        let file = File::new("a\x07", text);
        for start in 0..file.text.len() + 2 {
            for length in [0, 1, 7, 900] {
                let place = Place::new(&file, start..start + length);
                let report = Problem::script("x").at(place).fix("y").render("error", 60);
                assert!(!report.contains(|c: char| c.is_control() && c != '\n'), "{report}");
            }
        }
    }
}
