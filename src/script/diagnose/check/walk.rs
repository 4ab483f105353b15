//! Goes through every statement and expression, keeping track of the variables.

use rhai::{AST, ASTFlags, ASTNode, Expr, FnPtr, Module, Position, Stmt};

use super::Checker;
use super::sort::Sort;
use crate::script::diagnose::{explain, names};

impl Checker<'_> {
    pub(super) fn statements(&mut self, statements: &[Stmt]) {
        let outer = self.variables.len();
        statements.iter().for_each(|statement| self.statement(statement));
        self.variables.truncate(outer);
    }

    fn declare(&mut self, name: &str, sort: Sort) {
        let sort = if self.reassigned.contains(name) { Sort::Unknown } else { sort };
        self.variables.push((name.to_string(), sort));
    }

    fn statement(&mut self, statement: &Stmt) {
        let outer = self.variables.len();
        match statement {
            Stmt::Var(var, flags, _) => {
                let sort = self.expression(&var.1);
                let is_setting = self.function.is_none() && flags.contains(ASTFlags::CONSTANT);
                return self.declare(&var.0.name, if is_setting { sort.broad() } else { sort });
            }
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                self.condition(&flow.expr);
                self.statements(flow.body.statements());
                self.statements(flow.branch.statements());
            }
            Stmt::For(parts, _) => {
                let (item, index, flow) = &**parts;
                let sort = self.expression(&flow.expr);
                if matches!(sort.broad(), Sort::Number | Sort::Truth | Sort::Map) {
                    self.report(flow.expr.start_position(), |_, _| explain::not_iterable());
                }
                self.declare(&item.name, if sort == Sort::FromGame { sort } else { Sort::Unknown });
                index.iter().for_each(|index| self.declare(&index.name, Sort::Whole));
                self.statements(flow.body.statements());
            }
            Stmt::TryCatch(flow, _) => {
                self.statements(flow.body.statements());
                if let Expr::Variable(error, ..) = &flow.expr {
                    self.declare(&error.1, Sort::Unknown);
                }
                self.statements(flow.branch.statements());
            }
            Stmt::Switch(switch, _) => {
                self.expression(&switch.0);
                for case in &switch.1.expressions {
                    self.condition(&case.lhs);
                    self.expression(&case.rhs);
                }
            }
            Stmt::Assignment(parts) => {
                let operator = parts.0.get_op_assignment_info().map(|info| info.3);
                self.assignment(&parts.1.lhs, operator, &parts.1.rhs, parts.0.position());
            }
            Stmt::FnCall(call, position) => _ = self.call(call, None, *position),
            Stmt::Block(block) => self.statements(block.statements()),
            Stmt::Expr(value) | Stmt::Return(Some(value), ..) | Stmt::BreakLoop(Some(value), ..) => {
                self.expression(value);
            }
            _ => {}
        }
        self.variables.truncate(outer);
    }

    fn condition(&mut self, condition: &Expr) {
        if let Some(found) = self.expression(condition).name().filter(|found| *found != "bool") {
            self.report(condition.position(), |_, _| explain::mismatch("bool", found));
        }
    }

    fn assignment(&mut self, target: &Expr, operator: Option<&str>, value: &Expr, position: Position) {
        let sorts = [self.expression(target), self.expression(value)];
        match (target, operator) {
            (Expr::Variable(name, _, at), _)
                if self.local(&name.1).is_none() && self.script.settings.contains_key(name.1.as_str()) =>
            {
                self.report(*at, |_, _| explain::changed_setting(&name.1));
            }
            (_, Some(operator)) => _ = self.apply(operator, &sorts, position),
            _ => {}
        }
    }

    fn local(&self, name: &str) -> Option<Sort> {
        self.variables.iter().rfind(|variable| variable.0 == name).map(|variable| variable.1)
    }

    pub(super) fn expression(&mut self, expression: &Expr) -> Sort {
        match expression {
            Expr::IntegerConstant(..) => return Sort::Whole,
            Expr::FloatConstant(..) => return Sort::Decimal,
            Expr::BoolConstant(..) => return Sort::Truth,
            Expr::StringConstant(..) => return Sort::Text,
            Expr::InterpolatedString(parts, _) | Expr::Array(parts, _) => {
                parts.iter().for_each(|part| _ = self.expression(part));
                return if matches!(expression, Expr::Array(..)) { Sort::Array } else { Sort::Text };
            }
            Expr::Map(map, _) => {
                for (key, value) in &map.0 {
                    self.expression(value);
                    self.entry(&key.name, value);
                }
                return Sort::Map;
            }
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                parts.iter().for_each(|part| self.condition(part));
                return Sort::Truth;
            }
            Expr::Variable(name, _, position) if name.2.is_empty() => {
                return self.variable(&name.1, *position);
            }
            Expr::ThisPtr(position) => match self.this {
                Some(sort) => return sort,
                None => self.report(*position, |checker, place| names::unbound_this(checker.script, place)),
            },
            Expr::FnCall(call, position) => return self.call(call, None, *position),
            Expr::Dot(link, ..) | Expr::Index(link, ..) => {
                let subject = self.expression(&link.lhs);
                return self.chain(subject, expression);
            }
            Expr::Coalesce(parts, _) => parts.iter().for_each(|part| _ = self.expression(part)),
            Expr::DynamicConstant(..) | Expr::Stmt(_) if self.closure(expression, true) => {}
            Expr::Stmt(block) => self.statements(block.statements()),
            _ => {}
        }
        Sort::Unknown
    }

    fn variable(&mut self, name: &str, position: Position) -> Sort {
        let known = self.local(name).or_else(|| self.script.settings.get(name).map(Sort::of_setting));
        let is_function =
            || self.callables.get(name).is_some_and(|same| same.iter().any(|callable| callable.is_script));
        if known.is_none() && !self.shares_variables && !is_function() {
            self.report(position, |checker, place| {
                names::unknown_variable(checker.runtime, checker.script, name, place)
            });
        }
        known.unwrap_or(Sort::Unknown)
    }

    /// Follows the right side of a `.` or `[ ]`. Rhai nests a chain to the right.
    fn chain(&mut self, subject: Sort, chain: &Expr) -> Sort {
        let (Expr::Dot(link, flags, _) | Expr::Index(link, flags, _)) = chain else { return subject };
        let is_index = matches!(chain, Expr::Index(..));
        let (step, rest) = match &link.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !(is_index && flags.contains(ASTFlags::BREAK)) => {
                (&next.lhs, Some(&link.rhs))
            }
            last => (last, None),
        };
        let sort = match step {
            Expr::Property(name, position) if !is_index => self.field(subject, &name.2, *position),
            Expr::MethodCall(call, position) => self.call(call, Some(subject), *position),
            index => {
                self.expression(index);
                if subject == Sort::FromGame && is_index { subject } else { Sort::Unknown }
            }
        };
        rest.map_or(sort, |rest| self.chain(sort, rest))
    }

    /// Goes into the expression if it is a closure, and says whether it was.
    pub(super) fn closure(&mut self, expression: &Expr, may_have_this: bool) -> bool {
        // One that uses outer variables is parsed as `{ share(a, b); curry(closure, a, b) }`.
        let (constant, captured) = match expression {
            Expr::Stmt(block) => match block.statements() {
                [Stmt::Share(names), Stmt::Expr(curry)] => match &**curry {
                    Expr::FnCall(curry, _) => (&curry.args[0], names.len()),
                    _ => return false,
                },
                _ => return false,
            },
            other => (other, 0),
        };
        let Expr::DynamicConstant(value, _) = constant else { return false };
        let Some(pointer) = value.read_lock::<FnPtr>() else { return false };
        let Some(&definition) = self.definitions.get(pointer.fn_name()) else { return false };
        let (outer, own) = (self.variables.len(), &definition.params[captured..]);
        own.iter().for_each(|param| self.declare(param, Sort::Unknown));
        let this = (may_have_this || own.is_empty()).then_some(Sort::Unknown);
        let outer_this = std::mem::replace(&mut self.this, this);
        // Rhai only hands out a function's statements through a walk of a whole tree.
        let mut module = Module::new();
        module.set_script_fn(definition.clone());
        AST::new_from_module(module).walk(&mut |path| {
            if let [ASTNode::Stmt(statement)] = path {
                self.statement(statement);
            }
            true
        });
        self.this = outer_this;
        self.variables.truncate(outer);
        true
    }
}
