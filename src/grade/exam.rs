//! An assignment made ready to run: the work that is the same for every submission.

use serde::{Deserialize, Serialize};

use super::anatomy::Anatomy;
use super::assignment::{Assignment, RANDOM_BOARDS, Snapshot};
use super::boards::{self, Board};
use crate::base::text;
use crate::base::{Outcome, Problem};
use crate::script::{self, Script};
use crate::sim::{Level, Sim};

/// The kind that students write.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Subject {
    pub kind: String,
    pub role: Option<String>,
    pub has_entities: bool,
    role_hooks: Vec<String>,
    /// The hooks that the reference defines, as they are written after `fn`.
    pub signatures: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Exam {
    pub assignment: Assignment,
    pub subject: Subject,
    pub checks: Vec<Check>,
}

/// One line of the assignment's points.
#[derive(Debug, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub points: f64,
    pub task: Task,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    Test {
        code: String,
        hidden: bool,
    },
    Boards(Vec<Board>),
    /// The student's own tests must catch the faulty script of the check's name.
    Catch,
}

/// The script that `Snapshot::start` loaded as the assignment's kind.
pub fn own_script<'a>(sim: &'a Sim, kind: &str) -> Outcome<&'a Script> {
    Ok(&sim.catalog().scripts[sim.catalog().kind(kind)?])
}

impl Subject {
    pub fn of(sim: &Sim, kind: &str) -> Outcome<Self> {
        let (catalog, id) = (sim.catalog(), sim.catalog().kind(kind)?);
        let role = catalog.role_of(id);
        let mut subject = Self {
            kind: kind.to_string(),
            role: role.map(|role| role.name.to_string()),
            has_entities: catalog.kinds[id].has_entities,
            role_hooks: role.iter().flat_map(|role| &role.hooks).map(|hook| hook.name.clone()).collect(),
            signatures: Vec::new(),
        };
        let hooks = catalog.scripts[id].functions.iter().filter(|function| subject.is_hook(&function.name));
        subject.signatures = hooks.map(|hook| hook.signature()).collect();
        Ok(subject)
    }

    pub fn is_hook(&self, name: &str) -> bool {
        // The game's own hooks, such as `status`, are ordinary names in any other file.
        let is_general = name == "look" || name.starts_with("on_");
        (is_general && script::is_host_hook(name)) || self.role_hooks.iter().any(|hook| hook == name)
    }

    /// Whether a text seems to define one of the hooks. It need not parse.
    pub fn is_answered_by(&self, text: &str) -> bool {
        let words = || text::words(text);
        words().zip(words().skip(1)).any(|(first, name)| first == "fn" && self.is_hook(name))
    }
}

impl Exam {
    pub fn prepare(assignment: Assignment) -> Outcome<Self> {
        let Assignment { snapshot, reference, options, .. } = &assignment;
        let mut sim = snapshot.start(reference, Level::blank())?;
        let subject = Subject::of(&sim, &snapshot.kind)?;
        let settings = own_script(&sim, &snapshot.kind)?.settings.clone();
        let anatomy = Anatomy::new(reference, &subject);
        let mut checks = Vec::new();
        for (name, points) in assignment.points.iter().cloned() {
            let task = match anatomy.find(|part| part.is_test() && part.name == name).first() {
                Some(&test) => {
                    let code = anatomy.lift(test, &settings)?;
                    sim.run_loose_test(&name, &code, options.work).map_err(|failure| {
                        failure
                            .problem
                            .note(format!("the reference does not pass `{name}` as the grader runs it."))
                    })?;
                    Task::Test { code, hidden: anatomy.secret_of(test).is_some() }
                }
                None if name == RANDOM_BOARDS => match boards::draw(&mut sim, &subject.kind, options)? {
                    boards if !boards.is_empty() => Task::Boards(boards),
                    _ => {
                        return Err(Problem::input(format!(
                            "the game has no random boards for `{}`",
                            subject.kind
                        ))
                        .fix(format!("delete the line `{RANDOM_BOARDS}` from the assignment's points")));
                    }
                },
                None => Task::Catch,
            };
            checks.push(Check { name, points, task });
        }
        Ok(Self { assignment, subject, checks })
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.assignment.snapshot
    }

    pub fn work(&self) -> u64 {
        self.assignment.options.work
    }

    pub fn start(&self, text: &str) -> Outcome<Sim> {
        self.snapshot().start(text, Level::blank())
    }
}

impl Check {
    pub fn is_hidden(&self) -> bool {
        matches!(self.task, Task::Test { hidden: true, .. })
    }
}
