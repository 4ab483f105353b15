//! The limits on assignments and downloads. `docs/instructors.md` explains each one.

use crate::base::limits::MB;

/// Random boards in one assignment.
pub const BOARDS: usize = 10_000;
/// Operations for one test or board, unless the reference needs more. It is low enough that a loop
/// which never ends is stopped by this count, and not by the clock, even on a slow machine.
pub const WORK: u64 = 1_000_000;
/// How many times the reference's work a submission is sure to be allowed.
pub const WORK_MARGIN: u64 = 10;
/// Points for one line of an assignment.
pub const POINTS: f64 = 1_000_000.0;
/// A student's own tests that are tried on the faulty scripts.
pub const OWN_TESTS: usize = 200;
/// Bytes in one test, with the helpers and settings that it uses.
pub const TEST_BYTES: usize = 4 * MB;
/// Seconds for one submission: the backstop for many steps that are each slow.
pub const SUBMISSION_SECONDS: u64 = 120;
/// Bytes of names and scripts read from one folder or zip that is given to `grade`.
pub const DOWNLOAD_BYTES: usize = 256 * MB;
/// Bytes in a zip inside it, and bytes of names and scripts read from that zip.
pub const INNER_ZIP_BYTES: usize = 32 * MB;
/// Zips inside each other.
pub const ZIP_NESTING: usize = 3;
/// Wrong variants of a reference that its audit grades.
pub const VARIANTS: usize = 400;
