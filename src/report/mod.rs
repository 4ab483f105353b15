//! Results go to standard output, and errors and script prints to standard error.
//! The first failure decides the exit status.

mod listing;
mod results;

use std::io::{BufWriter, ErrorKind, Stdout, Write};
use std::sync::Arc;

pub use listing::{print_listing, print_packs};
pub use results::{print_findings, print_tests};

use crate::base::text::printable_char;
use crate::base::{Cause, Outcome, Problem};
use crate::script::{Origin, SetAside};
use crate::sim::{Program, Sim};

pub struct Reporter {
    out: BufWriter<Stdout>,
    status: u8,
    /// A problem that is met twice is told once.
    told: Vec<Problem>,
}

impl Default for Reporter {
    fn default() -> Self {
        Self { out: BufWriter::new(std::io::stdout()), status: 0, told: Vec::new() }
    }
}

impl Reporter {
    /// Prints a result. Nothing in it can steer the terminal.
    pub fn line(&mut self, text: impl AsRef<str>) {
        let safe: String =
            text.as_ref().chars().map(|c| if c == '\n' { c } else { printable_char(c) }).collect();
        let written = writeln!(self.out, "{safe}");
        self.check(written);
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.line(line));
    }

    /// Prints text with no line ending, for a question.
    pub fn prompt(&mut self, text: &str) {
        let written = write!(self.out, "{}", crate::base::text::printable(text));
        self.check(written);
        self.flush();
    }

    pub fn json(&mut self, value: &impl serde::Serialize) {
        let mut serializer = serde_json::Serializer::with_formatter(&mut self.out, SafeJson);
        let written =
            value.serialize(&mut serializer).map_err(std::io::Error::from).and_then(|()| writeln!(self.out));
        self.check(written);
    }

    pub fn flush(&mut self) {
        let flushed = self.out.flush();
        self.check(flushed);
    }

    /// With nowhere to put results, there is no reason to go on.
    fn check(&mut self, written: std::io::Result<()>) {
        match written {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(self.status.into()),
            Err(error) => {
                let _ = writeln!(std::io::stderr(), "error: cannot write the result: {}", error.kind());
                std::process::exit(2);
            }
        }
    }

    /// Writes text that is already safe to standard error, after any results so far.
    pub fn aside(&mut self, text: &str) {
        self.flush();
        let _ = writeln!(std::io::stderr(), "{text}");
    }

    fn tell(&mut self, heading: &str, problem: &Problem) {
        if !self.told.contains(problem) {
            self.told.push(problem.clone());
            self.aside(&problem.render(heading, 140));
        }
    }

    pub fn error(&mut self, problem: &Problem) {
        self.tell("error", problem);
        self.fail(problem.exit_status());
    }

    pub fn warning(&mut self, problem: &Problem) {
        self.tell("warning", problem);
    }

    /// Tells a run's warnings, unless it has an error to attend to first.
    pub fn warnings(&mut self, sim: &Sim) {
        if self.status == 0 {
            sim.warnings().iter().chain(&sim.take_warnings()).for_each(|warning| self.warning(warning));
        }
    }

    /// Lets the same problems be told again, as after a file was saved.
    pub fn forget(&mut self) {
        self.told.clear();
    }

    pub fn fail(&mut self, status: u8) {
        if self.status == 0 {
            self.status = status;
        }
    }

    pub fn failed_command(&mut self, command: &str, problem: &Problem) {
        match problem.cause {
            Cause::Refused => {
                self.error(&problem.clone().note(format!("`{command}` was refused, and nothing changed.")))
            }
            _ => self.error(problem),
        }
    }

    /// A broken file of an installed pack is only a warning, because nobody asked for it.
    pub fn set_aside(&mut self, files: &[SetAside]) {
        for aside in files {
            match aside.source.origin {
                Origin::Installed => self.warning(&aside.problem),
                _ => self.error(&aside.problem),
            }
        }
    }

    /// Passes on what the last step printed.
    pub fn prints(&mut self, sim: &Sim) {
        for line in &sim.output().printed {
            self.aside(line);
        }
    }

    /// Starts a run, and reports the files that it has to do without.
    pub fn start(&mut self, program: Arc<Program>, seed: u64) -> Outcome<Sim> {
        let mut sim = Sim::load(program, seed)?;
        self.set_aside(&sim.catalog().set_aside);
        self.prints(&sim);
        let outcome = sim.set_up();
        self.prints(&sim);
        outcome?;
        sim.cautions().iter().for_each(|caution| self.warning(caution));
        Ok(sim)
    }

    pub fn finish(mut self) -> u8 {
        self.flush();
        self.status
    }
}

/// JSON allows some control characters unescaped. This escapes them all.
struct SafeJson;

impl serde_json::ser::Formatter for SafeJson {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> std::io::Result<()> {
        if !fragment.contains(crate::base::text::is_unsafe) {
            return writer.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| match crate::base::text::is_unsafe(c) {
            true => write!(writer, "\\u{:04x}", c as u32),
            false => write!(writer, "{c}"),
        })
    }
}
