//! Writes values for people to read.

use std::fmt::Write;

use crate::base::{Problem, limits};
use crate::script::sandbox::meter::check_memory;
use crate::script::{Datum, Runtime, Subject};
use crate::world::{Value, World};

struct Writer<'a> {
    text: String,
    /// An array or a map is cut short with `…` once there are this many bytes.
    most: usize,
    /// With the world, entities and states show their fields.
    world: Option<&'a World>,
}

impl Datum {
    /// As `to_string` writes an array or a map.
    pub fn show(&self) -> String {
        Writer { text: String::new(), most: limits::VALUE_BYTES, world: None }.finish(self)
    }
}

impl Runtime {
    /// As `print` shows it: an entity with its kind and fields.
    pub fn describe(&self, value: &Datum, most_bytes: usize) -> String {
        let world = self.world.try_borrow().ok();
        Writer { text: String::new(), most: most_bytes, world: world.as_deref() }.finish(value)
    }

    pub fn print(&self, text: &str) {
        self.meter.add_instructions(text.len() as u64 / 16);
        if let Err(problem) = self.output.borrow_mut().print(text) {
            self.meter.stop(problem);
        }
    }
}

impl Writer<'_> {
    fn finish(mut self, value: &Datum) -> String {
        match check_memory() {
            Ok(()) => self.value(value, 0),
            Err(_) => self.text.push('…'),
        }
        self.text
    }

    fn list(
        &mut self,
        open: &str,
        items: &mut dyn Iterator<Item = (String, Datum)>,
        close: char,
        depth: usize,
    ) {
        self.text.push_str(open);
        for (index, (label, item)) in items.enumerate() {
            self.text.push_str(if index > 0 { ", " } else { "" });
            if self.text.len() > self.most || depth >= limits::VALUE_NESTING {
                self.text.push('…');
                break;
            }
            self.text.push_str(&label);
            self.value(&item, depth + 1);
        }
        self.text.push(close);
    }

    /// At a depth above 0, text is quoted.
    fn value(&mut self, value: &Datum, depth: usize) {
        let text = &mut self.text;
        if let Some(length) = value.length() {
            let mut items = (0..length).filter_map(|index| Some((String::new(), value.item(index)?)));
            self.list("[", &mut items, ']', depth);
        } else if let Some(map) = value.map() {
            self.list(
                "#{",
                &mut map.iter().map(|(key, item)| (format!("{key:?}: "), item.clone())),
                '}',
                depth,
            );
        } else if let Datum::Entity(guess, id) = *value {
            let _ = write!(text, "entity {id}");
            match self
                .world
                .map(|world| world.find(id, guess as usize).filter(|&slot| world.entity(slot).exists()))
            {
                Some(Some(slot)) => self.fields(Subject::Entity(slot), depth),
                Some(None) => text.push_str(" (gone)"),
                None => {}
            }
        } else if let (Datum::State(kind), Some(_)) = (value, self.world) {
            text.push_str("state");
            self.fields(Subject::State(*kind), depth);
        } else if matches!(value, Datum::Closure(_) | Datum::State(_)) {
            text.push_str(value.sort());
        } else if let Some(own) = value.text() {
            let _ = match own.char_indices().nth(self.most) {
                _ if depth == 0 => text.write_str(own),
                Some((end, _)) => write!(text, "{:?}…", &own[..end]),
                None => write!(text, "{own:?}"),
            };
        } else if let Ok(value) = value.export() {
            let _ = match value.read_lock::<Problem>() {
                Some(problem) => text.write_str(&problem.message),
                None => write!(text, "{value:?}"),
            };
        }
    }

    /// An entity inside one of the fields shows only its id.
    fn fields(&mut self, subject: Subject, depth: usize) {
        let Some((world, kind)) = self.world.map(|world| (world, subject.kind(world))) else { return };
        let Some(kind) = world.kinds().get(kind) else { return };
        let body = if let Subject::Entity(slot) = subject { Some(world.body(slot).parts()) } else { None };
        let body = body.into_iter().flatten().filter_map(|(name, number)| match world.board().has_cells() {
            true => {
                (number != 0.0 || name == "x" || name == "y").then_some((name, Datum::Int(number as i64)))
            }
            false => Some((name, rounded(&Value::Float(number)))),
        });
        let own =
            kind.fields.iter().zip(subject.fields(world)).map(|(field, value)| (&*field.0, rounded(value)));
        let mut fields = body.chain(own).map(|(name, value)| (format!("{name} "), value)).peekable();
        let open = format!(" ({}{}", kind.name, if fields.peek().is_some() { ": " } else { "" });
        self.world = None;
        self.list(&open, &mut fields, ')', depth);
        self.world = Some(world);
    }
}

fn rounded(value: &Value) -> Datum {
    match value {
        Value::Float(number) if number.abs() < 1e9 => Datum::Float((number * 1e3).round() / 1e3 + 0.0),
        other => other.into(),
    }
}
