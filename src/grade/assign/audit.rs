//! Grades small wrong variants of the reference, to find what the checks miss and what the handout
//! leaves unsaid.

use std::collections::BTreeMap;

use crate::base::Ordered;
use crate::base::text::counted;
use crate::grade::assignment::Texts;
use crate::grade::exam::{Check, Exam, Task};
use crate::grade::limits;
use crate::grade::marking::{Loaded, Marker};
use crate::grade::reference::mutants::{Mutation, mutations};
use crate::grade::reference::parts::Sort;

enum Fate {
    DoesNotLoad,
    FailsAVisibleTest,
    /// It loses marks all the same, and this shows how.
    Surprises(String),
    KeepsFullMarks,
}

/// At most `most` of the items, evenly spread.
fn sample<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let count = items.len();
    let is_taken = |index: usize| count <= most || index * most / count != (index + 1) * most / count;
    items.into_iter().enumerate().filter(|(index, _)| is_taken(*index)).map(|item| item.1).collect()
}

pub fn audit(exam: &Exam) -> Vec<String> {
    let anatomy = exam.anatomy();
    let functions = anatomy.solution.iter().filter(|&&index| anatomy.parts[index].sort == Sort::Function);
    let of =
        |&index: &usize| mutations(&anatomy.parts[index]).into_iter().map(move |mutation| (index, mutation));
    let all: Vec<(usize, Mutation)> = functions.flat_map(of).collect();
    let (possible, mut marker, mut tried) = (all.len(), Marker::new(exam), 0);
    let (mut kept, mut surprises) = (Vec::new(), Vec::<(String, Vec<String>)>::new());
    for (index, mutation) in sample(all, limits::VARIANTS) {
        let file = anatomy.file_of(index);
        let line = file.text[..mutation.span.start].matches('\n').count() + 1;
        let code = file.text.lines().nth(line - 1).unwrap_or("").trim();
        let within = if mutation.replacement.is_empty() { String::new() } else { format!(" in `{code}`") };
        let told = format!("  {}.rhai:{line}: {}{within}", file.name, mutation.describe(file.text));
        let own = exam.exercises.iter().position(|own| own.kind == file.name).unwrap_or(0);
        match fate(exam, &exam.reference_with(file.name, &mutation.apply(file.text)), own, &mut marker) {
            Fate::DoesNotLoad => continue,
            Fate::FailsAVisibleTest => {}
            Fate::KeepsFullMarks => kept.push(told),
            Fate::Surprises(how) => match surprises.iter_mut().find(|same| same.0 == how) {
                Some(same) => same.1.push(told),
                None => surprises.push((how, vec![told])),
            },
        }
        tried += 1;
    }
    if tried == 0 {
        return Vec::new();
    }
    let of_all = if possible > limits::VARIANTS { format!(", out of {possible},") } else { String::new() };
    let surprising: usize = surprises.iter().map(|same| same.1.len()).sum();
    let mut lines = vec![
        String::new(),
        format!("Audit: {} of the reference{of_all} graded.", counted(tried, "small variant")),
    ];
    lines.push(match kept.len() {
        0 => "None keeps full marks.".to_string(),
        count => format!("{count} kept full marks. Add a test for each that is wrong:"),
    });
    lines.extend(kept);
    lines.push(match surprising {
        0 => "None passes every visible test and still loses marks.".to_string(),
        count => format!(
            "{count} passed every visible test and still lost marks. See that the task states each rule:"
        ),
    });
    lines.extend(
        surprises.into_iter().flat_map(|(how, told)| told.into_iter().chain([format!("      fails {how}")])),
    );
    lines
}

fn fate(exam: &Exam, texts: &Texts, own: usize, marker: &mut Marker) -> Fate {
    let Ok(first) = Loaded::new(exam, texts, own) else { return Fate::DoesNotLoad };
    let mut loaded = BTreeMap::from([(own, Some(first))]);
    // The cheap and the likely come first. A board says more than a hidden test's name.
    let stage = |check: &Check| match check.task {
        Task::Test { hidden: false, .. } => 0,
        Task::Boards(_) => 1,
        _ => 2,
    };
    let mut checks: Vec<&Check> = exam
        .checks
        .iter()
        .filter(|check| !check.is_catch() && (check.points > 0.0 || stage(check) == 0))
        .collect();
    checks.order_by_key(|check| (stage(check), check.exercise != own));
    let mut is_warned = false;
    for check in checks {
        let script =
            loaded.entry(check.exercise).or_insert_with(|| Loaded::new(exam, texts, check.exercise).ok());
        let Some(script) = script else { return Fate::DoesNotLoad };
        let how = match &check.task {
            Task::Boards(boards) if !is_warned => boards.first_difference(script).map(|difference| {
                marker.shrunk(check.exercise, boards, difference, script).statements().join(" ")
            }),
            _ => (!script.passes(exam, check)).then(|| check.name.clone()),
        };
        match how {
            None => {}
            // A test worth nothing warns the student, but costs no marks.
            Some(_) if check.points == 0.0 => is_warned = true,
            Some(_) if is_warned || stage(check) == 0 => return Fate::FailsAVisibleTest,
            Some(how) => return Fate::Surprises(how),
        }
    }
    Fate::KeepsFullMarks
}

#[test]
fn variants_past_the_limit_are_sampled_evenly() {
    let taken = |count: usize| sample((0..count).collect(), limits::VARIANTS);
    assert_eq!(taken(limits::VARIANTS), (0..limits::VARIANTS).collect::<Vec<_>>());
    assert_eq!(taken(limits::VARIANTS + 1).len(), limits::VARIANTS);
    assert_eq!(sample((0..9).collect(), 3), [2, 5, 8]);
}
