//! Turns the paths given to `grade` into one submission for each student.

mod choose;
pub mod files;
pub mod naming;
mod roster;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

pub use naming::Service;

use self::choose::{choose, is_answer, is_script, kind_in};
use self::files::{Entry, is_container};
use self::naming::Label;
use self::roster::ROSTER;
use super::assignment::Texts;
use super::exam::Exam;
use crate::base::text::printable;
use crate::base::{Outcome, Problem};
use crate::disk;

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Student {
    /// The folder or zip in which it was found with others, when several were given.
    pub within: String,
    pub name: String,
    /// What the service has for the student, where the download tells.
    pub id: String,
    pub email: String,
    pub service: Option<Service>,
    pub late: bool,
}

#[derive(Debug, Clone)]
pub struct Submission {
    pub student: Student,
    /// The files that are graded, and the scripts that are not, as the student named them.
    pub graded: Vec<String>,
    pub passed_over: Vec<String>,
    /// Their texts, or why there is nothing to grade.
    pub texts: Outcome<Texts>,
    /// For the instructor.
    pub notes: Vec<String>,
    /// Why it needs review.
    pub doubts: Vec<String>,
    /// A doubt that full marks would settle.
    pub suspicion: Option<String>,
}

impl Student {
    fn named(name: &str) -> Self {
        Self { name: name.to_string(), ..Self::default() }
    }

    pub fn full_name(&self) -> String {
        if self.within.is_empty() { self.name.clone() } else { format!("{}/{}", self.within, self.name) }
    }
}

impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let id = if self.id == self.name { "" } else { &self.id };
        f.write_str(format!("{} {id}", self.full_name()).trim())
    }
}

/// Everything under the paths is one student's, whatever is wrong with them.
pub fn one_student(paths: &[PathBuf], exam: &Exam, ours: &[&Path]) -> Submission {
    let read = |path: &PathBuf| match is_container(path) {
        true => files::list(path, ours).unwrap_or_else(|problem| vec![broken(problem)]),
        false => vec![files::named(path)],
    };
    choose(Student::named("submission"), paths.iter().flat_map(read).collect(), exam)
}

pub fn gather(paths: &[PathBuf], exam: &Exam, ours: &[&Path]) -> Outcome<Vec<Submission>> {
    let located = paths.iter().map(|path| disk::locate(path).ok_or_else(|| disk::not_found(path)));
    let paths: Vec<PathBuf> = located.collect::<Outcome<_>>()?;
    let names: Vec<String> = paths.iter().map(|path| files::file_name(path)).collect();
    let labels = labels_of(names.iter(), exam);
    let (mut found, mut labelled) = (Vec::new(), Vec::new());
    // A project's files, named one by one, by their folder.
    let mut parts: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    let mut are_all_downloads = true;
    for (path, name) in paths.iter().zip(&names) {
        let (student, is_packed) = (Student::named(&name_for(path, exam)), is_container(path));
        let mut entries = match is_packed.then(|| files::list(path, ours)) {
            Some(Err(problem)) if paths.len() > 1 => vec![broken(problem)],
            Some(entries) => entries?,
            None => vec![files::named(path)],
        };
        let before = found.len();
        if labels.contains_key(name) {
            entries.extend(entries.is_empty().then(|| Entry::new(vec![String::new()], None)));
            entries.iter_mut().filter(|_| is_packed).for_each(|entry| entry.path.insert(0, name.clone()));
            entries.iter_mut().for_each(|entry| entry.is_named = false);
            labelled.extend(entries);
        } else if paths.len() > 1 && is_paperwork(name) && !entries.iter().any(|entry| is_answer(entry, exam))
        {
            continue;
        } else if is_packed {
            found.extend(sort_out(student, entries, exam, paths.len() == 1));
        } else if exam.bundle().is_project() {
            let folder =
                path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            parts.entry(files::file_name(folder)).or_default().extend(entries);
        } else {
            found.push(choose(student, entries, exam));
        }
        let rows = &found[before..];
        are_all_downloads &= rows.iter().any(|row| row.student.service.is_some());
    }
    // Among students' own folders, a name that looks like a service's was chosen by a student.
    for Submission { student, .. } in found.iter_mut().filter(|_| !are_all_downloads) {
        (student.service, student.id) = (None, String::new());
    }
    found.extend(parts.into_iter().map(|(folder, entries)| choose(Student::named(&folder), entries, exam)));
    found.extend(by_student(labelled, exam));
    // Two rows must never look like one student.
    let mut seen = BTreeMap::new();
    for Submission { student, .. } in &mut found {
        for text in [&mut student.within, &mut student.name, &mut student.id] {
            *text = printable(text);
        }
        let times = seen
            .entry((student.full_name(), student.id.clone()))
            .and_modify(|times| *times += 1)
            .or_insert(1);
        if *times > 1 {
            student.name = format!("{} ({times})", student.name);
        }
    }
    Ok(found)
}

fn broken(problem: Problem) -> Entry {
    Entry::new(vec![String::new()], Some(Err(problem)))
}

fn stem(name: &str) -> &str {
    let endings = [".rhai.txt", ".rhai", ".zip", ".html", ".htm"];
    let ending = endings.into_iter().find(|ending| name.to_ascii_lowercase().ends_with(ending));
    &name[..name.len() - ending.map_or(0, str::len)]
}

/// A file with the assignment's own name says nothing about its student, but its folder may.
fn name_for(path: &Path, exam: &Exam) -> String {
    let name = files::file_name(path);
    match path.parent().filter(|folder| folder.file_name().is_some()) {
        Some(folder) if stem(&name).to_lowercase() == exam.bundle().kind && !path.is_dir() => {
            files::file_name(folder)
        }
        _ => stem(&name).to_string(),
    }
}

