fn launch(target) {
    print(f"x is {target.x}");
}
