//! Write a Popwing plugin in safe Rust. This wraps `popwing.h`, and depends on nothing.
//!
//! Describe the plugin with [`export!`], and build the crate as a `cdylib`. Keep state in fields
//! and never in a `static`, and take chance from `host.call("random", ..)`, or undo and replays
//! will not hold. A panic fails the step like any other error.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

/// Anything that a script can hold.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    /// Rhai's `()`.
    #[default]
    Nothing,
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    Array(Vec<Value>),
    Map(BTreeMap<String, Value>),
    /// An entity, by its id.
    Entity(i64),
    /// The `this` of a kind with no entities.
    State(i64),
}

/// Why a step fails. Make one from text with `.into()`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(pub String);

pub type Result<T = Value> = std::result::Result<T, Error>;

/// A hook or a function: it gets the host, `this`, and one value for each parameter.
pub type Run = fn(&Host, &Value, &[Value]) -> Result;

pub struct Plugin {
    /// Scripts reach `functions` with `import "name" as name;`.
    pub name: &'static str,
    pub kinds: &'static [Kind],
    /// Each with its signature, as in `("double(n)", double)`.
    pub functions: &'static [(&'static str, Run)],
}

pub struct Kind {
    /// What a script's file name would be, without `.rhai`.
    pub name: &'static str,
    /// The rest of the kind, in Rhai: help lines, `const` settings, `let` fields and tests.
    pub script: &'static str,
    /// Each with its signature, as in `("on_hit(bullet)", on_hit)`.
    pub hooks: &'static [(&'static str, Run)],
}

/// Makes a [`Plugin`] the one that this library holds.
#[macro_export]
macro_rules! export {
    ($plugin:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn popwing_plugin() -> *const ::std::ffi::c_void {
            static PLUGIN: $crate::Plugin = $plugin;
            $crate::describe(&PLUGIN)
        }
    };
}

impl Value {
    pub fn integer(&self) -> Result<i64> {
        if let Self::Integer(whole) = self { Ok(*whole) } else { Err(self.not("a whole number")) }
    }

    /// A whole number counts too.
    pub fn number(&self) -> Result<f64> {
        match self {
            Self::Integer(whole) => Ok(*whole as f64),
            Self::Number(number) => Ok(*number),
            _ => Err(self.not("a number")),
        }
    }

    pub fn truth(&self) -> Result<bool> {
        if let Self::Bool(truth) = self { Ok(*truth) } else { Err(self.not("true or false")) }
    }

    pub fn text(&self) -> Result<&str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.not("text")) }
    }

    pub fn items(&self) -> Result<&[Value]> {
        if let Self::Array(items) = self { Ok(items) } else { Err(self.not("an array")) }
    }

    fn not(&self, wanted: &str) -> Error {
        Error(format!("the plugin wanted {wanted}, but got {self:?}"))
    }
}

macro_rules! converts {
    ($($from:ty => $into:ty: $make:expr;)*) => {$(
        impl From<$from> for $into {
            fn from(value: $from) -> Self {
                $make(value.into())
            }
        }
    )*};
}

converts! {
    bool => Value: Value::Bool;
    i32 => Value: Value::Integer;
    i64 => Value: Value::Integer;
    f64 => Value: Value::Number;
    &str => Value: Value::Text;
    String => Value: Value::Text;
    Vec<Value> => Value: Value::Array;
    BTreeMap<String, Value> => Value: Value::Map;
    &str => Error: Error;
    String => Error: Error;
}

/// The way to the world, lent to a hook while it runs. After an error the step will be undone,
/// whatever the hook does next, so pass errors on with `?`.
pub struct Host(*const RawHost);

// SAFETY, for the calls below: a `Host` is made only in `run`, from the host's own pointer, and
// can neither outlive that call nor leave its thread. The host copies its arguments at once.
impl Host {
    /// `subject.field`
    pub fn get(&self, subject: &Value, field: &str) -> Result {
        self.ask(|host, loans| unsafe { (host.get)(self.0, loans.lend(subject), c_text(field).as_ptr()) })
    }

    /// `subject.field = value`
    pub fn set(&self, subject: &Value, field: &str, value: impl Into<Value>) -> Result {
        let value = value.into();
        self.ask(|host, loans| {
            unsafe { (host.set)(self.0, loans.lend(subject), c_text(field).as_ptr(), loans.lend(&value)) };
            RawValue::NOTHING
        })
    }

