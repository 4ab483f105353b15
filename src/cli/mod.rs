//! Arguments and exit statuses. Each subcommand has a file of its own.

#[cfg(feature = "bench")]
#[path = "../../benches/inside.rs"]
mod bench;
mod checking;
mod clock;
#[cfg(test)]
mod compiled;
mod docs;
mod list;
mod new;
mod play;
mod replay;
mod run;
mod sharing;
mod solve;
mod studio;
mod teaching;
mod test;
mod with;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::with::WithArgs;
use crate::base::{Outcome, limits};
use crate::content::Request;
use crate::report::Reporter;
use crate::script::is_running_script;

/// Games whose every rule is a script that you can change.
///
/// With no command, it opens a menu of games and levels.
#[derive(Parser)]
#[command(
    name = "popwing",
    version,
    after_help = "Examples:\n  popwing\n  popwing play birds\n  popwing play pigs.txt --with drill.rhai"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Studio(studio::Args),
    Run(run::Args),
    List(list::Args),
    New(new::Args),
    Test(test::Args),
    #[command(flatten)]
    Checking(checking::Command),
    Docs(docs::Args),
    /// Serve an editor: marks, fixes, completion and help, over standard input and output
    #[command(after_help = "Example, as the command in an editor's settings:\n  popwing lsp")]
    Lsp {
        /// Changes nothing. Some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    #[cfg(feature = "bench")]
    #[command(hide = true)]
    Bench(bench::Args),
    Replay(replay::Args),
    Why(replay::WhyArgs),
    Solve(solve::Args),
    #[command(flatten)]
    Sharing(sharing::Command),
    #[command(flatten)]
    Teaching(teaching::Command),
}

/// What to play.
#[derive(clap::Args)]
struct LevelArgs {
    /// A level file, a built-in level such as birds/classic, or a game
    level: String,
    #[command(flatten)]
    with: WithArgs,
    /// The game, when the level does not tell
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
}

impl LevelArgs {
    fn request(&self) -> Outcome<Request> {
        Ok(Request { level: self.level.clone(), given: self.with.read()?, game: self.game.clone() })
    }
}

fn dispatch(command: Option<Command>, reporter: &mut Reporter) -> Outcome {
    match command {
        None => crate::terminal::menu(reporter),
        Some(Command::Play(args)) => play::main(args, reporter),
        Some(Command::Studio(args)) => studio::main(args, reporter),
        Some(Command::Run(args)) => run::main(args, reporter),
        Some(Command::List(args)) => list::main(args, reporter),
        Some(Command::New(args)) => new::main(args, reporter),
        Some(Command::Checking(command)) => checking::main(command, reporter),
        #[cfg(feature = "bench")]
        Some(Command::Bench(args)) => bench::main(args, reporter),
        Some(Command::Docs(args)) => docs::main(args, reporter),
        Some(Command::Lsp { .. }) => crate::lsp::serve(),
        Some(Command::Replay(args)) => replay::main(args, reporter),
        Some(Command::Why(args)) => replay::why(args, reporter),
        Some(Command::Solve(args)) => solve::main(args, reporter),
        Some(Command::Sharing(command)) => sharing::main(command, reporter),
        Some(Command::Teaching(command)) => teaching::main(command, reporter),
        Some(Command::Test(args)) => test::main(args, reporter),
    }
}

/// Runs the `popwing` command with this process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    clock::start();
    if std::env::var_os("POPWING_COMPILER").is_some_and(|choice| choice == "off") {
        crate::script::switch_compiler_off();
    }
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // A panic inside a step is caught there, and shown as a script error.
        if !is_running_script() {
            report_panic(panic);
        }
    }));
    let work = move || {
        // The process ends with this thread.
        std::mem::forget(crate::base::Spares::keep());
        let mut reporter = Reporter::default();
        if let Err(problem) = dispatch(cli.command, &mut reporter) {
            reporter.error(&problem);
        }
        reporter.finish()
    };
    match std::thread::Builder::new().stack_size(limits::THREAD_STACK).spawn(work) {
        Ok(thread) => thread.join().map_or(ExitCode::from(101), ExitCode::from),
        Err(error) => {
            eprintln!("error: cannot start: {error}");
            ExitCode::FAILURE
        }
    }
}
