//! Writes an assignment's files together: every draft first, so that a failure leaves the old ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::autograder::{self, AUTOLAB, Grader, ZIP};
use super::handout::{self, README};
use crate::base::text::counted;
use crate::base::{Outcome, Problem};
use crate::content::{self, Files};
use crate::disk::{self, Draft};
use crate::grade::assignment::{self, Assignment, Bundle, PRIVATE, SHEET};
use crate::grade::exam::Exam;
use crate::grade::output::results::max_score;
use crate::report::Reporter;

pub const HANDOUT: &str = "handout";

type Digests = BTreeMap<String, String>;

fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub struct Saving<'a> {
    folder: &'a Path,
    drafts: Vec<Draft>,
    outdated: Vec<PathBuf>,
    /// What to say once it is done.
    lines: Vec<String>,
}

impl<'a> Saving<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, drafts: Vec::new(), outdated: Vec::new(), lines: Vec::new() }
    }

    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Outcome {
        let draft = Draft::new(path, bytes).map_err(|problem| problem.note("nothing was changed."))?;
        self.drafts.push(draft);
        Ok(())
    }

    fn in_handout(&self, name: &str) -> Option<Vec<u8>> {
        Some(self.folder.join(HANDOUT).join(name))
            .filter(|path| path.is_file())
            .and_then(|path| std::fs::read(path).ok())
    }

    /// The files that were written before, as they are now.
    pub fn files_in_handout(&self, bundle: &Bundle) -> Files {
        let names = bundle
            .handout
            .keys()
            .filter(|name| *name != README && !content::is_packed(name) && !name.contains(".."));
        names.filter_map(|name| Some((name.clone(), self.in_handout(name)?))).collect()
    }

    /// Adds the files that have not been edited, and returns the digests to remember.
    pub fn handout(
        &mut self,
        exam: &Exam,
        mut files: Files,
        before: &Digests,
        reporter: &mut Reporter,
    ) -> Outcome<Digests> {
        let (folder, studio, mut digests) = (self.folder.join(HANDOUT), disk::studio_page(), Digests::new());
        // Returns the file as the instructor has edited it, if so.
        let mut put = |saving: &mut Self, name: &str, bytes: &[u8]| {
            digests.insert(name.to_string(), digest(bytes));
            match saving.in_handout(name) {
                Some(found) if found == bytes => Ok(None),
                Some(found) if Some(&digest(&found)) != before.get(name) => {
                    let problem =
                        format!("`{}` has been edited, so it is left as it is", folder.join(name).display());
                    reporter.warning(&Problem::input(problem).fix("delete it to have it written again"));
                    Ok(Some(found))
                }
                _ => saving.add(&folder.join(name), bytes).map(|()| None),
            }
        };
        for (name, bytes) in &mut files {
            if let Some(edited) = put(self, name, bytes)? {
                *bytes = edited;
            }
        }
        let edited = put(self, README, handout::readme(exam, &files, studio.is_some()).as_bytes())?;
        if let Some(studio) = &studio {
            let task = edited.and_then(|bytes| Some(content::decode(README, &bytes).ok()?.text.clone()));
            put(self, &handout::page_name(exam), handout::page(exam, studio, &files, task)?.as_bytes())?;
        }
        for (name, old) in
            before.iter().filter(|(name, _)| !digests.contains_key(*name) && !name.contains(".."))
        {
            self.outdated.extend(
                self.in_handout(name).filter(|found| digest(found) == *old).map(|_| folder.join(name)),
            );
        }
        self.lines.push(format!("Wrote {}, for students", folder.display()));
        self.lines.extend(studio.is_none().then(|| {
            "It has no studio page, because this Popwing was built without one: run `cargo xtask studio`, and build again.".to_string()
        }));
        Ok(digests)
    }

    pub fn private(&mut self, exam: &Exam, earlier: Option<&Assignment>, reporter: &mut Reporter) -> Outcome {
        let folder = self.folder.join(PRIVATE);
        exam.assignment
            .files()
            .iter()
            .try_for_each(|(name, text)| self.add(&folder.join(name), text.as_bytes()))?;
        let graded = earlier.iter().flat_map(|earlier| {
            earlier.sheet.points.iter().filter(|line| earlier.wrong.contains_key(&line.0))
        });
        for (name, _) in graded.filter(|line| !exam.assignment.wrong.contains_key(&line.0)) {
            let (problem, path) =
                (format!("`{name}` is no longer graded"), folder.join(assignment::wrong_path(name)));
            reporter.warning(
                &Problem::input(problem).fix(format!("to keep it, add `--wrong {}`", path.display())),
            );
        }
        let (checks, points) = (counted(exam.checks.len(), "check"), max_score(exam, false));
        self.lines
            .push(format!("Wrote {}, with {checks} worth {points} in all", folder.join(SHEET).display()));
        Ok(())
    }

    pub fn autograders(&mut self, exam: &Exam, grader: Grader, reporter: &mut Reporter) -> Outcome {
        let (zip, autolab) = (self.folder.join(ZIP), self.folder.join(AUTOLAB));
        if !matches!(grader, Grader::Missing(_)) {
            self.add(&zip, &autograder::gradescope(&exam.assignment, &grader)?)?;
            self.lines.push(format!("Wrote {}, for Gradescope", zip.display()));
        }
        match grader {
            Grader::Binary(binary) => {
                for (name, bytes) in autograder::autolab(&exam.assignment, &binary)? {
                    self.add(&autolab.join(name), &bytes)?;
                }
                self.lines.push(format!("Wrote {}, for Autolab", autolab.display()));
            }
            Grader::Sources(_, why) => reporter.warning(
                &why.note(format!("{ZIP} has Popwing's source instead, and builds it when you upload it, which takes some minutes."))
                    .note("Autolab's files were not written."),
            ),
            Grader::Missing(why) => reporter.warning(&why.note("no autograder was written. Only Gradescope and Autolab need one.")),
        }
        Ok(())
    }

    pub fn commit(self, reporter: &mut Reporter) -> Outcome {
        self.drafts.into_iter().try_for_each(|draft| draft.commit().map(drop))?;
        self.outdated.iter().for_each(|path| drop(std::fs::remove_file(path)));
        reporter.lines(self.lines);
        Ok(())
    }
}
