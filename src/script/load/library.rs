//! What a native plugin is to the scripts. Whoever can load native code hands libraries in here.
//!
//! A program names a library only by its hash, so that it stays plain data. The library itself is
//! kept for the life of the process, because unloading is never safe.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::base::Problem;
use crate::world::{KindId, Value};

pub struct Library {
    pub name: String,
    pub sha256: String,
    pub kinds: Vec<NativeKind>,
    /// The places in `functions` of those that scripts can import.
    pub exported: Range<usize>,
    pub functions: Vec<NativeFunction>,
}

pub struct NativeKind {
    pub name: String,
    pub script: String,
    /// Places in the library's `functions`.
    pub hooks: Range<usize>,
}

pub struct NativeFunction {
    pub name: String,
    pub param_names: Vec<String>,
    pub code: Box<dyn NativeCode>,
}

pub trait NativeCode: Sync {
    /// `values` are `this` and then one argument for each parameter.
    fn run(&self, host: &dyn PluginHost, values: &[Item]) -> Result<Item, HostError>;
}

/// What a plugin can be given, or give.
pub enum Item {
    Value(Value),
    /// The `this` of a kind that has no entities.
    State(KindId),
}

/// What a plugin can ask of the host.
pub enum Service<'a> {
    Get(Item, &'a str),
    Set(Item, &'a str, Item),
    Setting(&'a str),
    /// A method takes what stands before the dot as its first argument.
    Call {
        name: &'a str,
        args: Vec<Item>,
        is_method: bool,
    },
}

/// Whatever runs the scripts. It is a plugin's only way to the world.
pub trait PluginHost {
    fn serve(&self, service: Service) -> Result<Item, HostError>;
    fn error(&self, problem: Problem) -> HostError;
}

/// A failure on its way through native code, back to the script that called it.
pub struct HostError(pub(in crate::script) Box<rhai::EvalAltResult>);

static LOADED: Mutex<Vec<&'static Library>> = Mutex::new(Vec::new());

/// The library with this hash, if it has been handed in.
pub fn loaded(sha256: &str) -> Option<&'static Library> {
    let all = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    all.iter().copied().find(|library| library.sha256 == sha256)
}

/// Lets programs that name a library's hash run it.
pub fn hand_in(library: Library) -> &'static Library {
    let library = Box::leak(Box::new(library));
    LOADED.lock().unwrap_or_else(PoisonError::into_inner).push(library);
    library
}

impl NativeFunction {
    pub fn run(&self, host: &dyn PluginHost, values: &[Item]) -> Result<Item, HostError> {
        match values.len() == self.param_names.len() + 1 {
            true => self.code.run(host, values),
            false => {
                Err(host.error(Problem::script(format!("these are not the arguments of `{}`", self.name))))
            }
        }
    }
}
