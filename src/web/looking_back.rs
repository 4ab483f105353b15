//! An entity's history, and stepping through the past.

use serde_json::{Value as Json, json};

use super::args::Args;
use super::game::Game;
use crate::base::Outcome;
use crate::study::why;

pub fn why(game: &mut Game, args: Args) -> Outcome<Json> {
    let point = args.number("x").ok().zip(args.number("y").ok());
    let id = args.whole("id").ok().or_else(|| why::entity_near(&game.player.session.sim().world(), point?));
    game.inspect(id);
    let Some(id) = id else { return Ok(Json::Null) };
    let history = why::history(&game.player.session.timeline, id)?;
    let change = |change: &why::Change| {
        let site = change.site.as_ref().map(|(file, line)| json!({ "file": file, "line": line }));
        json!({ "tick": change.ticks.0, "when": change.when(), "what": change.what.words(), "cause": change.cause, "site": site })
    };
    let changes: Json = history.changes.iter().map(change).collect();
    Ok(json!({ "id": id, "heading": history.heading(), "fields": history.fields_line(), "changes": changes }))
}

pub fn cast(game: &Game) -> Outcome<Json> {
    Ok(why::cast(&game.player.session.timeline)?.into_iter().map(|(id, text)| json!({ "id": id, "text": text })).collect())
}
