const COLOR = “red”;

//= error: this is a curly quote, as slides and word processors make
//=  --> drill.rhai:1:15
//=   |
//= 1 | const COLOR = “red”;
//=   |               ^ delete it and type a straight one: "
