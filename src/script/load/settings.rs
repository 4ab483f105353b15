//! Runs the top of a file to find its settings and fields, and reads the ones that the host uses.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::parse::{Declaration, Script};
use crate::base::text::suggest;
use crate::base::{Cause, Outcome, Place, Problem};
use crate::script::run::engine::Visible;
use crate::script::run::evaluator::Variables;
use crate::script::run::fields::RESERVED;
use crate::script::{Datum, GAME, Look, Override, Role, Runtime, Word};
use crate::world::{Edge, Kind, Value};

/// The newest script interface that this release has.
const API: i64 = 1;

/// Settings that the host reads from any kind. A level can give them where the file does not.
pub const KIND_SETTINGS: &[&str] = &[
    "GLYPH",
    "COLOR",
    "BACKGROUND",
    "SPRITE",
    "SHAPE",
    "EDGE",
    "EVERY",
    "ROLE",
    "ALIASES",
    "API",
    "INTERCHANGEABLE",
];
/// And those that it reads from `game.rhai`.
pub const GAME_SETTINGS: &[&str] = &[
    "BOARD",
    "WIDTH",
    "HEIGHT",
    "TICKS_PER_SECOND",
    "ROLES",
    "SPAWN",
    "LEGEND",
    "BORDER",
    "EMPTY",
    "BACKGROUND",
    "GROUND",
    "RULER",
    "CELL",
    "API",
];

pub type Fields = Vec<(Arc<str>, Value)>;
type Settings = BTreeMap<String, Value>;

fn visible(script: &Script, settings: &Settings, hides_variables: bool) -> Rc<Visible> {
    Rc::new(Visible { file: Some(script.source.file.clone()), settings: settings.clone(), hides_variables })
}

impl Runtime {
    /// Fills in the script's settings, and returns its fields.
    pub fn evaluate(&self, script: &mut Script, overrides: &[&Override]) -> Outcome<Fields> {
        let (mut settings, mut fields) = self.run_top(script, &Settings::new())?;
        if !overrides.is_empty() {
            let chosen =
                overrides.iter().map(|given| checked(given, script, &settings)).collect::<Outcome<_>>()?;
            // Again, so that whatever is worked out from a setting follows the level's value.
            (settings, fields) = self.run_top(script, &chosen)?;
            settings.extend(chosen);
        }
        script.visible = visible(script, &settings, false);
        script.settings = settings;
        script.overridden = overrides.iter().map(|given| given.name.clone()).collect();
        if script.whole_setting("API", 1..=i64::MAX)?.is_some_and(|api| api > API) {
            return Err(Problem::script("this script needs a newer Popwing")
                .at(script.place_of_declaration("API"))
                .fix(format!("this one has API {API}")));
        }
        Ok(fields)
    }

    /// Gives a test file the game's settings, and any of its own.
    pub fn evaluate_beside(&self, script: &mut Script, game: &Script) -> Outcome {
        script.settings = game.settings.clone();
        if !script.ast.statements().is_empty() {
            let mut shared = game.settings.clone();
            shared.retain(|name, _| script.declarations.iter().all(|own| own.name != *name));
            script.settings.extend(self.run_top(script, &shared)?.0);
        }
        script.visible = visible(script, &script.settings, false);
        Ok(())
    }

    fn run_top(&self, script: &Script, chosen: &Settings) -> Outcome<(Settings, Fields)> {
        // Reading them is under the limits too: many names for one shared text become many copies of it.
        self.metered(false, || declared(script, &self.declarations(script, visible(script, chosen, true))?))
    }
}

fn declared(script: &Script, variables: &Variables) -> Outcome<(Settings, Fields)> {
    let values: BTreeMap<&str, &Datum> =
        variables.iter().map(|(name, value)| (name.as_str(), value)).collect();
    let (mut settings, mut fields, mut seen) = (Settings::new(), Fields::new(), BTreeSet::new());
    for declaration in &script.declarations {
        let name = declaration.name.as_str();
        let here = |problem: Problem| problem.at(script.place_of_declaration(name));
        let Some(value) = values.get(name).filter(|_| seen.insert((name, declaration.is_setting))) else {
            continue;
        };
        let value = value.to_value().map_err(here)?;
        if declaration.is_setting {
            settings.insert(name.to_string(), value);
        } else if RESERVED.contains(&name) {
            return Err(here(Problem::script(format!("`{name}` is a field that every entity already has")))
                .fix(format!("choose another name, or set `this.{name}` in `fn on_add()`")));
        } else {
            fields.push((name.into(), value));
        }
    }
    Ok((settings, fields))
}

