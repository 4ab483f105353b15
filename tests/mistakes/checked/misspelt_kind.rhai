fn launch(target) {
    add("helmit", #{ x: 0 });
}
