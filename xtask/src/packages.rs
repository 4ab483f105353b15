//! Wraps a binary as an archive and as a Python wheel. The same input gives the same bytes.

use std::io::{Cursor, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use crate::dist::System;
use crate::licences;
use crate::shell::{self, Outcome};

pub struct Contents<'a> {
    pub version: &'a str,
    pub binary: &'a [u8],
    pub readme: &'a [u8],
    pub licence: &'a [u8],
    /// Those of the dependencies.
    pub licences: &'a [u8],
}

/// A path, its bytes and its Unix permissions.
type Member<'a> = (String, &'a [u8], u32);

const PROGRAM: u32 = 0o755;
const DOCUMENT: u32 = 0o644;

/// A file name and its bytes: a zip for Windows, and else a gzipped tar, which keeps the permissions.
pub fn archive(system: &System, contents: &Contents) -> Outcome<(String, Vec<u8>)> {
    let processor = system.target.split('-').next().unwrap_or_default();
    let name = format!("popwing-{}-{}-{processor}", contents.version, system.name);
    let members = [
        (format!("{name}/{}", system.binary), contents.binary, PROGRAM),
        (format!("{name}/README.md"), contents.readme, DOCUMENT),
        (format!("{name}/LICENSE"), contents.licence, DOCUMENT),
        (format!("{name}/{}", licences::FILE), contents.licences, DOCUMENT),
    ];
    Ok(match system.name {
        "windows" => (format!("{name}.zip"), zip(&members)?),
        _ => (format!("{name}.tar.gz"), shell::gzip(&tar(&members)?)?),
    })
}

/// pip puts what is in `.data/scripts` on the path.
pub fn wheel(system: &System, contents: &Contents) -> Outcome<(String, Vec<u8>)> {
    let name = format!("popwing-{}", contents.version);
    let metadata = format!(
        "Metadata-Version: 2.1\nName: popwing\nVersion: {}\nSummary: A game host for teaching programming\n\
         License: MIT\nDescription-Content-Type: text/markdown\n\n{}",
        contents.version,
        String::from_utf8_lossy(contents.readme)
    );
    let tags: String = system.wheel_tag.split('.').map(|tag| format!("Tag: py3-none-{tag}\n")).collect();
    let wheel = format!("Wheel-Version: 1.0\nGenerator: popwing-xtask\nRoot-Is-Purelib: false\n{tags}");
    let mut members = vec![
        (format!("{name}.data/scripts/{}", system.binary), contents.binary, PROGRAM),
        (format!("{name}.dist-info/METADATA"), metadata.as_bytes(), DOCUMENT),
        (format!("{name}.dist-info/WHEEL"), wheel.as_bytes(), DOCUMENT),
        (format!("{name}.dist-info/licenses/LICENSE"), contents.licence, DOCUMENT),
        (format!("{name}.dist-info/licenses/{}", licences::FILE), contents.licences, DOCUMENT),
    ];
    let row = |(path, bytes, _): &Member| {
        format!("{path},sha256={},{}\n", URL_SAFE_NO_PAD.encode(Sha256::digest(bytes)), bytes.len())
    };
    let record = format!("{}{name}.dist-info/RECORD,,\n", members.iter().map(row).collect::<String>());
    members.push((format!("{name}.dist-info/RECORD"), record.as_bytes(), DOCUMENT));
    Ok((format!("{name}-py3-none-{}.whl", system.wheel_tag), zip(&members)?))
}

fn zip(members: &[Member]) -> Outcome<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes, mode) in members {
        let options =
            zip::write::SimpleFileOptions::default().system(zip::System::Unix).unix_permissions(*mode);
        zip.start_file(path, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn tar(members: &[Member]) -> Outcome<Vec<u8>> {
    // 1980, as in the zips. Some tools take 0 for a missing time.
    const MODIFIED: u64 = 315_532_800;
    let mut tar = tar::Builder::new(Vec::new());
    for (path, bytes, mode) in members {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        header.set_mode(*mode);
        header.set_mtime(MODIFIED);
        header.set_uid(0);
        header.set_gid(0);
        tar.append_data(&mut header, path, *bytes)?;
    }
    Ok(tar.into_inner()?)
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::dist::SYSTEMS;

    const CONTENTS: Contents =
        Contents { version: "1.2.3", binary: b"abc", readme: b"r", licence: b"l", licences: b"d" };

    #[test]
    fn a_wheel_has_an_executable_script_and_records_every_member() {
        let (name, bytes) = wheel(&SYSTEMS[0], &CONTENTS).unwrap();
        assert_eq!(name, "popwing-1.2.3-py3-none-manylinux_2_17_x86_64.manylinux2014_x86_64.whl");
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        assert_eq!(zip.by_name("popwing-1.2.3.data/scripts/popwing").unwrap().unix_mode(), Some(0o100755));
        let mut record = String::new();
        zip.by_name("popwing-1.2.3.dist-info/RECORD").unwrap().read_to_string(&mut record).unwrap();
        assert_eq!(record.lines().count(), zip.len());
        assert!(record.starts_with(
            "popwing-1.2.3.data/scripts/popwing,sha256=ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0,3\n"
        ));
    }

    #[test]
    fn a_tar_archive_keeps_the_binary_executable() {
        let (name, bytes) = archive(&SYSTEMS[2], &CONTENTS).unwrap();
        assert_eq!(name, "popwing-1.2.3-macos-aarch64.tar.gz");
        let mut tar = tar::Archive::new(flate2::read::GzDecoder::new(&bytes[..]));
        let first = tar.entries().unwrap().next().unwrap().unwrap();
        assert_eq!(first.path().unwrap().to_str(), Some("popwing-1.2.3-macos-aarch64/popwing"));
        assert_eq!(first.header().mode().unwrap(), 0o755);
    }
}
