//! The files that students get. A starter is built up from the parts that they may see, and is never
//! the reference with parts taken out, so that anything unforeseen stays private.

use std::collections::BTreeSet;

use super::anatomy::{Anatomy, Group};
use super::lift::Settings;
use super::parts::{GIVEN_FILE, Part, Sort};
use crate::grade::assignment::Texts;
use crate::grade::exercise::is_test_file;

/// Settings that the host reads, so they matter even where no code names them.
pub const BEHAVIOUR: [&str; 5] = ["EDGE", "EVERY", "ROLE", "ALIASES", "API"];

impl Anatomy<'_> {
    /// The functions that students get whole: given ones, visible tests, and what those call.
    fn handed_out(&self) -> Group {
        let hidden = self.only_for_hidden_tests();
        let mut roots = self.find(&|index, part| {
            let is_plain = self.is_given(index)
                || (is_test_file(self.file_of(index).name) && !self.is_for_the_grader(index));
            part.sort == Sort::Function
                && (part.is_test() || (is_plain && !part.is_private() && !hidden.contains(&index)))
        });
        roots.extend(self.find(&|index, part| {
            part.sort == Sort::Function && self.is_given(index) && !hidden.contains(&index)
        }));
        roots.extend(self.files.iter().flat_map(|file| self.board_functions(file.name)));
        roots.retain(|&root| self.secret_of(root).is_none());
        self.functions_of(&roots).into_iter().collect()
    }

    /// Hidden tests, and the parts that nothing else uses.
    fn only_for_hidden_tests(&self) -> Group {
        let is_hidden = |index: usize, part: &Part| {
            part.is_named_hidden() || (part.is_test() && self.secret_of(index).is_some())
        };
        let hidden = self.used_by(self.find(&is_hidden));
        let is_root = |index: usize, part: &Part| {
            let is_read = part.sort == Sort::Field || BEHAVIOUR.contains(&part.name);
            let is_hook = self.file_of(index).exercise.is_some_and(|own| own.is_hook(part.name));
            let is_helper = self.file_of(index).is_given
                && part.sort == Sort::Function
                && !part.is_test()
                && !part.is_private();
            let is_marked = part.marker.is_some() && !part.is_test();
            is_read
                || is_hook
                || is_marked
                || (is_helper && !part.is_named_hidden())
                || self.solution.contains(&index)
                || !hidden.contains(&index)
        };
        &hidden - &self.used_by(self.find(&is_root))
    }

    /// The parts that only tests and the grader use, apart from the settings that students see too.
    pub(super) fn test_material(&self) -> Group {
        let testing = self.used_by(self.find(&|index, part| {
            part.is_test()
                || part.is_named_hidden()
                || (self.is_for_the_grader(index) && !self.is_given(index))
        }));
        let is_root = |index: usize, part: &Part| {
            let is_read = matches!(part.sort, Sort::Field | Sort::Import) || BEHAVIOUR.contains(&part.name);
            let is_kept = self.is_given(index)
                && part.sort == Sort::Function
                && !part.is_test()
                && !part.is_named_hidden();
            is_read || is_kept || self.solution.contains(&index) || !testing.contains(&index)
        };
        let needed = self.used_by(self.find(&is_root));
        let visible = self.used_by(self.handed_out().into_iter().collect());
        let is_shared = |index: &usize| self.parts[*index].sort == Sort::Setting && visible.contains(index);
        let shared = self.used_by(testing.iter().copied().filter(is_shared).collect());
        &(&testing - &needed) - &shared
    }

    /// A starter for each file, but for those that only the solution imports.
    pub fn starters(&self, settings: &Settings) -> Texts {
        let (handed_out, material) = (self.handed_out(), self.test_material());
        let public = self.used_by(handed_out.union(&self.written).copied().collect());
        let imported: Group = (0..self.parts.len()).filter_map(|index| self.target(index)).collect();
        let is_private = |file: usize| {
            let own = self.find(&|index, _| self.file_of(index).name == self.files[file].name);
            imported.contains(&file)
                && !self.files[file].is_given
                && own.iter().any(|&index| self.parts[index].sort == Sort::Function)
                && !own.iter().any(|index| public.contains(index))
        };
        let private: Group = (0..self.files.len()).filter(|&file| is_private(file)).collect();
        let testing = self.used_by(self.tests());
        let members: BTreeSet<&str> =
            testing.union(&handed_out).flat_map(|&index| &self.parts[index].members).copied().collect();
        let shown = self.find(&|index, part| match part.sort {
            Sort::Setting => !material.contains(&index) || part.marker.is_some(),
            // Any other field is a choice of the reference's own.
            Sort::Field => {
                let is_the_roles = self
                    .file_of(index)
                    .exercise
                    .is_some_and(|own| own.role_fields.iter().any(|name| name == part.name));
                is_the_roles || members.contains(part.name) || self.is_given(index)
            }
            Sort::Function => handed_out.contains(&index) || self.written.contains(&index),
            Sort::Import => self.target(index).is_some_and(|file| !private.contains(&file)),
            Sort::Other => false,
        });
        let shown: Group = shown.into_iter().collect();
        let files = self.files.iter().enumerate().filter(|(index, _)| !private.contains(index));
        let starter = |file: usize| match self.files[file].is_given {
            true => self.without_hidden_tests(file),
            false => self.starter(file, &shown, settings),
        };
        let starters = files.map(|(index, file)| (file.name.to_string(), starter(index)));
        starters.filter(|(name, text)| !is_test_file(name) || text.contains("fn ")).collect()
    }

    /// A file that is given whole keeps its comments and layout.
    pub fn without_hidden_tests(&self, file: usize) -> String {
        let (outline, hidden) = (&self.files[file], self.only_for_hidden_tests());
        let (mut text, mut at) = (String::new(), 0);
        for index in self.find(&|index, _| self.file_of(index).name == outline.name) {
            let part = &self.parts[index];
            let end = part.start + part.text.len();
            // A comment at the end of its last line goes with it.
            let rest = outline.text[end..].split('\n').next().unwrap_or("");
            let end = if rest.trim_start().starts_with("//") { end + rest.len() } else { end };
            if !hidden.contains(&index) {
                text.push_str(&outline.text[at..end]);
            }
            at = end;
        }
        let lines = text.lines().filter(|line| line.trim_end() != GIVEN_FILE);
        lines.collect::<Vec<_>>().join("\n").trim_start().to_string() + "\n"
    }

    fn starter(&self, file: usize, shown: &Group, settings: &Settings) -> String {
        let (file, parts) = (&self.files[file], &self.parts);
        let leans_on_secret = |index: usize| {
            let is_secret = |other: usize| {
                !shown.contains(&other) || (parts[other].sort == Sort::Function && !self.is_given(other))
            };
            self.used_by(vec![index]).into_iter().any(is_secret)
        };
        let mut head: Vec<String> = file.help.iter().map(|line| line.to_string()).collect();
        let (mut fields, mut functions) = (Vec::new(), Vec::new());
        for &index in shown.iter().filter(|&&index| self.file_of(index).name == file.name) {
            let part = &parts[index];
            let documented = |text: &str| [&part.docs[..], &[text]].concat().join("\n");
            match (part.sort, settings.get(file.name).and_then(|own| own.get(part.name))) {
                (Sort::Setting, Some(value)) if leans_on_secret(index) => {
                    head.push(documented(&format!("const {} = {value};", part.name)));
                }
                (Sort::Setting | Sort::Import, _) => head.push(documented(&part.ended())),
                (Sort::Field, _) if leans_on_secret(index) => fields.push(format!("let {} = 0;", part.name)),
                (Sort::Field, _) => fields.push(documented(&part.ended())),
                _ if self.written.contains(&index) => {
                    let private = if part.is_private() { "private " } else { "" };
                    let empty = format!("{private}fn {} {{\n    // Write this.\n}}", part.signature());
                    let is_hook = file.exercise.is_some_and(|own| own.is_hook(part.name));
                    functions.push(if is_hook { empty } else { documented(&empty) });
                }
                _ => functions.push(documented(part.text)),
            }
        }
        let blocks = [head.join("\n"), fields.join("\n")].into_iter().chain(functions);
        blocks.filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
    }
}
