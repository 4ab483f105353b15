//! `popwing new`: a first file to change.

use std::path::{Path, PathBuf};

use crate::base::{Outcome, Problem};
use crate::disk::{self, Draft};
use crate::report::Reporter;
use crate::study::new::{self, PLACEHOLDER, Plan};

/// Write a short file that already works, to make your own
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing new bird drill\n  popwing new spawn-rule storm --game asteroids\n  popwing new game maze\n  popwing new pack my-birds"
)]
pub struct Args {
    /// A template of one of the games (bird, pig, asteroid, spawn-rule, level, ...), or game, pack or plugin
    what: String,
    /// What to call it
    name: String,
    /// The game, when several have this template
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let given = disk::given();
    let plan = match args.what.eq_ignore_ascii_case("plugin") {
        true => new_plugin(&new::checked_name(&args.name)?)?.unless_taken(&given)?,
        false => new::plan(&args.what, &args.name, args.game.as_deref(), &given)?,
    };
    write_all(&plan.files, reporter)?;
    reporter.lines(plan.next.iter().map(|(why, command)| format!("{why}: {command}")));
    Ok(())
}

/// Writes every file or, if one does not fit, none.
pub fn write_all(files: &[(PathBuf, String)], reporter: &mut Reporter) -> Outcome {
    let drafts: Outcome<Vec<Draft>> =
        files.iter().map(|(path, text)| Draft::new(path, text.as_bytes())).collect();
    for (draft, (path, _)) in drafts?.into_iter().zip(files) {
        draft.commit()?;
        reporter.line(format!("Wrote {}", path.display()));
    }
    Ok(())
}

/// A Rust project that carries its own copy of the SDK, so that it builds with no network.
fn new_plugin(name: &str) -> Outcome<Plan> {
    use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
    const FILES: [(&str, &str); 6] = [
        ("Cargo.toml", include_str!("../../plugins/template/project.toml")),
        ("src/lib.rs", include_str!("../../plugins/template/lib.rs")),
        (".gitignore", "/target\n"),
        ("sdk/Cargo.toml", include_str!("../../plugins/template/sdk.toml")),
        ("sdk/popwing.rs", include_str!("../../plugins/popwing.rs")),
        ("sdk/popwing.h", include_str!("../../plugins/popwing.h")),
    ];
    const TEMPLATE_GAME: &str = include_str!("../../plugins/template/game.txt");
    if !name.is_ascii() {
        return Err(
            Problem::input(format!("`{name}` cannot name a Rust library")).fix("use only the letters a to z")
        );
    }
    // The ending keeps it clear of Rust's keywords and own crates.
    let library = Path::new(name).join("target").join("debug");
    let library = library.join(format!("{DLL_PREFIX}{}_plugin{DLL_SUFFIX}", name.replace('-', "_")));
    let game = TEMPLATE_GAME.trim();
    Ok(Plan {
        files: FILES.map(|(path, text)| (Path::new(name).join(path), text.replace(PLACEHOLDER, name))).into(),
        next: vec![
            ("Build it", format!("cargo build --manifest-path {name}/Cargo.toml")),
            ("Play it", format!("popwing play {game} --with {}", library.display())),
            ("Test it", format!("popwing test {}", library.display())),
        ],
    })
}
