//! Where a sprite's rows and a level's map stand in the text, and how a painter writes them back.

use std::ops::Range;

use serde::Serialize;

use super::{Change, Document, Purpose, change_in};
use crate::base::color;
use crate::script::tokens::unquoted;
use crate::script::tree::Code;
use crate::script::{ArtFile, Look, Pixel, Sprite};
use crate::sim::{Contents, Row};
use crate::world::{Layout, Value};

#[derive(Debug, Serialize)]
pub struct Ink {
    pub letter: char,
    pub name: &'static str,
    /// `None` is clear.
    pub color: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct SpriteText {
    pub from: usize,
    pub to: usize,
    pub name: String,
    pub rows: Vec<String>,
    pub palette: Vec<Ink>,
}

#[derive(Debug, Serialize)]
pub struct Brush {
    pub word: String,
    /// `None` is a gap.
    pub kind: Option<String>,
    pub glyph: char,
    pub color: String,
}

#[derive(Debug, Serialize)]
pub struct MapText {
    pub from: usize,
    pub to: usize,
    pub rows: Vec<Vec<String>>,
    pub gap: String,
    pub hex: bool,
    pub brushes: Vec<Brush>,
}

/// The lines of a level's map.
struct Drawing {
    /// A first line that gives the rows and columns.
    size: Option<Row>,
    rows: Vec<Row>,
    /// Whether each line is one cell of a single row.
    is_list: bool,
}

fn span(row: &Row) -> Range<usize> {
    row.start..row.start + row.text.len()
}

/// The symbols of a `SPRITE`.
fn letters() -> impl Iterator<Item = (char, Pixel)> {
    let letters = ".#+-".chars().chain(color::NAMED.iter().map(|named| named.1));
    letters.filter_map(|letter| Some((letter, Sprite::parse(&[&letter.to_string()]).ok()?.pixel(0, 0))))
}

fn rows_of(sprite: &Sprite) -> Vec<String> {
    let known: Vec<_> = letters().collect();
    let letter = |x, y| known.iter().find(|known| known.1 == sprite.pixel(x, y)).map_or('#', |known| known.0);
    (0..sprite.height).map(|y| (0..sprite.width).map(|x| letter(x, y)).collect()).collect()
}

impl Document {
    /// Where a new setting goes: below the `//!` lines.
    fn top(&self) -> usize {
        let help = self
            .file
            .text
            .split_inclusive('\n')
            .take_while(|line| line.starts_with("//!") && line.ends_with('\n'));
        help.map(str::len).sum()
    }

    /// One change that gives these spans new texts, with more or fewer of them. What stands between them stays.
    fn rewrite(&self, spans: &[Range<usize>], texts: &[String], joint: &str) -> Option<Change> {
        let old = &self.file.text;
        let between = |index: usize| spans.get(index).map(|span| &old[spans[index - 1].end..span.start]);
        let is_plain = |text: &&str| !text.contains(['#', '/']);
        let joint = (1..spans.len()).rev().filter_map(between).find(is_plain).unwrap_or(joint);
        let mut text = texts.first()?.clone();
        for (index, new) in texts.iter().enumerate().skip(1) {
            text.extend([between(index).unwrap_or(joint), new]);
        }
        change_in(&self.text, &self.file, spans.first()?.start..spans.last()?.end, text)
    }

