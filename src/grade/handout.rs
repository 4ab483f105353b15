//! What students get. The starter is built up from the parts that they may see, and is never the
//! reference with parts taken out, so that anything unforeseen stays private.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::anatomy::Anatomy;
use super::assignment::Snapshot;
use super::exam::{Exam, Subject, Task};
use super::parts::{Part, Sort};
use crate::base::limits::LEVEL_BYTES;
use crate::base::text::counted;
use crate::base::{File, Outcome};
use crate::content::{self, Given};
use crate::script::Role;
use crate::world::Value;

pub fn starter(anatomy: &Anatomy, settings: &BTreeMap<String, Value>, role: Option<&Role>) -> String {
    let (parts, handed_out) = (&anatomy.parts, anatomy.handed_out());
    let testing = anatomy.used_by(anatomy.find(Part::is_test));
    let members: BTreeSet<&str> = testing.iter().flat_map(|&index| &parts[index].members).copied().collect();
    // Any other field is a choice of the reference's own.
    let fields = anatomy.find(|part| {
        let is_the_roles = role.is_some_and(|role| role.fields.contains_key(part.name));
        part.sort == Sort::Field && (is_the_roles || members.contains(part.name))
    });
    let material = anatomy.test_material();
    let is_shown = |index: usize| match parts[index].sort {
        Sort::Setting => !material.contains(&index),
        Sort::Field => fields.contains(&index),
        Sort::Function => handed_out.contains(&index) || anatomy.is_hook(&parts[index]),
        Sort::Other => false,
    };
    let leans_on_secret = |index: usize| {
        let is_secret = |other: usize| parts[other].sort == Sort::Function || !is_shown(other);
        anatomy.used_by(vec![index]).into_iter().any(is_secret)
    };

    let mut head: Vec<String> = anatomy.help.iter().map(|line| line.to_string()).collect();
    let (mut own_fields, mut functions) = (Vec::new(), Vec::new());
    for (index, part) in parts.iter().enumerate().filter(|(index, _)| is_shown(*index)) {
        let documented = |text: &str| [&part.docs[..], &[text]].concat().join("\n");
        let ended = format!("{};", part.text.trim_end_matches(';'));
        match (part.sort, settings.get(part.name)) {
            (Sort::Setting, Some(value)) if leans_on_secret(index) => {
                head.push(documented(&format!("const {} = {value};", part.name)));
            }
            (Sort::Setting, _) => head.push(documented(&ended)),
            (Sort::Field, _) if leans_on_secret(index) => own_fields.push(format!("let {} = 0;", part.name)),
            (Sort::Field, _) => own_fields.push(documented(&ended)),
            _ if anatomy.is_hook(part) => {
                let params = part.params.join(", ");
                functions.push(format!("fn {}({params}) {{\n    // Write this.\n}}", part.name));
            }
            _ => functions.push(documented(part.text)),
        }
    }
    let blocks = [head.join("\n"), own_fields.join("\n")].into_iter().chain(functions);
    blocks.filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
}

/// The level that was named, or else the template for the role, or else the game's first.
pub fn level(
    named: Option<&Path>,
    snapshot: &Snapshot,
    subject: &Subject,
    given: &Given,
) -> Outcome<Arc<File>> {
    let game = &snapshot.game;
    let found = match named {
        Some(path) => Some(crate::disk::read_file(path, LEVEL_BYTES)?),
        None => {
            let mut templates = content::templates::of_game(game, given)?.into_iter();
            let own =
                templates.find(|part| Some(&part.what) == subject.role.as_ref() && part.extension != "rhai");
            match (own, content::levels_of(game, given).first()) {
                (Some(own), _) => {
                    Some(File::new(&own.file.name, own.file.text.replace("template_name", &subject.kind)))
                }
                (None, Some(first)) => Some(first.open()?.file),
                (None, None) => None,
            }
        }
    };
    Ok(found.unwrap_or_else(|| {
        File::new("level.toml", format!("format = 1\ngame = {}\n", serde_json::json!(game)))
    }))
}

/// `extras` are the other scripts in the handout.
pub fn readme(exam: &Exam, help: &[&str], level: &str, extras: &[String]) -> String {
    let (file, game) = (exam.snapshot().file_name(), &exam.snapshot().game);
    let help: Vec<&str> = help.iter().map(|line| line.trim_start_matches("//!").trim()).collect();
    let with: String = extras.iter().map(|name| format!(" --with {name}")).collect();
    let count = |wanted: fn(&Task) -> bool| exam.checks.iter().filter(|check| wanted(&check.task)).count();
    let faulty = count(|task| matches!(task, Task::Catch));
    let graded = [
        (
            count(|task| matches!(task, Task::Test { hidden: false, .. })),
            "the tests that came in the file".to_string(),
        ),
        (
            count(|task| matches!(task, Task::Test { hidden: true, .. })),
            "more tests that you cannot see".to_string(),
        ),
        (
            count(|task| matches!(task, Task::Boards(_))),
            "random boards, on which it must do what a right answer does".to_string(),
        ),
        (
            faulty,
            format!(
                "your own `test_` functions: they should pass on a right answer, and catch {}",
                counted(faulty, "faulty script")
            ),
        ),
    ];
    let graded: String =
        graded.iter().filter(|(count, _)| *count > 0).map(|(_, what)| format!("- {what}\n")).collect();
    format!(
        "# {}\n\n{}\n\n\
         Write your answer in `{file}`, and hand in that one file. Leave its settings as they are.\n\n\
         ```sh\n\
         popwing test {file}{with} --game {game}\n\
         popwing play {level} --with {file}{with} --game {game}\n\
         ```\n\n\
         `popwing docs` lists the functions that you can use.\n\n\
         It is graded by:\n\n{graded}",
        exam.subject.kind,
        help.join("\n"),
    )
}