    /// A `const` of this kind, with the level's value if it gives one.
    pub fn setting(&self, name: &str) -> Result {
        self.ask(|host, _| unsafe { (host.setting)(self.0, c_text(name).as_ptr()) })
    }

    /// `name(args...)`: any verb, helper of the game or function of Rhai.
    pub fn call(&self, name: &str, args: &[Value]) -> Result {
        self.ask(|host, loans| unsafe {
            (host.call)(self.0, c_text(name).as_ptr(), loans.lend_all(args), args.len())
        })
    }

    /// `subject.name(args...)`
    pub fn method(&self, subject: &Value, name: &str, args: &[Value]) -> Result {
        self.ask(|host, loans| unsafe {
            (host.method)(
                self.0,
                loans.lend(subject),
                c_text(name).as_ptr(),
                loans.lend_all(args),
                args.len(),
            )
        })
    }

    fn ask(&self, request: impl FnOnce(&RawHost, &mut Loans) -> RawValue) -> Result {
        let host = unsafe { &*self.0 };
        let answer = request(host, &mut Loans::default());
        match unsafe { (host.failed)(self.0) } {
            true => Err("the step has failed".into()),
            false => Ok(unsafe { answer.read() }),
        }
    }
}

// The rest mirrors `popwing.h`.

const VERSION: u32 = 1;
const BOOL: u32 = 1;
const INTEGER: u32 = 2;
const NUMBER: u32 = 3;
const TEXT: u32 = 4;
const ARRAY: u32 = 5;
const MAP: u32 = 6;
const ENTITY: u32 = 7;
const STATE: u32 = 8;

type Text = *const c_char;

#[repr(C)]
#[derive(Clone, Copy)]
struct RawValue {
    sort: u32,
    integer: i64,
    number: f64,
    count: usize,
    text: *const u8,
    items: *const RawValue,
}

#[repr(C)]
struct RawHost {
    get: unsafe extern "C" fn(*const RawHost, RawValue, Text) -> RawValue,
    set: unsafe extern "C" fn(*const RawHost, RawValue, Text, RawValue),
    setting: unsafe extern "C" fn(*const RawHost, Text) -> RawValue,
    call: unsafe extern "C" fn(*const RawHost, Text, *const RawValue, usize) -> RawValue,
    method: unsafe extern "C" fn(*const RawHost, RawValue, Text, *const RawValue, usize) -> RawValue,
    answer: unsafe extern "C" fn(*const RawHost, RawValue),
    fail: unsafe extern "C" fn(*const RawHost, Text),
    failed: unsafe extern "C" fn(*const RawHost) -> bool,
}

#[repr(C)]
struct RawFunction {
    signature: Text,
    run: unsafe extern "C" fn(*const RawHost, RawValue, *const RawValue, *const c_void),
    data: *const c_void,
}

#[repr(C)]
struct RawKind {
    name: Text,
    script: Text,
    hooks: *const RawFunction,
    hook_count: usize,
}

#[repr(C)]
struct RawPlugin {
    version: u32,
    name: Text,
    kinds: *const RawKind,
    kind_count: usize,
    functions: *const RawFunction,
    function_count: usize,
}

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

impl RawValue {
    const NOTHING: Self =
        Self { sort: 0, integer: 0, number: 0.0, count: 0, text: std::ptr::null(), items: std::ptr::null() };

    /// Safe only for a value from the host, whose text and items are never null.
    unsafe fn read(&self) -> Value {
        let items = || unsafe { std::slice::from_raw_parts(self.items, self.count) };
        let text = |raw: &Self| {
            String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(raw.text, raw.count) }).into()
        };
        match self.sort {
            BOOL => Value::Bool(self.integer != 0),
            INTEGER => Value::Integer(self.integer),
            NUMBER => Value::Number(self.number),
            TEXT => Value::Text(text(self)),
            ARRAY => Value::Array(items().iter().map(|item| unsafe { item.read() }).collect()),
            MAP => Value::Map(
                items().chunks(2).map(|pair| (text(&pair[0]), unsafe { pair[1].read() })).collect(),
            ),
            ENTITY => Value::Entity(self.integer),
            STATE => Value::State(self.integer),
            _ => Value::Nothing,
        }
    }
}

