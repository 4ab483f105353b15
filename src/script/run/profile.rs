//! Counts the calls of each hook and helper, and the time spent in it.

use std::collections::BTreeSet;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::base::{Ordered, Outcome, gauges};
use crate::script::load::parse::{Function, Script};
use crate::script::{Datum, Runtime};

#[derive(Debug, Clone, Default)]
pub struct Cost {
    pub file: String,
    pub function: String,
    pub calls: u64,
    /// Including the host's verbs that it calls, but not the hooks and helpers that it sets off.
    pub time: Duration,
}

#[derive(Default)]
pub struct Profile {
    /// By the function's address, which holds for the life of the runtime.
    costs: FxHashMap<usize, Cost>,
    /// The time that calls inside the running one have taken.
    nested: Duration,
}

impl Runtime {
    pub fn start_profile(&self) {
        self.profile.replace(Some(Profile::default()));
        self.is_watched.set(true);
    }

    /// A line for each function of the run that is left to Rhai's evaluator, with the reason.
    pub fn all_uncompiled(&self) -> Vec<String> {
        let catalog = self.catalog();
        let test_files = catalog.test_files.iter().filter_map(|file| file.script(self).ok());
        let mut waiting: Vec<&Script> = catalog.scripts.iter().chain(test_files).collect();
        let (mut seen, mut lines) = (BTreeSet::new(), Vec::new());
        while let Some(script) = waiting.pop() {
            if seen.insert(&script.source.file.name) {
                lines.extend(self.uncompiled(script));
                waiting.extend(script.links.all_imported());
            }
        }
        lines.sort();
        lines
    }

    /// The costliest first.
    pub fn costs(&self) -> Vec<Cost> {
        let profile = self.profile.borrow();
        let mut costs: Vec<Cost> =
            profile.iter().flat_map(|profile| profile.costs.values().cloned()).collect();
        costs.order_by(|a, b| (b.time, b.calls, &a.function).cmp(&(a.time, a.calls, &b.function)));
        costs
    }

    #[cold]
    pub(super) fn timed(
        &self,
        script: &Script,
        function: &Function,
        this: Option<&mut Datum>,
        args: &mut dyn Iterator<Item = Datum>,
    ) -> Outcome<Datum> {
        let outer = self.profile.borrow_mut().as_mut().map(|profile| std::mem::take(&mut profile.nested));
        let started = gauges::time();
        let result = self.enter(script, function, this, args);
        let elapsed = gauges::time().saturating_sub(started);
        if let Some((profile, outer)) = self.profile.borrow_mut().as_mut().zip(outer) {
            let cost = profile.costs.entry(std::ptr::from_ref(function).addr()).or_insert_with(|| Cost {
                file: script.source.file.name.clone(),
                function: function.name.to_string(),
                ..Cost::default()
            });
            cost.calls += 1;
            cost.time += elapsed.saturating_sub(std::mem::replace(&mut profile.nested, outer + elapsed));
        }
        result
    }
}
