"""Redis, and nothing else: what it holds for a game is opaque bytes here."""
