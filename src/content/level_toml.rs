//! Reads a level written as TOML. Keys may be in any letter case.

use std::borrow::Cow;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::text::{printable, suggest};
use crate::base::{File, Outcome, Place, Problem};
use crate::script::{Override, Word};
use crate::sim::{Contents, Level, Placement, Row};
use crate::world::Value;

const FORMAT: i64 = 1;
const KEYS: &[&str] =
    &["format", "game", "title", "about", "par", "packs", "spawn", "rows", "settings", "entity"];

type Item<'a> = Spanned<DeValue<'a>>;

/// Reads the parts of one TOML file, with errors that point into it.
pub struct Reader<'a> {
    file: &'a Arc<File>,
    /// The part of the file that is read, and where it starts.
    text: &'a str,
    start: usize,
}

pub fn parse(file: &Arc<File>) -> Outcome<Level> {
    let (mut early, rest) = read_entities_early(file)?;
    let reader = Reader { file, text: &rest, start: 0 };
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
                placements.sort_by_key(|placement| placement.kind.place.span.start);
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

/// Entities parsed together. TOML's tree takes 3 KB for each, so a large level is read in batches.
const BATCH: usize = 256;

/// Reads the batches that hold nothing but `[[entity]]` tables. Returns their entities, and the
/// file with those batches blanked out. The first batch always stays.
fn read_entities_early(file: &Arc<File>) -> Outcome<(Vec<Placement>, Cow<'_, str>)> {
    let (mut placements, mut rest) = (Vec::new(), Cow::from(&file.text));
    // Inside a string of several lines, a line that looks like a heading is none.
    if file.text.contains("\"\"\"") || file.text.contains("'''") {
        return Ok((placements, rest));
    }
    let starts: Vec<usize> =
        file.text.match_indices("\n[[entity]]").map(|found| found.0 + 1).step_by(BATCH).skip(1).collect();
    for bounds in starts.windows(2) {
        let reader = Reader { file, text: &file.text[bounds[0]..bounds[1]], start: bounds[0] };
        let Ok(document) = reader.document() else { continue };
        if let [(key, item)] = &reader.entries(&document)?[..] {
            placements.extend(reader.placements(key, item)?);
            rest.to_mut().replace_range(bounds[0]..bounds[1], &" ".repeat(reader.text.len()));
        }
    }
    Ok((placements, rest))
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a Arc<File>) -> Self {
        Self { file, text: &file.text, start: 0 }
    }

    fn placements(&self, key: &Word, item: &Item<'a>) -> Outcome<Vec<Placement>> {
        let tables = self.array(key, item, "a list: start each one with `[[entity]]`")?;
        tables.iter().map(|table| self.placement(key, table)).collect()
    }

    pub fn document(&self) -> Outcome<DeTable<'a>> {
        DeTable::parse(self.text).map(Spanned::into_inner).map_err(|error| {
            let place = Place::new(self.file, error.span().unwrap_or(0..0));
            let line = &self.file.text[place.line_span()];
            let problem = Problem::input(format!(
                "this is not valid TOML: {}",
                error.message().lines().next().unwrap_or("")
            ))
            .at(place);
            if line.contains(['“', '”', '‘', '’']) {
                problem.fix("type straight quotes: \"")
            } else if !line.contains(['=', '[', ']', '"']) {
                problem.fix("if this line is a title, start it with `#`")
            } else {
                problem
            }
        })
    }

    /// Refuses a file from a later release by name, before any key that it may not know.
    pub fn check_format(&self, entries: &[(Word, &Item)], what: &str, newest: i64) -> Outcome {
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

    pub fn wrong(&self, key: &Word, item: &Item, wanted: &str) -> Problem {
        Problem::input(format!("`{}` must be {wanted}", key.text)).at(self.place(item))
    }

    /// A table's keys and values. Two keys that differ only in letter case are one too many.
    pub fn entries<'t>(&self, table: &'t DeTable<'a>) -> Outcome<Vec<(Word, &'t Item<'a>)>> {
        let mut seen = std::collections::BTreeSet::new();
        let entry = |(key, item): (&Spanned<Cow<str>>, &'t Item<'a>)| {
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
        item: &'t Item<'a>,
        wanted: &str,
    ) -> Outcome<Vec<(Word, &'t Item<'a>)>> {
        self.entries(item.get_ref().as_table().ok_or_else(|| self.wrong(key, item, wanted))?)
    }

    pub fn array<'t>(&self, key: &Word, item: &'t Item<'a>, wanted: &str) -> Outcome<&'t [Item<'a>]> {
        item.get_ref().as_array().map(|items| &items[..]).ok_or_else(|| self.wrong(key, item, wanted))
    }

    pub fn word(&self, key: &Word, item: &Item) -> Outcome<Word> {
        let text = item.get_ref().as_str().ok_or_else(|| self.wrong(key, item, "text in quotes"))?;
        Ok(Word { text: text.trim().to_string(), place: self.place(item) })
    }

    pub fn words(&self, key: &Word, item: &Item<'a>) -> Outcome<Vec<Word>> {
        self.array(key, item, "a list, such as [\"one\", \"two\"]")?
            .iter()
            .map(|item| self.word(key, item))
            .collect()
    }

    fn count(&self, key: &Word, item: &Item) -> Outcome<u32> {
        match self.value(item)? {
            Value::Int(count @ 1..) => u32::try_from(count)
                .map_err(|_| Problem::input("this number is too large").at(self.place(item))),
            _ => Err(self.wrong(key, item, "a whole number from 1")),
        }
    }

    fn rows(&self, key: &Word, item: &Item<'a>) -> Outcome<Vec<Row>> {
        let row = |word: Word| Row {
            start: word.place.span.start + word.place.text().find(&word.text).unwrap_or(0),
            text: word.text.into(),
        };
        let rows: Vec<Row> = self.words(key, item)?.into_iter().map(row).collect();
        match rows.iter().any(|row| row.words().next().is_some()) {
            true => Ok(rows),
            false => Err(Problem::input("`rows` is empty")
                .at(self.place(item))
                .fix("write the kinds of each row in quotes")),
        }
    }

    fn overrides(&self, key: &Word, item: &Item<'a>) -> Outcome<Vec<Override>> {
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

    fn placement(&self, key: &Word, item: &Item<'a>) -> Outcome<Placement> {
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

    pub fn value(&self, item: &Item) -> Outcome<Value> {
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
                Value::Map(Arc::new(entries.collect::<Outcome<_>>()?))
            }
        })
    }
}
