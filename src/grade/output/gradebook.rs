//! Fills scores into a Canvas gradebook export or a Moodle grading worksheet.

use std::collections::BTreeMap;
use std::path::Path;

use super::cells::Table;
use super::results::{Row, max_score, tidy};
use crate::base::text::{choices, counted, folded};
use crate::base::{Outcome, Problem};
use crate::grade::class::{Service, Student};
use crate::grade::exam::Exam;
use crate::report::Reporter;

/// Columns in which another service's id, or a folder's name, may stand.
const LOGINS: [&str; 5] = ["SIS User ID", "SIS Login ID", "ID number", "Email address", "Username"];

pub struct Gradebook<'a> {
    table: Table<'a>,
    service: Service,
    /// The column that is filled.
    column: usize,
    people: Vec<Person>,
    /// What the service takes for full marks, as it writes it.
    most: String,
}

struct Person {
    row: usize,
    name: String,
    id: String,
    group: String,
    logins: Vec<String>,
    /// Why the service's own entry must stay.
    kept: Option<&'static str>,
}

/// A name without its case, spaces and signs, as a download has it.
fn letters(name: &str) -> String {
    folded(name).chars().filter(|c| c.is_alphanumeric()).collect()
}

fn sorted_words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = name.split([' ', ',', '_', '.']).map(letters).collect();
    words.retain(|word| !word.is_empty());
    words.sort();
    words
}

/// The title of a Canvas assignment's column, which is `Title (123)`.
fn title_of(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some(title)
}

impl<'a> Gradebook<'a> {
    /// `wanted` is the column that was named. `hints` are names that the assignment goes by.
    pub fn read(path: &Path, bytes: &'a [u8], wanted: Option<&str>, hints: &[&str]) -> Outcome<Self> {
        let (table, name) = (Table::read(bytes), path.display());
        let header = table.row(0);
        let find = |heading: &str| header.iter().position(|found| found.eq_ignore_ascii_case(heading));
        let number_in = |row: usize| {
            let cell = table.text(row, 0);
            let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
            if word.is_empty() { String::new() } else { cell[word.len()..].to_string() }
        };
        let canvas_id =
            find("ID").filter(|&at| matches!((&*header[0], at), ("Student", 1) | ("LastName", 2)));
        let is_numbered = table.rows.len() > 1 && (1..table.rows.len()).all(|row| !number_in(row).is_empty());
        let service = match canvas_id {
            Some(_) => Service::Canvas,
            None if find("Identifier") == Some(0) || (is_numbered && header.len() > 4) => Service::Moodle,
            None => {
                return Err(Problem::input(format!(
                    "`{name}` is not a Canvas gradebook or a Moodle worksheet"
                ))
                .fix(
                    "give the CSV file from Canvas's Grades > Export, or Moodle's Download grading worksheet",
                ));
            }
        };
        let column = match (wanted, service) {
            (None, Service::Moodle) => find("Grade"),
            _ => choose_column(&header, wanted, hints),
        };
        let column = column.ok_or_else(|| {
            let titles = header.iter().filter(|heading| canvas_id.is_none() || title_of(heading).is_some());
            Problem::input(format!("cannot tell which column of `{name}` is this assignment's"))
                .fix(format!("name it with `--column`: {}", choices(&titles.collect::<Vec<_>>())))
        })?;
        if service == Service::Moodle && find("Scale").is_some() {
            return Err(Problem::input(format!("`{name}` is graded on a scale of words, not in points"))
                .fix("set the assignment's grade type to Point, and download the worksheet again"));
        }

        let cell =
            |row: usize, heading: &str| find(heading).map(|at| table.text(row, at)).unwrap_or_default();
        let person = |row: usize| {
            let (name, id) = match canvas_id {
                Some(at) => {
                    (table.row(row).into_iter().take(at).collect::<Vec<_>>().join(", "), table.text(row, at))
                }
                // With anonymous marking, the worksheet has no names.
                None if find("Status") == Some(1) => (table.text(row, 0), number_in(row)),
                None => (table.text(row, 1), number_in(row)),
            };
            let kept = match () {
                () if table.text(row, column).eq_ignore_ascii_case("EX") => Some("is excused"),
                () if cell(row, "Grade can be changed") == "No" => Some("has a grade that is locked"),
                () => None,
            };
            let logins = LOGINS.iter().map(|heading| folded(&cell(row, heading)));
            let logins = logins.filter(|login| !login.is_empty()).collect();
            (!id.is_empty()).then(|| Person { row, name, id, group: cell(row, "Group"), logins, kept })
        };
        let people = (1..table.rows.len()).filter_map(person).collect();
        let most = match (1..table.rows.len()).find(|&row| table.text(row, 0).contains("Points Possible")) {
            Some(row) => table.text(row, column),
            None if service == Service::Moodle => table.text(1, column + 1),
            None => String::new(),
        };
        Ok(Self { table, service, column, people, most })
    }

