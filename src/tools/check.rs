//! Checks scripts and levels without playing them.
