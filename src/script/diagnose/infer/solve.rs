//! Goes over every node again and again until no fact grows. Facts only grow, so it ends.

use rustc_hash::FxHashMap;

use super::graph::triggered;
use super::types::*;
use super::{Analysis, Facts, Unit, built_in};
use crate::script::Catalog;
use crate::script::diagnose::tree::{Code, Form};

/// Far more than real programs need. Past it, nothing is taken to be known.
const ROUNDS: usize = 24;

/// Functions that hand each item of an array to a closure.
const ITEM_BY_ITEM: [&str; 9] =
    ["map", "filter", "some", "all", "find", "retain", "drain", "index_of", "sort"];

struct Solver<'a> {
    units: &'a [Unit],
    facts: &'a mut [Vec<Facts>],
    fields: &'a mut FxHashMap<String, Type>,
    /// The fields whose sorts the host holds to.
    fixed_fields: FxHashMap<&'a str, Type>,
    unit: usize,
    /// The `this` of the current file's hooks.
    own: Type,
    has_grown: bool,
}

pub fn solve(analysis: &mut Analysis, catalog: Option<&Catalog>) {
    let Analysis { units, facts, fields, .. } = analysis;
    let board = catalog.and_then(|catalog| catalog.scripts[catalog.game].settings.get("BOARD"));
    let is_space = board.is_some_and(|board| board.label().eq_ignore_ascii_case("space"));
    let place = if is_space { DECIMAL } else { WHOLE };
    let mut fixed_fields = FxHashMap::from_iter([("id", WHOLE), ("kind", KIND), ("role", ROLE | NOTHING)]);
    fixed_fields.extend(["x", "y", "dx", "dy", "radius"].map(|name| (name, place)));
    for kind in catalog.iter().flat_map(|catalog| catalog.kinds.iter()) {
        fixed_fields.extend(kind.life.map(|life| (&*kind.fields[life].0, NUMBER)));
        for (name, value) in &kind.fields {
            let sorts = fields.entry(name.to_string()).or_default();
            *sorts = *sorts | Type::of(value);
        }
    }
    let mut solver = Solver { units, facts, fields, fixed_fields, unit: 0, own: ANY, has_grown: false };
    for _ in 0..ROUNDS {
        for (number, unit) in solver.units.iter().enumerate() {
            let has_entities = catalog.zip(unit.kind).map(|(catalog, kind)| catalog.kinds[kind].has_entities);
            solver.own = has_entities.map_or(ENTITY | STATE, |has| if has { ENTITY } else { STATE });
            solver.unit = number;
            unit.tree.all().for_each(|code| solver.visit(code));
            unit.tree.all().rev().for_each(|code| solver.mark_use(code));
        }
        if !std::mem::take(&mut solver.has_grown) {
            return;
        }
    }
    for facts in solver.facts.iter_mut().flatten() {
        (facts.sorts, facts.is_used, facts.acts) = (ANY, true, true);
    }
}

pub fn stays_inside(mut target: Code, type_of: &dyn Fn(Code) -> Type) -> bool {
    while matches!(target.form(), Form::Field | Form::Index) {
        let is_numbered = target.get(1).is_some_and(|index| type_of(index).is(NUMBER));
        target = target.part(0);
        if !is_numbered && !type_of(target).is_not(ENTITY | STATE) {
            return false;
        }
    }
    !target.is(Form::This)
}

impl<'a> Solver<'a> {
    fn of(&self, code: Code) -> Type {
        if code.is(Form::Closure) { FUNCTION } else { self.facts[self.unit][code.id].sorts }
    }

    fn grow(&mut self, unit: usize, id: usize, sorts: Type) {
        let known = &mut self.facts[unit][id].sorts;
        self.has_grown |= *known | sorts != *known;
        *known = *known | sorts;
    }

    fn grow_field(&mut self, name: &str, sorts: Type) {
        if let Some(known) = self.fields.get_mut(name) {
            self.has_grown |= *known | sorts != *known;
            *known = *known | sorts;
        }
    }

    fn visit(&mut self, code: Code<'a>) {
        let sorts = self.sorts(code);
        self.grow(self.unit, code.id, sorts);
        if let Some(target) = code.changes() {
            self.store(code, target);
        }
        let links = &self.facts[self.unit][code.id].links;
        let acts = match code.form() {
            Form::Foreign => true,
            Form::Leave => code.name() == "throw",
            Form::Function => code.part(0).all().any(|inner| self.acts_outside(inner)),
            Form::Call | Form::Method => {
                let is_unseen = |part: Code| !part.is(Form::Closure) && self.of(part).may_be(FUNCTION);
                (code.calls(&ITEM_BY_ITEM) && code.get(1).is_some_and(is_unseen))
                    || code.name() == "trigger"
                    || links.iter().any(|&(unit, id)| self.facts[unit][id].acts)
            }
            _ => false,
        };
        self.has_grown |= acts && !std::mem::replace(&mut self.facts[self.unit][code.id].acts, true);
    }

