const ROLE = "pig";

fn on_tik() { }

//= error: `on_tik` is not a hook, so nothing would call it
//=  --> drill.rhai:3:4
//=   |
//= 3 | fn on_tik() { }
//=   |    ^^^^^^ did you mean `on_tick`?
