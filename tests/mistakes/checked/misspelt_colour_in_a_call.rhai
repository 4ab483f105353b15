fn launch(target) {
    show_burst(1, 0, "purpel");
}

//= error: there is no colour `purpel`
//=  --> drill.rhai:2:22
//=   |
//= 2 |     show_burst(1, 0, "purpel");
//=   |                      ^^^^^^^^ did you mean `purple`?
//=   = while playing `drill 2`. The command was undone.
