//! The instructions, and the tables that they point into.
//!
//! A function has up to 256 registers. Register 0 is `this`, and the parameters follow it.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Expr, ImmutableString, Position};
use rustc_hash::FxHashMap;

use crate::script::run::fields::{Field, Own, Part, Route};
use crate::script::verbs::Verb;
use crate::script::vm::Builtin;
use crate::script::{Datum, Script};
use crate::world::Key;

pub type Reg = u8;
/// The place of an instruction, or of an entry in one of a [`Code`]'s tables.
pub type Label = u16;
pub type Entry = u16;

pub const REGISTERS: usize = 256;

/// A register to read.
#[derive(Debug, Clone, Copy)]
pub struct Src {
    pub reg: Reg,
    /// Nothing reads it again, so its value is moved out. A copy left behind would make the next
    /// change to an array copy it.
    pub is_last: bool,
}

impl Src {
    /// For a value that comes from no register.
    pub const NONE: Self = Self { reg: 0, is_last: false };
}

/// The first register of an instruction gets its result. `K` is for an entry of `constants`.
#[derive(Debug, Clone, Copy)]
#[rustfmt::skip]
pub enum Op {
    /// `to = from`
    Move(Reg, Src),
    /// `to = K`
    Load(Reg, Entry),
    /// `to = 3`
    Whole(Reg, i32),
    /// `to = ()`
    Clear(Reg),
    /// `to = a + b`, and so on
    Add(Reg, Src, Src, Form), Sub(Reg, Src, Src, Form), Mul(Reg, Src, Src, Form),
    Div(Reg, Src, Src, Form), Rem(Reg, Src, Src, Form),
    /// `to = a + K`, and so on
    AddK(Reg, Src, Entry, Form), SubK(Reg, Src, Entry, Form), MulK(Reg, Src, Entry, Form),
    DivK(Reg, Src, Entry, Form), RemK(Reg, Src, Entry, Form),
    /// `to = a + 3` and `to = a - 3`
    AddWhole(Reg, Src, i16, Form), SubWhole(Reg, Src, i16, Form),
    /// `to = a operator b`, for the rarer operators
    Binary(Reg, Src, Src, Form, Operator),
    /// `to = -a`
    Negate(Reg, Src),
    /// Fails unless `r[0]..r[1]` is a range
    Ends(Reg, Operator),
    /// `to = r[2] in r[0]..r[1]`, for the registers from the second on
    Within(Reg, Reg, Operator),

    Jump(Label),
    /// Jumps if `a test b`
    JumpIf(Test, Src, Src, Label),
    /// Jumps if `a test K`
    JumpIfK(Test, Src, Entry, Label),
    /// Jumps if `a test 3`
    JumpIfWhole(Test, Src, i16, Label),
    /// Jumps if `a` is this truth. The last flag is for an `a` that stood behind a `!`.
    JumpBool(Src, bool, bool, Label),
    /// Jumps if `a == ()` is this truth
    JumpNothing(Src, bool, Label),
    /// Jumps to the case for `a` in a table of `switches`, if there is one
    Switch(Reg, Entry),
    /// Jumps unless `a` is a number from `K` up to the next constant, or with the flag including it
    JumpOutside(Reg, Entry, bool, Label),
    /// Starts a loop through `r[0]`, with `r[1]` as its cursor, and jumps
    Iterate(Reg, Label),
    /// The same for the range from `r[1]` to `r[0]`
    Count(Reg, Operator, Label),
    /// If the loop at the second register has another item: `to = item`, and jumps
    Next(Reg, Reg, Label),

    /// `to = [r[0], r[1], ..]` for this many registers
    Array(Reg, Reg, u8),
    /// The same for a map, with the keys of `K`
    Map(Reg, Reg, Entry),
    /// The same for text, from the parts between backticks
    Text(Reg, Reg, u8),
    /// The same for the closure `K` with what it captures
    Closure(Reg, Reg, u8, Entry),
    /// Turns a variable into one that closures share
    Share(Reg),
    /// `to = a`, for a variable that may be shared
    Unshare(Reg, Reg),

