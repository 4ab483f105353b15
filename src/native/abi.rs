//! The declarations of `plugins/popwing.h`.

use std::ffi::{CStr, c_char, c_void};

pub const VERSION: u32 = 1;
pub const ENTRY: &str = "popwing_plugin";

pub const NOTHING: u32 = 0;
pub const BOOL: u32 = 1;
pub const INTEGER: u32 = 2;
pub const NUMBER: u32 = 3;
pub const TEXT: u32 = 4;
pub const ARRAY: u32 = 5;
pub const MAP: u32 = 6;
pub const ENTITY: u32 = 7;
pub const STATE: u32 = 8;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Value {
    pub sort: u32,
    pub integer: i64,
    pub number: f64,
    pub count: usize,
    pub text: *const u8,
    pub items: *const Value,
}

pub type Text = *const c_char;

#[repr(C)]
pub struct Host {
    pub get: unsafe extern "C" fn(*const Host, Value, Text) -> Value,
    pub set: unsafe extern "C" fn(*const Host, Value, Text, Value),
    pub setting: unsafe extern "C" fn(*const Host, Text) -> Value,
    pub call: unsafe extern "C" fn(*const Host, Text, *const Value, usize) -> Value,
    pub method: unsafe extern "C" fn(*const Host, Value, Text, *const Value, usize) -> Value,
    pub answer: unsafe extern "C" fn(*const Host, Value),
    pub fail: unsafe extern "C" fn(*const Host, Text),
    pub failed: unsafe extern "C" fn(*const Host) -> bool,
    pub extension: unsafe extern "C" fn(*const Host, Text) -> *const c_void,
}

pub type Run = unsafe extern "C" fn(*const Host, Value, *const Value, *const c_void);

#[repr(C)]
pub struct Function {
    pub signature: Text,
    pub run: Option<Run>,
    pub data: *const c_void,
}

#[repr(C)]
pub struct Kind {
    pub name: Text,
    pub script: Text,
    pub hooks: *const Function,
    pub hook_count: usize,
}

#[repr(C)]
pub struct Plugin {
    pub version: u32,
    pub name: Text,
    pub kinds: *const Kind,
    pub kind_count: usize,
    pub functions: *const Function,
    pub function_count: usize,
}

/// Empty for a null pointer.
///
/// # Safety
/// Any other pointer leads to text that ends in a zero byte and lasts for `'a`.
pub unsafe fn text<'a>(pointer: Text) -> std::borrow::Cow<'a, str> {
    if pointer.is_null() { "".into() } else { unsafe { CStr::from_ptr(pointer) }.to_string_lossy() }
}

/// Empty for a null pointer.
///
/// # Safety
/// Any other pointer leads to `count` items that last for `'a`.
pub unsafe fn items<'a, T>(pointer: *const T, count: usize) -> &'a [T] {
    if pointer.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(pointer, count) } }
}
