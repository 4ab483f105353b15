//! The core as the studio calls it: one JSON request in, one JSON answer out.
//!
//! `studio/src/core/protocol.ts` lists every call with its types. This folder only translates.

mod answers;
mod args;
mod catalog;
mod documents;
mod editing;
mod exports;
mod game;
mod inputs;
mod looking_back;
mod preview;
mod project;
mod searching;
mod sharing;
#[cfg(test)]
mod tests;

use serde_json::{Value as Json, json};

use self::args::Args;
use self::documents::LastDocument;
use self::game::Game;
use self::preview::Previews;
use self::project::OpenProject;
use self::searching::Quest;
use crate::base::{Outcome, Problem};
use crate::picture::Gallery;
use crate::study::step::Trace;

#[derive(Default)]
pub struct Studio {
    project: OpenProject,
    document: LastDocument,
    gallery: Gallery,
    game: Option<Game>,
    previews: Previews,
    quest: Option<Quest>,
    trace: Option<Trace>,
}

fn not_started(what: &str) -> Problem {
    Problem::input(format!("no {what} has been started"))
}

impl Studio {
    pub fn answer(&mut self, request: &[u8]) -> String {
        let outcome = serde_json::from_slice(request)
            .map_err(|error| Problem::input(format!("the page's request is damaged: {error}")))
            .and_then(|request: Json| {
                self.project.update(Args(&request))?;
                self.call(Args(&request).text("name")?, Args(&request["args"]))
            });
        let art = Json::from(self.gallery.take_new_art());
        match outcome {
            Ok(answer) => format!(r#"{{"ok":{answer},"art":{art}}}"#),
            Err(problem) => json!({ "problem": answers::problem(&problem), "art": art }).to_string(),
        }
    }

    fn game(&mut self) -> Outcome<&mut Game> {
        self.game.as_mut().ok_or_else(|| not_started("game"))
    }

    /// Answers with text, because a frame is too large to build as a tree sixty times a second.
    fn call(&mut self, name: &str, args: Args) -> Outcome<String> {
        match name {
            "start" => self.game = Some(Game::start(&self.project, args)?),
            "restore" => self.game = Some(Game::restore(&self.project, args)?),
            "watch" => {
                let (game, is_verified, verdict) = Game::watch(&self.project, args)?;
                let frame = self.game.insert(game).frame(&mut self.gallery);
                return Ok(format!(
                    r#"{{"frame":{frame},"isVerified":{is_verified},"verdict":{}}}"#,
                    json!(verdict)
                ));
            }
            "frame" => {
                self.game()?;
                self.game.iter_mut().try_for_each(|game| game.advance(&self.project, args))?;
            }
            _ => return self.question(name, args).map(|answer| answer.to_string()),
        }
        Ok(self.game.as_mut().map(|game| game.frame(&mut self.gallery)).unwrap_or_default())
    }

    fn question(&mut self, name: &str, args: Args) -> Outcome<Json> {
        match name {
            "games" => Ok(catalog::games(&self.project)),
            "stockFiles" => catalog::stock_files(args),
            "stock" => catalog::stock(&self.project, args),
            "create" => catalog::create(&self.project, args),
            "progress" => catalog::progress(args),
            "reference" => Ok(catalog::reference(&self.project, args)),
            "replay" => self.game()?.replay(),
            "boardText" => Ok(crate::picture::plain::report(self.game()?.player.session.sim())?.into()),
            "why" => looking_back::why(self.game()?, args),
            "cast" => looking_back::cast(self.game()?),
            "trace" => {
                let trace = self.trace.insert(looking_back::trace(self.game.as_ref(), &self.project, args)?);
                Ok(looking_back::outline(trace))
            }
            "traceStep" => looking_back::halt(
                self.trace.as_mut().ok_or_else(|| not_started("trace"))?,
                args,
                &mut self.gallery,
            ),
            "preview" => self.previews.frame(args, &mut self.gallery),
            "search" => self.quest.insert(Quest::start(args)?).advance(),
            "searchOn" => self.quest.as_mut().ok_or_else(|| not_started("search"))?.advance(),
            "check" => editing::check(&self.project, args),
            "test" => editing::test(&self.project, args, &mut self.gallery),
            "complete" | "hover" | "signature" | "definition" | "canvases" | "paint" => {
                documents::ask(self.document.open(&self.project, args)?, name, args)
            }
            "open" => sharing::open(args),
            "text" => Ok(self.project.editor_text(args.text("path")?)?.into()),
            "readProject" => sharing::read_project(args),
            "pack" => sharing::pack(&self.project, args),
            _ => Err(Problem::input(format!("the core has no call `{name}`"))),
        }
    }
}
