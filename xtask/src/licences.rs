//! Gathers the licences of the crates and npm packages that the downloads hold.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;

use crate::dist::SYSTEMS;
use crate::shell::{self, Outcome, command, root};

pub const FILE: &str = "THIRD-PARTY-LICENSES.txt";

/// Each licence text, and the packages that come under it.
#[derive(Default)]
struct Texts(BTreeMap<String, BTreeSet<String>>);

impl Texts {
    fn add(&mut self, name: &str, package: &Value, folder: &Path) -> Outcome {
        let terms = package["license"].as_str().ok_or_else(|| format!("`{name}` states no licence"))?;
        let title = format!("{name} {} ({terms})", package["version"].as_str().unwrap_or_default());
        let mut texts = Vec::new();
        for entry in std::fs::read_dir(folder)?.flatten().filter(|entry| entry.path().is_file()) {
            let file = entry.file_name().to_string_lossy().to_uppercase();
            if ["LICEN", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE"]
                .iter()
                .any(|start| file.starts_with(start))
            {
                texts
                    .push(String::from_utf8_lossy(&shell::read(&entry.path())?).trim().replace("\r\n", "\n"));
            }
        }
        if texts.is_empty() {
            texts.push("These hold no licence file. Their terms are named above.".to_string());
        }
        for text in texts {
            self.0.entry(text).or_default().insert(title.clone());
        }
        Ok(())
    }
}

/// Popwing's version, and the text of the licences.
pub fn gather() -> Outcome<(String, String)> {
    let mut tree = command(
        "cargo",
        &[
            "tree",
            "--locked",
            "--package=popwing",
            "--edges=normal",
            "--prefix=none",
            "--target=wasm32-unknown-unknown",
        ],
    );
    tree.args(SYSTEMS.map(|system| format!("--target={}", system.target)));
    let tree = shell::output(&mut tree)?;
    let used: BTreeSet<Vec<&str>> = tree.lines().map(|line| line.split(' ').take(2).collect()).collect();
    let metadata: Value = serde_json::from_str(&shell::output(&mut command(
        "cargo",
        &["metadata", "--locked", "--format-version=1"],
    ))?)?;
    let (mut texts, mut own_version) = (Texts::default(), String::new());
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let [name, version, manifest] =
            ["name", "version", "manifest_path"].map(|key| package[key].as_str().unwrap_or_default());
        if name == "popwing" {
            own_version = version.to_string();
        } else if used.contains(&vec![name, &format!("v{version}")]) {
            texts.add(name, package, Path::new(manifest).parent().unwrap_or(root()))?;
        }
    }
    let lock: Value = serde_json::from_slice(&shell::read(&root().join("studio/package-lock.json"))?)?;
    for (path, package) in lock["packages"].as_object().into_iter().flatten() {
        if let Some((_, name)) = path.rsplit_once("node_modules/").filter(|_| package["dev"] != true) {
            texts.add(name, package, &root().join("studio").join(path))?;
        }
    }
    let section = |(text, packages): (String, BTreeSet<String>)| {
        format!("\n{}\n{}\n\n{text}\n", "=".repeat(78), Vec::from_iter(packages).join("\n"))
    };
    let sections: String = texts.0.into_iter().map(section).collect();
    Ok((
        own_version,
        format!(
            "Popwing's downloads hold Rust's standard library (MIT OR Apache-2.0) and this software.\n{sections}"
        ),
    ))
}
