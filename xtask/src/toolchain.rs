//! Gets the tools that a step needs, or names the one thing to install.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{self, Outcome, command, works};

/// conda-forge's Rust, for where rustup cannot add a target.
const CONDA_RUST: &str = "1.96.0";
/// zig links for every system, and against an old glibc.
const ZIG_PACKAGES: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.17.1"];

/// Where fetched tools are kept, outside the checkout.
fn cache() -> PathBuf {
    let variable = |name: &str| std::env::var_os(name).map(PathBuf::from);
    let base = variable("XDG_CACHE_HOME")
        .or(variable("LOCALAPPDATA"))
        .or(variable("HOME").map(|home| home.join(".cache")));
    base.unwrap_or_else(std::env::temp_dir).join("popwing")
}

fn put_on_path(command: &mut Command, folder: &Path) -> Outcome {
    let own =
        command.get_envs().find(|(name, _)| *name == "PATH").and_then(|(_, path)| Some(path?.to_owned()));
    let path = own.or(std::env::var_os("PATH")).unwrap_or_default();
    command
        .env("PATH", std::env::join_paths([folder.into()].into_iter().chain(std::env::split_paths(&path)))?);
    Ok(())
}

/// A cargo that can build for `target`.
pub fn cargo_for(target: &str) -> Outcome<Command> {
    let libraries = shell::output(&mut command("rustc", &["--print", "target-libdir", "--target", target]))?;
    if Path::new(libraries.trim()).is_dir() || works(&mut command("rustup", &["target", "add", target])) {
        return Ok(command("cargo", &[]));
    }
    let prefix = cache().join(format!("rust-{CONDA_RUST}-{target}"));
    if !prefix.join("lib/rustlib").join(target).is_dir() {
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{target}={CONDA_RUST}")];
        let mut create =
            command("micromamba", &["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        if !works(create.arg(&prefix).args(packages)) {
            return Err(
                format!("Rust's target `{target}` is missing: run `rustup target add {target}`").into()
            );
        }
    }
    let mut cargo = command(prefix.join("bin/cargo"), &[]);
    put_on_path(&mut cargo, &prefix.join("bin"))?;
    Ok(cargo)
}

/// Gives a cargo the subcommand `zigbuild`.
pub fn add_zig(cargo: &mut Command) -> Outcome {
    let home = cache().join(ZIG_PACKAGES.join("-").replace("==", "-"));
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let programs = home.join(programs);
    if !works(&mut command(programs.join("cargo-zigbuild"), &["--version"])) {
        if !works(command(python, &["-m", "venv"]).arg(&home)) {
            return Err(
                "the downloads are linked with zig, which pip fetches: install Python 3 with venv".into()
            );
        }
        shell::run(command(programs.join("pip"), &["install", "--quiet"]).args(ZIG_PACKAGES))?;
    }
    put_on_path(cargo, &programs)
}

/// npm in a folder of the checkout, whose packages are installed.
pub fn npm_in(folder: &str, args: &[&str]) -> Outcome<Command> {
    let folder = shell::root().join(folder);
    let npm = |args: &[&str]| {
        let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" }, args);
        npm.current_dir(&folder);
        npm
    };
    let (wanted, installed) =
        (shell::read(&folder.join("package-lock.json"))?, folder.join("node_modules/.installed"));
    if shell::read(&installed).ok().as_ref() != Some(&wanted) {
        if !works(&mut npm(&["--version"])) {
            return Err("this needs Node.js 20 or later, with npm: install it from https://nodejs.org".into());
        }
        shell::run(&mut npm(&["ci", "--no-audit", "--no-fund"]))?;
        shell::write(&installed, &wanted)?;
    }
    Ok(npm(args))
}
