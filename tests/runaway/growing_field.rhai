//! Stopped by: size limit
let log = "x";

fn launch() {
    while true { this.log += this.log; }
}
