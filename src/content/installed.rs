//! The installed packs, and what keeps their requirements met as they come and go.

use std::sync::Arc;

use super::pack::Pack;
use crate::base::text::{choices, suggest};
use crate::base::{Outcome, Problem};

#[derive(Debug, Default)]
pub struct Installed {
    /// Sorted by name.
    pub packs: Vec<Arc<Pack>>,
    /// The name of each that cannot be read, and why.
    pub damaged: Vec<(String, Problem)>,
}

impl Installed {
    pub fn named(&self, name: &str) -> Option<&Arc<Pack>> {
        self.packs.iter().find(|pack| pack.name == name)
    }

    pub fn check_removable(&self, name: &str) -> Outcome {
        let names = || {
            self.packs.iter().map(|pack| &*pack.name).chain(self.damaged.iter().map(|damaged| &*damaged.0))
        };
        if names().all(|known| known != name) {
            return Err(Problem::input(format!("no pack `{name}` is installed")).fix(suggest(name, names())));
        }
        let users: Vec<&str> = self
            .packs
            .iter()
            .filter(|pack| pack.requirement_on(name).is_some())
            .map(|pack| &*pack.name)
            .collect();
        if !users.is_empty() {
            return Err(Problem::input(format!(
                "`{name}` is still needed by {}",
                choices(&users).replace("` or `", "` and `")
            ))
            .fix(format!("remove them together: `popwing uninstall {} {name}`", users.join(" "))));
        }
        Ok(())
    }
}
