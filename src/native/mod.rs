//! The C boundary: loads plugins and calls into them. `plugins/popwing.h` is the contract.

#![allow(unsafe_code)]

mod abi;
mod call;
mod load;
mod values;

pub use load::load;
