//! Reads a level written as TOML. Keys may be in any letter case.

use std::borrow::Cow;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::toml_pieces::{Piece, entity_pieces};
use crate::base::text::{printable, suggest};
use crate::base::{File, Ordered, Outcome, Place, Problem};
use crate::script::{Override, Word};
use crate::sim::{Contents, Level, Placement, Row};
use crate::world::{SharedMap, Value};

const FORMAT: i64 = 1;
const SMALL_BYTES: usize = 32 * 1024;
const LIST: &str = "a list, such as [\"one\", \"two\"]";
pub const KEYS: &[&str] =
    &["format", "game", "title", "about", "par", "packs", "spawn", "rows", "settings", "entity"];

type TomlItem<'a> = Spanned<DeValue<'a>>;

/// Reads the parts of one TOML file, with errors that point into it.
pub struct TomlReader<'a> {
    file: &'a Arc<File>,
    /// The part of the file that is read, and where it starts.
    text: &'a str,
    start: usize,
}

pub fn parse(file: &Arc<File>) -> Outcome<Level> {
    let pieces = entity_pieces(file)?;
    // A small file is read whole, so that its first mistake is the one that is told.
    parse_in_pieces(file, if file.text.len() > SMALL_BYTES { &pieces } else { &[] })
}

pub(super) fn parse_in_pieces(file: &Arc<File>, pieces: &[Piece]) -> Outcome<Level> {
    let (mut early, rest) = read_entities_early(file, pieces)?;
    let reader = TomlReader { file, text: &rest, start: 0 };
    let document = reader.document()?;
    let entries = reader.entries(&document)?;
    if entries.is_empty() {
        return Err(Problem::input("this level is empty")
            .at(Place::new(file, 0..0))
            .fix("start it with `game = \"name\"`"));
    }
    reader.check_format(&entries, "level", FORMAT)?;
    let mut level = Level::new(file.clone(), Contents::Entities(Vec::new()));
    let mut has_contents = false;
    for (key, item) in entries {
        let name = key.text.to_lowercase();
        if matches!(name.as_str(), "rows" | "entity") && std::mem::replace(&mut has_contents, true) {
            return Err(Problem::input("a level has `rows` or `[[entity]]`, but not both").at(key.place));
        }
        match name.as_str() {
            "format" => {}
            "game" => level.game = Some(reader.word(&key, item)?),
            "title" => level.title = Some(printable(&reader.word(&key, item)?.text)),
            "about" => level.about = Some(printable(&reader.word(&key, item)?.text)),
            "par" => level.par = Some(reader.count(&key, item)?),
            "packs" => level.packs = reader.words(&key, item)?,
            "spawn" => level.spawn = Some(reader.words(&key, item)?),
            "rows" => level.contents = Contents::Rows(reader.rows(&key, item)?),
            "settings" => level.overrides = reader.overrides(&key, item)?,
            "entity" => {
                let mut placements = std::mem::take(&mut early);
                placements.extend(reader.placements(&key, item)?);
                placements.order_by_key(|placement| placement.kind.place.span.start);
                level.contents = Contents::Entities(placements);
            }
            _ => {
                return Err(Problem::input(format!("a level has no key `{}`", key.text))
                    .at(key.place)
                    .fix(suggest(&name, KEYS.iter().copied()))
                    .note("a setting goes under its script's heading, such as `[settings.game]`."));
            }
        }
    }
    Ok(level)
}

/// Reads the entities that can be read alone. Returns them, and the file with them blanked out.
fn read_entities_early(file: &Arc<File>, pieces: &[Piece]) -> Outcome<(Vec<Placement>, String)> {
    let (mut placements, mut rest) = (Vec::new(), String::new());
    for Piece { span, is_inline } in pieces {
        let text = &file.text[span.clone()];
        if *is_inline {
            // The bracket stands where the character before the piece does.
            let list = format!("[{text}]");
            let reader = TomlReader { file, text: &list, start: span.start - 1 };
            let items = DeValue::parse(&list).map_err(|error| reader.not_toml(&error))?;
            placements.extend(
                reader.placements(&Word { text: "entity".into(), place: reader.place(&items) }, &items)?,
            );
        } else {
            let reader = TomlReader { file, text, start: span.start };
            for (key, item) in reader.entries(&reader.document()?)? {
                placements.extend(reader.placements(&key, item)?);
            }
        }
        rest.push_str(&file.text[rest.len()..span.start]);
        rest.push_str(&" ".repeat(span.len()));
    }
    rest.push_str(&file.text[rest.len()..]);
    Ok((placements, rest))
}

