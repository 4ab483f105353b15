//! Lets every kind call the functions of `game.rhai`.
//!
//! Each kind sees a one-line stand-in that hands over to the host, which runs the real function
//! in the game's own frame. So a kind's `fn all(x)` cannot take over a call inside a helper, and
//! a helper still wins over any verb that a later release adds.

use std::any::TypeId;
use std::fmt::Write;
use std::rc::{Rc, Weak};

use rhai::{ASTNode, Array, Dynamic, Expr, Module};

use super::parse::{Function, Script};
use crate::base::{Cause, Outcome, Problem};
use crate::script::Runtime;
use crate::script::run::engine::{self, raise, register};
use crate::script::run::trace;
use crate::world::KindId;

/// The source name under which Rhai reports an error inside a stand-in.
pub const STAND_INS: &str = "<helpers>";
const HAND_OVER: &str = "popwing_call_helper";

pub fn is_helper(function: &Function) -> bool {
    !function.is_private && !function.is_test() && !function.name.starts_with("on_")
}

impl Script {
    /// Whether a function uses `this`, and so is called as `thing.function()`.
    pub fn is_method(&self, function: &Function) -> bool {
        let is_this = |path: &[ASTNode]| matches!(path.last(), Some(ASTNode::Expr(Expr::ThisPtr(_))));
        !self.body(function).walk(&mut Vec::new(), &mut |path: &[ASTNode]| !is_this(path))
    }
}

pub fn stand_ins(game: &Script) -> Outcome<Rc<Module>> {
    let mut code = String::new();
    for (index, function) in game.functions.iter().enumerate().filter(|(_, function)| is_helper(function)) {
        let params: Vec<&str> = function.params.iter().map(|param| param.as_str()).collect();
        let this = if game.is_method(function) { "this." } else { "" };
        let _ = writeln!(
            code,
            "fn {} {{ {this}{HAND_OVER}({index}, [{}]) }}",
            function.signature(),
            params.join(", ")
        );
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

pub fn call_helper(
    runtime: &Runtime,
    index: usize,
    this: Option<&mut Dynamic>,
    args: Array,
) -> Outcome<Dynamic> {
    let catalog = runtime.playing()?;
    let game = &catalog.scripts[catalog.game];
    let function = game
        .functions
        .get(index)
        .filter(|function| is_helper(function) && function.params.len() == args.len());
    let function = function.ok_or_else(|| Problem::script(format!("`{HAND_OVER}` is not for scripts")))?;
    runtime
        .evaluate_function(game, function, this, args)
        .map_err(|problem| blame_caller(runtime, catalog.game, function, problem))
}

/// An error inside a helper is most likely in what it was given, so point at the call.
pub fn blame_caller(runtime: &Runtime, owner: KindId, function: &Function, mut problem: Problem) -> Problem {
    let file = &runtime.catalog().scripts[owner].source.file;
    match problem.place.take_if(|place| place.file == *file) {
        Some(place) if problem.cause == Cause::Script && problem.notes.is_empty() => {
            problem.note(format!("inside `{}`, at {}:{}", function.name, place.file.name, place.line()))
        }
        _ => problem,
    }
}
