//! Chains such as `this.rows[y].push(1)`: fields, items and methods, one after another.
//!
//! As in Rhai, all the indexes and arguments are worked out first, and only then is the chain
//! followed from its root.

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::Built;
use super::builder::{Builder, Jumps, THIS, To, refuse};
use super::code::{Callee, Entry, Link, Op, Operator, Path, Reg, Site, Src, Step};
use super::expression::has_effects;
use crate::script::Datum;
use crate::script::run::fields::Route;
use crate::script::vm::Builtin;

#[derive(Clone, Copy)]
enum Piece<'e> {
    Name(&'e Expr),
    Index(&'e Expr),
    Method(&'e FnCallExpr, Position),
}

/// A piece as it is written, with its dot or bracket.
struct Written<'e> {
    piece: Piece<'e>,
    sign_at: Position,
    /// After `?.` or `?[`.
    is_optional: bool,
}

/// A piece whose indexes or arguments are in registers.
enum Ready {
    Link(Link),
    /// With the register for its subject, which the arguments follow.
    Invoke(Site, Reg, Position),
    Library(Site, Src, Position),
}

fn pieces(chain: &Expr) -> (&Expr, Vec<Written<'_>>) {
    let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = chain else { return (chain, Vec::new()) };
    let (mut written, mut parent) = (Vec::new(), chain);
    while let Expr::Dot(both, flags, sign_at) | Expr::Index(both, flags, sign_at) = parent {
        let is_index = matches!(parent, Expr::Index(..));
        let (node, goes_on) = match &both.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !(is_index && flags.contains(ASTFlags::BREAK)) => {
                (&next.lhs, true)
            }
            last => (last, false),
        };
        let piece = match node {
            _ if is_index => Piece::Index(node),
            Expr::MethodCall(call, at) => Piece::Method(call, *at),
            _ => Piece::Name(node),
        };
        written.push(Written { piece, sign_at: *sign_at, is_optional: flags.contains(ASTFlags::NEGATED) });
        if !goes_on {
            break;
        }
        parent = &both.rhs;
    }
    (&first.lhs, written)
}

impl Piece<'_> {
    fn has_effects(self) -> bool {
        match self {
            Self::Name(_) => false,
            Self::Index(index) => has_effects(index),
            Self::Method(call, _) => call.args.iter().any(has_effects),
        }
    }
}

