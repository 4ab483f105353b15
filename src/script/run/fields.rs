//! Reading and writing `entity.field` from a script.
//!
//! A name's place in every kind is found once. For Rhai's evaluator each name gets a getter and a
//! setter, and any other falls through to the indexer, which can say what was meant.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};

use rhai::{Dynamic, ImmutableString, Module};

use super::convert::{Handle, State};
use super::engine::{raise, register};
use crate::base::text::{a, grouped, nearest, suggest};
use crate::base::{Outcome, Problem, limits};
use crate::script::load::helpers;
use crate::script::{Datum, Role, Runtime, Subject};
use crate::world::{Board, Body, Key, Kind, KindId, Slot, Value};

pub const RESERVED: [&str; 8] = {
    let [x, y, dx, dy, radius] = crate::world::Body::FIELDS;
    ["id", "kind", "role", x, y, dx, dy, radius]
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    X,
    Y,
    Dx,
    Dy,
    Radius,
}

impl Part {
    pub fn named(name: &str) -> Option<Self> {
        let index = Body::FIELDS.iter().position(|known| *known == name)?;
        Some([Self::X, Self::Y, Self::Dx, Self::Dy, Self::Radius][index])
    }

    #[inline(always)]
    pub fn get(self, body: &Body) -> f64 {
        match self {
            Self::X => body.x,
            Self::Y => body.y,
            Self::Dx => body.dx,
            Self::Dy => body.dy,
            Self::Radius => body.radius,
        }
    }

    /// What is stored for a number that fits the board's layout, unless it needs a closer look.
    #[inline(always)]
    pub fn plain(self, number: f64) -> Option<f64> {
        // Adding 0 turns -0 into 0, so that equal states print alike.
        (number.abs() <= limits::COORDINATE && (self != Self::Radius || number >= 0.0))
            .then_some(number + 0.0)
    }

    #[inline(always)]
    pub fn of(self, body: &mut Body) -> &mut f64 {
        match self {
            Self::X => &mut body.x,
            Self::Y => &mut body.y,
            Self::Dx => &mut body.dx,
            Self::Dy => &mut body.dy,
            Self::Radius => &mut body.radius,
        }
    }

    /// Stores a number if the board allows it there.
    pub fn put(self, name: &str, body: &mut Body, number: f64, board: Board) -> Outcome {
        if number.is_nan() {
            Err(Problem::script(format!("`{name}` cannot be NaN, which is not a number"))
                .fix("look for 0.0 / 0.0 or the root of a negative number"))
        } else if number.abs() > limits::COORDINATE {
            let most = grouped(limits::COORDINATE as u64);
            Err(Problem::script(format!("`{name}` of {number:?} is past the coordinate limit of {most}")))
        } else if board.has_cells() && number != number as i64 as f64 {
            Err(Problem::script(format!("`{name}` must be a whole number on a grid, not {number}"))
                .fix("round it with `round()` or `floor()`"))
        } else if self == Self::Radius && number < 0.0 {
            Err(Problem::script(format!("`radius` cannot be {number}, which is below 0")))
        } else {
            *self.of(body) = self.plain(number).unwrap_or(number);
            Ok(())
        }
    }
}

/// Where one field name leads.
#[derive(Clone)]
pub enum Route {
    Id,
    /// `kind` and `role`, for each kind.
    OfKind(Rc<[Datum]>),
    Body(Part),
    /// For each kind that has it.
    Own(Rc<[Option<Own>]>),
}

#[derive(Clone, Copy)]
pub struct Own {
    pub index: usize,
    /// Whether a change goes through the game's `on_change`.
    pub is_watched: bool,
    pub is_life: bool,
    /// Nothing follows from a change to it.
    pub is_inert: bool,
}

#[derive(Clone)]
pub struct Field {
    pub name: ImmutableString,
    /// The name, for a map.
    pub key: Key,
    pub route: Route,
}

