//! The page's calls, made as `core.ts` makes them. The browser tests cover the rest.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};

use super::Studio;

const DRILL: &str = "fn launch(target) { target.energy -= 1; }\n";
const ROW: &str = "regular\nhelmet\nmoustache\n";

fn send(studio: &mut Studio, name: &str, args: Json, put: &[(&str, &str)]) -> Json {
    let put: Json = put.iter().map(|(path, text)| json!({ "path": path, "text": text })).collect();
    let request = json!({ "name": name, "args": args, "put": put });
    serde_json::from_str(&studio.answer(request.to_string().as_bytes())).unwrap()
}

fn call(studio: &mut Studio, name: &str, args: Json, put: &[(&str, &str)]) -> Json {
    let mut answer = send(studio, name, args, put);
    assert!(answer["problem"].is_null(), "{name}: {answer}");
    answer["ok"].take()
}

fn enter(studio: &mut Studio, line: &str, put: &[(&str, &str)]) -> Json {
    call(
        studio,
        "frame",
        json!({ "now": 1, "isStill": true, "inputs": [{ "type": "console", "line": line }] }),
        put,
    )
}

fn started() -> (Studio, Json) {
    let mut studio = Studio::default();
    let frame = call(
        &mut studio,
        "start",
        json!({ "now": 0, "seed": 1 }),
        &[("drill.rhai", DRILL), ("row.txt", ROW)],
    );
    (studio, frame)
}

fn board(studio: &mut Studio) -> String {
    call(studio, "boardText", json!({}), &[]).to_string()
}

#[test]
fn a_project_starts_on_its_own_level_and_an_edit_is_live() {
    let (mut studio, frame) = started();
    assert_eq!((&frame["state"]["game"], &frame["state"]["level"]), (&json!("birds"), &json!("row.txt")));
    let frame = enter(&mut studio, "drill 2", &[("drill.rhai", &DRILL.replace("-= 1", "= 55"))]);
    assert_eq!(frame["state"]["tick"], 1);
    assert!(board(&mut studio).contains("55"));
    let frame = enter(&mut studio, "drill 1", &[("drill.rhai", "fn launch(")]);
    assert_eq!(frame["state"]["broken"][0]["place"]["file"], "drill.rhai");
    assert_eq!(board(&mut studio).matches("55").count(), 2);
}

#[test]
fn a_new_core_goes_on_from_the_recording_that_the_frames_gave() {
    let (mut studio, first) = started();
    let undo = json!({ "now": 1, "inputs": [{ "type": "action", "action": "undo" }] });
    let frames = [
        first,
        enter(&mut studio, "drill 2", &[]),
        enter(&mut studio, "drill 0", &[]),
        call(&mut studio, "frame", undo, &[]),
        enter(&mut studio, "drill 1", &[]),
    ];
    let mut lines = Vec::new();
    for change in frames.iter().map(|frame| &frame["recording"]) {
        lines.truncate(change["keep"].as_u64().unwrap() as usize);
        lines.extend(
            change["lines"].as_array().unwrap().iter().map(|line| format!("{}\n", line.as_str().unwrap())),
        );
    }
    let mut fresh = Studio::default();
    let args = json!({ "replay": lines.concat(), "level": "row.txt", "now": 0 });
    call(&mut fresh, "restore", args, &[("drill.rhai", DRILL), ("row.txt", ROW)]);
    assert_eq!(call(&mut fresh, "frame", json!({ "now": 9 }), &[])["state"]["tick"], 2);
    assert_eq!(board(&mut fresh), board(&mut studio));
}

#[test]
fn places_count_utf16_units() {
    let script = "// 🐦é\nfn launch(target) { target.enrgy -= 1; }";
    let problems = call(&mut Studio::default(), "check", json!({}), &[("drill.rhai", script)]);
    assert_eq!((&problems[0]["place"]["from"], &problems[0]["place"]["to"]), (&json!(34), &json!(39)));
}

