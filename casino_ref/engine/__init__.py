"""The rules of play. Knows nothing of text, files or line numbers, and players only by seat."""