/// The setting that a level means, and a value of the sort that the script expects.
fn checked(given: &Override, script: &Script, defaults: &Settings) -> Outcome<(String, Value)> {
    let (kind, wanted) = (&script.source.kind, given.name.text.as_str());
    let host = if kind == GAME { GAME_SETTINGS } else { KIND_SETTINGS };
    let names = || {
        defaults
            .keys()
            .map(String::as_str)
            .chain(host.iter().copied().filter(|name| !defaults.contains_key(*name)))
    };
    let here = |message: String| Problem::input(message).at(given.name.place.clone());
    let found = names()
        .find(|name| *name == wanted)
        .or_else(|| names().find(|name| name.eq_ignore_ascii_case(wanted)));
    let Some(name) = found else {
        let lower: Vec<String> = names().map(str::to_lowercase).collect();
        return Err(here(format!("`{kind}` has no setting `{wanted}`"))
            .fix(suggest(wanted, lower.iter().map(String::as_str))));
    };
    let value = match (defaults.get(name), &given.value) {
        (Some(Value::Float(_)), Value::Int(whole)) => Value::Float(*whole as f64),
        (Some(default), value) if *default != Value::Nothing && default.sort() != value.sort() => {
            return Err(here(format!("`{wanted}` must be {}, not {}", default.sort(), value.sort()))
                .fix(format!("the script has {default}")));
        }
        (_, value) => value.clone(),
    };
    Ok((name.to_string(), value))
}

impl Script {
    /// Reads a setting if it is there, and points at it when `read` refuses it.
    pub fn read_setting<T>(&self, name: &str, read: impl FnOnce(&Value) -> Outcome<T>) -> Outcome<Option<T>> {
        let outcome = self.settings.get(name).map(read).transpose();
        let cause = if self.override_of(name).is_some() { Cause::Input } else { Cause::Script };
        outcome.map_err(|problem| problem.at(self.place_of_setting(name)).because(cause))
    }

    pub fn override_of(&self, name: &str) -> Option<&Word> {
        self.overridden.iter().find(|given| given.text.eq_ignore_ascii_case(name))
    }

    /// Where a setting got its value: in the level, or else in the script.
    pub fn place_of_setting(&self, name: &str) -> Option<Place> {
        self.override_of(name).map(|given| given.place.clone()).or_else(|| self.place_of_declaration(name))
    }

    pub fn whole_setting(&self, name: &str, range: std::ops::RangeInclusive<i64>) -> Outcome<Option<i64>> {
        self.read_setting(name, |value| match value {
            Value::Int(whole) if range.contains(whole) => Ok(*whole),
            _ if *range.end() == i64::MAX => Err(Problem::script(format!(
                "`{name}` must be a whole number of at least {}, not {value}",
                range.start()
            ))),
            _ => Err(Problem::script(format!(
                "`{name}` must be a whole number from {} to {}, not {value}",
                range.start(),
                range.end()
            ))),
        })
    }

