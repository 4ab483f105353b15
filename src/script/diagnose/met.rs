//! A run's warnings: those found by reading its scripts, and those met while playing.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rhai::Position;

use super::infer::Analysis;
use super::warn::{self, Finding};
use crate::base::{File, Outcome, Place, Problem, limits};
use crate::script::run::convert::sort_named;
use crate::script::{Function, Origin, Runtime, Script};

#[derive(Default)]
pub struct Diagnosis {
    /// Only made when something asks, since playing does not need it.
    analysis: OnceCell<Analysis>,
    findings: RefCell<BTreeMap<String, Rc<[Finding]>>>,
    /// The file and line of each warning met so far.
    met: RefCell<BTreeSet<(usize, usize)>>,
    untold: RefCell<Vec<Problem>>,
}

/// False for a warning that a comment silences.
pub fn is_heard(warning: &Problem) -> bool {
    !warning.warning.zip(warning.place.as_ref()).is_some_and(|(name, place)| warn::is_allowed(name, place))
}

impl Runtime {
    pub fn analysis(&self) -> &Analysis {
        self.diagnosis.analysis.get_or_init(|| Analysis::new(self.loaded(), None))
    }

    pub(super) fn findings(&self, file: &Arc<File>) -> Rc<[Finding]> {
        let mut known = self.diagnosis.findings.borrow_mut();
        if let Some(findings) = known.get(&file.name) {
            return findings.clone();
        }
        let tree = self.analysis().tree(file);
        let mut findings = tree.map_or(Vec::new(), |tree| warn::findings(self, self.analysis(), tree));
        findings.retain(|finding| is_heard(&finding.problem));
        known.entry(file.name.clone()).or_insert(findings.into()).clone()
    }

    /// The warnings for a loaded script or a file that one imports, in the order of the file.
    pub fn warnings(&self, file: &Arc<File>) -> Vec<Problem> {
        self.findings(file).iter().map(|finding| finding.problem.clone()).collect()
    }

    /// Notes that values of two of Rhai's types were compared. A line is only told of once.
    #[cold]
    pub fn met_unlike(&self, script: &Script, at: Position, operator: &str, left: &str, right: &str) {
        self.met(script, at.line().unwrap_or(0), &|| {
            warn::unlike(operator, sort_named(left), sort_named(right)).at(script.place(at))
        });
    }

    /// Notes a warning for a line of the user's own script, unless that line has had one.
    pub fn met(&self, script: &Script, line: usize, warning: &dyn Fn() -> Problem) {
        let (mut met, file) = (self.diagnosis.met.borrow_mut(), &script.source.file);
        let is_own = script.source.origin < Origin::BuiltIn && !script.source.kind.is_empty();
        if is_own && met.len() < limits::REPORTED_MISTAKES && met.insert((Arc::as_ptr(file).addr(), line)) {
            self.diagnosis.untold.borrow_mut().push(warning());
        }
    }

    /// The warnings met since this was last asked, apart from lines that reading already found.
    pub fn take_warnings(&self) -> Vec<Problem> {
        let is_new = |place: &Place| {
            let told = self.findings(&place.file);
            !told.iter().any(|told| {
                told.problem.warning == Some("unlike") && place.line_span().contains(&told.shows_in[0].start)
            })
        };
        let mut warnings = self.diagnosis.untold.take();
        warnings.retain(|warning| is_heard(warning) && warning.place.as_ref().is_some_and(is_new));
        warnings
    }

    /// The failure of a test that ended in `false`, unless it has something else to judge by.
    pub fn judge_false(&self, script: &Script, test: &Function) -> Outcome {
        let functions = self.analysis().tree(&script.source.file).map_or(Vec::new(), |tree| tree.functions());
        match functions.into_iter().find(|function| function.name() == test.name.as_str()) {
            Some(code) if !warn::may_fail(self.analysis(), code) => {
                let last = code.part(0).parts().next_back().unwrap_or(code);
                Err(Problem::script("this test has no `expect`, and it ends in `false`")
                    .at(Place::new(&script.source.file, last.span()))
                    .fix("write `expect(actual, wanted);`, which also shows the two values"))
            }
            _ => Ok(()),
        }
    }
}