    /// Each sprite of a script or picture of an art file, and where each of its rows stands.
    fn pictures(&self) -> Vec<(SpriteText, Vec<Range<usize>>)> {
        let kind = self.own_kind().zip(self.catalog());
        let own = kind.map_or(color::WHITE, |(kind, catalog)| catalog.scripts[kind].look.color);
        let ink = |letter: char, pixel: Pixel| {
            let name = match letter {
                _ if pixel == Pixel::Clear => "clear",
                '#' if pixel == Pixel::Own => "COLOR",
                '+' if pixel == Pixel::Lighter => "lighter",
                '-' if pixel == Pixel::Darker => "darker",
                _ => color::NAMED
                    .iter()
                    .find(|named| named.2 == pixel.color(own).0)
                    .map_or("", |named| named.0),
            };
            Ink { letter, name, color: (pixel != Pixel::Clear).then(|| pixel.css(own)) }
        };
        let picture = |name: &str, whole: Range<usize>, rows: Vec<Range<usize>>, palette: Vec<Ink>| {
            let texts = rows.iter().map(|row| unquoted(&self.file.text[row.clone()]).to_string());
            let (from, to) = (self.position(whole.start), self.position(whole.end));
            (SpriteText { from, to, name: name.to_string(), rows: texts.collect(), palette }, rows)
        };
        let mut found = Vec::new();
        let inks = || letters().map(|(letter, pixel)| ink(letter, pixel)).collect();
        for code in self.tree().into_iter().flat_map(|tree| tree.all()).filter(|code| code.is_sprite()) {
            found.push(picture(
                code.owner_name(),
                code.span(),
                code.parts().map(Code::span).collect(),
                inks(),
            ));
        }
        let is_bare = self.tree().is_some_and(|tree| tree.declared("SPRITE").is_none());
        if let Some((kind, catalog)) = kind.filter(|(kind, catalog)| is_bare && *kind != catalog.game) {
            let mut offer = picture("SPRITE", self.top()..self.top(), Vec::new(), inks());
            offer.0.rows =
                catalog.scripts[kind].look.sprite.as_deref().map_or(vec!["........".into(); 8], rows_of);
            found.insert(0, offer);
        }
        let art = (self.purpose == Purpose::Art).then(|| ArtFile::new(self.file.clone()));
        for drawn in art.iter().flat_map(|art| art.pictures().unwrap_or_default()) {
            let text = &self.file.text[drawn.rows.clone()];
            let start = |row: &str| drawn.rows.start + row.as_ptr().addr() - text.as_ptr().addr();
            let rows = text.lines().map(str::trim).filter(|row| !row.is_empty() && !row.starts_with("//"));
            let inks = drawn.palette.iter().map(|(letter, pixel)| ink(*letter, *pixel));
            found.push(picture(
                &drawn.name,
                drawn.rows.clone(),
                rows.map(|row| start(row)..start(row) + row.len()).collect(),
                inks.collect(),
            ));
        }
        found
    }

    /// A kind with no `SPRITE` has one to start from, which stands nowhere yet.
    pub fn sprites(&self) -> Vec<SpriteText> {
        self.pictures().into_iter().map(|picture| picture.0).collect()
    }

    /// The change that gives one of `sprites` these rows.
    pub fn paint_sprite(&self, index: usize, rows: &[String]) -> Option<Change> {
        let spans = self.pictures().into_iter().nth(index)?.1;
        if self.purpose == Purpose::Art {
            return self.rewrite(&spans, rows, "\n");
        }
        let texts: Vec<String> =
            rows.iter().map(|row| serde_json::Value::from(row.as_str()).to_string()).collect();
        if spans.is_empty() {
            let setting = format!("const SPRITE = [\n    {},\n];\n", texts.join(",\n    "));
            return change_in(&self.text, &self.file, self.top()..self.top(), setting)
                .filter(|_| !rows.is_empty());
        }
        self.rewrite(&spans, &texts, ", ")
    }

    fn legend(&self) -> Option<&crate::world::Map> {
        match self.catalog().and_then(|catalog| catalog.scripts[catalog.game].settings.get("LEGEND"))? {
            Value::Map(legend) => Some(legend),
            _ => None,
        }
    }

    fn drawing(&self) -> Option<Drawing> {
        let sim = self.sim.as_ref().filter(|_| self.purpose == Purpose::Level)?;
        let (contents, legend) = (&sim.program().level.contents, sim.rules().legend.as_ref());
        let mut rows = match (contents, legend) {
            (Contents::Lines(_), Some(legend)) => legend.rows_of(&self.file).ok()?,
            (Contents::Lines(rows) | Contents::Rows(rows), _) => rows.clone(),
            _ => return None,
        };
        // A row with an escape in it does not stand in the text as it is.
        rows.iter().all(|row| self.file.text.get(span(row)) == Some(&row.text)).then_some(())?;
        let is_size = |row: &Row| {
            row.words().count() == 2
                && row.words().all(|word| word.1.parse::<usize>().is_ok())
                && legend.is_some_and(|legend| !legend.strangers(&row.text).is_empty())
        };
        let size = (rows.len() > 1 && is_size(&rows[0])).then(|| rows.remove(0));
        let is_list = matches!(contents, Contents::Lines(_))
            && legend.is_none()
            && rows.iter().all(|row| row.words().count() == 1);
        Some(Drawing { size, rows, is_list })
    }

