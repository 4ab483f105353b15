//! Art files: the finer pictures that lie beside a script. `docs/drawing.md` has the format.
//!
//! Art is no part of a run. Its pixels are read only when a screen with room for them asks.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::parse::Script;
use super::sprite::{Pixel, Sprite};
use crate::base::color::{self, Color};
use crate::base::{File, Outcome, Place, Problem, limits};

const MAGIC: &str = "popwing art ";
const FORMAT: u32 = 1;

/// One of a look's finer pictures.
#[derive(Debug, Clone, PartialEq)]
pub enum Art {
    Named(Arc<ArtFile>, Arc<str>),
    /// The sprite of a kind that has nothing finer.
    Coarse(Arc<Sprite>),
}

impl Art {
    pub fn sprite(&self) -> Option<&Arc<Sprite>> {
        match self {
            Self::Named(file, name) => file.sprite(name),
            Self::Coarse(sprite) => Some(sprite),
        }
    }
}

#[derive(Debug)]
pub struct ArtPicture {
    pub name: String,
    pub heading: Place,
    /// The bytes of the file that its rows take.
    pub rows: Range<usize>,
    /// Every symbol that its rows can use.
    pub palette: Arc<BTreeMap<char, Pixel>>,
    pub sprite: Arc<Sprite>,
}

#[derive(Debug)]
pub struct ArtFile {
    pub file: Arc<File>,
    names: OnceLock<BTreeSet<String>>,
    pictures: OnceLock<Outcome<Vec<ArtPicture>>>,
}

impl PartialEq for ArtFile {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file
    }
}

impl Eq for ArtFile {}

impl ArtFile {
    /// The picture that a kind has unless its look names another.
    pub const MAIN: &str = "main";
    /// The pictures of `game.art` that the host draws: behind everything, under each cell, on each
    /// outermost cell and along the ground.
    pub const SCENERY: [&str; 4] = ["backdrop", "floor", "border", "ground"];

    pub fn new(file: Arc<File>) -> Arc<Self> {
        Arc::new(Self { file, names: OnceLock::new(), pictures: OnceLock::new() })
    }

    /// Stands for a file that could not be read.
    pub fn unreadable(name: &str, problem: Problem) -> Arc<Self> {
        Arc::new(Self { file: File::new(name, ""), names: OnceLock::new(), pictures: Err(problem).into() })
    }

    /// The names of its pictures, found without reading their pixels.
    pub fn names(&self) -> &BTreeSet<String> {
        self.names.get_or_init(|| self.file.text.lines().filter_map(|line| heading(line.trim())).collect())
    }

    pub fn pictures(&self) -> Outcome<&[ArtPicture]> {
        self.pictures.get_or_init(|| parse(&self.file)).as_deref().map_err(Problem::clone)
    }

    pub fn sprite(&self, name: &str) -> Option<&Arc<Sprite>> {
        let pictures = self.pictures().ok()?;
        pictures.iter().find(|picture| picture.name == name).map(|picture| &picture.sprite)
    }
}

/// A kind's own art, or else its role's. A picture that a script or level asks for is never hidden.
pub(super) fn of_kind(script: &Script, role: Option<&Arc<str>>, game: &Script) -> Option<Art> {
    let outlines = ["SPRITE", "SHAPE"];
    if outlines.iter().chain(&["GLYPH"]).any(|name| script.override_of(name).is_some()) {
        return None;
    }
    match &script.source.art {
        Some(file) => Some(Art::Named(file.clone(), ArtFile::MAIN.into())),
        None if script.declarations.iter().any(|own| outlines.contains(&own.name.as_str())) => None,
        None => Some(Art::Named(game.source.art.clone()?, role?.clone())),
    }
}

fn heading(line: &str) -> Option<String> {
    Some(line.strip_prefix('[')?.strip_suffix(']')?.trim().to_lowercase())
}

/// A line without the space around it, and where that starts.
type Line<'a> = (usize, &'a str);

fn place(file: &Arc<File>, (start, text): Line) -> Place {
    Place::new(file, start..start + text.len())
}

