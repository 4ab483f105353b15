fn launch(target) {
    """Hits one pig."""
    target.energy -= 1;
}

//= error: Rhai has no triple quotes
//=  --> drill.rhai:2:5
//=   |
//= 2 |     """Hits one pig."""
//=   |     ^^ start each line of a comment with `//`
