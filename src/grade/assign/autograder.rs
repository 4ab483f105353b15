//! The files that Gradescope and Autolab are given.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

use super::elf;
use crate::base::limits::SCRIPT_BYTES;
use crate::base::{File, Outcome, Problem};
use crate::content::{Files, is_junk};
use crate::disk;
use crate::grade::WORKER;
use crate::grade::assignment::{Assignment, PRIVATE, SHEET, Sheet};
use crate::report::Reporter;

pub const ZIP: &str = "autograder.zip";
pub const AUTOLAB: &str = "autolab";

const SETUP_START: &str = r#"#!/usr/bin/env bash
# Runs once, when the image is built. It fails there if Popwing cannot grade on this image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
"#;

const BUILD: &str = r#"if ! command -v cargo > /dev/null; then
    apt-get update && apt-get install -y build-essential curl
    curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
    PATH="$HOME/.cargo/bin:$PATH"
fi
(cd "$root/source/popwing-source" && cargo build --release --locked --target-dir target)
mv "$root/source/popwing-source/target/release/popwing" "$root/source/popwing"
rm -rf "$root/source/popwing-source"
"#;

const SETUP_END: &str = r#"chmod +x "$root/source/popwing"
"$root/source/popwing" grade "$root/source/private" "$root/source/private" --gradescope "$root/source/trial.json"
"#;

const RUN: &str = r#"#!/usr/bin/env bash
set -u
root="${AUTOGRADER_ROOT:-/autograder}"
results="$root/results/results.json"
mkdir -p "$root/results"
# This stands only if Popwing itself is killed.
echo '{"score": 0, "output": "The autograder did not finish. Please tell your instructor.", "output_format": "text", "tests": []}' > "$results"
"$root/source/popwing" grade "$root/source/private" "$root/submission" --gradescope "$results"
"#;

/// Autolab reads the last line that is printed, so `make` must have no failure to report after it.
const MAKEFILE: &str = "# The upload has the assessment's hand-in name, so it is whatever else is in this folder.
all:
\t@mkdir -p .grader && tar xf autograde.tar -C .grader
\t@set --; for file in *; do case \"$$file\" in \\
\t    Makefile|autograde-Makefile|autograde.tar|settings.json|output*) ;; *) set -- \"$$@\" \"./$$file\" ;; esac; done; \\
\t.grader/popwing grade .grader/private \"$${@:-nothing}\" --autolab || true
";

/// What a build needs from the checkout or the unpacked crate.
const SOURCES: [&str; 12] = [
    "Cargo.toml",
    "Cargo.lock",
    "README.md",
    "LICENSE",
    "build",
    "src",
    "scripts",
    "levels",
    "docs",
    "plugins",
    "xtask",
    "benches",
];

/// The program that goes into an autograder.
pub enum Grader {
    Binary(Vec<u8>),
    /// With why there is no binary.
    Sources(Files, Problem),
    Missing(Problem),
}

impl Grader {
    /// The binary that was named, which must fit. Or else this one, the one that it carries, or its source.
    pub fn find(named: Option<&Path>) -> Outcome<Self> {
        if let Some(path) = named {
            return binary(path, &format!("`{}`", path.display())).map(Self::Binary);
        }
        let own = std::env::current_exe().unwrap_or_default();
        let why = match disk::linux_binary().map_or_else(|| binary(&own, "this Popwing"), Ok) {
            Ok(binary) => return Ok(Self::Binary(binary)),
            Err(why) => why,
        };
        // Source that has changed since this was built might grade in another way.
        let built = own.metadata().and_then(|own| own.modified()).ok();
        let is_as_built = |path: &Path| path.metadata().and_then(|file| file.modified()).ok() <= built;
        Ok(match sources(&is_as_built) {
            Some(files) => Self::Sources(files, why),
            None => Self::Missing(
                why.note("the source that it was built from has changed or gone, so that cannot stand in."),
            ),
        })
    }
}

fn binary(path: &Path, name: &str) -> Outcome<Vec<u8>> {
    let bytes = std::fs::read(path)
        .map_err(|error| Problem::input(format!("cannot read {name}: {}", error.kind())))?;
    let is_popwing =
        || !name.starts_with('`') || bytes.windows(WORKER.len()).any(|part| part == WORKER.as_bytes());
    match elf::misfit(&bytes).or_else(|| (!is_popwing()).then(|| "it is not Popwing".to_string())) {
        Some(why) => Err(Problem::input(format!("{name} cannot run on Gradescope or Autolab: {why}")).fix(
            "give `--binary` a Popwing for x86-64 Linux, such as the one that `cargo xtask dist` builds",
        )),
        None => Ok(bytes),
    }
}

fn sources(is_as_built: &dyn Fn(&Path) -> bool) -> Option<Files> {
    let (root, mut files) = (Path::new(env!("CARGO_MANIFEST_DIR")), Files::new());
    let mut waiting = SOURCES.map(str::to_string).to_vec();
    while let Some(name) = waiting.pop() {
        let path = root.join(&name);
        let is_built_in = ["src/", "scripts/", "Cargo."].iter().any(|start| name.starts_with(start));
        if path.is_dir() {
            waiting.extend(
                disk::names_in(&path)
                    .iter()
                    .filter(|inner| !is_junk(inner))
                    .map(|inner| format!("{name}/{inner}")),
            );
        } else if path.is_file() {
            files.insert(name, std::fs::read(&path).ok().filter(|_| !is_built_in || is_as_built(&path))?);
        }
    }
    files.contains_key("Cargo.lock").then_some(files)
}

