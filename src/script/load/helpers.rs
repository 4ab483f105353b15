//! Lets every kind call the functions of `game.rhai`.
//!
//! Each kind sees a one-line stand-in that hands over to the host, which runs the real function
//! in the game's own frame. So a kind's `fn all(x)` cannot take over a call inside a helper, and
//! a helper still wins over any verb that a later release adds.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::{Rc, Weak};

use rhai::{ASTNode, Array, Dynamic, Expr, Module};

use super::parse::{Function, Script};
use super::test_file::TestFile;
use crate::base::{Cause, Outcome, Problem};
use crate::script::run::engine::{self, raise, register};
use crate::script::run::trace;
use crate::script::{Catalog, Datum, GAME, Runtime};

/// The source name under which Rhai reports an error inside a stand-in.
pub const STAND_INS: &str = "<helpers>";
const HAND_OVER: &str = "popwing_call_helper";

pub fn is_helper(function: &Function) -> bool {
    !function.is_private && !function.is_test() && !function.name.starts_with("on_")
}

/// What a caller needs to know of a function.
#[derive(Debug, Clone)]
pub struct Head {
    pub name: String,
    pub params: Vec<String>,
    pub is_private: bool,
    pub is_method: bool,
}

impl Head {
    pub fn is_helper(&self) -> bool {
        !self.is_private && !self.name.starts_with("test_") && !self.name.starts_with("on_")
    }

    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.params.join(", "))
    }
}

impl Script {
    /// Whether a function uses `this`, and so is called as `thing.function()`.
    pub fn is_method(&self, function: &Function) -> bool {
        let is_this = |path: &[ASTNode]| matches!(path.last(), Some(ASTNode::Expr(Expr::ThisPtr(_))));
        *function.uses_this.get_or_init(|| {
            !self.body(function).walk(&mut Vec::new(), &mut |path: &[ASTNode]| !is_this(path))
        })
    }
}

/// A helper's number is its place in the game's functions, followed by each test file's helpers.
/// The stand-ins for a test file reach the game's private functions and hooks too.
pub fn stand_ins(game: &Script, test_files: &[TestFile], for_test_file: bool) -> Outcome<Rc<Module>> {
    let mut code = String::new();
    let mut write = |index: usize, signature: String, is_method: bool| {
        let params = signature.split(['(', ')']).nth(1).unwrap_or("");
        let this = if is_method { "this." } else { "" };
        let _ = writeln!(code, "fn {signature} {{ {this}{HAND_OVER}({index}, [{params}]) }}");
    };
    for (index, function) in game.functions.iter().enumerate() {
        if is_helper(function) || (for_test_file && !function.is_test()) {
            write(index, function.signature(), game.is_method(function));
        }
    }
    let mut taken = BTreeSet::new();
    for (index, head) in test_files.iter().flat_map(|file| &file.helpers).enumerate() {
        let params = head.params.len();
        if game.function(&head.name, params).is_none() && taken.insert((&head.name, params)) {
            write(game.functions.len() + index, head.signature(), head.is_method);
        }
    }
    let mut ast = engine::parser()
        .compile(code)
        .map_err(|error| Problem::script(format!("a helper of the game cannot be shared: {error}")))?;
    let mut module = if trace::is_on() { trace::add_helpers(game, &mut ast) } else { Module::new() };
    module.merge(ast.shared_lib());
    module.set_id(STAND_INS);
    Ok(Rc::new(module))
}

pub fn register_all(module: &mut Module, runtime: &Weak<Runtime>) {
    let types = [TypeId::of::<Dynamic>(), TypeId::of::<i64>(), TypeId::of::<Array>()];
    for types in [&types[..], &types[1..]] {
        let runtime = runtime.clone();
        register(module, HAND_OVER, types, move |args| {
            let Some(runtime) = runtime.upgrade() else { return Ok(Dynamic::UNIT) };
            let (this, rest) = args.split_at_mut(args.len() - 2);
            let index = rest[0].as_int().unwrap_or(-1) as usize;
            let values = rest[1].take().into_array().unwrap_or_default();
            raise(
                &runtime.meter,
                call_helper(&runtime, index, this.first_mut().map(|this| &mut **this), values),
            )
        });
    }
}

/// The helper that has a number.
pub fn numbered(runtime: &Runtime, number: usize) -> Outcome<(&Script, &Function)> {
    let catalog = runtime.playing()?;
    let game = &catalog.scripts[catalog.game];
    let found = match game.functions.get(number) {
        Some(function) => Some((game, function)),
        None => match catalog.test_helpers().nth(number - game.functions.len()) {
            Some(head) => runtime.function_of(catalog.game, &head.name, head.params.len())?,
            None => None,
        },
    };
    found.ok_or_else(not_for_scripts)
}

fn not_for_scripts() -> Problem {
    Problem::script(format!("`{HAND_OVER}` is not for scripts"))
}

impl Catalog {
    /// The number of the helper that a file means by a name, and whether it uses `this`.
    pub fn helper(&self, script: &Script, name: &str, count: Option<usize>) -> Option<(usize, bool)> {
        let (game, is_test_file) = (&self.scripts[self.game], self.is_test_file(script));
        let fits = |own: &str, params: usize| own == name && count.is_none_or(|count| count == params);
        let is_shared = |function: &Function| is_helper(function) || (is_test_file && !function.is_test());
        if script.source.kind == GAME {
            return None;
        }
        match game.functions.iter().find(|function| fits(&function.name, function.params.len())) {
            Some(function) => is_shared(function).then(|| (function.index, game.is_method(function))),
            None => (game.functions.len()..)
                .zip(self.test_helpers())
                .find(|(_, head)| fits(&head.name, head.params.len()))
                .map(|(number, head)| (number, head.is_method)),
        }
    }
}

/// Calls a helper for Rhai's evaluator.
pub fn call_helper(
    runtime: &Runtime,
    number: usize,
    this: Option<&mut Dynamic>,
    args: Array,
) -> Outcome<Dynamic> {
    let (script, function) = numbered(runtime, number)?;
    if function.params.len() != args.len() {
        return Err(not_for_scripts());
    }
    let args: Vec<Datum> = args.iter().map(Datum::import).collect::<Outcome<_>>()?;
    let mut own = this.as_deref().map(Datum::import).transpose()?;
    let outcome = runtime.call_function(script, function, own.as_mut(), args);
    if let Some((this, own)) = this.filter(|this| !this.is_read_only()).zip(own) {
        let value = own.export()?;
        this.write_lock::<Dynamic>().into_iter().zip([value]).for_each(|(mut this, value)| *this = value);
    }
    outcome.map_err(|problem| blame_caller(script, function, problem))?.export()
}

/// An error inside a helper is most likely in what it was given, so point at the call.
pub fn blame_caller(owner: &Script, function: &Function, mut problem: Problem) -> Problem {
    let file = &owner.source.file;
    match problem.place.take_if(|place| place.file == *file) {
        Some(place) if problem.cause == Cause::Script && problem.notes.is_empty() => {
            problem.note(format!("inside `{}`, at {}:{}", function.name, place.file.name, place.line()))
        }
        _ => problem,
    }
}
