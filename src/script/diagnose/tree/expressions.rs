//! Reads expressions, with Rhai's order of operators.

use super::Form;
use super::statements::Parser;
use crate::base::limits;
use crate::script::diagnose::syntax::tokens::{Class, Token};

/// From the loosest to the tightest.
const OPERATORS: &[&[&str]] = &[
    &["||", "|", "^"],
    &["&&", "&"],
    &["==", "!="],
    &["in"],
    &["<", "<=", ">", ">="],
    &["??"],
    &["..", "..="],
    &["+", "-"],
    &["*", "/", "%"],
    &["**"],
    &["<<", ">>"],
];

impl Parser<'_> {
    pub fn expression(&mut self) -> usize {
        self.nested(|parser| parser.operation(0))
    }

    /// One pattern of a case, where `|` leads to the next.
    pub fn pattern(&mut self) -> usize {
        self.nested(|parser| parser.operation(1))
    }

    fn has_room(&self, id: usize) -> bool {
        self.nodes[id].height <= 2 * limits::CODE_NESTING
    }

    fn operation(&mut self, loosest: usize) -> usize {
        let mut left = self.unary();
        while self.has_room(left) {
            let is_not_in = self.sees(&["!"]) && self.ahead(1).text == "in";
            let operator = self.ahead(usize::from(is_not_in)).text;
            let level = OPERATORS.iter().position(|level| level.contains(&operator));
            let Some(level) = level.filter(|level| *level >= loosest) else { break };
            let start = self.take().start;
            if is_not_in {
                self.take();
            }
            let head = start..self.end();
            let right = match operator {
                ".." if self.sees(&[")", "]", ";", ",", "=>"]) => self.nothing(),
                _ => self.operation(level + 1),
            };
            left = self.add(Form::Binary, self.nodes[left].span.start, head, vec![left, right]);
        }
        left
    }

    fn unary(&mut self) -> usize {
        if self.sees(&["-", "+", "!"]) {
            let operator = self.take();
            let operand = self.nested(Self::unary);
            return self.headed(Form::Unary, operator, vec![operand]);
        }
        let mut subject = self.primary();
        while self.has_room(subject) && !self.sees_new_line_after(subject) {
            let (start, mark) = (self.nodes[subject].span.start, self.peek());
            if self.eat(".") || self.eat("?.") {
                let name = self.name();
                subject = match self.eat("(") {
                    true => {
                        let parts = [vec![subject], self.list(")")].concat();
                        self.add(Form::Method, start, name.span(), parts)
                    }
                    false => self.add(Form::Field, start, name.span(), vec![subject]),
                };
            } else if mark.text == "[" || (mark.text == "?" && self.ahead(1).text == "[") {
                self.eat("?");
                self.take();
                let index = self.expression();
                self.expect("]");
                subject = self.add(Form::Index, start, mark.span(), vec![subject, index]);
            } else {
                break;
            }
        }
        subject
    }

    /// Nothing that is missing is the subject of the next line.
    fn sees_new_line_after(&self, subject: usize) -> bool {
        self.nodes[subject].form == Form::Gap && self.peek().starts_line
    }

    fn list(&mut self, closer: &str) -> Vec<usize> {
        let mut items = Vec::new();
        while !self.sees(&[closer]) {
            items.push(self.expression());
            if !self.eat(",") {
                break;
            }
        }
        self.expect(closer);
        items
    }

    fn primary(&mut self) -> usize {
        let first = self.peek();
        match (first.class, first.text) {
            _ if self.sees_control() => return self.nested(Self::control),
            (_, "..") => return self.nothing(),
            (_, "(" | "[" | "#{" | "|" | "||") => {}
            _ if first.is_value() => {}
            _ => return self.gap(),
        }
        self.take();
        let (form, parts) = match (first.class, first.text) {
            (Class::Text, _) => return self.text(first),
            (Class::Number, text) if text.contains(['.', 'e']) && !text.starts_with("0x") => {
                (Form::Decimal, Vec::new())
            }
            (Class::Number, _) => (Form::Whole, Vec::new()),
            (_, "true" | "false") => (Form::Truth, Vec::new()),
            (_, "this") => (Form::This, Vec::new()),
            (_, "(") if self.eat(")") => (Form::Nothing, Vec::new()),
            (_, "(") => {
                let inner = self.expression();
                self.expect(")");
                self.nodes[inner].span = first.start..self.end();
                return inner;
            }
            (_, "[") => (Form::Array, self.list("]")),
            (_, "#{") => (Form::Map, self.entries()),
            (_, "|" | "||") => {
                let params = if first.text == "|" { self.names("|") } else { Vec::new() };
                (Form::Closure, self.body_with(params, Self::statement))
            }
            _ if self.eat("::") => {
                let name = self.name();
                let arguments = if self.eat("(") { self.list(")") } else { Vec::new() };
                return self.add(Form::Foreign, first.start, name.span(), arguments);
            }
            _ if self.eat("(") => (Form::Call, self.list(")")),
            _ => return self.variable(first),
        };
        self.headed(form, first, parts)
    }

    fn entries(&mut self) -> Vec<usize> {
        let mut entries = Vec::new();
        while self.peek().is_value() {
            let key = self.take();
            let value = if self.expect(":") { self.expression() } else { self.gap() };
            entries.push(self.headed(Form::Entry, key, vec![value]));
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}");
        entries
    }

    fn text(&mut self, first: Token) -> usize {
        let (mut last, mut blocks) = (first.text, Vec::new());
        loop {
            if last.ends_with('$') && self.sees(&["{"]) {
                blocks.push(self.nested(Self::block));
            }
            // Text goes on after a `${ }`, and after a quote that is written twice.
            if self.peek().class != Class::Text || self.peek().start != self.end() {
                break;
            }
            last = self.take().text;
        }
        let form = if blocks.is_empty() { Form::Text } else { Form::Template };
        let head = if blocks.is_empty() { first.start..self.end() } else { first.span() };
        self.add(form, first.start, head, blocks)
    }
}
