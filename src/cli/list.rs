//! `popwing list`: the games, and each one's levels and kinds.

use super::WithArgs;
use crate::base::Outcome;
use crate::report::{Reporter, print_listing, print_packs};
use crate::study::list;
use crate::{content, disk};

/// List the games and installed packs, or one game's levels and kinds
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  popwing list\n  popwing list birds --with drill.rhai")]
pub struct Args {
    /// Show only this game
    game: Option<String>,
    #[command(flatten)]
    with: WithArgs,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let given = args.with.read()?;
    let is_one = args.game.is_some() || !given.sources.is_empty();
    let games = match is_one {
        true => vec![content::game_of_scripts(args.game.as_deref(), &given)?],
        false => content::games(&given),
    };
    for (index, game) in games.iter().enumerate() {
        if index > 0 {
            reporter.line("");
        }
        match list::game(game, &given) {
            Ok(listing) => print_listing(&listing, games.len() == 1, reporter),
            Err(problem) => reporter.error(&problem),
        }
    }
    if !is_one {
        print_packs(&disk::installed().packs, reporter);
    }
    Ok(())
}