pub fn gradescope(assignment: &Assignment, grader: &Grader) -> Outcome<Vec<u8>> {
    let setup =
        [SETUP_START, if matches!(grader, Grader::Sources(..)) { BUILD } else { "" }, SETUP_END].concat();
    let private = assignment.files();
    let mut files = vec![
        ("setup.sh".to_string(), setup.as_bytes(), 0o755),
        ("run_autograder".into(), RUN.as_bytes(), 0o755),
    ];
    match grader {
        Grader::Binary(binary) => files.push(("popwing".into(), binary, 0o755)),
        Grader::Sources(sources, _) => files.extend(
            sources.iter().map(|(name, bytes)| (format!("popwing-source/{name}"), &bytes[..], 0o644)),
        ),
        Grader::Missing(why) => return Err(why.clone()),
    }
    files.extend(private.iter().map(|(name, text)| (format!("{PRIVATE}/{name}"), text.as_bytes(), 0o644)));
    let write = || {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().system(zip::System::Unix).compression_level(Some(1));
        for (name, bytes, mode) in files {
            zip.start_file(name, options.unix_permissions(mode))?;
            zip.write_all(bytes)?;
        }
        zip.finish().map(Cursor::into_inner)
    };
    write().map_err(|error| Problem::input(format!("cannot make {ZIP}: {error}")))
}

pub fn autolab(assignment: &Assignment, binary: &[u8]) -> Outcome<[(&'static str, Vec<u8>); 2]> {
    let (private, mut tar) = (assignment.files(), tar::Builder::new(Vec::new()));
    let data = private.iter().map(|(name, text)| (format!("{PRIVATE}/{name}"), text.as_bytes(), 0o644));
    let write = || {
        for (name, bytes, mode) in data.chain([("popwing".to_string(), binary, 0o755)]) {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(mode);
            header.set_uid(0);
            header.set_gid(0);
            // GNU tar warns of a file from 1970.
            header.set_mtime(1_000_000_000);
            tar.append_data(&mut header, name, bytes)?;
        }
        tar.into_inner()
    };
    let tar = write().map_err(|error| Problem::input(format!("cannot make autograde.tar: {error}")))?;
    Ok([("autograde.tar", tar), ("autograde-Makefile", MAKEFILE.into())])
}

/// The zip has a copy of the assignment, which an edit leaves behind.
pub fn warn_if_stale(folder: &Path, assignment: &Assignment, reporter: &mut Reporter) {
    let Some(mut zip) =
        std::fs::File::open(folder.join(ZIP)).ok().and_then(|file| zip::ZipArchive::new(file).ok())
    else {
        return;
    };
    let known: Vec<String> = assignment.sheet.points.iter().map(|line| line.0.clone()).collect();
    let is_same = |(name, text): &(String, String)| {
        let mut copy = String::new();
        let _ = zip
            .by_name(&format!("{PRIVATE}/{name}"))
            .map(|file| file.take(SCRIPT_BYTES as u64).read_to_string(&mut copy));
        match name.as_str() {
            // An earlier release laid the same sheet out in another way.
            SHEET => Sheet::read(&File::new(name, copy), &known)
                .is_ok_and(|sheet| sheet.text(&assignment.bundle.title()) == *text),
            _ => copy == *text || !name.ends_with(".rhai"),
        }
    };
    if !assignment.files().iter().all(is_same) {
        let problem = Problem::input(format!("the assignment has changed since {ZIP} was made"));
        reporter.warning(&problem.fix(format!(
            "to bring it and the handout up to date, run `popwing assign {}`",
            folder.display()
        )));
    }
}

/// The build itself takes minutes, so `cargo` is a stand-in that checks what it is given.
#[cfg(all(test, unix))]
#[test]
fn a_zip_with_the_source_builds_it_and_tries_the_result() {
    assert!(sources(&|_| false).is_none());
    let assignment =
        Assignment::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved/assignment")).unwrap();
    let grader = Grader::Sources(sources(&|_| true).unwrap(), Problem::input(""));
    let (root, zip) = (tempfile::tempdir().unwrap(), gradescope(&assignment, &grader).unwrap());
    zip::ZipArchive::new(Cursor::new(zip)).unwrap().extract(root.path().join("source")).unwrap();
    let script = "cargo() { ls Cargo.lock build/main.rs src/main.rs > /dev/null && mkdir -p target/release && \
        printf '#!/bin/sh\\necho ran $1\\n' > target/release/popwing; }; . source/setup.sh";
    let mut bash = std::process::Command::new("bash");
    let output =
        bash.args(["-c", script]).current_dir(&root).env("AUTOGRADER_ROOT", root.path()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "ran grade\n", "{output:?}");
}
