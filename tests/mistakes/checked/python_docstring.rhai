fn launch(target) {
    """Hits one pig."""
    target.energy -= 1;
}
