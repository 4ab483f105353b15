//! Packs, imports and native plugins, through the real binary.

mod archives;
mod companions;
mod imports;
mod packs;
mod pages;
#[cfg(unix)]
mod plugins;
#[path = "../support/mod.rs"]
mod support;
mod writing;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use support::{Desk, Run};

/// A bird that takes this much from its target, with a test that says so.
fn bird(name: &str, damage: i64) -> String {
    format!(
        "fn launch(target) {{ target.energy -= {damage}; }}\n\
         fn test_it() {{ given([9]); play(\"{name} 0\"); expect(energies(), [9 - {damage}]); }}\n"
    )
}

fn energies(run: &Run) -> Vec<i64> {
    let state = run.json();
    state["entities"].as_array().unwrap().iter().map(|pig| pig["energy"].as_i64().unwrap()).collect()
}

/// A running `popwing test --watch`, and the lines of its standard error.
struct Watch(Child, Receiver<String>);

impl Watch {
    #[track_caller]
    fn wait_for(&self, text: &str) {
        while !self.1.recv_timeout(Duration::from_secs(30)).expect(text).contains(text) {}
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Desk {
    fn watch(&self, args: &[&str]) -> Watch {
        let mut command = self.command(&[&["test", "--watch"], args].concat());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, receiver)) = (BufReader::new(child.stderr.take().unwrap()).lines(), channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Watch(child, receiver)
    }

    /// Plays commands against three pigs of energy 5.
    fn launch(&self, commands: &str, more: &[&str]) -> Run {
        self.write("kings.txt", "king\nking\nking\n");
        self.run(&[&["run", "kings.txt", "--json", "--do", commands], more].concat())
    }

    /// Writes a zip with exactly these names.
    fn zip(&self, name: &str, entries: &[(&str, &[u8])]) {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, bytes) in entries {
            zip.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1)))
                .unwrap();
            zip.write_all(bytes).unwrap();
        }
        self.write(name, zip.finish().unwrap().into_inner());
    }
}
