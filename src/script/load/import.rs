//! `import "name" as m;`, from the files that came with a script's source.
//!
//! An imported file is loaded like any other and runs in frames of its own. The importer sees a
//! module of its settings, and of functions that hand over to those frames.

use std::any::TypeId;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rhai::module_resolvers::StaticModuleResolver;
use rhai::{AST, ASTNode, Dynamic, Expr, GlobalRuntimeState, ImmutableString, Module, Position, Stmt};

use super::parse::{Function, Script};
use crate::base::text::{choices, counted, suggest};
use crate::base::{File, Outcome, Place, Problem};
use crate::script::run::convert::to_dynamic;
use crate::script::run::engine::{self, raise, register};
use crate::script::run::plugin;
use crate::script::{Datum, Import, Runtime, Source, Word};

/// The modules that one file sees.
#[derive(Default)]
pub struct Links {
    aliases: Vec<(ImmutableString, Rc<Module>)>,
    scripts: Vec<(ImmutableString, Rc<Script>)>,
    /// For the `import` statements themselves, when the top of the file runs.
    by_path: Option<Rc<StaticModuleResolver>>,
}

impl Links {
    pub fn all_imported(&self) -> impl Iterator<Item = &Script> {
        self.scripts.iter().map(|import| &*import.1)
    }

    pub fn imported(&self, alias: &str) -> Option<&Rc<Script>> {
        self.scripts.iter().rfind(|import| import.0 == alias).map(|import| &import.1)
    }

    pub fn add_to(&self, global: &mut GlobalRuntimeState) {
        for (alias, module) in &self.aliases {
            global.push_import(alias.clone(), module.clone());
        }
        global.embedded_module_resolver = self.by_path.clone();
    }
}

/// The name of the [`Import`] that `written` means in the file named `importer`, which is empty
/// for the script itself.
pub fn import_name(importer: &str, written: &str) -> String {
    let lower = written.trim().to_lowercase().replace('\\', "/");
    let mut parts: Vec<&str> = importer.split('/').collect();
    parts.pop();
    for part in lower.strip_suffix(".rhai").unwrap_or(&lower).split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts.join("/")
}

fn place(file: &Arc<File>, position: Position) -> Place {
    Place::at(file, position.line().unwrap_or(1), position.position().unwrap_or(1))
}

/// The path and the alias of each well-formed `import` at the top of a file.
fn statements<'a>(file: &'a Arc<File>, ast: &'a AST) -> impl Iterator<Item = (Word, &'a ImmutableString)> {
    ast.statements().iter().filter_map(|statement| match statement {
        Stmt::Import(import, _) => match &import.0 {
            Expr::StringConstant(path, at) => {
                Some((Word { text: path.to_string(), place: place(file, *at).narrow(path) }, &import.1.name))
            }
            _ => None,
        },
        _ => None,
    })
}

/// What a file imports, as it is written. A file that does not parse imports nothing.
pub fn imports_of(file: &Arc<File>) -> Vec<Word> {
    let ast = file.text.contains("import").then(|| engine::parser().compile(&file.text).ok()).flatten();
    ast.map_or(Vec::new(), |ast| statements(file, &ast).map(|import| import.0).collect())
}

#[derive(Clone)]
struct Imported {
    script: Rc<Script>,
    module: Rc<Module>,
}

/// Loads the imports of one source, each once.
struct Linker<'a> {
    runtime: &'a Runtime,
    weak: &'a Weak<Runtime>,
    source: &'a Source,
    done: Vec<(&'a str, Imported)>,
    /// The files that are waiting for their own imports.
    open: Vec<&'a str>,
}

impl Runtime {
    /// Gives a script its imports and its plugin, before the top of its file runs.
    pub fn link(&self, weak: &Weak<Self>, script: &mut Script, source: &Source) -> Outcome {
        Linker { runtime: self, weak, source, done: Vec::new(), open: Vec::new() }.link(script, "")
    }
}

impl<'a> Linker<'a> {
    fn link(&mut self, script: &mut Script, name: &str) -> Outcome {
        let mut links = Links::default();
        if let Some(plugin) = &script.source.plugin {
            links.aliases.push((plugin::MODULE.into(), plugin::module(self.weak, plugin)?.into()));
        }
        if script.source.file.text.contains("import") {
            let mut by_path = StaticModuleResolver::new();
            for (path, alias) in statements(&script.source.file, &script.ast) {
                let imported =
                    self.load(&import_name(name, &path.text)).map_err(|problem| problem.at(path.place))?;
                by_path.insert(path.text, Module::clone(&imported.module));
                links.aliases.push((alias.clone(), imported.module));
                links.scripts.push((alias.clone(), imported.script));
            }
            check_uses(script, &links)?;
            links.by_path = Some(by_path.into());
        }
        script.links = links;
        Ok(())
    }

