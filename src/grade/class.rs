//! Turns the paths given to `grade` into one submission for each student.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::exam::Subject;
use super::files::{self, Entry};
use super::naming::{self, Label, Student};
use crate::base::text::{choices, counted, printable};
use crate::base::{Outcome, Problem};
use crate::content::{is_zip, kind_of};

#[derive(Debug, Clone)]
pub struct Submission {
    pub student: Student,
    /// The file that is graded, as the student named it.
    pub file: String,
    /// Its text, or why there is none to grade.
    pub text: Outcome<String>,
    /// For the instructor.
    pub note: String,
}

/// Everything under the paths is one student's, whatever is wrong with them.
pub fn one_student(paths: &[PathBuf], subject: &Subject, ours: &[&Path]) -> Submission {
    let student = Student::named("submission");
    if let [path] = paths
        && path.is_file()
        && !is_container(path)
    {
        return named_file(student, path);
    }
    let read = |path: &PathBuf| match is_container(path) {
        true => files::list(path, ours).unwrap_or_else(|problem| vec![broken(problem)]),
        false => vec![Entry {
            path: vec![files::file_name(path)],
            text: Some(named_file(student.clone(), path).text),
        }],
    };
    let entries: Vec<Entry> = paths.iter().flat_map(read).collect();
    choose(student, &entries, subject)
}

pub fn gather(paths: &[PathBuf], subject: &Subject, ours: &[&Path]) -> Outcome<Vec<Submission>> {
    let (mut found, mut labelled) = (Vec::new(), Vec::new());
    for path in paths {
        let path = crate::disk::locate(path).ok_or_else(|| crate::disk::not_found(path))?;
        let name = files::file_name(&path);
        let student = Student::named(&name_for(&path, subject));
        let mut entries = match is_container(&path) {
            true => match files::list(&path, ours) {
                Err(problem) if paths.len() > 1 => vec![broken(problem)],
                entries => entries?,
            },
            false => vec![Entry { path: Vec::new(), text: Some(named_file(student.clone(), &path).text) }],
        };
        if label_of(&name, subject).is_some() {
            entries.extend(entries.is_empty().then(|| Entry { path: vec![String::new()], text: None }));
            entries.iter_mut().for_each(|entry| entry.path.insert(0, name.clone()));
            labelled.extend(entries);
        } else if is_container(&path) {
            found.extend(sort_out(student, entries, subject, paths.len() == 1));
        } else {
            found.push(named_file(student, &path));
        }
    }
    found.extend(by_student(labelled, subject));
    // Two rows must never look like one student.
    let mut seen = BTreeMap::new();
    for Submission { student, .. } in &mut found {
        student.name = printable(&student.name);
        let times = seen
            .entry((student.name.clone(), student.id.clone()))
            .and_modify(|times| *times += 1)
            .or_insert(1);
        if *times > 1 {
            student.name = format!("{} ({times})", student.name);
        }
    }
    Ok(found)
}

fn is_container(path: &Path) -> bool {
    path.is_dir() || is_zip(&files::file_name(path))
}

fn broken(problem: Problem) -> Entry {
    Entry { path: vec![String::new()], text: Some(Err(problem)) }
}

fn named_file(student: Student, path: &Path) -> Submission {
    let file = files::file_name(path);
    Submission { student, text: files::read_script(&file, files::open(path)), file, note: String::new() }
}

fn stem(name: &str) -> &str {
    let ending =
        [".rhai.txt", ".rhai", ".zip"].into_iter().find(|ending| name.to_ascii_lowercase().ends_with(ending));
    &name[..name.len() - ending.map_or(0, str::len)]
}

/// A file with the assignment's own name says nothing about its student, but its folder may.
fn name_for(path: &Path, subject: &Subject) -> String {
    let name = files::file_name(path);
    match path.parent().filter(|folder| folder.file_name().is_some()) {
        Some(folder) if stem(&name).to_lowercase() == subject.kind => files::file_name(folder),
        _ => stem(&name).to_string(),
    }
}

fn label_of(name: &str, subject: &Subject) -> Option<Label> {
    // `kind_2025_01_me.rhai` only looks like one of Canvas's.
    let is_a_name = |label: &Label| label.student.name.split('_').all(|word| word != subject.kind);
    naming::moodle(name).or_else(|| naming::canvas(name).filter(is_a_name))
}

fn is_script(entry: &Entry) -> bool {
    kind_of(entry.name()).is_some()
}

fn is_named_for(entry: &Entry, subject: &Subject) -> bool {
    is_script(entry) && entry.name().to_lowercase().contains(&subject.kind)
}

fn has_hook(entry: &Entry, subject: &Subject) -> bool {
    entry.text.iter().flatten().any(|text| subject.is_answered_by(text))
}