impl Field {
    fn new(name: &str, kinds: &[Kind], roles: &[Role]) -> Self {
        let place = |kind: &Kind| {
            let index = kind.field(name)?;
            let role = roles.iter().find(|role| Some(&role.name) == kind.role.as_ref());
            let is_watched =
                kind.has_entities && role.is_some_and(|role| role.watch.iter().any(|field| field == name));
            let is_life = kind.life == Some(index);
            Some(Own {
                index,
                is_watched,
                is_life,
                is_inert: !is_watched && !is_life && kind.sides.is_none(),
            })
        };
        let of_kind = |text: fn(&Kind) -> Option<&str>| {
            Route::OfKind(kinds.iter().map(|kind| text(kind).map(Datum::from).unwrap_or_default()).collect())
        };
        let route = match name {
            "id" => Route::Id,
            "kind" => of_kind(|kind| Some(&kind.name)),
            "role" => of_kind(|kind| kind.role.as_deref()),
            _ => Part::named(name).map_or_else(|| Route::Own(kinds.iter().map(place).collect()), Route::Body),
        };
        Self { name: name.into(), key: name.into(), route }
    }

    /// Whether any kind has it.
    pub fn is_declared(&self) -> bool {
        !matches!(&self.route, Route::Own(places) if places.iter().all(Option::is_none))
    }

    #[inline]
    pub fn get(&self, runtime: &Runtime, subject: Subject) -> Outcome<Datum> {
        let world = runtime.world.borrow();
        let kind = subject.kind(&world);
        Ok(match (&self.route, subject) {
            (Route::Body(part), Subject::Entity(slot)) => {
                let number = part.get(world.body(slot));
                if world.board().has_cells() { (number as i64).into() } else { number.into() }
            }
            (Route::Own(places), _) => {
                let place = places[kind].ok_or_else(|| missing(runtime, kind, &self.name))?;
                Datum::from(&subject.fields(&world)[place.index])
            }
            (Route::Id, Subject::Entity(slot)) => (world.entity(slot).id as i64).into(),
            (Route::OfKind(values), _) => values[kind].clone(),
            (_, Subject::State(_)) => return Err(missing(runtime, kind, &self.name)),
        })
    }

    #[inline]
    pub fn set(&self, runtime: &Runtime, subject: Subject, value: &Datum) -> Outcome {
        match (&self.route, subject) {
            (Route::Body(part), Subject::Entity(slot)) => {
                let number = value.number().ok_or_else(|| not_a_number(&self.name, value.sort()))?;
                // Shrinking past nothing, and only then removing, is an ordinary way to write it.
                let number = if *part == Part::Radius && number < 0.0 { 0.0 } else { number };
                let mut world = runtime.world.borrow_mut();
                let mut body = *world.body(slot);
                part.put(&self.name, &mut body, number, world.board())?;
                world.set_body(slot, body);
                Ok(())
            }
            (Route::Own(places), _) => {
                let kind = subject.kind(&runtime.world.borrow());
                let place = places[kind].ok_or_else(|| missing(runtime, kind, &self.name))?;
                self.set_own(runtime, subject, place, value.to_value()?)
            }
            // Rhai writes a field back after any method call on it, as in `this.kind.len()`.
            _ if self.get(runtime, subject)?.to_value()? == value.to_value()? => Ok(()),
            _ => Err(Problem::script(format!("`{}` cannot be changed", self.name))
                .fix("remove the entity and add another")),
        }
    }

    fn set_own(&self, runtime: &Runtime, subject: Subject, place: Own, mut value: Value) -> Outcome {
        if subject.fields(&runtime.world.borrow())[place.index] == value {
            return Ok(());
        }
        let check = |value: &Value| if place.is_life { check_life(&self.name, value) } else { Ok(()) };
        check(&value)?;
        if let (Subject::Entity(slot), true) = (subject, place.is_watched) {
            value = self.ask_game(runtime, slot, value)?;
            check(&value)?;
        }
        subject.set(&mut runtime.world.borrow_mut(), place.index, value);
        Ok(())
    }

