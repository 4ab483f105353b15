//! What a run's scripts most likely get wrong, although they load and play.

use super::Sim;
use crate::base::Problem;
use crate::script::{Analysis, Origin, Source, is_heard};

impl Sim {
    /// The warnings for the user's own scripts. Built-in and installed ones are someone else's.
    pub fn warnings(&self) -> Vec<Problem> {
        let mut warnings = Vec::new();
        let own = self.program.sources.iter().filter(|source| source.origin < Origin::BuiltIn);
        for warning in own.flat_map(|source| self.warnings_for(source)) {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        warnings
    }

    /// The warnings for one script and the files that it imports.
    pub fn warnings_for(&self, source: &Source) -> Vec<Problem> {
        let files = std::iter::once(&source.file).chain(source.imports.iter().map(|import| &import.file));
        let is_readable = source.plugin.is_none() && self.catalog().broken(&source.kind).is_none();
        let mut warnings: Vec<Problem> =
            files.filter(|_| is_readable).flat_map(|file| self.runtime.warnings(file)).collect();
        let looks = self.catalog().lookup(&source.kind).map_or(Vec::new(), |kind| self.idle_looks(kind));
        // A changed copy of a stock script may leave the stock art behind.
        let is_theirs = |warning: &Problem| {
            warning.place.as_ref().is_none_or(|place| !place.file.name.starts_with("built-in/"))
        };
        warnings.extend(looks.into_iter().filter(is_heard).filter(is_theirs));
        warnings
    }

    /// The warnings that playing has met since this was last asked. Each line is told of once.
    pub fn take_warnings(&self) -> Vec<Problem> {
        self.runtime.take_warnings()
    }

    pub fn analysis(&self) -> &Analysis {
        self.runtime.analysis()
    }
}