    /// `to = path`
    Read(Reg, Entry),
    /// The same for `a[b]`, `a[3]`, `a.name` and `a.x`
    Item(Reg, Src, Reg, Entry), ItemAt(Reg, Src, u8, Entry), Property(Reg, Src, Entry), Body(Reg, Src, Part, Entry),
    /// The same for `a[b][c]`, `a.name[b]` and `a.name[b][c]`
    Cell(Reg, Reg, [Reg; 2], Entry), FieldItem(Reg, Reg, Reg, Entry), FieldCell(Reg, Reg, [Reg; 2], Entry),
    /// `path = b`, or `path += b` and so on
    Write(Entry, Src),
    /// The same for `a[b] = c` and `a.name = b`
    SetItem(Reg, Reg, Src, Entry), SetField(Entry, Src),
    /// The same with no short cuts
    Assign(Entry, Src),
    /// `to = path`, as the subject of the call that follows
    Open(Reg, Entry),
    /// Puts that subject back, even after an error
    Close(Reg, Entry),
    /// The same for a subject that was moved out of a variable
    Restore(Reg, Reg),

    /// `to = site(..)`. The second register holds the subject, if any, and the arguments follow it.
    Invoke(Reg, Reg, Entry),
    /// The same for a verb
    Verb(Reg, Reg, Entry),
    /// The same for a function of this file, by its place in the unit
    Call(Reg, Reg, Entry, Entry),
    /// `to = a.site(..)` for one of Rhai's own functions, with arguments from the third register on
    Library(Reg, Src, Src, Entry),
    /// The same for `a.len()`, `a.push(b)`, `a.contains(b)`, and functions of one number
    Length(Reg, Src, Entry), Push(Reg, Reg, Src, Entry), Has(Reg, Src, Src, Entry), Maths(Reg, Src, Builtin, Entry),
    /// Returns `a`, and empties the registers up to the second
    Return(Reg, Reg),
    Throw(Src),
    /// Fails, because the function was called with no `this`
    NoThis,
    /// Tells the line tracer of an entry of `lines`
    Line(Entry),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Operator { Add, Sub, Mul, Div, Rem, Pow, And, Or, Xor, Left, Right, Until, Through }

impl Operator {
    #[rustfmt::skip]
    const ALL: [(Self, &str); 13] = [
        (Self::Add, "+"), (Self::Sub, "-"), (Self::Mul, "*"), (Self::Div, "/"), (Self::Rem, "%"),
        (Self::Pow, "**"), (Self::And, "&"), (Self::Or, "|"), (Self::Xor, "^"), (Self::Left, "<<"),
        (Self::Right, ">>"), (Self::Until, ".."), (Self::Through, "..="),
    ];

    pub fn written(sign: &str) -> Option<Self> {
        Self::ALL.iter().find(|known| known.1 == sign).map(|known| known.0)
    }

    pub fn sign(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// How arithmetic was written, which matters for anything but numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// The constant came first.
    Swapped,
    /// As in `a += b`.
    Update,
}

/// A comparison, as the orders of its two sides in which it jumps.
#[derive(Debug, Clone, Copy)]
pub struct Test(u8);

impl Test {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const MORE: u8 = 4;
    pub const IS_EQUAL: Self = Self(Self::EQUAL);
    const NEGATED: u8 = 8;
    const SWAPPED: u8 = 16;
    const SIGNS: [&str; 7] = ["", "<", "==", "<=", ">", "!=", ">="];

    pub fn written(sign: &str) -> Option<Self> {
        Self::SIGNS.iter().position(|known| *known == sign).map(|orders| Self(orders as u8))
    }

    /// The test that jumps when this one comes out as `truth`.
    pub fn when(self, truth: bool) -> Self {
        if truth { self } else { Self(self.0 ^ (7 | Self::NEGATED)) }
    }

    pub fn swapped(self) -> Self {
        let mirror = (self.0 & Self::LESS) << 2 | (self.0 & Self::MORE) >> 2;
        Self((self.0 & !(Self::LESS | Self::MORE) | mirror) ^ Self::SWAPPED)
    }

    #[inline(always)]
    pub fn allows(self, order: u8) -> bool {
        self.0 & order != 0
    }

