fn launch(target) {
    print(all("pigs"));
}

//= error: there is no kind or role `pigs`
//=  --> drill.rhai:2:15
//=   |
//= 2 |     print(all("pigs"));
//=   |               ^^^^^^ did you mean `pig`?
//=   = while playing `drill 2`. The command was undone.
