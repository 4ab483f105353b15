//! All the scripts of a run, loaded and indexed by name and role.

use std::cell::OnceCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rhai::Module;
use rustc_hash::FxHashMap;

use super::art;
use super::helpers::{self, Head};
use super::parse::Script;
use super::roles::{self, Role};
use super::test_file::TestFile;
use crate::base::text::{a, suggest};
use crate::base::{Cause, Ordered, Outcome, Problem};
use crate::script::run::{engine, fields};
use crate::script::{GAME, LIBRARY_FOLDER, Origin, Override, Runtime, Source};
use crate::world::{Kind, KindId, KindSet};

/// A file that could not be loaded. The other kinds play without it.
#[derive(Debug, Clone)]
pub struct SetAside {
    pub source: Source,
    pub problem: Problem,
}

pub struct Catalog {
    /// The game, then the rest in search order. A `KindId` is a place here and in `kinds`.
    pub scripts: Vec<Script>,
    pub kinds: Arc<[Kind]>,
    pub roles: Vec<Role>,
    pub set_aside: Vec<SetAside>,
    pub game: KindId,
    /// The place of `on_change` among the game's functions.
    pub(in crate::script) on_change: Option<usize>,
    /// The kinds that have an `on_tick`.
    pub(in crate::script) ticking: KindSet,
    /// In search order.
    pub test_files: Vec<TestFile>,
    by_name: FxHashMap<String, KindId>,
    /// The kinds that a kind's or a role's name stands for in a query.
    groups: FxHashMap<String, KindSet>,
    /// These are for Rhai's evaluator, and are made when it first runs.
    field_access: OnceCell<Rc<Module>>,
    /// For kinds, and for test files.
    stand_ins: [OnceCell<Option<Rc<Module>>>; 2],
}

impl Catalog {
    pub fn load(
        runtime: &Runtime,
        weak: &Weak<Runtime>,
        sources: &[Source],
        overrides: &[Override],
    ) -> Outcome<Self> {
        let parser = engine::parser();
        let evaluate = |source: &Source| {
            let mut script = Script::parse(&parser, source)?;
            runtime.link(weak, &mut script, source)?;
            let own: Vec<&Override> =
                overrides.iter().filter(|given| source.is_called(&given.kind.text)).collect();
            let fields = runtime.evaluate(&mut script, &own)?;
            Outcome::Ok((script, fields))
        };
        let game_source = sources.iter().find(|source| source.kind == GAME);
        let (mut game, fields) =
            evaluate(game_source.ok_or_else(|| Problem::input("this game has no `game.rhai`"))?)?;
        let game_role = Role::of_game();
        roles::check_hooks(&game, &game_role.hooks, true)?;
        let roles = roles::declared(&game)?;
        let mut kinds = vec![game.settle(Some(&game_role), fields)?];
        let test_files: Vec<TestFile> =
            sources.iter().filter_map(|source| TestFile::recognise(source, &roles, weak)).collect();
        let is_kind = |source: &&Source| {
            source.kind != GAME && test_files.iter().all(|file| file.source.kind != source.kind)
        };

        let (mut scripts, mut set_aside, mut aliases) = (vec![game], Vec::new(), Vec::new());
        for source in sources.iter().filter(is_kind) {
            let loaded = evaluate(source).and_then(|(mut script, fields)| {
                let role = match roles::role_of(&script, &roles) {
                    // A shared function may well have a name that is nearly a hook's.
                    Err(_) if is_only_for_import(&script, &roles, sources) => None,
                    role => role?,
                };
                let bot = if role.is_none() { Role::of_bot(&script)? } else { None };
                Ok((script.settle(role.or(bot.as_ref()), fields)?, script.names_setting("ALIASES")?, script))
            });
            match loaded {
                Ok((kind, names, mut script)) => {
                    script.look.art.extend(art::of_kind(&script, kind.role.as_ref(), &scripts[0]));
                    aliases.extend(names.into_iter().flatten().map(|name| (name, kinds.len())));
                    kinds.push(kind);
                    scripts.push(script);
                }
                // The level's own mistake: leaving the kind out would only hide it.
                Err(problem) if problem.cause == Cause::Input && source.fault.is_none() => {
                    return Err(problem);
                }
                Err(problem) => set_aside.push(SetAside { source: source.clone(), problem }),
            }
        }
        if let Some(given) =
            overrides.iter().find(|given| !sources.iter().any(|source| source.is_called(&given.kind.text)))
        {
            return Err(Problem::input(format!(
                "there is no script `{}` to give settings to",
                given.kind.text
            ))
            .at(given.kind.place.clone())
            .fix(suggest(&given.kind.text, sources.iter().map(|source| source.kind.as_str()))));
        }

        let names = kinds.iter().enumerate().map(|(id, kind)| (kind.name.to_string(), id));
        let full_names =
            scripts.iter().enumerate().filter_map(|(id, script)| Some((script.source.full_name()?, id)));
        let mut claims: Vec<_> = aliases.into_iter().rev().chain(full_names).chain(names).collect();
        // The last claim wins, and an installed kind never takes a name from one that takes part.
        claims.order_by_key(|claim| scripts[claim.1].source.origin != Origin::Installed);
        let by_name: FxHashMap<String, KindId> = claims.into_iter().collect();
        let mut groups: FxHashMap<String, KindSet> =
            by_name.iter().map(|(name, &id)| (name.clone(), KindSet::only(id))).collect();
        for role in &roles {
            groups.insert(
                role.name.to_string(),
                kinds.iter().map(|kind| kind.role.as_ref() == Some(&role.name)).collect(),
            );
        }
        Ok(Self {
            on_change: scripts[0].function("on_change", 3).map(|function| function.index),
            ticking: scripts.iter().map(|script| script.function("on_tick", 0).is_some()).collect(),
            scripts,
            kinds: kinds.into(),
            roles,
            set_aside,
            game: 0,
            test_files,
            by_name,
            groups,
            field_access: OnceCell::new(),
            stand_ins: Default::default(),
        })
    }

