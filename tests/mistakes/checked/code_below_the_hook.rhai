fn launch(pig) {
}
pig.hit(1);

//= error: this line is outside `launch`, so it has no `pig`
//=  --> drill.rhai:3:1
//=   |
//= 3 | pig.hit(1);
//=   | ^^^ move it above the `}` that ends `launch`
