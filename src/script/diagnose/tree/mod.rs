//! A script as it is written, for warnings and for editors.
//!
//! Rhai's own tree decides what runs, but it has no ends for its nodes, hides a `switch`'s cases,
//! and does not exist for text that is half typed. This one reads anything.

mod expressions;
mod flow;
mod statements;

use std::ops::Range;
use std::sync::Arc;

pub use flow::MUTATING;

use rustc_hash::FxHashMap;

use super::syntax::tokens::unquoted;
use crate::base::{File, Place};

/// What a node is. The comments give its parts; its head is its name, keyword or operator.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Something that is missing, or that could not be read.
    Gap,
    Whole,
    Decimal,
    Text,
    Truth,
    Nothing,
    /// The blocks inside text with `${ }`.
    Template,
    Array,
    /// Entries.
    Map,
    /// The value.
    Entry,
    Variable,
    This,
    /// `module::name`, with any arguments.
    Foreign,
    /// The subject.
    Field,
    /// The subject and the index.
    Index,
    /// The arguments.
    Call,
    /// The subject, then the arguments.
    Method,
    Unary,
    Binary,
    /// The body, then the parameters.
    Closure,
    /// The body, then the parameters.
    Function,
    /// A name where it is declared.
    Name,
    Block,
    /// The name and the value.
    Let,
    /// The target and the value.
    Assign,
    /// The condition, the block, and any `else`.
    If,
    /// The condition and the body. `loop` has `()` for a condition.
    While,
    /// What it goes through, the body, the item and any index.
    For,
    /// The subject, then the cases.
    Switch,
    /// The body, the guard or `()`, then the patterns.
    Case,
    /// The body, the handler and any name.
    Try,
    /// `return`, `throw`, `break` or `continue`, with its value or `()`.
    Leave,
    Import,
}

struct Node {
    form: Form,
    span: Range<usize>,
    head: Range<usize>,
    parts: Vec<usize>,
    parent: Option<usize>,
    /// Its descendants are the nodes from this one up to itself.
    first: usize,
    height: usize,
    /// For a variable, the name that declares it. For a name, the one that it hides.
    declaration: Option<usize>,
    /// For a name, the variables that mean it.
    uses: Vec<usize>,
    /// For a variable, the names and variables whose values or changes it may see.
    reached_by: Vec<usize>,
}

/// Each node comes after its parts, and the last is the whole file.
pub struct Tree {
    pub file: Arc<File>,
    /// Whether all of it could be read.
    pub is_whole: bool,
    nodes: Vec<Node>,
    /// The top-level `let` or `const` of each name.
    declared: FxHashMap<String, usize>,
}

impl Tree {
    pub fn new(file: &Arc<File>) -> Self {
        let (nodes, is_whole) = statements::parse(&file.text);
        let mut tree = Self { file: file.clone(), is_whole, nodes, declared: FxHashMap::default() };
        tree.connect();
        tree
    }

    pub fn code(&self, id: usize) -> Code<'_> {
        Code { tree: self, id }
    }

    pub fn root(&self) -> Code<'_> {
        self.code(self.nodes.len() - 1)
    }

    pub fn all(&self) -> Codes<'_> {
        self.root().all()
    }

    pub fn functions(&self) -> Vec<Code<'_>> {
        self.root().parts().filter(|part| part.is(Form::Function)).collect()
    }

    /// The top-level `let` or `const` of a name.
    pub fn declared(&self, name: &str) -> Option<Code<'_>> {
        self.declared.get(name).map(|&id| self.code(id))
    }

    /// The innermost node that holds a byte, or ends just before it.
    pub fn at(&self, at: usize) -> Code<'_> {
        let touches = |span: Range<usize>| span.start <= at && at <= span.end;
        let named = self.all().find(|code| touches(code.head()) && code.has_word_for_head());
        named.or_else(|| self.all().find(|code| touches(code.span()))).unwrap_or(self.root())
    }
}

/// One node of a tree.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub tree: &'a Tree,
    pub id: usize,
}

impl PartialEq for Code<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.tree, other.tree)
    }
}

/// Nodes by their numbers, or by their places in a list of numbers.
#[derive(Clone)]
pub struct Codes<'a> {
    tree: &'a Tree,
    list: Option<&'a [usize]>,
    range: Range<usize>,
}

impl<'a> Iterator for Codes<'a> {
    type Item = Code<'a>;
    fn next(&mut self) -> Option<Code<'a>> {
        self.range.next().map(|at| self.tree.code(self.list.map_or(at, |list| list[at])))
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.range.size_hint()
    }
}

impl DoubleEndedIterator for Codes<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.range.next_back().map(|at| self.tree.code(self.list.map_or(at, |list| list[at])))
    }
}

impl ExactSizeIterator for Codes<'_> {}