    fn cells(&self, row: &Row) -> Vec<String> {
        match self.sim.as_ref().and_then(|sim| sim.rules().legend.as_ref()) {
            Some(legend) => legend.cells(&row.text).map(|cell| cell.1.to_string()).collect(),
            None => row.words().map(|word| word.1.to_string()).collect(),
        }
    }

    fn brushes(&self) -> Vec<Brush> {
        let Some(catalog) = self.catalog() else { return Vec::new() };
        let brush = |word: &str, kind: Option<String>, entry: Option<&Value>| {
            let mut look = kind
                .as_ref()
                .and_then(|kind| catalog.lookup(kind))
                .map_or(Look::for_name("."), |kind| catalog.scripts[kind].look.clone());
            if let Some(Value::Map(entry)) = entry {
                _ = entry.get("color").map(|color| look.set("color", color));
            }
            Brush { word: word.to_string(), kind, glyph: look.glyph, color: look.color.hex() }
        };
        let Some(legend) = self.legend() else {
            let kinds =
                self.kinds(true).into_iter().map(|kind| brush(&kind.label, Some(kind.label.clone()), None));
            return std::iter::once(brush(".", None, None)).chain(kinds).collect();
        };
        let drawn = |(symbol, entry): (&str, &Value)| {
            let top = if let Value::Array(stack) = entry { stack.last() } else { Some(entry) };
            let kind = if let Some(Value::Map(top)) = top { top.get("kind").map(Value::label) } else { None };
            brush(symbol, kind, top)
        };
        legend.iter().map(|(symbol, entry)| drawn((symbol, entry))).collect()
    }

    pub fn map(&self) -> Option<MapText> {
        let (Drawing { rows, is_list, .. }, brushes) = (self.drawing()?, self.brushes());
        let gap = brushes.iter().find(|brush| brush.kind.is_none()).or(brushes.first())?.word.clone();
        let cells: Vec<Vec<String>> = rows.iter().map(|row| self.cells(row)).collect();
        Some(MapText {
            from: self.position(rows.first()?.start),
            to: self.position(span(rows.last()?).end),
            rows: if is_list { vec![cells.concat()] } else { cells },
            gap,
            hex: self.sim.as_ref()?.rules().layout == Layout::Hex,
            brushes,
        })
    }

    /// The change that gives the level these cells. A row that is the same stays as it is written.
    pub fn paint_map(&self, cells: &[Vec<String>]) -> Option<Change> {
        let Drawing { size, rows, is_list } = self.drawing()?;
        let is_toml = matches!(self.sim.as_ref()?.program().level.contents, Contents::Rows(_));
        let quote = self.file.text[..rows.first()?.start].chars().next_back().filter(|_| is_toml);
        if cells.iter().flatten().any(|word| {
            word.is_empty() || word.contains(['\n', '\r']) || (is_toml && word.contains(['"', '\'', '\\']))
        }) {
            return None;
        }
        let write = |(index, row): (usize, &Vec<String>)| match rows.get(index) {
            Some(old) if self.cells(old) == *row => old.text.to_string(),
            old if self.legend().is_some() => {
                let old = old.or(rows.last()).map_or("", |old| &old.text);
                let is_spaced = self.legend().is_some_and(|legend| !legend.contains_key(" "));
                let indent = if is_spaced { &old[..old.len() - old.trim_start().len()] } else { "" };
                format!("{indent}{}", row.join(if is_spaced && old.trim().contains(' ') { " " } else { "" }))
            }
            _ => {
                let width = |x: usize| {
                    cells
                        .iter()
                        .filter_map(|row| row.get(x))
                        .map(|word| word.chars().count())
                        .max()
                        .unwrap_or(0)
                };
                let padded: Vec<String> =
                    row.iter().enumerate().map(|(x, word)| format!("{word:0$}", width(x))).collect();
                padded.join(" ").trim_end().to_string()
            }
        };
        let mut texts: Vec<String> = match cells {
            [row] if is_list => row.clone(),
            _ => cells.iter().enumerate().map(write).collect(),
        };
        let width = cells.iter().map(Vec::len).max()?;
        texts.splice(0..0, size.as_ref().map(|_| format!("{} {width}", cells.len())));
        let spans: Vec<_> = size.iter().chain(&rows).map(span).collect();
        self.rewrite(&spans, &texts, &quote.map_or("\n".to_string(), |quote| format!("{quote}, {quote}")))
    }
}
