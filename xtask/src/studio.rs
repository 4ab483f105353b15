//! Builds the core for the browser, and the one page that holds it.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::shell::{self, Outcome, command, root};
use crate::{stamp, toolchain};

const TARGET: &str = "wasm32-unknown-unknown";
/// The module's own stack. Freeing a deeply nested value, and Rhai's parser, recurse on it.
const STACK_BYTES: usize = 16 << 20;
/// The page must be quick to send to a class.
const PAGE_BYTES: usize = 3_500_000;

/// Gives the page's path. A page that is fresh is left as it is.
pub fn build() -> Outcome<PathBuf> {
    let page = root().join(stamp::PAGE);
    if stamp::is_page_fresh(root()) {
        return Ok(page);
    }
    let sources = stamp::stamp_of_sources(root());
    toolchain::npm_in("studio", &[])?;
    let draft = root().join("target/studio/popwing.html");
    std::fs::create_dir_all(root().join("target/studio"))?;
    shell::run(command("node", &["studio/build.mjs", "--core"]).arg(core()?).arg("--out").arg(&draft))?;
    let bytes = shell::read(&draft)?;
    if bytes.len() > PAGE_BYTES {
        return Err(format!("the page has {} bytes, and may have {PAGE_BYTES}", bytes.len()).into());
    }
    shell::write(&page, &bytes)?;
    shell::write(&root().join(stamp::STAMP), sources.as_bytes())?;
    // The next build of the binary then looks for the page.
    std::fs::File::options()
        .append(true)
        .open(root().join("build/main.rs"))?
        .set_modified(SystemTime::now())?;
    Ok(page)
}

fn core() -> Outcome<PathBuf> {
    let mut cargo = toolchain::cargo_for(TARGET)?;
    cargo.args(["rustc", "--locked", "--lib", "--crate-type=cdylib", "--profile=web", "--target", TARGET]);
    cargo
        .arg("--config")
        .arg(format!("target.{TARGET}.rustflags = ['-Clink-arg=-zstack-size={STACK_BYTES}']"));
    let module = shell::built_by(&mut cargo)?
        .into_iter()
        .find(|file| file.extension().is_some_and(|ending| ending == "wasm"));
    module.ok_or_else(|| "cargo made no module".into())
}