impl<'a> Code<'a> {
    fn node(self) -> &'a Node {
        &self.tree.nodes[self.id]
    }

    fn listed(self, list: &'a [usize]) -> Codes<'a> {
        Codes { tree: self.tree, list: Some(list), range: 0..list.len() }
    }

    pub fn form(self) -> Form {
        self.node().form
    }

    pub fn is(self, form: Form) -> bool {
        self.form() == form
    }

    pub fn span(self) -> Range<usize> {
        self.node().span.clone()
    }

    pub fn head(self) -> Range<usize> {
        self.node().head.clone()
    }

    pub fn has_word_for_head(self) -> bool {
        self.is(Form::Text) || self.name().starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    pub fn text(self) -> &'a str {
        &self.tree.file.text[self.span()]
    }

    /// Its head, without any quotes.
    pub fn name(self) -> &'a str {
        unquoted(&self.tree.file.text[self.head()])
    }

    /// Its text, if that is short enough to quote in a message.
    pub fn brief(self) -> &'a str {
        let text = self.text();
        if text.len() > 48 || text.contains('\n') { "..." } else { text }
    }

    pub fn place(self) -> Place {
        Place::new(&self.tree.file, self.head())
    }

    pub fn parts(self) -> Codes<'a> {
        self.listed(&self.node().parts)
    }

    pub fn part(self, index: usize) -> Self {
        self.tree.code(self.node().parts[index])
    }

    pub fn get(self, index: usize) -> Option<Self> {
        self.node().parts.get(index).map(|&id| self.tree.code(id))
    }

    /// All that is inside it, and then itself.
    pub fn all(self) -> Codes<'a> {
        Codes { tree: self.tree, list: None, range: self.node().first..self.id + 1 }
    }

    pub fn holds(self, other: Self) -> bool {
        (self.node().first..=self.id).contains(&other.id)
    }

    /// The whole file is its own parent.
    pub fn parent(self) -> Self {
        self.tree.code(self.node().parent.unwrap_or(self.id))
    }

    pub fn is_part(self, index: usize, form: Form) -> bool {
        self.parent().is(form) && self.parent().get(index) == Some(self)
    }

    /// The nearest node around it that has one of these forms.
    pub fn inside(mut self, forms: &[Form]) -> Option<Self> {
        loop {
            self = self.tree.code(self.node().parent?);
            if forms.contains(&self.form()) {
                return Some(self);
            }
        }
    }

    pub fn function(self) -> Option<Self> {
        self.inside(&[Form::Function])
    }

    pub fn is_top(self) -> bool {
        self.parent() == self.tree.root()
    }

    pub fn is_call(self) -> bool {
        matches!(self.form(), Form::Call | Form::Method)
    }

    pub fn calls(self, names: &[&str]) -> bool {
        self.is_call() && names.contains(&self.name())
    }

    pub fn is_operator(self, names: &[&str]) -> bool {
        self.is(Form::Binary) && names.contains(&self.name())
    }

    pub fn is_literal(self) -> bool {
        matches!(self.form(), Form::Whole | Form::Decimal | Form::Text | Form::Truth | Form::Nothing)
            || (self.is(Form::Unary) && self.part(0).is_literal())
            || (matches!(self.form(), Form::Array | Form::Map) && self.parts().len() == 0)
    }

    pub fn is_test(self) -> bool {
        self.is(Form::Function) && self.name().starts_with("test_")
    }

    pub fn is_private(self) -> bool {
        self.text().starts_with("private")
    }

    pub fn is_setting(self) -> bool {
        self.is(Form::Let) && self.is_top() && self.name() == "const"
    }

    /// Of a function or a closure.
    pub fn params(self) -> Codes<'a> {
        self.listed(&self.node().parts[1..])
    }

    pub fn signature(self) -> String {
        format!("{}({})", self.name(), self.params().map(Code::name).collect::<Vec<_>>().join(", "))
    }

    /// What stands between a call's brackets.
    pub fn arguments(self) -> Codes<'a> {
        self.listed(&self.node().parts[usize::from(self.is(Form::Method))..])
    }

    pub fn declaration(self) -> Option<Self> {
        self.node().declaration.map(|id| self.tree.code(id))
    }

    pub fn uses(self) -> Codes<'a> {
        self.listed(&self.node().uses)
    }

    pub fn reached_by(self) -> Codes<'a> {
        self.listed(&self.node().reached_by)
    }

    /// What a variable was declared with, if nothing has changed it since. Otherwise itself.
    pub fn origin(self) -> Self {
        match self.declaration().filter(|_| self.is(Form::Variable) && self.reached_by().len() == 1) {
            Some(name) if name.parent().is(Form::Let) && self.reached_by().next() == Some(name) => {
                name.parent().part(1)
            }
            _ => self,
        }
    }

    /// The value of a number, or of a name for one.
    pub fn number(self) -> Option<f64> {
        let code = self.origin();
        match code.form() {
            Form::Whole | Form::Decimal => code.name().replace('_', "").parse().ok(),
            Form::Unary if code.name() == "-" && code.part(0).is_literal() => Some(-code.part(0).number()?),
            _ => None,
        }
    }

    /// Whether two pieces of code are written alike, layout apart.
    pub fn is_like(self, other: Self) -> bool {
        let head = |code: Self| if code.is(Form::Template) { code.text() } else { code.name() };
        self.all().len() == other.all().len()
            && self.all().zip(other.all()).all(|(a, b)| a.form() == b.form() && head(a) == head(b))
    }

    /// The names that are in scope at a byte inside this node, innermost first.
    pub fn names_in_scope(mut self, at: usize) -> Vec<Self> {
        let mut names = Vec::new();
        loop {
            match self.form() {
                Form::Block => {
                    let is_before = |part: &Self| part.is(Form::Let) && part.span().end <= at;
                    names.extend(self.parts().rev().filter(is_before).map(|part| part.part(0)));
                }
                Form::For | Form::Try | Form::Closure | Form::Function => {
                    names.extend(self.parts().filter(|part| part.is(Form::Name) && part.span().end < at));
                }
                _ => {}
            }
            if self.is(Form::Function) || self == self.tree.root() {
                return names;
            }
            self = self.parent();
        }
    }
}

#[cfg(test)]
mod tests;
