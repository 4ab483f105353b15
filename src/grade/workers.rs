//! One process for each submission, so that none can take another's points with it.
//!
//! A worker reads the exam and the text as two lines of JSON, and prints a line for each mark.
//! It opens no file, so nothing on the machine can change a grade.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::class::Submission;
use super::exam::Exam;
use super::limits;
use super::marking::{self, Event, Mark, Verdict};
use super::results::Row;
use crate::base::{Outcome, Problem};

/// The hidden subcommand that is a worker.
pub const WORKER: &str = "grade-worker";

pub fn work() -> Outcome {
    let mut lines = std::io::stdin().lines().map_while(Result::ok);
    let mut next = || lines.next().unwrap_or_default();
    let job = serde_json::from_str::<Exam>(&next())
        .and_then(|exam| Ok((exam, serde_json::from_str::<String>(&next())?)));
    let (exam, text) = job.map_err(|_| Problem::input("this command is only for `popwing grade` to run"))?;
    marking::mark(&exam, &text, &mut |event| {
        if writeln!(std::io::stdout(), "{}", serde_json::json!(event)).is_err() {
            std::process::exit(1);
        }
    });
    Ok(())
}

/// A row for every submission, in order.
pub fn mark_all(exam: &Exam, submissions: Vec<Submission>) -> Vec<Row> {
    let sent = serde_json::to_string(exam).unwrap_or_default();
    let bar = ProgressBar::new(submissions.len() as u64);
    if let Ok(style) = ProgressStyle::with_template("Grading {wide_bar} {pos}/{len}") {
        bar.set_style(style);
    }
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let rows =
            turns.map_while(|index| Some((index, mark_one(exam, &sent, submissions.get(index)?, false))));
        rows.inspect(|(_, row)| bar.inc(u64::from(!row.was_stopped()))).collect::<Vec<_>>()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(submissions.len());
    let mut rows: Vec<(usize, Row)> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(take_turns)).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("marking does not panic")).collect()
    });
    rows.sort_by_key(|(index, _)| *index);
    // A busy machine may have been the cause, so these get it to themselves.
    for (index, row) in rows.iter_mut().filter(|(_, row)| row.was_stopped()) {
        *row = mark_one(exam, &sent, &submissions[*index], true);
        bar.inc(1);
    }
    bar.finish_and_clear();
    rows.into_iter().map(|(_, row)| row).collect()
}

fn mark_one(exam: &Exam, sent: &str, submission: &Submission, is_last_try: bool) -> Row {
    let mut row = Row::new(submission.clone(), exam.checks.len());
    let Ok(text) = &submission.text else { return row };
    let mut command = Command::new(std::env::current_exe().unwrap_or_default());
    let input = [sent, &serde_json::json!(text).to_string()];
    let patience = Duration::from_secs(limits::SUBMISSION_SECONDS);
    let ending = converse(command.arg(WORKER), input, patience, |event| {
        let (Event::Marked(_, mark) | Event::Rejected(mark)) = &event;
        let go_on = is_last_try || mark.verdict != Verdict::Unfinished;
        row.take(event);
        go_on
    });
    for mark in
        row.marks.iter_mut().filter(|mark| mark.verdict == Verdict::Unfinished && mark.output.is_empty())
    {
        *mark = Mark::new(Verdict::Unfinished, ending.as_str());
    }
    row
}

/// Runs a worker until it ends, its time is up or `hear` has had enough, and says why any marks
/// are missing.
fn converse(
    command: &mut Command,
    input: [&str; 2],
    patience: Duration,
    mut hear: impl FnMut(Event) -> bool,
) -> String {
    let mut child = match command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn() {
        Ok(child) => child,
        Err(error) => return format!("The grader could not be started: {}.", error.kind()),
    };
    let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
    let (sender, lines) = mpsc::channel();
    let deadline = Instant::now() + patience;
    std::thread::scope(|scope| {
        scope.spawn(move || {
            stdin.map(|mut stdin| input.iter().try_for_each(|line| writeln!(stdin, "{line}")))
        });
        scope.spawn(move || {
            let mut printed =
                stdout.into_iter().flat_map(|stdout| BufReader::new(stdout).lines().map_while(Result::ok));
            printed.try_for_each(|line| sender.send(line))
        });
        let ending = loop {
            match lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) if serde_json::from_str(&line).is_ok_and(&mut hear) => {}
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    break format!(
                        "Grading was stopped at the time limit of {} seconds.",
                        patience.as_secs()
                    );
                }
                _ => break "The grader crashed before it got this far.".to_string(),
            }
        };
        let _ = child.kill();
        let _ = child.wait();
        ending
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn hear_from(script: &str, patience: Duration) -> (usize, String) {
        let event = serde_json::json!(Event::Marked(0, Mark::new(Verdict::Passed, ""))).to_string();
        let mut heard = 0;
        let ending = converse(Command::new("sh").args(["-c", script]), [&event, ""], patience, |_| {
            heard += 1;
            true
        });
        (heard, ending)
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
