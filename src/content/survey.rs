//! Works out whether packs can be installed, in what order, and which game each file is for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::archive::zip_with_aside;
use super::detect::{game_of_level, game_of_scripts, known_game};
use super::given::Given;
use super::imports::read_script;
use super::names::kind_of;
use super::pack::Pack;
use super::record::{RECORD, Record};
use super::requires::with_required;
use super::scripts::{known_packs, sources_for_level};
use crate::base::text::folded;
use crate::base::{Ordered, Outcome, Problem};
use crate::script::{Origin, Source};
use crate::sim::Program;

/// Puts each pack after those that it requires. One whose requirements cannot be met, even by the
/// others, comes back as the reason.
pub fn installing_order(packs: &[Arc<Pack>], given: &Given) -> Vec<Outcome<Arc<Pack>>> {
    let known = known_packs(&Given { packs: packs.to_vec(), ..given.bare() });
    let depth = |pack: &Arc<Pack>| {
        if packs.iter().filter(|other| other.name == pack.name).count() > 1 {
            return Err(Problem::input(format!(
                "`{}` is one of several packs called `{}`",
                pack.tree.label(""),
                pack.name
            ))
            .fix("give each its own `name` in pack.toml"));
        }
        check_dependents(pack, &known)?;
        Ok((with_required(std::slice::from_ref(pack), &known)?.len(), pack.clone()))
    };
    let mut ranked: Vec<Outcome<(usize, Arc<Pack>)>> = packs.iter().map(depth).collect();
    ranked.order_by_key(|rank| rank.as_ref().map_or(0, |rank| rank.0));
    ranked.into_iter().map(|rank| Ok(rank?.1)).collect()
}

fn check_dependents(pack: &Pack, known: &[Arc<Pack>]) -> Outcome {
    for other in known.iter().filter(|other| other.record.is_some()) {
        if let Some(range) =
            other.requirement_on(&pack.name).filter(|range| !range.matches(&pack.manifest.version))
        {
            let (name, version) = (&pack.name, &pack.manifest.version);
            return Err(Problem::input(format!(
                "the installed `{}` needs {name} {range}, but this is {name} {version}",
                other.name
            ))
            .fix(format!(
                "install it together with a newer `{0}`, or first run `popwing uninstall {0}`",
                other.name
            )));
        }
    }
    Ok(())
}

impl Pack {
    pub fn check_installable(&self, given: &Given) -> Outcome {
        self.survey(given).map(drop)
    }

    /// The zip that installs it, and the games that it is for. What it requires has to be installed.
    pub fn for_installing(&self, given: &Given) -> Outcome<(Vec<u8>, Vec<String>)> {
        let (files, record) = (self.contents()?, self.survey(given)?);
        let json = serde_json::to_vec(&record).expect("a record is plain text and lists");
        Ok((zip_with_aside(&self.name, &files, Some((RECORD, &json))), record.games.into_iter().collect()))
    }

    /// Checks its requirements, and works out which game each script and level is for.
    fn survey(&self, given: &Given) -> Outcome<Record> {
        let given = &Given { game: self.rules_of(), packs: vec![Arc::new(self.clone())], ..given.bare() };
        with_required(&given.packs, &known_packs(given))?;
        let read =
            |path: String| Some((read_script(&self.tree, &path, kind_of(&path)?, Origin::With, &[]), path));
        let (sources, paths): (Vec<Source>, Vec<String>) =
            self.tree.files_in("").into_iter().filter_map(read).unzip();
        let place = self.manifest.game.as_ref().map(|game| game.place.clone());
        let declared = self.game().map(|game| known_game(&game, place, given)).transpose()?;
        let game_of = |source: &Source| {
            declared.clone().or_else(|| game_of_scripts(None, &given.around(vec![source.clone()])).ok())
        };
        let mut games: Vec<(String, Option<String>)> =
            paths.into_iter().zip(sources.iter().map(game_of)).collect();
        let whole = given.around(sources);
        games.extend(
            self.level_files().into_iter().map(|path| (path.clone(), self.game_of_level(&path, &whole))),
        );
        // A file that tells nothing by itself goes with the first that does.
        let main = declared.or_else(|| games.iter().find_map(|file| file.1.clone()));
        if main.is_none() && (!games.is_empty() || self.has_libraries()) {
            return Err(Problem::input(format!(
                "nothing in `{}` tells which game it is for",
                self.tree.label("")
            ))
            .fix("add a file `pack.toml` with a line such as `game = \"name\"`"));
        }
        let settled =
            games.into_iter().filter_map(|(path, game)| Some((folded(&path), game.or(main.clone())?)));
        Ok(Record::new(main.clone(), settled.collect::<BTreeMap<_, _>>()))
    }

    /// The program of one of its levels, with no installed pack but those that it names.
    pub fn level_program(&self, path: &str, chosen: Option<&str>, given: &Given) -> Outcome<Arc<Program>> {
        let level = self.level(path)?;
        let game = game_of_level(&level, chosen, self.game().as_deref(), given)?;
        Ok(Arc::new(Program { sources: sources_for_level(&game, given, &level.packs)?, game, level }))
    }
}
