//! Runs the real binary on a pseudo-terminal, and reads the screen as a user would see it.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{Desk, POPWING};

/// Only a test that is going to fail ever waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const ENTER: &str = "\r";
/// In the keyboard protocol's form, which cannot be taken for the start of another key.
pub const ESCAPE: &str = "\x1b[27u";

pub struct Pty {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    writer: Box<dyn Write + Send>,
    /// The screen, and every byte that drew it.
    seen: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
    first_modes: String,
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, pixel_width: 0, pixel_height: 0 }
}

fn modes(master: &dyn MasterPty) -> String {
    format!(
        "{:?}",
        master.get_termios().map(|modes| (modes.local_flags, modes.input_flags, modes.output_flags))
    )
}

impl Pty {
    /// Starts `popwing` at 80 by 24.
    pub fn start(desk: &Desk, args: &[&str]) -> Self {
        Self::start_with(desk, args, &[])
    }

    pub fn start_with(desk: &Desk, args: &[&str], variables: &[(&str, &str)]) -> Self {
        let mut command = CommandBuilder::new(POPWING);
        command.args(args);
        command.cwd(desk.path(""));
        command.env_remove("NO_COLOR");
        command.env("POPWING_HOME", desk.home());
        command.env("POPWING_CLOCK", "off");
        command.env("TERM", "xterm-256color");
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let first_modes = modes(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let seen = Arc::new(Mutex::new((
            vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            Vec::new(),
        )));
        let (mut reader, shared) = (pair.master.try_clone_reader().unwrap(), seen.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 65536];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let mut seen = shared.lock().unwrap();
                seen.0.process(&bytes[..length]);
                seen.1.extend(&bytes[..length]);
            }
        });
        Self { writer: pair.master.take_writer().unwrap(), master: pair.master, child, seen, first_modes }
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.writer.write_all(keys.as_bytes()).unwrap();
        self.writer.flush().unwrap();
        self
    }

    /// Presses and releases a mouse button: 0 is left, 2 is right. Columns and rows count from 0.
    pub fn click(&mut self, button: u8, (column, row): (u16, u16)) -> &mut Self {
        self.keys(&format!("\x1b[<{button};{0};{1}M\x1b[<{button};{0};{1}m", column + 1, row + 1))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        // The emulator keeps its size, because it has faults of its own on a tiny screen.
        self.master.resize(size(columns, rows)).unwrap();
    }

    pub fn screen(&self) -> vt100::Screen {
        self.seen.lock().unwrap().0.screen().clone()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, 80).collect::<Vec<_>>().join("\n")
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.seen.lock().unwrap().1.clone()
    }

    /// The column and row where some text starts.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> (u16, u16) {
        let mut found = None;
        self.until(text, |pty| {
            found =
                pty.text().lines().enumerate().find_map(|(row, line)| {
                    Some((line[..line.find(text)?].chars().count() as u16, row as u16))
                });
            found.is_some()
        });
        found.unwrap()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < PATIENCE, "never saw {what}:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(10));
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(&format!("`{text}`"), |pty| pty.text().contains(text))
    }

    #[track_caller]
    pub fn sees_no(&mut self, text: &str) -> &mut Self {
        self.until(&format!("the end of `{text}`"), |pty| !pty.text().contains(text))
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let command = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success());
        self
    }

    /// Waits until the terminal is as the program found it.
    #[track_caller]
    pub fn is_restored(&mut self) -> &mut Self {
        self.until("a restored terminal", |pty| {
            let screen = pty.screen();
            let is_plain = !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None;
            is_plain && modes(&*pty.master) == pty.first_modes
        })
    }

    /// Waits for the program to end with the terminal restored, and returns its exit status.
    #[track_caller]
    pub fn ends(&mut self) -> u32 {
        self.until("the program end", |pty| pty.child.try_wait().unwrap().is_some()).is_restored();
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let command = format!("kill -KILL {}", self.child.process_id().unwrap_or(u32::MAX));
            let _ = std::process::Command::new("sh").args(["-c", &command]).status();
            let _ = self.child.wait();
        }
    }
}
