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
    let module = root().join("target/studio/core.wasm");
    shell::write(&module, &without_custom_sections(&shell::read(&core()?)?).ok_or("the module is damaged")?)?;
    shell::run(command("node", &["studio/build.mjs", "--core"]).arg(module).arg("--out").arg(&draft))?;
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

/// The linker leaves the functions' names in, and they are a tenth of the page.
fn without_custom_sections(module: &[u8]) -> Option<Vec<u8>> {
    let (header, mut rest) = module.split_at_checked(8)?;
    let mut kept = header.to_vec();
    while let Some((id, after)) = rest.split_first() {
        // The length has seven bits in each byte, the lowest first.
        let digits = &after[..=after.iter().position(|byte| *byte < 0x80)?];
        let length = digits.iter().rev().fold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        let (section, next) = rest.split_at_checked(1 + digits.len() + length)?;
        if *id != 0 {
            kept.extend(section);
        }
        rest = next;
    }
    Some(kept)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_custom_sections_are_dropped() {
        let (header, custom, code) =
            (&b"\0asm\x01\0\0\0"[..], [&[0, 0x81, 1][..], &[7; 129]].concat(), &[10, 1, 0][..]);
        let module = [header, &custom, code].concat();
        assert_eq!(super::without_custom_sections(&module), Some([header, code].concat()));
        assert_eq!(super::without_custom_sections(&module[..20]), None);
    }
}
