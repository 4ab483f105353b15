def launch(target):
    target.energy -= 1
