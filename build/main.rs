//! Gathers what the binary carries: the stock games, the studio if it is fresh, and in a download for
//! another system the Linux binary that autograders need.

mod stamp;

use std::env;
use std::path::{Path, PathBuf};

/// Names a gzipped Linux binary. `cargo xtask dist` sets it.
const LINUX_BINARY: &str = "POPWING_LINUX_BINARY";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-env-changed={LINUX_BINARY}");
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        return Ok(());
    }
    // A missing path would count as changed at every build. So `cargo xtask studio` touches this file.
    if Path::new(stamp::STAMP).is_file() {
        let watched = stamp::SOURCES.into_iter().chain([stamp::PAGE, stamp::STAMP]);
        watched
            .filter(|path| Path::new(path).exists())
            .for_each(|path| println!("cargo::rerun-if-changed={path}"));
    }
    carry("page.html", stamp::is_page_fresh(Path::new(".")).then(|| stamp::PAGE.into()))?;
    carry(
        "linux.gz",
        env::var_os(LINUX_BINARY).map(PathBuf::from).inspect(|path| {
            println!("cargo::rerun-if-changed={}", path.display());
        }),
    )
}

/// With no source, the file is empty.
fn carry(name: &str, source: Option<PathBuf>) -> std::io::Result<()> {
    let bytes = source.map(std::fs::read).transpose()?.unwrap_or_default();
    std::fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join(name), bytes)
}