    /// Lets the game's `on_change` choose what is stored. It is never re-entered for one entity.
    fn ask_game(&self, runtime: &Runtime, slot: Slot, value: Value) -> Outcome<Value> {
        let catalog = runtime.catalog();
        let game = &catalog.scripts[catalog.game];
        let Some(hook) = catalog
            .on_change
            .map(|index| &game.functions[index])
            .filter(|_| !runtime.watching.borrow().contains(&slot))
        else {
            return Ok(value);
        };
        runtime.watching.borrow_mut().push(slot);
        let args = [runtime.handle(slot), self.key.clone().into(), Datum::from(&value)];
        let answer = runtime.call_function(game, hook, Some(&mut Datum::State(catalog.game)), args);
        runtime.watching.borrow_mut().pop();
        let answer = answer.map_err(|problem| helpers::blame_caller(game, hook, problem))?;
        if answer.is_nothing() { Ok(value) } else { answer.to_value() }
    }
}

pub fn not_a_number(name: &str, sort: &str) -> Problem {
    let fix = match sort {
        "text" => "write the number without quotes",
        _ if sort.starts_with("nothing") => "a gap, or a function that returns no value, gives `()`",
        _ => "give it a number, such as a field of an entity or one item of an array",
    };
    Problem::script(format!("`{name}` must be a number, not {sort}")).fix(fix)
}

pub fn check_life(name: &str, value: &Value) -> Outcome {
    match value.number() {
        Some(number) if number.is_finite() => Ok(()),
        Some(number) => Err(not_a_number(name, &number.to_string())),
        None => Err(not_a_number(name, value.sort())),
    }
}

/// The error for a field that a kind does not have.
#[cold]
pub fn missing(runtime: &Runtime, kind: KindId, name: &str) -> Problem {
    let catalog = runtime.catalog();
    let (script, kind) = (&catalog.scripts[kind], &catalog.kinds[kind]);
    let reserved = if kind.has_entities { &RESERVED[..] } else { &RESERVED[1..3] };
    let names = || kind.fields.iter().map(|field| &*field.0).chain(reserved.iter().copied());
    let fix = if script.settings.contains_key(name) {
        format!("`{name}` is a setting: write it on its own, with no dot before it")
    } else if ["color", "colour", "glyph", "sprite"].contains(&name) && nearest(name, names()).is_none() {
        "to change how it is drawn, add a hook such as `fn look() { #{ color: \"red\" } }`".to_string()
    } else if !kind.has_entities && RESERVED[3..].contains(&name) {
        format!("`this` is not on the board: use `.{name}` of an entity, such as the hook's parameter")
    } else if nearest(name, names()).is_none() && runtime.has_function(script, name) {
        format!("`{name}` is a function: write `{name}()`")
    } else if nearest(name, names()).is_none()
        && script.source.origin < crate::script::Origin::BuiltIn
        && !RESERVED.contains(&name)
    {
        format!("declare it at the top of {}: `let {name} = 0;`", script.source.file.name)
    } else {
        suggest(name, names())
    };
    Problem::script(format!("{} has no field `{name}`", a(kind.role.as_deref().unwrap_or(&kind.name))))
        .fix(fix)
}