/// Owns the arrays that the host is being shown. Text is shown where it lies.
#[derive(Default)]
struct Loans(Vec<Vec<RawValue>>);

impl Loans {
    fn keep(&mut self, items: Vec<RawValue>) -> *const RawValue {
        let pointer = items.as_ptr();
        self.0.push(items);
        pointer
    }

    fn lend_all(&mut self, values: &[Value]) -> *const RawValue {
        let items = values.iter().map(|value| self.lend(value)).collect();
        self.keep(items)
    }

    fn lend(&mut self, value: &Value) -> RawValue {
        let whole = |sort, integer| RawValue { sort, integer, ..RawValue::NOTHING };
        let text =
            |text: &str| RawValue { sort: TEXT, count: text.len(), text: text.as_ptr(), ..RawValue::NOTHING };
        let list = |sort, count, items| RawValue { sort, count, items, ..RawValue::NOTHING };
        match value {
            Value::Nothing => RawValue::NOTHING,
            Value::Bool(truth) => whole(BOOL, i64::from(*truth)),
            Value::Integer(integer) => whole(INTEGER, *integer),
            Value::Entity(id) => whole(ENTITY, *id),
            Value::State(kind) => whole(STATE, *kind),
            Value::Number(number) => RawValue { sort: NUMBER, number: *number, ..RawValue::NOTHING },
            Value::Text(string) => text(string),
            Value::Array(items) => list(ARRAY, items.len(), self.lend_all(items)),
            Value::Map(map) => {
                let items = map.iter().flat_map(|(key, item)| [text(key), self.lend(item)]).collect();
                list(MAP, 2 * map.len(), self.keep(items))
            }
        }
    }
}

thread_local!(static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) });

/// `data` is the function with its number of parameters, as `describe` stored them.
unsafe extern "C" fn run(raw: *const RawHost, this: RawValue, args: *const RawValue, data: *const c_void) {
    let (host, (function, count)) = unsafe { (&*raw, *data.cast::<(Run, usize)>()) };
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let args: Vec<Value> = (0..count).map(|index| unsafe { (*args.add(index)).read() }).collect();
        function(&Host(raw), &unsafe { this.read() }, &args)
    }));
    match outcome.unwrap_or_else(|_| Err(Error(format!("the plugin panicked{}", LAST_PANIC.take())))) {
        Ok(answer) => unsafe { (host.answer)(raw, Loans::default().lend(&answer)) },
        Err(Error(message)) => unsafe { (host.fail)(raw, c_text(&message).as_ptr()) },
    }
}

/// Used by [`export!`]. The description lasts as long as the library, which is never unloaded.
#[doc(hidden)]
pub fn describe(plugin: &'static Plugin) -> *const c_void {
    static DESCRIPTION: OnceLock<usize> = OnceLock::new();
    let text = |text: &str| c_text(text).into_raw().cast_const();
    let functions = |list: &[(&str, Run)]| {
        let function = |&(signature, function): &(&str, Run)| {
            let params = signature.split(['(', ',', ')']).skip(1).filter(|param| !param.trim().is_empty());
            let data: Box<(Run, usize)> = Box::new((function, params.count()));
            RawFunction { signature: text(signature), run, data: Box::into_raw(data).cast() }
        };
        list.iter().map(function).collect::<Vec<_>>().leak().as_ptr()
    };
    let kind = |kind: &Kind| RawKind {
        name: text(kind.name),
        script: text(kind.script),
        hooks: functions(kind.hooks),
        hook_count: kind.hooks.len(),
    };
    let address = DESCRIPTION.get_or_init(|| {
        // The usual report would be printed over the game's screen.
        std::panic::set_hook(Box::new(|panic| {
            let payload = panic.payload();
            let why = payload
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(payload.downcast_ref::<&str>().copied());
            let place =
                panic.location().map_or(String::new(), |at| format!(" at {}:{}", at.file(), at.line()));
            LAST_PANIC.set(format!("{place}: {}", why.unwrap_or("no reason given")));
        }));
        Box::into_raw(Box::new(RawPlugin {
            version: VERSION,
            name: text(plugin.name),
            kinds: plugin.kinds.iter().map(kind).collect::<Vec<_>>().leak().as_ptr(),
            kind_count: plugin.kinds.len(),
            functions: functions(plugin.functions),
            function_count: plugin.functions.len(),
        })) as usize
    });
    *address as *const c_void
}
