class Drill:
    pass
