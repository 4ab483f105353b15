//! Joins each variable to its declaration, and to the changes that it may see.

use super::{Code, Form, Tree};

/// Rhai's functions that change what stands before the dot, or their first argument.
pub const MUTATING: &[&str] = &[
    "push",
    "append",
    "insert",
    "pop",
    "shift",
    "remove",
    "clear",
    "sort",
    "sort_by",
    "sort_desc",
    "reverse",
    "truncate",
    "chop",
    "retain",
    "drain",
    "splice",
    "dedup",
    "pad",
    "set",
    "mixin",
    "fill_with",
    "trim",
    "replace",
    "crop",
    "make_upper",
    "make_lower",
    "for_each",
    "order",
    "order_by",
    "order_desc",
];

/// With more changes than this, a variable is taken to hold anything, which bounds the work.
const FOLLOWED_CHANGES: usize = 64;

/// An assignment to a value or to a part of it, or a call that changes it in place.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    /// The assignment or the call.
    pub action: Code<'a>,
    /// What it changes: `a`, `a.b` or `a[0].b`.
    pub target: Code<'a>,
}

impl<'a> Code<'a> {
    /// What this node changes, if it is an assignment or one of Rhai's changing functions.
    pub fn changes(self) -> Option<Code<'a>> {
        // With no argument, `remove` is the verb for entities.
        let is_mutation = self.calls(MUTATING) && (self.name() != "remove" || self.parts().len() > 1);
        self.get(0).filter(|_| self.is(Form::Assign) || is_mutation)
    }

    /// What stands before all of a path's fields and indexes.
    pub fn base(mut self) -> Self {
        while matches!(self.form(), Form::Field | Form::Index) {
            self = self.part(0);
        }
        self
    }

    /// The change whose path starts with this node.
    pub fn change(self) -> Option<Change<'a>> {
        let mut target = self;
        while target.is_part(0, Form::Field) || target.is_part(0, Form::Index) {
            target = target.parent();
        }
        (target.parent().changes() == Some(target)).then(|| Change { action: target.parent(), target })
    }

    /// Whether this variable is given a whole new value here.
    pub fn is_overwritten(self) -> bool {
        self.is_part(0, Form::Assign) && self.parent().name() == "="
    }

    /// The loop around this node that does not also hold `other`.
    pub fn outermost_loop_without(self, other: Self) -> Option<Self> {
        let (mut found, mut inner) = (None, self);
        while let Some(around) = inner.inside(&[Form::While, Form::For]).filter(|around| !around.holds(other))
        {
            (found, inner) = (Some(around), around);
        }
        found
    }

    /// Whether the code after this never runs.
    pub fn always_leaves(self) -> bool {
        match self.form() {
            Form::Leave => true,
            Form::Call => self.calls(&["refuse", "blame"]),
            Form::Block => self.parts().any(Code::always_leaves),
            Form::If => self.parts().len() == 3 && self.parts().skip(1).all(Code::always_leaves),
            Form::While if self.name() == "loop" || self.part(0).text() == "true" => {
                !self.all().any(|code| code.is(Form::Leave) && code.name() == "break")
            }
            _ => false,
        }
    }
}

/// A declaration or a change, and the node at whose end it takes effect.
struct Write<'a> {
    code: Code<'a>,
    done: Code<'a>,
    /// The node all through the rest of which it replaces what came before.
    replaces_in: Option<Code<'a>>,
}

/// For each use of a name, the writes that it may see.
fn reaching(name: Code) -> Vec<(usize, Vec<usize>)> {
    let mut writes = vec![Write { code: name, done: name, replaces_in: Some(name.tree.root()) }];
    for code in name.uses() {
        // A script's own function may change its `this`.
        let done = code.change().map(|change| change.action);
        let Some(done) = done.or(code.is_part(0, Form::Method).then(|| code.parent())) else { continue };
        let replaces_in = (code.is_overwritten() && done.parent().is(Form::Block)).then(|| done.parent());
        writes.push(Write { code, done, replaces_in });
    }
    let is_captured =
        name.uses().any(|code| code.inside(&[Form::Closure]).is_some_and(|closure| !closure.holds(name)));
    let seen_by = |read: Code| -> Vec<usize> {
        if writes.len() > FOLLOWED_CHANGES {
            return Vec::new();
        } else if is_captured {
            return writes.iter().map(|write| write.code.id).collect();
        }
        let is_certain = |write: &&Write| {
            write.done.id < read.id && write.replaces_in.is_some_and(|block| block.holds(read))
        };
        let last = writes.iter().rfind(is_certain).unwrap_or(&writes[0]);
        let end = read.outermost_loop_without(last.done).map_or(read.id, |around| around.id);
        let later = writes.iter().filter(|write| last.done.id < write.done.id && write.done.id < end);
        std::iter::once(last).chain(later).map(|write| write.code.id).collect()
    };
    name.uses().map(|read| (read.id, seen_by(read))).collect()
}

impl Tree {
    pub(super) fn connect(&mut self) {
        let tops = self.root().parts().filter(|part| part.is(Form::Let));
        self.declared = tops.map(|part| (part.part(0).name().to_string(), part.id)).collect();
        let setting = |name: &str| self.declared(name).filter(|top| top.is_setting()).map(|top| top.part(0));
        let meant =
            |code: Code| code.declaration().map(|name| name.id).or_else(|| Some(setting(code.name())?.id));
        let variables = self.all().filter(|code| code.is(Form::Variable));
        let links: Vec<(usize, usize)> = variables.filter_map(|code| Some((code.id, meant(code)?))).collect();
        for (variable, name) in links {
            self.nodes[variable].declaration = Some(name);
            self.nodes[name].uses.push(variable);
        }
        let reached: Vec<_> = self.all().filter(|code| code.is(Form::Name)).flat_map(reaching).collect();
        for (variable, writes) in reached {
            self.nodes[variable].reached_by = writes;
        }
    }
}
