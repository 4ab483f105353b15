//! An assignment made ready to run: the work that is the same for every submission.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::assignment::{Assignment, Bundle, RANDOM_BOARDS, Texts};
use super::exercise::{Exercise, is_test_file};
use super::marking::boards::{self, Boards};
use super::reference::Settings;
use super::reference::anatomy::{Anatomy, OBSERVE, RANDOM_ARGUMENTS};
use super::reference::disguise::{self, Version};
use super::reference::parts::{self, Sort};
use crate::base::{Ordered, Outcome, Problem};
use crate::script::GAME;
use crate::sim::{Level, Sim};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Exam {
    pub assignment: Assignment,
    /// One for each of the reference's scripts.
    pub exercises: Vec<Exercise>,
    pub checks: Vec<Check>,
    /// The reference as students' own tests meet it.
    pub disguised: Texts,
    /// Names in the tests that a student's game must not take over.
    reserved: BTreeSet<String>,
    #[serde(skip)]
    pub settings: Settings,
}

/// One line of the assignment's points.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub points: f64,
    /// Its place in `Exam::exercises`.
    pub exercise: usize,
    pub task: Task,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Task {
    Test {
        code: String,
        hidden: bool,
    },
    Boards(Boards),
    /// The student's own tests must catch this faulty script, which is disguised.
    Catch(String),
}

pub fn settings_of(sim: &Sim, texts: &Texts) -> Settings {
    let of = |name: &String| Some((name.clone(), sim.script(name).ok()?.settings.clone()));
    texts.keys().filter_map(of).collect()
}

impl Exam {
    pub fn prepare(assignment: Assignment) -> Outcome<Self> {
        let mut exam = Self::survey(assignment)?;
        exam.checks = exam.checks_for(&exam.assignment.sheet.points)?;
        exam.finish()
    }

    /// Finds what students write. It has no checks yet.
    pub fn survey(assignment: Assignment) -> Outcome<Self> {
        let Assignment { bundle, reference, .. } = &assignment;
        let sim = bundle.start(reference, &bundle.names()[0], Level::blank())?;
        let bare: Vec<Exercise> =
            reference.keys().map(|name| Exercise::of(&sim, name)).collect::<Outcome<_>>()?;
        let (anatomy, settings) =
            (Anatomy::of_reference(reference, &bare, bundle), settings_of(&sim, reference));
        let mut starters = anatomy.starters(&settings);
        let mut exercises = bare.clone();
        for (exercise, file) in exercises.iter_mut().zip(&anatomy.files) {
            let written = anatomy.written.iter().filter(|&&index| anatomy.file_of(index).name == file.name);
            exercise.signatures = written.map(|&index| anatomy.parts[index].signature()).collect();
            exercise.starter = starters.remove(file.name);
            exercise.is_fixed = file.is_given || is_test_file(file.name);
            if !bundle.is_old() {
                let mut functions = anatomy.board_functions(file.name);
                if let Some((function, secret)) =
                    functions.iter().find_map(|&at| Some((at, anatomy.secret_of(at)?)))
                {
                    let name = anatomy.parts[function].name;
                    return Err(Problem::script(format!(
                        "students get `{name}`, but it needs `{secret}`, which they must not see"
                    ))
                    .fix(format!("write it without `{secret}`, or put `{}` above that", parts::GIVEN)));
                }
                exercise.has_own_observe = anatomy
                    .lookup(file.name, OBSERVE)
                    .iter()
                    .any(|&at| anatomy.file_of(at).name == file.name && file.name != GAME);
                if !anatomy.lookup(file.name, RANDOM_ARGUMENTS).is_empty() {
                    functions.extend(boards::plain_functions(&anatomy, exercise));
                }
                functions.order_by(Ord::cmp);
                functions.dedup();
                exercise.board_code = anatomy.lift(&functions, &settings)?;
            }
        }
        let (checks, disguised, reserved) = Default::default();
        Ok(Self { assignment, exercises, checks, disguised, reserved, settings })
    }