    fn load(&mut self, name: &str) -> Outcome<Imported> {
        if let Some((_, imported)) = self.done.iter().find(|done| done.0 == name) {
            return Ok(imported.clone());
        }
        if let Some(start) = self.open.iter().position(|open| *open == name) {
            let circle = [&self.open[start..], &[name]].concat().join(" → ");
            return Err(Problem::script(format!("these files import each other: {circle}"))
                .fix("move what they share into a file of its own"));
        }
        let Import { name, file, plugin } =
            (self.source.imports.iter().find(|import| import.name == name))
                .ok_or_else(|| Problem::script(format!("there is no `{name}` to import")))?;
        let source = Source { plugin: plugin.clone(), ..Source::new(name, file.clone(), self.source.origin) };
        let mut script = Script::parse(&engine::parser(), &source)?;
        self.open.push(name);
        self.link(&mut script, name)?;
        self.open.pop();
        self.runtime.evaluate(&mut script, &[])?;
        let script = Rc::new(script);
        let imported = Imported { module: module_of(self.weak, &script).into(), script };
        self.done.push((name, imported.clone()));
        Ok(imported)
    }
}

fn is_shared(function: &Function) -> bool {
    !function.is_private && !function.is_test()
}

fn module_of(runtime: &Weak<Runtime>, script: &Rc<Script>) -> Module {
    let mut module = Module::new();
    for (name, value) in &script.settings {
        module.set_var(name, to_dynamic(value));
    }
    for (index, function) in script.functions.iter().enumerate().filter(|(_, function)| is_shared(function)) {
        let (runtime, script) = (runtime.clone(), script.clone());
        let types = vec![TypeId::of::<Dynamic>(); function.params.len()];
        register(&mut module, &function.name, &types, move |args| {
            let Some(runtime) = runtime.upgrade() else { return Ok(Dynamic::UNIT) };
            let args: Outcome<Vec<Datum>> = args.iter().map(|arg| Datum::import(arg)).collect();
            let outcome = args.and_then(|args| {
                runtime.call_function(&script, &script.functions[index], None, args)?.export()
            });
            raise(&runtime.meter, outcome)
        });
    }
    module.build_index();
    module
}

/// Finds an `import` that is out of place, and any `m::name` that the imported file lacks.
fn check_uses(script: &Script, links: &Links) -> Outcome {
    let file = &script.source.file;
    let find = |alias: &str| links.imported(alias);
    let is_at_top = |at: Position| script.ast.statements().iter().any(|statement| statement.position() == at);
    let fault = |node: &ASTNode| match node {
        ASTNode::Stmt(Stmt::Import(import, at)) => {
            let (message, fix) = match &import.0 {
                _ if !is_at_top(*at) => {
                    ("`import` cannot be inside braces", "move it to the top of the file")
                }
                Expr::StringConstant(..) if !import.1.name.is_empty() => return None,
                _ => ("`import` needs a name in quotes, and `as`", "write `import \"file\" as name;`"),
            };
            Some(Problem::script(message).fix(fix).at(place(file, *at)))
        }
        ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at)) => {
            let other = find(call.namespace.path.first()?.as_str())?;
            Some(wrong_call(other, &call.name, call.args.len())?.at(place(file, *at).narrow(&call.name)))
        }
        ASTNode::Expr(Expr::Variable(variable, _, at)) => {
            let (other, name) = (find(variable.2.path.first()?.as_str())?, variable.1.as_str());
            (!other.settings.contains_key(name)).then(|| {
                Problem::script(format!("{} has no setting `{name}`", other.source.file.name))
                    .fix(suggest(name, other.settings.keys().map(String::as_str)))
                    .at(place(file, *at).narrow(name))
            })
        }
        _ => None,
    };
    let mut found = None;
    script.ast.walk(&mut |path| {
        found = path.last().and_then(fault);
        found.is_none()
    });
    found.map_or(Ok(()), Err)
}

fn wrong_call(script: &Script, name: &str, count: usize) -> Option<Problem> {
    let shared = || script.functions.iter().filter(|function| is_shared(function));
    let same: Vec<&Function> = shared().filter(|function| function.name == name).collect();
    if same.is_empty() {
        let problem = Problem::script(format!("{} shares no function `{name}`", script.source.file.name));
        return Some(problem.fix(suggest(name, shared().map(|function| function.name.as_str()))));
    }
    same.iter().all(|function| function.params.len() != count).then(|| {
        let written: Vec<String> = same.iter().map(|function| function.signature()).collect();
        Problem::script(format!("`{name}` does not take {}", counted(count, "argument")))
            .fix(format!("write {}", choices(&written)))
    })
}