/// Decides whether a folder or a zip holds a class or one student's work.
fn sort_out(owner: Student, all: Vec<Entry>, subject: &Subject, is_alone: bool) -> Vec<Submission> {
    let is_labelled = |entry: &Entry| label_of(&entry.path[0], subject).is_some();
    let is_answer = |entry: &&Entry| is_named_for(entry, subject) || has_hook(entry, subject);
    // Look through folders that only wrap the rest.
    let mut entries = all;
    entries.retain(|entry| entry.path.len() > 1 || !is_paperwork(entry.name()));
    while let Some(first) = entries.first().filter(|first| !is_labelled(first))
        && entries.iter().all(|entry| entry.path.len() > 1 && entry.path[0] == first.path[0])
    {
        entries.iter_mut().for_each(|entry| drop(entry.path.remove(0)));
        entries.retain(|entry| entry.path != [""] || entry.text.is_some());
    }
    let (loose, nested): (Vec<&Entry>, Vec<&Entry>) = entries.iter().partition(|entry| entry.path.len() == 1);
    let tops = |entries: &mut dyn Iterator<Item = &Entry>| {
        entries.map(|entry| &entry.path[0]).collect::<BTreeSet<_>>().len()
    };
    let is_class = match (is_alone, loose.iter().any(|entry| is_script(entry))) {
        _ if entries.iter().any(is_labelled) => true,
        (true, true) => {
            let has_own_name =
                loose.iter().any(|entry| kind_of(entry.name()).as_ref() == Some(&subject.kind));
            tops(&mut entries.iter().filter(|entry| is_answer(entry) || (!has_own_name && is_script(entry))))
                > 1
        }
        (true, false) => tops(&mut nested.into_iter()) > 1,
        (false, _) => tops(&mut nested.into_iter().filter(is_answer)) > 1,
    };
    if is_class { by_student(entries, subject) } else { vec![choose(owner, &entries, subject)] }
}

/// A file that lies beside a class's submissions, and is not one.
fn is_paperwork(name: &str) -> bool {
    [".csv", ".md", ".toml", ".json", ".yml", ".xlsx"]
        .iter()
        .any(|ending| name.to_lowercase().ends_with(ending))
        && naming::moodle(name).or_else(|| naming::canvas(name)).is_none()
}

/// Each name at the top is a student's, or is labelled with one.
fn by_student(entries: Vec<Entry>, subject: &Subject) -> Vec<Submission> {
    let mut owners: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for top in entries.iter().map(|entry| &entry.path[0]) {
        if let Some(id) = label_of(top, subject).and_then(|label| label.file_id) {
            owners.entry(id).or_default().insert(top.clone());
        }
    }
    let mut groups: BTreeMap<(Student, String), Vec<Entry>> = BTreeMap::new();
    for mut entry in entries {
        let top = entry.path[0].clone();
        let is_true = |label: &Label| label.file_id.as_ref().is_none_or(|id| owners[id].len() == 1);
        let key = match label_of(&top, subject).filter(is_true) {
            Some(label) => {
                entry.path[0] = label.file;
                (label.student, String::new())
            }
            None if entry.path.len() == 1 && is_paperwork(&top) => continue,
            None => (Student::named(stem(&top)), top),
        };
        groups.entry(key).or_default().push(entry);
    }
    groups.into_iter().map(|((student, _), entries)| choose(student, &entries, subject)).collect()
}

/// Finds the file that one student means.
fn choose(student: Student, entries: &[Entry], subject: &Subject) -> Submission {
    let has_own_name = |entry: &Entry| kind_of(entry.name()).as_ref() == Some(&subject.kind);
    let nearest = entries.iter().filter(|entry| has_own_name(entry)).map(|entry| entry.path.len()).min();
    let clues: [&dyn Fn(&Entry) -> bool; 6] = [
        &|entry| has_own_name(entry) && Some(entry.path.len()) == nearest,
        &|entry| is_named_for(entry, subject) && has_hook(entry, subject),
        &|entry| is_named_for(entry, subject),
        &|entry| is_script(entry) && has_hook(entry, subject),
        &|entry| has_hook(entry, subject),
        &is_script,
    ];
    let matching =
        |clue: &&dyn Fn(&Entry) -> bool| entries.iter().filter(|entry| clue(entry)).collect::<Vec<_>>();
    let best = clues.iter().map(matching).find(|found| !found.is_empty()).unwrap_or_default();
    let shown = |entry: &Entry| {
        printable(&entry.path.iter().filter(|name| !name.is_empty()).cloned().collect::<Vec<_>>().join("/"))
    };
    let wanted = format!("{}.rhai", subject.kind);
    let without_file = |problem| Submission {
        student: student.clone(),
        file: String::new(),
        text: Err(problem),
        note: String::new(),
    };
    let Some((first, text)) = best.first().and_then(|first| Some((first, first.text.clone()?))) else {
        let fault = entries.iter().find_map(|entry| entry.text.clone()?.err());
        let none = || {
            let problem =
                Problem::input("no script was handed in").fix(format!("it should be called `{wanted}`"));
            entries
                .iter()
                .take(3)
                .fold(problem, |problem, entry| problem.note(format!("`{}` is not one.", shown(entry))))
        };
        return without_file(fault.unwrap_or_else(none));
    };
    if best.iter().any(|other| other.text != first.text) {
        let names: Vec<String> = best.iter().map(|entry| shown(entry)).collect();
        let problem = Problem::input(format!("cannot tell which file is meant: {}", choices(&names)));
        return without_file(problem.fix(format!("hand in one, called `{wanted}`")));
    }
    let is_rival = |entry: &&Entry| {
        entry.text != first.text && (is_named_for(entry, subject) || has_hook(entry, subject))
    };
    let note = match entries.iter().filter(is_rival).count() {
        0 => String::new(),
        rivals => format!("graded `{}` and passed over {}", shown(first), counted(rivals, "other script")),
    };
    Submission { file: shown(first), student, text, note }
}
