fn push(go) { }
