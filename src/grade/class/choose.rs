//! Finds the files that one student means, and says where that is in doubt.

use std::collections::{BTreeMap, BTreeSet};

use super::files::Entry;
use super::{Student, Submission};
use crate::base::text::{choices, counted, printable, words};
use crate::base::{Outcome, Problem};
use crate::content::kind_of;
use crate::grade::assignment::{Texts, WRONG};
use crate::grade::exam::Exam;
use crate::grade::exercise::Exercise;
use crate::grade::reference::parts;

pub fn is_script(entry: &Entry) -> bool {
    kind_of(entry.name()).is_some()
}

/// A name without the `-2` or ` (2)` that a service or a browser gives a second copy.
fn without_copy_number(name: &str) -> String {
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    let unclosed = stem.strip_suffix(')').unwrap_or(stem);
    let rest = unclosed.trim_end_matches(|c: char| c.is_ascii_digit());
    let bare = rest.strip_suffix(['-', '(']).filter(|_| rest.len() < unclosed.len());
    format!("{}{ending}", bare.map_or(stem, str::trim_end)).to_lowercase()
}

fn has_exact_name(entry: &Entry, exercise: &Exercise) -> bool {
    kind_of(entry.name()).as_deref() == Some(exercise.stem())
}

/// The reference's script whose name it has.
pub fn kind_in<'a>(entry: &Entry, exam: &'a Exam) -> Option<&'a Exercise> {
    let copied = kind_of(&without_copy_number(entry.name()));
    let exact = exam.exercises.iter().find(|own| has_exact_name(entry, own));
    exact.or_else(|| exam.exercises.iter().find(|own| copied.as_deref() == Some(own.stem())))
}

fn is_named_for(entry: &Entry, exercise: &Exercise, exam: &Exam) -> bool {
    let name = entry.name().to_lowercase();
    match kind_in(entry, exam) {
        Some(own) => own.kind == exercise.kind,
        None if !is_script(entry) => false,
        // A project has many short names, which other words may hold.
        None if exam.bundle().is_project() => {
            name.split(|c: char| !c.is_alphanumeric()).any(|word| word == exercise.stem())
        }
        None => name.contains(exercise.stem()),
    }
}

fn has_hook(entry: &Entry, exercise: &Exercise) -> bool {
    entry.script().is_some_and(|text| exercise.is_answered_by(text))
}

pub fn is_answer(entry: &Entry, exam: &Exam) -> bool {
    exam.asked().any(|own| is_named_for(entry, own, exam) || has_hook(entry, own))
}

fn shown(entry: &Entry) -> String {
    let names: Vec<&str> = entry.path.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
    printable(&names.join("/"))
}

/// Whether it seems to be written for something else: another script's name, tests or task.
fn is_a_stranger(entry: &Entry, exercise: &Exercise, exam: &Exam, student: &Student) -> bool {
    let (Some(text), Some(ours)) = (entry.script(), exam.assignment.reference.get(&exercise.kind)) else {
        return false;
    };
    let (found, known) = (parts::split(text), words(ours).collect::<BTreeSet<_>>());
    let tests = found.list.iter().filter(|part| part.is_test());
    let quoted: Vec<&str> =
        tests.clone().flat_map(|part| &part.quoted).flat_map(|text| words(text)).collect();
    if quoted.contains(&exercise.stem()) {
        return false;
    }
    // What a test plays or sets up first is the script that it is about.
    let opens = |test: &parts::Part| {
        let after = ["play(\"", "given(\""].iter().find_map(|call| Some(test.text.split_once(call)?.1));
        after.and_then(|rest| words(rest).next()).is_some_and(|word| !known.contains(word) && word != "wait")
    };
    let name = kind_of(&without_copy_number(entry.name())).unwrap_or_default();
    let has_other_name = !is_named_for(entry, exercise, exam) && name != student.name.to_lowercase();
    let has_other_task = !found.help.is_empty() && found.help.iter().all(|line| !ours.contains(line));
    tests.into_iter().any(opens)
        || (has_other_name && exam.bundle().scripts.iter().any(|kept| kept.kind == name))
        || (has_other_task
            && !has_hook(entry, exercise)
            && found.list.iter().any(|part| !part.head.is_empty()))
}

