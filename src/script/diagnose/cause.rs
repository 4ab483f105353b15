//! Leads from where a script failed to what made it fail.

use super::tree::{Code, Form};
use crate::base::{Cause, Place, Problem};
use crate::script::{Origin, Runtime};

fn is_loop(code: &Code) -> bool {
    matches!(code.form(), Form::While | Form::For)
}

impl Runtime {
    /// The same failure, told from its cause if a warning or a loop shows that.
    pub fn with_cause(&self, mut problem: Problem) -> Problem {
        let (Some(catalog), Some(place)) = (self.loaded(), problem.place.clone()) else { return problem };
        let is_own = catalog
            .scripts
            .iter()
            .any(|script| script.source.file == place.file && script.source.origin != Origin::BuiltIn);
        // Inside a test's step, the reading would count against its limits.
        if !is_own
            || crate::script::is_running_script()
            || matches!(problem.cause, Cause::Refused | Cause::Input)
        {
            return problem;
        }
        if problem.cause != Cause::Script && problem.fix.as_ref().is_some_and(|fix| fix.contains("a loop")) {
            problem.place = self.busy_loop(&place).or(Some(place));
        }
        let Some(place) = problem.place.clone() else { return problem };
        let (line, findings) = (place.line_span(), self.findings(&place.file));
        let cause = findings.iter().find(|finding| {
            finding.symptoms.iter().any(|symptom| problem.message.contains(symptom))
                && finding.shows_in.iter().any(|span| span.start < line.end && line.start < span.end)
        });
        let Some(cause) = cause.map(|finding| &finding.problem) else { return problem };
        let is_elsewhere = cause.place.as_ref().is_some_and(|other| other.line() != place.line());
        if problem.cause != Cause::Script {
            problem.notes.insert(0, format!("{}.", cause.message));
        } else {
            let effect = std::mem::replace(&mut problem.message, cause.message.clone());
            problem.notes.retain(|note| note.starts_with("while ") || note.starts_with("in tick"));
            problem
                .notes
                .splice(0..0, is_elsewhere.then(|| format!("so line {} failed: {effect}.", place.line())));
        }
        (problem.place, problem.fix, problem.edit) =
            (cause.place.clone(), cause.fix.clone(), cause.edit.clone());
        problem
    }

    /// The head of the loop that most likely used up a step that was stopped here.
    fn busy_loop(&self, stop: &Place) -> Option<Place> {
        let analysis = self.analysis();
        let code = analysis.tree(&stop.file)?.at(stop.span.start);
        // Rhai gives a stop inside a function the place of the call, or of the hook.
        let entered = analysis.callee(code).or(Some(code).filter(|code| code.is(Form::Function)));
        let functions = analysis.reached_from(entered.into_iter().collect());
        let below = functions
            .iter()
            .filter(|function| function.tree.file == stop.file)
            .flat_map(|function| function.all());
        let around = std::iter::successors(Some(code), |inner| inner.inside(&[Form::While, Form::For]));
        let loops: Vec<Code> = around.chain(below).filter(is_loop).collect();
        let findings = self.findings(&stop.file);
        let is_endless = |each: &&Code| {
            findings.iter().any(|finding| {
                finding.symptoms.contains(&"limit") && finding.shows_in[1..].contains(&each.span())
            })
        };
        let each = loops
            .iter()
            .find(is_endless)
            .or(loops.iter().find(|each| each.is(Form::While)))
            .or(loops.first())?;
        // Inside a `for` loop, the line that was running says more than the loop's head.
        (each.is(Form::While) || !each.holds(code)).then(|| each.place())
    }
}
