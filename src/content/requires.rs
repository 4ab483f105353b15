//! Follows `requires` from pack to pack.

use std::collections::BTreeSet;
use std::sync::Arc;

use semver::Version;

use super::names::HOST;
use super::pack::Pack;
use super::stock;
use crate::base::text::{folded, nearest};
use crate::base::{Outcome, Problem};
use crate::script::Word;

pub fn not_installed(who: &str, name: &Word, known: &[Arc<Pack>]) -> Problem {
    let fix = match nearest(&name.text, known.iter().map(|pack| pack.name.as_str())) {
        Some(near) => format!("did you mean `{near}`? If not, add it with `popwing install`"),
        None => "get it and add it with `popwing install`, or give it with `--with`".to_string(),
    };
    Problem::input(format!("{who} needs the pack `{}`, which is not installed", name.text))
        .at(name.place.clone())
        .fix(fix)
}

impl Pack {
    /// The packs that it requires directly. Of those `known`, the first of a name counts.
    fn needs(&self, known: &[Arc<Pack>]) -> Outcome<Vec<Arc<Pack>>> {
        let mut needed = Vec::new();
        for (word, range) in &self.manifest.requires {
            let name = folded(&word.text);
            let unfit = |have: &Version, fix: String| {
                Problem::input(format!("`{}` needs {name} {range}, but this is {name} {have}", self.name))
                    .at(word.place.clone())
                    .fix(fix)
            };
            if name == HOST || stock::is_built_in(&name) {
                let ours = Version::parse(env!("CARGO_PKG_VERSION")).expect("cargo checks the version");
                if !range.matches(&ours) {
                    return Err(unfit(
                        &ours,
                        "install a Popwing in that range, or another version of the pack".into(),
                    ));
                }
                continue;
            }
            let found = known.iter().find(|pack| pack.name == name);
            let pack = found.ok_or_else(|| not_installed(&format!("`{}`", self.name), word, known))?;
            if !range.matches(&pack.manifest.version) {
                return Err(unfit(
                    &pack.manifest.version,
                    format!("install a version of `{name}` in that range"),
                ));
            }
            needed.push(pack.clone());
        }
        Ok(needed)
    }

    pub fn requirement_on(&self, name: &str) -> Option<&semver::VersionReq> {
        self.manifest.requires.iter().find(|(word, _)| folded(&word.text) == name).map(|required| &required.1)
    }
}

/// `roots` and all that they require, once each. A pack comes before those that it requires,
/// and the roots otherwise keep their order.
pub fn with_required(roots: &[Arc<Pack>], known: &[Arc<Pack>]) -> Outcome<Vec<Arc<Pack>>> {
    let (mut order, mut done) = (Vec::new(), BTreeSet::new());
    for root in roots.iter().rev() {
        // Each pack on the way down from the root, with the requirements still to be visited.
        let mut path = vec![(root.clone(), root.needs(known)?)];
        while let Some((pack, waiting)) = path.last_mut() {
            let Some(next) = waiting.pop() else {
                order.extend(done.insert(pack.name.clone()).then(|| pack.clone()));
                path.pop();
                continue;
            };
            if let Some(start) = path.iter().position(|step| step.0.name == next.name) {
                let names: Vec<&str> =
                    path[start..].iter().map(|step| &*step.0.name).chain([&*next.name]).collect();
                return Err(Problem::input(format!("these packs require each other: {}", names.join(" → ")))
                    .fix("take one of them out of the other's `[requires]`, or move what they share into a third"));
            } else if !done.contains(&next.name) {
                path.push((next.clone(), next.needs(known)?));
            }
        }
    }
    order.reverse();
    Ok(order)
}
