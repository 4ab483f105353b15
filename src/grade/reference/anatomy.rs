//! Tells what students write from what they are given, and both from the tests.

use std::collections::{BTreeMap, BTreeSet};

use super::parts::{self, GIVEN, Part, Sort, TASK};
use crate::grade::assignment::{Bundle, Kept, Texts};
use crate::grade::exercise::{Exercise, is_test_file};
use crate::script::{GAME, TEST_FILE, import_name};

/// Functions of a reference that are for the grader.
pub const OBSERVE: &str = "observe";
pub const RANDOM_BOARD: &str = "random_board";
pub const RANDOM_ARGUMENTS: &str = "random_arguments";

const RANDOM_VERBS: [&str; 3] = ["random", "pick", "shuffled"];
const ASKING_VERBS: [&str; 5] = ["trigger", "setting", "defines", "Fn", "eval"];
pub const EXPECTING_VERBS: [&str; 2] = ["expect", "expect_refused"];
/// The ways in which a test reaches the script under test.
const PLAYING_VERBS: [&str; 4] = ["play", "expect_refused", "trigger", "this"];

/// Places in `Anatomy::parts`.
pub type Group = BTreeSet<usize>;

pub struct Outline<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub help: Vec<&'a str>,
    pub is_given: bool,
    pub exercise: Option<&'a Exercise>,
}

pub struct Anatomy<'a> {
    pub files: Vec<Outline<'a>>,
    /// Of all the files.
    pub parts: Vec<Part<'a>>,
    /// The functions that students write. A test that calls one gets the student's.
    pub written: Group,
    /// Those, and all that they use which is not given.
    pub solution: Group,
    /// For each part: its file, the parts that it uses, and those that it names in quotes.
    owners: Vec<usize>,
    uses: Vec<Vec<usize>>,
    quotes: Vec<Vec<usize>>,
    by_name: BTreeMap<(usize, &'a str), Vec<usize>>,
}

impl<'a> Anatomy<'a> {
    /// Of a submission or a faulty script, where the exercises say what is written.
    pub fn of_answer(texts: &'a Texts, exercises: &'a [Exercise]) -> Self {
        let mut anatomy = Self::split(texts, exercises);
        anatomy.settle(anatomy.functions(&|index, part| {
            anatomy
                .file_of(index)
                .exercise
                .is_some_and(|own| own.is_hook(part.name) || own.asks_for(part.name))
        }));
        anatomy
    }

    pub fn of_reference(texts: &'a Texts, exercises: &'a [Exercise], bundle: &Bundle) -> Self {
        let mut anatomy = Self::split(texts, exercises);
        anatomy.settle(anatomy.named_for_students(bundle));
        anatomy.settle(anatomy.plain_functions(bundle));
        anatomy
    }

