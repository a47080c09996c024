"""Playing a game: one loop, in `loop.py`, and the fronts through which people use it."""