#[test]
fn a_project_may_hold_scripts_for_two_games() {
    let (mut studio, _) = started();
    let made =
        call(&mut studio, "create", json!({ "what": "asteroid", "name": "comet", "game": "asteroids" }), &[]);
    let files = made["files"].as_array().unwrap().iter();
    let files: Vec<_> =
        files.map(|file| (file["path"].as_str().unwrap(), file["text"].as_str().unwrap())).collect();
    let frame = call(&mut studio, "start", json!({ "now": 0, "level": made["level"] }), &files);
    assert_eq!((&frame["state"]["game"], &frame["state"]["broken"]), (&json!("asteroids"), &json!([])));
    assert_eq!(call(&mut studio, "check", json!({}), &[]), json!([]));
}

#[test]
fn every_stock_game_has_a_summary_and_a_preview_that_moves() {
    let mut studio = Studio::default();
    let games = call(&mut studio, "games", json!({}), &[]);
    assert_eq!(games.as_array().unwrap().len(), 7);
    for (slot, game) in games.as_array().unwrap().iter().enumerate() {
        assert_ne!(game["about"], "");
        let mut at = |now: f64| {
            call(&mut studio, "preview", json!({ "slot": slot, "level": game["name"], "now": now }), &[])
        };
        let first = at(0.0);
        let later: Vec<Json> = (1..12).map(|step| at(f64::from(step) / 2.0)).collect();
        assert!(
            later.iter().any(|frame| frame["picture"].is_object() && *frame != first),
            "{}",
            game["name"]
        );
    }
}

#[test]
fn a_pack_comes_back_with_the_bytes_that_it_had() {
    let (mut studio, text) = (Studio::default(), DRILL.replace('\n', "\r\n"));
    let pack =
        call(&mut studio, "pack", json!({ "name": "My birds" }), &[("drill.rhai", &text), ("row.txt", ROW)]);
    let opened =
        call(&mut studio, "open", json!({ "name": pack["fileName"], "base64": pack["base64"] }), &[]);
    let files = json!([{ "path": "drill.rhai", "base64": BASE64_STANDARD.encode(text) }, { "path": "row.txt", "text": ROW }]);
    assert_eq!(opened["project"], json!({ "name": "my_birds", "files": files }));
}

#[test]
fn a_painted_level_keeps_its_words_and_the_rest_of_its_text() {
    let (mut studio, level) = (Studio::default(), "# two rows\nking 12\n3 .\n");
    let args = json!({ "path": "row.txt", "game": "birds" });
    let canvas = call(&mut studio, "canvases", args, &[("row.txt", level)])[0].take();
    let rows = json!([canvas["rows"][0], canvas["rows"][0]]);
    let edit = call(&mut studio, "paint", json!({ "path": "row.txt", "index": 0, "rows": rows }), &[]);
    let [from, to] = ["from", "to"].map(|end| edit[end].as_u64().unwrap() as usize);
    assert_eq!(
        [&level[..from], edit["text"].as_str().unwrap(), &level[to..]].concat(),
        "# two rows\nking 12\nking 12\n"
    );
}

#[test]
fn a_fix_lands_in_the_right_place_after_an_invisible_character() {
    let script = "// a\u{200b}\nfn launch(target) { target.enrgy -= 1; }";
    let problems = call(&mut Studio::default(), "check", json!({}), &[("drill.rhai", script)]);
    assert_eq!(problems[0]["edits"], json!([{ "from": 33, "to": 38, "text": "energy" }]));
}

#[test]
fn a_wrong_request_is_an_error() {
    let mut studio = Studio::default();
    for (name, message) in [("frame", "no game has been started"), ("nope", "the core has no call `nope`")] {
        assert_eq!(send(&mut studio, name, json!({}), &[])["problem"]["message"], message);
    }
    assert!(studio.answer(b"{").contains("damaged"));
}
