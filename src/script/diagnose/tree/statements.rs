//! Reads functions and statements. What it cannot read it passes over, and it never fails.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Form, Node};
use crate::base::limits;
use crate::script::diagnose::syntax::tokens::{self, Class, Token};

pub struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    pub nodes: Vec<Node>,
    /// The names in scope, innermost last.
    scope: Vec<(&'a str, usize)>,
    /// The innermost declaration of each of them.
    visible: FxHashMap<&'a str, usize>,
    depth: usize,
    is_whole: bool,
}

const ASSIGNMENTS: [&str; 12] = ["=", "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", "&=", "|=", "^="];

pub fn parse(text: &str) -> (Vec<Node>, bool) {
    let (tokens, visible) = (tokens::split(text), FxHashMap::default());
    let mut parser =
        Parser { tokens, next: 0, nodes: Vec::new(), scope: Vec::new(), visible, depth: 0, is_whole: true };
    let mut parts = Vec::new();
    while parser.peek().class != Class::End {
        match parser.sees(&["fn", "private"]) {
            true => parts.push(parser.function()),
            false => parser.statement_into(&mut parts),
        }
    }
    let root = parser.add(Form::Block, 0, 0..0, parts);
    parser.nodes[root].span = 0..text.len();
    (parser.nodes, parser.is_whole)
}

