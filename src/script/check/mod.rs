//! Finds mistakes in a script without running it.
