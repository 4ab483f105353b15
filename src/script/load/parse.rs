//! Parses one file and lists what it defines.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{
    AST, ASTFlags, ASTNode, Engine, Expr, ImmutableString, Module, Position, ScriptFuncDef, Stmt, StmtBlock,
};

use super::import::Links;
use crate::base::{Ordered, Outcome, Place};
use crate::script::compile::{Home, Unit};
use crate::script::diagnose::syntax;
use crate::script::run::engine::{self, Visible};
use crate::script::{Look, Origin, Runtime, Source, Word};
use crate::world::Value;

pub struct Function {
    pub name: ImmutableString,
    pub params: Vec<ImmutableString>,
    pub is_private: bool,
    /// Where its body opens and closes.
    pub span: (Position, Position),
    /// Its place among the file's definitions.
    pub(in crate::script) index: usize,
    pub(super) uses_this: OnceCell<bool>,
    /// Its name, in the form that is quickest to compare.
    key: Box<str>,
    definition: Rc<ScriptFuncDef>,
    /// Copied out of the syntax tree at the first call.
    body: OnceCell<Expr>,
}

impl Function {
    pub fn is_closure(&self) -> bool {
        self.name.starts_with("anon$")
    }

    pub fn is_test(&self) -> bool {
        self.name.starts_with("test_")
    }

    pub fn signature(&self) -> String {
        let params: Vec<&str> = self.params.iter().map(|param| param.as_str()).collect();
        format!("{}({})", self.name, params.join(", "))
    }
}

/// A top-level `const` or `let`.
pub struct Declaration {
    pub name: String,
    pub is_setting: bool,
    position: Position,
}

pub struct Script {
    pub source: Source,
    /// In the order of the file.
    pub functions: Vec<Function>,
    pub declarations: Vec<Declaration>,
    /// With the level's values and the role's defaults, once the top of the file has run.
    pub settings: BTreeMap<String, Value>,
    pub look: Look,
    /// The settings that the level gives, as it spells them.
    pub overridden: Vec<Word>,
    pub ast: AST,
    pub visible: Rc<Visible>,
    pub links: Links,
    /// No other script of this thread has it.
    pub(in crate::script) number: u64,
    /// By name. They follow `functions` as the file's definitions.
    closures: Vec<Function>,
    /// Its code for calls from the top of another file, and for play.
    units: [OnceCell<Unit>; 2],
    uses_power: OnceCell<bool>,
}

/// A tree of one function. Rhai 1.27's `clone_functions_only_filtered` ignores its filter.
fn alone(function: &Rc<ScriptFuncDef>) -> AST {
    let mut module = Module::new();
    module.set_script_fn(function.clone());
    AST::new_from_module(module)
}

/// A game's own scripts are loaded again for each script that is tested or graded, so their trees are kept.
fn syntax_tree(engine: &Engine, source: &Source) -> Outcome<AST> {
    const MOST_KEPT: usize = 128;
    thread_local!(static KEPT: RefCell<Vec<(String, AST)>> = const { RefCell::new(Vec::new()) });
    let file = &source.file;
    let parse = || engine.compile(&file.text).map_err(|error| syntax::explain(file, &error));
    if source.origin != Origin::BuiltIn {
        return parse();
    }
    let known =
        KEPT.with_borrow(|kept| kept.iter().find(|tree| tree.0 == file.text).map(|tree| tree.1.clone()));
    if let Some(ast) = known {
        return Ok(ast);
    }
    let ast = parse()?;
    KEPT.with_borrow_mut(|kept| {
        kept.truncate(MOST_KEPT - 1);
        kept.push((file.text.clone(), ast.clone()));
    });
    Ok(ast)
}

/// Parses a file without running any of it.
pub fn outline(source: &Source) -> Outcome<Script> {
    Script::parse(&engine::parser(), source)
}

impl Script {
    pub fn parse(engine: &Engine, source: &Source) -> Outcome<Self> {
        source.fault.clone().map_or(Ok(()), Err)?;
        let ast = syntax_tree(engine, source)?;
        let (mut closures, mut functions): (Vec<Function>, Vec<Function>) = ast
            .iter_fn_def()
            .map(|function| Function {
                name: function.name.clone(),
                params: function.params.to_vec(),
                is_private: function.access.is_private(),
                span: (function.body.start_position(), function.body.end_position()),
                index: 0,
                uses_this: OnceCell::new(),
                key: function.name.as_str().into(),
                definition: function.clone(),
                body: OnceCell::new(),
            })
            .partition(Function::is_closure);
        functions.order_by_key(|function| function.span.0);
        closures.order_by(|a, b| a.name.cmp(&b.name));
        functions
            .iter_mut()
            .chain(&mut closures)
            .enumerate()
            .for_each(|(index, function)| function.index = index);
        thread_local!(static PARSED: Cell<u64> = const { Cell::new(0) });
        PARSED.set(PARSED.get() + 1);
        let declaration = |statement: &Stmt| match statement {
            Stmt::Var(var, flags, _) => Some(Declaration {
                name: var.0.name.to_string(),
                is_setting: flags.contains(ASTFlags::CONSTANT),
                position: var.0.pos,
            }),
            _ => None,
        };
        Ok(Self {
            source: source.clone(),
            functions,
            declarations: ast.statements().iter().filter_map(declaration).collect(),
            settings: BTreeMap::new(),
            look: Look::default(),
            overridden: Vec::new(),
            visible: Rc::default(),
            links: Links::default(),
            number: PARSED.get(),
            closures,
            units: Default::default(),
            uses_power: OnceCell::new(),
            ast,
        })
    }

