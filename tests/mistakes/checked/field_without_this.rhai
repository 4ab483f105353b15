let shots = 0;

fn launch(target) {
    shots += 1;
}
