fn launch(target) {
    if true { let most = 1; }
    print(most);
}
