//! The limits on scripts, levels and commands. `docs/limits.md` explains each one.

pub const MB: usize = 1024 * 1024;

/// Entities on the board at once.
pub const ENTITIES: usize = 200_000;
/// Cells of a grid, and the width or height of any board.
pub const BOARD_SIZE: i64 = 1_000_000;
/// The largest position, velocity or radius. Whole numbers up to here are exact as floats.
pub const COORDINATE: f64 = 1e9;
/// Timers waiting at once.
pub const TIMERS: usize = 200_000;
/// Ticks in one `wait`.
pub const WAIT_TICKS: u64 = 1_000_000;
/// Commands that a bot plays in one tick.
pub const BOT_COMMANDS: usize = 1_000;
/// The fastest that a real-time game can tick.
pub const TICKS_PER_SECOND: i64 = 120;

/// Bytes in a level file.
pub const LEVEL_BYTES: usize = 32 * MB;
/// Bytes in a script file.
pub const SCRIPT_BYTES: usize = MB;
/// Lines of a script that may hold code.
pub const SCRIPT_LINES: usize = 50_000;
/// Names written in a script, counting each time that one is used.
pub const SCRIPT_NAMES: usize = 20_000;
/// Keys in all the maps of a script, beyond the first `FREE_KEYS` of each.
pub const SCRIPT_KEYS: usize = 9_000;
pub const FREE_KEYS: usize = 1_000;
/// Mistakes that `check` reports for one script. It finds the rest once those are fixed.
pub const REPORTED_MISTAKES: usize = 50;
/// Brackets and blocks inside each other in a script, as Rhai's parser counts them.
pub const CODE_NESTING: usize = 256;

/// Script operations in one step, over all the hooks that it runs.
pub const STEP_WORK: u64 = 10_000_000;
/// Instructions of compiled code that count as one operation.
pub const INSTRUCTIONS_PER_OPERATION: u64 = 10;
/// Bytes that one step may hold at once.
pub const STEP_MEMORY: usize = 64 * MB;
/// Bytes that one step may allocate in all, which bounds the time spent on copies.
pub const STEP_COPYING: usize = 2048 * MB;
/// Bytes that all the steps of a run may leave behind.
pub const RUN_MEMORY: usize = 256 * MB;
/// Processor time for one step: the backstop for work that nothing else counts.
pub const STEP_MILLISECONDS: u64 = 1_500;
/// Functions calling each other within a file, and hooks setting each other off.
pub const CALL_DEPTH: usize = 1_000;
/// Hooks inside each other in a browser, whose native stack is small. Helpers do not count.
pub const BROWSER_DEPTH: usize = 200;
/// What a function that is left to Rhai's evaluator counts as there.
pub const UNCOMPILED_SHARE: usize = 45;
/// Calls inside each other within such a function.
pub const UNCOMPILED_DEPTH: usize = if cfg!(target_family = "wasm") { 30 } else { CALL_DEPTH };
/// Native stack that a step may use.
pub const STEP_STACK: usize = 48 * MB;
/// Stack for any thread that runs scripts. Freeing a deeply nested value recurses.
pub const THREAD_STACK: usize = 256 * MB;

/// Bytes in one field or setting: 16 for each item, plus its text.
pub const VALUE_BYTES: usize = MB;
/// Arrays and maps inside each other in one field or setting.
pub const VALUE_NESTING: usize = 64;
/// The same in any value that is handed to Rhai's library. A browser has little stack.
pub const LIBRARY_NESTING: usize = if cfg!(target_family = "wasm") { 100 } else { 5_000 };
/// Lines printed in one step.
pub const PRINTED_LINES: usize = 1_000;
/// Characters kept of a printed line or a message.
pub const LINE_CHARS: usize = 2_000;
/// Animations kept from one step. Later ones are not shown.
pub const EFFECTS: usize = 2_000;
/// Entities kept over all the `show_step` pictures of one step. Later pictures are not shown.
pub const PICTURED_ENTITIES: usize = 50_000;
/// Pixels along one side of a sprite.
pub const SPRITE_SIDE: usize = 32;
/// Corners of a shape.
pub const SHAPE_CORNERS: usize = 64;
/// Points of a line.
pub const LINE_POINTS: usize = 10_000;
/// Cells that the grids of values in one picture fill.
pub const DRAWN_CELLS: usize = 250_000;
/// Panels beside the board.
pub const PANELS: usize = 6;
/// Pictures in an art file.
pub const ART_PICTURES: usize = 256;
/// Pixels along one side of a backdrop.
pub const BACKDROP_SIDE: usize = 320;
/// Notes in one sound.
pub const SOUND_NOTES: usize = 128;
/// Seconds that one note lasts.
pub const NOTE_SECONDS: u64 = 4;
/// Columns or rows of an SVG picture.
pub const SVG_SIDE: u16 = 500;
