//! The C boundary: loads plugins and calls into them. `plugins/popwing.h` is the contract.
//!
//! A program names a library only by its hash, so that it stays plain data. The code itself is
//! kept here for the life of the process, because unloading is never safe.

#![allow(unsafe_code)]

mod abi;
mod call;
mod load;
mod values;

pub use call::{Host, Request};
pub use load::{Library, load, loaded};
pub use values::Item;
