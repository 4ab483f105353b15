//! Runs every test, the quick ones first.

use crate::shell::{self, Outcome, command};
use crate::{studio, toolchain};

pub fn run() -> Outcome {
    for check in ["lint", "types"] {
        shell::run(&mut toolchain::npm_in("studio", &["run", check])?)?;
    }
    // The page comes first, so that the binary under test carries it.
    let page = studio::build()?;
    let built = shell::built_by(&mut command("cargo", &["test", "--workspace", "--locked", "--no-run"]))?;
    let is_binary =
        |file: &std::path::PathBuf| file.ends_with(format!("popwing{}", std::env::consts::EXE_SUFFIX));
    let binary = built.into_iter().find(is_binary).ok_or("cargo made no binary")?;
    shell::run(&mut command("cargo", &["test", "--workspace", "--locked", "--no-fail-fast"]))?;
    shell::run(toolchain::npm_in("studio", &["test"])?.env("POPWING", binary).env("POPWING_PAGE", page))
}
