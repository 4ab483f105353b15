fn spawn() { }
