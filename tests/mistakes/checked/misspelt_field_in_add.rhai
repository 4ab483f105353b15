fn launch(target) {
    add("king", #{ x: 0, enrgy: 2 });
}