impl<'a> Parser<'a> {
    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, steps: usize) -> Token<'a> {
        self.tokens[(self.next + steps).min(self.tokens.len() - 1)]
    }

    pub fn sees(&self, texts: &[&str]) -> bool {
        texts.contains(&self.peek().text)
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.class != Class::End);
        token
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.peek().text == text && self.take().text == text
    }

    pub fn expect(&mut self, text: &str) -> bool {
        let is_there = self.eat(text);
        self.is_whole &= is_there;
        is_there
    }

    /// Where the last token that was taken ends.
    pub fn end(&self) -> usize {
        self.next.checked_sub(1).map_or(0, |last| self.tokens[last].span().end)
    }

    pub fn add(&mut self, form: Form, start: usize, head: Range<usize>, parts: Vec<usize>) -> usize {
        let id = self.nodes.len();
        let (mut first, mut height, mut end) = (id, 0, self.end().max(start));
        for &part in &parts {
            let part = &mut self.nodes[part];
            part.parent = Some(id);
            (first, height, end) =
                (first.min(part.first), height.max(part.height + 1), end.max(part.span.end));
        }
        let (span, uses, reached_by) = (start..end, Vec::new(), Vec::new());
        self.nodes.push(Node {
            form,
            span,
            head,
            parts,
            parent: None,
            first,
            height,
            declaration: None,
            uses,
            reached_by,
        });
        id
    }

    /// A node that starts with its head.
    pub fn headed(&mut self, form: Form, head: Token, parts: Vec<usize>) -> usize {
        self.add(form, head.start, head.span(), parts)
    }

    /// Stands for a part that may be left out.
    pub fn nothing(&mut self) -> usize {
        self.add(Form::Nothing, self.end(), self.end()..self.end(), Vec::new())
    }

    pub fn gap(&mut self) -> usize {
        self.is_whole = false;
        self.add(Form::Gap, self.end(), self.end()..self.end(), Vec::new())
    }

    /// Reads something inside something else, unless that is deeper than Rhai would go.
    pub fn nested(&mut self, read: fn(&mut Self) -> usize) -> usize {
        if self.depth > limits::CODE_NESTING {
            return self.gap();
        }
        self.depth += 1;
        let id = read(self);
        self.depth -= 1;
        id
    }

    /// The next token if it is a name, or else an empty one.
    pub fn name(&mut self) -> Token<'a> {
        if self.peek().is_name() {
            return self.take();
        }
        self.is_whole = false;
        Token { text: "", start: self.end(), ..self.peek() }
    }

    pub fn names(&mut self, closer: &str) -> Vec<Token<'a>> {
        let mut names = Vec::new();
        while self.peek().is_name() {
            names.push(self.take());
            if !self.eat(",") {
                break;
            }
        }
        self.expect(closer);
        names
    }

    fn declare(&mut self, name: Token<'a>) -> usize {
        let id = self.headed(Form::Name, name, Vec::new());
        self.nodes[id].span = name.span();
        self.nodes[id].declaration = self.visible.insert(name.text, id);
        self.scope.push((name.text, id));
        id
    }

    fn close_scope(&mut self, outer: usize) {
        for (name, id) in self.scope.split_off(outer).into_iter().rev() {
            match self.nodes[id].declaration {
                Some(hidden) => self.visible.insert(name, hidden),
                None => self.visible.remove(name),
            };
        }
    }

    pub fn variable(&mut self, name: Token) -> usize {
        let id = self.headed(Form::Variable, name, Vec::new());
        self.nodes[id].declaration = self.visible.get(name.text).copied();
        id
    }

    /// A body, and then the names that it sees.
    pub fn body_with(&mut self, names: Vec<Token<'a>>, read: fn(&mut Self) -> usize) -> Vec<usize> {
        let outer = self.scope.len();
        let mut parts: Vec<usize> = names.into_iter().map(|name| self.declare(name)).collect();
        parts.insert(0, self.nested(read));
        self.close_scope(outer);
        parts
    }

    fn function(&mut self) -> usize {
        let start = self.peek().start;
        self.eat("private");
        self.expect("fn");
        let name = self.name();
        let params = if self.expect("(") { self.names(")") } else { Vec::new() };
        // A function sees none of the variables around it.
        let outer = std::mem::take(&mut self.visible);
        let parts = self.body_with(params, Self::block);
        self.visible = outer;
        self.add(Form::Function, start, name.span(), parts)
    }

    pub fn block(&mut self) -> usize {
        let (open, outer, mut parts) = (self.peek(), self.scope.len(), Vec::new());
        if !self.expect("{") {
            return self.gap();
        }
        while !self.sees(&["}", "", "fn", "private"]) {
            self.statement_into(&mut parts);
        }
        let is_closed = self.expect("}");
        self.close_scope(outer);
        let id = self.headed(Form::Block, open, parts);
        if !is_closed {
            self.nodes[id].span.end = self.peek().start;
        }
        id
    }

    fn statement_into(&mut self, parts: &mut Vec<usize>) {
        if self.eat(";") {
            return;
        }
        let before = self.next;
        let id = self.statement();
        if self.next == before {
            self.take();
        }
        let is_closed = self.tokens[self.next - 1].text == "}";
        self.is_whole &= is_closed || self.sees(&[";", "}", ""]);
        parts.push(id);
    }

    pub fn statement(&mut self) -> usize {
        self.eat("export");
        let first = self.peek();
        match first.text {
            "let" | "const" => {
                self.take();
                let name = self.name();
                let value = if self.eat("=") { self.expression() } else { self.nothing() };
                let name = self.declare(name);
                self.headed(Form::Let, first, vec![name, value])
            }
            "return" | "throw" | "break" | "continue" => {
                self.take();
                let value = if self.sees(&[";", "}", ",", ""]) { self.nothing() } else { self.expression() };
                self.headed(Form::Leave, first, vec![value])
            }
            "import" => {
                self.take();
                let path = self.expression();
                let alias = if self.eat("as") { self.name() } else { first };
                self.add(Form::Import, first.start, alias.span(), vec![path])
            }
            _ if self.sees_control() => self.nested(Self::control),
            _ => {
                let target = self.expression();
                if !self.sees(&ASSIGNMENTS) {
                    return target;
                }
                let operator = self.take();
                let value = self.expression();
                self.add(Form::Assign, self.nodes[target].span.start, operator.span(), vec![target, value])
            }
        }
    }

    pub fn sees_control(&self) -> bool {
        self.sees(&["{", "if", "while", "loop", "do", "for", "switch", "try"])
    }

    pub fn control(&mut self) -> usize {
        if self.sees(&["{"]) || !self.sees_control() {
            return self.block();
        }
        let keyword = self.take();
        let (form, parts) = match keyword.text {
            "if" => {
                let mut parts = vec![self.expression(), self.block()];
                if self.eat("else") {
                    parts.push(self.nested(Self::control));
                }
                (Form::If, parts)
            }
            "while" => (Form::While, vec![self.expression(), self.block()]),
            "loop" => (Form::While, vec![self.nothing(), self.block()]),
            "do" => {
                let body = self.block();
                _ = self.eat("until") || self.expect("while");
                (Form::While, vec![self.expression(), body])
            }
            "for" => {
                let mut names = if self.eat("(") { self.names(")") } else { Vec::new() };
                if names.is_empty() {
                    names.push(self.name());
                }
                self.expect("in");
                (Form::For, [vec![self.expression()], self.body_with(names, Self::block)].concat())
            }
            "try" => {
                let body = self.block();
                self.expect("catch");
                let names = if self.eat("(") { self.names(")") } else { Vec::new() };
                (Form::Try, [vec![body], self.body_with(names, Self::block)].concat())
            }
            _ => (Form::Switch, self.cases()),
        };
        self.headed(form, keyword, parts)
    }

    fn cases(&mut self) -> Vec<usize> {
        let mut parts = vec![self.expression()];
        let mut goes_on = self.expect("{");
        while goes_on && !self.sees(&["}", ""]) {
            let (first, mut patterns) = (self.peek(), Vec::new());
            while !self.eat("_") {
                patterns.push(self.pattern());
                if !self.eat("|") {
                    break;
                }
            }
            let guard = if self.eat("if") { self.expression() } else { self.nothing() };
            goes_on = self.expect("=>");
            let body = self.statement();
            parts.push(self.headed(Form::Case, first, [vec![body, guard], patterns].concat()));
            self.eat(",");
        }
        self.expect("}");
        parts
    }
}
