//! What could stand at a place in a level.

use super::Document;
use super::symbols::{self, Symbol, words};
use crate::content::LEVEL_KEYS;
use crate::script::{GAME, SPAWN};

impl Document {
    pub(super) fn level_offers(&self, start: usize) -> Vec<Symbol> {
        let before = &self.file.text[..start];
        let line = before.rsplit('\n').next().unwrap_or("").trim_start().to_lowercase();
        if line.starts_with('#') {
            return Vec::new();
        } else if !self.file.name.to_lowercase().ends_with(".toml") {
            return self.kinds(true);
        }
        let lines = || before.lines().rev().map(str::trim);
        let heading =
            lines().find(|line| line.starts_with('[') && line.ends_with(']') && !line.contains('"'));
        let heading = heading.unwrap_or("").trim_matches(['[', ']']).to_lowercase();
        let key = lines()
            .find_map(|line| line.split_once('='))
            .map_or(String::new(), |pair| pair.0.trim().to_lowercase());
        let is_value = line.contains(['=', '"', '\'']);
        let kind = |name: &str| self.catalog()?.lookup(name.trim().trim_matches(['"', '\'']));
        match (key.as_str(), heading.strip_prefix("settings.")) {
            _ if line.starts_with("[settings.") => self.kinds(false),
            _ if line.starts_with('[') => words("keyword", &["entity", "settings"]),
            ("game", None) if is_value => {
                self.games.iter().map(|game| Symbol::word("text", game, "")).collect()
            }
            ("rows" | "kind", None) if is_value => self.kinds(true),
            ("spawn", None) if is_value => self
                .kinds(false)
                .into_iter()
                .filter(|kind| kind.usage.ends_with(&format!("({SPAWN})")))
                .collect(),
            ("color" | "background" | "ground", _) if is_value => symbols::colors(),
            (_, Some(_)) if is_value => self.kinds(false),
            _ if is_value => Vec::new(),
            (_, Some(script)) => {
                let own = kind(script)
                    .and_then(|kind| self.tree_of(kind))
                    .map_or(Vec::new(), |tree| symbols::declarations(tree, true));
                let lower = |setting: Symbol| Symbol {
                    label: setting.label.to_lowercase(),
                    insert: setting.label.to_lowercase(),
                    ..setting
                };
                own.into_iter().chain(self.host_settings(script == GAME)).map(lower).collect()
            }
            _ if heading == "entity" => {
                let own = lines()
                    .take_while(|line| !line.starts_with('['))
                    .find_map(|line| line.strip_prefix("kind")?.split_once('='));
                self.fields(own.and_then(|pair| kind(pair.1)))
                    .into_iter()
                    .filter(|field| !["id", "role"].contains(&&*field.label))
                    .collect()
            }
            _ => words("keyword", LEVEL_KEYS),
        }
    }
}
