//! Real files: finding, installing, watching and recording.
//! Everything that Popwing writes goes through [`write`] or a [`Draft`].

mod achievements;
mod carried;
mod fetch;
mod home;
mod installed;
mod output;
mod project;
mod reading;
mod recorder;
mod watch;
mod write;

use std::env::consts::{ARCH, DLL_SUFFIX, OS};

pub use achievements::{achieve, achievements};
pub use carried::{linux_binary, studio_page};
pub use fetch::fetch;
pub use home::home;
pub use installed::{install, installed, uninstall};
pub use output::{check_output, is_same_file};
pub use project::project_of;
pub use reading::{locate, names_in, not_found, read_file, storage};
pub use recorder::{Recorder, read_replay};
pub use watch::{POLL_EVERY, Watcher};
pub use write::{Draft, write};

use crate::content::{Given, Loader};

/// This computer's files, installed packs and native code, with nothing named yet.
pub fn given() -> Given {
    let load = |label: &str, bytes: &[u8]| {
        let folders: Vec<_> = std::iter::once(std::env::temp_dir()).chain(home()).collect();
        crate::native::load(label, bytes, &folders)
    };
    let mut given = Given { installed, ..Given::new(storage()) };
    given.native.loader = Some(Loader { system: OS, processor: ARCH, ending: DLL_SUFFIX, load });
    given
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::content::Request;
    use crate::script::Plugin;

    #[test]
    fn a_program_knows_the_exact_build_of_its_plugin() {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("libcomet.so");
        let build = |flag: &str| {
            let mut cc = std::process::Command::new("cc");
            cc.args(["-shared", "-fPIC", "-Iplugins", "plugins/comet/comet.c", flag, "-o"]).arg(&library);
            assert!(cc.status().unwrap().success());
        };
        let with = || given().with(std::slice::from_ref(&library)).unwrap();
        let request = || Request::new("asteroids", with());
        build("-O0");
        let first = request().load().unwrap();
        assert_eq!(request().load().unwrap(), first);

        build("-O2");
        let sha256 =
            format!("{:x}", <sha2::Sha256 as sha2::Digest>::digest(std::fs::read(&library).unwrap()));
        let second = Plugin { name: "comet".to_string(), sha256 };
        assert!(given().load_plugin(&second).unwrap_err().message.contains("needs the native plugin"));
        with().load_plugin(&second).unwrap();
        assert_eq!(request().load().unwrap().plugins(), [&second]);
        assert_ne!(first.plugins(), [&second]);

        let other = Plugin { sha256: "0".repeat(64), ..second };
        assert!(with().load_plugin(&other).unwrap_err().message.contains("another build"));
    }
}