    /// What Rhai's evaluator shows a file besides its own functions and the host's verbs.
    pub fn modules_for(
        &self,
        runtime: &Runtime,
        script: &Script,
    ) -> impl Iterator<Item = Rc<Module>> + use<> {
        let (game, is_test_file) = (&self.scripts[self.game], self.is_test_file(script));
        // A test file with a broken head is refused when it is parsed.
        let write = || {
            let with_tests = helpers::stand_ins(game, &self.test_files, is_test_file);
            with_tests.or_else(|_| helpers::stand_ins(game, &[], false)).ok()
        };
        let stand_ins = (script.source.kind != GAME)
            .then(|| self.stand_ins[usize::from(is_test_file)].get_or_init(write));
        let access =
            self.field_access.get_or_init(|| fields::access(&runtime.itself, &self.kinds, &self.roles));
        std::iter::once(access.clone()).chain(stand_ins.cloned().flatten())
    }

    pub fn is_test_file(&self, script: &Script) -> bool {
        self.test_files.iter().any(|file| Arc::ptr_eq(&file.source.file, &script.source.file))
    }

    /// The helpers of the test files, known without parsing them.
    pub fn test_helpers(&self) -> impl Iterator<Item = &Head> {
        self.test_files.iter().flat_map(|file| &file.helpers)
    }

    /// The kind of this name or alias, in any letter case.
    pub fn lookup(&self, name: &str) -> Option<KindId> {
        self.by_name.get(name).or_else(|| self.by_name.get(&crate::base::text::folded(name))).copied()
    }

    pub fn broken(&self, name: &str) -> Option<&SetAside> {
        self.set_aside.iter().find(|aside| aside.source.is_called(name))
    }

    pub fn kind(&self, name: &str) -> Outcome<KindId> {
        self.lookup(name).ok_or_else(|| self.unknown("kind", name, self.kinds.iter().map(|kind| &*kind.name)))
    }

    /// A kind that can stand on the board.
    pub fn entity_kind(&self, name: &str) -> Outcome<KindId> {
        let placeable = || self.kinds.iter().filter(|kind| kind.has_entities).map(|kind| &*kind.name);
        let id = self.lookup(name).ok_or_else(|| self.unknown("kind", name, placeable()))?;
        match &self.kinds[id] {
            Kind { has_entities: false, role: Some(role), .. } => {
                Err(Problem::script(format!("`{name}` is {}, which cannot stand on the board", a(role)))
                    .fix(suggest("", placeable())))
            }
            _ => Ok(id),
        }
    }

    pub fn group(&self, name: &str) -> Outcome<&KindSet> {
        let found = self.groups.get(name).or_else(|| self.groups.get(&crate::base::text::folded(name)));
        found.ok_or_else(|| {
            let roles = self.roles.iter().map(|role| &*role.name);
            self.unknown("kind or role", name, roles.chain(self.kinds.iter().map(|kind| &*kind.name)))
        })
    }

    pub fn role(&self, name: &str) -> Outcome<&Role> {
        let found = self.roles.iter().find(|role| role.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            Problem::script(format!("this game has no role `{name}`"))
                .fix(suggest(name, self.roles.iter().map(|role| &*role.name)))
        })
    }

    pub fn role_of(&self, kind: KindId) -> Option<&Role> {
        self.roles.iter().find(|role| Some(&role.name) == self.kinds[kind].role.as_ref())
    }

    /// The kinds of a role, in search order.
    pub fn members<'a>(&'a self, role: &'a str) -> impl Iterator<Item = KindId> + 'a {
        (0..self.kinds.len()).filter(move |&id| self.kinds[id].role.as_deref() == Some(role))
    }

    pub fn origin(&self, kind: KindId) -> Origin {
        self.scripts[kind].source.origin
    }

    fn unknown<'a>(&self, what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Problem {
        match self.broken(name) {
            Some(aside) => aside.problem.clone(),
            None => Problem::script(format!("there is no {what} `{name}`")).fix(suggest(name, known)),
        }
    }
}

fn is_only_for_import(script: &Script, roles: &[Role], sources: &[Source]) -> bool {
    let mut imports = sources.iter().flat_map(|source| &source.imports);
    let is_shared = script.source.kind.split_once('/').is_some_and(|(folder, _)| folder == LIBRARY_FOLDER)
        || imports.any(|import| import.file == script.source.file);
    is_shared && !script.settings.contains_key("ROLE") && !roles.iter().any(|role| role.fits(script))
}