/// The file for one exercise. It is `None` if nothing that was handed in could be it.
fn choose_one<'a>(
    entries: &'a [Entry],
    exercise: &Exercise,
    exam: &Exam,
    row: &mut Submission,
) -> Outcome<Option<&'a Entry>> {
    let (is_project, wanted) = (exam.bundle().is_project(), format!("{}.rhai", exercise.stem()));
    let is_named = |entry: &Entry| is_named_for(entry, exercise, exam);
    let is_likely = |entry: &Entry| is_named(entry) || has_hook(entry, exercise);
    let is_unstarted = |entry: &Entry| entry.script().is_some_and(|text| exercise.is_unstarted(text));
    let came_with_it = |entry: &Entry| {
        exam.bundle()
            .scripts
            .iter()
            .any(|kept| kept.given && kind_of(entry.name()).as_ref() == Some(&kept.kind))
    };
    let mut open: Vec<&Entry> = entries.iter().filter(|entry| entry.text.is_some()).collect();
    open.retain(|entry| match is_project {
        true => is_named(entry),
        false => entry.is_named || ((is_likely(entry) || is_script(entry)) && !came_with_it(entry)),
    });
    if open.iter().any(|entry| has_hook(entry, exercise) && !is_unstarted(entry)) {
        open.retain(|entry| !is_unstarted(entry));
    }
    let latest = open.iter().map(|entry| (is_likely(entry), entry.attempt)).max().unwrap_or_default().1;
    open.retain(|entry| entry.attempt == latest);
    let mut uploads: BTreeMap<String, Option<u64>> = BTreeMap::new();
    for entry in &open {
        let last = uploads.entry(without_copy_number(&entry.path[0])).or_default();
        *last = entry.upload.max(*last);
    }
    open.retain(|entry| entry.upload == uploads[&without_copy_number(&entry.path[0])]);

    let nearest =
        open.iter().filter(|entry| has_exact_name(entry, exercise)).map(|entry| entry.path.len()).min();
    let clues: [&dyn Fn(&Entry) -> bool; 7] = [
        &|entry| has_exact_name(entry, exercise) && Some(entry.path.len()) == nearest,
        &|entry| is_named(entry) && has_hook(entry, exercise),
        &is_named,
        &|entry| is_script(entry) && has_hook(entry, exercise),
        &|entry| has_hook(entry, exercise),
        &is_script,
        &|entry| entry.is_named,
    ];
    let matching =
        |clue: &&dyn Fn(&Entry) -> bool| open.iter().copied().filter(|entry| clue(entry)).collect::<Vec<_>>();
    let Some(best) = clues.iter().map(matching).find(|found| !found.is_empty()) else { return Ok(None) };
    let first = best[0];
    if best.iter().any(|other| other.text != first.text) {
        let names: Vec<String> = best.iter().map(|entry| shown(entry)).collect();
        let problem = Problem::input(format!("cannot tell which file is meant: {}", choices(&names)));
        return Err(problem.fix(format!("hand in one, called `{wanted}`")));
    }
    first.text.clone().transpose()?;

    let (name, is_strange) =
        (shown(first), |entry: &Entry| is_a_stranger(entry, exercise, exam, &row.student));
    // An instructor's own folder has the faulty scripts in it.
    let is_rival = |entry: &Entry| {
        is_likely(entry) && entry.path.iter().rev().nth(1).is_none_or(|folder| folder != WRONG)
    };
    let rival = open.iter().find(|entry| entry.text != first.text && is_rival(entry) && !is_strange(entry));
    let suspicion = is_strange(first).then(|| format!("`{name}` seems to be for another assignment"));
    row.doubts
        .extend(rival.map(|rival| format!("graded `{name}`, but `{}` may be the one meant", shown(rival))));
    row.suspicion = row.suspicion.take().or(suspicion);
    let later: Vec<&Entry> = entries.iter().filter(|entry| entry.attempt > latest).collect();
    if !later.is_empty() && !later.iter().any(|entry| is_unstarted(entry)) {
        row.doubts.push(format!("the latest try has no `{wanted}`, so an earlier one was graded"));
    }
    Ok(Some(first))
}