    pub fn choice_setting<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Outcome<Option<T>> {
        self.read_setting(name, |value| {
            let word = value.label();
            let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&word));
            found.map(|choice| choice.1).ok_or_else(|| {
                Problem::script(format!("`{name}` cannot be `{word}`"))
                    .fix(suggest(&word, choices.iter().map(|choice| choice.0)))
            })
        })
    }

    pub fn names_setting(&self, name: &str) -> Outcome<Option<Vec<String>>> {
        self.read_setting(name, |value| match value {
            Value::Array(items) if items.iter().all(|item| item.text().is_some()) => {
                Ok(items.iter().map(|item| item.label().to_lowercase()).collect())
            }
            _ => Err(Problem::script(format!(
                "`{name}` must be an array of names, such as [\"one\", \"two\"]"
            ))),
        })
    }

    /// Finds a declaration that nothing uses and that is nearly one of the host's settings.
    fn check_spelling(&self, role: Option<&Role>) -> Outcome {
        let host = if self.source.kind == GAME { GAME_SETTINGS } else { KIND_SETTINGS };
        let of_role = role.iter().flat_map(|role| role.settings.keys().map(String::as_str));
        let known: Vec<&str> = host.iter().copied().chain(of_role).collect();
        let mentions = LazyCell::new(|| super::roles::mentions(self));
        for Declaration { name, is_setting, .. } in &self.declarations {
            let upper = name.to_uppercase();
            let is_meant = |known: &&&str| match is_setting {
                // A plural, such as `COLORS`, is a setting of its own that another file may read.
                true => {
                    upper.len() > 4
                        && upper.chars().count().abs_diff(known.chars().count()) <= 1
                        && strsim::osa_distance(&upper, known) <= 1
                        && upper.strip_suffix('S') != Some(known)
                }
                false => name == **known,
            };
            let Some(meant) =
                known.iter().filter(|known| !self.settings.contains_key(**known)).find(is_meant)
            else {
                continue;
            };
            if !(*is_setting && known.contains(&name.as_str())) && mentions.get(name.as_str()) == Some(&1) {
                let problem = match is_setting {
                    true => Problem::script(format!("nothing reads the setting `{name}`"))
                        .fix(format!("did you mean `{meant}`?")),
                    false => Problem::script(format!("`{name}` is only read as a setting"))
                        .fix("write `const` in place of `let`"),
                };
                return Err(problem.at(self.place_of_declaration(name)));
            }
        }
        Ok(())
    }

    /// Adds the role's defaults, reads the host's settings, and describes the kind to the world.
    pub fn settle(&mut self, role: Option<&Role>, own_fields: Fields) -> Outcome<Kind> {
        self.check_spelling(role)?;
        let mut fields = Fields::new();
        if let Some(role) = role {
            for (name, value) in &role.settings {
                self.settings.entry(name.clone()).or_insert_with(|| value.clone());
            }
            self.visible = visible(self, &self.settings, false);
            fields.extend(role.fields.iter().map(|(name, value)| (name.as_str().into(), value.clone())));
        }
        let from_role = fields.len();
        for (name, value) in own_fields {
            match fields[..from_role].iter_mut().find(|field| field.0 == name) {
                Some(field) => field.1 = value,
                None => fields.push((name, value)),
            }
        }
        let mut look = Look::for_name(&self.source.kind);
        for name in Look::SETTINGS {
            self.read_setting(name, |value| look.set(&name.to_lowercase(), value))?;
        }
        self.look = look;
        self.whole_setting("EVERY", 1..=i64::MAX)?;
        let edges = [
            ("wrap", Edge::Wrap),
            ("bounce", Edge::Bounce),
            ("remove", Edge::Remove),
            ("none", Edge::Ignore),
        ];
        let mut kind = Kind {
            name: self.source.kind.as_str().into(),
            role: role.map(|role| role.name.clone()),
            has_entities: role.is_none_or(|role| role.has_entities),
            fields,
            edge: self.choice_setting("EDGE", &edges)?.unwrap_or_default(),
            life: None,
            sides: None,
        };
        let is_box = |shape: &Value| shape.text().is_some_and(|shape| shape.eq_ignore_ascii_case("box"));
        if self.settings.get("SHAPE").is_some_and(is_box) {
            let sides = kind.field("width").zip(kind.field("height")).ok_or_else(|| {
                Problem::script("a box needs the fields `width` and `height`")
                    .at(self.place_of_setting("SHAPE"))
                    .fix("declare them, as in `let width = 40;` and `let height = 10;`")
            })?;
            kind.sides = Some(sides.into());
        }
        kind.life = role.and_then(|role| kind.field(role.life.as_deref()?));
        if let Some((name, value)) = kind.life.map(|life| &kind.fields[life]) {
            crate::script::run::fields::check_life(name, value)
                .map_err(|problem| problem.at(self.place_of_declaration(name)))?;
        }
        Ok(kind)
    }
}
