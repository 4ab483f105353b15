fn launch(target) {
    for pig in pigs() {}
        pig.energy -= 1;
    }
}

//= error: this `}` ends the block before its first line
//=  --> drill.rhai:2:24
//=   |
//= 2 |     for pig in pigs() {}
//=   |                        ^ remove it: a later `}` is there for that
