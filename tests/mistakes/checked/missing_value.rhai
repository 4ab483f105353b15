fn launch(target) {
    target.energy -= ;
}

//= error: a value is missing after `-=`
//=  --> drill.rhai:2:21
//=   |
//= 2 |     target.energy -= ;
//=   |                     ^ write one here