    /// The comparison as it was written, the truth that jumps, and whether its sides were swapped.
    pub fn original(self) -> (Self, bool, bool) {
        let (truth, is_swapped) = (self.0 & Self::NEGATED == 0, self.0 & Self::SWAPPED != 0);
        (if is_swapped { self.swapped() } else { self }.when(truth), truth, is_swapped)
    }

    pub fn sign(self) -> &'static str {
        Self::SIGNS[usize::from(self.0 & 7)]
    }
}

/// A variable, and the fields and items that lead on from it.
pub struct Path {
    pub root: Src,
    pub links: Box<[Link]>,
    /// For an assignment such as `+=`.
    pub operator: Option<Operator>,
}

#[derive(Clone)]
pub struct Link {
    pub step: Step,
    pub at: Position,
    /// Where its dot or bracket is.
    pub sign_at: Position,
    /// The rest says `step` again, in the form that is quickest to follow.
    pub reg: Option<Reg>,
    /// The index or the name, if it is in no register.
    pub fixed: Datum,
    /// Where each kind has the field of this name.
    pub places: Rc<[Option<Own>]>,
    /// Where the last map had this key.
    pub hint: Cell<u8>,
}

impl Link {
    pub fn new(step: Step, at: Position, sign_at: Position) -> Self {
        let (reg, fixed, places) = match &step {
            Step::Index(reg) => (Some(*reg), Datum::Nothing, None),
            Step::Fixed(index) => (None, index.clone(), None),
            Step::Name(Field { key, route: Route::Own(places), .. }, _) => {
                (None, key.clone().into(), Some(places.clone()))
            }
            Step::Name(field, _) => (None, field.key.clone().into(), None),
        };
        Self { step, at, sign_at, reg, fixed, places: places.unwrap_or_default(), hint: Cell::new(0) }
    }
}

#[derive(Clone)]
pub enum Step {
    /// With its node of the tree, for asking Rhai.
    Name(Field, Expr),
    Index(Reg),
    Fixed(Datum),
}

/// A call, as far as it is known before it runs.
pub struct Site {
    pub name: ImmutableString,
    /// The name as a key, since a map's own closure wins over any other method.
    pub key: Key,
    pub callee: Callee,
    /// The arguments in brackets.
    pub count: u8,
    pub is_method: bool,
    /// The subject is a setting or a `const`.
    pub is_constant: bool,
    /// Whether a field that it was called on is written afterwards.
    pub writes_back: bool,
    pub first_at: Position,
}

pub enum Callee {
    /// By its place among the file's definitions.
    Own(usize),
    /// By its number, and whether it uses `this`.
    Helper(usize, bool),
    Imported(Rc<Script>, usize),
    Verb(&'static Verb),
    /// `call`, on a closure.
    Pointer,
    Library(Builtin),
}

pub struct Switch {
    /// By the hash of the case's value, which is all that Rhai's parser keeps.
    pub cases: FxHashMap<u64, Label>,
    /// The type that all the cases have, if they have one.
    pub sort: Option<&'static str>,
}

/// Where an error in some instructions goes.
pub struct Guard {
    pub covers: std::ops::Range<usize>,
    /// It holds the error, and the register after it is the `catch`'s variable.
    pub error: Reg,
    /// None for the `catch` block itself, in which a bare `throw` raises the error again.
    pub catch: Option<Label>,
}

/// A statement's line, and the variables that it can see.
pub struct Statement {
    pub line: usize,
    pub variables: Box<[(ImmutableString, Reg)]>,
}

#[derive(Default)]
pub struct Code {
    pub name: ImmutableString,
    /// Its place among the file's definitions, unless it is loose code.
    pub definition: Option<usize>,
    pub ops: Vec<Op>,
    /// One for each instruction.
    pub positions: Vec<Position>,
    pub registers: usize,
    pub constants: Vec<Datum>,
    pub paths: Vec<Path>,
    pub sites: Vec<Site>,
    pub switches: Vec<Switch>,
    /// Innermost first.
    pub guards: Vec<Guard>,
    pub lines: Vec<Statement>,
    /// The top of a file returns an array with the values of these variables.
    pub declared: Vec<ImmutableString>,
}

const _: () = assert!(size_of::<Op>() == 8 && size_of::<Datum>() == 16);
