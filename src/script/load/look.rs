//! How a thing is drawn, read from a kind's settings, from its `look()` hook or from a mark.

use std::sync::Arc;

use unicode_width::UnicodeWidthChar;

use super::art::Art;
use super::sprite::Sprite;
use crate::base::color::{self, Color};
use crate::base::text::{grouped, is_unsafe, printable, suggest};
use crate::base::{Outcome, Problem, limits};
use crate::world::{Board, Value};

/// What is drawn in place of a glyph or a circle. Lengths are in the board's units.
#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    Box(f64, f64),
    Disc(f64),
    /// One cell of a grid of values, with its side.
    Tile(f64),
    /// Its points are counted from the figure's place.
    Line(Arc<[(f64, f64)]>),
    Text(Arc<str>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Look {
    pub glyph: char,
    /// Whether a script chose the glyph.
    pub has_glyph: bool,
    pub color: Color,
    pub background: Option<Color>,
    pub sprite: Option<Arc<Sprite>>,
    /// Finer pictures for a screen with room, from the back to the front.
    pub art: Vec<Art>,
    /// An outline for open space, in radii from the centre, pointing right with y down.
    pub shape: Option<Arc<[(f64, f64)]>>,
    pub form: Option<Form>,
    pub is_hollow: bool,
    /// The height of text, or the thickness of a line.
    pub size: Option<f64>,
    /// Degrees counter-clockwise by which it is turned.
    pub angle: f64,
    /// A higher one is drawn in front.
    pub layer: f64,
    pub label: Option<Arc<str>>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            glyph: '?',
            has_glyph: false,
            color: color::WHITE,
            background: None,
            sprite: None,
            art: Vec::new(),
            shape: None,
            form: None,
            is_hollow: false,
            size: None,
            angle: 0.0,
            layer: 0.0,
            label: None,
        }
    }
}

impl Look {
    /// The settings that give a kind its look.
    pub const SETTINGS: [&str; 5] = ["GLYPH", "COLOR", "BACKGROUND", "SPRITE", "SHAPE"];
    /// The keys that each give a look its form.
    pub const FORMS: [&str; 4] = ["box", "disc", "line", "text"];
    pub const KEYS: [&str; 12] = [
        "glyph",
        "color",
        "background",
        "sprite",
        "shape",
        "angle",
        "label",
        "layer",
        "like",
        "art",
        "hollow",
        "size",
    ];

    /// A kind with no `GLYPH` is drawn as the first letter of its name.
    pub fn for_name(name: &str) -> Self {
        let short = name.rsplit('/').next().unwrap_or(name);
        Self { glyph: short.chars().find(|&c| is_glyph(c)).unwrap_or('?'), ..Self::default() }
    }

