//! The files that the page has open, as a pack in memory.

use std::cell::OnceCell;
use std::sync::Arc;

use super::args::Args;
use crate::base::{File, Outcome, Problem};
use crate::content::{self, Files, Given, Request};
use crate::study::Selection;

#[derive(Default)]
pub struct OpenProject {
    pub name: String,
    pub files: Files,
    /// Counts the changes.
    pub revision: u64,
    given: OnceCell<Outcome<Given>>,
}

impl OpenProject {
    /// Takes in the changes that came with a request.
    pub fn update(&mut self, request: Args) -> Outcome {
        let (put, remove) = (request.list("put"), request.list("remove"));
        let name = request.maybe("project").unwrap_or("project");
        if put.is_empty() && remove.is_empty() && name == self.name {
            return Ok(());
        }
        (self.name, self.revision, self.given) = (name.to_string(), self.revision + 1, OnceCell::new());
        for path in remove.iter().filter_map(|path| path.as_str()) {
            self.files.remove(path);
        }
        for file in put.iter().map(Args) {
            self.files.insert(file.text("path")?.to_string(), file.bytes()?);
        }
        Ok(())
    }

    pub fn given(&self) -> Outcome<&Given> {
        let given = self.given.get_or_init(|| Given::project(&self.name, self.files.clone()));
        given.as_ref().map_err(Problem::clone)
    }

    /// The project, or the built-in games alone while it cannot be read.
    pub fn given_or_built_in(&self) -> Given {
        self.given().cloned().unwrap_or_else(|_| Given::built_in())
    }

    fn file(&self, path: &str) -> Outcome<Arc<File>> {
        let bytes = self
            .files
            .get(path)
            .ok_or_else(|| Problem::input(format!("the project has no file `{path}`")))?;
        content::decode(path, bytes)
    }

    /// What the editor shows: text as it was typed, and other bytes as they are read.
    pub fn editor_text(&self, path: &str) -> Outcome<String> {
        let typed = self.files.get(path).and_then(|bytes| std::str::from_utf8(bytes).ok());
        match typed.filter(|text| !text.contains(['\r', '\0']) && !text.starts_with('\u{feff}')) {
            Some(text) => Ok(text.to_string()),
            None => Ok(self.file(path)?.text.clone()),
        }
    }

    /// The levels that stand beside the scripts, where no game lists them.
    pub fn loose_levels(&self) -> impl Iterator<Item = &String> {
        self.files.keys().filter(|path| !path.contains('/') && content::level_name(path).is_some())
    }

    /// The game that the files are for, or else the one on screen.
    pub fn game(&self, shown: Option<String>) -> Outcome<String> {
        content::game_of_scripts(None, self.given()?).or_else(|problem| shown.ok_or(problem))
    }

    pub fn selection(&self, shown: Option<String>) -> Outcome<Selection> {
        Ok(Selection::whole(&Given { usual_game: shown, ..self.given()?.clone() }))
    }

    /// A project may hold scripts for several games. Each game gets its own.
    pub fn request(&self, level: &str, game: Option<String>) -> Outcome<Request> {
        let mut request = Request { level: level.to_string(), given: self.given()?.clone(), game };
        if request.given.sources.is_empty() {
            return Ok(request);
        }
        let Ok(game) = request.game() else { return Ok(request) };
        let all = request.given.clone();
        let is_for_it = |source: &crate::script::Source| {
            content::game_of_scripts(None, &all.around(vec![source.clone()]))
                .ok()
                .is_none_or(|own| own == game)
        };
        request.given.sources.retain(is_for_it);
        request.given.game.take_if(|own| *own != game);
        Ok(request)
    }
}