impl Builder<'_> {
    pub fn is_constant(&self, root: &Expr) -> bool {
        let Expr::Variable(variable, ..) = root else { return false };
        !variable.2.is_empty() || self.local(&variable.1).is_none_or(|local| local.is_constant)
    }

    pub fn path(&mut self, path: Path) -> Entry {
        self.code.paths.push(path);
        (self.code.paths.len() - 1) as Entry
    }

    /// A variable stays in its register, even if it is shared.
    fn root(&mut self, root: &Expr) -> Built<Src> {
        match root {
            Expr::Variable(name, ..) if name.2.is_empty() && self.local(&name.1).is_some() => {
                Ok(Src { reg: self.local(&name.1).map_or(THIS, |local| local.reg), is_last: false })
            }
            _ => self.operand(root),
        }
    }

    /// Works out the indexes and arguments. Those of later calls lie in lower registers, because
    /// a call uses all the registers above its own.
    fn prepare(&mut self, root: &Expr, written: &[Written]) -> Built<Vec<Ready>> {
        let first_method = written.iter().position(|it| matches!(it.piece, Piece::Method(..)));
        let later = || written.iter().enumerate().skip(first_method.map_or(written.len(), |first| first + 1));
        let mut reserved = vec![None; written.len()];
        for (index, it) in later().filter(|it| matches!(it.1.piece, Piece::Index(_))) {
            reserved[index] = Some(self.temporary(it.sign_at)?);
        }
        for (index, it) in later().rev() {
            if let Piece::Method(call, at) = it.piece {
                reserved[index] = Some(self.reserve(call.args.len() + 1, at)?);
            }
        }
        let mut ready = Vec::new();
        for (index, it) in written.iter().enumerate() {
            let effects =
                has_effects(root) || written[index + 1..].iter().any(|later| later.piece.has_effects());
            let link = |step, at| Ready::Link(Link::new(step, at, it.sign_at));
            ready.push(match it.piece {
                Piece::Name(node @ Expr::Property(property, at)) => {
                    link(Step::Name(self.runtime.field(&property.2), node.clone()), *at)
                }
                Piece::Name(node) => return refuse("it uses syntax that is not compiled", node.position()),
                Piece::Index(value) => {
                    let step = match (self.known(value), reserved[index]) {
                        (Some(known), _) => Step::Fixed(known),
                        (_, Some(reg)) => self.expression(value, To::Reg(reg)).map(|()| Step::Index(reg))?,
                        // A method that changes the variable must not move the path.
                        _ => {
                            let is_root = self.register_of(value).is_some() && self.register_of(value) == self.register_of(root);
                            Step::Index(self.operand_before(value, effects || is_root)?.reg)
                        }
                    };
                    link(step, value.start_position())
                }
                Piece::Method(call, at) => {
                    let site = self.site(call, true, at)?;
                    let in_place = match index {
                        0 => self.register_of(root).is_some(),
                        _ => matches!(written[index - 1].piece, Piece::Method(..)),
                    };
                    let is_plain = matches!(site.callee, Callee::Library(builtin)
                        if !builtin.may_call_back(site.count) && (builtin.only_reads() || (builtin.changes() && in_place)));
                    if is_plain && reserved[index].is_none() {
                        Ready::Library(site, self.arguments(&call.args, effects)?, at)
                    } else {
                        let base = reserved[index].map_or_else(|| self.reserve(call.args.len() + 1, at), Ok)?;
                        for (reg, argument) in (base + 1..).zip(&call.args) {
                            self.expression(argument, To::Reg(reg))?;
                        }
                        match is_plain {
                            true => Ready::Library(site, Src { reg: base + 1, is_last: true }, at),
                            false => Ready::Invoke(site, base, at),
                        }
                    }
                }
            });
        }
        Ok(ready)
    }

    fn reserve(&mut self, count: usize, at: Position) -> Built<Reg> {
        let first = self.free as Reg;
        for _ in 0..count {
            self.temporary(at)?;
        }
        Ok(first)
    }

    fn read(&mut self, root: Src, links: &[Link], to: To, at: Position) -> Built {
        let path = self.path(Path { root, links: links.into(), operator: None });
        self.produce(to, at, &|reg| match links {
            [Link { step: Step::Index(index), .. }] => Op::Item(reg, root, *index, path),
            [Link { step: Step::Fixed(Datum::Int(index @ 0..=255)), .. }] => {
                Op::ItemAt(reg, root, *index as u8, path)
            }
            [Link { step: Step::Name(field, _), .. }] => match field.route {
                Route::Body(part) => Op::Body(reg, root, part, path),
                _ => Op::Property(reg, root, path),
            },
            _ if root.is_last => Op::Read(reg, path),
            [Link { reg: Some(row), .. }, Link { reg: Some(column), .. }] => {
                Op::Cell(reg, root.reg, [*row, *column], path)
            }
            [Link { step: Step::Name(..), .. }, Link { reg: Some(index), .. }] => {
                Op::FieldItem(reg, root.reg, *index, path)
            }
            [
                Link { step: Step::Name(..), .. },
                Link { reg: Some(row), .. },
                Link { reg: Some(column), .. },
            ] => Op::FieldCell(reg, root.reg, [*row, *column], path),
            _ => Op::Read(reg, path),
        })
    }

    /// Jumps if the links so far lead to `()`.
    fn skip_if_nothing(&mut self, root: Src, links: &[Link], at: Position) -> Built<usize> {
        let reg = self.temporary(at)?;
        self.read(Src { is_last: false, ..root }, links, To::Reg(reg), at)?;
        self.free -= 1;
        Ok(self.emit(Op::JumpNothing(Src { reg, is_last: true }, true, 0), at))
    }

    pub fn chain(&mut self, chain: &Expr, to: To) -> Built {
        let ((root, written), at) = (pieces(chain), chain.position());
        // What each method gives is kept here, below the registers of any later call.
        let carried = self.temporary(at)?;
        let ready = self.prepare(root, &written)?;
        let (mut subject, mut links, mut skips) = (self.root(root)?, Vec::new(), Jumps::new());
        if self.races(root, &written) {
            return refuse("a closure uses the variable that its chain of methods starts from", at);
        }
        let mut is_constant = self.is_constant(root);
        let mut may_be_shared = !subject.is_last && self.register_of(root).is_none();
        let ends_in_a_call = matches!(written.last(), Some(Written { piece: Piece::Method(..), .. }));
        for (index, piece) in ready.into_iter().enumerate() {
            if written[index].is_optional {
                skips.push(self.skip_if_nothing(subject, &links, at)?);
            }
            let is_last = index + 1 == written.len();
            let into = if is_last { to } else { To::Reg(carried) };
            match piece {
                Ready::Link(link) => {
                    links.push(link);
                    if is_last {
                        self.read(subject, &links, to, at)?;
                    }
                    continue;
                }
                Ready::Library(mut site, arguments, at) => {
                    site.is_constant = is_constant;
                    if may_be_shared || !links.is_empty() {
                        self.read(subject, &links, To::Reg(carried), at)?;
                        subject = Src { reg: carried, is_last: true };
                    }
                    self.library(site, subject, arguments, at, into)?;
                }
                Ready::Invoke(mut site, base, at) => {
                    let has_field = links.iter().any(|link| matches!(link.step, Step::Name(..)));
                    let changes = match site.callee {
                        Callee::Library(builtin) => builtin.changes(),
                        Callee::Own(index) => has_field && !is_last && self.changes_this(index),
                        _ => false,
                    };
                    if has_field && changes && !is_last && ends_in_a_call {
                        return refuse(
                            format!("it calls a method on what `{}` takes from a field", site.name),
                            at,
                        );
                    } else if has_field && is_constant && !subject.is_last {
                        return refuse("it calls a method on a field of a `const`", at);
                    }
                    // Rhai writes a field back only if the chain's last call could have changed it.
                    site.writes_back &= is_last;
                    site.is_constant = is_constant;
                    self.method(
                        site,
                        (subject, may_be_shared),
                        std::mem::take(&mut links),
                        base,
                        carried,
                        at,
                    )?;
                    self.pass_on(carried, into, at)?;
                }
            }
            (subject, is_constant, may_be_shared) = (Src { reg: carried, is_last: true }, false, false);
            links.clear();
        }
        self.or_nothing(&skips, to, at)
    }

    /// Rhai holds a shared variable for the whole of a chain, where the machine does for one call.
    fn races(&self, root: &Expr, written: &[Written]) -> bool {
        let Expr::Variable(variable, ..) = root else { return false };
        let captures = |argument: &Expr| match argument {
            Expr::Stmt(block) => {
                matches!(block.statements(), [Stmt::Share(names), _] if names.iter().any(|name| name.0.name == variable.1))
            }
            _ => false,
        };
        let calls = written
            .iter()
            .filter_map(|it| if let Piece::Method(call, _) = it.piece { Some(call) } else { None });
        self.local(&variable.1).is_some() && calls.skip(1).any(|call| call.args.iter().any(captures))
    }

    /// Whether a function plainly treats `this` as a value to change, and not as an entity.
    fn changes_this(&self, definition: usize) -> bool {
        let is_this = |expression: &Expr| matches!(expression, Expr::ThisPtr(_));
        let changes = |node: &ASTNode| match node {
            ASTNode::Stmt(Stmt::Assignment(both)) => match &both.1.lhs {
                Expr::Index(indexed, ..) => is_this(&indexed.lhs),
                place => is_this(place),
            },
            ASTNode::Expr(Expr::Dot(both, ..)) if is_this(&both.lhs) => {
                matches!(&both.rhs, Expr::MethodCall(call, _) if Builtin::named(&call.name).changes())
            }
            _ => false,
        };
        let script = self.home.script;
        !script
            .body(script.definition(definition))
            .walk(&mut Vec::new(), &mut |path: &[ASTNode]| !path.last().is_some_and(changes))
    }

    fn pass_on(&mut self, reg: Reg, to: To, at: Position) -> Built {
        if to == To::Reg(reg) { Ok(()) } else { self.pass(Src { reg, is_last: true }, to, at) }
    }

    /// Calls a method that may change its subject, which is lent to it meanwhile.
    fn method(
        &mut self,
        site: Site,
        (root, may_be_shared): (Src, bool),
        links: Vec<Link>,
        base: Reg,
        result: Reg,
        at: Position,
    ) -> Built {
        if links.is_empty() && !may_be_shared {
            let is_lent = !root.is_last && !matches!(site.callee, Callee::Verb(_));
            self.emit(Op::Move(base, Src { is_last: root.is_last || is_lent, ..root }), at);
            self.invoke(site, base, result, at);
            if is_lent {
                self.emit(Op::Restore(root.reg, base), at);
            }
            return Ok(());
        }
        let path = self.path(Path { root, links: links.into(), operator: None });
        self.emit(Op::Open(base, path), at);
        self.invoke(site, base, result, at);
        self.emit(Op::Close(base, path), at);
        Ok(())
    }

    fn or_nothing(&mut self, skips: &[usize], to: To, at: Position) -> Built {
        if !skips.is_empty() {
            let end = self.jump();
            self.land(skips);
            self.nothing(to, at)?;
            self.land(&[end]);
        }
        Ok(())
    }

    pub fn assign_through(
        &mut self,
        place: &Expr,
        operator: Option<Operator>,
        value: &Expr,
        at: Position,
    ) -> Built {
        let (root, written) = pieces(place);
        if self.is_constant(root) {
            return refuse("it changes something that is not a variable", at);
        } else if matches!(place, Expr::ThisPtr(_)) {
            return self.expression(place, To::Nowhere);
        }
        let value = self.operand_before(value, written.iter().any(|it| it.piece.has_effects()))?;
        let (ready, subject) = (self.prepare(root, &written)?, self.root(root)?);
        let (mut links, mut skips) = (Vec::new(), Jumps::new());
        for (piece, written) in ready.into_iter().zip(&written) {
            if written.is_optional {
                skips.push(self.skip_if_nothing(subject, &links, at)?);
            }
            let Ready::Link(link) = piece else { return refuse("it assigns through a call", at) };
            links.push(link);
        }
        let index = match &links[..] {
            [Link { step: Step::Index(index), .. }] if operator.is_none() => Some(*index),
            _ => None,
        };
        let is_one_name = matches!(links[..], [Link { step: Step::Name(..), .. }]);
        let path = self.path(Path { root: subject, links: links.into(), operator });
        let op = match index {
            _ if crate::script::run::trace::is_on() => Op::Assign(path, value),
            Some(index) => Op::SetItem(subject.reg, index, value, path),
            None if is_one_name => Op::SetField(path, value),
            None => Op::Write(path, value),
        };
        self.emit(op, at);
        self.land(&skips);
        Ok(())
    }
}
