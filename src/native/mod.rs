//! Native plugins: the C boundary.
