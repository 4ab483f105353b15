//! Marks submissions in other processes, so that none can take another's points with it.
//!
//! A worker reads the exam as a line of JSON, and then a line for each submission. It prints a line for
//! each mark. It opens no file, so nothing on the machine can change a grade.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Event, Mark, Marker, Verdict};
use crate::base::limits::MB;
use crate::base::{Ordered, Outcome, Problem, gauges};
use crate::grade::assignment::Texts;
use crate::grade::class::Submission;
use crate::grade::exam::Exam;
use crate::grade::limits;
use crate::grade::output::results::Row;

/// The hidden subcommand that is a worker.
pub const WORKER: &str = "grade-worker";
/// The lines with which a worker ends a submission: it takes another, or it is to be replaced.
const READY: &str = "ready";
const WORN: &str = "worn";
/// What one submission may leave behind in a worker, and all of them. Memory that a script never
/// frees would count against the next one's limits.
const LEFT_BY_ONE: usize = 16 * MB;
const LEFT_BY_ALL: usize = 96 * MB;

pub fn work() -> Outcome {
    let (sender, lines) = mpsc::channel();
    // The input ends when `grade` does, however that ends.
    std::thread::spawn(move || {
        let _ = std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        std::process::exit(0);
    });
    let misused = |_| Problem::input("this command is only for `popwing grade` to run");
    let exam: Exam = serde_json::from_str(&lines.recv().unwrap_or_default()).map_err(misused)?;
    let say = |line: &str| writeln!(std::io::stdout(), "{line}").unwrap_or_else(|_| std::process::exit(1));
    let (mut marker, first) = (Marker::new(&exam), gauges::held());
    for line in lines {
        let (texts, before): (Texts, _) = (serde_json::from_str(&line).map_err(misused)?, gauges::held());
        marker.mark(&texts, &mut |event| say(&serde_json::to_string(&event).unwrap_or_default()));
        let is_past = |start: usize, most: usize| gauges::held().wrapping_sub(start) as isize > most as isize;
        say(if is_past(before, LEFT_BY_ONE) || is_past(first, LEFT_BY_ALL) { WORN } else { READY });
    }
    Ok(())
}

/// A row for every submission, in order.
pub fn mark_all(exam: &Exam, submissions: Vec<Submission>) -> Vec<Row> {
    let sent: Arc<str> = serde_json::to_string(exam).unwrap_or_default().into();
    let bar = ProgressBar::new(submissions.len() as u64);
    if let Ok(style) = ProgressStyle::with_template("Grading {wide_bar} {pos}/{len}") {
        bar.set_style(style);
    }
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let (mut worker, turns) = (None, std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)));
        let rows = turns.map_while(|index| {
            Some((index, mark_one(exam, &sent, &mut worker, submissions.get(index)?, false)))
        });
        rows.inspect(|(_, row)| bar.inc(u64::from(!row.was_stopped()))).collect::<Vec<_>>()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(submissions.len());
    let mut rows: Vec<(usize, Row)> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(take_turns)).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("marking does not panic")).collect()
    });
    rows.order_by_key(|(index, _)| *index);
    // A busy machine may have been the cause, so these get it, and a new worker, to themselves.
    for (index, row) in rows.iter_mut().filter(|(_, row)| row.was_stopped()) {
        *row = mark_one(exam, &sent, &mut None, &submissions[*index], true);
        bar.inc(1);
    }
    bar.finish_and_clear();
    rows.into_iter().map(|(_, row)| row).collect()
}

fn mark_one(
    exam: &Exam,
    sent: &Arc<str>,
    idle: &mut Option<Worker>,
    submission: &Submission,
    is_last_try: bool,
) -> Row {
    let mut row = Row::new(submission.clone(), exam.checks.len());
    let Ok(texts) = &submission.texts else { return row };
    let start =
        || Worker::start(Command::new(std::env::current_exe().unwrap_or_default()).arg(WORKER), sent.clone());
    let (line, patience) =
        (serde_json::json!(texts).to_string(), Duration::from_secs(limits::SUBMISSION_SECONDS));
    let ending = idle.take().map_or_else(start, Ok).and_then(|worker| {
        worker.converse(line, patience, &mut |event| {
            let is_stop = matches!(&event, Event::Marked(_, mark) | Event::Rejected(_, mark) if mark.verdict == Verdict::Unfinished);
            row.take(exam, event);
            is_last_try || !is_stop
        })
    });
    match ending {
        Ok(worker) => *idle = worker,
        Err(why) => {
            let unheard = row
                .marks
                .iter_mut()
                .filter(|mark| mark.verdict == Verdict::Unfinished && mark.output.is_empty());
            unheard.for_each(|mark| *mark = Mark::new(Verdict::Unfinished, why.as_str()));
        }
    }
    row
}

struct Worker {
    child: Child,
    input: mpsc::Sender<Arc<str>>,
    output: mpsc::Receiver<String>,
}

impl Worker {
    fn start(command: &mut Command, first_line: Arc<str>) -> Result<Self, String> {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child =
            started.map_err(|error| format!("The grader could not be started: {}.", error.kind()))?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        let ((input, to_write), (read, output)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut lines = std::iter::once(first_line).chain(to_write);
            stdin.map(|mut stdin| lines.try_for_each(|line| stdin.write_all(format!("{line}\n").as_bytes())))
        });
        std::thread::spawn(move || {
            stdout.map(|stdout| {
                BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|line| read.send(line))
            })
        });
        Ok(Self { child, input, output })
    }

    /// Listens until the submission is marked, its time is up or `hear` has had enough. It returns the
    /// worker if that can go on, or why marks are missing.
    fn converse(
        self,
        line: String,
        patience: Duration,
        hear: &mut dyn FnMut(Event) -> bool,
    ) -> Result<Option<Self>, String> {
        let (_, deadline) = (self.input.send(line.into()), Instant::now() + patience);
        loop {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) if line == READY || line == WORN => return Ok((line == READY).then_some(self)),
                Ok(line) if serde_json::from_str(&line).is_ok_and(&mut *hear) => {}
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    return Err(format!(
                        "Grading was stopped at the time limit of {} seconds.",
                        patience.as_secs()
                    ));
                }
                _ => return Err("The grader crashed before it got this far.".to_string()),
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn hear_from(script: &str, patience: Duration) -> (usize, String) {
        let event = serde_json::json!(Event::Marked(0, Mark::new(Verdict::Passed, ""))).to_string();
        let (worker, mut heard) = (Worker::start(Command::new("sh").args(["-c", script]), event.into()), 0);
        let ending = worker.unwrap().converse(String::new(), patience, &mut |_| {
            heard += 1;
            true
        });
        (heard, ending.err().unwrap())
    }

    #[test]
    fn marks_from_before_a_crash_are_kept() {
        let (heard, ending) = hear_from("head -n 1; exit 101", Duration::from_secs(60));
        assert!(heard == 1 && ending.contains("crashed"), "{heard} {ending}");
    }

    #[test]
    fn a_worker_that_hangs_is_stopped() {
        assert!(hear_from("exec sleep 600", Duration::from_millis(20)).1.contains("time limit"));
    }
}
