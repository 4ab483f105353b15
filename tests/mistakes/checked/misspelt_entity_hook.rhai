const ROLE = "pig";

fn on_tik() { }
