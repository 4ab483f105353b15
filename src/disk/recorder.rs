//! Writes a replay file as the run goes.

use std::io::{BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::output::check_output;
use super::reading::{locate, read_file};
use super::write::{Draft, target_of};
use crate::base::limits::MB;
use crate::base::{Outcome, Problem};
use crate::play::Tape;
use crate::sim::{Event, Program, Sim, fingerprint};
use crate::study::replay::format::{self, END, REPLAY_BYTES, Replay, Started};

pub fn read_replay(path: &Path) -> Outcome<Replay> {
    format::parse(&read_file(&locate(path).unwrap_or_else(|| path.to_path_buf()), REPLAY_BYTES)?)
}

/// A recording is cut back at each undo, which only a file allows.
fn check_is_file(path: &Path) -> Outcome {
    match target_of(path) {
        Ok(Some(_)) => Ok(()),
        Err(error) if !path.is_dir() => Err(Problem::unwritable(path, &error)),
        _ => Err(Problem::input(format!("`{}` is not a replay, and is left as it is", path.display()))
            .fix("record to another name")),
    }
}

pub struct Recorder {
    path: PathBuf,
    started: Option<Started>,
    /// The opening, until there is a reason to replace the file that is there.
    unwritten: String,
    file: Option<BufWriter<std::fs::File>>,
    /// For each position of the run: the file's length, and the program in force.
    marks: Vec<(u64, Arc<Program>)>,
}

impl Recorder {
    /// Prepares to record a run that is at its start. Nothing is written yet.
    pub fn new(path: PathBuf, sim: &Sim, started: Option<Started>) -> Self {
        let mut recorder = Self { path, started, unwritten: String::new(), file: None, marks: Vec::new() };
        recorder.start_again(sim);
        recorder
    }

    /// Records to a file that the user named. It replaces an earlier replay, but nothing else.
    pub fn to_file(path: &Path, sim: &Sim) -> Outcome<Self> {
        check_is_file(path)?;
        check_output(path, "a replay", &[], &format::FIRST_LINES, &[])?;
        let mut recorder = Self::new(path.to_path_buf(), sim, None);
        recorder.with_file(|_| Ok(()))?;
        Ok(recorder)
    }

    fn with_file(
        &mut self,
        write: impl FnOnce(&mut BufWriter<std::fs::File>) -> std::io::Result<()>,
    ) -> Outcome {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                check_is_file(&self.path)?;
                // A new file is renamed into place, so two runs at once never share one.
                self.file.insert(BufWriter::new(Draft::new(&self.path, self.unwritten.as_bytes())?.commit()?))
            }
        };
        write(file).map_err(|error| Problem::unwritable(&self.path, &error))
    }
}

impl Tape for Recorder {
    fn start_again(&mut self, sim: &Sim) {
        self.unwritten =
            format::opening(sim.program(), sim.seed(), fingerprint(&sim.world()), self.started.as_ref());
        self.marks = vec![(self.unwritten.len() as u64, sim.program().clone())];
        // The run before stays on disk, whole, until this one has a tick.
        if let Some(mut file) = self.file.take() {
            let _ = file.write_all(END.as_bytes());
        }
    }

    fn cut(&mut self, position: usize) -> Outcome {
        if position + 1 >= self.marks.len() {
            return Ok(());
        }
        self.marks.truncate(position + 1);
        let length = self.marks[position].0;
        if self.file.is_none() {
            self.unwritten.truncate(length as usize);
            return Ok(());
        }
        self.with_file(|file| file.seek(SeekFrom::Start(length)).and_then(|_| file.get_ref().set_len(length)))
    }

    fn add(&mut self, event: &Event, sim: &Sim) -> Outcome {
        let (length, before) = &self.marks[self.marks.len() - 1];
        let text = format::entry(event, before, sim.tick(), fingerprint(&sim.world()));
        let length = length + text.len() as u64;
        if length as usize + END.len() > REPLAY_BYTES {
            return Err(Problem::input(format!(
                "the recording is past the replay limit of {} MB, and ends here",
                REPLAY_BYTES / MB
            )));
        }
        self.marks.push((length, sim.program().clone()));
        // Aiming or looking, before the first tick, is no reason to replace an earlier run.
        if self.file.is_none() && sim.tick() == 0 {
            self.unwritten.push_str(&text);
            return Ok(());
        }
        self.with_file(|file| file.write_all(text.as_bytes()))
    }

    fn flush(&mut self) -> Outcome {
        if self.file.is_some() { self.with_file(Write::flush) } else { Ok(()) }
    }

    fn finish(&mut self) -> Outcome {
        if self.file.is_some() {
            self.with_file(|file| file.write_all(END.as_bytes()).and_then(|()| file.flush()))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Given, Request};
    use crate::sim::Step;

    #[test]
    fn a_recording_ends_one_byte_past_the_limit() {
        let sim = Sim::start(Request::new("birds", Given::built_in()).load().unwrap(), 0).unwrap();
        let (folder, event) = (tempfile::tempdir().unwrap(), Event::Step(Step::Tick));
        let room = REPLAY_BYTES - END.len() - format::entry(&event, sim.program(), 0, 0).len();
        let fits = [room, room + 1].map(|length| {
            let mut recorder = Recorder::new(folder.path().join("run"), &sim, None);
            recorder.marks[0].0 = length as u64;
            recorder.add(&event, &sim).is_ok()
        });
        assert_eq!(fits, [true, false]);
    }
}
