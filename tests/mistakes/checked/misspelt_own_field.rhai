let shots = 0;

fn launch(target) {
    this.shot += 1;
}

//= error: a bird has no field `shot`
//=  --> drill.rhai:4:10
//=   |
//= 4 |     this.shot += 1;
//=   |          ^^^^ did you mean `shots`?
//=   = while playing `drill 2`. The command was undone.
