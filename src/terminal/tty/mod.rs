//! Takes over the terminal, and gives it back however the program ends.

mod palette;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{BufWriter, Stdout, Write, stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::{cursor, execute, style, terminal};

use self::palette::Palette;
use crate::base::{Outcome, Problem};
use crate::script::is_running_script;
use crate::terminal::cells::Canvas;

/// Whether the terminal is in a state that has to be undone.
static TAKEN: AtomicBool = AtomicBool::new(false);

// A window that claims to be larger is drawn at this size.
const MOST_COLUMNS: u16 = 1000;
const MOST_ROWS: u16 = 500;

/// How long a program that was asked to end has to do so by itself, and close its recordings.
const GRACE: Duration = Duration::from_secs(1);

enum Notice {
    Input(Event),
    /// The program has to end, with this exit status.
    End(u8),
    #[cfg(unix)]
    Suspend,
}

pub struct Tty {
    screen: BufWriter<Stdout>,
    notices: Receiver<Notice>,
    palette: Palette,
    shown: Option<Canvas>,
    /// The exit status, once the user or the system has asked the program to end.
    pub ending: Option<u8>,
}

fn take() -> std::io::Result<()> {
    #[cfg(unix)]
    unix::remember_modes();
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(
        stdout(),
        terminal::EnterAlternateScreen,
        cursor::Hide,
        event::EnableMouseCapture,
        event::EnableFocusChange
    )?;
    // Asked for without a probe, which can block for seconds. Other terminals ignore it.
    #[cfg(unix)]
    execute!(
        stdout(),
        event::PushKeyboardEnhancementFlags(
            event::KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
                | event::KeyboardEnhancementFlags::REPORT_EVENT_TYPES
        )
    )?;
    Ok(())
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        #[cfg(unix)]
        let _ = execute!(stdout(), event::PopKeyboardEnhancementFlags);
        let _ = execute!(
            stdout(),
            event::DisableFocusChange,
            event::DisableMouseCapture,
            style::ResetColor,
            cursor::Show,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Ends the program from any thread, whatever the others are doing.
fn end_now(status: u8) -> ! {
    // Writing waits for a terminal that is not being read, and that must not keep the program alive.
    let (done, is_done) = channel();
    std::thread::spawn(move || {
        give_back();
        done.send(())
    });
    let _ = is_done.recv_timeout(10 * GRACE);
    // A plugin's exit handlers could wait for the code that is stuck.
    #[cfg(unix)]
    signal_hook::low_level::exit(status.into());
    #[cfg(not(unix))]
    std::process::exit(status.into());
}

/// Asks the playing loop to end, and does so for it if it is stuck. Returns whether there is one.
fn ask_to_end(notices: &Sender<Notice>, status: u8) -> bool {
    if notices.send(Notice::End(status)).is_err() {
        return false;
    }
    std::thread::sleep(GRACE);
    if TAKEN.load(Ordering::SeqCst) {
        end_now(status);
    }
    true
}

fn is_control(event: &Event, letter: char) -> bool {
    matches!(event, Event::Key(key) if key.code == KeyCode::Char(letter)
        && key.modifiers.contains(KeyModifiers::CONTROL)
        && key.kind == KeyEventKind::Press)
}

fn read_input(notices: Sender<Notice>) {
    let status = loop {
        let Ok(event) = event::read() else { break HUNG_UP };
        if is_control(&event, 'c') {
            break INTERRUPTED;
        } else if notices.send(Notice::Input(event)).is_err() {
            return;
        }
    };
    ask_to_end(&notices, status);
}

fn canvas_for((columns, rows): (u16, u16), mono: bool) -> Canvas {
    Canvas::new(columns.min(MOST_COLUMNS), rows.min(MOST_ROWS), mono)
}

// The shell's statuses for these signals.
const HUNG_UP: u8 = 129;
const INTERRUPTED: u8 = 130;

impl Tty {
    pub fn open() -> Outcome<Self> {
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                if !is_running_script() {
                    give_back();
                }
                report(panic);
            }));
        });
        let (sender, notices) = channel();
        let open = || {
            #[cfg(unix)]
            unix::watch_signals(sender.clone())?;
            #[cfg(windows)]
            windows::watch_events();
            take()
        };
        open().map_err(|error| {
            give_back();
            Problem::input(format!("cannot use this terminal: {error}"))
                .fix("add --plain to play without a screen")
        })?;
        std::thread::spawn(move || read_input(sender));
        let screen = BufWriter::with_capacity(1 << 16, stdout());
        Ok(Self { screen, notices, palette: Palette::of_environment(), shown: None, ending: None })
    }

    /// An empty canvas of the terminal's size.
    pub fn canvas(&self) -> Canvas {
        canvas_for(terminal::size().unwrap_or_default(), self.palette == Palette::None)
    }

    /// Writes the cells that have changed, in one go. An unchanged picture writes nothing.
    pub fn show(&mut self, canvas: Canvas) {
        if self.shown.as_ref() == Some(&canvas) {
            return;
        }
        let size = |canvas: &Canvas| (canvas.rows().count(), canvas.rows().next().map(<[_]>::len));
        let before = self.shown.as_ref().filter(|shown| size(shown) == size(&canvas));
        let _ = crossterm::queue!(self.screen, terminal::BeginSynchronizedUpdate);
        let drawn = self.palette.paint(&canvas, before, &mut self.screen);
        if drawn.and_then(|()| execute!(self.screen, terminal::EndSynchronizedUpdate)).is_err() {
            self.ending.get_or_insert(HUNG_UP);
        }
        self.shown = Some(canvas);
    }

    /// The next key, mouse or resize event, if one comes in time and the program is to go on.
    pub fn next(&mut self, timeout: Duration) -> Option<Event> {
        match self.notices.recv_timeout(timeout) {
            #[cfg(unix)]
            Ok(Notice::Input(event)) if is_control(&event, 'z') => {
                give_back();
                // The whole job stops, as it would outside raw mode. The signal comes back here.
                unix::suspend_job();
                while let Ok(notice) = self.notices.recv_timeout(Duration::from_secs(1)) {
                    match notice {
                        Notice::Suspend => break,
                        Notice::End(status) => self.ending = Some(status),
                        Notice::Input(_) => {}
                    }
                }
                return self.suspend();
            }
            #[cfg(unix)]
            Ok(Notice::Suspend) => return self.suspend(),
            Ok(Notice::Input(event)) => {
                if matches!(event, Event::Resize(..)) || is_control(&event, 'l') {
                    self.repaint();
                }
                return Some(event);
            }
            Ok(Notice::End(status)) => self.ending = Some(status),
            Err(RecvTimeoutError::Disconnected) => self.ending = Some(HUNG_UP),
            // crossterm spins on a closed terminal, and the hang-up signal does not always come.
            #[cfg(unix)]
            Err(RecvTimeoutError::Timeout) if unix::has_hung_up() => self.ending = Some(HUNG_UP),
            Err(RecvTimeoutError::Timeout) => {}
        }
        None
    }

    /// Gives the terminal back, and returns the exit status.
    pub fn close(self) -> u8 {
        give_back();
        // Part of a frame is left over for a terminal that has gone, and nothing more can be said there.
        if self.ending == Some(HUNG_UP) && stdout().flush().is_err() {
            std::process::exit(HUNG_UP.into());
        }
        self.ending.unwrap_or(0)
    }

    fn repaint(&mut self) {
        self.shown = None;
        let _ = crossterm::queue!(self.screen, cursor::Hide, terminal::Clear(terminal::ClearType::All));
    }

    /// Stops until the shell continues the program. To a game that is a loss of focus.
    #[cfg(unix)]
    fn suspend(&mut self) -> Option<Event> {
        give_back();
        unix::stop_self();
        if take().is_err() {
            self.ending = Some(HUNG_UP);
        }
        self.repaint();
        Some(Event::FocusLost)
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        give_back();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, native_pty_system};

    const IS_CHILD: &str = "POPWING_TEST_PANICS";

    #[test]
    fn a_window_is_used_up_to_the_cap() {
        for (window, used) in
            [((999, 499), (999, 499)), ((1000, 500), (1000, 500)), ((1001, 501), (1000, 500))]
        {
            let area = super::canvas_for(window, false).area;
            assert_eq!((area.width, area.height), used);
        }
    }

    /// No input makes the real program panic, so this test runs itself on a pseudo-terminal.
    #[test]
    fn a_panic_restores_the_terminal_before_it_is_reported() {
        if std::env::var_os(IS_CHILD).is_some() {
            std::mem::forget(super::Tty::open().unwrap());
            panic!("on purpose");
        }
        let pair = native_pty_system().openpty(Default::default()).unwrap();
        let modes = pair.master.get_termios().unwrap().local_flags;
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env(IS_CHILD, "1");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut bytes = Vec::new();
        let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut bytes);
        assert!(!child.wait().unwrap().success());
        let mut parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        parser.process(&bytes);
        let text = String::from_utf8_lossy(&bytes);
        assert!(text.find("\x1b[?1049l").unwrap() < text.find("on purpose").unwrap());
        assert!(!parser.screen().alternate_screen() && !parser.screen().hide_cursor());
        assert_eq!(pair.master.get_termios().unwrap().local_flags, modes);
    }
}
