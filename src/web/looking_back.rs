//! An entity's history, and stepping through the past.

use serde_json::{Value as Json, json};

use super::args::Args;
use super::game::Game;
use super::project::OpenProject;
use super::{answers, not_started};
use crate::base::{Outcome, Problem};
use crate::picture::Gallery;
use crate::study::step::{Activation, Scope, Trace};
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
    Ok(why::cast(&game.player.session.timeline)?
        .into_iter()
        .map(|(id, text)| json!({ "id": id, "text": text }))
        .collect())
}

pub fn trace(game: Option<&Game>, project: &OpenProject, args: Args) -> Outcome<Trace> {
    let (of, scope) = (Args(&args.0["of"]), if args.flag("withStock") { Scope::All } else { Scope::Own });
    if let Some(test) = of.maybe("test") {
        let shown = game.map(|game| game.player.session.program().game.clone());
        let file = of.text("file")?;
        let selected =
            project.selection(shown)?.find()?.into_iter().find(|selected| selected.source.file.name == file);
        let selected =
            selected.ok_or_else(|| Problem::input(format!("the project has no script `{file}`")))?;
        return Trace::of_test(&selected.program?, &selected.source.kind, test, scope);
    }
    let player = &game.ok_or_else(|| not_started("game"))?.player;
    match of.flag("failure") {
        true => {
            player.trace_failure(scope).unwrap_or_else(|| Err(Problem::input("the last step did not fail")))
        }
        false => Trace::of_tick(&player.session.timeline, of.whole("tick")?, scope),
    }
}

pub fn outline(trace: &Trace) -> Json {
    let failure = trace.failure.as_ref().map(|problem| format!("It ends in an error: {}", problem.brief()));
    json!({ "title": trace.title, "steps": trace.halts.len(), "note": trace.note().or(failure) })
}

pub fn halt(trace: &mut Trace, args: Args, gallery: &mut Gallery) -> Outcome<Json> {
    let index = args.index("index")?;
    let picture = answers::still(&trace.scene(index), gallery);
    let halt =
        trace.halts.get(index).ok_or_else(|| Problem::input(format!("the trace has no step {index}")))?;
    let call = |call: &Activation| json!({ "name": call.name, "site": { "file": call.file, "line": call.line }, "variables": call.variables });
    Ok(json!({
        "site": { "file": halt.file, "line": halt.line },
        "calls": halt.calls.iter().map(call).collect::<Json>(),
        "printed": trace.halts[..=index].iter().flat_map(|halt| halt.printed.clone()).collect::<Json>(),
        "isEnd": halt.is_end,
        "picture": picture,
    }))
}