impl<'a> TomlReader<'a> {
    pub fn new(file: &'a Arc<File>) -> Self {
        Self { file, text: &file.text, start: 0 }
    }

    fn placements(&self, key: &Word, item: &TomlItem<'a>) -> Outcome<Vec<Placement>> {
        let tables = self.array(key, item, "a list: start each one with `[[entity]]`")?;
        tables.iter().map(|table| self.placement(key, table)).collect()
    }

    pub fn document(&self) -> Outcome<DeTable<'a>> {
        DeTable::parse(self.text).map(Spanned::into_inner).map_err(|error| self.not_toml(&error))
    }

    fn not_toml(&self, error: &toml::de::Error) -> Problem {
        let span = error.span().unwrap_or(0..0);
        let place = Place::new(self.file, self.start + span.start..self.start + span.end);
        let line = &self.file.text[place.line_span()];
        let why = error.message().lines().next().unwrap_or("");
        let problem = Problem::input(format!("this is not valid TOML: {why}")).at(place);
        if line.contains(['“', '”', '‘', '’']) {
            problem.fix("type straight quotes: \"")
        } else if !line.contains(['=', '[', ']', '"']) {
            problem.fix("if this line is a title, start it with `#`")
        } else {
            problem
        }
    }

    /// Refuses a file from a later release by name, before any key that it may not know.
    pub fn check_format(&self, entries: &[(Word, &TomlItem)], what: &str, newest: i64) -> Outcome {
        let Some((key, item)) = entries.iter().find(|entry| entry.0.text.eq_ignore_ascii_case("format"))
        else {
            return Ok(());
        };
        match self.value(item)? {
            Value::Int(format) if (1..=newest).contains(&format) => Ok(()),
            Value::Int(format) if format > newest => Err(Problem::input(format!(
                "this {what} is in format {format}, and this Popwing reads up to format {newest}"
            ))
            .at(self.place(item))
            .fix("install a newer Popwing")),
            _ => Err(self.wrong(key, item, "a whole number from 1")),
        }
    }

    pub fn place<T>(&self, item: &Spanned<T>) -> Place {
        Place::new(self.file, self.start + item.span().start..self.start + item.span().end)
    }

    pub fn wrong(&self, key: &Word, item: &TomlItem, wanted: &str) -> Problem {
        Problem::input(format!("`{}` must be {wanted}", key.text)).at(self.place(item))
    }

    /// A table's keys and values. Two keys that differ only in letter case are one too many.
    pub fn entries<'t>(&self, table: &'t DeTable<'a>) -> Outcome<Vec<(Word, &'t TomlItem<'a>)>> {
        let mut seen = std::collections::BTreeSet::new();
        let entry = |(key, item): (&Spanned<Cow<str>>, &'t TomlItem<'a>)| {
            let word = Word { text: key.get_ref().trim().to_string(), place: self.place(key) };
            match seen.insert(word.text.to_lowercase()) {
                true => Ok((word, item)),
                false => Err(Problem::input(format!("`{}` is given twice", word.text)).at(word.place)),
            }
        };
        table.iter().map(entry).collect()
    }

    pub fn table<'t>(
        &self,
        key: &Word,
        item: &'t TomlItem<'a>,
        wanted: &str,
    ) -> Outcome<Vec<(Word, &'t TomlItem<'a>)>> {
        self.entries(item.get_ref().as_table().ok_or_else(|| self.wrong(key, item, wanted))?)
    }

    pub fn array<'t>(&self, key: &Word, item: &'t TomlItem<'a>, wanted: &str) -> Outcome<&'t [TomlItem<'a>]> {
        item.get_ref().as_array().map(|items| &items[..]).ok_or_else(|| self.wrong(key, item, wanted))
    }

    pub fn word(&self, key: &Word, item: &TomlItem) -> Outcome<Word> {
        let text = item.get_ref().as_str().ok_or_else(|| self.wrong(key, item, "text in quotes"))?;
        Ok(Word { text: text.trim().to_string(), place: self.place(item) })
    }

    pub fn words(&self, key: &Word, item: &TomlItem<'a>) -> Outcome<Vec<Word>> {
        self.array(key, item, LIST)?.iter().map(|item| self.word(key, item)).collect()
    }

    fn count(&self, key: &Word, item: &TomlItem) -> Outcome<u32> {
        match self.value(item)? {
            Value::Int(count @ 1..) => u32::try_from(count)
                .map_err(|_| Problem::input("this number is too large").at(self.place(item))),
            _ => Err(self.wrong(key, item, "a whole number from 1")),
        }
    }

    fn rows(&self, key: &Word, item: &TomlItem<'a>) -> Outcome<Vec<Row>> {
        // Spaces stay, because in some games they are cells.
        let row = |item: &TomlItem| {
            let (place, text) = (self.word(key, item)?.place, item.get_ref().as_str().unwrap_or(""));
            Ok(Row { start: place.span.start + place.text().find(text).unwrap_or(0), text: text.into() })
        };
        let rows: Vec<Row> = self.array(key, item, LIST)?.iter().map(row).collect::<Outcome<_>>()?;
        match rows.iter().any(|row| !row.text.trim().is_empty()) {
            true => Ok(rows),
            false => Err(Problem::input("`rows` is empty")
                .at(self.place(item))
                .fix("write the kinds of each row in quotes")),
        }
    }

    fn overrides(&self, key: &Word, item: &TomlItem<'a>) -> Outcome<Vec<Override>> {
        let mut overrides = Vec::new();
        for (kind, settings) in self.table(key, item, "a table, such as `[settings.game]`")? {
            for (name, value) in
                self.table(&kind, settings, "under a script's name, as in `[settings.game]`")?
            {
                overrides.push(Override { kind: kind.clone(), name, value: self.value(value)? });
            }
        }
        Ok(overrides)
    }

    fn placement(&self, key: &Word, item: &TomlItem<'a>) -> Outcome<Placement> {
        let (mut kind, mut values) = (None, Vec::new());
        for (name, value) in self.table(key, item, "a table")? {
            match name.text.eq_ignore_ascii_case("kind") {
                true => kind = Some(self.word(&name, value)?),
                false => values.push((name, self.value(value)?)),
            }
        }
        values.shrink_to_fit();
        let missing = || {
            Problem::input("this entity has no `kind`")
                .at(self.place(item))
                .fix("add a line such as `kind = \"name\"`")
        };
        Ok(Placement { kind: kind.ok_or_else(missing)?, values })
    }

    pub fn value(&self, item: &TomlItem) -> Outcome<Value> {
        let unusable = |why: &str| Problem::input(why).at(self.place(item));
        Ok(match item.get_ref() {
            DeValue::String(text) => text.as_ref().into(),
            DeValue::Boolean(truth) => Value::Bool(*truth),
            DeValue::Integer(whole) => Value::Int(
                i64::from_str_radix(whole.as_str(), whole.radix())
                    .map_err(|_| unusable("this number is too large"))?,
            ),
            DeValue::Float(float) => Value::Float(
                float
                    .as_str()
                    .parse()
                    .ok()
                    .filter(|float: &f64| float.is_finite())
                    .ok_or_else(|| unusable("this number is not finite"))?,
            ),
            DeValue::Datetime(_) => {
                return Err(unusable("a date or time cannot be used here").fix("put it in quotes"));
            }
            DeValue::Array(items) => {
                Value::Array(items.iter().map(|item| self.value(item)).collect::<Outcome<_>>()?)
            }
            DeValue::Table(table) => {
                let entries =
                    table.iter().map(|(key, item)| Ok((key.get_ref().to_string(), self.value(item)?)));
                Value::Map(SharedMap::new(entries.collect::<Outcome<_>>()?))
            }
        })
    }
}
