fn launch(target) {
    print("hello);
}

//= error: this text is never closed
//=  --> drill.rhai:2:11
//=   |
//= 2 |     print("hello);
//=   |           ^^^^^^^^ end it with a straight quote: "
