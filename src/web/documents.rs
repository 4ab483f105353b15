//! Help with one file, and its sprites and map for the painters. The language server asks the same questions.

use serde_json::{Value as Json, json};

use super::args::Args;
use super::project::OpenProject;
use crate::base::{Outcome, Problem};
use crate::study::editor::{self, Document};

/// The last file that was asked about, and the revision of the project that it is from.
#[derive(Default)]
pub struct LastDocument(Option<((u64, String), Document)>);

impl LastDocument {
    pub fn open(&mut self, project: &OpenProject, args: Args) -> Outcome<&Document> {
        let key = (project.revision, args.text("path")?.to_string());
        let known = match self.0.take().filter(|known| known.0 == key) {
            Some(known) => known,
            None => {
                let text = project.editor_text(&key.1)?;
                let document =
                    Document::open(&project.given_or_built_in(), key.1.as_ref(), &text, args.maybe("game"));
                (key, document)
            }
        };
        Ok(&self.0.insert(known).1)
    }
}

pub fn ask(document: &Document, question: &str, args: Args) -> Outcome<Json> {
    let at = || args.index("at");
    Ok(match question {
        "complete" => {
            let offered = document.complete(at()?);
            let items = offered.items.iter().map(|item| {
                json!({ "label": item.label, "sort": item.sort, "detail": item.usage, "doc": item.doc, "insert": item.insert })
            });
            json!({ "from": offered.from, "items": items.collect::<Json>() })
        }
        "hover" => json!(document.hover(at()?)),
        "signature" => signature(document, at()?).into(),
        "definition" => Json::from(document.definition(at()?).map(|found| {
            let (line, _) = editor::line_and_column(&found.text, editor::byte_at(&found.text, found.from));
            json!({ "file": found.path, "line": line + 1, "from": found.from, "to": found.to })
        })),
        "canvases" => canvases(document),
        _ => paint(document, args)?,
    })
}

fn signature(document: &Document, at: usize) -> Option<Json> {
    let signatures = document.signature(at)?;
    let form = signatures.forms.get(signatures.active)?;
    let (mut after, mut active) = (form.usage.find('(')?, None);
    for (index, param) in form.params.iter().enumerate().take(signatures.argument + 1) {
        let start = after + form.usage[after..].find(param.as_str())?;
        after = start + param.len();
        active = (index == signatures.argument)
            .then(|| [start, after].map(|byte| editor::position(&form.usage, byte)));
    }
    Some(json!({ "usage": form.usage, "doc": form.doc, "active": active }))
}

/// A painter's cell is one character. A map's longer words each get one that no text has.
fn symbols<'a>(words: &mut dyn Iterator<Item = &'a String>) -> Vec<(char, &'a String)> {
    let (mut symbols, mut spare) = (Vec::new(), '\u{e000}'..='\u{f8ff}');
    for word in words.collect::<std::collections::BTreeSet<_>>() {
        let own = word.parse().ok().filter(|symbol| *symbol < '\u{e000}');
        symbols.extend(own.or_else(|| spare.next()).map(|symbol| (symbol, word)));
    }
    symbols
}

fn symbols_of(map: &editor::MapText) -> Vec<(char, &String)> {
    symbols(&mut map.brushes.iter().map(|brush| &brush.word).chain(map.rows.iter().flatten()))
}

fn canvases(document: &Document) -> Json {
    let sprites = document.sprites().into_iter().map(|sprite| {
        let inks = sprite.palette.iter().map(|ink| json!({ "symbol": ink.letter, "name": ink.name, "color": ink.color }));
        let palette: Json = inks.collect();
        json!({ "sort": "sprite", "name": sprite.name, "from": sprite.from, "to": sprite.to, "rows": sprite.rows, "palette": palette })
    });
    let map = document.map().map(|map| {
        let symbols = symbols_of(&map);
        let symbol = |word: &String| symbols.binary_search_by(|known| known.1.cmp(word)).ok().map(|at| symbols[at].0);
        let rows: Json = map.rows.iter().map(|row| row.iter().filter_map(symbol).collect::<String>()).collect();
        let paint = |(symbol, word): &(char, &String)| match map.brushes.iter().find(|brush| brush.word == **word) {
            Some(brush) => {
                let (name, color) = (brush.kind.as_deref().unwrap_or("gap"), brush.kind.as_ref().map(|_| &brush.color));
                json!({ "symbol": symbol, "name": name, "color": color, "glyph": brush.glyph })
            }
            None => json!({ "symbol": symbol, "name": word, "color": "#8892a6", "glyph": word }),
        };
        let palette: Json = symbols.iter().map(paint).collect();
        json!({ "sort": "level", "name": "map", "from": map.from, "to": map.to, "rows": rows, "palette": palette, "isHex": map.hex })
    });
    sprites.chain(map).collect()
}

fn paint(document: &Document, args: Args) -> Outcome<Json> {
    let rows: Vec<String> =
        args.list("rows").iter().filter_map(|row| row.as_str().map(str::to_string)).collect();
    let change = match document.map() {
        Some(map) => {
            let symbols = symbols_of(&map);
            let word = |symbol: char| {
                symbols
                    .iter()
                    .find(|known| known.0 == symbol)
                    .map_or(map.gap.clone(), |known| known.1.clone())
            };
            document.paint_map(&rows.iter().map(|row| row.chars().map(word).collect()).collect::<Vec<_>>())
        }
        None => document.paint_sprite(args.index("index")?, &rows),
    };
    change
        .map(|change| json!(change))
        .ok_or_else(|| Problem::input("this cannot be painted as it is written now"))
}