fn parse(file: &Arc<File>) -> Outcome<Vec<ArtPicture>> {
    let mut end = 0;
    let lines = file.text.split_inclusive('\n').map(|line| {
        end += line.len();
        (end - line.trim_start().len(), line.trim())
    });
    let mut lines = lines.filter(|(_, text)| !text.is_empty() && !text.starts_with("//")).peekable();
    let first = lines.next().unwrap_or((0, ""));
    check_format(first.1).map_err(|problem| problem.at(place(file, first)))?;
    let symbols = ['.', '#', '+', '-'].into_iter().chain(color::NAMED.iter().map(|named| named.1));
    let known = symbols.filter_map(|symbol| Some((symbol, Sprite::pixel_for(symbol).ok()?)));
    let mut palette: Arc<BTreeMap<char, Pixel>> = Arc::new(known.collect());
    let mut pictures: Vec<ArtPicture> = Vec::new();
    while let Some(line) = lines.next() {
        let here = |problem: Problem| problem.at(place(file, line));
        if let Some(name) = heading(line.1) {
            if pictures.iter().any(|picture| picture.name == name) {
                return Err(here(Problem::script(format!("there are two pictures called `{name}`"))));
            }
            if pictures.len() == limits::ART_PICTURES {
                let most = limits::ART_PICTURES;
                return Err(here(Problem::script(format!("this file is past the limit of {most} pictures"))));
            }
            let is_row = |line: &Line| !line.1.starts_with('[') && !line.1.contains('=');
            let rows: Vec<Line> = std::iter::from_fn(|| lines.next_if(is_row)).collect();
            let sprite = Arc::new(read_rows(file, &name, &rows, &palette).map_err(here)?);
            let rows = rows[0].0..place(file, rows[rows.len() - 1]).span.end;
            pictures.push(ArtPicture {
                name,
                heading: place(file, line),
                rows,
                palette: palette.clone(),
                sprite,
            });
        } else {
            let (symbol, pixel) = read_color(line.1).map_err(here)?;
            Arc::make_mut(&mut palette).insert(symbol, pixel);
        }
    }
    Ok(pictures)
}

fn check_format(line: &str) -> Outcome {
    match line.to_lowercase().strip_prefix(MAGIC).and_then(|format| format.trim().parse::<u32>().ok()) {
        Some(FORMAT) => Ok(()),
        Some(FORMAT..) => {
            Err(Problem::script("this art needs a newer Popwing")
                .fix(format!("this one reads format {FORMAT}")))
        }
        _ => Err(Problem::script("this is not an art file")
            .fix(format!("start it with the line `{MAGIC}{FORMAT}`"))),
    }
}

fn read_color(line: &str) -> Outcome<(char, Pixel)> {
    let (symbol, value) = line.split_once('=').ok_or_else(|| {
        Problem::script("this line is neither a colour nor part of a picture")
            .fix("write a colour as `a = #ff8800`, and put a name such as `[main]` above rows")
    })?;
    let (symbol, value) = match symbol.trim().as_bytes() {
        [symbol] if symbol.is_ascii_alphanumeric() => (char::from(*symbol), value.trim()),
        _ => return Err(Problem::script("a colour must be named by one letter or digit")),
    };
    let pixel = if let Some(shade) = value.to_uppercase().replace(' ', "").strip_prefix("COLOR") {
        let percent = if shade.is_empty() { Some(0) } else { shade.parse().ok() };
        Pixel::Shade(percent.filter(|percent| (-100..=100).contains(percent)).ok_or_else(|| {
            Problem::script(format!("`{value}` is no shade"))
                .fix("use `COLOR-100` for black up to `COLOR+100` for white")
        })?)
    } else if let Some((rgb, opacity)) = value.split_at_checked(7)
        && let (2, Ok(opacity)) = (opacity.len(), u8::from_str_radix(opacity, 16))
    {
        Pixel::Sheer(Color::parse(rgb)?, opacity)
    } else {
        Pixel::Fixed(Color::parse(value)?)
    };
    Ok((symbol, pixel))
}

fn read_rows(
    file: &Arc<File>,
    name: &str,
    rows: &[Line],
    palette: &BTreeMap<char, Pixel>,
) -> Outcome<Sprite> {
    let most = if name == ArtFile::SCENERY[0] { limits::BACKDROP_SIDE } else { limits::SPRITE_SIDE };
    let width = rows.iter().map(|row| row.1.chars().count()).max();
    let width = width.ok_or_else(|| Problem::script(format!("the picture `{name}` has no rows")))?;
    if width.max(rows.len()) > most {
        return Err(Problem::script(format!("this picture is past the limit of {most} pixels along a side")));
    }
    let mut pixels = vec![Pixel::Clear; width * rows.len()];
    for (row, (start, text)) in pixels.chunks_mut(width).zip(rows) {
        for (pixel, (at, symbol)) in row.iter_mut().zip(text.char_indices()) {
            *pixel = *palette.get(&symbol).ok_or_else(|| {
                Problem::script(format!("`{symbol}` has no colour"))
                    .at(Place::new(file, start + at..start + at + symbol.len_utf8()))
                    .fix("use `.` for nothing, or give a letter its colour above, as in `a = #ff8800`")
            })?;
        }
    }
    Ok(Sprite { width, height: rows.len(), pixels })
}