fn labels_of<'a>(names: impl Iterator<Item = &'a String>, exam: &Exam) -> BTreeMap<String, Label> {
    let names: Vec<&str> = names.map(String::as_str).collect::<BTreeSet<_>>().into_iter().collect();
    // `kind_2025_01_me.rhai` only looks like one of Canvas's.
    let is_a_name = |label: &Label| {
        label.service != Service::Canvas || label.name.split('_').all(|word| word != exam.bundle().kind)
    };
    let labels = names.iter().zip(naming::read_all(&names));
    labels.filter_map(|(name, label)| Some((name.to_string(), label.filter(is_a_name)?))).collect()
}

/// Decides whether a folder or a zip holds a class or one student's work.
fn sort_out(owner: Student, mut entries: Vec<Entry>, exam: &Exam, is_alone: bool) -> Vec<Submission> {
    let tops = |entries: &[Entry]| labels_of(entries.iter().map(|entry| &entry.path[0]), exam);
    let is_filed =
        |entry: &Entry| entry.path.len() > 1 || !is_paperwork(entry.name()) || entry.name() == ROSTER;
    let labels = tops(&entries);
    entries.retain(|entry| is_filed(entry) || labels.contains_key(entry.name()));
    // Look through folders that only wrap the rest.
    while let Some(first) = entries.first()
        && entries.iter().all(|entry| entry.path.len() > 1 && entry.path[0] == first.path[0])
        && tops(&entries[..1]).is_empty()
    {
        entries.iter_mut().for_each(|entry| drop(entry.path.remove(0)));
        entries.retain(|entry| entry.path != [""] || entry.text.is_some());
    }
    let count = |wanted: &dyn Fn(&Entry) -> bool| {
        entries
            .iter()
            .filter(|entry| wanted(entry))
            .map(|entry| &entry.path[0])
            .collect::<BTreeSet<_>>()
            .len()
    };
    let is_loose = |entry: &Entry| entry.path.len() == 1 && is_script(entry);
    let has_own_name = count(&|entry| is_loose(entry) && kind_in(entry, exam).is_some()) > 0;
    let is_class = match (is_alone, count(&is_loose) > 0) {
        _ if !tops(&entries).is_empty() || count(&|entry| entry.path == [ROSTER]) > 0 => true,
        _ if exam.bundle().is_project() && has_own_name => false,
        (true, true) => count(&|entry| is_answer(entry, exam) || (!has_own_name && is_script(entry))) > 1,
        (true, false) => count(&|entry| entry.path.len() > 1) > 1,
        (false, _) => count(&|entry| entry.path.len() > 1 && is_answer(entry, exam)) > 1,
    };
    if !is_class {
        return vec![choose(owner, entries, exam)];
    }
    let mut rows = by_student(entries, exam);
    // What is inside one of several paths can never pass as another student.
    rows.iter_mut().filter(|_| !is_alone).for_each(|row| row.student.within = owner.name.clone());
    rows
}

/// A file that lies beside a class's submissions, and is not one.
fn is_paperwork(name: &str) -> bool {
    let name = name.to_lowercase();
    name == "index.html"
        || [".csv", ".md", ".toml", ".json", ".yml", ".xlsx"].iter().any(|ending| name.ends_with(ending))
}

/// Blackboard's receipt starts with `Name: Full Name (username)`.
fn name_in_receipt(text: &str, user: &str) -> Option<String> {
    let (_, name) = text.lines().next()?.split_once(':')?;
    Some(name.trim().strip_suffix(&format!("({user})"))?.trim().to_string()).filter(|name| !name.is_empty())
}

/// Each name at the top is a student's, or is labelled with one.
fn by_student(entries: Vec<Entry>, exam: &Exam) -> Vec<Submission> {
    let labels = labels_of(entries.iter().map(|entry| &entry.path[0]), exam);
    let roster = entries.iter().find(|entry| entry.path == [ROSTER]).and_then(Entry::script);
    let roster = roster.map(roster::read).unwrap_or_default();
    let mut groups: BTreeMap<(String, String, String), (Student, Vec<Entry>)> = BTreeMap::new();
    for mut entry in entries {
        let top = entry.path[0].clone();
        let Some(label) = labels.get(&top) else {
            if entry.path.len() > 1 || !is_paperwork(&top) {
                let student = Student::named(stem(&top));
                let key = (student.name.clone(), String::new(), top);
                groups.entry(key).or_insert((student, Vec::new())).1.push(entry);
            }
            continue;
        };
        let fresh =
            Student { id: label.id.clone(), service: Some(label.service), ..Student::named(&label.name) };
        let key = (label.name.clone(), label.id.clone(), String::new());
        let (student, files) = groups.entry(key).or_insert((fresh, Vec::new()));
        student.late |= label.late;
        if label.service == Service::Blackboard && label.file.is_empty() {
            let name = entry.text.take().and_then(|text| name_in_receipt(&text.ok()?, &label.id));
            student.name = name.unwrap_or_else(|| student.name.clone());
        }
        (entry.path[0], entry.attempt, entry.upload) = (label.file.clone(), label.attempt, label.upload);
        files.push(entry);
    }
    let mut found = Vec::new();
    for ((.., top), (student, entries)) in groups {
        let submission = choose(student, entries, exam);
        let people = roster.get(&top).into_iter().flatten().filter(|person| !person.name.is_empty());
        let before = found.len();
        found.extend(people.cloned().map(|roster::Submitter { name, id, email }| Submission {
            student: Student { name, id, email, service: Some(Service::Gradescope), ..Student::default() },
            ..submission.clone()
        }));
        found.extend((found.len() == before).then_some(submission));
    }
    found
}