    /// A path is taken to lead outside unless it is a bare variable, since sorts are still growing.
    fn acts_outside(&self, code: Code) -> bool {
        self.facts[self.unit][code.id].acts || code.changes().is_some_and(|target| !target.is(Form::Variable))
    }

    /// What the start of a path may hold after a change at its end.
    fn written(&self, action: Code, mut target: Code, start: Code) -> Type {
        let last = action.parts().next_back().map_or(NEVER, |last| self.of(last));
        let mut sorts = match (action.form(), action.name()) {
            (Form::Assign, "=") => last,
            (Form::Assign, operator) => {
                let old = self.of(target);
                let pushed = last.array().when(old.may_be(ARRAY) && last.is_not(ARRAY));
                built_in::operation(operator.trim_end_matches('='), old, last) | pushed
            }
            (_, "push" | "insert" | "pad" | "set") => last.array().when(self.of(target).may_be(ARRAY)),
            (_, "append" | "splice") => last,
            (_, "for_each") => ANY,
            _ => NEVER,
        };
        while target != start {
            let is_item = target.is(Form::Index) && self.of(target.part(0)).may_be(ARRAY);
            (sorts, target) = (sorts.array().when(is_item), target.part(0));
        }
        sorts
    }

    fn store(&mut self, action: Code, target: Code) {
        let mut field = target;
        while field.is(Form::Index) {
            field = field.part(0);
        }
        if field.is(Form::Field) {
            self.grow_field(field.name(), self.written(action, target, field));
        }
    }

    fn variable(&self, code: Code) -> Type {
        let Some(name) = code.declaration() else { return ANY };
        let seen = |write: Code| match write.change() {
            _ if write == name => self.of(name),
            Some(change) => self.written(change.action, change.target, write),
            None => {
                let changes_this = |&(unit, id): &(usize, usize)| self.facts[unit][id].changes_this;
                ANY.when(self.facts[self.unit][write.parent().id].links.iter().any(changes_this))
            }
        };
        code.reached_by().fold(ANY.when(code.reached_by().len() == 0), |all, write| all | seen(write))
    }

    fn declared(&self, name: Code) -> Type {
        let owner = name.parent();
        match owner.form() {
            Form::Let if owner.is_setting() => self.of(owner.part(1)).widened(),
            Form::Let => self.of(owner.part(1)),
            Form::For if name.is_part(2, Form::For) => self.of(owner.part(0)).item(),
            Form::For => WHOLE,
            Form::Closure if owner.parent().calls(&ITEM_BY_ITEM) && owner.parent().get(1) == Some(owner) => {
                let is_item = name.is_part(1, Form::Closure) || owner.parent().name() == "sort";
                if is_item { self.of(owner.parent().part(0)).item() } else { WHOLE }
            }
            Form::Function if owner.name() == "on_command" && self.units[self.unit].is_game => {
                if name.is_part(1, Form::Function) { COMMAND } else { ANY.array() }
            }
            Form::Function => ANY.when(self.facts[self.unit][owner.id].escapes),
            _ => ANY,
        }
    }

    fn this(&self, code: Code) -> Type {
        let Some(function) = code.inside(&[Form::Function, Form::Closure]) else { return ANY };
        let (facts, unit) = (&self.facts[self.unit][function.id], &self.units[self.unit]);
        let is_helper = unit.is_game && !crate::script::is_host_hook(function.name());
        match facts.escapes {
            _ if function.is(Form::Closure) => ANY,
            true if is_helper => ANY,
            true => facts.this | self.own,
            false => facts.this,
        }
    }

    fn field(&self, subject: Type, name: &str) -> Type {
        let of_entity = self.fixed_fields.get(name).or(self.fields.get(name)).copied().unwrap_or(ANY);
        let of_others = match name {
            "len" => WHOLE,
            _ => ANY.when(
                name.starts_with("is_")
                    || built_in::is_listed("start end sign int floor round ceiling fraction chars", name),
            ),
        };
        of_entity.when(subject.may_be(ENTITY | STATE))
            | ANY.when(subject.may_be(MAP))
            | of_others.when(subject.may_be(ARRAY | TEXT | NUMBER | RANGE))
    }

