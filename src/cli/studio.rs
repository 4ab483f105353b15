//! `popwing studio`: opens the studio in a browser, or writes it as a page.

use std::path::{Path, PathBuf};

use crate::base::{Outcome, Problem};
use crate::content::{self, page};
use crate::disk;
use crate::report::Reporter;

/// Open the studio in your browser, with these scripts, levels or packs in it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  popwing studio\n  popwing studio drill.rhai pigs.txt\n  popwing studio my-birds -o week3.html"
)]
pub struct Args {
    /// Scripts, levels, or a pack. The page holds copies, so the files themselves never change
    paths: Vec<PathBuf>,
    /// Write the page to this file, to be sent to a class, and open nothing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn main(args: Args, reporter: &mut Reporter) -> Outcome {
    let project = (!args.paths.is_empty()).then(|| disk::project_of(&args.paths)).transpose()?;
    args.output.iter().try_for_each(|output| check_output(output, &args.paths))?;
    let bare = disk::studio_page().ok_or_else(|| {
        Problem::input("this build of Popwing does not carry the studio")
            .fix("in the checkout, run `cargo xtask studio` and then build again; or use a download")
    })?;
    let text = project.as_ref().map_or(Ok(bare.clone()), |project| page::embed(&bare, project))?;
    if let Some(output) = args.output {
        disk::write(&output, text)?;
        reporter.line(format!("Wrote {}", output.display()));
        return Ok(());
    }
    // Some browsers keep a page's stored work under its path, so the path stays the same.
    let name = project.map_or("popwing".to_string(), |project| content::pack_name(&project.name));
    let home = disk::home().ok_or_else(|| {
        Problem::input("there is no data folder for the page").fix("write it with `-o FILE`")
    })?;
    let path = home.join("studio").join(format!("{name}.html"));
    disk::write(&path, text)?;
    reporter.line(format!("The studio is {}", path.display()));
    let opened = match std::env::var("BROWSER").ok().filter(|browser| !browser.is_empty()) {
        Some(browser) => open::with_detached(&path, browser),
        None => open::that_detached(&path),
    };
    opened.map_err(|error| {
        Problem::input(format!("cannot start a browser: {error}")).fix("open that file yourself")
    })
}

fn check_output(output: &Path, inputs: &[PathBuf]) -> Outcome {
    if !page::is_page(&content::file_name(output)) {
        return Err(Problem::input(format!("`{}` does not end in `.html`", output.display()))
            .fix("a browser needs that ending, as in `-o week3.html`"));
    }
    disk::check_output(output, "a page", &[".html", ".htm"], &[], inputs)
}