    fn split(texts: &'a Texts, exercises: &'a [Exercise]) -> Self {
        let (mut files, mut parts, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for (name, text) in texts {
            let found = parts::split(text);
            owners.extend(found.list.iter().map(|_| files.len()));
            parts.extend(found.list);
            let exercise = exercises.iter().find(|exercise| exercise.kind == *name);
            files.push(Outline { name, text, help: found.help, is_given: found.is_given, exercise });
        }
        let mut by_name: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.sort != Sort::Other) {
            by_name.entry((owners[index], part.name)).or_default().push(index);
        }
        let [written, solution] = [Group::new(), Group::new()];
        let mut anatomy =
            Self { files, parts, written, solution, owners, uses: Vec::new(), quotes: Vec::new(), by_name };
        for index in 0..anatomy.parts.len() {
            let (part, file) = (&anatomy.parts[index], anatomy.owners[index]);
            let named = |names: &BTreeSet<&'a str>| -> Vec<usize> {
                names.iter().flat_map(|name| anatomy.resolve(file, name)).collect()
            };
            let (mut uses, quotes) = (named(&part.uses), named(&part.quoted));
            uses.extend(part.imported.iter().flat_map(|(alias, name)| anatomy.imported(index, alias, name)));
            anatomy.uses.push(uses);
            anatomy.quotes.push(quotes);
        }
        anatomy
    }

    pub fn file_of(&self, part: usize) -> &Outline<'a> {
        &self.files[self.owners[part]]
    }

    fn file_called(&self, name: &str) -> Option<usize> {
        self.files.binary_search_by_key(&name, |file| file.name).ok()
    }

    fn named(&self, file: usize, name: &'a str) -> &[usize] {
        self.by_name.get(&(file, name)).map_or(&[], Vec::as_slice)
    }

    /// What a name means in a file. Where students write the game, its helpers are followed too.
    fn resolve(&self, file: usize, name: &'a str) -> Vec<usize> {
        let game = self.file_called(GAME).filter(|&game| !self.files[game].is_given);
        let outer = game.into_iter().chain(game.and(self.file_called(TEST_FILE)));
        let is_shared = |index: &usize| {
            let part = &self.parts[*index];
            self.files[file].name == TEST_FILE || (part.sort == Sort::Function && !part.is_private())
        };
        match self.named(file, name) {
            [] => outer.flat_map(|outer| self.named(outer, name)).copied().filter(is_shared).collect(),
            own => own.to_vec(),
        }
    }

    /// The parts that a name means in a file, or else in the game that students write.
    pub fn lookup(&self, file: &str, name: &'a str) -> Vec<usize> {
        let found = self.file_called(file).map_or(Vec::new(), |file| self.resolve(file, name));
        found.into_iter().filter(|&index| self.parts[index].sort == Sort::Function).collect()
    }

    /// The file that an `import` names.
    pub fn target(&self, import: usize) -> Option<usize> {
        let path = self.parts[import].quoted.first().filter(|_| self.parts[import].sort == Sort::Import)?;
        self.file_called(&import_name(self.file_of(import).name, path))
    }

    /// What `alias::name` means in a part.
    pub fn imported(&self, part: usize, alias: &'a str, name: &'a str) -> Vec<usize> {
        let targets = self.named(self.owners[part], alias).iter().filter_map(|&import| self.target(import));
        targets.flat_map(|file| self.named(file, name)).copied().collect()
    }

    pub fn find(&self, wanted: &dyn Fn(usize, &Part<'a>) -> bool) -> Vec<usize> {
        (0..self.parts.len()).filter(|&index| wanted(index, &self.parts[index])).collect()
    }

    pub fn tests(&self) -> Vec<usize> {
        self.find(&|_, part| part.is_test())
    }

    pub fn is_given(&self, part: usize) -> bool {
        self.file_of(part).is_given || self.parts[part].marker == Some(GIVEN)
    }

    pub fn is_for_the_grader(&self, part: usize) -> bool {
        self.parts[part].sort == Sort::Function
            && [OBSERVE, RANDOM_BOARD, RANDOM_ARGUMENTS].contains(&self.parts[part].name)
    }

    /// The functions that students could be asked to write, and that fit.
    fn functions(&self, wanted: &dyn Fn(usize, &Part<'a>) -> bool) -> Vec<usize> {
        self.find(&|index, part| {
            let is_free = !self.is_given(index) && !is_test_file(self.file_of(index).name);
            let is_ordinary = !part.is_test() && !part.is_named_hidden() && !self.is_for_the_grader(index);
            part.sort == Sort::Function && is_free && is_ordinary && wanted(index, part)
        })
    }

    fn settle(&mut self, written: Vec<usize>) {
        self.written.extend(written);
        let next = |index: usize| {
            let all = self.uses[index].iter().chain(&self.quotes[index]).copied();
            all.filter(|&other| !self.is_given(other)).collect()
        };
        self.solution = reach(self.written.iter().copied().collect(), &next);
    }

    /// Hooks, tasks, and functions that tests or given code call from outside.
    fn named_for_students(&self, bundle: &Bundle) -> Vec<usize> {
        let is_hook = |index: usize| {
            self.file_of(index).exercise.is_some_and(|own| own.is_hook(self.parts[index].name))
        };
        let inside_hooks = reach(self.find(&|index, _| is_hook(index)), &|index| self.uses[index].clone());
        let own_uses = |index: usize| {
            let names = self.parts[index].uses.iter().filter(|_| !is_hook(index));
            names.flat_map(|name| self.resolve(self.owners[index], name)).collect()
        };
        let mut testing = reach(self.tests(), &own_uses);
        testing.retain(|index| !inside_hooks.contains(index));
        let given =
            self.find(&|index, part| self.is_given(index) && part.sort == Sort::Function && !part.is_test());
        let mut called: Group = given.iter().flat_map(|&index| &self.uses[index]).copied().collect();
        for &index in testing.iter().chain(&given) {
            let part = &self.parts[index];
            for name in &part.triggers {
                match self.named(self.owners[index], name) {
                    [] => called.extend((0..self.files.len()).flat_map(|file| self.named(file, name))),
                    own => called.extend(own),
                }
            }
            called.extend(part.imported.iter().flat_map(|(alias, name)| self.imported(index, alias, name)));
        }
        let beside = bundle.scripts.iter().filter(|kept| kept.given);
        let triggered: BTreeSet<&str> =
            beside.flat_map(|kept| parts::split(&kept.text).list).flat_map(|part| part.triggers).collect();
        self.functions(&|index, part| {
            is_hook(index)
                || part.marker == Some(TASK)
                || called.contains(&index)
                || triggered.contains(part.name)
        })
    }

    /// The functions that a test checks, where it would otherwise run nothing of the student's.
    fn plain_functions(&self, bundle: &Bundle) -> Vec<usize> {
        let playing = helpers_that_reach(bundle, &PLAYING_VERBS);
        let mut found = Group::new();
        for test in self.tests() {
            let (file, used) = (self.file_of(test), self.used_by(vec![test]));
            let has_written = self.written.iter().any(|&index| self.owners[index] == self.owners[test]);
            let is_playing = |&index: &usize| {
                let part = &self.parts[index];
                let names_it = |text: &&str| crate::base::text::words(text).any(|word| word == file.name);
                self.written.contains(&index)
                    || part.quoted.iter().any(names_it)
                    || part.uses.iter().any(|name| playing.contains(*name))
            };
            let is_bare = !has_written && file.exercise.is_some_and(|own| own.role.is_none());
            // Students of an old assignment were given these, and may have left them out.
            if (bundle.is_old() && has_written) || (!is_bare && used.iter().any(is_playing)) {
                continue;
            }
            let is_helper = |index: usize| {
                index == test
                    || self.is_given(index)
                    || is_test_file(self.file_of(index).name)
                    || self.names_any(index, &[EXPECTING_VERBS[0], EXPECTING_VERBS[1], "play"])
            };
            let inside = |index: usize| if is_helper(index) { self.uses[index].clone() } else { Vec::new() };
            // What a hook uses is the reference's own affair, unless its file is there to be imported.
            let is_open = |index: usize| {
                !self.solution.contains(&index) || (is_bare && self.owners[index] == self.owners[test])
            };
            let is_checked = |&index: &usize| !is_helper(index) && is_open(index);
            found.extend(reach(vec![test], &inside).into_iter().filter(is_checked));
        }
        let generated = self.find(&|_, part| part.name == RANDOM_ARGUMENTS);
        found.extend(generated.iter().flat_map(|&index| &self.quotes[index]));
        self.functions(&|index, _| found.contains(&index))
    }

    /// These parts and all that they use, without looking inside what students write.
    pub fn used_by(&self, parts: Vec<usize>) -> Group {
        reach(parts, &|index| {
            if self.written.contains(&index) { Vec::new() } else { self.uses[index].clone() }
        })
    }

    /// Whether a part, or one that it uses, names one of the verbs.
    pub fn names_any(&self, part: usize, verbs: &[&str]) -> bool {
        let names = |&index: &usize| verbs.iter().any(|verb| self.parts[index].uses.contains(verb));
        self.used_by(vec![part]).iter().filter(|index| !self.written.contains(index)).any(names)
    }

    /// The functions that these run, apart from those of imported files. Settings go as values.
    pub fn functions_of(&self, roots: &[usize]) -> Vec<usize> {
        let is_function = |index: &usize| self.parts[*index].sort == Sort::Function;
        let next = |index: usize| {
            let names = self.parts[index].uses.iter().filter(|_| !self.written.contains(&index));
            names.flat_map(|name| self.resolve(self.owners[index], name)).filter(is_function).collect()
        };
        let others = reach(roots.to_vec(), &next).into_iter().filter(|index| !roots.contains(index));
        roots.iter().copied().chain(others).collect()
    }

    /// A function that this one calls, and that students must not see.
    pub fn secret_of(&self, function: usize) -> Option<&'a str> {
        let is_secret = |&index: &usize| {
            let is_answer = self.solution.contains(&index) && !self.written.contains(&index);
            is_answer || self.parts[index].is_named_hidden()
        };
        self.functions_of(&[function]).into_iter().find(is_secret).map(|index| self.parts[index].name)
    }

    /// What a file's own boards need wherever they run: `observe`, and the functions that they name.
    pub fn board_functions(&self, file: &str) -> Vec<usize> {
        let generating = self.used_by(self.lookup(file, RANDOM_BOARD));
        let named = generating.iter().flat_map(|&index| &self.quotes[index]).copied();
        let named = named.filter(|&index| self.parts[index].sort == Sort::Function);
        self.lookup(file, OBSERVE).into_iter().chain(named).collect::<Group>().into_iter().collect()
    }

    /// Whether `observe` is the game's own, and asks nothing of the scripts that students write.
    pub fn observes_only_the_board(&self, file: &str, bundle: &Bundle) -> bool {
        let imports =
            |kept: &Kept| [GAME, TEST_FILE].contains(&kept.kind.as_str()) && !kept.imports.is_empty();
        self.lookup(file, OBSERVE).is_empty()
            && [GAME, TEST_FILE].iter().all(|name| self.file_called(name).is_none())
            && !bundle.scripts.iter().any(imports)
            && !helpers_that_reach(bundle, &ASKING_VERBS).contains(OBSERVE)
    }

    /// Whether a file's solution names a verb that draws, by itself or through a helper of the game.
    pub fn mentions_chance(&self, file: &str, bundle: &Bundle) -> bool {
        let drawing = helpers_that_reach(bundle, &RANDOM_VERBS);
        let own = self.written.iter().copied().filter(|&index| self.file_of(index).name == file).collect();
        let used = reach(own, &|index| [&self.uses[index][..], &self.quotes[index]].concat());
        used.iter().flat_map(|&index| &self.parts[index].uses).any(|name| drawing.contains(*name))
    }
}

fn reach(mut waiting: Vec<usize>, next: &dyn Fn(usize) -> Vec<usize>) -> Group {
    let mut found = Group::new();
    while let Some(index) = waiting.pop() {
        if found.insert(index) {
            waiting.extend(next(index));
        }
    }
    found
}

/// The verbs, and the functions of the game that lead to one.
fn helpers_that_reach(bundle: &Bundle, verbs: &[&str]) -> BTreeSet<String> {
    let rules = bundle.scripts.iter().filter(|kept| [GAME, TEST_FILE].contains(&kept.kind.as_str()));
    let mut waiting: Vec<Part> = rules.flat_map(|kept| parts::split(&kept.text).list).collect();
    waiting.iter_mut().for_each(|part| part.uses.retain(|name| *name != "this"));
    let mut found: BTreeSet<String> = verbs.iter().map(|verb| verb.to_string()).collect();
    while let Some(at) = waiting.iter().position(|part| part.uses.iter().any(|name| found.contains(*name))) {
        found.insert(waiting.swap_remove(at).name.to_string());
    }
    found
}
