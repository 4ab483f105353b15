//! Builds the downloads: the page, and an archive and a wheel for each system.

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::packages::{self, Contents};
use crate::shell::{self, Outcome, root};
use crate::{licences, studio, toolchain};

pub struct System {
    pub name: &'static str,
    pub target: &'static str,
    /// What zig takes after the target: the oldest glibc to run on.
    glibc: &'static str,
    pub wheel_tag: &'static str,
    pub binary: &'static str,
}

/// Linux is first, because the others carry its binary for autograders.
pub const SYSTEMS: [System; 3] = [
    System {
        name: "linux",
        target: "x86_64-unknown-linux-gnu",
        glibc: ".2.17",
        wheel_tag: "manylinux_2_17_x86_64.manylinux2014_x86_64",
        binary: "popwing",
    },
    System {
        name: "windows",
        target: "x86_64-pc-windows-gnu",
        glibc: "",
        wheel_tag: "win_amd64",
        binary: "popwing.exe",
    },
    System {
        name: "macos",
        target: "aarch64-apple-darwin",
        glibc: "",
        wheel_tag: "macosx_13_0_arm64",
        binary: "popwing",
    },
];

pub fn build(options: &[&str]) -> Outcome {
    let profile = if options.contains(&"--quick") { "release" } else { "dist" };
    let names: Vec<&str> = options.iter().copied().filter(|option| *option != "--quick").collect();
    if let Some(unknown) = names.iter().find(|name| SYSTEMS.iter().all(|system| system.name != **name)) {
        return Err(format!("`{unknown}` is not `--quick`, `linux`, `windows` or `macos`").into());
    }
    let page = shell::read(&studio::build()?)?;
    let (version, licences) = licences::gather()?;
    let (readme, licence) = (shell::read(&root().join("README.md"))?, shell::read(&root().join("LICENSE"))?);
    let linux = compile(&SYSTEMS[0], profile, None)?;
    let carried = root().join("target/studio/linux.gz");
    let packed = shell::gzip(&linux)?;
    if shell::read(&carried).ok().as_ref() != Some(&packed) {
        shell::write(&carried, &packed)?;
    }

    let mut files =
        vec![("popwing.html".to_string(), page), (licences::FILE.to_string(), licences.clone().into_bytes())];
    for system in SYSTEMS.iter().filter(|system| names.is_empty() || names.contains(&system.name)) {
        let binary =
            if system.name == "linux" { linux.clone() } else { compile(system, profile, Some(&carried))? };
        let contents = Contents {
            version: &version,
            binary: &binary,
            readme: &readme,
            licence: &licence,
            licences: licences.as_bytes(),
        };
        files.extend([packages::archive(system, &contents)?, packages::wheel(system, &contents)?]);
    }
    let sums: String =
        files.iter().map(|(name, bytes)| format!("{:x}  {name}\n", Sha256::digest(bytes))).collect();
    files.push(("SHA256SUMS".to_string(), sums.into_bytes()));
    for (name, bytes) in &files {
        let path = root().join("target/dist").join(name);
        if shell::read(&path).ok().as_ref() != Some(bytes) {
            shell::write(&path, bytes)?;
        }
        println!("{:>10} {}", bytes.len(), path.display());
    }
    Ok(())
}

fn compile(system: &System, profile: &str, linux_binary: Option<&Path>) -> Outcome<Vec<u8>> {
    let mut cargo = toolchain::cargo_for(system.target)?;
    toolchain::add_zig(&mut cargo)?;
    cargo.args(["zigbuild", "--locked", "--bin=popwing", "--profile", profile]);
    cargo.arg(format!("--target={}{}", system.target, system.glibc));
    cargo.envs(linux_binary.map(|path| ("POPWING_LINUX_BINARY", path)));
    let binary = shell::built_by(&mut cargo)?.into_iter().find(|file| file.ends_with(system.binary));
    shell::read(&binary.ok_or("cargo made no binary")?)
}