    pub fn anatomy(&self) -> Anatomy<'_> {
        Anatomy::of_reference(&self.assignment.reference, &self.exercises, self.bundle())
    }

    /// The checks for some lines of points. The reference has to pass each.
    pub fn checks_for(&self, lines: &[(String, f64)]) -> Outcome<Vec<Check>> {
        let (anatomy, mut checks) = (self.anatomy(), Vec::new());
        let mut loaded: Option<(usize, Sim)> = None;
        for (name, points) in lines.iter().cloned() {
            let faulty = self.assignment.wrong.get(&name);
            let (file, own_name) = match faulty {
                Some(_) => (self.assignment.replaced_by(&name).map_or("", String::as_str), ""),
                None => name.rsplit_once('/').unwrap_or((&self.bundle().kind, &name)),
            };
            let exercise = self.exercises.iter().position(|own| own.kind == file).ok_or_else(|| {
                Problem::input(format!("`{name}` does not say which script it is for"))
                    .fix("start a faulty script's name with that of the script which it stands in for")
            })?;
            let sim = match loaded.take().filter(|loaded| loaded.0 == exercise) {
                Some(same) => &mut loaded.insert(same).1,
                None => &mut loaded.insert((exercise, self.start(&self.assignment.reference, exercise)?)).1,
            };
            let test = anatomy.lookup(file, own_name).into_iter().find(|&at| anatomy.parts[at].is_test());
            let task = match (faulty, test) {
                (Some(text), _) => Task::Catch(text.clone()),
                (_, Some(test)) => {
                    let code = anatomy.lift_test(test, &self.settings, !self.bundle().is_old())?;
                    sim.run_loose_test(own_name, &code, self.work()).map_err(|failure| {
                        failure
                            .problem
                            .note(format!("the reference does not pass `{name}` as the grader runs it."))
                    })?;
                    Task::Test { code, hidden: anatomy.secret_of(test).is_some() }
                }
                _ => Task::Boards(
                    match Boards::draw(self, &anatomy, exercise, sim, own_name != RANDOM_BOARDS)? {
                        boards if boards.is_empty() => {
                            return Err(Problem::input(format!(
                                "there are no {} for `{file}`",
                                own_name.replace('_', " ")
                            ))
                            .fix(format!("delete the line `{name}` from the assignment's points")));
                        }
                        boards => boards,
                    },
                ),
            };
            checks.push(Check { name, points, exercise, task });
        }
        Ok(checks)
    }

    /// Does what depends on all the checks.
    pub fn finish(mut self) -> Outcome<Self> {
        let mut code: Vec<&str> = self.exercises.iter().map(|own| own.board_code.as_str()).collect();
        code.extend(self.checks.iter().filter_map(|check| match &check.task {
            Task::Test { code, .. } => Some(code.as_str()),
            _ => None,
        }));
        let used = code.iter().flat_map(|code| parts::split(code).list).flat_map(|part| part.uses);
        self.reserved = used.chain(["play", "state", "type_of"]).map(str::to_string).collect();
        if self.checks.iter().any(Check::is_catch) {
            self.disguised = self.anatomy().without_tests();
            (0..self.exercises.len()).try_for_each(|exercise| self.disguise(exercise))?;
        }
        Ok(self)
    }

    fn disguise(&mut self, index: usize) -> Outcome {
        let kind = self.exercises[index].kind.clone();
        let mut versions = Vec::new();
        for check in self.checks.iter().filter(|check| check.exercise == index) {
            if let Task::Catch(text) = &check.task {
                let texts = self.reference_with(&kind, text);
                let sim = self
                    .start(&texts, index)
                    .map_err(|problem| problem.note(format!("in the faulty script of `{}`.", check.name)))?;
                let text = Anatomy::of_answer(&texts, &self.exercises)
                    .without_tests()
                    .remove(&kind)
                    .unwrap_or_default();
                versions.push(Version { text, settings: sim.script(&kind)?.settings.clone() });
            }
        }
        if versions.is_empty() {
            return Ok(());
        }
        versions.insert(
            0,
            Version { text: self.disguised[&kind].clone(), settings: self.settings[&kind].clone() },
        );
        let mut padded = versions.iter().map(|own| disguise::padded(own, &versions, &self.exercises[index]));
        self.disguised.extend(padded.next().map(|text| (kind, text)));
        for check in self.checks.iter_mut().filter(|check| check.exercise == index) {
            if let Task::Catch(text) = &mut check.task {
                *text = padded.next().unwrap_or_default();
            }
        }
        Ok(())
    }

    pub fn bundle(&self) -> &Bundle {
        &self.assignment.bundle
    }

    pub fn work(&self) -> u64 {
        self.assignment.sheet.work
    }

    /// The scripts that students hand in.
    pub fn asked(&self) -> impl Iterator<Item = &Exercise> + Clone {
        self.exercises.iter().filter(|own| !own.is_fixed && own.starter.is_some())
    }

    pub fn reference_with(&self, kind: &str, text: &str) -> Texts {
        let mut texts = self.assignment.reference.clone();
        texts.insert(kind.to_string(), text.to_string());
        texts
    }

    pub fn start(&self, texts: &Texts, exercise: usize) -> Outcome<Sim> {
        self.bundle().start(texts, &self.exercises[exercise].kind, Level::blank())
    }

    /// A student's scripts as they are run: with the given files, and a starter for any that is missing.
    pub fn complete(&self, handed_in: &Texts) -> Texts {
        let mut texts = handed_in.clone();
        for own in &self.exercises {
            match &own.starter {
                Some(starter) if own.is_fixed || !texts.contains_key(&own.kind) => {
                    texts.insert(own.kind.clone(), starter.clone())
                }
                None if own.is_fixed => texts.remove(&own.kind),
                _ => None,
            };
        }
        if let Some(game) = texts.get_mut(GAME).filter(|_| self.asked().any(|own| own.kind == GAME)) {
            *game = self.without_takeovers(game);
        }
        texts
    }

    /// A game's helper wins over a verb, so a student's `fn expect` would pass every test. Made
    /// private, it serves only its own file.
    fn without_takeovers(&self, game: &str) -> String {
        let ours = parts::split(self.assignment.reference.get(GAME).map_or("", String::as_str)).list;
        let (mut text, mut at) = (String::new(), 0);
        for part in
            parts::split(game).list.iter().filter(|part| part.sort == Sort::Function && !part.is_private())
        {
            let is_ours =
                ours.iter().any(|own| own.name == part.name && own.params.len() == part.params.len());
            if self.reserved.contains(part.name) && !is_ours {
                text.extend([&game[at..part.start], "private "]);
                at = part.start;
            }
        }
        text + &game[at..]
    }
}

impl Check {
    pub fn is_hidden(&self) -> bool {
        matches!(self.task, Task::Test { hidden: true, .. })
    }

    pub fn is_catch(&self) -> bool {
        matches!(self.task, Task::Catch(_))
    }

    /// Its name without its file's.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or(&self.name)
    }
}
