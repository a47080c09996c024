"""Games as text and JSON. Nothing here changes a game."""
