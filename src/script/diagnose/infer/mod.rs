//! What can be known of a whole program without running it: who calls whom, the sorts of every
//! value, which results are used, and which functions change nothing.

pub mod built_in;
mod graph;
mod solve;
pub mod types;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::types::Type;
use super::tree::{Code, Form, Tree};
use crate::base::File;
use crate::script::Catalog;
use crate::world::KindId;

/// A node of one of the program's files: the file's number, then the node's.
type Key = (usize, usize);

#[derive(Clone, Default)]
struct Facts {
    /// For a function or a closure, what it returns.
    sorts: Type,
    /// For a function, its `this`.
    this: Type,
    /// For a function, whether any caller uses its result.
    is_used: bool,
    /// For a function, whether it may change anything but its own variables.
    acts: bool,
    /// For a function, whether it may be called in a way that cannot be followed.
    escapes: bool,
    asks_types: bool,
    /// For a function, whether it gives `this` a new value or new items.
    changes_this: bool,
    /// For a call, the functions that it may reach. For a function, its calls.
    links: Vec<Key>,
    /// For a call of one of Rhai's functions or a verb, what it always gives.
    fixed: Option<Type>,
}

struct Unit {
    tree: Tree,
    /// `None` for a file that is only imported, or that did not load.
    kind: Option<KindId>,
    is_game: bool,
}

pub struct Analysis {
    units: Vec<Unit>,
    facts: Vec<Vec<Facts>>,
    numbers: FxHashMap<usize, usize>,
    /// What each field's name may hold, in any kind.
    fields: FxHashMap<String, Type>,
    /// How often each word stands in all the files, in code or in quotes.
    mentions: FxHashMap<String, usize>,
    /// The nodes that have each name or text for a head.
    heads: FxHashMap<String, Vec<Key>>,
}

fn address(file: &Arc<File>) -> usize {
    Arc::as_ptr(file).addr()
}

impl Analysis {
    /// `edited` is a file to read in place of the catalog's one of that name, or beside them.
    pub fn new(catalog: Option<&Catalog>, edited: Option<&Arc<File>>) -> Self {
        let (units, facts) = (Vec::new(), Vec::new());
        let mut analysis = Self {
            units,
            facts,
            numbers: FxHashMap::default(),
            fields: FxHashMap::default(),
            mentions: FxHashMap::default(),
            heads: FxHashMap::default(),
        };
        let mut names = rustc_hash::FxHashSet::default();
        let mut add = |file: &Arc<File>, kind: Option<KindId>, is_game: bool| {
            let file = edited.filter(|edited| edited.name == file.name).unwrap_or(file);
            if names.insert(file.name.clone()) {
                let tree = Tree::new(file);
                analysis.numbers.insert(address(file), analysis.units.len());
                analysis.facts.push(vec![Facts::default(); tree.all().len()]);
                analysis.units.push(Unit { tree, kind, is_game });
            }
        };
        if let Some(catalog) = catalog {
            for (kind, script) in catalog.scripts.iter().enumerate() {
                add(&script.source.file, Some(kind), kind == catalog.game);
            }
            catalog.test_files.iter().for_each(|file| add(&file.source.file, None, true));
            let imports = catalog.scripts.iter().flat_map(|script| &script.source.imports);
            imports.for_each(|import| add(&import.file, None, false));
            catalog.set_aside.iter().for_each(|aside| add(&aside.source.file, None, false));
        }
        edited.into_iter().for_each(|file| add(file, None, false));
        graph::connect(&mut analysis, catalog);
        solve::solve(&mut analysis, catalog);
        analysis
    }

    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.units.iter().map(|unit| &unit.tree)
    }

    pub fn tree(&self, file: &File) -> Option<&Tree> {
        self.trees().find(|tree| tree.file.name == file.name)
    }

    /// The files whose functions every kind can call.
    pub fn game_trees(&self) -> impl Iterator<Item = &Tree> {
        self.units.iter().filter(|unit| unit.is_game).map(|unit| &unit.tree)
    }

    pub fn kind_of(&self, tree: &Tree) -> Option<KindId> {
        self.units[self.numbers[&address(&tree.file)]].kind
    }

    fn facts(&self, code: Code) -> &Facts {
        &self.facts[self.numbers[&address(&code.tree.file)]][code.id]
    }

    /// The sorts of an expression, or of what a function or a closure returns.
    pub fn result_of(&self, code: Code) -> Type {
        self.facts(code).sorts
    }

    pub fn type_of(&self, code: Code) -> Type {
        if code.is(Form::Closure) { types::FUNCTION } else { self.result_of(code) }
    }

    pub fn is_used(&self, code: Code) -> bool {
        self.facts(code).is_used
    }

    /// The functions that a call may reach, or the calls of a function.
    pub fn links(&self, code: Code) -> Vec<Code<'_>> {
        self.facts(code).links.iter().map(|&(unit, id)| self.units[unit].tree.code(id)).collect()
    }

    /// The script's function that a call names.
    pub fn callee(&self, call: Code) -> Option<Code<'_>> {
        let &(unit, id) = self.facts(call).links.first().filter(|_| call.is_call())?;
        Some(self.units[unit].tree.code(id)).filter(|function| function.name() == call.name())
    }

    /// Whether it calls a verb or one of Rhai's functions by one of these names.
    pub fn calls_built_in(&self, code: Code, names: &[&str]) -> bool {
        code.calls(names) && self.callee(code).is_none()
    }

    /// Whether running it changes nothing at all.
    pub fn is_idle(&self, code: Code) -> bool {
        code.all().all(|inner| !self.facts(inner).acts && inner.changes().is_none() && !inner.is(Form::Leave))
    }

    /// Whether a change to this path stays inside the value that it starts with.
    pub fn stays_inside(&self, target: Code) -> bool {
        solve::stays_inside(target, &|code| self.type_of(code))
    }

    /// Every variable, field, key, call, declaration and text in the program that is spelt so.
    pub fn named(&self, name: &str) -> impl Iterator<Item = Code<'_>> + use<'_> {
        self.heads.get(name).into_iter().flatten().map(|&(unit, id)| self.units[unit].tree.code(id))
    }

    /// Whether a function asks what sort a value is, and so expects several.
    pub fn asks_types(&self, function: Code) -> bool {
        self.facts(function).asks_types
    }

    pub fn mentions(&self, word: &str) -> usize {
        self.mentions.get(word).copied().unwrap_or(0)
    }

    /// The functions that these may run, themselves among them.
    pub fn reached_from<'a>(&'a self, mut waiting: Vec<Code<'a>>) -> Vec<Code<'a>> {
        let (mut reached, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        while let Some(function) = waiting.pop() {
            if seen.insert((address(&function.tree.file), function.id)) {
                reached.push(function);
                waiting
                    .extend(function.all().filter(|code| code.is_call()).flat_map(|call| self.links(call)));
            }
        }
        reached
    }
}
