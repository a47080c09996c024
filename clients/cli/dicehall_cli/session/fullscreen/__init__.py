"""Games on the whole of a terminal. Only this package loads Textual, so import it late."""