pub fn choose(student: Student, entries: Vec<Entry>, exam: &Exam) -> Submission {
    let (graded, passed_over, notes, doubts, suspicion) = Default::default();
    let mut row =
        Submission { student, graded, passed_over, texts: Ok(Texts::new()), notes, doubts, suspicion };
    let (mut chosen, mut missing, mut fault) = (Vec::new(), Vec::new(), None);
    for exercise in exam.asked() {
        match choose_one(&entries, exercise, exam, &mut row) {
            Ok(Some(entry)) => chosen.push((exercise, entry)),
            Ok(None) => missing.extend((!exercise.signatures.is_empty()).then(|| exercise.file_name())),
            Err(problem) => fault = fault.or(Some(problem)),
        }
    }
    if chosen.is_empty() {
        let unread = || entries.iter().find_map(|entry| entry.text.clone()?.err());
        let none = || {
            let called = choices(&exam.asked().map(Exercise::file_name).collect::<Vec<_>>());
            let problem =
                Problem::input("no script was handed in").fix(format!("it should be called {called}"));
            let files = entries.iter().filter(|entry| !entry.name().is_empty()).take(3);
            files.fold(problem, |problem, entry| problem.note(format!("`{}` is not one.", shown(entry))))
        };
        return Submission { texts: Err(fault.or_else(unread).unwrap_or_else(none)), ..row };
    }
    row.doubts.extend(fault.map(|problem| problem.message.clone()));
    row.notes.extend((!missing.is_empty()).then(|| format!("did not hand in {}", missing.join(", "))));
    let is_as_handed_out = |(exercise, entry): &(&Exercise, &Entry)| {
        let code = |text: &str| words(text).map(str::to_string).collect::<Vec<_>>();
        entry.script().map(code) == exercise.starter.as_deref().map(code)
    };
    if chosen.iter().all(is_as_handed_out)
        && chosen.iter().any(|(exercise, _)| !exercise.signatures.is_empty())
    {
        row.doubts.push("only the untouched starter was handed in".to_string());
    }
    let mut texts: Texts = chosen
        .iter()
        .map(|(exercise, entry)| (exercise.kind.clone(), entry.script().unwrap_or("").to_string()))
        .collect();
    let mut used: Vec<&Entry> = chosen.iter().map(|found| found.1).collect();
    // A project's scripts may import others of the student's own.
    let anchor =
        used.iter().copied().min_by_key(|entry| entry.path.len()).filter(|_| exam.bundle().is_project());
    for entry in entries.iter().rev() {
        let Some(anchor) = anchor.filter(|anchor| anchor.attempt == entry.attempt) else { continue };
        let inside = entry.path.strip_prefix(&anchor.path[..anchor.path.len() - 1]);
        let is_spare =
            !exam.exercises.iter().any(|own| own.starter.is_some() && is_named_for(entry, own, exam));
        if let (Some([folders @ .., name]), Some(text), true) = (inside, entry.script(), is_spare) {
            let name = if entry.upload.is_some() { without_copy_number(name) } else { name.clone() };
            let path = kind_of(&name).map(|kind| [folders, &[kind]].concat().join("/").to_lowercase());
            if let Some(path) = path.filter(|path| !texts.contains_key(path)) {
                texts.insert(path, text.to_string());
                used.push(entry);
            }
        }
    }
    let is_ours = |entry: &Entry| kind_in(entry, exam).is_some_and(|own| own.is_fixed);
    let is_used = |entry: &Entry| used.iter().any(|own| std::ptr::eq(*own, entry));
    let last = used.iter().map(|entry| entry.attempt).max().unwrap_or(0);
    let with_try = |entry: &Entry| match entry.attempt.cmp(&last) {
        std::cmp::Ordering::Less => format!("{} (an earlier try)", shown(entry)),
        std::cmp::Ordering::Equal => shown(entry),
        std::cmp::Ordering::Greater => format!("{} (a later try)", shown(entry)),
    };
    row.graded = used.iter().map(|entry| with_try(entry)).collect();
    let others = entries
        .iter()
        .filter(|entry| (is_script(entry) || is_answer(entry, exam)) && !is_used(entry) && !is_ours(entry));
    row.passed_over = others.clone().map(with_try).collect();
    let answers = others.filter(|entry| is_answer(entry, exam)).count();
    if answers > 0 && row.doubts.is_empty() {
        let graded =
            if let [name] = &row.graded[..] { format!("graded `{name}` and ") } else { String::new() };
        row.notes.push(format!("{graded}passed over {}", counted(answers, "other script")));
    }
    Submission { texts: Ok(texts), ..row }
}
