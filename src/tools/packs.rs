//! Packs: zipping, installing and removing them.