    /// The people who get a student's score: one, or a group's members.
    fn people_of(&self, student: &Student) -> Vec<&Person> {
        let all =
            |test: &dyn Fn(&Person) -> bool| self.people.iter().filter(|one| test(one)).collect::<Vec<_>>();
        let (name, words) = (letters(&student.name), sorted_words(&student.name));
        let only = |found: Vec<_>| Some(found).filter(|found| found.len() == 1);
        let found = match student.service {
            Some(Service::Canvas) if self.service == Service::Canvas => {
                // A quiz's download joins the name and the id with nothing between.
                let joined = format!("{name}{}", student.id);
                only(all(&|one| letters(&one.name) + one.id.as_str() == joined))
                    .or_else(|| only(all(&|one| one.id == student.id)))
            }
            Some(Service::Moodle) if self.service == Service::Moodle => {
                // A group's number is no participant's, so the name has to agree too.
                let is_named = |one: &Person| {
                    letters(&one.name) == format!("{name}{}", one.id)
                        || sorted_words(&one.name).iter().all(|word| name.contains(word))
                };
                Some(all(&|one| !one.group.is_empty() && letters(&one.group) == name))
                    .filter(|members| !members.is_empty())
                    .or_else(|| only(all(&|one| one.id == student.id && is_named(one))))
            }
            // Found inside someone's folder, under a name that its owner chose.
            None if !student.within.is_empty() => None,
            service => {
                let is_the_schools = matches!(service, Some(Service::Gradescope | Service::Blackboard));
                let id = if is_the_schools { student.id.as_str() } else { "" };
                let logins = [id, &student.email, &student.name].map(folded);
                let by_login = |login: &String| only(all(&|one| one.logins.contains(login)));
                logins.iter().find_map(by_login).or_else(|| {
                    only(all(&|one| letters(&one.name) == name || sorted_words(&one.name) == words))
                })
            }
        };
        found.unwrap_or_default()
    }

    /// The file with the scores in it, and lines that say what was and was not filled.
    pub fn fill(
        &self,
        exam: &Exam,
        rows: &[Row],
        scale: bool,
        reporter: &mut Reporter,
    ) -> (Vec<u8>, Vec<String>) {
        let (ours, theirs) = (max_score(exam, true), self.most.replace(',', ".").parse::<f64>().ok());
        let factor = match theirs.filter(|theirs| (theirs - ours).abs() > 0.005) {
            Some(theirs) if scale && ours > 0.0 => theirs / ours,
            Some(theirs) => {
                let problem =
                    format!("the assignment is worth {ours}, and its column in the gradebook {theirs}");
                reporter.warning(
                    &Problem::input(problem).fix("add `--scale`, or change the points in one of them"),
                );
                1.0
            }
            None if scale && theirs.is_none() => {
                reporter.warning(&Problem::input("`--scale` has no effect: the gradebook gives no maximum"));
                1.0
            }
            None => 1.0,
        };
        let (mut claims, mut left) = (BTreeMap::<usize, Vec<&Row>>::new(), Vec::new());
        for row in rows {
            let people = self.people_of(row.student());
            left.extend(
                people.is_empty().then(|| format!("{} matches nobody in the gradebook", row.student())),
            );
            people.iter().for_each(|person| claims.entry(person.row).or_default().push(row));
        }
        let mut numbers = Vec::new();
        for person in &self.people {
            let why = match (claims.get(&person.row).map_or(&[][..], Vec::as_slice), person.kept) {
                (_, Some(why)) => why,
                ([], _) => "has no submission",
                ([row], _) if row.needs_review(exam) => "needs review",
                ([row], _) => {
                    let score = row.score(exam);
                    let score =
                        if factor == 1.0 { score } else { tidy((score * factor * 100.0).round() / 100.0) };
                    let has_comma = self.most.contains(',') || self.table.separator == b';';
                    numbers.push((
                        person.row,
                        score.to_string().replace('.', if has_comma { "," } else { "." }),
                    ));
                    continue;
                }
                _ => "has more than one submission",
            };
            left.push(format!("{} {why}", person.name));
        }
        let heading = self.table.text(0, self.column);
        let done = format!("Filled {} into `{heading}`", counted(numbers.len(), "score"));
        let done = if left.is_empty() { done } else { format!("{done}. Left as it was:") };
        let lines = std::iter::once(done).chain(left.iter().map(|line| format!("  {line}"))).collect();
        (self.table.with_numbers(self.column, &numbers), lines)
    }
}

fn choose_column(header: &[String], wanted: Option<&str>, hints: &[&str]) -> Option<usize> {
    let only = |test: &dyn Fn(&str) -> bool| {
        let found: Vec<usize> = (0..header.len()).filter(|&at| test(&header[at])).collect();
        (found.len() == 1).then(|| found[0])
    };
    let titled =
        |name: &str| only(&|heading| title_of(heading).is_some_and(|title| letters(title) == letters(name)));
    let mentions = |hint: &&str| {
        only(&|heading| {
            title_of(heading)
                .is_some_and(|title| sorted_words(&title.replace(':', " ")).contains(&letters(hint)))
        })
    };
    match wanted {
        Some(wanted) => only(&|heading| folded(heading) == folded(wanted)).or_else(|| titled(wanted)),
        None => only(&|heading| title_of(heading).is_some())
            .or_else(|| hints.iter().find_map(|hint| titled(hint)))
            .or_else(|| hints.iter().find_map(mentions)),
    }
}
