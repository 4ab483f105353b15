fn launch(target) {
    print(all("pigs"));
}
