//! Loads a library once for each build of it, and copies its description.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::abi;
use super::call::Code;
use crate::base::{Outcome, Problem};
use crate::script::library::{Library, NativeFunction, NativeKind, hand_in, loaded};

/// Loads a library from its bytes, which runs its code. `label` names it in errors.
///
/// The system would give the old code again for a path that it has seen, and on Windows would
/// lock the file against a rebuild. So it is given a copy with a new name, in the first of
/// `folders` where that works.
pub fn load(label: &str, bytes: &[u8], folders: &[PathBuf]) -> Outcome<&'static Library> {
    let sha256 = format!("{:x}", Sha256::digest(bytes));
    if let Some(library) = loaded(&sha256) {
        return Ok(library);
    }
    let unusable = |why: String| Problem::input(format!("`{label}` {why}"));
    if is_cut_short(bytes) {
        return Err(unusable("is only part of a library".to_string()).fix("build or copy it again"));
    }
    let mut attempts = folders.iter().map(|folder| open_copy(bytes, &sha256, folder));
    let first = attempts.next().unwrap_or_else(|| Err("there is no folder to copy it to".to_string()));
    let code = first.or_else(|why| attempts.find_map(Result::ok).ok_or(why)).map_err(|why| {
        unusable(format!("is not a library that this computer can load: {why}")).fix(format!(
            "build it for {} on {}",
            std::env::consts::OS,
            std::env::consts::ARCH
        ))
    })?;
    let code: &'static libloading::Library = Box::leak(Box::new(code));
    // SAFETY: the header gives this symbol this type.
    let entry =
        unsafe { code.get::<unsafe extern "C" fn() -> *const abi::Plugin>(abi::ENTRY) }.map_err(|_| {
            unusable(format!("is not a Popwing plugin: it does not export `{}`", abi::ENTRY))
                .fix("define that function in C, or use `export!` in Rust")
        })?;
    // SAFETY: the user chose to trust this library. Every version starts with its number.
    let plugin = unsafe { entry() };
    let library = match unsafe { plugin.cast::<u32>().as_ref() } {
        None => return Err(unusable(format!("gave no description from `{}`", abi::ENTRY))),
        Some(&abi::VERSION) => unsafe { describe(&*plugin, sha256) }.map_err(unusable)?,
        Some(version) => {
            let ours = abi::VERSION;
            return Err(unusable(format!(
                "is for plugin interface {version}, and this Popwing has interface {ours}"
            ))
            .fix("build it with this release's header or SDK, which `popwing new plugin` writes"));
        }
    };
    Ok(hand_in(library))
}

fn open_copy(bytes: &[u8], sha256: &str, folder: &Path) -> Result<libloading::Library, String> {
    let write = || {
        let mut copy = tempfile::Builder::new()
            .prefix(&format!("popwing-{}-", &sha256[..16]))
            .suffix(std::env::consts::DLL_SUFFIX)
            .tempfile_in(folder)?;
        copy.write_all(bytes).map(|()| copy.into_temp_path())
    };
    let copy =
        write().map_err(|error| format!("cannot copy it to `{}`: {}", folder.display(), error.kind()))?;
    // SAFETY: loading runs the library's own start-up code, which the user chose to trust.
    // Binding every symbol now turns a missing one into an error here, not a crash in a hook.
    #[cfg(unix)]
    let opened = unsafe {
        use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
        Library::open(Some(&*copy), RTLD_NOW | RTLD_LOCAL).map(Into::into)
    };
    #[cfg(not(unix))]
    let opened = unsafe { libloading::Library::new(&*copy) };
    opened.map_err(|error| {
        let why = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        why.replace(&*copy.to_string_lossy(), "").trim_start_matches([':', ' ']).to_string()
    })
}

/// Whether a 64-bit ELF file ends before its segments do. Loading one kills the process.
fn is_cut_short(bytes: &[u8]) -> bool {
    let number = |at: u64, size: usize| {
        let field = bytes.get(usize::try_from(at).ok()?..)?.get(..size)?;
        Some(field.iter().rev().fold(0u64, |number, &byte| number << 8 | u64::from(byte)))
    };
    let end = || {
        let (table, stride, count) = (number(0x20, 8)?, number(0x36, 2)?, number(0x38, 2)?);
        (0..count).try_fold(0, |end: u64, index| {
            let header = table.checked_add(index * stride).filter(|&at| at < bytes.len() as u64)?;
            Some(end.max(number(header + 0x08, 8)?.checked_add(number(header + 0x20, 8)?)?))
        })
    };
    bytes.starts_with(b"\x7fELF\x02\x01") && end().is_none_or(|end| end > bytes.len() as u64)
}

/// # Safety
/// `plugin` is filled in as the header describes.
unsafe fn describe(plugin: &abi::Plugin, sha256: String) -> Result<Library, String> {
    let word = |what: &str, text: abi::Text| {
        let name = unsafe { abi::text(text) }.to_lowercase();
        match !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) {
            true => Ok(name),
            false => Err(format!("calls {what} `{name}`, but a name is letters, digits, `_` and `-`")),
        }
    };
    let mut functions = Vec::new();
    let mut add = |first: *const abi::Function, count: usize| {
        let start = functions.len();
        for function in unsafe { abi::items(first, count) } {
            functions.push(unsafe { describe_function(function) }?);
        }
        Ok::<_, String>(start..functions.len())
    };
    let exported = add(plugin.functions, plugin.function_count)?;
    let mut kinds: Vec<NativeKind> = Vec::new();
    for kind in unsafe { abi::items(plugin.kinds, plugin.kind_count) } {
        let name = word("a kind", kind.name)?;
        if kinds.iter().any(|other| other.name == name) {
            return Err(format!("has two kinds called `{name}`"));
        }
        let script = unsafe { abi::text(kind.script) }.into_owned();
        kinds.push(NativeKind { name, script, hooks: add(kind.hooks, kind.hook_count)? });
    }
    Ok(Library { name: word("itself", plugin.name)?, sha256, kinds, exported, functions })
}

unsafe fn describe_function(function: &abi::Function) -> Result<NativeFunction, String> {
    let signature = unsafe { abi::text(function.signature) };
    let (name, params) =
        signature.trim().strip_suffix(')').and_then(|text| text.split_once('(')).ok_or_else(|| {
            format!("has the signature `{signature}`, which is not of the form `name(one, two)`")
        })?;
    let run = function.run.ok_or_else(|| format!("has no code for `{signature}`"))?;
    Ok(NativeFunction {
        name: name.trim().to_string(),
        param_names: params
            .split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(Into::into)
            .collect(),
        code: Box::new(Code { run, data: function.data }),
    })
}
