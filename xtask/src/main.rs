//! The build steps that cargo alone cannot do. Run it as `cargo xtask STEP`.

mod dist;
mod licences;
mod packages;
mod shell;
#[path = "../../build/stamp.rs"]
mod stamp;
mod studio;
mod test;
mod toolchain;

use std::process::ExitCode;

const USAGE: &str = "usage: cargo xtask STEP

  studio                 build target/dist/popwing.html
  test                   run every test: Rust, the page's linter and type checker, and the browsers
  dist [--quick] [SYSTEM...]
                         write the downloads to target/dist. A system is linux, windows or macos.
                         --quick leaves out link-time optimisation, for trials";

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["studio"] => studio::build().map(|page| println!("The studio is {}", page.display())),
        ["test"] => test::run(),
        ["dist", ref options @ ..] => dist::build(options),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