    /// Sets one part. `key` is in lower case, and `()` takes an optional part away.
    /// `like` and `art` name other files, so the scene sets those.
    pub fn set(&mut self, key: &str, value: &Value) -> Outcome {
        let wrong = |sort: &str| Problem::script(format!("the {key} must be {sort}, not {}", value.sort()));
        let color = || Color::parse(value.text().ok_or_else(|| wrong("text, such as \"red\""))?);
        let number = || value.number().filter(|number| number.is_finite()).ok_or_else(|| wrong("a number"));
        match (key, value) {
            ("background", Value::Nothing) => self.background = None,
            ("sprite", Value::Nothing) => self.sprite = None,
            ("shape", Value::Nothing) => self.shape = None,
            // A box takes its size from its fields, so the scene gives it its form.
            ("shape", Value::Text(text)) if text.eq_ignore_ascii_case("box") => self.shape = None,
            ("label", Value::Nothing) => self.label = None,
            ("box" | "disc" | "line" | "text", Value::Nothing) => {}
            ("glyph", _) => (self.glyph, self.has_glyph) = (glyph(value)?, true),
            ("color", _) => self.color = color()?,
            ("background", _) => self.background = Some(color()?),
            ("label", _) => self.label = Some(printable(&value.label()).into()),
            ("angle", _) => self.angle = number()?,
            ("layer", _) => self.layer = number()? + 0.0,
            ("size", _) => self.size = Some(length(number()?)),
            ("hollow", Value::Bool(is_hollow)) => self.is_hollow = *is_hollow,
            ("hollow", _) => return Err(wrong("true or false")),
            ("disc", _) => self.form = Some(Form::Disc(length(number()?))),
            ("text", _) => self.form = Some(Form::Text(printable(&value.label()).into())),
            ("box", _) => {
                let (width, height) = value
                    .point()
                    .ok_or_else(|| Problem::script("a box must be a width and a height, such as [4, 2]"))?;
                self.form = Some(Form::Box(length(width), length(height)));
            }
            ("sprite", Value::Array(rows)) => {
                let rows: Option<Vec<&str>> = rows.iter().map(Value::text).collect();
                let rows = rows
                    .ok_or_else(|| Problem::script("each row of a sprite must be text, such as \".##.\""))?;
                self.sprite = Some(Arc::new(Sprite::parse(&rows)?)).filter(|sprite| sprite.width > 0);
            }
            ("shape", Value::Array(corners)) => {
                self.shape = Some(points(corners, "shape", "corner", limits::SHAPE_CORNERS)?)
            }
            ("line", Value::Array(ends)) => {
                self.form = Some(Form::Line(points(ends, "line", "point", limits::LINE_POINTS)?))
            }
            ("shape", _) => return Err(wrong("an array of corners or \"box\"")),
            ("sprite" | "line", _) => return Err(wrong("an array")),
            ("grid" | "legend" | "panel" | "launcher", _) => {
                return Err(Problem::script(format!("only a mark can have `{key}`"))
                    .fix("return it from `fn marks()` in game.rhai"));
            }
            _ => {
                let keys = Self::KEYS.into_iter().chain(Self::FORMS);
                return Err(Problem::script(format!("a look has no `{key}`")).fix(suggest(key, keys)));
            }
        }
        Ok(())
    }

    /// The pictures of its art, or none if any of them is missing or damaged.
    pub fn fine_pictures(&self) -> Vec<&Arc<Sprite>> {
        self.art.iter().map(Art::sprite).collect::<Option<_>>().unwrap_or_default()
    }

    /// The side of a thing that has no size of its own.
    pub fn usual_side(board: Board) -> f64 {
        if board.has_cells() { 1.0 } else { board.width.max(board.height) as f64 / 20.0 }
    }

    /// In open space, the side of the square that its picture fills. That holds all of its shape.
    pub fn side(&self, radius: f64, board: Board) -> f64 {
        let corners = self.shape.iter().flat_map(|shape| shape.iter());
        let reach = corners.fold(1.0, |reach: f64, (x, y)| reach.max(x.abs()).max(y.abs()));
        if radius > 0.0 { 2.0 * radius * reach } else { Self::usual_side(board) }
    }

    pub fn text_height(&self, board: Board) -> f64 {
        self.size.unwrap_or(0.7 * Self::usual_side(board))
    }
}

/// Like a radius, a length stops at 0.
fn length(number: f64) -> f64 {
    number.clamp(0.0, limits::COORDINATE)
}

fn is_glyph(c: char) -> bool {
    !is_unsafe(c) && c.width() == Some(1)
}

pub fn glyph(value: &Value) -> Outcome<char> {
    let text = value.label();
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (Some(glyph), None) if is_glyph(glyph) => Ok(glyph),
        _ => Err(Problem::script(format!("`{text}` cannot be a glyph"))
            .fix("use one narrow character, such as \"@\"; an emoji takes two cells")),
    }
}

fn points(items: &[Value], whole: &str, part: &str, most: usize) -> Outcome<Arc<[(f64, f64)]>> {
    if items.len() > most {
        let most = grouped(most as u64);
        return Err(Problem::script(format!("this {whole} is past the limit of {most} {part}s")));
    }
    let points: Option<Arc<[(f64, f64)]>> = items.iter().map(Value::point).collect();
    points.ok_or_else(|| {
        Problem::script(format!("each {part} of a {whole} must be two numbers, such as [1, -0.5]"))
    })
}
