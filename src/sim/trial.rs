//! Tries a script on set-ups that the game generates, for grading.
