//! Stopped by: work limit
fn launch() {
    is_def_var("this keeps the function from being compiled");
    loop { }
}
