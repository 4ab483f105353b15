//! Runs Rhai scripts against a world: loading, the verbs that they call, and their limits.

mod compile;
mod diagnose;
mod load;
mod run;
mod sandbox;
pub mod verbs;
mod vm;

pub use diagnose::infer::{Analysis, types};
pub use diagnose::syntax::tokens;
pub use diagnose::{TYPE_NAMES, is_heard, tree};
pub use load::art::{Art, ArtFile};
pub use load::catalog::{Catalog, SetAside};
pub use load::import::{import_name, imports_of};
pub use load::kind_names::kind_names;
pub use load::library;
pub use load::look::{Form, Look, glyph};
pub use load::parse::{Function, Script, outline};
pub use load::roles::{Hook, Role, SPAWN, is_host_hook};
pub use load::settings::GAME_SETTINGS;
pub use load::source::{GAME, Import, LIBRARY_FOLDER, Origin, Override, Plugin, Source, Word};
pub use load::sprite::{Pixel, Sprite};
pub use load::test_file::TEST_FILE;
pub use run::datum::Datum;
pub use run::output::{Effect, Output};
pub use run::plugin::stand_ins_for;
pub use run::profile::Cost;
pub use run::runtime::{Runtime, Subject, switch_compiler_off};
pub use run::sound::{Sound, fanfare};
pub use run::trace::{Site, Tracer};
pub use sandbox::meter::is_running_script;
pub use vm::{Line, Listener};
