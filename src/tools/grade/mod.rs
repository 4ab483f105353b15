//! Assignments: the handout and the grader that one reference script gives.
