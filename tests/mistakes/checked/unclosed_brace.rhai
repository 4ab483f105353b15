fn launch(target) {
    for pig in pigs() {
        if pig.x > 0 {
            pig.hit(1);
    }
}

fn test_it() { }

//= error: this `{` is never closed
//=  --> drill.rhai:3:22
//=   |
//= 3 |         if pig.x > 0 {
//=   |                      ^ add `}` where its block ends
