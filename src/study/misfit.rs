//! Tells when a script was written for another game than the one that it is put in.

use crate::base::Problem;
use crate::base::text::a;
use crate::content::{self, Given};
use crate::script::{Source, is_host_hook};
use crate::sim::Sim;

/// The problem, if a kind has no role here and would have one in a built-in game.
pub fn misfit(sim: &Sim, kind: &str) -> Option<Problem> {
    let id = sim.catalog().lookup(kind).filter(|&id| sim.catalog().kinds[id].role.is_none())?;
    let script = &sim.catalog().scripts[id];
    let is_uncalled =
        |name: &str| !is_host_hook(name) && !name.starts_with("test_") && sim.analysis().mentions(name) == 1;
    script.functions.iter().find(|function| is_uncalled(&function.name))?;
    let alone = Given::built_in().around(vec![Source { pack: None, ..script.source.clone() }]);
    let other = Sim::load(content::blank_program(&alone, None).ok()?, 0).ok()?;
    let role = other.catalog().role_of(other.catalog().lookup(kind)?)?;
    let hook = role.hooks.iter().find_map(|hook| script.named(&hook.name))?;
    let (here, there) = (&sim.program().game, &other.program().game);
    let message = format!(
        "`{}` is the hook of {} in {there}, but this file is put in {here}",
        hook.name,
        a(&role.name)
    );
    let fix = format!("move it to a pack with `game = \"{there}\"`, or use it with `--game {there}`");
    (here != there).then(|| Problem::script(message).at(script.place_of(hook)).fix(fix))
}
