//! What a player should know about where a program's scripts came from.

use crate::base::text::printable;
use crate::script::Plugin;
use crate::sim::Program;

impl Program {
    /// A sentence for each built-in script that another file has taken the place of.
    pub fn announcements(&self) -> Vec<String> {
        let replacing = self.sources.iter().filter(|source| source.replaces_stock);
        replacing
            .map(|source| printable(&format!("{} replaces the built-in `{}`", source.file.name, source.kind)))
            .collect()
    }

    /// The native plugins that it runs, once each.
    pub fn plugins(&self) -> Vec<&Plugin> {
        let mut plugins = Vec::new();
        for source in &self.sources {
            let imported = source.imports.iter().flat_map(|import| &import.plugin);
            for plugin in source.plugin.iter().chain(imported) {
                if !plugins.contains(&plugin) {
                    plugins.push(plugin);
                }
            }
        }
        plugins
    }
}
