//! The per-user data folder.

use std::path::PathBuf;

/// The folder for installed packs and saved progress. It may not exist yet, and may be read-only.
pub fn home() -> Option<PathBuf> {
    match std::env::var_os("POPWING_HOME").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => directories::BaseDirs::new().map(|folders| folders.data_dir().join("popwing")),
    }
}