    #[inline]
    pub fn function(&self, name: &str, params: usize) -> Option<&Function> {
        self.functions.iter().find(|function| function.params.len() == params && *function.key == *name)
    }

    #[inline]
    pub(in crate::script) fn home(&self, runtime: &Runtime) -> Home<'_> {
        let unit = &self.units[usize::from(runtime.loaded().is_some())];
        Home { script: self, unit: unit.get_or_init(|| Unit::new(self, self.visible.clone())) }
    }

    pub(in crate::script) fn definition_count(&self) -> usize {
        self.functions.len() + self.closures.len()
    }

    #[inline]
    pub(in crate::script) fn definition(&self, index: usize) -> &Function {
        self.functions.get(index).unwrap_or_else(|| &self.closures[index - self.functions.len()])
    }

    pub(in crate::script) fn closure_named(&self, name: &str) -> Option<usize> {
        let place = self.closures.binary_search_by(|closure| closure.name.as_str().cmp(name)).ok()?;
        Some(self.closures[place].index)
    }

    /// Whether it has a function such as `fn int.double()`.
    pub(in crate::script) fn has_typed_method(&self, name: &str) -> bool {
        self.functions.iter().any(|function| function.definition.this_type.is_some() && function.name == name)
    }

    /// Whether some node of the tree is as wanted. The text is searched first, which is cheaper.
    fn has_node(&self, written: &str, is_wanted: &dyn Fn(&ASTNode) -> bool) -> bool {
        self.source.file.text.contains(written)
            && !self.ast.walk(&mut |path| !path.last().is_some_and(is_wanted))
    }

    pub(in crate::script) fn uses_power(&self) -> bool {
        let is_power = |node: &ASTNode| match node {
            ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _)) => call.name == "**",
            ASTNode::Stmt(Stmt::Assignment(both)) => {
                both.0.get_op_assignment_info().is_some_and(|info| info.5 == "**")
            }
            _ => false,
        };
        *self.uses_power.get_or_init(|| self.has_node("**", &is_power))
    }

    pub(in crate::script) fn uses_global(&self) -> bool {
        self.has_node("global", &|node| {
            matches!(node, ASTNode::Expr(Expr::Variable(variable, ..)) if variable.2.path.first().is_some_and(|root| root.name == "global"))
        })
    }

    /// The function of this name, whatever its parameters.
    pub fn named(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| *function.key == *name)
    }

    /// The `//!` lines.
    pub fn help(&self) -> Vec<String> {
        self.source.help()
    }

    pub fn place(&self, position: Position) -> Option<Place> {
        Some(Place::at(&self.source.file, position.line()?, position.position().unwrap_or(1)))
    }

    pub fn place_of_declaration(&self, name: &str) -> Option<Place> {
        self.place(self.declarations.iter().rfind(|declaration| declaration.name == name)?.position)
    }

    /// The function's name where it is defined.
    pub fn place_of(&self, function: &Function) -> Option<Place> {
        let body = self.place(function.span.0)?;
        let head = &body.file.text[..body.span.start];
        let name = function.name.as_str();
        let after_fn = |&at: &usize| head[..at].trim_end().ends_with("fn");
        let start = head.rmatch_indices(name).map(|found| found.0).find(after_fn);
        Some(start.map_or(body.clone(), |start| Place::new(&body.file, start..start + name.len())))
    }

    fn holds(&self, (start, end): (Position, Position), place: &Place) -> bool {
        let at = Position::new(place.line().clamp(1, 0xffff) as u16, place.column().min(0xffff) as u16);
        start <= at && at <= end
    }

    pub fn function_around(&self, place: &Place) -> Option<&Function> {
        self.functions.iter().find(|function| self.holds(function.span, place))
    }

    pub fn is_in_closure(&self, place: &Place) -> bool {
        let elsewhere = |node: &ASTNode| !self.holds((node.position(), node.position()), place);
        self.closures
            .iter()
            .any(|closure| !alone(&closure.definition).walk(&mut |path| path.last().is_none_or(elsewhere)))
    }

    /// A function's statements. Running them directly, not through Rhai's `call_fn`, saves a
    /// look-up for each call and keeps the line of an error raised by a limit.
    pub fn body<'a>(&self, function: &'a Function) -> &'a Expr {
        function.body.get_or_init(|| {
            let mut statements = Vec::new();
            alone(&function.definition).walk(&mut |path| {
                if let [ASTNode::Stmt(statement)] = path {
                    statements.push((*statement).clone());
                }
                true
            });
            Expr::Stmt(Box::new(StmtBlock::new(statements, function.span.0, function.span.1)))
        })
    }

    pub fn top(&self) -> Expr {
        let statements = self.ast.statements().iter().cloned();
        Expr::Stmt(Box::new(StmtBlock::new(statements, Position::NONE, Position::NONE)))
    }
}
