//! The stock scripts and levels are built into the binary, so a change to them needs a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=levels");
}