/// The getters and setters for every field that any of these kinds has.
pub fn access(runtime: &Weak<Runtime>, kinds: &[Kind], roles: &[Role]) -> Rc<Module> {
    let mut module = Module::new();
    let (any, text) = (TypeId::of::<Dynamic>(), TypeId::of::<ImmutableString>());
    let declared = kinds.iter().flat_map(|kind| kind.fields.iter().map(|field| &*field.0));
    let mut add = |name: &str, rest: &[TypeId], access: Rc<Access>| {
        for owner in [TypeId::of::<Handle>(), TypeId::of::<State>()] {
            let (runtime, access) = (runtime.clone(), access.clone());
            register(&mut module, name, &[&[owner], rest].concat(), move |args| {
                let Some(runtime) = runtime.upgrade() else { return Ok(Dynamic::UNIT) };
                let outcome = Datum::import(args[0])
                    .and_then(|owner| access(&runtime, runtime.subject_of(&owner)?, &args[1..])?.export());
                raise(&runtime.meter, outcome)
            });
        }
    };
    for name in declared.chain(RESERVED).collect::<BTreeSet<&str>>() {
        let field = Rc::new(Field::new(name, kinds, roles));
        let written = field.clone();
        add(&format!("get${name}"), &[], Rc::new(move |runtime, subject, _| field.get(runtime, subject)));
        add(
            &format!("set${name}"),
            &[any],
            Rc::new(move |runtime, subject, args| {
                written.set(runtime, subject, &Datum::import(args[0])?).map(Datum::from)
            }),
        );
    }
    add(
        "index$get$",
        &[text],
        Rc::new(|runtime, subject, args| runtime.get_field(subject, &args[0].to_string())),
    );
    add(
        "index$set$",
        &[text, any],
        Rc::new(|runtime, subject, args| {
            runtime.set_field(subject, &args[0].to_string(), &Datum::import(args[1])?).map(Datum::from)
        }),
    );

    let id = |value: &Dynamic| value.read_lock::<Handle>().map(|handle| handle.id);
    let handle = TypeId::of::<Handle>();
    for (name, when_same) in [("==", true), ("!=", false)] {
        for types in [[handle, any], [any, handle], [handle, handle]] {
            register(&mut module, name, &types, move |args| {
                Ok(((id(args[0]) == id(args[1])) == when_same).into())
            });
        }
    }
    Rc::new(module)
}

type Access = dyn Fn(&Runtime, Subject, &[&mut Dynamic]) -> Outcome<Datum>;

impl Runtime {
    pub fn field(&self, name: &str) -> Field {
        /// A script can make up any number of names, and those of maps' keys come here too.
        const REMEMBERED: usize = 4_096;
        let Some(catalog) = self.loaded() else { return Field::new(name, &[], &[]) };
        let mut fields = self.fields.borrow_mut();
        fields.get(name).cloned().unwrap_or_else(|| {
            let field = Field::new(name, &catalog.kinds, &catalog.roles);
            if fields.len() < REMEMBERED && name.len() < limits::LINE_CHARS {
                fields.insert(name.to_string(), field.clone());
            }
            field
        })
    }

    pub fn get_field(&self, subject: Subject, name: &str) -> Outcome<Datum> {
        self.field(name).get(self, subject)
    }

    pub fn set_field(&self, subject: Subject, name: &str, value: &Datum) -> Outcome {
        self.field(name).set(self, subject, value)
    }

    /// Puts an entity on the board with some first values, and without running `on_add`.
    pub fn place<'a>(
        &self,
        kind: KindId,
        values: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Outcome<Slot> {
        let (mut body, mut fields) = (Body::default(), self.catalog().kinds[kind].first_values());
        for (name, value) in values {
            self.give(kind, &mut body, &mut fields, name, value)?;
        }
        self.world.borrow_mut().add(kind, body, fields)
    }

    /// Sets one first value of an entity that is not yet on the board.
    pub fn give(
        &self,
        kind: KindId,
        body: &mut Body,
        fields: &mut [Value],
        name: &str,
        value: Value,
    ) -> Outcome {
        let spec = &self.catalog().kinds[kind];
        if let Some(part) = Part::named(name) {
            let number = value.number().ok_or_else(|| not_a_number(name, value.sort()))?;
            return part.put(name, body, number, self.world.borrow().board());
        } else if RESERVED.contains(&name) {
            return Err(Problem::script(format!("`{name}` cannot be chosen")).fix("leave it out"));
        }
        let index = spec.field(name).ok_or_else(|| missing(self, kind, name))?;
        if spec.life == Some(index) {
            check_life(name, &value)?;
        }
        fields[index] = value;
        Ok(())
    }
}