    fn call(&mut self, call: Code<'a>) -> Type {
        let Facts { links, fixed, .. } = self.facts[self.unit][call.id].clone();
        let types: Vec<Type> = call.parts().map(|part| self.of(part)).collect();
        if links.is_empty() {
            let closure = call.parts().find(|part| part.is(Form::Closure));
            let answer = closure.map_or(ANY, |closure| self.facts[self.unit][closure.id].sorts);
            return fixed.unwrap_or_else(|| built_in::result(call.name(), &types, answer));
        }
        let is_trigger = triggered(call).is_some();
        let (this, arguments): (Type, Option<Vec<Type>>) =
            match call.get(2).filter(|list| list.is(Form::Array)) {
                Some(list) if is_trigger => {
                    (ENTITY | STATE, Some(list.parts().map(|part| self.of(part)).collect()))
                }
                _ if is_trigger => (ENTITY | STATE, None),
                _ if call.is(Form::Method) => (types[0], Some(types[1..].to_vec())),
                _ => (NEVER, Some(types)),
            };
        let mut result = ANY.when(is_trigger);
        for (unit, id) in links {
            let params = self.units[unit].tree.code(id).params();
            if arguments.as_ref().is_none_or(|arguments| arguments.len() == params.len()) {
                for (index, param) in params.enumerate() {
                    self.grow(unit, param.id, arguments.as_ref().map_or(ANY, |arguments| arguments[index]));
                }
            }
            let function = &mut self.facts[unit][id];
            self.has_grown |= function.this | this != function.this;
            function.this = function.this | this;
            result = result | function.sorts;
        }
        result
    }

    fn sorts(&mut self, code: Code<'a>) -> Type {
        let all = |solver: &Self, skipped: usize| {
            code.parts().skip(skipped).fold(NEVER, |all, part| all | solver.of(part))
        };
        match code.form() {
            Form::Whole => WHOLE,
            Form::Decimal => DECIMAL,
            Form::Text | Form::Template => TEXT,
            Form::Truth => TRUTH,
            Form::Nothing | Form::Let | Form::Assign | Form::Import => NOTHING,
            Form::Array => all(self, 0).array(),
            Form::Map => MAP,
            Form::Entry => {
                self.grow_field(code.name(), self.of(code.part(0)));
                NEVER
            }
            Form::Variable => self.variable(code),
            Form::Name => self.declared(code),
            Form::This => self.this(code),
            Form::Field => self.field(self.of(code.part(0)), code.name()),
            Form::Index if self.of(code.part(1)).is(RANGE) => ANY,
            Form::Index => self.of(code.part(0)).item(),
            Form::Call | Form::Method => self.call(code),
            Form::Unary if code.name() == "!" => TRUTH,
            Form::Unary => built_in::operation("*", self.of(code.part(0)), WHOLE),
            Form::Binary => built_in::operation(code.name(), self.of(code.part(0)), self.of(code.part(1))),
            Form::Function | Form::Closure | Form::Case => self.of(code.part(0)),
            Form::Block => code.parts().next_back().map_or(NOTHING, |last| self.of(last)),
            Form::If => all(self, 1) | NOTHING.when(code.parts().len() < 3),
            Form::Switch => {
                all(self, 1) | NOTHING.when(code.parts().skip(1).all(|case| case.parts().len() > 2))
            }
            Form::While if code.always_leaves() => NEVER,
            Form::While | Form::For => NOTHING,
            Form::Leave => {
                let owner = match code.name() {
                    "return" => code.inside(&[Form::Function, Form::Closure]),
                    "break" => code.inside(&[Form::While, Form::For]),
                    _ => None,
                };
                owner.into_iter().for_each(|owner| self.grow(self.unit, owner.id, self.of(code.part(0))));
                NEVER
            }
            Form::Gap | Form::Foreign | Form::Try => ANY,
        }
    }

    /// Notes whether anything looks at a node's value.
    fn mark_use(&mut self, code: Code) {
        let (parent, facts) = (code.parent(), &self.facts[self.unit]);
        let is_passed_on = facts[parent.id].is_used;
        let is_used = match parent.form() {
            _ if code.is_top() => false,
            Form::Block => is_passed_on && parent.parts().next_back() == Some(code),
            Form::If | Form::Switch => is_passed_on || parent.part(0) == code,
            Form::Case => is_passed_on || parent.part(0) != code,
            Form::While | Form::For => parent.part(0) == code,
            Form::Function | Form::Try => is_passed_on,
            Form::Leave if parent.name() == "return" => {
                parent.inside(&[Form::Function, Form::Closure]).is_none_or(|owner| facts[owner.id].is_used)
            }
            _ => true,
        };
        if is_used && !facts[code.id].is_used {
            for (unit, id) in facts[code.id].links.clone().into_iter().chain([(self.unit, code.id)]) {
                self.facts[unit][id].is_used = true;
            }
            self.has_grown = true;
        }
    }
}
